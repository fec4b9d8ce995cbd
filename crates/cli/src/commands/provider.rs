//! The flags that choose a model.

use clap::Args;
use testpilot_llm::{Client, Environment, Flags, Keys, resolve};
use testpilot_report::Error;

use crate::terminal;

#[derive(Args)]
pub struct Provider {
    /// offline, groq, openrouter, gemini, openai, anthropic, ollama, … [default: offline, until you save a key]
    #[arg(long, value_name = "NAME", help_heading = "Model")]
    provider: Option<String>,
    /// The provider's model; `testpilot models` lists them
    #[arg(long, value_name = "ID", help_heading = "Model")]
    model: Option<String>,
    /// The address of an OpenAI-compatible server
    #[arg(long, value_name = "URL", help_heading = "Model")]
    base_url: Option<String>,
}

impl Provider {
    /// None is offline. Opens no connection.
    pub fn client(&self) -> Result<Option<Client>, Error> {
        let flags =
            Flags { provider: self.provider.clone(), model: self.model.clone(), base_url: self.base_url.clone() };
        let resolved = resolve(&flags, &Environment::from_process(), &Keys::system())?;
        for hint in &resolved.hints {
            terminal::hint(hint);
        }
        Ok(resolved.settings.map(Client::new).transpose()?)
    }
}

//! The flags that steer a model.

use std::sync::Arc;

use clap::{Args, ValueEnum, value_parser};
use testpilot_engine::ModelOptions;
use testpilot_report::{CaseKind, Error, msg};

use crate::commands::provider::Provider;
use crate::terminal;

#[derive(Args)]
pub struct ModelFlags {
    #[command(flatten)]
    provider: Provider,
    /// The kinds of case to make, with commas between
    #[arg(long, value_name = "KINDS", value_delimiter = ',', help_heading = "Model")]
    strategies: Vec<Strategy>,
    /// What the model's cases should cover
    #[arg(long, value_name = "TEXT", help_heading = "Model")]
    instructions: Option<String>,
    /// The most tokens to spend on each file
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..), help_heading = "Model")]
    max_tokens: Option<u64>,
    /// With no specification, accept the purpose that the model reads from the code
    #[arg(long, help_heading = "Model")]
    assume_intent: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Strategy {
    Normal,
    Boundary,
    Exception,
}

impl Strategy {
    fn kind(&self) -> CaseKind {
        match self {
            Self::Normal => CaseKind::Normal,
            Self::Boundary => CaseKind::Boundary,
            Self::Exception => CaseKind::Exception,
        }
    }
}

impl ModelFlags {
    /// None is offline. Says where code would go, and sends nothing.
    pub fn connect(&self, dry_run: bool) -> Result<Option<ModelOptions>, Error> {
        let options = self.options(dry_run)?;
        if options.is_none() && (self.steers_a_model() || !self.strategies.is_empty()) {
            terminal::hint(msg!("command-flags-need-model"));
        }
        Ok(options)
    }

    /// For `gen`, whose strategies work offline too.
    pub fn connect_to_generate(&self) -> Result<Option<ModelOptions>, Error> {
        let options = self.options(false)?;
        if options.is_none() && self.steers_a_model() {
            terminal::hint(msg!("command-generate-flags-need-model"));
        }
        Ok(options)
    }

    /// All of them, if none was named.
    pub fn kinds(&self) -> Vec<CaseKind> {
        let named = if self.strategies.is_empty() { Strategy::value_variants() } else { &self.strategies };
        named.iter().map(Strategy::kind).collect()
    }

    fn steers_a_model(&self) -> bool {
        self.assume_intent || self.instructions.is_some()
    }

    fn options(&self, dry_run: bool) -> Result<Option<ModelOptions>, Error> {
        let Some(client) = self.provider.client()? else { return Ok(None) };
        if dry_run || client.settings().leaves_machine() {
            let destination = client.settings().destination().to_string();
            terminal::say(if dry_run {
                msg!("command-code-would-be-sent", destination)
            } else {
                msg!("command-code-is-sent", destination)
            });
        }
        Ok(Some(ModelOptions {
            client: Arc::new(client),
            strategies: self.strategies.iter().map(Strategy::kind).collect(),
            instructions: self.instructions.clone(),
            max_tokens: self.max_tokens,
            assume_intent: self.assume_intent,
            may_write: false,
        }))
    }
}

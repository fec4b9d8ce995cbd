use std::path::PathBuf;
use std::time::Duration;

use testpilot_report::{Message, msg};

use crate::address::Address;
use crate::error::{Error, ErrorCode, Result};
use crate::presets::{Preset, Price};
use crate::protocol::Protocol;
use crate::secret::{Secret, quote};

/// All that a [`Client`](crate::Client) needs. The address cannot be changed, since the key belongs to it.
#[derive(Debug, Clone)]
pub struct Settings {
    pub(crate) preset: &'static Preset,
    pub(crate) address: Address,
    pub(crate) key: Option<Secret>,
    /// There is a keyring, as far as is known.
    pub(crate) can_save_key: bool,
    /// Replaces the system's proxy. It is secret because it may hold a password.
    pub proxy: Option<Secret>,
    /// `None` asks the server what it has.
    pub model: Option<String>,
    /// `None` turns the reply cache off.
    pub cache_dir: Option<PathBuf>,
    pub limits: Limits,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Limits {
    /// A request's prompt and output cap together must fit in this.
    pub tokens_per_minute: Option<u32>,
    pub requests_per_minute: Option<u32>,
    /// The span over which those two are counted.
    pub minute: Duration,
    /// For one request, from connecting to the last byte.
    pub timeout: Duration,
    /// The first pause after a failure that names no wait. Each next one is twice as long.
    pub backoff: Duration,
    /// A provider that asks for a longer wait gets an error instead.
    pub longest_wait: Duration,
}

impl Settings {
    /// Settings from these values alone, with no cache: for trying a key before it is saved, or looking for Ollama.
    pub fn new(provider: &str, base_url: Option<&str>, key: Option<Secret>) -> Result<Self> {
        let preset = Preset::named(provider)?;
        Self::at(preset, preset.address(base_url)?, key, true)
    }

    pub(crate) fn at(
        preset: &'static Preset,
        address: Address,
        key: Option<Secret>,
        can_save_key: bool,
    ) -> Result<Self> {
        let preset = preset.serving(&address);
        let limits = Limits {
            tokens_per_minute: preset.tokens_per_minute,
            requests_per_minute: preset.requests_per_minute,
            minute: Duration::from_secs(60),
            // A laptop's processor can take minutes over one reply.
            timeout: Duration::from_secs(if address.is_local() || preset.key_variables.is_empty() { 600 } else { 120 }),
            backoff: Duration::from_secs(1),
            longest_wait: Duration::from_secs(120),
        };
        let mut settings =
            Self { preset, address, key, can_save_key, proxy: None, model: None, cache_dir: None, limits };
        if !settings.is_unknown_server() {
            settings.model.clone_from(&preset.default_model);
        }
        let keyless = preset.key_variables.is_empty() || (preset.is_generic() && settings.address.is_local());
        if settings.key.is_none() && !keyless {
            let message = msg!("llm-no-key", provider = settings.label());
            return Err(Error::with_hint(ErrorCode::NoKey, message, settings.key_hint()));
        }
        Ok(settings)
    }

    pub fn preset(&self) -> &'static Preset {
        self.preset
    }

    pub fn address(&self) -> &Address {
        &self.address
    }

    /// Whether prompts leave this computer.
    pub fn leaves_machine(&self) -> bool {
        !self.address.is_local() || self.names_cloud_model()
    }

    /// Where prompts go, such as `Groq (https://api.groq.com/openai/v1), model openai/gpt-oss-120b`.
    pub fn destination(&self) -> String {
        let provider = if self.preset.is_at(&self.address) {
            msg!("llm-provider-with-address", name = &self.preset.label, address = self.address.as_str())
        } else {
            self.label()
        };
        match self.model.as_deref().map(|model| quote(model, None)) {
            Some(model) if self.names_cloud_model() => msg!("llm-destination-cloud", provider, model),
            Some(model) => msg!("llm-destination", provider, model),
            None => provider,
        }
        .to_string()
    }

    pub(crate) fn names_cloud_model(&self) -> bool {
        self.model.as_deref().is_some_and(|model| is_cloud_model(self.preset, model))
    }

    pub(crate) fn is_unknown_server(&self) -> bool {
        self.preset.is_generic() && !self.preset.is_at(&self.address)
    }

    /// Who answers, for messages.
    pub(crate) fn label(&self) -> Message {
        let (name, address) = (&self.preset.label, self.address.as_str());
        if self.preset.is_at(&self.address) {
            Message::verbatim(name)
        } else if self.is_unknown_server() {
            msg!("llm-server-at", address)
        } else {
            msg!("llm-provider-at", name, address)
        }
    }

    pub(crate) fn price(&self, model: &str) -> Option<Price> {
        if self.preset.key_variables.is_empty() && !self.leaves_machine() {
            return Some(Price { input: 0.0, output: 0.0 });
        }
        self.preset.prices.get(model).copied().filter(|_| !self.is_unknown_server())
    }

    pub(crate) fn key_hint(&self) -> Message {
        let is_usual_address = self.preset.is_at(&self.address);
        let mut command = format!("testpilot auth set {}", self.preset.name);
        if !is_usual_address {
            command += &format!(" --base-url {}", self.address);
        }
        let hint = match (self.preset.key_variables.first(), self.can_save_key) {
            (None, _) => msg!("llm-save-key", command),
            (Some(variable), true) if is_usual_address => msg!("llm-save-key-or-set-variable", command, variable),
            (Some(variable), true) => msg!("llm-save-key-or-set-variable-and-address", command, variable),
            (Some(variable), false) if is_usual_address => msg!("llm-set-variable", variable),
            (Some(variable), false) => msg!("llm-set-variable-and-address", variable),
        };
        match &self.preset.key_page {
            Some(page) if !self.is_unknown_server() => hint.followed_by(msg!("llm-key-page", page)),
            _ => hint,
        }
    }
}

/// Ollama's cloud models are tagged `cloud` or `SIZE-cloud`.
pub(crate) fn is_cloud_model(preset: &Preset, model: &str) -> bool {
    let model = model.to_ascii_lowercase();
    preset.protocol == Protocol::Ollama && (model.ends_with(":cloud") || model.ends_with("-cloud"))
}

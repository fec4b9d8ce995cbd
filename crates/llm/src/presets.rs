//! The providers of `presets.toml`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use testpilot_report::{Argument, Message, msg};

use crate::address::Address;
use crate::error::{Error, Result};
use crate::protocol::{Format, Protocol};
use crate::secret::quote;

/// One provider. It serialises to what a settings page shows.
#[derive(Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Preset {
    /// What `--provider` takes.
    pub name: String,
    pub label: String,
    pub base_url: String,
    pub address_variable: Option<String>,
    /// Empty if it needs no key.
    #[serde(default)]
    pub key_variables: Vec<String>,
    /// `None` if the server is asked what it has.
    pub default_model: Option<String>,
    pub key_page: Option<String>,
    /// Whether it can be used without paying.
    #[serde(default)]
    pub free: bool,
    pub terms: String,
    #[serde(default)]
    pub prices: BTreeMap<String, Price>,
    pub tokens_per_minute: Option<u32>,
    pub requests_per_minute: Option<u32>,
    #[serde(default, skip_serializing)]
    pub(crate) protocol: Protocol,
    #[serde(default, skip_serializing)]
    pub(crate) format: Format,
    #[serde(skip_serializing)]
    pub(crate) cap_field: Option<String>,
    /// A path that proves a key, where the list of models does not.
    #[serde(skip_serializing)]
    pub(crate) key_check: Option<String>,
    #[serde(default, skip_serializing)]
    pub(crate) tuning: Map<String, Value>,
}

/// Dollars per million tokens.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize, Serialize)]
pub struct Price {
    pub input: f64,
    pub output: f64,
}

/// Every known provider, in the order to offer them.
pub fn presets() -> &'static [Preset] {
    #[derive(Deserialize)]
    struct File {
        provider: Vec<Preset>,
    }
    static PRESETS: LazyLock<File> =
        LazyLock::new(|| toml_edit::de::from_str(include_str!("../presets.toml")).expect("presets.toml is tested"));
    &PRESETS.provider
}

impl Preset {
    /// What it costs, and what it may do with what is sent.
    pub fn terms(&self) -> Message {
        match self.name.as_str() {
            "groq" => msg!("llm-terms-groq"),
            "openrouter" => msg!("llm-terms-openrouter"),
            "gemini" => msg!("llm-terms-gemini"),
            "ollama" => msg!("llm-terms-ollama"),
            "qwen" => msg!("llm-terms-qwen"),
            _ if self.key_variables.is_empty() => msg!("llm-terms-local"),
            _ => msg!("llm-terms-paid"),
        }
    }

    /// The provider of that name, or `None` for `offline`.
    pub(crate) fn find(name: &str) -> Result<Option<&'static Self>> {
        let wanted = name.trim().to_ascii_lowercase();
        if matches!(wanted.as_str(), "offline" | "mock") {
            return Ok(None);
        }
        presets().iter().find(|preset| preset.name == wanted).map(Some).ok_or_else(|| {
            let names =
                Argument::list(["offline"].into_iter().chain(presets().iter().map(|preset| preset.name.as_str())));
            Error::config(msg!("llm-unknown-provider", name = quote(name, None), names))
        })
    }

    pub(crate) fn named(name: &str) -> Result<&'static Self> {
        Self::find(name)?.ok_or_else(|| Error::config(msg!("llm-offline-has-no-server")))
    }

    /// `openai` also stands for every server that copies its protocol.
    pub(crate) fn is_generic(&self) -> bool {
        self.name == "openai"
    }

    pub(crate) fn address(&self, base_url: Option<&str>) -> Result<Address> {
        let text = base_url.filter(|text| !text.trim().is_empty()).unwrap_or(&self.base_url);
        Address::parse(text, self.protocol, &self.base_url)
    }

    pub(crate) fn is_at(&self, address: &Address) -> bool {
        self.base_url == address.as_str()
    }

    /// `openai` at the address of another known provider is that provider.
    pub(crate) fn serving(&'static self, address: &Address) -> &'static Self {
        let known = presets().iter().find(|other| other.protocol == self.protocol && other.is_at(address));
        known.filter(|_| self.is_generic()).unwrap_or(self)
    }
}

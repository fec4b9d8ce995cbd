//! The providers of `presets.toml`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::secret::quote;
use crate::{Address, Error, Result};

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

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Protocol {
    #[default]
    OpenAi,
    Anthropic,
    Ollama,
}

/// How a server is made to answer in JSON, strongest first.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Format {
    #[default]
    Schema,
    Object,
    Prompt,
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
    /// The provider of that name, or `None` for `offline`.
    pub(crate) fn find(name: &str) -> Result<Option<&'static Self>> {
        let wanted = name.trim().to_ascii_lowercase();
        if matches!(wanted.as_str(), "offline" | "mock") {
            return Ok(None);
        }
        presets().iter().find(|preset| preset.name == wanted).map(Some).ok_or_else(|| {
            let names: Vec<&str> = presets().iter().map(|preset| preset.name.as_str()).collect();
            Error::config(
                format!("there is no provider named `{}`", quote(name, None)),
                format!("Choose one of: offline, {}.", names.join(", ")),
            )
        })
    }

    pub(crate) fn named(name: &str) -> Result<&'static Self> {
        Self::find(name)?.ok_or_else(|| Error::config("`offline` has no server and no key", "Name a model provider."))
    }

    /// `openai` also stands for every server that copies its protocol.
    pub(crate) fn is_generic(&self) -> bool {
        self.name == "openai"
    }

    pub(crate) fn address(&self, base_url: Option<&str>) -> Result<Address> {
        Address::parse(base_url.filter(|text| !text.trim().is_empty()).unwrap_or(&self.base_url), self)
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

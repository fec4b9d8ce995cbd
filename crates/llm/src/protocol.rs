//! The ways in which a server can be asked.

use serde::Deserialize;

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

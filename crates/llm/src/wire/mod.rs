//! What each protocol sends and receives. Nothing here does I/O.

mod anthropic;
pub(crate) mod failure;
mod ollama;
mod openai;
mod property_order;
mod waits;

use serde_json::{Map, Value};

use crate::error::Error;
use crate::protocol::{Format, Protocol};
use crate::request::Model;
use crate::settings::Settings;

/// The optional parts of a request that a server is believed to take.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Dialect {
    pub format: Format,
    pub tuned: bool,
    /// `max_completion_tokens` in place of `max_tokens`.
    pub newer_cap: bool,
}

pub(crate) struct Prompt<'a> {
    pub model: &'a str,
    pub system: &'a str,
    pub user: &'a str,
    pub schema: Option<&'a Value>,
    pub input_tokens: u32,
    pub cap: u32,
    pub dialect: Dialect,
}

pub(crate) struct Answer {
    pub text: String,
    pub ending: Ending,
    pub input_tokens: Option<u64>,
    pub output_tokens: Option<u64>,
    pub cost: Option<f64>,
}

#[derive(PartialEq, Eq)]
pub(crate) enum Ending {
    Whole,
    Truncated,
    /// With the provider's own error, if it gave one.
    MissedSchema(Option<Error>),
    Refused(String),
}

impl Dialect {
    pub fn first(settings: &Settings) -> Self {
        let (preset, known) = (settings.preset, !settings.is_unknown_server());
        Self {
            format: if settings.names_cloud_model() { Format::Prompt } else { preset.format },
            tuned: known && !preset.tuning.is_empty(),
            newer_cap: known && preset.cap_field.as_deref() == Some("max_completion_tokens"),
        }
    }

    /// What to try after a server turned a request down with that complaint.
    pub fn after(self, complaint: &str, protocol: Protocol, has_schema: bool) -> Option<Self> {
        let mentions = |words: &[&str]| words.iter().any(|word| complaint.contains(word));
        if protocol == Protocol::OpenAi && !self.newer_cap && mentions(&["max_completion_tokens"]) {
            Some(Self { newer_cap: true, ..self })
        } else if self.tuned && mentions(&["effort", "reasoning", "think", "temperature"]) {
            Some(Self { tuned: false, ..self })
        } else if has_schema
            && self.format != Format::Prompt
            && mentions(&["json", "schema", "format", "grammar", "structured"])
        {
            Some(self.looser(protocol))
        } else {
            // A complaint in other words gets one more try, with nothing optional.
            let bare = Self { format: if has_schema { Format::Prompt } else { self.format }, tuned: false, ..self };
            (bare != self).then_some(bare)
        }
    }

    pub fn looser(self, protocol: Protocol) -> Self {
        let has_json_mode = self.format == Format::Schema && protocol != Protocol::Anthropic;
        Self { format: if has_json_mode { Format::Object } else { Format::Prompt }, ..self }
    }
}

/// The path to post to, and the body.
pub(crate) fn request(settings: &Settings, prompt: &Prompt) -> (&'static str, String) {
    let tuning = if prompt.dialect.tuned { settings.preset.tuning.clone() } else { Map::new() };
    let mut body = Value::Object(tuning);
    body["model"] = prompt.model.into();
    let path = match settings.preset.protocol {
        Protocol::OpenAi => openai::fill(&mut body, prompt),
        Protocol::Anthropic => anthropic::fill(&mut body, prompt),
        Protocol::Ollama => ollama::fill(&mut body, prompt),
    };
    (path, property_order::to_string(&body))
}

pub(crate) fn answer(protocol: Protocol, body: &Value) -> Answer {
    match protocol {
        Protocol::OpenAi => openai::answer(body),
        Protocol::Anthropic => anthropic::answer(body),
        Protocol::Ollama => ollama::answer(body),
    }
}

pub(crate) fn models_path(protocol: Protocol) -> &'static str {
    if protocol == Protocol::Ollama { "/api/tags" } else { "/models" }
}

/// One page of models. `None` if the body is no such list.
pub(crate) fn models(protocol: Protocol, body: &Value) -> Option<Vec<Model>> {
    let (list, name) = if protocol == Protocol::Ollama { ("models", "name") } else { ("data", "id") };
    // Ollama's `/v1` says null when it has none.
    let entries = body.get(list).filter(|list| list.is_array() || list.is_null())?.as_array().into_iter().flatten();
    let model = |entry: &Value| {
        let id = entry[name].as_str().filter(|id| !id.contains(char::is_control))?;
        let cloud = entry["remote_host"].as_str().is_some_and(|host| !host.is_empty());
        Some(Model { id: id.strip_prefix("models/").unwrap_or(id).to_owned(), cloud })
    };
    Some(entries.filter_map(model).collect())
}

/// The system prompt, with the schema spelled out: some servers take a schema and ignore it.
pub(crate) fn system_prompt(system: &str, schema: Option<&Value>) -> String {
    let Some(schema) = schema else { return system.to_owned() };
    let schema = property_order::to_string(schema);
    format!("{system}\n\nAnswer with one JSON object and nothing else. It must match this JSON Schema:\n{schema}")
}

fn messages(prompt: &Prompt) -> Value {
    serde_json::json!([{ "role": "system", "content": prompt.system }, { "role": "user", "content": prompt.user }])
}

/// Content is a string, or blocks of which only some are text.
fn text_of(content: &Value) -> String {
    match content {
        Value::Array(blocks) => {
            blocks.iter().filter(|block| block["type"] == "text").filter_map(|block| block["text"].as_str()).collect()
        }
        other => other.as_str().unwrap_or_default().to_owned(),
    }
}

//! `model.toml`: the user's defaults. It never holds a key.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use testpilot_report::msg;
use toml_edit::DocumentMut;

use super::Environment;
use crate::error::{Error, Result};
use crate::files::read_text;
use crate::presets::Preset;
use crate::secret::quote;

const VERSION: i64 = 1;

/// The saved provider, with its model and address where they are not the usual ones.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Choice {
    /// `offline` until the user chooses another.
    pub provider: String,
    pub model: Option<String>,
    pub base_url: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct File {
    #[serde(rename = "version")]
    _version: Option<i64>,
    pub provider: Option<String>,
    pub model: Option<String>,
    pub base_url: Option<String>,
    pub proxy: Option<String>,
    pub tokens_per_minute: Option<u32>,
    pub request_timeout: Option<u32>,
}

impl Default for Choice {
    fn default() -> Self {
        Self { provider: "offline".to_owned(), model: None, base_url: None }
    }
}

impl Choice {
    pub fn load(environment: &Environment) -> Result<Self> {
        let File { provider, model, base_url, .. } = File::load(environment)?;
        Ok(Self { provider: provider.unwrap_or(Self::default().provider), model, base_url })
    }

    /// Checks and saves the choice. The file's other settings and its comments stay.
    pub fn save(&self, environment: &Environment) -> Result<()> {
        let preset = Preset::find(&self.provider)?;
        let address = preset.map(|preset| preset.address(self.base_url.as_deref())).transpose()?;
        let base_url = address.filter(|address| preset.is_some_and(|preset| !preset.is_at(address)));
        let model = self.model.as_deref().map(str::trim).filter(|model| !model.is_empty());
        let model = model.map(check_model).transpose()?;

        let path = path(environment).ok_or_else(|| Error::config(msg!("llm-no-settings-folder")))?;
        let mut document = document(&path)?;
        document.entry("version").or_insert(toml_edit::value(VERSION));
        let provider = preset.map_or("offline", |preset| &preset.name);
        let base_url = base_url.as_ref().map(|address| address.as_str());
        for (name, text) in [("provider", Some(provider)), ("model", model), ("base_url", base_url)] {
            let Some(text) = text else {
                document.remove(name);
                continue;
            };
            let mut value = toml_edit::Value::from(text);
            if let Some(old) = document.get(name).and_then(|item| item.as_value()) {
                *value.decor_mut() = old.decor().clone();
            }
            document[name] = value.into();
        }
        testpilot_fs::write_privately(&path, document.to_string().as_bytes())
            .map_err(|error| Error::config(msg!("llm-settings-unwritable", path = &path, cause = error.to_string())))
    }
}

impl File {
    pub fn load(environment: &Environment) -> Result<Self> {
        let Some(path) = path(environment) else { return Ok(Self::default()) };
        let text = document(&path)?.to_string();
        toml_edit::de::from_str(&text).map_err(|error| unreadable(&path, &text, error.span(), error.message()))
    }
}

pub(super) fn path(environment: &Environment) -> Option<PathBuf> {
    environment.config_dir.as_ref().map(|folder| folder.join("model.toml"))
}

pub(super) fn check_model(name: &str) -> Result<&str> {
    if name.len() > 300 || name.contains(char::is_control) {
        return Err(Error::config(msg!("llm-bad-model-name")));
    }
    Ok(name)
}

fn document(path: &Path) -> Result<DocumentMut> {
    let text = read_text(path).map_err(|cause| Error::config(msg!("llm-settings-unreadable", path, cause)))?;
    let text = text.unwrap_or_default();
    let document =
        text.parse::<DocumentMut>().map_err(|error| unreadable(path, &text, error.span(), error.message()))?;
    match document.get("version").and_then(|version| version.as_integer()) {
        Some(version) if version != VERSION => {
            Err(Error::config(msg!("llm-settings-other-version", path, version, known = VERSION)))
        }
        _ => Ok(document),
    }
}

/// The parser's own report would show the line, which may hold a key.
fn unreadable(path: &Path, text: &str, span: Option<std::ops::Range<usize>>, problem: &str) -> Error {
    let cause = quote(problem, None);
    Error::config(match span.and_then(|span| text.get(..span.start)) {
        Some(before) => msg!("llm-settings-bad-line", path, line = before.matches('\n').count() + 1, cause),
        None => msg!("llm-settings-unreadable", path, cause),
    })
}

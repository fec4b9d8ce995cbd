//! The user's preferences. A field that a saved file lacks takes its default.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use testpilot_report::Language;

use super::store::Store;

const FILE: &str = "settings";

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Settings {
    pub hint_mode: bool,
    pub run_on_save: bool,
    pub strict_output: bool,
    pub side_by_side: bool,
    /// In percent.
    pub zoom: u32,
    /// None follows the system.
    pub language: Option<Language>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            hint_mode: false,
            run_on_save: true,
            strict_output: false,
            side_by_side: false,
            zoom: 100,
            language: None,
        }
    }
}

impl Settings {
    pub fn effective_language(&self) -> Language {
        self.language.unwrap_or_else(Language::of_system)
    }
}

pub fn read(store: &Store) -> Settings {
    let settings: Settings = store.read(FILE);
    Settings { zoom: settings.zoom.clamp(50, 300), ..settings }
}

pub fn save(store: &Store, settings: Settings) {
    store.update(FILE, |saved| *saved = settings);
}

//! The user's preferences. A field that a saved file lacks takes its default.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::workspace::Workspace;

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
}

impl Default for Settings {
    fn default() -> Self {
        Self { hint_mode: false, run_on_save: true, strict_output: false, side_by_side: false, zoom: 100 }
    }
}

impl Workspace {
    pub fn settings(&self) -> Settings {
        let settings: Settings = self.store.read(FILE);
        Settings { zoom: settings.zoom.clamp(50, 300), ..settings }
    }

    pub fn save_settings(&self, settings: Settings) {
        self.store.update(FILE, |saved| *saved = settings);
    }
}

//! One line of a run that a person steps through.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use testpilot_report::ScreenPart;

/// The moment before a line runs. It holds only what has changed since the step before.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct LineStep {
    pub line: u32,
    /// Null for the program itself.
    pub file: Option<String>,
    /// How many calls are under way, the top level included.
    pub depth: usize,
    /// Set on the first step of a call. The top level is `<module>`.
    pub function: Option<String>,
    /// The line has run, and its call is over.
    pub ends: bool,
    pub returned: Option<String>,
    /// The line has raised this error.
    pub raised: Option<String>,
    /// Null is a variable that is gone.
    pub globals: BTreeMap<String, Option<String>>,
    pub locals: BTreeMap<String, Option<String>>,
    pub screen: Vec<ScreenPart>,
}

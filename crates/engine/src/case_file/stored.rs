//! The versioned format, as it is written and read. The published schema is made from these types and their comments.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};
use testpilot_report::{CaseKind, Evidence};

use super::json::{Fields, Json};

/// Test cases for one Python program.
#[derive(Serialize, JsonSchema)]
#[schemars(title = "TestPilot case file")]
pub struct File {
    /// The version of this format.
    #[schemars(range(min = 1, max = 1))]
    pub version: u32,
    /// The program's path, from this file's folder.
    pub program: Option<String>,
    /// Tells `gen` that no case was edited, so that it may replace the file.
    pub digest: Option<String>,
    pub cases: Vec<Case>,
}

#[derive(Default, Serialize, Deserialize, JsonSchema)]
pub struct Case {
    /// Unique in the file. Errors and reports call the case by it.
    pub id: String,
    /// A function or `Class.method`. Null is the whole script.
    pub target: Option<String>,
    /// Normal if it is left out.
    pub kind: Option<CaseKind>,
    /// For people. Nothing reads it.
    pub description: Option<String>,
    /// Arguments by parameter name: JSON values, or `{"python": "(1, 2)"}`. A script has `stdin`, and may have `files`,
    /// `arguments`, `restarts` (further runs on the rest of `stdin`) and `driver` (code to run in place of its main block).
    #[schemars(with = "Option<BTreeMap<String, serde_json::Value>>")]
    pub inputs: Fields,
    /// Python that makes the object on which a method is called.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub instance: Option<String>,
    /// Python statements to run first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub setup: Vec<String>,
    /// A Python expression to run, where `target` and `inputs` cannot say it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub call: Option<String>,
    /// Null if only the assertions decide.
    pub expected: Option<Expected>,
    /// Python conditions over `result` and the inputs, all of which must hold.
    #[serde(default)]
    pub assertions: Vec<String>,
    /// `offline`, a model's provider, or `user` for a case that a person vouches for.
    pub provider: Option<String>,
    /// Where the case comes from, which gives its rank.
    pub source: Option<Evidence>,
}

/// One of `returns`, `raises`, `prints`, `shows` and `becomes`.
#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(!deny_unknown_fields)]
pub struct Expected {
    /// A JSON value, or `{"python": "(1, 2)"}`.
    #[serde(default, deserialize_with = "even_null", skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<serde_json::Value>")]
    pub returns: Option<Json>,
    /// The name of an exception. `Exception` is any but NameError.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub raises: Option<String>,
    /// The output, without prompts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub prints: Option<String>,
    /// What `>>>` would show: the output, then the value.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shows: Option<String>,
    /// What the call changes its first argument to.
    #[serde(default, deserialize_with = "even_null", skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<serde_json::Value>")]
    pub becomes: Option<Json>,
    /// For a script: the files that it writes, by name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "BTreeMap<String, String>")]
    pub files: Option<Json>,
    /// For a script: by how much a number in its output may be off.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tolerance: Option<f64>,
    /// For a script: its output was taken from a whole screen.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub ignore_blank_lines: bool,
}

impl Case {
    pub const FIELDS: [&str; 12] = [
        "id",
        "target",
        "kind",
        "description",
        "inputs",
        "instance",
        "setup",
        "call",
        "expected",
        "assertions",
        "provider",
        "source",
    ];
}

/// Null is Python's `None` here, and not a missing field.
fn even_null<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Json>, D::Error> {
    Json::deserialize(deserializer).map(Some)
}

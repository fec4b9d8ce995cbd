//! The shell's words come from the page's catalogue, so that one file is all there is to translate.

use std::sync::LazyLock;

use serde_json::Value;
use testpilot_report::{Error, ErrorCode};

static CATALOGUE: LazyLock<Value> =
    LazyLock::new(|| serde_json::from_str(include_str!("../../ui/src/wording/en.json")).unwrap_or_default());

pub fn say(key: &str) -> &str {
    CATALOGUE[key].as_str().unwrap_or(key)
}

/// The entry `key` with `name` filled in, and the entry `key.hint` as the next step.
pub fn problem(code: ErrorCode, key: &str, name: &str) -> Error {
    Error::new(code, say(key).replace("{name}", name), say(&format!("{key}.hint")))
}

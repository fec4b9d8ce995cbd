//! Where an export goes.

use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Destination {
    Beside,
    /// Beside the original, now that the user has agreed to replace what is there.
    Replace,
    Ask,
}

//! How many small mistakes the passing cases would catch, as the report tells it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::message::Message;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Mutation {
    /// Mistakes that were put into the repaired program, one at a time.
    pub tried: u32,
    /// How many of them made a passing case fail. The score is `noticed / tried`.
    pub noticed: u32,
    /// There were more mistakes to try than the limits allow.
    pub is_sample: bool,
    /// The rest, in line order.
    pub survivors: Vec<Survivor>,
}

/// A mistake that no case noticed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Survivor {
    pub line: u32,
    pub function: Option<String>,
    /// Ends the sentence "Your tests would not notice if…": "line 4 had `<=` in place of `<`".
    pub change: Message,
    /// The whole lines, without the mistake.
    pub removed: Vec<String>,
    /// The same lines, with it.
    pub added: Vec<String>,
    /// Whether any passing case runs that line.
    pub is_reached: bool,
}

//! What the engine says while it works.

use schemars::JsonSchema;
use serde::Serialize;

use crate::case::Outcome;
use crate::message::Message;

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Event {
    /// A step begins. Steps repeat in each round.
    Step { step: Step, round: u32 },
    /// A case has run, against the original in round 1 and against the repaired program later.
    Case { id: String, title: Message, outcome: Outcome },
    /// How a case shows that the code is wrong. The search for its repair begins.
    Found { message: Message },
    /// How many repairs have been run so far, and how many more were ruled out by recorded values.
    Tried { candidates: u32, ruled_out: u32 },
    /// A model is being asked. A wait for its provider is told once a second, with `seconds_left`.
    Model { message: Message, seconds_left: Option<u64> },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Step {
    Read,
    Gather,
    Run,
    Diagnose,
    Repair,
    Confirm,
    /// Running what no evidence reached, to ask about it.
    Explore,
}

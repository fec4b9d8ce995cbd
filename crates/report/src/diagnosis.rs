//! What a run found: who is at fault, and what is only worth knowing.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::case::Evidence;
use crate::message::Message;
use crate::message_json::Coded;

/// One finding. As hints: `input`, `expected` and `actual` first, then `line`, then `idea`, and only then `message`,
/// which gives the repair away.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Diagnosis {
    pub verdict: Verdict,
    #[serde(flatten, with = "Coded")]
    #[schemars(with = "Coded")]
    pub message: Message,
    pub line: Option<u32>,
    /// The file that `line` is in, when that is not the program: a module that it imports, or a test file.
    pub file: Option<String>,
    pub function: Option<String>,
    /// A call or typed input that shows it.
    pub input: Option<Message>,
    /// What that input should give.
    pub expected: Option<String>,
    /// What it gave.
    pub actual: Option<Message>,
    /// What to think about, without the fix.
    pub idea: Option<Message>,
    /// For a misconception: how Python really works.
    #[serde(default)]
    pub lesson: Option<Message>,
    /// What the verdict rests on.
    pub evidence: Vec<Evidence>,
    /// The ids of the cases that this explains.
    pub cases: Vec<String>,
    /// The limit that the program ran into. After `fuel`, a longer run can be offered.
    pub limit: Option<Limit>,
    /// The report's diff repairs it.
    pub fixed: bool,
    /// The report's diff has a change for it that fits the cases, and that the answer to a question would confirm.
    #[serde(default)]
    pub suggested: bool,
    /// That change is no repair: a model wrote a body that was missing.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub written: bool,
    /// How much evidence stands behind that repair.
    pub support: Option<Message>,
    /// A unified diff that is shown and never applied: to a wrong test, or of a
    /// misconception that does not alone explain a failure.
    pub correction: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// The program is wrong.
    Code,
    /// Higher evidence contradicts a case.
    Test,
    /// The evidence is missing, or disagrees with itself.
    Unclear,
    /// The program needs something that the sandbox lacks.
    Environment,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Limit {
    /// The number of steps.
    Fuel,
    /// The time for one case.
    Time,
    /// The sandbox's memory.
    Memory,
    /// The depth of calls.
    Stack,
    /// The amount printed.
    Output,
    /// The size of the files written.
    FileBytes,
    /// The number of files written.
    FileCount,
    /// It kept asking after the typed input ran out.
    Input,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Note {
    #[serde(flatten, with = "Coded")]
    #[schemars(with = "Coded")]
    pub message: Message,
    pub file: Option<String>,
    pub line: Option<u32>,
}

impl Diagnosis {
    pub fn new(verdict: Verdict, message: Message, line: Option<u32>) -> Self {
        Self {
            verdict,
            message,
            line,
            file: None,
            function: None,
            input: None,
            expected: None,
            actual: None,
            idea: None,
            lesson: None,
            evidence: Vec::new(),
            cases: Vec::new(),
            limit: None,
            fixed: false,
            suggested: false,
            written: false,
            support: None,
            correction: None,
        }
    }

    /// Whether hint mode has to hold its message back.
    pub fn gives_a_fix_away(&self) -> bool {
        self.verdict == Verdict::Code || self.suggested || self.lesson.is_some()
    }

    /// Its repair is only a suggestion, for this reason.
    pub fn suggest(&mut self, support: Message) {
        (self.fixed, self.suggested, self.support) = (false, true, Some(support));
    }
}

impl Note {
    /// About the program's own file.
    pub fn new(message: Message, line: Option<u32>) -> Self {
        Self { message, file: None, line }
    }
}

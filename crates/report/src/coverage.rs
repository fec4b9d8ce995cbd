//! How much of a program the cases reached. Lines and branches are counted as coverage.py counts them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::case::CaseKind;
use crate::message::Message;

/// Of the program with its repair, if there is one. Only evidence counts: recorded behaviour does not.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Coverage {
    pub lines: Share,
    /// Each `if`, `elif`, loop and `case` has two.
    pub branches: Share,
    /// Functions that a passing case reached, `main` and private names aside.
    pub functions: Share,
    /// The first line of each statement that was reached.
    pub covered_lines: Vec<u32>,
    /// The first line of each that was not.
    pub missed_lines: Vec<u32>,
    /// Branches never taken, from lines that were reached.
    pub missed_branches: Vec<MissedBranch>,
    pub by_function: Vec<FunctionCoverage>,
    /// With the cases that are no evidence too, if a case file had any.
    pub with_recorded: Option<Shares>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Share {
    pub covered: u32,
    pub total: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Shares {
    pub lines: Share,
    pub branches: Share,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct MissedBranch {
    pub line: u32,
    /// Such as "the condition was never false".
    pub message: Message,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct FunctionCoverage {
    pub name: String,
    pub line: u32,
    /// Passing cases that reached it, directly or through a caller.
    pub passed: u32,
    /// Failing cases that did.
    pub failed: u32,
    /// The kinds of those cases.
    pub kinds: Vec<CaseKind>,
    pub lines: Share,
    pub branches: Share,
}

impl Share {
    pub fn of(are_covered: impl IntoIterator<Item = bool>) -> Self {
        are_covered.into_iter().fold(Self::default(), |so_far, it| Self {
            covered: so_far.covered + u32::from(it),
            total: so_far.total + 1,
        })
    }
}

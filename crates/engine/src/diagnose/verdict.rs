//! What is decided about each case after a run.

use std::collections::HashMap;
use std::ops::Index;

use testpilot_report::{Message, Question};

use super::conflicts::Conflict;
use crate::runner::MissingCapability;

#[derive(Clone, Debug, PartialEq)]
pub enum CaseVerdict {
    Passed,
    /// It passes, but is no evidence.
    PassedUnverified,
    /// Skipped, or it checks nothing in the program. No evidence either way.
    NotApplicable,
    /// It is no evidence, and passed until a repair changed the result.
    Outdated,
    CodeWrong,
    /// The code is at fault only if a likely repair shows it. Otherwise, this doubt stands.
    CodeWrongIfRepairable(Doubt),
    Unclear(Doubt),
    /// It calls a function that the file does not have.
    MissingName(String),
    CannotRun(MissingCapability),
    /// The user said that it is wrong.
    Discarded,
    /// A case with more trust, at this position, says otherwise.
    Overruled(usize),
    /// An equal case, at this position, says otherwise; or says so about another input of the same function.
    Contradicted(usize),
}

/// Why a failure blames nobody.
#[derive(Clone, Debug, PartialEq)]
pub struct Doubt {
    /// Cases of one function that have the same reason share a diagnosis.
    pub reason: Message,
    pub message: Message,
    pub question: Option<Question>,
    /// The case may well be right, so a change that makes it pass is worth showing.
    pub is_worth_a_suggestion: bool,
}

/// One for each case of a run, by position.
#[derive(Default)]
pub struct Verdicts {
    pub(super) by_position: Vec<CaseVerdict>,
    /// Kept from round to round: a repair can hide a conflict, but not settle it.
    pub(super) conflicts: HashMap<usize, Conflict>,
}

impl CaseVerdict {
    pub fn doubt(&self) -> Option<&Doubt> {
        if let Self::Unclear(doubt) | Self::CodeWrongIfRepairable(doubt) = self { Some(doubt) } else { None }
    }
}

impl Doubt {
    /// The reason is all that is said.
    pub fn new(reason: Message) -> Self {
        Self { message: reason.clone(), reason, question: None, is_worth_a_suggestion: false }
    }

    /// The reason follows an account of what happened.
    pub fn after(account: Message, reason: Message) -> Self {
        Self { message: reason.clone().preceded_by(account), reason, question: None, is_worth_a_suggestion: false }
    }

    pub fn asking(self, question: Question) -> Self {
        Self { question: Some(question), ..self }
    }
}

impl Verdicts {
    pub fn not_run(count: usize) -> Self {
        Self { by_position: vec![CaseVerdict::NotApplicable; count], conflicts: HashMap::new() }
    }
    pub fn iter(&self) -> impl Iterator<Item = &CaseVerdict> {
        self.by_position.iter()
    }

    pub fn positions(&self, is_wanted: impl Fn(&CaseVerdict) -> bool) -> Vec<usize> {
        (0..self.by_position.len()).filter(|at| is_wanted(&self.by_position[*at])).collect()
    }

    /// The passing cases that are evidence.
    pub fn passing(&self) -> Vec<usize> {
        self.positions(|verdict| *verdict == CaseVerdict::Passed)
    }

    /// The cases that blame nobody, but for which a suggestion would help.
    pub fn doubted(&self) -> Vec<usize> {
        self.positions(|verdict| matches!(verdict, CaseVerdict::Unclear(doubt) if doubt.is_worth_a_suggestion))
    }

    /// The cases that a repair should make pass.
    pub fn failing(&self) -> Vec<usize> {
        self.positions(|verdict| matches!(verdict, CaseVerdict::CodeWrong | CaseVerdict::CodeWrongIfRepairable(_)))
    }
}

impl Index<usize> for Verdicts {
    type Output = CaseVerdict;

    fn index(&self, position: usize) -> &CaseVerdict {
        &self.by_position[position]
    }
}

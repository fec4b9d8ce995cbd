//! One invented input, and what set its run apart.

use std::collections::BTreeSet;

use crate::coverage::{Arm, Map};
use crate::inputs::Input;
use crate::runner::{Behavior, BranchTrace, Evaluation, QuickOutcome};
use testpilot_python::{Index, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum RunOutcome {
    Returns,
    /// A `raise` or `assert` of the program's own.
    Refuses,
    Crashes,
    Stuck,
    /// The input is of the wrong type, or the code needs more than an input.
    WrongType,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Feature {
    Line(u32),
    Arm(Arm),
    Raises(u32, String),
    /// A rough class of result: true, false, None, empty, or its type.
    Gives(String),
    /// A part of a condition, or a branch inside an expression.
    Turn(BranchTrace),
}

pub struct TriedInput {
    pub input: Input,
    pub outcome: RunOutcome,
    pub features: BTreeSet<Feature>,
}

const WRONG_INPUT_ERRORS: [&str; 7] = [
    "TypeError",
    "AttributeError",
    "NameError",
    "EOFError",
    "ModuleNotFoundError",
    "NotInSandboxError",
    "FileNotFoundError",
];

impl TriedInput {
    pub fn new(index: &Index, map: &Map, input: Input, result: &Evaluation) -> Self {
        let raises_on_purpose = |line: u32| {
            let statement = index.statement_at(line).map(|at| index.statements[at].node);
            statement.is_some_and(|it| it.is_raise_stmt() || it.is_assert_stmt())
        };
        let line = match result.outcome {
            QuickOutcome::Wrong { line, .. } | QuickOutcome::Crashed { line, .. } => line,
            QuickOutcome::Passed | QuickOutcome::Limited => 0,
        };
        let (outcome, ending) = match result.behavior() {
            Behavior::Gives(_) => (RunOutcome::Returns, Feature::Gives(class_of(result))),
            Behavior::HitLimit => return Self { input, outcome: RunOutcome::Stuck, features: BTreeSet::new() },
            Behavior::Raises(exception) => {
                let outcome = match line {
                    1.. if raises_on_purpose(line) => RunOutcome::Refuses,
                    1.. if !WRONG_INPUT_ERRORS.contains(&exception.as_str()) => RunOutcome::Crashes,
                    _ => RunOutcome::WrongType,
                };
                (outcome, Feature::Raises(line, exception))
            }
        };
        let turn = |trace: &BranchTrace| map.arm(trace).map_or_else(|| Feature::Turn(trace.clone()), Feature::Arm);
        let lines = result.lines.iter().copied().map(Feature::Line);
        Self { input, outcome, features: lines.chain(result.branch_traces.iter().map(turn)).chain([ending]).collect() }
    }

    /// Whether it could become a case.
    pub fn could_be_a_case(&self) -> bool {
        self.outcome < RunOutcome::Stuck
    }
}

fn class_of(result: &Evaluation) -> String {
    match (result.kind.as_deref(), result.value.as_deref()) {
        (Some("bool"), Some(value)) => value.to_owned(),
        (_, Some(value)) if value.len() <= 5 && Value::parse(value).is_some_and(|it| it.length() == Some(0)) => {
            "empty".into()
        }
        (kind, _) => kind.unwrap_or_default().to_owned(),
    }
}

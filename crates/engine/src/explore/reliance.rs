//! Which code rests on the user's answers alone.

use std::collections::HashSet;

use testpilot_report::{Origin, Subject};

use crate::context::Context;
use crate::diagnose::CaseVerdict;
use crate::snapshot::Snapshot;

pub struct Reliance<'a> {
    /// The functions that an answer has entered.
    answered: HashSet<&'a str>,
    /// Those that other evidence has.
    pub checked: HashSet<&'a str>,
    /// The top level reads input, and nothing but answers says what it should do.
    pub script: bool,
    /// The inputs of the answers that the program passes.
    pub subjects: Vec<Subject>,
}

impl<'a> Reliance<'a> {
    pub fn of(context: &Context, snapshot: &'a Snapshot) -> Self {
        let run = &snapshot.run;
        let is_answer = |at: &usize| matches!(run.cases[*at].evidence.origin, Origin::Answer | Origin::Recorded);
        let (answers, others): (Vec<_>, Vec<_>) = snapshot.evidence().into_iter().partition(is_answer);
        let entered = |cases: &[usize]| cases.iter().flat_map(|at| run.entered(*at)).collect();
        let runs_script = |cases: &[usize]| cases.iter().any(|at| run.cases[*at].is_script());
        let reads_input = run.index().is_script() && run.index().reads_input() && context.wants_whole_file();
        let passing = answers.iter().filter(|at| snapshot.verdicts[**at] == CaseVerdict::Passed);
        Self {
            answered: entered(&answers),
            checked: entered(&others),
            script: reads_input && (others.is_empty() || runs_script(&answers) && !runs_script(&others)),
            subjects: passing.filter_map(|at| run.cases[*at].subject()).collect(),
        }
    }

    pub fn on_answers(&self, function: &str) -> bool {
        self.answered.contains(function) && !self.checked.contains(function)
    }

    /// Whether `passed` would rest on answers alone for any of the code.
    pub fn is_at_stake(&self) -> bool {
        self.script && !self.subjects.is_empty() || self.answered.iter().any(|function| self.on_answers(function))
    }
}

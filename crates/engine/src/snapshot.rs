//! A run with a verdict on each of its cases. Stages read a snapshot, and a change makes a new one.

use std::rc::Rc;

use testpilot_report::{Error, Outcome, Subject};

use crate::cases::Case;
use crate::context::Context;
use crate::diagnose::{CaseVerdict, Verdicts, judge};
use crate::program::Program;
use crate::test_run::TestRun;

pub struct Snapshot<'a> {
    pub run: TestRun<'a>,
    pub verdicts: Verdicts,
    /// Otherwise its cases are only listed, and none of them counts.
    pub has_run: bool,
}

impl<'a> Snapshot<'a> {
    /// `earlier` has the same cases, or the first of them.
    pub fn new(context: &Context, run: TestRun<'a>, earlier: Option<&Snapshot>) -> Result<Self, Error> {
        let verdicts = judge(context, &run, earlier.map(|snapshot| &snapshot.verdicts))?;
        Ok(Self { run, verdicts, has_run: true })
    }

    pub fn not_run(context: &Context<'a>, program: Rc<Program>) -> Self {
        Self { run: TestRun::prepare(context, program, Vec::new()), verdicts: Verdicts::default(), has_run: false }
    }

    /// Only before the first run.
    pub fn list(&mut self, program: Rc<Program>, cases: Vec<Case>) {
        assert!(!self.has_run);
        self.verdicts = Verdicts::not_run(cases.len());
        (self.run.program, self.run.cases) = (program, cases);
    }

    /// As the report gives it: a case that does not count is skipped.
    pub fn outcome(&self, position: usize) -> Outcome {
        match self.verdicts[position] {
            CaseVerdict::NotApplicable
            | CaseVerdict::CannotRun(_)
            | CaseVerdict::Discarded
            | CaseVerdict::Overruled(_)
            | CaseVerdict::Outdated => Outcome::Skipped,
            _ => self.run.outcome(position),
        }
    }

    pub fn count(&self, outcome: Outcome) -> u32 {
        self.run.positions().filter(|at| self.outcome(*at) == outcome).count() as u32
    }

    /// The positions of the cases that ran and count.
    pub fn evidence(&self) -> Vec<usize> {
        let mut positions = self.verdicts.positions(|verdict| {
            use CaseVerdict::{CodeWrong, CodeWrongIfRepairable, Contradicted, Passed, Unclear};
            matches!(verdict, Passed | CodeWrong | CodeWrongIfRepairable(_) | Unclear(_) | Contradicted(_))
        });
        positions.retain(|at| self.run.cases[*at].is_evidence());
        positions
    }

    /// Whether a case or an answer already speaks of this input.
    pub fn covers(&self, context: &Context, subject: &Subject) -> bool {
        self.run.cases.iter().any(|case| case.subject().as_ref() == Some(subject)) || context.is_answered(subject)
    }
}

//! The current snapshot, and the few ways in which it is replaced.

use std::rc::Rc;

use testpilot_report::{Diagnosis, Error, Event, Step, Verdict, msg};

use crate::cases::Case;
use crate::context::Context;
use crate::findings::Findings;
use crate::history::History;
use crate::program::Program;
use crate::repair::{Accepted, Proposal, SearchLog};
use crate::snapshot::Snapshot;
use crate::test_run::{TestRun, run_cases};

pub struct State<'a> {
    pub context: &'a Context<'a>,
    pub history: History,
    snapshot: Snapshot<'a>,
    before_suggestions: Option<Snapshot<'a>>,
}

impl<'a> State<'a> {
    pub fn new(context: &'a Context<'a>) -> Self {
        let mut history = History::default();
        history.findings.notes.clone_from(&context.project.notes);
        Self {
            context,
            history,
            snapshot: Snapshot::not_run(context, Program::as_submitted(context.project)),
            before_suggestions: None,
        }
    }

    pub fn snapshot(&self) -> &Snapshot<'a> {
        &self.snapshot
    }

    /// The last snapshot that holds no suggestion.
    pub fn confirmed_snapshot(&self) -> &Snapshot<'a> {
        self.before_suggestions.as_ref().unwrap_or(&self.snapshot)
    }

    pub(super) fn has_suggestions(&self) -> bool {
        self.before_suggestions.is_some()
    }

    pub(super) fn take_suggestion(&mut self, groups: &[Vec<usize>]) -> Option<Proposal> {
        self.history.searched.take_suggestion(&self.snapshot.run, groups)
    }

    /// What the report has if the cases never run.
    pub(super) fn list(&mut self, program: &Rc<Program>, cases: Vec<Case>) {
        self.snapshot.list(program.clone(), cases);
    }

    /// Python still refuses the program or one of its modules, so no case can run.
    pub(super) fn refuse(&mut self, cases: Vec<Case>) {
        self.history.record_as_refused(&cases);
        self.history.add_refused_round(&cases);
        self.snapshot.list(self.snapshot.run.program.clone(), cases);
    }

    pub(super) fn start(&mut self, first_run: TestRun<'a>) -> Result<(), Error> {
        self.history.record_as_submitted(&first_run, 0);
        if self.history.was_refused {
            self.history.add_refused_round(&first_run.cases);
        }
        let diagnoses = self.history.findings.diagnoses.iter();
        let syntax_fixes = diagnoses.filter(|diagnosis| diagnosis.verdict == Verdict::Code).count();
        self.judge(first_run)?;
        self.end_round(syntax_fixes);
        Ok(())
    }

    /// The only way that a repair reaches a program which runs, and only the gate can make an [`Accepted`].
    pub(super) fn adopt_repair(&mut self, accepted: Accepted<'a>, diagnoses: Vec<Diagnosis>) -> Result<(), Error> {
        self.judge(accepted.into_run())?;
        self.end_round(diagnoses.len());
        self.history.findings.diagnoses.extend(diagnoses);
        Ok(())
    }

    /// A fix that is found after a suggestion rests on it, and so is one too.
    pub(super) fn adopt_suggestion(&mut self, accepted: Accepted<'a>, mut findings: Findings) -> Result<(), Error> {
        let before = self.judge(accepted.into_run())?;
        self.before_suggestions.get_or_insert(before);
        self.end_round(findings.diagnoses.len());
        for diagnosis in findings.diagnoses.iter_mut().filter(|diagnosis| diagnosis.fixed) {
            diagnosis.suggest(msg!("support-after-suggestion"));
        }
        self.history.suggestions.append(findings);
        Ok(())
    }

    /// Runs and judges them as a part of the last round.
    pub fn add_cases(&mut self, new_cases: Vec<Case>) -> Result<(), Error> {
        self.revise_cases(Vec::new(), new_cases)
    }

    /// Each of `revised` takes the place of the case at its position, and runs the same code.
    pub(super) fn revise_cases(&mut self, revised: Vec<(usize, Case)>, new_cases: Vec<Case>) -> Result<(), Error> {
        if revised.is_empty() && new_cases.is_empty() {
            return Ok(());
        }
        let (context, current) = (self.context, &self.snapshot.run);
        let mut cases = [current.cases.clone(), new_cases].concat();
        for (position, case) in revised {
            cases[position] = case;
        }
        let run = run_cases(context, current.program.clone(), cases.clone(), Some(current))?;
        if self.history.was_refused || current.program.is_as_submitted(context.project) {
            self.history.record_as_submitted(&run, current.cases.len());
        } else {
            let submitted = run_cases(context, Program::as_submitted(context.project), cases, Some(current))?;
            self.history.record_as_submitted(&submitted, current.cases.len());
        }
        self.judge(run)?;
        self.history.searched = SearchLog::default();
        let last_round = self.history.rounds.pop();
        self.end_round(last_round.map_or(0, |round| round.repairs as usize));
        Ok(())
    }

    pub(super) fn may_repair(&self) -> bool {
        let max_rounds = self.context.request.max_rounds;
        max_rounds > 0 && self.history.rounds.len() as u32 <= max_rounds
    }

    pub(super) fn announce(&self, step: Step) {
        let round = self.history.rounds.len().max(1) as u32 + u32::from(step == Step::Confirm);
        (self.context.progress.emit)(Event::Step { step, round });
    }

    /// Gives the snapshot that it replaces.
    fn judge(&mut self, run: TestRun<'a>) -> Result<Snapshot<'a>, Error> {
        self.announce(Step::Diagnose);
        let next = Snapshot::new(self.context, run, Some(&self.snapshot))?;
        Ok(std::mem::replace(&mut self.snapshot, next))
    }

    fn end_round(&mut self, repairs: usize) {
        self.history.add_round(&self.snapshot, repairs, self.context.progress.candidates());
    }
}

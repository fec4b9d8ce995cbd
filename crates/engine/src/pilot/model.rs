//! The model's turn. It comes after the offline source's, and is about what that left open.

use super::Pilot;
use super::model_cases::Examined;
use crate::diagnose::CaseVerdict;
use crate::model::{Assistant, Task};
use testpilot_report::{Error, Note};

impl Pilot<'_> {
    pub(super) fn consult_model(&mut self) -> Result<(), Error> {
        let Some(options) = &self.request.model else { return Ok(()) };
        let mut assistant = Assistant::new(options, self.runner.cancel, self.progress);
        let ended = self.work_with(&mut assistant);
        self.report.model = Some(assistant.usage());
        self.out_of_rounds |= assistant.is_spent;
        self.report.notes.extend(assistant.skipped.into_iter().map(|message| Note::new(message, None)));
        ended
    }

    fn work_with(&mut self, assistant: &mut Assistant) -> Result<(), Error> {
        let mut examined = Vec::new();
        let specified = self.specified_tasks(assistant);
        self.examine_all(assistant, specified, &mut examined)?;
        let intended = self.intended_tasks(assistant)?;
        self.examine_all(assistant, intended, &mut examined)?;
        let mut further = Vec::new();
        let ended = self.examine_uncovered(assistant, &mut examined, &mut further);
        self.adopt_cases(further).and(ended)?;
        while self.repair_round()? {}
        self.ask_for_patches(assistant, &examined)?;
        let mut doubts = self.try_properties(&examined)?;
        examined.retain(|it| doubts.iter().all(|doubt| doubt.target != it.task.function));
        doubts.extend(self.cross_examine(&examined)?);
        self.adopt_cases(doubts)
    }

    fn examine_all(
        &mut self,
        assistant: &mut Assistant,
        tasks: Vec<Task>,
        all: &mut Vec<Examined>,
    ) -> Result<(), Error> {
        let mut cases = Vec::new();
        let ended = tasks.into_iter().try_for_each(|task| {
            all.push(self.examine(assistant, task, &mut cases)?);
            Ok(())
        });
        // What was found before a provider failed stays in the report.
        self.adopt_cases(cases).and(ended)
    }

    /// The positions of the cases about a function, or with None about the script.
    pub(super) fn cases_about(&self, function: Option<&str>) -> Vec<usize> {
        let mut found = self.judgement.positions(|it| {
            matches!(
                it,
                CaseVerdict::Passed
                    | CaseVerdict::CodeWrong
                    | CaseVerdict::CodeWrongIfRepairable(_)
                    | CaseVerdict::Contradicted(_)
            )
        });
        self.with_scene(|view| {
            found.retain(|at| match function {
                Some(_) => view.target(*at).as_deref() == function,
                None => self.cases[*at].is_script(),
            })
        });
        found
    }

    pub(super) fn any_accuses(&self, positions: &[usize]) -> bool {
        self.judgement.accusing().iter().any(|at| positions.contains(at))
    }
}

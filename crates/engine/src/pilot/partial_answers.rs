//! Completes each answer that gives only a part of an output, and asks about one that could mean several.

use super::Pilot;
use super::questions::in_full;
use crate::cases::Case;
use crate::diagnose::{program_given, shown};
use crate::partial_output::{Meaning, Wording, meaning};
use crate::runner::{DETAILED, EvaluateOptions, Evaluation, QuickOutcome};
use testpilot_python::Index;
use testpilot_report::{Answer, Choice, Diagnosis, Error, Note, Origin, Question, Reply, Subject, Verdict};

/// An answer about output that may be only a part of it.
pub(super) struct OpenAnswer {
    subject: Subject,
    typed: String,
    case: Case,
}

impl Pilot<'_> {
    /// Comes before the first run, so that no case holds a part for the whole. Gives the answers that have to wait,
    /// since the program crashes on them: the output that they correct may have been that of its repair.
    pub(super) fn complete_answers(&mut self) -> Result<Vec<OpenAnswer>, Error> {
        let mut open = Vec::new();
        for answer in &self.request.answers {
            if let Reply::Print { output, whole: false } = &answer.reply
                && let Some(stated) = Case::stating(answer, Origin::Answer)
                && let Some(case) = self.cases.iter().find(|it| it.id == stated.id)
            {
                open.push(OpenAnswer { subject: answer.subject.clone(), typed: output.clone(), case: case.clone() });
            }
        }
        // An answer that waited could not overrule a wrong example.
        let may_wait = self.runner.project.user_tests.files.is_empty()
            && self.cases.iter().all(|it| it.evidence.origin == Origin::Answer);
        let (results, mut waiting) = (self.results_of(&open)?, Vec::new());
        for (answer, result) in open.into_iter().zip(results) {
            let Some(position) = self.cases.iter().position(|it| it.id == answer.case.id) else { continue };
            if may_wait && matches!(result.outcome, QuickOutcome::Crashed { .. }) {
                self.cases.remove(position);
                waiting.push(answer);
            } else {
                let completed = self.complete(answer, &result);
                self.cases.splice(position..=position, completed);
            }
        }
        Ok(waiting)
    }

    /// Completes them against the program as it is now.
    pub(super) fn adopt_waiting_answers(&mut self, waiting: Vec<OpenAnswer>) -> Result<(), Error> {
        let (results, mut cases) = (self.results_of(&waiting)?, Vec::new());
        for (answer, result) in waiting.into_iter().zip(results) {
            cases.extend(self.complete(answer, &result));
        }
        self.adopt_cases(cases)
    }

    fn results_of(&self, answers: &[OpenAnswer]) -> Result<Vec<Evaluation>, Error> {
        let subjects: Vec<_> = answers.iter().map(|it| it.subject.clone()).collect();
        self.runner.evaluate(
            &self.current.sandbox_input,
            &subjects,
            EvaluateOptions { fuel: self.runner.fuel, ..DETAILED },
        )
    }

    /// The answer's case. None if it has become a question.
    fn complete(&mut self, OpenAnswer { subject, typed, case }: OpenAnswer, result: &Evaluation) -> Option<Case> {
        let Some(Reply::Print { output: printed, .. }) = result.as_reply(subject.is_script()) else {
            return Some(case);
        };
        match meaning(&printed, &typed, &Wording::of(&Index::new(&self.current.module))) {
            Meaning::Certain(output) if output == typed => Some(case),
            Meaning::Certain(output) => {
                let message =
                    format!("I read your answer {} as: it should print {}.", shown(typed.trim()), shown(&output));
                self.report.notes.push(Note::new(message, None));
                let whole = Case::stating(&Answer { subject, reply: Reply::print(output) }, Origin::Answer)?;
                Some(Case { id: case.id, target: case.target, ..whole })
            }
            Meaning::Ambiguous(readings) => {
                let (diagnosis, question) = which_reading(case, subject, &printed, &typed, readings);
                self.report.diagnoses.push(diagnosis);
                self.report.questions.push(question);
                None
            }
        }
    }
}

fn which_reading(
    case: Case,
    subject: Subject,
    printed: &str,
    typed: &str,
    readings: Vec<String>,
) -> (Diagnosis, Question) {
    let who = match &subject {
        Subject::Script { stdin } => program_given(stdin),
        _ => shown(&case.title()),
    };
    let facts = format!("{who} printed {}, and you answered {}.", shown(printed), shown(typed.trim()));
    let message = format!("{facts} I cannot tell which part of the output that corrects, so I have not used it.");
    let count = readings.len();
    let mut choices = Vec::new();
    for (number, output) in (1..).zip(readings) {
        let label = if number == count { format!("Only {}", in_full(&output)) } else { in_full(&output) };
        choices.push(Choice { is_yes: false, label: label.into(), reply: Reply::print(output) });
    }
    let question = Question {
        text: format!("{facts} What should the whole output be?").into(),
        function: case.target.clone(),
        line: None,
        subject,
        choices,
        rivals: Vec::new(),
        printed: Some(printed.to_owned()),
    };
    let diagnosis = Diagnosis {
        function: case.target,
        evidence: vec![case.evidence],
        ..Diagnosis::new(Verdict::Unclear, message, None)
    };
    (diagnosis, question)
}

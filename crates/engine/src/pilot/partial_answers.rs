//! Completes each answer that gives only a part of an output, and asks about one that could mean several.

use super::Pilot;
use super::questions::in_full;
use crate::cases::Case;
use crate::diagnosis::{program_given, shown};
use crate::lab::DETAILED;
use crate::partial_output::{Meaning, Wording, meaning};
use crate::python::Index;
use crate::{Answer, Choice, Diagnosis, Note, Origin, Problem, Question, Reply, Subject, Verdict};

impl Pilot<'_> {
    /// Comes before the first run, so that no case ever holds a part for the whole.
    pub(super) fn complete_answers(&mut self) -> Result<(), Problem> {
        let mut open = Vec::new();
        for answer in &self.request.answers {
            if let Reply::Print { output, whole: false } = &answer.reply
                && let Some(case) = Case::stating(answer, Origin::Answer)
                && self.cases.iter().any(|it| it.id == case.id)
            {
                open.push((answer.subject.clone(), output, case.id));
            }
        }
        if open.is_empty() {
            return Ok(());
        }
        let subjects: Vec<_> = open.iter().map(|(subject, ..)| subject.clone()).collect();
        let probing = crate::lab::Probing { fuel: self.lab.fuel, ..DETAILED };
        let results = self.lab.probe_unchanged(&self.current.bench, &subjects, probing)?;
        let wording = Wording::of(&Index::new(&self.current.module));
        for ((subject, typed, id), result) in open.into_iter().zip(results) {
            let Some(Reply::Print { output: printed, .. }) = result.as_reply(subject.is_script()) else { continue };
            let Some(position) = self.cases.iter().position(|it| it.id == id) else { continue };
            match meaning(&printed, typed, &wording) {
                Meaning::Certain(output) if output == *typed => {}
                Meaning::Certain(output) => {
                    let message =
                        format!("I read your answer {} as: it should print {}.", shown(typed.trim()), shown(&output));
                    self.report.notes.push(Note::new(message, None));
                    if let Some(case) = Case::stating(&Answer { subject, reply: Reply::print(output) }, Origin::Answer)
                    {
                        let Case { id, target, .. } = self.cases[position].clone();
                        self.cases[position] = Case { id, target, ..case };
                    }
                }
                Meaning::Ambiguous(readings) => {
                    let case = self.cases.remove(position);
                    let (diagnosis, question) = which_reading(case, subject, &printed, typed, readings);
                    self.report.diagnoses.push(diagnosis);
                    self.report.questions.push(question);
                }
            }
        }
        Ok(())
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
        choices.push(Choice { label, reply: Reply::print(output) });
    }
    let question = Question {
        text: format!("{facts} What should the whole output be?"),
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

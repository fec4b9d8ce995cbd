//! What to ask the user about a case that is in doubt, or two that disagree.

use super::rulings::expected_by;
use super::{RunView, shown};
use crate::cases::{CaseBody, Expectation};
use testpilot_python::Value;
use testpilot_report::{Choice, Question, Reply, Subject};

impl RunView<'_> {
    /// Asks which side is right.
    pub fn question(&self, position: usize) -> Question {
        let (case, failure) = (&self.cases[position], self.failure(position));
        let compared = self.ran(position).is_some_and(|ran| ran.details.actual.is_some());
        let reply = |text: &str| match &case.check {
            _ if failure.is_prompt => None,
            _ if failure.is_output => Some(Reply::print(text)),
            CaseBody::Call { expect: Expectation::Value(_), .. } => {
                Value::parse(text).map(|_| Reply::Return { value: text.to_owned() })
            }
            _ => None,
        };
        let sides = failure
            .expected
            .as_deref()
            .filter(|_| compared)
            .and_then(|expected| Some((expected, reply(expected)?, reply(&failure.actual)?)));
        let (text, subject, choices) = match (case.subject(), sides) {
            (Some(subject), Some((expected, as_expected, as_actual))) if !case.guessed || failure.is_output => {
                let choices = [
                    (format!("Yes, it should be {}", shown(expected)), as_expected),
                    (format!("No, {} is right", shown(&failure.actual)), as_actual),
                ];
                (format!("{} Is this example right?", failure.sentence), subject, choices)
            }
            _ => {
                let choices =
                    [("Yes, it is right".to_owned(), Reply::Confirm), ("No, leave it out".to_owned(), Reply::Discard)];
                (
                    format!("Is this example right? {}", shown(&case.evidence.quote)),
                    Subject::Case { id: case.id.clone() },
                    choices,
                )
            }
        };
        let line = case.evidence.line.filter(|_| case.evidence.file.as_ref() == Some(&self.project.name));
        Question {
            text: text.into(),
            function: self.target(position),
            line,
            subject,
            choices: choices
                .map(|(label, reply)| Choice { is_yes: label.starts_with("Yes"), label: label.into(), reply })
                .into(),
            rivals: Vec::new(),
            printed: (failure.is_output && !failure.is_prompt && compared).then_some(failure.actual),
        }
    }
}

pub fn which_is_right(view: &RunView, one: usize, other: usize) -> Question {
    let input = view.failure(one).input;
    let reply = |at: usize| match &view.cases[at].check {
        CaseBody::Call { expect: Expectation::Raises(exception), .. } => {
            Some(Reply::Raise { exception: exception.clone() })
        }
        CaseBody::Script(_) | CaseBody::Call { expect: Expectation::Prints(_), .. } => {
            Some(Reply::print(expected_by(view, at)))
        }
        _ => Value::parse(&expected_by(view, at)).map(|value| Reply::Return { value: value.to_string() }),
    };
    let subject =
        view.cases[one].subject().or(crate::cases::literal_call(&input).map(|_| Subject::Call { call: input.clone() }));
    match (
        subject,
        [one, other].map(|at| {
            reply(at).map(|reply| Choice { is_yes: false, label: shown(&expected_by(view, at)).into(), reply })
        }),
    ) {
        (Some(subject), [Some(first), Some(second)]) => Question {
            text: format!("Which is right for {}?", shown(&input)).into(),
            subject,
            choices: vec![first, second],
            ..view.question(one)
        },
        _ => view.question(one),
    }
}

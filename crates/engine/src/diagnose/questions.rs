//! What to ask the user about a case that is in doubt, or two that disagree.

use testpilot_python::Value;
use testpilot_report::{Choice, Question, Reply, Subject, msg};

use super::failure::{Failure, failure};
use crate::cases::{Case, CaseBody, Expectation, literal_call};
use crate::phrases::{shown, shown_message};
use crate::test_run::TestRun;

/// Asks whether the case or the program is right.
pub fn question(run: &TestRun, position: usize) -> Question {
    let (case, failure) = (&run.cases[position], failure(run, position));
    let was_compared = failure.limit.is_none() && run.details(position).is_some_and(|details| details.actual.is_some());
    let mut question = if was_compared && let Some(question) = which_side(case, &failure) {
        question
    } else {
        let text = msg!("question-is-example-right", example = shown(&case.evidence.quote));
        let choices = vec![
            Choice::yes(msg!("choice-it-is-right"), Reply::Confirm),
            Choice::new(msg!("choice-leave-it-out"), Reply::Discard),
        ];
        Question::new(text, Subject::Case { id: case.id.clone() }, choices)
    };
    question.function = run.target(position);
    if case.evidence.file.as_ref() == Some(&run.project.name) {
        question.line = case.evidence.line;
    }
    if failure.is_output && !failure.is_prompt && was_compared {
        question.printed = Some(failure.actual);
    }
    question
}

/// None unless either side can stand as an answer about the case's input.
fn which_side(case: &Case, failure: &Failure) -> Option<Question> {
    if failure.is_prompt || case.guessed && !failure.is_output {
        return None;
    }
    let reply = |text: &str| match &case.body {
        _ if failure.is_output => Some(Reply::print(text)),
        CaseBody::Call { expect: Expectation::Value(_), .. } if Value::parse(text).is_some() => {
            Some(Reply::Return { value: text.to_owned() })
        }
        _ => None,
    };
    let expected = failure.expected.as_deref()?;
    let choices = vec![
        Choice::yes(msg!("choice-expected-is-right", expected = shown(expected)), reply(expected)?),
        Choice::new(msg!("choice-actual-is-right", actual = shown(&failure.actual)), reply(&failure.actual)?),
    ];
    Some(Question::new(msg!("question-which-side", failure = &failure.sentence), case.subject()?, choices))
}

pub fn which_is_right(run: &TestRun, one: usize, other: usize) -> Question {
    let Failure { input, label, .. } = failure(run, one);
    let choice = |at: usize| {
        let expected = run.expected(at).unwrap_or_default();
        let reply = match &run.cases[at].body {
            CaseBody::Call { expect: Expectation::Raises(exception), .. } => {
                Reply::Raise { exception: exception.clone() }
            }
            CaseBody::Script(_) | CaseBody::Call { expect: Expectation::Prints(_), .. } => Reply::print(&expected),
            _ => Reply::Return { value: Value::parse(&expected)?.to_string() },
        };
        Some(Choice::new(shown(&expected), reply))
    };
    let subject = match run.cases[one].subject() {
        None if label.as_verbatim().is_some() && literal_call(&input).is_some() => Some(Subject::Call { call: input }),
        own => own,
    };
    let about_one = question(run, one);
    let (Some(subject), Some(first), Some(second)) = (subject, choice(one), choice(other)) else { return about_one };
    let text = msg!("question-which-is-right", input = shown_message(&label));
    Question { text, subject, choices: vec![first, second], ..about_one }
}

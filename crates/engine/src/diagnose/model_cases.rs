//! A model can misread a sentence, so its case blames nobody until the user has seen the sentence and agreed.

use testpilot_python::Value;
use testpilot_report::{Choice, Message, Question, Reply, Subject, msg};

use super::failure::{Failure, failure};
use super::verdict::{CaseVerdict, Doubt};
use crate::cases::{CaseBody, Expectation};
use crate::phrases::{shown, shown_in_full};
use crate::test_run::TestRun;

/// `verdict` is what any other case would get for this failure.
pub fn without_blame(run: &TestRun, position: usize, verdict: CaseVerdict) -> CaseVerdict {
    let failure = failure(run, position);
    let doubt = match verdict {
        CaseVerdict::CodeWrong | CaseVerdict::CodeWrongIfRepairable(_) | CaseVerdict::MissingName(_) => Doubt {
            is_worth_a_suggestion: true,
            ..Doubt::after(failure.neutral_sentence(), msg!("doubt-models-reading"))
        },
        CaseVerdict::Unclear(doubt) if doubt.question.is_some() => doubt,
        other => return other,
    };
    CaseVerdict::Unclear(doubt.asking(question(run, position, &failure)))
}

/// It shows the sentence beside the input.
fn question(run: &TestRun, position: usize, failure: &Failure) -> Question {
    let case = &run.cases[position];
    let (wanted, reply) = match &case.body {
        CaseBody::Call { expect: Expectation::Raises(exception), .. } => {
            (msg!("should-raise", exception = shown(exception)), Reply::Raise { exception: exception.clone() })
        }
        CaseBody::Call { expect: Expectation::Value(value), .. } => {
            (msg!("should-give", value = shown_in_full(value)), Reply::Return { value: value.clone() })
        }
        _ => {
            let output = case.expected().unwrap_or_default();
            (msg!("should-print", output = shown_in_full(&output)), Reply::print(output))
        }
    };
    let input = match &case.body {
        CaseBody::Script(run) => {
            let typed = if run.stdin.is_empty() {
                msg!("case-program")
            } else {
                msg!("input-program-typed", typed = shown_in_full(run.stdin.trim_end()))
            };
            let with_file = |input: Message, (name, text): &(String, String)| {
                msg!("input-with-file", input, name = shown(name), text = shown_in_full(text.trim_end()))
            };
            run.files_in.iter().fold(typed, with_file)
        }
        _ => shown_in_full(&case.input()),
    };
    let sentence = case.evidence.quote.split_whitespace().collect::<Vec<_>>().join(" ");
    let text = msg!("question-models-reading", sentence, input, wanted);

    let subject = case.whole_input().filter(|input| input.files.is_empty()).map(|input| input.subject);
    let mut question = match subject {
        Some(subject) => {
            let mut choices = vec![Choice::yes(msg!("choice-yes"), reply)];
            choices.extend(own_result(run, position, failure));
            choices.push(Choice::new(msg!("choice-input-not-allowed"), Reply::NotMatter));
            Question::new(text, subject, choices)
        }
        None => {
            let choices = vec![
                Choice::yes(msg!("choice-yes"), Reply::Confirm),
                Choice::new(msg!("choice-leave-it-out"), Reply::Discard),
            ];
            Question::new(text, Subject::Case { id: case.id.clone() }, choices)
        }
    };
    question.function = run.target(position);
    if failure.is_output && question.choices.len() > 2 {
        question.printed = Some(failure.actual.clone());
    }
    question
}

/// The choice that calls the program right. None if it gave nothing that an answer can state.
fn own_result(run: &TestRun, position: usize, failure: &Failure) -> Option<Choice> {
    let was_compared = failure.limit.is_none() && failure.place.is_none() && run.details(position)?.actual.is_some();
    let reply = match &failure.actual {
        actual if !was_compared || actual.ends_with('…') => return None,
        output if failure.is_output => Reply::print(output),
        value => Reply::Return { value: Value::parse(value)?.to_string() },
    };
    Some(Choice::new(msg!("choice-actual-is-right", actual = shown(&failure.actual)), reply))
}

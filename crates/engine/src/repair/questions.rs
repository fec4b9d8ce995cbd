//! The one question whose answer would confirm a suggestion.

use testpilot_python::Value;
use testpilot_report::{Choice, Question, Reply, Rival, Subject, msg};
use testpilot_spec::case::digest;

use super::confidence::Test;
use crate::context::Context;
use crate::phrases::{shown, shown_in_full, shown_message};
use crate::runner::Behavior;
use crate::source::{changes_between, unified_diff};
use crate::test_run::TestRun;

/// By the lines that it changes, wherever they stand.
pub fn repair_id(old: &str, new: &str) -> String {
    let lines: Vec<_> = changes_between(old, new).into_iter().map(|change| (change.removed, change.added)).collect();
    digest("suggestion", &format!("{lines:?}"))
}

/// What the user has said about the suggestion with this id.
pub fn answer_about<'a>(context: &Context<'a>, repair_id: &str) -> Option<&'a Reply> {
    let is_about_it = |subject: &Subject| matches!(subject, Subject::Case { id } if id == repair_id);
    context.request.answers.iter().rfind(|answer| is_about_it(&answer.subject)).map(|answer| &answer.reply)
}

/// For a change that no input can test. It does not say what the change is, which a hint must not give away.
pub fn is_it_meant(id: String, line: u32) -> Question {
    let choices = vec![
        Choice::yes(msg!("choice-suggestion-is-right"), Reply::Confirm),
        Choice::new(msg!("choice-suggestion-is-wrong"), Reply::Discard),
    ];
    Question {
        line: Some(line),
        ..Question::new(msg!("question-is-suggestion-meant", line), Subject::Case { id }, choices)
    }
}

/// `file` is the one that the repairs change.
pub fn what_should_it_give(run: &TestRun, file: &str, test: Test, line: u32) -> Question {
    let Test { subject, results, original } = test;
    let (is_script, suggested) = (subject.is_script(), results[0].1.clone());
    let result = match &suggested {
        Behavior::Gives(value) => shown_in_full(value),
        other => shown_message(&other.message()),
    };
    let text = match &subject {
        Subject::Script { stdin } => {
            msg!("question-suggestion-output", typed = shown_in_full(stdin.trim_end()), result)
        }
        other => msg!("question-suggestion-value", call = shown_in_full(other.call().unwrap_or_default()), result),
    };
    let mut question = Question { line: Some(line), ..Question::new(text, subject, Vec::new()) };
    if is_script && let Behavior::Gives(output) = &suggested {
        question.printed = Some(output.clone());
    }
    let is_new = results.iter().all(|(_, known)| !known.same_as(&original)) && matches!(original, Behavior::Gives(_));
    for (at, behavior) in results.iter().map(|(_, behavior)| behavior).chain(is_new.then_some(&original)).enumerate() {
        let value =
            if let Behavior::Gives(value) = behavior { shown(value) } else { shown_message(&behavior.message()) };
        question.choices.extend(reply_for(behavior, is_script).map(|reply| match at {
            0 => Choice::yes(msg!("choice-it-is-right"), reply),
            _ => Choice::new(msg!("choice-should-be", value), reply),
        }));
    }
    question.choices.push(Choice::new(msg!("choice-input-not-allowed"), Reply::NotMatter));
    if results.len() > 1 {
        let submitted = run.project.siblings.get(file).map_or(run.project.source.text(), String::as_str);
        let diff = |text: &str| unified_diff(file, submitted, text);
        question.rivals = results
            .iter()
            .map(|(repair, behavior)| Rival { diff: diff(&repair.text), result: behavior.message() })
            .collect();
    }
    question
}

/// None for what no answer can ask for.
fn reply_for(behavior: &Behavior, is_script: bool) -> Option<Reply> {
    match behavior.clone() {
        Behavior::Gives(value) if !is_script && Value::parse(&value).is_some() => Some(Reply::Return { value }),
        Behavior::Gives(output) => Some(Reply::print(output)),
        Behavior::Raises(exception) if !is_script => Some(Reply::Raise { exception }),
        Behavior::Raises(_) | Behavior::HitLimit => None,
    }
}

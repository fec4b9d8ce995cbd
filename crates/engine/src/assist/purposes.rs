//! For code that nothing describes, the user's word on its purpose stands in for a specification.

use std::collections::BTreeSet;

use testpilot_report::{Choice, Error, Message, Note, Question, Reply, Subject, msg};

use super::examined::Examined;
use super::tasks::{MAX_TARGETS, definitions, is_helper, is_tested_whole, tasks_of};
use crate::context::Context;
use crate::findings::Findings;
use crate::model::{Assistant, CodeView, Passage, Task};
use crate::phrases::target_name;
use crate::repair::is_about;
use crate::snapshot::Snapshot;
use crate::unchecked::unchecked;

/// Shorter comments are a title, and longer ones too much for a question.
const HEADER_BYTES: std::ops::Range<usize> = 80..4_000;

/// The tasks are those whose purpose is assumed. The others get a question.
pub fn intended_tasks(
    context: &Context,
    snapshot: &Snapshot,
    assistant: &Assistant,
    examined: &[Examined],
) -> Result<(Vec<Task>, Findings), Error> {
    let (project, run, index) = (context.project, &snapshot.run, snapshot.run.index());
    let (mut described, mut findings) = (Vec::new(), Findings::default());
    let (names, unchecked) = (definitions(context, index), unchecked(context, snapshot, &BTreeSet::new()));
    let is_whole = is_tested_whole(context, index, &names);
    let mut targets: Vec<_> = names.into_iter().filter(|name| !is_helper(index, name, is_whole)).map(Some).collect();
    targets.extend(is_whole.then_some(None));
    targets.retain(|target| {
        let is_unchecked =
            unchecked.iter().any(|name| target.map_or(*name == project.name, |_| is_about(Some(name), *target)));
        let is_described = examined.iter().flat_map(|it| &it.task.targets).any(|other| other.as_deref() == *target);
        is_unchecked && !is_described && project.spec.is_none()
    });

    let whole_file = Subject::Purpose { function: None };
    let may_ask = !targets.is_empty() && !assistant.options.assume_intent && !context.is_answered(&whole_file);
    if may_ask
        && let Some(header) = Passage::header_comments(index.module).filter(|it| HEADER_BYTES.contains(&it.text.len()))
    {
        findings.questions.push(question(
            msg!("question-comment-is-the-task", comment = &header.text),
            None,
            header.text,
        ));
        return Ok((Vec::new(), findings));
    }

    for target in targets.into_iter().take(MAX_TARGETS) {
        let definition = target.and_then(|name| index.module.body().iter().rfind(|it| defines(it, name)));
        let lines = definition.map_or(1..=u32::MAX, |it| index.module.lines_of(it));
        let line = definition.map(|_| run.original_line(*lines.start()));
        let title = target_name(target);
        let Some(sentence) = assistant.purpose(&title, &CodeView::new(index.module).only(&[lines]).text())? else {
            continue;
        };
        let owner = target.map(str::to_owned);
        if assistant.options.assume_intent {
            findings.notes.push(Note::new(msg!("note-purpose-assumed", target = title, sentence = &sentence), line));
            described.push((owner.clone(), vec![Passage { owner, ..Passage::of_text(&sentence) }]));
        } else {
            let text = msg!("question-purpose", target = title, sentence = &sentence);
            findings.questions.push(Question { line, ..question(text, owner, sentence) });
        }
    }
    Ok((tasks_of(context, snapshot, described), findings))
}

fn defines(statement: &ruff_python_ast::Stmt, name: &str) -> bool {
    statement.as_function_def_stmt().is_some_and(|it| it.name.as_str() == name)
        || statement.as_class_def_stmt().is_some_and(|it| it.name.as_str() == name)
}

fn question(text: Message, function: Option<String>, sentence: String) -> Question {
    let choices = vec![Choice::yes(msg!("choice-yes"), Reply::Mean { sentence })];
    Question { function: function.clone(), ..Question::new(text, Subject::Purpose { function }, choices) }
}

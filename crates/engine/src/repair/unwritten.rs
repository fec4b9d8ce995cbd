//! A function with no body is not written yet. That is no bug, and no repair may invent the body.

use ruff_python_ast::Stmt;
use ruff_text_size::Ranged;
use testpilot_python::{Index, is_docstring};
use testpilot_report::{Diagnosis, Note, Verdict, msg};

use crate::diagnose::diagnosis;
use crate::test_run::TestRun;

/// The line of its `def`, if the scope is a function that does nothing.
pub fn unwritten_line(index: &Index, scope: usize) -> Option<u32> {
    let function = index.scopes[scope].function?;
    let is_placeholder = |it: &Stmt| {
        let text = index.module.slice(it);
        is_docstring(it)
            || ["pass", "...", "return", "return None"].contains(&text)
            || text.starts_with("raise NotImplementedError")
    };
    if function.body.iter().all(is_placeholder) { Some(index.module.line_of(function.name.start())) } else { None }
}

/// For a group whose cases are about such a function, or with `or_calls` reach one.
pub fn explain_unwritten(run: &TestRun, group: &[usize], or_calls: bool) -> Option<Diagnosis> {
    let target = run.target(group[0]);
    let mut names =
        target.as_deref().into_iter().chain(run.entered(group[0]).filter(|name| or_calls && !name.ends_with("__")));
    let (name, line) =
        names.find_map(|name| Some((name, unwritten_line(run.index(), run.index().scope_named(name)?)?)))?;
    let line = run.original_line(line);
    let message = msg!("not-written-yet", name, line);
    Some(Diagnosis {
        line: Some(line),
        file: None,
        idea: Some(message.hint()),
        ..diagnosis(run, Verdict::Code, message, group)
    })
}

/// For those among `unchecked`, which no case is about.
pub fn notes_on_unwritten(run: &TestRun, unchecked: &[String]) -> Vec<Note> {
    let note = |name: &String| {
        let line = run.original_line(unwritten_line(run.index(), run.index().scope_named(name)?)?);
        Some(Note::new(msg!("not-written-yet", name, line), Some(line)))
    };
    unchecked.iter().filter(|name| !name.contains('.')).filter_map(note).collect()
}

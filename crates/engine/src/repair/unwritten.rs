//! A function with no body is not written yet. That is no bug, and no search may invent the body.

use testpilot_report::{Diagnosis, Note, Verdict, msg};

use crate::diagnose::diagnosis;
use crate::model::unwritten_line;
use crate::test_run::TestRun;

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

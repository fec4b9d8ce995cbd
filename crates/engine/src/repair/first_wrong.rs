//! Where a failing case first shows that it has gone wrong, and the values that it had there.

use ruff_python_ast::Stmt;
use ruff_text_size::Ranged;
use testpilot_edits::{RecordedCase, Visit};
use testpilot_python::{Index, Value, changed_in_place, name_of};
use testpilot_report::{Error, Message, msg};

use super::recording::{Names, Recorder, filled_lines, printing_visits, returning_visit};
use crate::diagnose::failure;
use crate::phrases::shown;
use crate::test_run::TestRun;

const MAX_SHOWN_VALUES: usize = 4;

pub struct FirstWrong {
    /// In the file as it was submitted.
    pub line: u32,
    pub account: Message,
}

enum Symptom {
    Stops,
    Prints { wanted: Option<String> },
    EndsEarly { wanted: String },
    Returns,
}

/// The visit at which the case crashed, got stuck, printed its first wrong line or gave its result.
pub fn wrong_visit(run: &TestRun, position: usize, case: &RecordedCase) -> Option<usize> {
    symptom(run, position, case).map(|(at, _)| at)
}

fn symptom(run: &TestRun, position: usize, case: &RecordedCase) -> Option<(usize, Symptom)> {
    let (failure, visits) = (failure(run, position), &case.visits);
    if let Some(place) = failure.place {
        let is_there = |visit: &Visit| place.file.is_none() && run.original_line(visit.line) == place.line;
        return Some((
            visits.iter().rposition(is_there).filter(|_| case.is_complete || failure.limit.is_some())?,
            Symptom::Stops,
        ));
    }
    if !failure.is_output {
        return Some((returning_visit(visits, &Value::parse(&failure.actual)?)?, Symptom::Returns));
    }
    let expected = failure.expected?;
    let (got, wanted) = (filled_lines(&failure.actual), filled_lines(&expected));
    let same = got
        .iter()
        .zip(&wanted)
        .take_while(|(got, wanted)| got.split_whitespace().eq(wanted.split_whitespace()))
        .count();
    let wanted = wanted.get(same).map(ToString::to_string);
    if same < got.len() {
        Some((*printing_visits(visits, &got).get(same)?, Symptom::Prints { wanted }))
    } else {
        Some((visits.len().checked_sub(1).filter(|_| case.is_complete)?, Symptom::EndsEarly { wanted: wanted? }))
    }
}

/// "`n` is `3`, `total` is `0`". None for no variables.
pub fn values_of<'a>(variables: impl Iterator<Item = (&'a String, &'a Value)>) -> Option<Message> {
    let each =
        variables.take(MAX_SHOWN_VALUES).map(|(name, value)| msg!("value-of", name, value = shown(&value.to_string())));
    each.reduce(|first, second| msg!("values-both", first, second))
}

/// The variables that each line reads.
fn names_read(index: &Index) -> Names {
    let mut names = Names::new();
    for expression in &index.expressions {
        let is_variable = name_of(expression.node).is_some_and(|name| {
            index.scope_binding(expression, name).is_some_and(|at| index.scopes[at].variables.contains(&name))
        });
        let is_field = expression.node.as_attribute_expr().is_some_and(|it| name_of(&it.value) == Some("self"));
        let is_set = expression.node.as_name_expr().is_some_and(|it| it.ctx.is_store())
            && !index.statements[expression.statement].node.is_aug_assign_stmt();
        if (is_variable || is_field) && !is_set {
            let line = testpilot_edits::head_line(index, index.module.line_of(expression.node.start()));
            let (own, name) = (names.entry(line).or_default(), index.module.slice(expression.node).to_owned());
            if !own.contains(&name) {
                own.push(name);
            }
        }
    }
    names
}

pub fn first_wrong(recorder: &Recorder, position: usize) -> Result<Option<FirstWrong>, Error> {
    let (run, index, names) = (recorder.run, recorder.index, names_read(recorder.index));
    let case = recorder.record_one(position, &names)?;
    let Some((at, symptom)) = symptom(run, position, &case) else { return Ok(None) };
    let visit = &case.visits[at];
    let Some(statement) = index.statement_at(visit.line) else { return Ok(None) };
    let values = |visit: &Visit| {
        let own = names.get(&visit.line).into_iter().flatten();
        let values = values_of(own.filter_map(|name| visit.values.as_ref()?.get_key_value(name)))?;
        Some(msg!("values-there", line = run.original_line(visit.line), values))
    };

    let (line, node) = (run.original_line(visit.line), index.statements[statement].node);
    let mut sentences = Vec::from_iter(match &symptom {
        Symptom::Stops => None,
        Symptom::Prints { wanted: Some(wanted) } => Some(msg!("first-wrong-line", line, wanted = shown(wanted))),
        Symptom::Prints { wanted: None } => {
            Some(msg!("first-wrong-extra-line", line, printed = shown(visit.printed.trim())))
        }
        Symptom::EndsEarly { wanted } => Some(msg!("first-wrong-ends-early", line, wanted = shown(wanted))),
        Symptom::Returns if node.is_return_stmt() => Some(msg!("first-wrong-return", line)),
        Symptom::Returns => Some(msg!("first-wrong-no-return", line)),
    });
    let earlier = || case.visits[..at].iter().rev().filter(|it| it.call == visit.call);
    sentences.extend(values(visit));
    // A fixed answer is wrong because of the test that led to it, and a variable because of the line that set it.
    match names.get(&visit.line).map(Vec::as_slice) {
        None => {
            let is_test = |it: &&Visit| {
                index
                    .statement_at(it.line)
                    .is_some_and(|at| matches!(index.statements[at].node, Stmt::If(_) | Stmt::While(_)))
            };
            if let Some(test) = earlier().find(is_test) {
                sentences.push(msg!("first-wrong-decided", line = run.original_line(test.line)));
                sentences.extend(values(test));
            }
        }
        Some([name]) if let Some(store) = earlier().find(|it| sets(index, it.line, name)) => {
            sentences.push(msg!("first-wrong-last-set", name, line = run.original_line(store.line)));
            sentences.extend(values(store));
        }
        Some(_) => {}
    }
    Ok(sentences.into_iter().reduce(Message::followed_by).map(|account| FirstWrong { line, account }))
}

fn sets(index: &Index, line: u32, name: &str) -> bool {
    let Some(at) = index.statement_at(line) else { return false };
    index
        .expressions_of(&index.statements[at])
        .iter()
        .any(|it| changed_in_place(it.node) == Some(name) || it.sets(name))
}

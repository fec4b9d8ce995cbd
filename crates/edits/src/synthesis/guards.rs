//! A case that the function does not handle: `if …: raise …` or `if …: return …`.

use ruff_text_size::Ranged;
use testpilot_python::{Value, callee, quoted};

use super::conditions::{Keeper, MAX_POINTS, terms_for_tests, tests};
use super::recording::{Recording, Values, Wanted};
use crate::editor::Editor;
use crate::table::*;
use crate::usage::is_trivial_value;

const MAX_VISITS_PER_CASE: usize = 6;
/// Of the tests that are true for only some of the cases, so many are tried in pairs.
const MAX_HALVES: usize = 40;

/// Gives how many were enumerated.
pub fn guards(editor: &mut Editor, recording: &Recording) -> usize {
    let (index, statement) = (editor.index, editor.statement());
    let is_own = statement.parent.is_some_and(|at| index.statements[at].node.is_function_def_stmt());
    if !is_own || editor.context.wants_output {
        return 0;
    }
    let mut results: Vec<&Wanted> = Vec::new();
    for case in recording.cases.iter().filter(|case| !case.passes) {
        if !results.contains(&&case.wanted) {
            results.push(&case.wanted);
        }
    }
    results.into_iter().map(|wanted| guard_for(editor, recording, wanted)).sum()
}

fn guard_for(editor: &mut Editor, recording: &Recording, wanted: &Wanted) -> usize {
    let (index, statement) = (editor.index, editor.statement());
    let (rule, action) = match wanted {
        Wanted::Error(error) => (&MISSING_RAISE, error.raise_statement()),
        Wanted::Value(value) if is_trivial_value(value) => (&MISSING_CASE, format!("return {value}")),
        Wanted::Value(Value::Str(text)) if editor.context.quoted.contains(text) => {
            (&MISSING_CASE, format!("return {}", quoted(text)))
        }
        _ => return 0,
    };
    let name = index.scopes[editor.scope].name.rsplit('.').next();
    let is_recursive = index.expressions_in(editor.scope).iter().any(|it| callee(it.node) == name);
    let (mut points, mut taken, mut not_taken): (Vec<&Values>, u128, u128) = Default::default();
    for case in &recording.cases {
        let visits = case.visits_to(index.module.line_of(statement.node.start()));
        let mut visits: Vec<_> = visits.filter_map(|visit| visit.values.as_ref()).take(MAX_VISITS_PER_CASE).collect();
        if is_recursive {
            visits.truncate(1);
        }
        // A test ends at the call that fails.
        let last = visits.len().saturating_sub(1);
        for (at, values) in visits.into_iter().enumerate().take(MAX_POINTS - points.len()) {
            if case.wanted != *wanted || at != last {
                not_taken |= 1 << points.len();
            } else if !case.passes {
                taken |= 1 << points.len();
            }
            points.push(values);
        }
    }
    if taken == 0 || not_taken == 0 {
        return 0;
    }
    // It belongs at the start, unless it tests something that the line above it works out.
    let above = statement.position.checked_sub(1).and_then(|at| statement.block[at].as_assign_stmt());
    let new_names = above.map(|it| testpilot_python::target_names(&it.targets[0])).unwrap_or_default();
    let is_first = editor.opens_function();
    let follows_a_guard = statement.position > 0 && statement.block[statement.position - 1].is_if_stmt();
    if !is_first && new_names.is_empty() && !follows_a_guard {
        return 0;
    }

    let terms = terms_for_tests(editor, &points);
    let mut tests = tests(&terms);
    let count = tests.len();
    tests.retain(|test| test.truths.no & not_taken == not_taken && test.truths.yes & taken != 0);
    let (wholes, mut halves): (Vec<_>, Vec<_>) = tests.into_iter().partition(|test| test.truths.yes & taken == taken);
    halves.truncate(MAX_HALVES);
    let mut fitting: Vec<_> =
        wholes.iter().take(MAX_HALVES).map(|test| (test.size, test.truths, test.text())).collect();
    for (at, one) in halves.iter().enumerate() {
        for other in halves[at + 1..].iter().filter(|other| one.truths.or(other.truths).yes & taken == taken) {
            fitting.push((
                one.size + other.size + 1,
                one.truths.or(other.truths),
                format!("{} or {}", one.text(), other.text()),
            ));
        }
    }
    fitting.sort_by_key(|(size, ..)| *size);
    let mut keeper = Keeper::default();
    for (size, truths, test) in fitting {
        let belongs_here =
            is_first || follows_a_guard || testpilot_python::words(&test).any(|word| new_names.contains(&word));
        if belongs_here && keeper.keeps(truths) {
            let code = format!("if {test}:\n\t{action}");
            editor.add(
                rule,
                Rarity::of_size(size) + LESS_USUAL.when(!is_first),
                vec![editor.before(statement.node, &code)],
                &test,
                &code,
            );
        }
    }
    count + halves.len() * halves.len().saturating_sub(1) / 2
}

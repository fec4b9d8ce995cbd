//! Inputs like the examples that hit a number which the code compares with. That is where `>` and `>=` part.

use ruff_python_ast::Expr;

use crate::inputs::{Input, Target, inputs_like, stdin_like};
use testpilot_python::{Function, Index, Value, name_of};
use testpilot_report::Subject;

const MAX_THRESHOLDS: usize = 12;
/// How many inputs are invented, to find some that hold a threshold.
const DRAWS: usize = 300;
const INPUTS_PER_NUMBER: usize = 2;

/// Each number that is compared with, written there or named at the top of the file, and the two beside it.
fn numbers_to_hit(index: &Index) -> Vec<Value> {
    let named = |name: &str| {
        let mut assignments = index.module.body().iter().filter_map(|it| it.as_assign_stmt());
        assignments.find(|it| name_of(&it.targets[0]) == Some(name)).map(|it| &*it.value)
    };
    let mut found = Vec::new();
    for expression in index.expressions.iter().filter(|expression| expression.parent.is_some_and(Expr::is_compare_expr))
    {
        let around =
            match Value::of(name_of(expression.node).and_then(named).unwrap_or(expression.node), &index.module.text) {
                Some(Value::Int(it)) => [it, it.saturating_sub(1), it.saturating_add(1)].map(Value::Int).into(),
                Some(real @ Value::Float(_)) => vec![real],
                _ => vec![],
            };
        found.extend(around.into_iter().filter(|it| !found.contains(it)).collect::<Vec<_>>());
    }
    found.truncate(3 * MAX_THRESHOLDS);
    found
}

/// Zero and less are often outside a task, so they need an example that goes as low.
fn is_high_enough(number: &Value, examples: impl Iterator<Item = f64>) -> bool {
    number.number() >= Some(examples.fold(1.0, f64::min))
}

fn holds(value: &Value, number: &Value) -> bool {
    value.items().map_or(value.number() == number.number(), |items| items.iter().any(|item| holds(item, number)))
}

pub fn calls_at_thresholds(index: &Index, function: &Function, examples: &[Input]) -> Vec<Subject> {
    let target = Target::function(index, function);
    let examples: Vec<_> = examples.iter().filter_map(|it| target.completed(it)).collect();
    let (Some(first), numbers) = (examples.first(), numbers_to_hit(index)) else { return Vec::new() };
    let is_in_task = |input: &Input| {
        let is_fair = |(at, value): (usize, &Value)| {
            *value == first[at]
                || numbers.contains(value) && is_high_enough(value, examples.iter().filter_map(|it| it[at].number()))
        };
        input.iter().enumerate().all(is_fair)
    };
    // A group of several is a parameter's own threshold, which may be far from every example.
    let mut inputs: Vec<_> =
        target.edges(first).into_iter().filter(|group| group.len() > 1).flatten().filter(is_in_task).collect();
    let drawn = inputs_like(&examples, DRAWS);
    for number in &numbers {
        inputs.extend(drawn.iter().filter(|it| it.iter().any(|it| holds(it, number))).take(INPUTS_PER_NUMBER).cloned());
    }
    inputs.iter().map(|input| target.subject(input)).collect()
}

pub fn runs_at_thresholds(index: &Index, samples: &[&str]) -> Vec<Subject> {
    let alone: Vec<f64> = samples.iter().filter_map(|it| Value::parse(it)?.number()).collect();
    let (drawn, mut runs) = (stdin_like(samples, DRAWS), Vec::new());
    for number in numbers_to_hit(index) {
        let typed = number.to_string();
        if !alone.is_empty() && is_high_enough(&number, alone.iter().copied()) {
            runs.push(Subject::Script { stdin: format!("{typed}\n") });
        }
        let types_it =
            |run: &&Subject| matches!(run, Subject::Script { stdin } if stdin.split_whitespace().any(|it| it == typed));
        runs.extend(drawn.iter().filter(types_it).take(INPUTS_PER_NUMBER).cloned());
    }
    runs
}

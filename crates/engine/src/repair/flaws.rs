//! What no person would write, as far as a repair's text shows.

use std::collections::HashSet;

use ruff_python_ast::{Expr, Operator, Stmt};
use ruff_text_size::Ranged;
use testpilot_edits::{certain_edits, unread_variables};
use testpilot_python::{self as python, Index, Module, Value, leaves_block, name_of};
use testpilot_report::{Message, Subject, msg};

use super::goal::Goal;
use super::steps::Repair;
use crate::model::has_no_body;
use crate::phrases::{shown_in_full, shown_message};
use crate::runner::Behavior;

/// What it costs to write something that people seldom do, such as `i % 3 != i`.
const ODD_COMPARISON: f64 = 8.0;
/// A number in place of a variable, as in `50 * 0.58`, suits one input alone.
const SUM_OF_NUMBERS: f64 = 8.0;
const UNREAD_VARIABLE: f64 = 4.0;

/// Why a repair that passes the cases is refused all the same.
#[derive(Debug)]
pub enum Flaw {
    LeavesCodeUnreachable,
    LeavesIdleCode,
    AddsAMisconception,
    HoldsANumberFromAnExample,
    IgnoresItsInput,
    InventsABody,
    LeavesInputUnread,
    ReordersPrompts,
    /// With the first input that shows it.
    AddsCrashes(Subject, Behavior),
    AlwaysGivesOneResult,
    TooCostlyForTheEvidence,
    RefusedByTheUser,
}

impl Flaw {
    /// Follows "because".
    pub fn message(&self) -> Message {
        match self {
            Self::AddsCrashes(Subject::Call { call: input } | Subject::Script { stdin: input }, result) => {
                msg!(
                    "refusal-breaks-an-input",
                    input = shown_in_full(input.trim_end()),
                    result = shown_message(&result.message())
                )
            }
            Self::IgnoresItsInput | Self::AlwaysGivesOneResult | Self::LeavesInputUnread | Self::ReordersPrompts => {
                msg!("refusal-ignores-input")
            }
            Self::RefusedByTheUser => msg!("refusal-by-the-user"),
            Self::AddsAMisconception => msg!("refusal-adds-a-mistake"),
            _ => msg!("refusal-idle-code"),
        }
    }
}

pub fn static_penalty(before: &Index, repair: &Repair, goal: &Goal) -> Result<f64, Flaw> {
    let module = Module::new(repair.text.as_str());
    let after = Index::new(&module);
    if after.scopes.len() < before.scopes.len() || unreachable(&after) > unreachable(before) {
        return Err(Flaw::LeavesCodeUnreachable);
    }
    if idle(&after) > idle(before) {
        return Err(Flaw::LeavesIdleCode);
    }
    if !repair.steps.is_empty() && holds_a_number_from_an_example(before, &after, goal) {
        return Err(Flaw::HoldsANumberFromAnExample);
    }
    if goal.rests_on_answered_runs && reorders_prompts(before, &after) {
        return Err(Flaw::ReordersPrompts);
    }
    let added = certain_edits(&after).len();
    if added > 0 && added > certain_edits(before).len() {
        return Err(Flaw::AddsAMisconception);
    }
    let mut penalty = ODD_COMPARISON * odd_comparisons(&after).saturating_sub(odd_comparisons(before)) as f64;
    if repair.steps.iter().any(|step| python::is_name(&step.edit.old))
        && sums_of_numbers(&after) > sums_of_numbers(before)
    {
        penalty += SUM_OF_NUMBERS;
    }
    for name in &goal.localization.scopes {
        let position = |index: &Index| if name.is_empty() { Some(0) } else { index.scope_named(name) };
        let Some((old, scope)) = position(before).zip(position(&after)) else { continue };
        let (unread, was_unread) = (unread_variables(&after, scope), unread_variables(before, old));
        let parameters = &after.scopes[scope].parameters;
        let dead = |names: &HashSet<&str>| parameters.iter().filter(|name| names.contains(*name)).count();
        let is_edited = scope == 0
            || before.scopes[old].function.map(|it| before.module.slice(it))
                != after.scopes[scope].function.map(|it| module.slice(it));
        let answers_by_heart = ignores_its_input(&after, scope) && (is_edited || !ignores_its_input(before, old));
        if is_edited && !repair.is_a_models() && has_no_body(before, old) {
            return Err(Flaw::InventsABody);
        }
        if dead(&unread) > dead(&was_unread) || answers_by_heart {
            return Err(Flaw::IgnoresItsInput);
        }
        penalty += UNREAD_VARIABLE * unread.difference(&was_unread).count() as f64;
    }
    // Size breaks ties.
    let size: usize = repair.steps.iter().map(|step| strsim::levenshtein(&step.edit.old, &step.edit.new).min(20)).sum();
    Ok(penalty + size as f64 * 0.01)
}

/// The user saw each value beside its prompt, so a repair may not pass by giving it to another.
fn reorders_prompts(before: &Index, after: &Index) -> bool {
    let prompts = |index: &Index| -> Vec<String> {
        let calls = index.expressions.iter().filter(|it| python::callee(it.node) == Some("input"));
        calls.map(|it| index.module.slice(it.node).to_owned()).collect()
    };
    let (old, new) = (prompts(before), prompts(after));
    old != new && old.len() == new.len() && old.iter().all(|prompt| new.contains(prompt))
}

/// Code that ignores all its input can only be giving the expected answer by heart.
fn ignores_its_input(index: &Index, scope: usize) -> bool {
    let has_input =
        index.scopes[scope].parameters.iter().any(|name| *name != "self") || scope == 0 && index.reads_input();
    let reads = index.expressions_in(scope).iter().any(|expression| match expression.node.as_name_expr() {
        // A script may do all its work in a `main`.
        Some(name) => {
            name.ctx.is_load()
                && [scope, index.scope_of(expression)]
                    .iter()
                    .any(|at| index.scopes[*at].variables.contains(&name.id.as_str()))
        }
        None => expression.parent.is_some() && python::callee(expression.node) == Some("input"),
    });
    has_input && !reads && !index.mentions(&["stdin"])
}

/// A new number that the only failing case has, and that neither the program nor the assignment's sentences explain.
fn holds_a_number_from_an_example(before: &Index, after: &Index, goal: &Goal) -> bool {
    let numbers = |index: &Index| -> Vec<f64> {
        let literals = index.expressions.iter().filter(|it| it.node.is_number_literal_expr());
        literals.filter_map(|it| Value::of(it.node, &index.module.text)?.number()).collect()
    };
    let ([only], known) = (&goal.edit_context.mismatches[..], numbers(before)) else { return false };
    let in_example = format!("{} {}", only.input, only.expected);
    let is_explained = |number: f64| {
        let is_near_known = goal.tests.len() > 2 && known.iter().any(|it| (it - number).abs() <= 1.0);
        number <= 2.0
            || is_near_known
            || known.contains(&number)
            || goal.edit_context.numbers.iter().any(|it| it.number() == Some(number))
    };
    let is_in_example = |number: f64| {
        lazy_regex::regex!(r"[0-9]+(?:\.[0-9]+)?").find_iter(&in_example).any(|it| it.as_str().parse() == Ok(number))
    };
    numbers(after).into_iter().any(|number| !is_explained(number) && is_in_example(number))
}

/// Statements straight after a `return`, `raise`, `break` or `continue`, and tests that cannot vary.
fn unreachable(index: &Index) -> usize {
    let does_something = |it: &Stmt| !it.is_pass_stmt() && !python::is_docstring(it);
    let after_exit = index
        .statements
        .iter()
        .filter(|it| does_something(it.node) && it.block[..it.position].last().is_some_and(leaves_block));
    let constant = index.expressions.iter().filter_map(|expression| expression.node.as_compare_expr()).filter(|test| {
        let [left, right] = [&*test.left, &test.comparators[0]];
        index.module.slice(left.range()) == index.module.slice(right.range())
            || (left.is_literal_expr() && right.is_literal_expr())
    });
    after_exit.count() + constant.count()
}

/// `x = x`, `x * 1`, `x - x`, `a and a` and their like.
fn idle(index: &Index) -> usize {
    let text = |expr: &Expr| index.module.slice(expr);
    let changes_nothing = |operator: Operator, left: &Expr, right: &Expr| match operator {
        Operator::Add => text(left) == "0" || ["0", "False"].contains(&text(right)),
        Operator::Mult => {
            ["0", "1"].contains(&text(left)) && !right.is_list_expr() || ["0", "1"].contains(&text(right))
        }
        Operator::Sub => ["0", "False"].contains(&text(right)) || text(left) == text(right),
        Operator::Pow => ["0", "1"].contains(&text(right)),
        Operator::Div | Operator::FloorDiv | Operator::Mod => text(right) == "1" || text(left) == text(right),
        _ => false,
    };
    let expressions = index.expressions.iter().filter(|it| match it.node {
        Expr::BinOp(sum) => changes_nothing(sum.op, &sum.left, &sum.right),
        Expr::BoolOp(chain) => chain.values.windows(2).any(|pair| text(&pair[0]) == text(&pair[1])),
        _ => false,
    });
    let statements = index.statements.iter().filter(|it| match it.node {
        Stmt::Assign(store) => text(&store.targets[0]) == text(&store.value),
        Stmt::AugAssign(sum) => changes_nothing(sum.op, &sum.target, &sum.value),
        _ => false,
    });
    expressions.count() + statements.count()
}

fn sums_of_numbers(index: &Index) -> usize {
    let sums = index.expressions.iter().filter_map(|expression| expression.node.as_bin_op_expr());
    sums.filter(|it| it.left.is_number_literal_expr() && it.right.is_number_literal_expr()).count()
}

/// Comparisons of a variable with a sum or a product of itself.
fn odd_comparisons(index: &Index) -> usize {
    let is_built_from = |sum: &Expr, variable: &Expr| {
        let parts = sum.as_bin_op_expr().into_iter().flat_map(|it| [&it.left, &it.right]);
        parts.filter_map(|it| name_of(it)).any(|name| Some(name) == name_of(variable))
    };
    let tests = index.expressions.iter().filter_map(|expression| expression.node.as_compare_expr());
    tests
        .filter(|it| is_built_from(&it.left, &it.comparators[0]) || is_built_from(&it.comparators[0], &it.left))
        .count()
}

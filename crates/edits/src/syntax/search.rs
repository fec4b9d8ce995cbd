//! A search over small changes of tokens and indentation around an error. The parser says which of them help.

use std::collections::HashSet;

use lazy_regex::regex;
use ruff_python_ast::{CmpOp, Expr, Stmt, UnaryOp};
use ruff_text_size::Ranged;
use testpilot_python::{ExprNode, Index, Module, Statement};
use testpilot_report::{Message, msg};

use super::change::Change;
use super::masked::masked;
use super::tokens::token_changes;
use crate::static_errors::static_errors;

type NewLines = Vec<(usize, String)>;

const MAX_LINE_BYTES: usize = 300;
const MAX_FIXES: usize = 8;
/// So many first changes are tried with a second on the same line.
const MAX_FIRST_CHANGES: usize = 12;
/// A fix after which a name does not exist, or text is taken for a number, is seldom the one that was meant.
const COST_OF_AN_ODDITY: u32 = 4;
/// A fix of one token that costs this much less than any other needs no case to confirm it.
const CLEAR_LEAD: u32 = 3;
const COST_OF_ANOTHER_LINE: u32 = 1;

struct Attempt {
    lines: Vec<(usize, String)>,
    message: Message,
    cost: u32,
    is_everyday: bool,
    /// The line and the offset of the parser's first error afterwards.
    error: Option<(usize, usize)>,
}

/// The likeliest come first. `at` is the line of the error, from 0.
pub fn search(lines: &[&str], at: usize) -> Vec<Change> {
    // The parser is given the statement around the error and the next, so that a long file costs no more.
    let starts_statement = |row: &usize| regex!(r"^(def|class|for|while|if|import|from)\b").is_match(lines[*row]);
    let first = (0..at.saturating_sub(1)).rfind(starts_statement).unwrap_or(0);
    let end = (at + 2..lines.len()).find(starts_statement).unwrap_or(lines.len());
    let attempt = |changed: Vec<(usize, String)>, message, cost| {
        let module = Module::new(changed_text(&lines[..end], &changed, first));
        let error = module.parsed.errors().iter().map(Ranged::start).min();
        let error = error.map(|start| (first + module.line_of(start) as usize - 1, start.to_usize()));
        let keeps_margins = changed.iter().all(|(row, new)| new.is_empty() || margin(new) == margin(lines[*row]));
        Attempt { is_everyday: cost <= 2 && keeps_margins, lines: changed, message, cost, error }
    };
    if end - first > 400 {
        return Vec::new();
    }

    let is_code = |row: &usize| !masked(lines[*row]).trim().is_empty() && lines[*row].len() <= MAX_LINE_BYTES;
    let rows: Vec<_> = [at].into_iter().filter(is_code).chain((first..at).rev().filter(is_code).take(1)).collect();
    let mut attempts = Vec::new();
    for &row in &rows {
        let extra = if row == at { 0 } else { COST_OF_ANOTHER_LINE };
        for change in token_changes(lines[row], row + 1) {
            attempts.push(attempt(vec![(row, change.line)], change.message, change.cost + extra));
        }
        for (moved, message, cost) in indentation_changes(lines, row) {
            attempts.push(attempt(moved, message, cost + extra));
        }
    }
    let helps = |it: &Attempt| it.error.is_none_or(|(row, _)| row > at && it.lines.iter().all(|(own, _)| *own < row));
    if !attempts.iter().any(|it| it.error.is_none()) {
        attempts.sort_by_key(|it| (std::cmp::Reverse(it.error), it.cost));
        let mut second = Vec::new();
        for one in attempts.iter().filter(|it| it.lines.len() == 1 && !helps(it)).take(MAX_FIRST_CHANGES) {
            let (row, line) = &one.lines[0];
            for change in token_changes(line, row + 1) {
                second.push(attempt(
                    vec![(*row, change.line)],
                    one.message.clone().followed_by(change.message),
                    one.cost + change.cost + 2,
                ));
            }
        }
        attempts.extend(second);
    }

    let mut seen = HashSet::new();
    attempts.sort_by_key(|it| it.cost);
    attempts.retain(|it| {
        helps(it)
            && seen.insert(
                it.lines
                    .iter()
                    .map(|(row, line)| (*row, margin(line).len(), line.replace(' ', "")))
                    .collect::<Vec<_>>(),
            )
    });
    attempts.truncate(4 * MAX_FIXES);
    for it in &mut attempts {
        let module = Module::new(changed_text(lines, &it.lines, 0));
        let index = Index::new(&module);
        it.cost += COST_OF_AN_ODDITY * (static_errors(&index, &[]).len() + oddities(&index)) as u32;
        it.cost += 2 * module.parsed.errors().len().min(3) as u32;
    }
    attempts.sort_by_key(|it| it.cost);
    let is_clear = match &attempts[..] {
        [best, others @ ..] => best.is_everyday && others.iter().all(|it| it.cost >= best.cost + CLEAR_LEAD),
        [] => false,
    };
    let change =
        |(rank, it): (usize, Attempt)| Change { message: it.message, lines: it.lines, is_clear: is_clear && rank == 0 };
    attempts.into_iter().take(MAX_FIXES).enumerate().map(change).collect()
}

/// What compiles, and what a beginner does not write on purpose.
fn oddities(index: &Index) -> usize {
    let is_odd = |it: &&ExprNode| match it.node {
        Expr::UnaryOp(sign) => sign.op == UnaryOp::UAdd,
        Expr::Tuple(tuple) => {
            !tuple.parenthesized
                && index.statements[it.statement].node.as_assign_stmt().is_some_and(|it| !it.targets[0].is_tuple_expr())
        }
        Expr::Compare(test) if matches!(test.ops[0], CmpOp::Is | CmpOp::IsNot) => {
            !test.comparators[0].is_literal_expr()
        }
        Expr::Compare(test) => {
            matches!(test.ops[0], CmpOp::In | CmpOp::NotIn) && test.comparators[0].is_number_literal_expr()
        }
        _ => false,
    };
    let is_idle = |it: &&Statement| match it.node {
        Stmt::Expr(alone) => !alone.value.is_call_expr() && !alone.value.is_string_literal_expr(),
        other => other.is_ann_assign_stmt() || other.as_assign_stmt().is_some_and(|it| it.targets.len() > 1),
    };
    index.expressions.iter().filter(is_odd).count() + index.statements.iter().filter(is_idle).count()
}

/// From the line `first` on.
fn changed_text(lines: &[&str], changed: &[(usize, String)], first: usize) -> String {
    let line = |row: usize| changed.iter().find(|(own, _)| *own == row).map_or(lines[row], |(_, new)| new);
    (first..lines.len()).map(line).collect::<Vec<_>>().join("\n")
}

fn margin(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

/// The line alone, with its block, or with all that follows at its depth, at each depth that the lines above it open.
fn indentation_changes(lines: &[&str], at: usize) -> Vec<(NewLines, Message, u32)> {
    let is_code = |row: &usize| !masked(lines[*row]).trim().is_empty();
    let own = margin(lines[at]);
    let step = lines
        .iter()
        .filter(|line| !line.trim().is_empty())
        .map(|line| margin(line))
        .find(|it| !it.is_empty())
        .unwrap_or("    ");
    let mut depths: Vec<String> = Vec::new();
    for row in (0..at).rev().filter(is_code) {
        if depths.is_empty() && masked(lines[row]).ends_with(':') {
            depths.push(format!("{}{step}", margin(lines[row])));
        }
        if depths.last().is_none_or(|inner| margin(lines[row]).len() < inner.len()) {
            depths.push(margin(lines[row]).to_owned());
        }
    }
    let following = || (at + 1..lines.len()).filter(is_code);
    let block =
        following().take_while(|row| margin(lines[*row]).starts_with(own) && margin(lines[*row]) != own).count();
    let rest = following().take_while(|row| margin(lines[*row]).starts_with(own)).count();
    let paragraph =
        (at + 1..lines.len()).take_while(|row| is_code(row) && margin(lines[*row]).starts_with(own)).count();
    let mut counts = vec![block, 0, paragraph, rest];
    counts.extend(1..paragraph.min(5));
    let mut changes = Vec::new();
    for depth in depths.iter().filter(|depth| *depth != own) {
        let message = if depth.len() > own.len() {
            msg!("syntax-indented-too-little", line = at + 1)
        } else {
            msg!("syntax-indented-too-far", line = at + 1)
        };
        for (rank, count) in (0..).zip(&counts) {
            let rows = [at].into_iter().chain(following().take(*count));
            let moved = rows.map(|row| (row, format!("{depth}{}", &lines[row][own.len()..]))).collect();
            changes.push((moved, message.clone(), 1 + u32::min(rank, 2) + depth.len().abs_diff(own.len()) as u32 / 8));
        }
    }
    changes
}

//! Text that is used as a number, and numbers that are added to text.

use lazy_regex::regex;
use ruff_python_ast::{CmpOp, Expr, ExprBinOp, Operator, Stmt};
use ruff_text_size::Ranged;
use testpilot_python::{ExprNode, Index, Type, call_of, name_of, target_names};
use testpilot_report::msg;

use super::types::{assigned_values, static_type};
use super::{Splices, StaticError, always_runs, error_would_show};

pub fn text_and_numbers(index: &Index) -> Vec<StaticError> {
    if index.has_star_import {
        return Vec::new();
    }
    let mut found: Vec<StaticError> = Vec::new();
    for expression in &index.expressions {
        let (left, right, adds): (&Expr, Option<&Expr>, bool) =
            match (expression.node, index.statements[expression.statement].node) {
                (Expr::BinOp(it), _)
                    if matches!(
                        it.op,
                        Operator::Add
                            | Operator::Sub
                            | Operator::Div
                            | Operator::FloorDiv
                            | Operator::Pow
                            | Operator::Mult
                            | Operator::Mod
                    ) =>
                {
                    (&it.left, Some(&it.right), it.op == Operator::Add)
                }
                (Expr::Compare(it), _) if matches!(it.ops[0], CmpOp::Lt | CmpOp::LtE | CmpOp::Gt | CmpOp::GtE) => {
                    (&it.left, Some(&it.comparators[0]), false)
                }
                (target, Stmt::AugAssign(it))
                    if std::ptr::eq(target, &*it.target) && matches!(it.op, Operator::Add | Operator::Sub) =>
                {
                    (target, Some(&it.value), false)
                }
                (call, _) => match call_of(call, "range") {
                    Some([.., last]) => (last, None, false),
                    _ => continue,
                },
            };
        let types = [Some(left), right].map(|it| it.map_or(Type::Int, |it| static_type(index, expression, it, 0)));
        let operator = expression.node.as_bin_op_expr().map(|it| it.op);
        let clashes = match (&types, operator) {
            ([Type::Text, Type::Text], Some(operator)) => !matches!(operator, Operator::Add | Operator::Mod),
            ([Type::Text, other] | [other, Type::Text], Some(Operator::Mult)) => {
                *other == Type::Float
                    && !expression
                        .node
                        .as_bin_op_expr()
                        .is_some_and(|it| it.left.is_literal_expr() && it.right.is_literal_expr())
            }
            ([Type::Text, other], Some(Operator::Mod)) => {
                other.is_number() && input_calls(index, expression, left).is_some()
            }
            ([Type::Text, other] | [other, Type::Text], _) => other.is_number(),
            _ => false,
        };
        if !clashes || !error_would_show(index, expression) {
            continue;
        }
        let operands = [Some(left), right].into_iter().zip(&types).filter_map(|(it, of_type)| Some((it?, of_type)));
        let (texts, numbers): (Vec<_>, Vec<_>) = operands.partition(|(_, of_type)| **of_type == Type::Text);
        let typed: Option<Vec<_>> = texts.iter().map(|(text, _)| input_calls(index, expression, text)).collect();
        let line = index.module.line_of(expression.node.start());
        let wrap = |to: &str, expr: &Expr| (expr.range(), format!("{to}({})", index.module.slice(expr)));
        let (message, repair) = match (
            typed.filter(|all| !(adds && all.iter().flatten().any(|it| !asks_for_number(index, it)))),
            &numbers[..],
        ) {
            (Some(inputs), _) => {
                let inputs: Vec<_> = inputs.into_iter().flatten().collect();
                let decimal = |input: &Expr| {
                    numbers.iter().any(|(_, it)| **it == Type::Float) || regex!(r"(?i)price|cost|amount|weight|height|temp|celsius|fahrenheit|radius|rate|distance|salary|width|length").is_match(index.module.line(index.module.line_of(input.start())))
                };
                let to = if right.is_some() && inputs.iter().any(|it| decimal(it)) { "float" } else { "int" };
                let converted = if inputs.iter().any(|it| is_also_used_as_text(index, it)) {
                    texts.iter().map(|(text, _)| *text).collect()
                } else {
                    inputs
                };
                let repair: Splices = converted.iter().map(|it| wrap(to, it)).collect();
                let input_line = index.module.line_of(converted[0].start());
                (msg!("static-input-as-number", line, input_line, new = &repair[0].1), repair)
            }
            // In `"You are " + age + 1`, the 1 is meant for the typed age.
            (None, [(number, _)]) if adds && let Some(typed) = typed_number_before(index, expression, left, number) => {
                let new = format!("str(int({}) + {})", index.module.slice(typed), index.module.slice(*number));
                let old = typed.range().cover(number.range());
                (msg!("static-sum-inside-text", line, old = index.module.slice(old), new = &new), vec![(old, new)])
            }
            (None, [(number, _)])
                if adds
                    && let Some(sum) = expression.parent.and_then(Expr::as_bin_op_expr)
                    && is_added_to(index, sum, number) =>
            {
                let range = number.range().cover(sum.right.range());
                let old = index.module.slice(range);
                (msg!("static-number-added-to-text", line, number = old), vec![(range, format!("str({old})"))])
            }
            (None, [(number, _)]) if adds => {
                let message = msg!("static-number-added-to-text", line, number = index.module.slice(*number));
                let is_digits = texts
                    .iter()
                    .any(|(text, _)| index.module.slice(*text).trim_matches(['"', '\'']).parse::<f64>().is_ok());
                let more_follows = expression
                    .parent
                    .and_then(Expr::as_bin_op_expr)
                    .is_some_and(|it| it.right.is_number_literal_expr());
                (message, if is_digits || more_follows { Vec::new() } else { vec![wrap("str", number)] })
            }
            _ => (msg!("static-text-as-number", line), Vec::new()),
        };
        if !found.iter().any(|it| {
            it.repair.iter().any(|(range, _)| repair.iter().any(|(other, _)| other.intersect(*range).is_some()))
        }) {
            found.push(StaticError {
                line,
                message,
                missing_import: None,
                repair,
                always_runs: always_runs(index, expression),
            });
        }
    }
    found
}

/// `age + 1` at the end of `"You are " + age + 1`.
fn is_added_to(index: &Index, sum: &ExprBinOp, number: &Expr) -> bool {
    let between = || index.module.text[number.end().into()..sum.right.start().into()].trim();
    sum.right.is_number_literal_expr()
        && number.end() == sum.left.end()
        && number.is_name_expr()
        && ["+", "-"].contains(&between())
}

fn typed_number_before<'a>(index: &'a Index, expression: &ExprNode, left: &'a Expr, number: &Expr) -> Option<&'a Expr> {
    let typed = &*left.as_bin_op_expr().filter(|it| it.op == Operator::Add && it.end() < number.start())?.right;
    let is_plain = !index.module.text[typed.end().into()..number.start().into()].contains(['(', ')']);
    let is_number = input_calls(index, expression, typed)?.iter().all(|it| asks_for_number(index, it));
    if is_plain && is_number { Some(typed) } else { None }
}

/// The `input()` calls that the text comes straight from.
fn input_calls<'a>(index: &'a Index, expression: &ExprNode, text: &'a Expr) -> Option<Vec<&'a Expr>> {
    let values = name_of(text).map_or(Some(vec![text]), |name| assigned_values(index, expression, name))?;
    values.iter().all(|it| call_of(it, "input").is_some()).then_some(values)
}

fn asks_for_number(index: &Index, input: &Expr) -> bool {
    !regex!(r"(?i)name|word|text|city|colou?r|sentence|message|姓名|名字")
        .is_match(index.module.line(index.module.line_of(input.start())))
}

/// Converting at the `input()` would then break the other use.
fn is_also_used_as_text(index: &Index, input: &Expr) -> bool {
    let assignment =
        index.statements.iter().filter_map(|it| it.node.as_assign_stmt()).find(|it| std::ptr::eq(&*it.value, input));
    let names = assignment.map_or(Vec::new(), |it| target_names(&it.targets[0]));
    index
        .expressions
        .iter()
        .filter(|expression| name_of(expression.node).is_some_and(|name| names.contains(&name)))
        .any(|expression| match expression.parent {
            Some(Expr::BinOp(it)) => {
                it.op == Operator::Add
                    && [&it.left, &it.right].iter().any(|side| {
                        side.is_string_literal_expr()
                            || side.is_bin_op_expr() && index.module.slice(&***side).contains(['"', '\''])
                    })
            }
            Some(Expr::Compare(it)) => it.comparators.iter().any(Expr::is_string_literal_expr),
            Some(parent) => parent.is_attribute_expr() || call_of(parent, "len").is_some(),
            None => false,
        })
}

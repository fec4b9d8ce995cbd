//! Counting one too few or one too many, and taking the wrong part of a sequence.

use ruff_python_ast::{Expr, Operator, Stmt};

use crate::repair::edit::{ATOM, Editor, Kind, SUM, is_value};
use testpilot_python::{ExprNode, Type, Value, call_of};

const COUNT_BY_HAND: &str =
    "Count the first and the last step by hand. Positions start at 0, and a range or a slice stops before its end.";
const STOPS_EARLY: Kind = Kind {
    says: "Line {line} stops one step early, so the last one is left out: `{old}` should be `{new}`.",
    idea: COUNT_BY_HAND,
};
const STOPS_LATE: Kind =
    Kind { says: "Line {line} goes one step too far: `{old}` should be `{new}`.", idea: COUNT_BY_HAND };
const STARTS_EARLY: Kind =
    Kind { says: "Line {line} starts one step too early: `{old}` should be `{new}`.", idea: COUNT_BY_HAND };
const STARTS_LATE: Kind = Kind {
    says: "Line {line} starts one step late, so the first one is left out: `{old}` should be `{new}`.",
    idea: COUNT_BY_HAND,
};
const OFF_BY_ONE: Kind = Kind { says: "Line {line} is off by one: `{old}` should be `{new}`.", idea: COUNT_BY_HAND };

#[derive(PartialEq)]
enum Role {
    Start,
    CancelToken,
    Position,
    Other,
}

fn role(expression: &ExprNode) -> Role {
    let is_it = |expr: &Expr| std::ptr::eq(expr, expression.node);
    match (expression.parent, expression.parent.and_then(|parent| call_of(parent, "range"))) {
        (_, Some([cancel] | [_, cancel])) if is_it(cancel) => Role::CancelToken,
        (_, Some([start, _])) if is_it(start) => Role::Start,
        (_, Some(_)) => Role::Position,
        (Some(Expr::Slice(slice)), _) if slice.upper.as_deref().is_some_and(is_it) => Role::CancelToken,
        (Some(Expr::Slice(slice)), _) if slice.lower.as_deref().is_some_and(is_it) => Role::Start,
        (Some(Expr::Subscript(item)), _) if is_it(&item.slice) => Role::Position,
        _ => Role::Other,
    }
}

/// `n - 1` plus one is `n`, not `n - 1 + 1`.
pub fn plus(editor: &Editor, expr: &Expr, step: i64) -> String {
    let whole = |it: &Expr| {
        if let Some(Value::Int(number)) = Value::of(it, &editor.index.module.text) { Some(number) } else { None }
    };
    let (base, offset) = match expr {
        Expr::BinOp(it) if it.op == Operator::Add && whole(&it.right).is_some() => {
            (&*it.left, whole(&it.right).unwrap_or(0))
        }
        Expr::BinOp(it) if it.op == Operator::Sub && whole(&it.right).is_some() => {
            (&*it.left, -whole(&it.right).unwrap_or(0))
        }
        _ => (expr, 0),
    };
    match (whole(expr), offset.saturating_add(step)) {
        (Some(number), _) => number.saturating_add(step).to_string(),
        (_, 0) => editor.text(base).to_owned(),
        (_, total) => {
            format!("{} {} {}", editor.operand(base, SUM), if total > 0 { '+' } else { '-' }, total.unsigned_abs())
        }
    }
}

pub fn off_by_one(editor: &mut Editor, expression: &ExprNode) {
    let (role, of_type) = (role(expression), editor.type_of(expression.node));
    let in_sum = expression
        .parent
        .and_then(Expr::as_bin_op_expr)
        .is_some_and(|it| matches!(it.op, Operator::Add | Operator::Sub));
    let is_whole_statement =
        expression.parent.is_none() && !matches!(editor.statement().node, Stmt::Return(_) | Stmt::Assign(_));
    let is_literal = Value::of(expression.node, &editor.index.module.text).is_some();
    let plausible = of_type == Type::Int || (role != Role::Other && of_type.may_be_number());
    if !is_value(expression) || !plausible || in_sum || (role == Role::Other && (is_literal || is_whole_statement)) {
        return;
    }
    for (step, at_start, at_stop) in [(1, &STARTS_EARLY, &STOPS_EARLY), (-1, &STARTS_LATE, &STOPS_LATE)] {
        let new = plus(editor, expression.node, step);
        let simplifies = new.len() + 1 < editor.text(expression.node).len() || new == "0";
        let (kind, cost) = match role {
            Role::Start => (at_start, 12),
            Role::CancelToken => (at_stop, 11),
            // A plain `xs[i]` is seldom the mistake: more often it is the range that `i` runs over.
            Role::Position => (&OFF_BY_ONE, if expression.node.is_name_expr() { 14 } else { 12 }),
            Role::Other => (&OFF_BY_ONE, if expression.parent.is_some_and(Expr::is_compare_expr) { 17 } else { 20 }),
        };
        let wraps_round = new == "-1" && role == Role::Position;
        let kind = if wraps_round { &PART } else { kind };
        editor.replace(
            kind,
            cost - if simplifies { 2 + 5 * i32::from(role == Role::Other) } else { 0 },
            expression,
            &new,
        );
    }
}

const RANGE: Kind =
    Kind { says: "Line {line} counts over the wrong numbers: `{old}` should be `{new}`.", idea: COUNT_BY_HAND };

pub fn range_start(editor: &mut Editor, expression: &ExprNode) {
    match call_of(expression.node, "range") {
        Some([cancel]) => {
            editor.replace(&STARTS_EARLY, 14, expression, &format!("range(1, {})", editor.text(cancel)));
            editor.replace(&RANGE, 13, expression, &format!("range(1, {})", plus(editor, cancel, 1)));
            editor.replace(&RANGE, 20, expression, &format!("range({}, -1, -1)", plus(editor, cancel, -1)));
            for outer in editor
                .variables_where(&[], |it| *it == Type::Int)
                .into_iter()
                .filter(|_| editor.index.loops_around(editor.at).next().is_some())
                .collect::<Vec<_>>()
            {
                editor.replace(&RANGE, 19, expression, &format!("range({outer} + 1, {})", editor.text(cancel)));
                editor.replace(&RANGE, 20, expression, &format!("range({outer}, {})", editor.text(cancel)));
            }
        }
        Some([start, cancel]) => {
            for step in [1, -1] {
                editor.replace(
                    &RANGE,
                    15,
                    expression,
                    &format!("range({}, {})", plus(editor, start, step), plus(editor, cancel, step)),
                );
            }
            editor.replace(&RANGE, 17, expression, &format!("range({})", editor.text(cancel)));
            for (step, cost) in [(-1, 14), (2, 19)] {
                editor.replace(
                    &RANGE,
                    cost,
                    expression,
                    &format!("range({}, {}, {step})", editor.text(start), editor.text(cancel)),
                );
            }
        }
        Some([start, cancel, _]) => {
            editor.replace(&RANGE, 17, expression, &format!("range({}, {})", editor.text(start), editor.text(cancel)))
        }
        _ => {}
    }
}

const PART: Kind = Kind {
    says: "Line {line} takes the wrong part: `{old}` should be `{new}`.",
    idea: "Which of the items are really wanted here, and in which order?",
};

pub fn slice(editor: &mut Editor, expression: &ExprNode) {
    let counts = editor.variables_where(&expression.inner_variables, Type::may_be_number);
    if let Expr::Subscript(item) = expression.node {
        let owner = editor.operand(&item.value, ATOM);
        let bounds = item
            .slice
            .as_slice_expr()
            .map(|it| [&it.lower, &it.upper].map(|end| end.as_deref().map(|it| editor.text(it))));
        let others = match bounds {
            Some([Some(lower), None]) => {
                vec![(format!(":{lower}"), 15), (format!("-{lower}:"), 17), (lower.to_owned(), 18)]
            }
            Some([None, Some(upper)]) => vec![
                (format!("{upper}:"), 15),
                (format!("-{upper}:"), 16),
                (format!("1:{upper}"), 18),
                (upper.to_owned(), 18),
            ],
            Some([Some(lower), Some(upper)]) => vec![(format!(":{upper}"), 16), (format!("{lower}:"), 17)],
            Some(_) => vec![("::-1".to_owned(), 16)],
            None => {
                let position = editor.text(&*item.slice);
                vec![(format!(":{position}"), 16), (format!("{position}:"), 18), ("-1".into(), 18), ("0".into(), 18)]
            }
        };
        others
            .into_iter()
            .filter(|_| item.ctx.is_load())
            .for_each(|(new, cost)| editor.replace(&PART, cost, expression, &format!("{owner}[{new}]")));
    }
    let is_receiver =
        expression.parent.is_some_and(|it| it.is_attribute_expr() || it.is_subscript_expr() || it.is_compare_expr());
    let of_type = editor.type_of(expression.node);
    let is_result = expression.parent.is_none() && editor.statement().node.is_return_stmt();
    let sliceable = matches!(of_type, Type::Many(_) | Type::Text) || (is_result && of_type == Type::Unknown);
    if is_value(expression)
        && sliceable
        && !is_receiver
        && !expression.node.is_literal_expr()
        && !editor.is_condition(expression)
        && call_of(expression.node, "range").is_none()
    {
        let (owner, extra) = (editor.operand(expression.node, ATOM), if is_result { 0 } else { 3 });
        let fixed =
            [("::-1", 17), ("1:", 18), (":-1", 18), ("0", 21), ("-1", 22)].map(|(part, cost)| (part.to_owned(), cost));
        let counted = counts.iter().flat_map(|count| [(format!(":{count}"), 17), (format!("{count}:"), 20)]);
        fixed
            .into_iter()
            .chain(counted)
            .for_each(|(part, cost)| editor.replace(&PART, cost + extra, expression, &format!("{owner}[{part}]")));
    }
}

//! Counting one too few or one too many, and taking the wrong part of a sequence.

use ruff_python_ast::{Expr, Operator, OperatorPrecedence, Stmt};
use testpilot_python::{ExprNode, Type, Value, call_of};

use crate::edit::EditRule;
use crate::editor::Editor;
use crate::usage::is_value;

static STOPS_EARLY: EditRule = EditRule { id: "edit-stops-early" };
static STOPS_LATE: EditRule = EditRule { id: "edit-stops-late" };
static STARTS_EARLY: EditRule = EditRule { id: "edit-starts-early" };
static STARTS_LATE: EditRule = EditRule { id: "edit-starts-late" };
static OFF_BY_ONE: EditRule = EditRule { id: "edit-off-by-one" };

#[derive(PartialEq)]
enum Role {
    Start,
    Stop,
    Position,
    Other,
}

fn role(expression: &ExprNode) -> Role {
    let is_it = |expr: &Expr| std::ptr::eq(expr, expression.node);
    match (expression.parent, expression.parent.and_then(|parent| call_of(parent, "range"))) {
        (_, Some([stop] | [_, stop])) if is_it(stop) => Role::Stop,
        (_, Some([start, _])) if is_it(start) => Role::Start,
        (_, Some(_)) => Role::Position,
        (Some(Expr::Slice(slice)), _) if slice.upper.as_deref().is_some_and(is_it) => Role::Stop,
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
            format!(
                "{} {} {}",
                editor.operand(base, OperatorPrecedence::AddSub),
                if total > 0 { '+' } else { '-' },
                total.unsigned_abs()
            )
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
        let (rule, cost) = match role {
            Role::Start => (at_start, 12),
            Role::Stop => (at_stop, 11),
            // A plain `xs[i]` is seldom the mistake: more often it is the range that `i` runs over.
            Role::Position => (&OFF_BY_ONE, if expression.node.is_name_expr() { 14 } else { 12 }),
            Role::Other => (&OFF_BY_ONE, if expression.parent.is_some_and(Expr::is_compare_expr) { 17 } else { 20 }),
        };
        let wraps_round = new == "-1" && role == Role::Position;
        let rule = if wraps_round { &WRONG_PART } else { rule };
        editor.replace(
            rule,
            cost - if simplifies { 2 + 5 * i32::from(role == Role::Other) } else { 0 },
            expression,
            &new,
        );
    }
}

static RANGE: EditRule = EditRule { id: "edit-range" };

pub fn range_start(editor: &mut Editor, expression: &ExprNode) {
    match call_of(expression.node, "range") {
        Some([stop]) => {
            editor.replace(&STARTS_EARLY, 14, expression, &format!("range(1, {})", editor.text(stop)));
            editor.replace(&RANGE, 13, expression, &format!("range(1, {})", plus(editor, stop, 1)));
            editor.replace(&RANGE, 20, expression, &format!("range({}, -1, -1)", plus(editor, stop, -1)));
            if editor.index.loops_around(editor.at).next().is_none() {
                return;
            }
            for outer in editor.variables_where(&[], |it| *it == Type::Int) {
                editor.replace(&RANGE, 19, expression, &format!("range({outer} + 1, {})", editor.text(stop)));
                editor.replace(&RANGE, 20, expression, &format!("range({outer}, {})", editor.text(stop)));
            }
        }
        Some([start, stop]) => {
            for step in [1, -1] {
                editor.replace(
                    &RANGE,
                    15,
                    expression,
                    &format!("range({}, {})", plus(editor, start, step), plus(editor, stop, step)),
                );
            }
            editor.replace(&RANGE, 17, expression, &format!("range({})", editor.text(stop)));
            for (step, cost) in [(-1, 14), (2, 19)] {
                editor.replace(
                    &RANGE,
                    cost,
                    expression,
                    &format!("range({}, {}, {step})", editor.text(start), editor.text(stop)),
                );
            }
        }
        Some([start, stop, _]) => {
            editor.replace(&RANGE, 17, expression, &format!("range({}, {})", editor.text(start), editor.text(stop)))
        }
        _ => {}
    }
}

static WRONG_PART: EditRule = EditRule { id: "edit-wrong-part" };

pub fn slice(editor: &mut Editor, expression: &ExprNode) {
    let counts = editor.variables_where(&expression.inner_variables, Type::may_be_number);
    if let Expr::Subscript(item) = expression.node {
        let owner = editor.receiver(&item.value);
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
        if item.ctx.is_load() {
            for (new, cost) in others {
                editor.replace(&WRONG_PART, cost, expression, &format!("{owner}[{new}]"));
            }
        }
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
        let (owner, extra) = (editor.receiver(expression.node), if is_result { 0 } else { 3 });
        let fixed =
            [("::-1", 17), ("1:", 18), (":-1", 18), ("0", 21), ("-1", 22)].map(|(part, cost)| (part.to_owned(), cost));
        let counted = counts.iter().flat_map(|count| [(format!(":{count}"), 17), (format!("{count}:"), 20)]);
        for (part, cost) in fixed.into_iter().chain(counted) {
            editor.replace(&WRONG_PART, cost + extra, expression, &format!("{owner}[{part}]"));
        }
    }
}

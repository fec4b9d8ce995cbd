//! Counting one too few or one too many, and taking the wrong part of a sequence.

use ruff_python_ast::{CmpOp, Expr, Operator, OperatorPrecedence, Stmt};
use ruff_text_size::Ranged;
use testpilot_python::{ExprNode, Statement, Type, Value, call_of, callee, name_of, target_names};

use crate::editor::Editor;
use crate::table::*;
use crate::usage::is_value;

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

/// Python counts it from 0, where people count from 1.
fn is_position(editor: &Editor, expression: &ExprNode) -> bool {
    let mut loops =
        editor.index.loops_around(editor.at).filter_map(|at| editor.index.statements[at].node.as_for_stmt());
    let is_counter = loops.any(|repeat| {
        let counts =
            matches!(call_of(&repeat.iter, "range"), Some([_])) || call_of(&repeat.iter, "enumerate").is_some();
        counts && target_names(&repeat.target).first().copied() == name_of(expression.node)
    });
    // A bound that moves to the middle has to get past it.
    let is_new_bound = expression.parent.is_none()
        && expression.node.is_name_expr()
        && editor.statement().node.is_assign_stmt()
        && editor.is_in_loop();
    is_counter || is_new_bound || matches!(callee(expression.node), Some("index" | "find"))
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
        // A plain `xs[i]` is seldom the mistake: more often it is the range that `i` runs over.
        let (rule, rarity) = match role {
            Role::Start => (at_start, USUAL),
            Role::Stop => (at_stop, USUAL),
            Role::Position if new == "-1" => (&WRONG_PART, USUAL),
            // Neighbours and the first two items are what programs look at.
            Role::Position if !simplifies && new.ends_with(|last: char| ('2'..='9').contains(&last)) => {
                (&OFF_BY_ONE, UNUSUAL)
            }
            Role::Position => (&OFF_BY_ONE, LESS_USUAL.when(expression.node.is_name_expr())),
            Role::Other if simplifies => (&OFF_BY_ONE, LESS_USUAL),
            Role::Other if is_position(editor, expression) => (&OFF_BY_ONE, LESS_USUAL),
            Role::Other => {
                (&OFF_BY_ONE, if expression.parent.is_some_and(Expr::is_compare_expr) { RARE } else { VERY_RARE })
            }
        };
        let rarity = rarity + LESS_USUAL.when(!simplifies);
        match expression.parent.and_then(Expr::as_subscript_expr).filter(|_| is_literal) {
            // A bare number does not say which item is meant.
            Some(item) => {
                let whole = format!("{}[{new}]", editor.receiver(&item.value));
                editor.add(rule, rarity, vec![(expression.node.range(), new)], editor.text(item), &whole);
            }
            None => editor.replace(rule, rarity, expression, &new),
        }
    }
}

/// Both ends of `while low <= high` move to one place. Mending either alone leaves the loop endless.
pub fn stuck_at_middle(editor: &mut Editor, statement: &Statement) {
    let Some(test) = statement.node.as_while_stmt().and_then(|it| it.test.as_compare_expr()) else { return };
    let ([CmpOp::LtE], [high]) = (&*test.ops, &*test.comparators) else { return };
    let moved_to = |end: &Expr| {
        let inside = editor.index.expressions_under(editor.at).iter();
        let mut stores = inside.filter_map(|it| editor.index.statements[it.statement].node.as_assign_stmt());
        stores.find(|it| editor.text(&it.targets[0]) == editor.text(end)).and_then(|it| it.value.as_name_expr())
    };
    if let Some((lower, upper)) = moved_to(&test.left).zip(moved_to(high))
        && lower.id == upper.id
    {
        let middle = &lower.id;
        let mut splices = vec![(lower.range, format!("{middle} + 1")), (upper.range, format!("{middle} - 1"))];
        splices.sort_by_key(|(range, _)| range.start());
        let new = format!("{} = {middle} + 1", editor.text(&*test.left));
        editor.add(&STUCK_AT_MIDDLE, USUAL, splices, middle, &new);
    }
}

pub fn range_start(editor: &mut Editor, expression: &ExprNode) {
    match call_of(expression.node, "range") {
        Some([stop]) => {
            editor.replace(&STARTS_EARLY, UNUSUAL, expression, &format!("range(1, {})", editor.text(stop)));
            editor.replace(&RANGE, USUAL, expression, &format!("range(1, {})", plus(editor, stop, 1)));
            editor.replace(&RANGE, RARE, expression, &format!("range({}, -1, -1)", plus(editor, stop, -1)));
            if !editor.is_in_loop() {
                return;
            }
            for outer in editor.variables_where(&[], |it| *it == Type::Int) {
                editor.replace(&RANGE, RARE, expression, &format!("range({outer} + 1, {})", editor.text(stop)));
                editor.replace(&RANGE, RARE, expression, &format!("range({outer}, {})", editor.text(stop)));
            }
        }
        Some([start, stop]) => {
            for step in [1, -1] {
                editor.replace(
                    &RANGE,
                    LESS_USUAL,
                    expression,
                    &format!("range({}, {})", plus(editor, start, step), plus(editor, stop, step)),
                );
            }
            editor.replace(&RANGE, UNUSUAL, expression, &format!("range({})", editor.text(stop)));
            for (step, rarity) in [(-1, USUAL), (2, RARE)] {
                editor.replace(
                    &RANGE,
                    rarity,
                    expression,
                    &format!("range({}, {}, {step})", editor.text(start), editor.text(stop)),
                );
            }
        }
        Some([start, stop, _]) => editor.replace(
            &RANGE,
            UNUSUAL,
            expression,
            &format!("range({}, {})", editor.text(start), editor.text(stop)),
        ),
        _ => {}
    }
}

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
                vec![(format!(":{lower}"), USUAL), (format!("-{lower}:"), LESS_USUAL), (lower.to_owned(), LESS_USUAL)]
            }
            Some([None, Some(upper)]) => vec![
                (format!("{upper}:"), USUAL),
                (format!("-{upper}:"), USUAL),
                (format!("1:{upper}"), LESS_USUAL),
                (upper.to_owned(), LESS_USUAL),
            ],
            Some([Some(lower), Some(upper)]) => vec![
                (format!(":{upper}"), USUAL),
                (format!("{lower}:"), LESS_USUAL),
                (format!("{lower}:{lower} + {upper}"), USUAL),
            ],
            Some(_) => vec![("::-1".to_owned(), USUAL)],
            None => {
                let position = editor.text(&*item.slice);
                vec![
                    (format!(":{position}"), USUAL),
                    (format!("{position}:"), LESS_USUAL),
                    ("-1".into(), LESS_USUAL.when(!item.slice.is_literal_expr())),
                    ("0".into(), LESS_USUAL),
                ]
            }
        };
        if item.ctx.is_load() {
            for (new, rarity) in others {
                editor.replace(&WRONG_PART, rarity, expression, &format!("{owner}[{new}]"));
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
        let (owner, extra) = (editor.receiver(expression.node), UNUSUAL.when(!is_result));
        let fixed = [("::-1", LESS_USUAL), ("1:", LESS_USUAL), (":-1", LESS_USUAL), ("0", RARE), ("-1", RARE)]
            .map(|(part, rarity)| (part.to_owned(), rarity));
        let counted =
            counts.iter().flat_map(|count| [(format!(":{count}"), LESS_USUAL), (format!("{count}:"), UNUSUAL)]);
        for (part, rarity) in fixed.into_iter().chain(counted) {
            editor.replace(&WRONG_PART, rarity + extra, expression, &format!("{owner}[{part}]"));
        }
    }
}

pub fn rounds_down(editor: &mut Editor, expression: &ExprNode) {
    let is_one = |it: &Expr| editor.text(it) == "1";
    let quotient = match expression.node {
        Expr::BinOp(it) if it.op == Operator::Add && is_one(&it.right) => &*it.left,
        Expr::BinOp(it) if it.op == Operator::Add && is_one(&it.left) => &*it.right,
        other => other,
    };
    let Some(quotient) = quotient.as_bin_op_expr().filter(|it| it.op == Operator::FloorDiv) else { return };
    let new = format!(
        "({} + {}) // {}",
        editor.operand(&quotient.left, OperatorPrecedence::AddSub),
        plus(editor, &quotient.right, -1),
        editor.tighter_operand(&quotient.right, OperatorPrecedence::MulDivRemain)
    );
    editor.replace(&ROUNDS_DOWN, USUAL, expression, &new);
}

/// A number that has to stop at a limit, or go round to 0 there.
pub fn missing_limit(editor: &mut Editor, statement: &Statement) {
    let (range, before, value) = match statement.node {
        Stmt::Assign(it) if it.value.is_bin_op_expr() => {
            (it.value.range(), String::new(), editor.text(&*it.value).to_owned())
        }
        Stmt::Return(it)
            if let Some(value) = it.value.as_deref().filter(|it| it.is_bin_op_expr() || it.is_name_expr()) =>
        {
            (value.range(), String::new(), editor.text(value).to_owned())
        }
        Stmt::AugAssign(it) if matches!(it.op, Operator::Add | Operator::Sub) => {
            let (target, step) =
                (editor.text(&*it.target), editor.tighter_operand(&it.value, OperatorPrecedence::AddSub));
            (it.range(), format!("{target} = "), format!("{target} {} {step}", it.op.as_str()))
        }
        _ => return,
    };
    if !editor
        .index
        .expressions_of(statement)
        .iter()
        .filter(|it| it.parent.is_none())
        .all(|it| editor.type_of(it.node).may_be_number())
    {
        return;
    }
    let mut limited = vec![(format!("max({value}, 0)"), UNUSUAL.when(!value.contains('-')))];
    let stated = editor.context.numbers.iter().filter(|it| it.number() > Some(1.0)).take(4).map(ToString::to_string);
    let constants =
        editor.variables(&[]).into_iter().filter(|name| !name.contains(char::is_lowercase) && name.len() > 1);
    let own = editor
        .index
        .expressions_of(statement)
        .iter()
        .filter(|it| it.node.is_number_literal_expr())
        .map(|it| editor.text(it.node));
    for limit in stated.chain(constants.take(3).chain(own.filter(|it| it.len() > 1).take(2)).map(str::to_owned)) {
        let operand = if value.contains(' ') { format!("({value})") } else { value.clone() };
        limited.extend([(format!("min({value}, {limit})"), LESS_USUAL), (format!("{operand} % {limit}"), LESS_USUAL)]);
        limited.push((format!("max({value}, {limit})"), UNUSUAL));
    }
    for (new, rarity) in limited {
        editor.swap(&MISSING_LIMIT, rarity, range, &format!("{before}{new}"));
    }
}

//! The wrong operator, or the right one with the wrong operands.

use ruff_python_ast::{BoolOp, CmpOp, Expr, Operator, OperatorPrecedence, Stmt, UnaryOp};
use ruff_text_size::{Ranged, TextRange};
use testpilot_python::{ExprNode, Statement, Type, callee, name_of};

use super::literals::is_in_table;
use crate::edit::EditRule;
use crate::editor::Editor;
use crate::precedence::precedence;
use crate::usage::is_value;

static BOUNDARY: EditRule = EditRule { id: "edit-boundary" };
static COMPARISON: EditRule = EditRule { id: "edit-comparison" };

pub fn comparison(editor: &mut Editor, expression: &ExprNode) {
    let Expr::Compare(compare) = expression.node else { return };
    let operands: Vec<_> = [&*compare.left].into_iter().chain(&compare.comparators).collect();
    for (operator, pair) in compare.ops.iter().zip(operands.windows(2)) {
        let Some(token) = editor.index.module.operator_between(pair[0].end(), pair[1].start()) else { continue };
        let others: &[(&str, i32)] = match operator {
            CmpOp::Lt => &[("<=", 10), (">", 12), (">=", 15), ("==", 16), ("!=", 17)],
            CmpOp::LtE => &[("<", 10), (">=", 12), (">", 15), ("==", 16), ("!=", 17)],
            CmpOp::Gt => &[(">=", 10), ("<", 12), ("<=", 15), ("==", 16), ("!=", 17)],
            CmpOp::GtE => &[(">", 10), ("<=", 12), ("<", 15), ("==", 16), ("!=", 17)],
            CmpOp::Eq => &[("!=", 11), (">=", 15), ("<=", 15), (">", 17), ("<", 17), ("in", 18)],
            CmpOp::NotEq => &[("==", 11), (">", 17), ("<", 17), (">=", 18), ("<=", 18), ("not in", 18)],
            CmpOp::In => &[("not in", 11), ("==", 18)],
            CmpOp::NotIn => &[("in", 11), ("!=", 18)],
            CmpOp::Is => &[("==", 9), ("is not", 11)],
            CmpOp::IsNot => &[("!=", 9), ("is", 11)],
        };
        for (new, cost) in others {
            if new.ends_with("in") && !editor.type_of(pair[1]).may_be_sized() {
                continue;
            }
            // In `low <= x <= high` both signs point the same way on purpose.
            let breaks_chain = if compare.ops.len() > 1 && *cost > 10 { 7 } else { 0 };
            let differs_only_when_equal = matches!(
                (operator, *new),
                (CmpOp::Lt, "<=") | (CmpOp::LtE, "<") | (CmpOp::Gt, ">=") | (CmpOp::GtE, ">")
            );
            let rule = if differs_only_when_equal { &BOUNDARY } else { &COMPARISON };
            editor.swap(rule, cost + breaks_chain, token, new);
        }
    }
}

static ARITHMETIC: EditRule = EditRule { id: "edit-arithmetic" };

fn other_operators(operator: Operator) -> &'static [(&'static str, i32)] {
    match operator {
        Operator::Add => &[("-", 12), ("*", 13), ("//", 19), ("/", 20), ("%", 20), ("**", 21)],
        Operator::Sub => &[("+", 12), ("*", 17), ("//", 17), ("%", 17), ("/", 18)],
        Operator::Mult => &[("+", 13), ("**", 14), ("/", 15), ("//", 17), ("-", 18), ("%", 19)],
        Operator::Div => &[("//", 11), ("%", 14), ("*", 14), ("-", 19), ("+", 19)],
        Operator::FloorDiv => &[("/", 11), ("%", 13), ("*", 16), ("-", 19), ("+", 19)],
        Operator::Mod => &[("//", 13), ("/", 15), ("*", 19), ("-", 19), ("+", 19)],
        Operator::Pow => &[("*", 13), ("+", 19)],
        Operator::BitXor => &[("**", 9), ("&", 15), ("|", 15)],
        Operator::BitAnd => &[("|", 12), ("^", 15), ("-", 18)],
        Operator::BitOr => &[("&", 12), ("^", 15), ("-", 18)],
        Operator::LShift => &[(">>", 12)],
        Operator::RShift => &[("<<", 12)],
        Operator::MatMult => &[],
    }
}

pub fn arithmetic(editor: &mut Editor, expression: &ExprNode) {
    let Expr::BinOp(sum) = expression.node else { return };
    let Some(token) = editor.index.module.operator_between(sum.left.end(), sum.right.start()) else { return };
    if editor.type_of(&sum.left) == Type::Text && editor.type_of(&sum.right) == Type::Text {
        return;
    }
    let has_fraction = [&sum.left, &sum.right].iter().any(|side| editor.type_of(side) == Type::Float);
    let tests_divisibility = sum.op == Operator::Mod
        && expression.parent.and_then(Expr::as_compare_expr).is_some_and(|it| editor.text(&it.comparators[0]) == "0");
    for (new, cost) in other_operators(sum.op) {
        let starts_rounding = matches!(*new, "//" | "%") && !matches!(sum.op, Operator::FloorDiv | Operator::Mod);
        let is_odd = tests_divisibility || (has_fraction && starts_rounding);
        let is_odd_power = *new == "**" && sum.right.is_unary_op_expr();
        editor.swap(&ARITHMETIC, cost + if is_odd || is_odd_power { 9 } else { 0 }, token, new);
    }
    let keyword = match sum.op {
        Operator::BitAnd => "and",
        Operator::BitOr => "or",
        _ => return,
    };
    let has_spaces = editor.text(expression.node).contains(&format!(" {} ", sum.op.as_str()));
    let space = if has_spaces { "" } else { " " };
    editor.swap(&AND_OR, 10, token, &format!("{space}{keyword}{space}"));
}

static ASSIGNMENT_OPERATOR: EditRule = EditRule { id: "edit-assignment-operator" };

pub fn assignment(editor: &mut Editor, statement: &Statement) {
    let (target, value, others): (_, _, Vec<(String, i32)>) = match statement.node {
        Stmt::AugAssign(it) => {
            let others = other_operators(it.op).iter().map(|(new, cost)| (format!("{new}="), *cost));
            (&*it.target, &*it.value, others.chain([("=".into(), 14)]).collect())
        }
        Stmt::Assign(it) if it.targets.len() == 1 && !it.targets[0].is_tuple_expr() => {
            (&it.targets[0], &*it.value, vec![("+=".into(), 13), ("-=".into(), 18), ("*=".into(), 17)])
        }
        Stmt::Expr(it) => match it.value.as_compare_expr() {
            Some(test) if *test.ops == [CmpOp::Eq] => (&*test.left, &test.comparators[0], vec![("=".into(), 7)]),
            _ => return,
        },
        _ => return,
    };
    let Some(token) = editor.index.module.operator_between(target.end(), value.start()) else { return };
    for (new, cost) in others {
        editor.swap(&ASSIGNMENT_OPERATOR, cost, token, &new);
    }
    if let Some(signed) = value.as_unary_op_expr().filter(|it| it.start() == token.end() && it.op != UnaryOp::Not) {
        editor.swap(&ASSIGNMENT_OPERATOR, 7, token.add_end(1.into()), &format!("{}=", signed.op.as_str()));
    }
}

static BACKWARDS_ASSIGNMENT: EditRule = EditRule { id: "edit-backwards-assignment" };

pub fn backwards_assignment(editor: &mut Editor, statement: &Statement) {
    let (target, value) = match statement.node {
        Stmt::AugAssign(it) => (&*it.target, &*it.value),
        Stmt::Assign(it) if it.targets.len() == 1 => (&it.targets[0], &*it.value),
        _ => return,
    };
    let can_be_set = |it: &Expr| it.is_name_expr() || it.is_subscript_expr() || it.is_attribute_expr();
    let Some(sign) = editor.index.module.operator_between(target.end(), value.start()) else { return };
    if can_be_set(target) && can_be_set(value) {
        let start = format!("{} {}", editor.text(value), editor.text(sign));
        editor.swap(&BACKWARDS_ASSIGNMENT, 15, statement.node, &format!("{start} {}", editor.text(target)));
        if editor.text(sign) == "+=" && matches!(editor.type_of(value), Type::Many(_)) {
            editor.swap(&BACKWARDS_ASSIGNMENT, 19, statement.node, &format!("{start} [{}]", editor.text(target)));
        }
    }
}

static AND_OR: EditRule = EditRule { id: "edit-and-or" };

pub fn and_or(editor: &mut Editor, expression: &ExprNode) {
    let Expr::BoolOp(chain) = expression.node else { return };
    let (old, new) = if chain.op == BoolOp::And { ("and", "or") } else { ("or", "and") };
    let tokens =
        chain.values.windows(2).filter_map(|pair| editor.index.module.operator_between(pair[0].end(), pair[1].start()));
    let splices: Vec<_> = tokens.map(|token| (token, new.to_owned())).collect();
    if splices.len() > 1 {
        for (token, _) in &splices {
            editor.swap(&AND_OR, 15, token, new);
        }
    }
    editor.add(&AND_OR, 12, splices, old, new);
}

static GROUPING: EditRule = EditRule { id: "edit-grouping" };

pub fn grouping(editor: &mut Editor, expression: &ExprNode) {
    let halves = |expr: &'_ Expr| -> Option<(TextRange, TextRange)> {
        match expr {
            Expr::BinOp(it) => Some((it.left.range(), it.right.range())),
            Expr::BoolOp(it) => Some((it.values.first()?.range(), it.values.last()?.range())),
            _ => None,
        }
    };
    let (left, right) = match expression.node {
        Expr::BinOp(it) => (&*it.left, &*it.right),
        Expr::BoolOp(it) => (&it.values[0], &it.values[it.values.len() - 1]),
        _ => return,
    };
    let whole = expression.node.range();
    let regrouped = [
        halves(right).map(|(first, _)| TextRange::new(whole.start(), first.end())),
        halves(left).map(|(_, last)| TextRange::new(last.start(), whole.end())),
    ];
    for part in regrouped.into_iter().flatten() {
        let (before, after) = (TextRange::new(whole.start(), part.start()), TextRange::new(part.end(), whole.end()));
        editor.replace(
            &GROUPING,
            13,
            expression,
            &format!("{}({}){}", editor.text(before), editor.text(part), editor.text(after)),
        );
    }
    for inner in [left, right].into_iter().filter(|inner| precedence(inner) < precedence(expression.node)) {
        let bare = editor.text(whole).replacen(&format!("({})", editor.text(inner)), editor.text(inner), 1);
        editor.replace(&GROUPING, 16, expression, &bare);
    }
}

static SIGN: EditRule = EditRule { id: "edit-sign" };

pub fn sign(editor: &mut Editor, expression: &ExprNode) {
    match expression.node {
        Expr::UnaryOp(it) if it.op == UnaryOp::USub => editor.replace(&SIGN, 15, expression, editor.text(&*it.operand)),
        _ if !is_value(expression)
            || is_in_table(editor, expression)
            || expression
                .parent
                .is_some_and(|it| it.is_unary_op_expr() || it.is_bin_op_expr() || it.is_compare_expr()) => {}
        Expr::Call(call) if callee(expression.node) == Some("abs") && call.arguments.args.len() == 1 => {
            editor.replace(
                &SIGN,
                19,
                expression,
                &format!("-{}", editor.operand(&call.arguments.args[0], OperatorPrecedence::MulDivRemain)),
            );
        }
        other if editor.type_of(other).is_number() && editor.text(other) != "0" => {
            editor.replace(
                &SIGN,
                if other.is_literal_expr() { 15 } else { 21 },
                expression,
                &format!("-{}", editor.operand(other, OperatorPrecedence::MulDivRemain)),
            );
        }
        _ => {}
    }
}

static OPERAND_ORDER: EditRule = EditRule { id: "edit-operand-order" };

pub fn operand_order(editor: &mut Editor, expression: &ExprNode) {
    let parts: Vec<&Expr> = match expression.node {
        Expr::BinOp(it)
            if it.op == Operator::Mult || it.op == Operator::Add && editor.type_of(expression.node).is_number() =>
        {
            return;
        }
        Expr::BinOp(it) => vec![&it.left, &it.right],
        Expr::Compare(it) if matches!(*it.ops, [CmpOp::In | CmpOp::NotIn]) => vec![&it.left, &it.comparators[0]],
        Expr::BoolOp(it) => it.values.iter().collect(),
        Expr::If(it) => vec![&it.body, &it.orelse],
        Expr::Call(it) if !["min", "max"].contains(&name_of(&it.func).unwrap_or_default()) => {
            it.arguments.args.iter().collect()
        }
        Expr::Tuple(it) => it.elts.iter().collect(),
        Expr::List(it) => it.elts.iter().collect(),
        Expr::Subscript(outer) => {
            outer.value.as_subscript_expr().map_or(vec![], |inner| vec![&*inner.slice, &*outer.slice])
        }
        _ => return,
    };
    if parts.len() > 4 {
        return;
    }
    let (needed_on_left, needed_on_right) = match expression.node.as_bin_op_expr().map(|it| it.op.into()) {
        None => (OperatorPrecedence::None, OperatorPrecedence::None),
        Some(OperatorPrecedence::Exponent) => (OperatorPrecedence::PosNegBitNot, OperatorPrecedence::Exponent),
        Some(OperatorPrecedence::MulDivRemain) => (OperatorPrecedence::AddSub, OperatorPrecedence::MulDivRemain),
        Some(_) => (OperatorPrecedence::LeftRightShift, OperatorPrecedence::AddSub),
    };
    for (at, first) in parts.iter().enumerate() {
        for second in &parts[at + 1..] {
            let splices = vec![
                (first.range(), editor.operand(second, needed_on_left)),
                (second.range(), editor.operand(first, needed_on_right)),
            ];
            let shifted: Vec<_> =
                splices.iter().map(|(range, text)| (range - expression.node.start(), text.clone())).collect();
            let new = testpilot_python::spliced(editor.text(expression.node), &shifted);
            editor.add(
                &OPERAND_ORDER,
                if expression.node.is_bool_op_expr() { 17 } else { 13 },
                splices,
                editor.text(expression.node),
                &new,
            );
        }
    }
}

static EXTRA_OPERAND: EditRule = EditRule { id: "edit-extra-operand" };

pub fn extra_operand(editor: &mut Editor, expression: &ExprNode) {
    match expression.node {
        Expr::BinOp(it) => {
            editor.replace(
                &EXTRA_OPERAND,
                if it.right.is_number_literal_expr() { 14 } else { 16 },
                expression,
                editor.text(&*it.left),
            );
            editor.replace(&EXTRA_OPERAND, 17, expression, editor.text(&*it.right));
            // The middle one of three.
            if let Some(inner) = it.left.as_bin_op_expr().filter(|inner| inner.op != it.op) {
                let left = if inner.op == Operator::Pow {
                    editor.tighter_operand(&inner.left, inner.op.into())
                } else {
                    editor.operand(&inner.left, inner.op.into())
                };
                let right = editor.tighter_operand(&it.right, inner.op.into());
                let cost = if inner.right.is_number_literal_expr() { 15 } else { 18 };
                editor.replace(&EXTRA_OPERAND, cost, expression, &format!("{left} {} {right}", inner.op.as_str()));
            }
        }
        Expr::BoolOp(it) if it.values.len() <= 6 => {
            for dropped in 0..it.values.len() {
                let kept = it
                    .values
                    .iter()
                    .enumerate()
                    .filter(|(at, _)| *at != dropped)
                    .map(|(_, part)| editor.operand(part, precedence(expression.node)));
                editor.replace(
                    &EXTRA_OPERAND,
                    17,
                    expression,
                    &kept.collect::<Vec<_>>().join(&format!(" {} ", it.op.as_str())),
                );
            }
        }
        Expr::If(it) => {
            for kept in [&it.body, &it.orelse] {
                editor.replace(&EXTRA_OPERAND, 21, expression, editor.text(&**kept));
            }
        }
        Expr::List(it) if it.elts.len() == 1 && it.ctx.is_load() => {
            editor.replace(&EXTRA_OPERAND, 16, expression, editor.text(&it.elts[0]))
        }
        Expr::Subscript(it) if it.ctx.is_load() => {
            editor.replace(
                &EXTRA_OPERAND,
                if it.slice.is_slice_expr() { 16 } else { 20 },
                expression,
                editor.text(&*it.value),
            );
            // `for x in xs: … xs[x]` takes an item for a position.
            if it.slice.is_name_expr() {
                let loops = editor.index.loops_around(editor.at).map(|at| editor.index.statements[at].node);
                let is_item = loops.filter_map(Stmt::as_for_stmt).any(|repeat| {
                    name_of(&repeat.target) == name_of(&it.slice) && callee(&repeat.iter) != Some("range")
                });
                editor.replace(&EXTRA_OPERAND, if is_item { 14 } else { 17 }, expression, editor.text(&*it.slice));
            }
        }
        _ => {}
    }
}

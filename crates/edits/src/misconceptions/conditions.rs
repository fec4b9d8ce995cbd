//! Conditions that do not say what they seem to.

use ruff_python_ast::{BoolOp, CmpOp, Expr, ExprCompare, OperatorPrecedence, Stmt};
use ruff_text_size::Ranged;
use testpilot_python::{ExprNode, Statement, Type, Value, call_of, listed, name_of};

use crate::editor::Editor;
use crate::static_errors::assigned_values;
use crate::synthesis::compare;
use crate::table::*;

fn single_comparison(expr: &Expr) -> Option<&ExprCompare> {
    expr.as_compare_expr().filter(|it| it.ops.len() == 1)
}

fn is_text_or_number(expr: &Expr) -> bool {
    expr.is_string_literal_expr() || expr.is_number_literal_expr()
}

/// `x == 1 or 2`, and `"a" or "b" in text`.
pub fn incomplete_or(editor: &mut Editor, expression: &ExprNode) {
    let Expr::BoolOp(chain) = expression.node else { return };
    let (first, last) = (&chain.values[0], &chain.values[chain.values.len() - 1]);
    let Some(model) = single_comparison(first).or(single_comparison(last)) else { return };
    let (sign, comes_first) = (model.ops[0], model.range() == first.range());
    let is_bare = |part: &&Expr| editor.type_of(part) != Type::Bool;
    let whole = |part: &Expr| {
        let [left, right] = if comes_first { [&*model.left, part] } else { [part, &model.comparators[0]] };
        let [left, right] = [left, right].map(|it| editor.operand(it, OperatorPrecedence::BitOr));
        if is_bare(&part) {
            format!("{left} {} {right}", sign.as_str())
        } else {
            editor.operand(part, OperatorPrecedence::And)
        }
    };
    let bare: Vec<_> = chain.values.iter().filter(is_bare).collect();
    if bare.is_empty() {
        return;
    }
    let is_choice = chain.op == BoolOp::Or && !matches!(sign, CmpOp::NotEq | CmpOp::NotIn);
    let new = chain.values.iter().map(whole).collect::<Vec<_>>().join(if is_choice { " or " } else { " and " });
    // `test and "a" or "b"` is an old way to write a choice.
    let is_tested = editor.is_condition(expression) && matches!(editor.statement().node, Stmt::If(_) | Stmt::While(_))
        || is_choice && sign == CmpOp::Eq;
    let rarity =
        if is_tested && bare.iter().all(|it| is_text_or_number(it)) { CERTAIN } else { UNUSUAL.when(!comes_first) };
    editor.replace(&INCOMPLETE_OR, rarity, expression, &new);
}

/// `x == (1 or 2)`.
pub fn or_in_brackets(editor: &mut Editor, expression: &ExprNode) {
    let Some(test) = single_comparison(expression.node) else { return };
    let Some(choices) = test.comparators[0].as_bool_op_expr().filter(|it| it.values.iter().all(is_text_or_number))
    else {
        return;
    };
    let sign = match test.ops[0] {
        CmpOp::Eq => "in",
        CmpOp::NotEq => "not in",
        _ => return,
    };
    let subject = editor.operand(&test.left, OperatorPrecedence::BitOr);
    let new = format!("{subject} {sign} ({})", listed(choices.values.iter().map(|it| editor.text(it))));
    editor.replace(&INCOMPLETE_OR, CERTAIN, expression, &new);
}

/// `x != "y" or x != "n"`, and `x < 0 and x > 100`. The values on and around the limits stand for all.
pub fn constant_condition(editor: &mut Editor, expression: &ExprNode) {
    let Expr::BoolOp(chain) = expression.node else { return };
    let mut tests = Vec::new();
    for part in &chain.values {
        let Some(test) = single_comparison(part) else { return };
        let Some(limit) = Value::of(&test.comparators[0], &editor.index.module.text) else { return };
        tests.push((editor.text(&*test.left), test.ops[0], limit));
    }
    if tests
        .iter()
        .any(|(subject, ..)| *subject != tests[0].0 || subject.contains("input(") || subject.contains("pop("))
    {
        return;
    }
    let around = |limit: &Value| match (limit.number(), limit) {
        (Some(number), _) => [-1e-6, 0.0, 1e-6].map(|step| Value::Float(number + step)).to_vec(),
        (_, Value::Str(text)) => [text.clone(), format!("{text}\0"), String::new()].map(Value::Str).to_vec(),
        _ => vec![Value::Other(String::new())],
    };
    let is_or = chain.op == BoolOp::Or;
    let is_settled = |value: Value| tests.iter().any(|(_, sign, limit)| compare(*sign, &value, limit) == Ok(is_or));
    if !tests.iter().flat_map(|(.., limit)| around(limit)).all(is_settled) {
        return;
    }
    let (rule, joint) = if is_or { (&ALWAYS_TRUE, " and ") } else { (&NEVER_TRUE, " or ") };
    let new = chain.values.iter().map(|it| editor.text(it)).collect::<Vec<_>>().join(joint);
    editor.replace(rule, CERTAIN, expression, &new);
}

pub fn is_for_equals(editor: &mut Editor, expression: &ExprNode) {
    let Some(test) = single_comparison(expression.node) else { return };
    let new = match test.ops[0] {
        CmpOp::Is => "==",
        CmpOp::IsNot => "!=",
        _ => return,
    };
    let right = &test.comparators[0];
    let Some(sign) = editor.index.module.operator_between(test.left.end(), right.start()) else { return };
    editor.swap(&IS_FOR_EQUALS, CERTAIN.when(is_text_or_number(right) || right.is_list_expr()), sign, new);
}

/// All of a function's at once, since no one of them alone makes a case pass that needs another.
pub fn truth_as_text(editor: &mut Editor, expression: &ExprNode) {
    fn truth<'a>(it: &ExprNode<'a>) -> Option<&'a str> {
        let text = it.node.as_string_literal_expr()?.value.to_str();
        let is_printed = it.parent.is_some_and(|parent| call_of(parent, "print").is_some());
        ["True", "False"].into_iter().find(|word| word.eq_ignore_ascii_case(text) && !is_printed)
    }
    let Some(new) = truth(expression) else { return };
    let all: Vec<_> = editor.index.expressions_in(editor.scope).iter().filter(|it| truth(it).is_some()).collect();
    if all.len() > 1 {
        editor.swap(&TRUTH_AS_TEXT, LESS_USUAL, expression.node, new);
    }
    if std::ptr::eq(all[0].node, expression.node) {
        let is_answer =
            |it: &&ExprNode| it.parent.is_none() && editor.index.statements[it.statement].node.is_return_stmt();
        let splices = all.iter().filter_map(|it| Some((it.node.range(), truth(it)?.to_owned()))).collect();
        let rarity = CERTAIN.when(all.iter().all(is_answer) && editor.text(expression.node).contains(new));
        editor.add(&TRUTH_AS_TEXT, rarity, splices, editor.text(expression.node), new);
    }
}

/// `choice = input()`, and then `choice == 1`.
pub fn text_equals_number(editor: &mut Editor, expression: &ExprNode) {
    let Some(test) = single_comparison(expression.node).filter(|it| matches!(it.ops[0], CmpOp::Eq | CmpOp::NotEq))
    else {
        return;
    };
    let Some(name) = name_of(&test.left).filter(|_| editor.type_of(&test.comparators[0]).is_number()) else { return };
    let Some(values) = assigned_values(editor.index, expression, name) else { return };
    if !values.iter().all(|it| call_of(it, "input").is_some()) {
        return;
    }
    let uses = editor.index.expressions_in(editor.scope).iter().filter(|it| name_of(it.node) == Some(name));
    let is_also_text = uses.filter_map(|it| it.parent).any(|parent| match parent {
        Expr::Compare(other) => editor.type_of(&other.comparators[0]) == Type::Text,
        other => other.is_attribute_expr() || other.is_bin_op_expr(),
    });
    let is_compared_with_text = editor
        .index
        .expressions_of(editor.statement())
        .iter()
        .filter_map(|it| single_comparison(it.node))
        .any(|it| name_of(&it.left) == Some(name) && it.comparators[0].is_string_literal_expr());
    let to = if editor.type_of(&test.comparators[0]) == Type::Float { "float" } else { "int" };
    let converted = if is_also_text { vec![&*test.left] } else { values };
    let splices: Vec<_> = converted.iter().map(|it| (it.range(), format!("{to}({})", editor.text(*it)))).collect();
    let new = splices[0].1.clone();
    editor.add(&TEXT_EQUALS_NUMBER, CERTAIN.when(!is_compared_with_text), splices, editor.text(expression.node), &new);
}

pub fn except_or(editor: &mut Editor, statement: &Statement) {
    let handlers = statement.node.as_try_stmt().into_iter().flat_map(|it| &it.handlers);
    for kinds in handlers.filter_map(|it| it.as_except_handler()?.type_.as_deref()?.as_bool_op_expr()) {
        editor.swap(
            &EXCEPT_OR,
            CERTAIN,
            kinds,
            &format!("({})", listed(kinds.values.iter().map(|it| editor.text(it)))),
        );
    }
}

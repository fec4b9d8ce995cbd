//! A wrong number, truth value, string or starting value.

use ruff_python_ast::{Expr, ExprBinOp, Stmt};
use testpilot_python::{ExprNode, Type, Value, callee, listed, quoted};

use crate::edit::EditRule;
use crate::editor::Editor;
use crate::usage::is_value;

static WRONG_START_VALUE: EditRule = EditRule { id: "edit-wrong-start-value" };
static CONSTANT: EditRule = EditRule { id: "edit-constant" };

fn is_start_value(editor: &Editor, expression: &ExprNode) -> bool {
    editor.statement().node.is_assign_stmt() && expression.parent.is_none_or(Expr::is_tuple_expr)
}

/// One of several fixed values that are listed together. A mistake there is rare, and there are many to try.
pub fn is_in_table(editor: &Editor, expression: &ExprNode) -> bool {
    expression.parent.and_then(|it| Value::of(it, &editor.index.module.text)).is_some_and(|all| all.length() > Some(2))
}

pub fn number(editor: &mut Editor, expression: &ExprNode) {
    let source = &editor.index.module.text;
    if expression.parent.is_some_and(Expr::is_unary_op_expr) {
        return;
    }
    let Some(value) = Value::of(expression.node, source) else { return };
    let Some(old) = value.number() else { return };
    // Changing one of two fixed numbers can make nearly any result fit.
    let is_fixed = |sum: &ExprBinOp| [&sum.left, &sum.right].iter().all(|side| Value::of(side, source).is_some());
    let is_idle_term = |new: f64| new == 0.0 && expression.parent.is_some_and(Expr::is_bin_op_expr);
    let (rule, likelier) = if is_in_table(editor, expression) {
        (&CONSTANT, -9)
    } else if expression.parent.and_then(Expr::as_bin_op_expr).is_some_and(is_fixed) {
        (&CONSTANT, -5)
    } else if is_start_value(editor, expression) {
        (&WRONG_START_VALUE, 1)
    } else {
        (&CONSTANT, 0)
    };
    let show = |new: f64| {
        if matches!(value, Value::Int(_)) && new.fract() == 0.0 { Value::Int(new as i64) } else { Value::Float(new) }
            .to_string()
    };
    let mut others = Vec::new();
    if old.fract() == 0.0 {
        others.extend([(old + 1.0, 13), (old - 1.0, 13), (0.0, 15), (1.0, 15)]);
        others.extend([(-1.0, 19), (2.0, 19), (old + 2.0, 21), (old - 2.0, 21)]);
    }
    if old.abs() >= 10.0 || old.fract() != 0.0 {
        others.extend([(old * 10.0, 20), (old / 10.0, 20)]);
    }
    others.extend(editor.context.numbers.iter().filter_map(Value::number).map(|new| (new, 17)));
    for (new, cost) in others {
        // `x - 0` is better said by dropping the term.
        let unusual = i32::from(new < 0.0 && old >= 0.0 && cost == 13 || is_idle_term(new)) * 3;
        editor.replace(rule, cost - likelier + unusual, expression, &show((new * 1e9).round() / 1e9));
    }
    if is_start_value(editor, expression) {
        for sequence in editor.variables_where(&[], |it| matches!(it, Type::Many(_))) {
            editor.replace(&WRONG_START_VALUE, 15, expression, &format!("{sequence}[0]"));
        }
        for new in ["float('inf')", "float('-inf')"] {
            editor.replace(&WRONG_START_VALUE, 20, expression, new);
        }
    }
}

pub fn truth(editor: &mut Editor, expression: &ExprNode) {
    let is_result = expression.parent.is_none() && editor.statement().node.is_return_stmt();
    match editor.text(expression.node) {
        "True" => editor.replace(&CONSTANT, 13, expression, "False"),
        "False" => editor.replace(&CONSTANT, 13, expression, "True"),
        "'True'" | "\"True\"" => editor.replace(&CONSTANT, 9, expression, "True"),
        "'False'" | "\"False\"" => editor.replace(&CONSTANT, 9, expression, "False"),
        _ => {}
    }
    if is_result && (expression.node.is_literal_expr() || matches!(editor.text(expression.node), "[]" | "()" | "-1")) {
        let failing = editor.context.failures.iter().filter_map(|(.., expected)| expected.as_ref());
        for plain in failing.filter(|it| is_trivial_value(it)).map(Value::to_string).collect::<Vec<_>>() {
            editor.replace(&CONSTANT, 16, expression, &plain);
        }
    }
}

/// A value that says nothing about the example that it came from.
pub fn is_trivial_value(value: &Value) -> bool {
    matches!(value, Value::None | Value::Bool(_) | Value::Int(-1..=1))
        || value.length() == Some(0)
        || value.number() == Some(0.0)
}

pub fn text(editor: &mut Editor, expression: &ExprNode) {
    let Expr::StringLiteral(literal) = expression.node else { return };
    let old = literal.value.to_str();
    if expression.parent.and_then(callee) == Some("input") || old.len() > 80 {
        return;
    }
    let double = editor.text(expression.node).ends_with('"');
    let written =
        |new: &str| if double && !new.contains(['"', '\'']) { quoted(new).replace('\'', "\"") } else { quoted(new) };
    let mut others: Vec<(String, i32)> =
        vec![(old.to_lowercase(), 18), (old.to_uppercase(), 18), (old.trim().to_owned(), 16)];
    if old.chars().count() <= 2 && !old.contains(char::is_alphanumeric) {
        let symbols = editor.context.words.iter().filter(|it| !it.contains(char::is_alphanumeric));
        others.extend([("", 14), (" ", 14), (", ", 19), ("\n", 20)].map(|(new, cost)| (new.to_owned(), cost)));
        others.extend(symbols.map(|symbol| (symbol.clone(), 16)));
        others.extend(old.chars().next().map(|first| (first.to_string(), 15)));
    } else {
        let is_near = |word: &&String| {
            word.len() > 3 && strsim::damerau_levenshtein(&word.to_lowercase(), &old.to_lowercase()) <= 1
        };
        others.extend(editor.context.words.iter().filter(is_near).map(|word| (word.clone(), 13)));
        others.extend([(format!("{old} "), 20), (format!(" {old}"), 21)]);
    }
    // Letters that are looked for, such as the vowels: one may be missing, or one case.
    if old.len() > 2 && old.chars().all(char::is_alphabetic) && expression.parent.is_none_or(Expr::is_compare_expr) {
        others.push((old.to_lowercase() + &old.to_uppercase(), 17));
        let letters = editor
            .context
            .words
            .iter()
            .filter(|it| it.len() == 1 && it.chars().all(char::is_alphabetic) && !old.contains(*it));
        others.extend(letters.map(|letter| (format!("{old}{letter}"), 23)));
    }
    let siblings = editor
        .index
        .expressions_in(editor.scope)
        .iter()
        .filter(|it| it.parent.is_some() == expression.parent.is_some());
    let siblings = siblings
        .filter_map(|it| it.node.as_string_literal_expr())
        .map(|it| it.value.to_str())
        .filter(|it| it.len() < 30);
    others.extend(siblings.take(8).map(|other| (other.to_owned(), 18)));
    for (new, cost) in others {
        if new != old {
            editor.replace(&CONSTANT, cost, expression, &written(&new));
        }
    }
    if old.parse::<i32>().is_ok() {
        editor.replace(&CONSTANT, 13, expression, old);
    }
    if old.contains('{') && !editor.text(expression.node).starts_with(char::is_alphabetic) {
        editor.replace(&CONSTANT, 8, expression, &format!("f{}", editor.text(expression.node)));
    }
}

pub fn empty_value(editor: &mut Editor, expression: &ExprNode) {
    let old = editor.text(expression.node).replace('\'', "\"");
    let empties = [("[]", 14), ("()", 17), ("\"\"", 17), ("{}", 17), ("set()", 17), ("0", 19), ("None", 20)];
    if !is_value(expression) || !empties.iter().any(|(empty, _)| *empty == old) {
        return;
    }
    if is_start_value(editor, expression) {
        for (new, cost) in empties {
            editor.replace(&WRONG_START_VALUE, cost + if old == "0" { 4 } else { 0 }, expression, new);
        }
    } else if matches!(editor.statement().node, Stmt::If(_)) && old != "0" {
        for (new, _) in &empties[..3] {
            editor.replace(&CONSTANT, 18, expression, new);
        }
    }
}

static EXTRA_ITEM: EditRule = EditRule { id: "edit-extra-item" };

pub fn extra_item(editor: &mut Editor, expression: &ExprNode) {
    let (items, open, close) = match expression.node {
        Expr::List(it) => (&it.elts, '[', ']'),
        Expr::Tuple(it) if it.parenthesized => (&it.elts, '(', ')'),
        Expr::Set(it) => (&it.elts, '{', '}'),
        _ => return,
    };
    if !(3..=12).contains(&items.len()) || !is_value(expression) {
        return;
    }
    for dropped in 0..items.len() {
        let kept = items.iter().enumerate().filter(|(at, _)| *at != dropped).map(|(_, item)| editor.text(item));
        editor.replace(&EXTRA_ITEM, 18, expression, &format!("{open}{}{close}", listed(kept)));
    }
}

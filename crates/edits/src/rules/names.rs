//! The wrong variable.

use ruff_python_ast::{Expr, Operator, Stmt};
use ruff_text_size::Ranged;
use testpilot_python::standard::is_builtin;
use testpilot_python::{ExprNode, Statement, Type, call_of, name_of};

use crate::editor::Editor;
use crate::table::*;
use crate::usage::is_value;

pub fn other_variable(editor: &mut Editor, expression: &ExprNode) {
    let Some(old) = name_of(expression.node) else { return };
    let undefined = !editor.is_variable(expression)
        && editor.index.scope_binding(expression, old).is_none()
        && !editor.index.has_star_import;
    if !is_value(expression) {
        let functions = editor
            .index
            .scopes
            .iter()
            .filter(|it| it.parent == Some(0) && it.name != old && editor.index.scopes.len() < 12);
        if expression.parent.is_some_and(Expr::is_call_expr) && !is_builtin(old) {
            for function in functions {
                editor.replace(
                    if undefined { &UNDEFINED_VARIABLE } else { &VARIABLE },
                    UNUSUAL,
                    expression,
                    &function.name,
                );
            }
        }
        return;
    }
    if !(editor.is_variable(expression) || undefined) || old == "self" {
        return;
    }
    let of_type = editor.type_of(expression.node);
    for new in editor.variables(&expression.inner_variables) {
        let new_type = editor.types.of_name(new);
        if undefined && !is_builtin(old) {
            let is_alike = strsim::normalized_levenshtein(old, new) > 0.4;
            editor.replace(&UNDEFINED_VARIABLE, UNUSUAL.when(!is_alike), expression, new);
        } else {
            editor.replace(&VARIABLE, RARE.when(!new_type.fits(&of_type)), expression, new);
        }
    }
}

pub fn other_target(editor: &mut Editor, statement: &Statement) {
    if !matches!(statement.node, Stmt::Assign(_) | Stmt::AugAssign(_)) {
        return;
    }
    let targets = editor
        .index
        .expressions_of(statement)
        .iter()
        .filter_map(|expression| expression.node.as_name_expr().filter(|it| it.ctx.is_store()));
    for target in targets {
        let never_read = editor.unused.contains(target.id.as_str());
        let of_type = editor.types.of_name(&target.id);
        for new in editor.variables_where(&[], |it| it.fits(&of_type)) {
            let (rule, rarity) = if never_read { (&UNDEFINED_VARIABLE, UNUSUAL) } else { (&VARIABLE, LESS_USUAL) };
            editor.swap(rule, rarity, target, new);
        }
    }
}

/// A fixed value or a variable, where something that the function already has to hand was meant.
pub fn other_expression(editor: &mut Editor, expression: &ExprNode) {
    let is_whole_statement = expression.parent.is_none() && editor.statement().node.is_expr_stmt();
    if !is_value(expression)
        || is_whole_statement
        || editor.is_condition(expression)
        || expression.parent.is_some_and(|it| it.is_attribute_expr() || it.is_unary_op_expr())
    {
        return;
    }
    // A remainder is compared with a fixed number.
    if expression.node.is_number_literal_expr()
        && expression.parent.and_then(Expr::as_compare_expr).is_some_and(|it| editor.text(&*it.left).contains('%'))
    {
        return;
    }
    let (of_type, is_name) = (editor.type_of(expression.node), expression.node.is_name_expr());
    if is_name && !editor.is_variable(expression)
        || expression.node.is_string_literal_expr()
            && expression.parent.and_then(testpilot_python::callee) == Some("input")
    {
        return;
    }
    let variables = editor.variables(&expression.inner_variables);
    for new in &variables {
        let new_type = editor.types.of_name(new);
        if !is_name && new_type.fits(&of_type) {
            let is_its_name_in_quotes = editor.text(expression.node).trim_matches(['"', '\'']) == *new;
            editor.replace(&VARIABLE, UNUSUAL.when(!is_its_name_in_quotes), expression, new);
        }
        if of_type.may_be_number() && new_type.is_sized() {
            let is_divisor = expression.parent.and_then(Expr::as_bin_op_expr).is_some_and(|it| {
                matches!(it.op, Operator::Div | Operator::FloorDiv) && std::ptr::eq(&*it.right, expression.node)
            });
            editor.replace(&VARIABLE, UNUSUAL.when(!is_divisor), expression, &format!("len({new})"));
        }
        if is_name && matches!(new_type, Type::Many(_) | Type::Text) && of_type.may_be_number() {
            editor.replace(&VARIABLE, LESS_USUAL, expression, &format!("{new}[{}]", editor.text(expression.node)));
        }
    }
    if is_name && of_type.may_be_number() {
        for new in ["0", "1", "2"] {
            editor.replace(&VARIABLE, RARE, expression, new);
        }
    }
    if matches!(expression.node, Expr::BinOp(_) | Expr::Compare(_) | Expr::StringLiteral(_)) {
        return;
    }
    let is_small = |other: &&ExprNode| {
        let uses_only_known = testpilot_python::words(editor.text(other.node)).all(|word| {
            variables.contains(&word) || word == "self" || !editor.index.scopes[editor.scope].bound.contains(word)
        });
        let simple = matches!(other.node, Expr::Subscript(_) | Expr::Attribute(_) | Expr::BinOp(_))
            || ["max", "min", "ord", "sum"].iter().any(|it| call_of(other.node, it).is_some());
        simple
            && is_value(other)
            && other.node.range().len() < 24.into()
            && uses_only_known
            && editor.type_of(other.node).fits(&of_type)
    };
    let others: Vec<_> = editor.index.expressions_in(editor.scope).iter().take(300).filter(is_small).take(10).collect();
    for other in others {
        editor.replace(&VARIABLE, VERY_RARE, expression, editor.text(other.node));
    }
}

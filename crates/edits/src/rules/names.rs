//! The wrong variable, or the right one in the wrong scope.

use ruff_python_ast::{Expr, Stmt};
use ruff_text_size::Ranged;
use testpilot_python::standard::is_builtin;
use testpilot_python::{ExprNode, Statement, Type, call_of, name_of};

use crate::edit::EditRule;
use crate::editor::Editor;
use crate::usage::{is_value, unread_variables};

static VARIABLE: EditRule = EditRule { id: "edit-variable" };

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
                editor.replace(&VARIABLE, if undefined { 10 } else { 18 }, expression, &function.name);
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
        let cost = if undefined && !is_builtin(old) {
            9 - (4.0 * strsim::normalized_levenshtein(old, new)) as i32
        } else if new_type == of_type || new_type == Type::Unknown || of_type == Type::Unknown {
            15
        } else if new_type.fits(&of_type) {
            16
        } else {
            20
        };
        editor.replace(&VARIABLE, cost, expression, new);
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
        let never_read = unread_variables(editor.index, editor.scope).contains(target.id.as_str());
        let of_type = editor.types.of_name(&target.id);
        for new in editor.variables_where(&[], |it| it.fits(&of_type)) {
            editor.swap(&VARIABLE, if never_read { 10 } else { 16 }, target, new);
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
            editor.replace(&VARIABLE, if expression.node.is_literal_expr() { 19 } else { 20 }, expression, new);
        }
        if of_type.may_be_number() && new_type.is_sized() {
            editor.replace(
                &VARIABLE,
                if expression.parent.is_none() { 18 } else { 20 },
                expression,
                &format!("len({new})"),
            );
        }
        if is_name && matches!(new_type, Type::Many(_) | Type::Text) && of_type.may_be_number() {
            editor.replace(&VARIABLE, 17, expression, &format!("{new}[{}]", editor.text(expression.node)));
        }
    }
    if is_name && of_type.may_be_number() {
        for new in ["0", "1", "2"] {
            editor.replace(&VARIABLE, 22, expression, new);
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
        editor.replace(&VARIABLE, 23, expression, editor.text(other.node));
    }
}

static MISSING_SELF: EditRule = EditRule { id: "edit-missing-self" };

pub fn missing_self(editor: &mut Editor, expression: &ExprNode) {
    let index = editor.index;
    let method = &index.scopes[editor.scope];
    let (Some(class), Some(&"self")) = (method.parent, method.parameters.first()) else { return };
    let fields = index
        .expressions_in(class)
        .iter()
        .filter_map(|it| it.node.as_attribute_expr())
        .filter(|it| name_of(&it.value) == Some("self"));
    let mut fields: Vec<_> = fields.map(|it| it.attr.as_str()).collect();
    fields.sort_unstable();
    fields.dedup();
    match expression.node {
        Expr::Name(name)
            if fields.contains(&name.id.as_str()) || index.scopes[class].bound.contains(name.id.as_str()) =>
        {
            editor.swap(&MISSING_SELF, 9, expression.node, &format!("self.{}", name.id));
        }
        Expr::Name(name) if name.ctx.is_store() && index.scopes[editor.scope].name.ends_with("__init__") => {
            editor.swap(&MISSING_SELF, 11, expression.node, &format!("self.{}", name.id));
        }
        Expr::Attribute(field) if name_of(&field.value) == Some("self") => {
            for other in fields.iter().take(12) {
                editor.swap(
                    &VARIABLE,
                    15 - (5.0 * strsim::normalized_levenshtein(other, &field.attr)) as i32,
                    expression.node,
                    &format!("self.{other}"),
                );
            }
            if editor.variables(&[]).contains(&field.attr.as_str()) {
                editor.swap(&VARIABLE, 15, expression.node, &field.attr);
            }
        }
        _ => {}
    }
}

static MISSING_GLOBAL: EditRule = EditRule { id: "edit-missing-global" };

pub fn missing_global(editor: &mut Editor, statement: &Statement) {
    let own = &editor.index.scopes[editor.scope];
    for name in own
        .variables
        .iter()
        .filter(|name| editor.opens_function() && !own.parameters.contains(name))
        .collect::<Vec<_>>()
    {
        let outer = editor
            .index
            .visible_scopes(editor.scope)
            .skip(1)
            .find(|at| editor.index.scopes[*at].variables.contains(name));
        if let Some(declaration) = outer.map(|at| format!("{} {name}", if at == 0 { "global" } else { "nonlocal" })) {
            editor.add(&MISSING_GLOBAL, 11, vec![editor.before(statement.node, &declaration)], name, &declaration);
        }
    }
}

static SHARED_DEFAULT: EditRule = EditRule { id: "edit-shared-default" };

pub fn shared_default(editor: &mut Editor, statement: &Statement) {
    let Some(function) = editor.index.scopes[editor.scope].function else { return };
    if !editor.opens_function() {
        return;
    }
    for parameter in function.parameters.iter() {
        if parameter.default().is_some_and(|it| it.is_list_expr() || it.is_dict_expr()) {
            let copy = format!("{0} = {0} or {0}.copy()", parameter.name());
            editor.add(&SHARED_DEFAULT, 11, vec![editor.before(statement.node, &copy)], parameter.name(), &copy);
        }
    }
}

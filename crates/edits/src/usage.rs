//! How variables and expressions are used.

use std::collections::HashSet;

use ruff_python_ast::Expr;
use testpilot_python::{ExprNode, Index, Value, name_of};

/// The variables of a scope that are set and never read.
pub fn unread_variables<'a>(index: &Index<'a>, scope: usize) -> HashSet<&'a str> {
    let is_read = |expression: &&ExprNode| {
        let only_filled = expression
            .parent
            .and_then(Expr::as_attribute_expr)
            .is_some_and(|it| ["append", "add"].contains(&it.attr.as_str()));
        expression.node.as_name_expr().is_some_and(|name| name.ctx.is_load()) && !only_filled
    };
    let read: HashSet<_> =
        index.expressions_in(scope).iter().filter(is_read).filter_map(|expression| name_of(expression.node)).collect();
    let own = &index.scopes[scope];
    own.variables
        .iter()
        .copied()
        .filter(|name| !read.contains(name) && !name.starts_with('_') && *name != "self" && !own.shared.contains(name))
        .collect()
}

/// Whether the expression gives a value, as opposed to being assigned to, called, or a slice's bounds.
pub fn is_value(expression: &ExprNode) -> bool {
    let is_called =
        expression.parent.and_then(Expr::as_call_expr).is_some_and(|call| std::ptr::eq(&*call.func, expression.node));
    !is_called
        && match expression.node {
            Expr::Name(it) => it.ctx.is_load(),
            Expr::Attribute(it) => it.ctx.is_load(),
            Expr::Subscript(it) => it.ctx.is_load(),
            Expr::Tuple(it) => it.ctx.is_load(),
            Expr::List(it) => it.ctx.is_load(),
            Expr::Generator(it) => it.parenthesized,
            other => !matches!(other, Expr::Slice(_) | Expr::Starred(_) | Expr::Lambda(_) | Expr::Yield(_)),
        }
}

/// A value that says nothing about the example that it came from.
pub fn is_trivial_value(value: &Value) -> bool {
    matches!(value, Value::None | Value::Bool(_) | Value::Int(-1..=1))
        || value.length() == Some(0)
        || value.number() == Some(0.0)
}

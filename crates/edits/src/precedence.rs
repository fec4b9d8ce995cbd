//! Where an expression needs brackets.

use ruff_python_ast::{Expr, Operator, OperatorPrecedence};
use testpilot_python::ExprNode;

/// How tightly the expression's text binds.
pub fn precedence(expr: &Expr) -> OperatorPrecedence {
    match expr {
        Expr::Tuple(tuple) if !tuple.parenthesized => OperatorPrecedence::None,
        Expr::Generator(generator) if !generator.parenthesized => OperatorPrecedence::None,
        // `(*items)` is a syntax error.
        Expr::Starred(_) => OperatorPrecedence::Atomic,
        other => OperatorPrecedence::from_expr(other),
    }
}

/// Whether `new` needs brackets to stand in the place of `old`.
pub fn binds_too_loosely(new: &Expr, old: &ExprNode) -> bool {
    let Some(parent) = old.parent else { return false };
    let (inner, outer) = (precedence(new), precedence(parent));
    let is_old = |expr: &Expr| std::ptr::eq(expr, old.node);
    match parent {
        // `a - (b - c)` and `(a ** b) ** c` go against the way that their operator groups.
        Expr::BinOp(it) if is_old(&it.right) != (it.op == Operator::Pow) => inner <= outer,
        Expr::BinOp(_) | Expr::UnaryOp(_) | Expr::BoolOp(_) => inner < outer,
        Expr::Compare(_) | Expr::If(_) => inner <= outer,
        Expr::Attribute(_) | Expr::Await(_) => inner < OperatorPrecedence::CallAttribute,
        Expr::Subscript(it) if is_old(&it.value) => inner < OperatorPrecedence::CallAttribute,
        _ => inner == OperatorPrecedence::None,
    }
}

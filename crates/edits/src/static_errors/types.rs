//! The types that no input can change.

use ruff_python_ast::{Expr, Operator, Stmt};
use testpilot_python::{ExprNode, Index, Type, call_of, callee, name_of};

/// Every value that a variable is given, if it only gets them from plain assignments and `range` loops.
pub fn assigned_values<'a>(index: &'a Index, expression: &ExprNode, name: &str) -> Option<Vec<&'a Expr>> {
    let scope = index
        .scope_binding(expression, name)
        .filter(|at| !index.scopes[*at].parameters.contains(&name) && !expression.inner_variables.contains(&name))?;
    let stores = index.expressions_in(scope).iter().filter(|it| it.sets(name));
    let value = |store: &'a ExprNode| match index.statements[store.statement].node {
        Stmt::Assign(it) if store.parent.is_none() => Some(Some(&*it.value)),
        Stmt::For(it) if store.parent.is_none() => call_of(&it.iter, "range")?.first().map(|_| Some(&*it.iter)),
        Stmt::AugAssign(it) if it.op != Operator::Mult => Some(None),
        _ => None,
    };
    let values: Vec<_> = stores
        .filter(|it| index.scope_binding(it, name) == Some(scope))
        .map(value)
        .collect::<Option<Vec<_>>>()?
        .into_iter()
        .flatten()
        .collect();
    (!values.is_empty()).then_some(values)
}

/// Unlike `Types`, this answers only when no input could make it otherwise.
pub fn static_type(index: &Index, expression: &ExprNode, expr: &Expr, depth: usize) -> Type {
    let of = |inner: &Expr| if depth < 6 { static_type(index, expression, inner, depth + 1) } else { Type::Unknown };
    let agreed = |types: Vec<Type>| if types.contains(&Type::Unknown) { Type::Unknown } else { Type::common(types) };
    match expr {
        Expr::StringLiteral(_) | Expr::FString(_) => Type::Text,
        Expr::NumberLiteral(it) => {
            if it.value.is_int() {
                Type::Int
            } else {
                Type::Float
            }
        }
        Expr::BinOp(it) if it.op == Operator::Add => agreed(vec![of(&it.left), of(&it.right)]),
        Expr::BinOp(it) => {
            Some(agreed(vec![of(&it.left), of(&it.right)])).filter(Type::is_number).unwrap_or(Type::Unknown)
        }
        Expr::Name(name) => {
            let values = assigned_values(index, expression, &name.id).filter(|values| values.len() < 6 && depth < 4);
            values.map_or(Type::Unknown, |values| {
                agreed(
                    values
                        .into_iter()
                        .map(|it| if call_of(it, "range").is_some() { Type::Int } else { of(it) })
                        .collect(),
                )
            })
        }
        Expr::Call(call) => match name_of(&call.func).filter(|name| index.scope_binding(expression, name).is_none()) {
            Some("input" | "str") => Type::Text,
            Some("int" | "len") => Type::Int,
            Some("float") => Type::Float,
            None if matches!(callee(expr), Some("strip" | "lower" | "upper")) => {
                call.func.as_attribute_expr().map_or(Type::Unknown, |it| of(&it.value))
            }
            _ => Type::Unknown,
        },
        _ => Type::Unknown,
    }
}

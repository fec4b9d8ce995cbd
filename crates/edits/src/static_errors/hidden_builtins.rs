//! A variable with the name of a built-in function that is still needed.

use ruff_python_ast::{Expr, Stmt};
use ruff_text_size::Ranged;
use testpilot_python::standard::is_builtin;
use testpilot_python::{ExprNode, Index, callee, name_of, words};
use testpilot_report::msg;

use super::{StaticError, always_runs, error_would_show};

const BETTER_NAMES: [(&str, &str); 8] = [
    ("sum", "total"),
    ("max", "largest"),
    ("min", "smallest"),
    ("len", "length"),
    ("list", "items"),
    ("str", "text"),
    ("input", "typed"),
    ("sorted", "in_order"),
];

pub fn hidden_builtins(index: &Index) -> Vec<StaticError> {
    let mut found = Vec::new();
    for (at, scope) in index.scopes.iter().enumerate().filter(|(at, scope)| *at == 0 || scope.function.is_some()) {
        for &name in scope.variables.iter().filter(|name| is_builtin(name) && !scope.parameters.contains(name)) {
            let is_it = |it: &&ExprNode| {
                name_of(it.node) == Some(name)
                    && !it.inner_variables.contains(&name)
                    && index.scope_binding(it, name) == Some(at)
            };
            let (calls, others): (Vec<_>, Vec<_>) =
                index.expressions_in(at).iter().filter(is_it).partition(|it| is_called(it));
            let stores: Vec<_> =
                others.iter().filter(|it| it.node.as_name_expr().is_some_and(|it| it.ctx.is_store())).collect();
            let is_deleted = others.iter().any(|it| it.node.as_name_expr().is_some_and(|it| it.ctx.is_del()));
            let Some(first) = stores.first().filter(|_| !is_deleted && stores.iter().all(|it| stores_data(index, it)))
            else {
                continue;
            };
            // At the top level the built-in is there until the variable is set. In a function it is hidden throughout.
            let is_hidden = |call: &&&ExprNode| {
                let shares_a_loop = index
                    .loops_around(call.statement)
                    .any(|it| index.loops_around(first.statement).any(|other| other == it));
                let comes_later = index.scope_of(call) == 0 && (call.statement > first.statement || shares_a_loop);
                (at != 0 || comes_later) && error_would_show(index, call)
            };
            let Some(call) = calls.iter().find(is_hidden) else { continue };
            let better = BETTER_NAMES.iter().filter(|(old, _)| *old == name).map(|(_, new)| (*new).to_owned());
            let mut choices = better.chain([format!("my_{name}"), format!("{name}_value")]);
            let Some(new) = choices.find(|new| !words(&index.module.text).any(|word| word == new)) else { continue };
            let (line, call_line) = (index.module.line_of(first.node.start()), index.module.line_of(call.node.start()));
            let is_shared = index.scopes.iter().any(|it| it.shared.contains(&name));
            found.push(StaticError {
                line,
                message: msg!("static-hidden-builtin", line, call_line, name, new = &new),
                missing_import: None,
                repair: if is_shared {
                    Vec::new()
                } else {
                    others.iter().map(|it| (it.node.range(), new.clone())).collect()
                },
                always_runs: always_runs(index, call) && always_runs(index, first),
            });
        }
    }
    found
}

fn is_called(expression: &ExprNode) -> bool {
    expression.parent.and_then(Expr::as_call_expr).is_some_and(|call| std::ptr::eq(&*call.func, expression.node))
}

/// `input = sys.stdin.readline` hides a built-in on purpose, with something that can be called.
fn stores_data(index: &Index, store: &ExprNode) -> bool {
    let value = match index.statements[store.statement].node {
        Stmt::Assign(it) if store.parent.is_none() => &*it.value,
        other => return other.is_aug_assign_stmt(),
    };
    let gives_data = "input int float str list dict set tuple sum min max len sorted round abs split strip lower upper";
    match value {
        Expr::Call(_) => callee(value).is_some_and(|name| gives_data.split(' ').any(|it| it == name)),
        Expr::Subscript(_) | Expr::Name(_) => {
            !["input", "print", "range", "open"].contains(&name_of(store.node).unwrap_or_default())
                && index.scope_named(index.module.slice(value)).is_none()
                && !is_builtin(index.module.slice(value))
        }
        other => !matches!(
            other,
            Expr::Lambda(_) | Expr::Attribute(_) | Expr::If(_) | Expr::BoolOp(_) | Expr::NoneLiteral(_)
        ),
    }
}

//! An outer variable that a function changes without declaring it.

use ruff_python_ast::Stmt;
use ruff_text_size::{Ranged, TextRange};
use testpilot_python::{ExprNode, Index, is_docstring, name_of};
use testpilot_report::msg;

use super::{StaticError, always_runs};

/// `total += n` in a function that never gives `total` a first value, where the file has a `total`.
pub fn undeclared_globals(index: &Index) -> Vec<StaticError> {
    let mut found = Vec::new();
    for (at, scope) in index.scopes.iter().enumerate().filter(|(at, _)| index.visible_scopes(*at).count() == 2) {
        let Some(first) = scope.function.and_then(|def| def.body.iter().find(|it| !is_docstring(it))) else { continue };
        let is_outer = |name: &&&str| {
            index.scopes[0].variables.contains(name) && !scope.parameters.contains(name) && !scope.shared.contains(name)
        };
        for name in scope.variables.iter().filter(is_outer) {
            let stores: Vec<_> =
                index.expressions_in(at).iter().filter(|it| index.scope_of(it) == at && it.sets(name)).collect();
            let builds_on_itself = |store: &&ExprNode| match index.statements[store.statement].node {
                Stmt::Assign(it) => it.value.as_bin_op_expr().is_some_and(|sum| name_of(&sum.left) == Some(name)),
                other => other.is_aug_assign_stmt(),
            };
            let Some(expression) = stores.first() else { continue };
            if !stores.iter().all(builds_on_itself) || !index.module.stands_alone(first) {
                continue;
            }
            let line = index.module.line_of(expression.node.start());
            // Inside a loop, the author may instead have forgotten to start a total of the function's own.
            let is_clear = index.loops_around(expression.statement).next().is_none();
            let declaration = (
                TextRange::empty(index.module.whole_lines(first).start()),
                format!("{}global {name}\n", index.module.indent_of(first)),
            );
            found.push(StaticError {
                line,
                message: msg!("static-missing-global", line, name = *name),
                missing_import: None,
                repair: if is_clear { vec![declaration] } else { Vec::new() },
                always_runs: always_runs(index, expression),
            });
        }
    }
    found
}

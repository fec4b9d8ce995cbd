//! Mistakes that no input avoids: a name that does not exist, a method that cannot be called, and text mixed with numbers.

mod globals;
mod hidden_builtins;
mod methods;
mod names;
mod products;
mod spelling;
#[cfg(test)]
mod tests;
mod text_and_numbers;
mod types;

use ruff_text_size::{Ranged, TextRange};
use testpilot_python::{ExprNode, Index, is_main_guard, leaves_block};
use testpilot_report::Message;

pub use types::assigned_values;

type Splices = Vec<(TextRange, String)>;

#[derive(Clone, Debug)]
pub struct StaticError {
    pub line: u32,
    /// It has a [`Message::hint`].
    pub message: Message,
    /// Empty if there is no one clear repair.
    pub repair: Splices,
    /// Otherwise the line is in a branch that might never be taken.
    pub always_runs: bool,
    /// The module that the line imports and Python lacks. It is no error if the user has a file of that name.
    pub missing_import: Option<String>,
}

/// `crashes` are the messages of the errors that cases ended with.
pub fn static_errors(index: &Index, crashes: &[&str]) -> Vec<StaticError> {
    let mut all = names::undefined_names(index);
    all.extend(spelling::misspelt_imports(index));
    all.extend(spelling::misspelt_methods(index));
    all.extend(globals::undeclared_globals(index));
    all.extend(hidden_builtins::hidden_builtins(index));
    all.extend(methods::missing_self(index, crashes));
    all.extend(methods::misspelt_special_names(index));
    all.extend(text_and_numbers::text_and_numbers(index));
    all.extend(products::numbers_called(index));
    all.sort_by_key(|error| error.line);
    all
}

/// Whether an error here would show: the line is not dead, and nothing around it catches errors.
fn error_would_show(index: &Index, expression: &ExprNode) -> bool {
    index.ancestors(expression.statement).map(|at| &index.statements[at]).all(|statement| {
        let catches = statement.node.as_try_stmt().is_some_and(|it| {
            it.body.iter().any(|inner| inner.range().contains_range(expression.node.range()))
                && it.handlers.iter().filter_map(|it| it.as_except_handler()).any(|handler| {
                    handler.type_.as_ref().is_none_or(|kind| {
                        ["NameError", "TypeError", "Exception"]
                            .iter()
                            .any(|name| index.module.slice(&**kind).contains(name))
                    })
                })
        });
        let expects_error = statement
            .node
            .as_with_stmt()
            .is_some_and(|it| it.items.iter().any(|item| index.module.slice(item).to_lowercase().contains("raises")));
        !catches
            && !expects_error
            && (statement.parent.is_none() || !statement.block[..statement.position].iter().any(leaves_block))
    })
}

fn always_runs(index: &Index, expression: &ExprNode) -> bool {
    let scope = index.scope_of(expression);
    let branches =
        |at: usize| index.statements[at].node.is_if_stmt() && !is_main_guard(index.module, index.statements[at].node);
    !index.ancestors(expression.statement).skip(1).take_while(|at| index.statements[*at].scope == scope).any(branches)
}

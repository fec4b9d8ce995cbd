//! The edit rules. Each is a function that proposes edits and their costs, with its `EditRule` above it.
//!
//! To add one:
//! 1. Write the `EditRule` and the function in the file for its family, and list the function below.
//! 2. Give its id a sentence and a `.hint` in `crates/report/locales/*/edits.ftl`.
//! 3. Add a row to `MISTAKES` in `tests.rs`.

mod bounds;
mod calls;
mod conditions;
mod flow;
mod literals;
mod missing;
mod names;
mod operators;
mod placement;
mod repeated;
mod results;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use ruff_python_ast::Stmt;
use testpilot_python::{ExprNode, Index, Statement, is_docstring, is_main_guard};

use crate::context::EditContext;
use crate::edit::Edit;
use crate::editor::Editor;

type OnExpression = fn(&mut Editor, &ExprNode);
type OnStatement = fn(&mut Editor, &Statement);

const ON_EXPRESSION: &[OnExpression] = &[
    operators::comparison,
    operators::arithmetic,
    operators::and_or,
    operators::grouping,
    operators::sign,
    operators::operand_order,
    operators::extra_operand,
    bounds::off_by_one,
    bounds::range_start,
    bounds::slice,
    literals::number,
    literals::truth,
    literals::text,
    literals::empty_value,
    literals::extra_item,
    names::other_variable,
    names::other_expression,
    names::missing_self,
    calls::other_function,
    calls::missing_call,
    calls::extra_call,
    calls::brackets,
    calls::lost_order,
    calls::one_item_only,
    calls::arguments,
    calls::text_as_number,
    conditions::negated,
    conditions::incomplete_or,
    conditions::emptiness,
    conditions::missing_part,
    results::formula,
];

const ON_STATEMENT: &[OnStatement] = &[
    operators::assignment,
    operators::backwards_assignment,
    names::other_target,
    names::missing_global,
    names::shared_default,
    results::dropped,
    results::returns_none,
    results::print_or_return,
    results::opposite_answers,
    results::lost_in_swap,
    flow::jump,
    flow::keyword,
    flow::changed_while_looping,
    flow::loop_source,
    placement::indentation,
    placement::else_inside_loop,
    placement::order,
    placement::extra_statement,
    placement::extra_statements,
    placement::extra_condition,
    missing::final_return,
    missing::guard,
    missing::progress,
    missing::start_value,
    missing::condition,
    missing::loop_break,
    missing::else_break,
];

/// Statements with more expressions than this are tables of data.
const MAX_EXPRESSIONS: usize = 120;

/// Every edit of the statements to which `suspicion` gives an extra cost.
pub fn all_edits(index: &Index, context: &EditContext, suspicion: &dyn Fn(usize) -> Option<i32>) -> Vec<Edit> {
    let mut by_scope: BTreeMap<usize, Vec<(usize, i32)>> = BTreeMap::new();
    for (at, statement) in index.statements.iter().enumerate().filter(|(_, it)| is_editable(index, it)) {
        if let Some(extra) = suspicion(at) {
            by_scope.entry(statement.scope).or_default().push((at, extra));
        }
    }
    let mut all = Vec::new();
    for (scope, statements) in by_scope {
        let mut editor = Editor::new(index, context, scope);
        for (at, extra) in statements {
            let (statement, first) = (&index.statements[at], editor.edits.len());
            editor.at = at;
            if !statement.node.is_function_def_stmt() {
                for expression in index.expressions_of(statement).iter().take(MAX_EXPRESSIONS) {
                    for propose in ON_EXPRESSION {
                        propose(&mut editor, expression);
                    }
                }
                if index.module.stands_alone(statement.node) || statement.node.is_return_stmt() {
                    for propose in ON_STATEMENT {
                        propose(&mut editor, statement);
                    }
                }
            }
            for edit in &mut editor.edits[first..] {
                edit.cost += extra;
            }
        }
        let repeated = repeated::combine_repeated(&editor.edits);
        all.extend(editor.edits.into_iter().chain(repeated));
    }
    all
}

/// Signatures, docstrings, imports and the program's own asserts are never edited.
fn is_editable(index: &Index, statement: &Statement) -> bool {
    let fixed = matches!(
        statement.node,
        Stmt::Assert(_)
            | Stmt::Import(_)
            | Stmt::ImportFrom(_)
            | Stmt::ClassDef(_)
            | Stmt::Global(_)
            | Stmt::Nonlocal(_)
    );
    !fixed && !is_docstring(statement.node) && !is_main_guard(index.module, statement.node)
}

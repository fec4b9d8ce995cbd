//! Takes an editor to each statement that may be edited.

use std::collections::BTreeMap;

use ruff_python_ast::Stmt;
use testpilot_python::{Index, Statement, is_docstring, is_main_guard};

use crate::context::EditContext;
use crate::edit::Edit;
use crate::editor::Editor;
use crate::repeated::combine_repeated;

/// Calls `propose` with the editor at each statement to which `suspicion` gives an extra cost, and adds that cost.
pub fn for_each_statement<'a>(
    index: &'a Index<'a>,
    context: &'a EditContext,
    suspicion: &dyn Fn(usize) -> Option<i32>,
    propose: &mut dyn FnMut(&mut Editor<'a>),
) -> Vec<Edit> {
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
            let first = editor.edits.len();
            editor.at = at;
            propose(&mut editor);
            for edit in &mut editor.edits[first..] {
                edit.cost += extra;
            }
        }
        let repeated = combine_repeated(&editor.edits);
        all.extend(editor.edits.into_iter().chain(repeated));
    }
    all
}

/// Docstrings, imports and the program's own asserts are never edited, nor is a signature but for a shared default.
fn is_editable(index: &Index, statement: &Statement) -> bool {
    let fixed = matches!(
        statement.node,
        Stmt::Assert(_)
            | Stmt::Import(_)
            | Stmt::ImportFrom(_)
            | Stmt::ClassDef(_)
            | Stmt::FunctionDef(_)
            | Stmt::Global(_)
            | Stmt::Nonlocal(_)
    );
    !fixed && !is_docstring(statement.node) && !is_main_guard(index.module, statement.node)
}

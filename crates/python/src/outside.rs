//! Which code can reach outside the program: files, other programs, or code made from text.

use std::collections::HashSet;

use ruff_python_ast::Stmt;

use crate::index::{ExprNode, Index, imported_names};
use crate::module::name_of;

const MODULES: [&str; 16] = [
    "os",
    "shutil",
    "pathlib",
    "subprocess",
    "glob",
    "tempfile",
    "sqlite3",
    "shelve",
    "dbm",
    "zipfile",
    "tarfile",
    "io",
    "codecs",
    "platform",
    "importlib",
    "webbrowser",
];
const BUILTINS: [&str; 4] = ["open", "eval", "exec", "__import__"];

impl Index<'_> {
    /// The functions that can, and the empty name if the top level can. `own_modules` are taken to be able to.
    ///
    /// Opening a file that the code itself names does not count: no input can steer that.
    pub fn reaching_outside(&self, own_modules: &[&str]) -> HashSet<&str> {
        let is_outward = |module: &str| {
            module.split('.').next().is_some_and(|it| MODULES.contains(&it) || own_modules.contains(&it))
        };
        let imports_one = |statement: &&Stmt| match statement {
            Stmt::Import(it) => it.names.iter().any(|alias| is_outward(&alias.name)),
            Stmt::ImportFrom(it) => it.module.as_ref().is_none_or(|name| is_outward(name)),
            _ => false,
        };
        let imported = self.statements.iter().map(|it| it.node).filter(imports_one).flat_map(imported_names);
        let names: HashSet<_> = imported.chain(BUILTINS).collect();
        let reaches = |expression: &&ExprNode| {
            let first_argument = expression.parent.and_then(|it| it.as_call_expr()?.arguments.args.first());
            let is_fixed = |name: &str| name == "open" && first_argument.is_some_and(|it| it.is_string_literal_expr());
            name_of(expression.node).is_some_and(|name| names.contains("*") || names.contains(name) && !is_fixed(name))
        };
        self.expressions
            .iter()
            .filter(reaches)
            .map(|expression| self.function_name(self.scope_of(expression)).unwrap_or_default())
            .collect()
    }
}

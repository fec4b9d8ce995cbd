//! How an export gets at the program: as plainly as is safe.

use std::collections::BTreeSet;

use ruff_python_ast::{Expr, Stmt};

use super::Contents;
use super::helpers::{self, names_in};
use testpilot_python::{self as python, Index, Module, callee, is_docstring};

/// Modules through which a program cannot change a file.
const HARMLESS_MODULES: &str = "__future__ abc array asyncio bisect calendar cmath collections copy dataclasses datetime \
    decimal doctest enum fractions functools getpass hashlib heapq itertools json math numbers operator pprint random re \
    statistics string sys textwrap time typing unicodedata unittest";
const BUILT_IN_MODULES: &str = "array atexit binascii builtins cmath errno gc itertools marshal math select sys time \
    tkinter unicodedata zlib test";

#[derive(Debug, PartialEq)]
pub enum Access {
    /// `from NAME import …`
    Names(BTreeSet<String>),
    /// Imported anew for each test.
    Fresh,
    /// Opened by its path, without the top-level part that talks to a person.
    Loader,
}

impl Access {
    /// `used` are the names that the tests take from the program.
    pub fn choose(contents: &Contents, texts: &[Index; 2], used: BTreeSet<String>, uses_files: bool) -> Self {
        let [submitted, repaired] = texts;
        let is_fixed_only_in_functions = || top_level(submitted.module) == top_level(repaired.module);
        let is_importable = module_name(contents).is_some()
            && !contents.has_load_errors
            && !repaired.is_for_a_judge()
            && !contents.entries.iter().any(|entry| entry.case.has_driver())
            && only_defines(repaired)
            && (!submitted.module.is_valid() || is_fixed_only_in_functions());
        let is_plain = |name: &String| {
            let means_something = ["test", "Test", "setup", "teardown", "pytest"].iter().any(|it| name.starts_with(it));
            repaired.scopes[0].bound.contains(name.as_str()) && !means_something && !helpers::is_reserved(name)
        };
        match is_importable {
            false => Self::Loader,
            // A syntax error at the top of the test file would stop pytest before any test.
            true if !submitted.module.is_valid() => Self::Fresh,
            // `from time import sleep` must come after the fixture that replaces it.
            true if repaired.mentions(&["sleep", "getpass"]) => Self::Fresh,
            true if contents.entries.iter().any(|entry| entry.case.doctest.is_some()) => Self::Fresh,
            true if uses_files || repaired.is_stateful() || !used.iter().all(is_plain) => Self::Fresh,
            true => Self::Names(used),
        }
    }
}

/// The name that `import` would take for the program and for nothing else.
pub fn module_name(contents: &Contents) -> Option<&str> {
    let is_taken =
        |name: &str| testpilot_sandbox::library_has(name) || BUILT_IN_MODULES.split(' ').any(|it| it == name);
    contents.name.strip_suffix(".py").filter(|name| {
        name.is_ascii()
            && python::is_name(name)
            && !name.starts_with('_')
            && Module::new(format!("import {name}")).is_valid()
            && !is_taken(name)
            && contents.package.is_none()
    })
}

/// Whether the code might write to a file.
pub fn may_touch_files(index: &Index) -> bool {
    let imports = crate::project::imports(index);
    let is_harmless = |module: &str| HARMLESS_MODULES.split(' ').any(|it| module.split('.').next() == Some(it));
    imports.iter().any(|(module, _)| !is_harmless(module))
        || names_in(index.module).any(|name| ["open", "Path", "exec", "eval", "__import__"].contains(&name))
}

fn top_level(module: &Module) -> Vec<&str> {
    let others = module.body().iter().filter(|it| !it.is_function_def_stmt() && !it.is_class_def_stmt());
    others.filter(|it| !is_guarded(module, it)).map(|it| module.slice(it)).collect()
}

fn is_guarded(module: &Module, statement: &Stmt) -> bool {
    statement.as_if_stmt().is_some_and(|guard| {
        let test = module.slice(&*guard.test).replace('\'', "\"").replace(' ', "");
        test == "__name__==\"__main__\"" && guard.elif_else_clauses.is_empty()
    })
}

/// Whether importing it only defines things.
fn only_defines(index: &Index) -> bool {
    let builds_a_value = |expr: &Expr| {
        let makers = "dict float frozenset int len list range set sorted str tuple zip Counter Decimal Fraction TypeVar \
            compile defaultdict deque namedtuple";
        let is_maker = |name| makers.split(' ').any(|it| it == name) && index.scope_named(name).is_none();
        (!expr.is_call_expr() || callee(expr).is_some_and(is_maker))
            && !expr.as_attribute_expr().is_some_and(|it| matches!(it.attr.as_str(), "argv" | "stdin"))
    };
    let mut statements = index.statements.iter().filter(|it| it.parent.is_none());
    index.module.is_valid()
        && statements.all(|statement| match statement.node {
            Stmt::FunctionDef(_) | Stmt::ClassDef(_) | Stmt::Import(_) | Stmt::ImportFrom(_) | Stmt::Pass(_) => true,
            Stmt::Assign(_) | Stmt::AnnAssign(_) => {
                index.expressions_of(statement).iter().all(|it| builds_a_value(it.node))
            }
            other => is_docstring(other) || is_guarded(index.module, other),
        })
}

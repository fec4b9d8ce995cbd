//! The pytest and unittest tests that stand in a program's own file.

use ruff_python_ast::{Stmt, StmtClassDef, StmtFunctionDef};
use ruff_text_size::Ranged;

use crate::module::{Module, is_docstring};
use crate::text::words;

const PYTEST_FIXTURES: [&str; 8] =
    ["capsys", "capfd", "caplog", "monkeypatch", "tmp_path", "tmpdir", "recwarn", "request"];
const SET_UP_FUNCTIONS: [&str; 6] =
    ["setup_module", "teardown_module", "setup_function", "teardown_function", "setUpModule", "tearDownModule"];

impl Module {
    /// The top-level definitions that take pytest to run. A function of bare asserts does not: each is a case.
    pub fn own_tests(&self) -> Vec<&Stmt> {
        let mut fixtures = Vec::from(PYTEST_FIXTURES);
        for def in self.body().iter().filter_map(Stmt::as_function_def_stmt) {
            if self.is_decorated_with(def, "fixture") {
                fixtures.push(&def.name);
            }
        }
        let (mut found, mut classes) = (Vec::new(), Vec::new());
        for statement in self.body() {
            match statement {
                Stmt::ClassDef(class) if self.is_test_class(class, &classes) => classes.push(class.name.as_str()),
                Stmt::FunctionDef(def) if self.is_test_function(def, &fixtures) => {}
                _ => continue,
            }
            found.push(statement);
        }
        found
    }

    /// Only [`Self::own_tests`], each on its own line. None if there are none.
    pub fn text_of_own_tests(&self) -> Option<String> {
        let (mut text, mut line) = (String::new(), 1);
        for statement in self.own_tests() {
            text += &"\n".repeat(self.line_of(statement.start()).saturating_sub(line) as usize);
            text += self.slice(statement);
            line = self.line_of(statement.end());
        }
        (!text.is_empty()).then(|| text + "\n")
    }

    fn is_test_class(&self, class: &StmtClassDef, earlier: &[&str]) -> bool {
        let inherits = class.bases().iter().map(|base| self.slice(base));
        let mut inherits = inherits.filter(|base| base.ends_with("TestCase") || earlier.contains(base));
        let mut methods = class.body.iter().filter_map(Stmt::as_function_def_stmt);
        inherits.next().is_some()
            || class.name.starts_with("Test") && methods.any(|def| def.name.starts_with("test") && self.asserts(def))
    }

    fn is_test_function(&self, def: &StmtFunctionDef, fixtures: &[&str]) -> bool {
        if self.is_decorated_with(def, "fixture") || SET_UP_FUNCTIONS.contains(&def.name.as_str()) {
            return true;
        }
        if !def.name.starts_with("test") || !self.asserts(def) || def.is_async {
            return false;
        }
        let is_plain = |it: &Stmt| matches!(it, Stmt::Assert(_) | Stmt::Assign(_) | Stmt::Expr(_));
        if self.is_decorated_with(def, "parametrize") || self.is_decorated_with(def, "patch") {
            true
        } else if def.parameters.is_empty() {
            !def.decorator_list.is_empty() || !def.body.iter().all(is_plain)
        } else {
            def.parameters.iter().all(|parameter| fixtures.contains(&parameter.name().as_str()))
        }
    }

    fn is_decorated_with(&self, def: &StmtFunctionDef, name: &str) -> bool {
        def.decorator_list.iter().any(|decorator| words(self.slice(decorator)).any(|word| word == name))
    }

    fn asserts(&self, def: &StmtFunctionDef) -> bool {
        let mut code = def.body.iter().filter(|it| !is_docstring(it)).flat_map(|it| words(self.slice(it)));
        code.any(|word| word.starts_with("assert") || word == "pytest")
    }
}

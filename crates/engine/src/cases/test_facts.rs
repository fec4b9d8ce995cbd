//! What a user's test does, read from its syntax tree.

use std::collections::HashSet;

use lazy_regex::regex;
use ruff_python_ast::{CmpOp, Expr, Stmt};
use ruff_text_size::Ranged;
use testpilot_python::{Index, callee};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct TestFacts {
    /// All of it, where a report quotes only its start.
    pub source: String,
    /// `assert` statements, and calls such as `assertEqual`.
    pub assertions: usize,
    /// It, or a function of its file that it calls, can fail on purpose.
    pub checks_something: bool,
    pub expects_exception: bool,
    /// The right side, if its only assertion is `assert call(…) == value`.
    pub expected: Option<String>,
}

impl TestFacts {
    /// `statement` is the test's `def`, by its place in the index.
    pub fn read(index: &Index, statement: usize) -> Self {
        let asserts: Vec<_> = statements_under(index, statement).filter_map(Stmt::as_assert_stmt).collect();
        let called = names_called(index, statement);
        let assertions = asserts.len() + called.iter().filter(|name| name.contains("assert")).count();
        let expected = match asserts[..] {
            [only] if assertions == 1 => {
                compared_with_call(&only.test).map(|value| index.module.slice(value).to_owned())
            }
            _ => None,
        };
        Self {
            source: index.module.slice(index.statements[statement].node).to_owned(),
            checks_something: checks_something(index, statement, &mut HashSet::new()),
            expects_exception: called.iter().any(|name| *name == "raises" || name.starts_with("assertRaises")),
            assertions,
            expected,
        }
    }
}

fn statements_under<'a>(index: &Index<'a>, statement: usize) -> impl Iterator<Item = &'a Stmt> {
    let range = index.statements[statement].node.range();
    index.statements[statement..]
        .iter()
        .map(|inner| inner.node)
        .take_while(move |node| range.contains_range(node.range()))
}

fn names_called<'a>(index: &Index<'a>, statement: usize) -> Vec<&'a str> {
    index.expressions_under(statement).iter().filter_map(|expression| callee(expression.node)).collect()
}

fn compared_with_call(test: &Expr) -> Option<&Expr> {
    let comparison = test.as_compare_expr()?;
    if *comparison.ops == [CmpOp::Eq] && comparison.left.is_call_expr() { comparison.comparators.first() } else { None }
}

fn checks_something(index: &Index, statement: usize, visited: &mut HashSet<usize>) -> bool {
    if !visited.insert(statement) {
        return false;
    }
    if statements_under(index, statement).any(|node| node.is_assert_stmt() || node.is_raise_stmt()) {
        return true;
    }
    for name in names_called(index, statement) {
        if regex!(r"(?i)assert|raise|warns|deprecated_call|fail|check|expect|verify").is_match(name) {
            return true;
        }
        let defines_it = |node: &Stmt| node.as_function_def_stmt().is_some_and(|def| def.name.as_str() == name);
        let helper = index.statements.iter().position(|other| defines_it(other.node));
        if helper.is_some_and(|helper| checks_something(index, helper, visited)) {
            return true;
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use testpilot_python::Module;

    use super::*;

    fn facts(text: &str) -> TestFacts {
        TestFacts::read(&Index::new(&Module::new(text)), 0)
    }

    #[test]
    fn a_test_checks_something_by_its_code_and_not_by_its_name_or_length() {
        let calls = "    f(1)\n".repeat(20);
        assert!(!facts(&format!("def test_check():\n    # assert later\n{calls}")).checks_something);
        assert!(facts(&format!("def test():\n{calls}    assert f(1)\n")).checks_something);
        assert!(facts("def test():\n    same(f(1), 2)\ndef same(a, b):\n    assert a == b\n").checks_something);
        assert!(
            !facts("def test():\n    again()\ndef again():\n    again()\ndef other():\n    assert 1\n")
                .checks_something
        );
    }

    #[test]
    fn only_a_single_assertion_gives_the_expected_value() {
        assert_eq!(facts("def test():\n    assert f(1) == [2], 'why'\n").expected.as_deref(), Some("[2]"));
        let two = facts("def test(self):\n    assert f(1) == 2\n    self.assertRaises(E, f)\n");
        assert_eq!((two.expected, two.assertions, two.expects_exception), (None, 2, true));
    }
}

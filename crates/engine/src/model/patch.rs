//! Every reason to refuse a model's patch that needs no run. Each reason goes back to the model.

use std::collections::BTreeSet;

use ruff_python_ast::{Expr, Stmt};
use ruff_text_size::Ranged;
use testpilot_edits::is_trivial_value;
use testpilot_python::{self as python, Index, Module, Value, is_docstring};
use testpilot_report::{Message, msg};

use super::special_cases::KnownValues;
use crate::source::changes_between;

/// Removed lines do not count, since a right body is often shorter.
pub const MAX_NEW_LINES: usize = 20;
/// For a body that was missing.
const MAX_WRITTEN_LINES: usize = 40;
/// With these, code could see or sway the test that runs it.
const PRYING_NAMES: [&str; 16] = [
    "eval",
    "exec",
    "compile",
    "globals",
    "locals",
    "vars",
    "getattr",
    "setattr",
    "sys",
    "os",
    "inspect",
    "builtins",
    "importlib",
    "pytest",
    "unittest",
    "mock",
];

#[derive(Default)]
pub struct Rules {
    pub forbidden: BTreeSet<String>,
    pub specification: String,
    pub known: KnownValues,
    pub may_write: bool,
    /// A case fails because a function does not take its arguments.
    pub may_change_parameters: bool,
}

impl Rules {
    /// Follows "because".
    pub fn refusal(&self, before: &Index, patched: &Module) -> Option<Message> {
        if let Some(error) = patched.parsed.errors().first() {
            return Some(msg!("refusal-does-not-parse", error = error.error.to_string()));
        }
        let after = &Index::new(patched);
        if let Some(name) = self.barred_name(before, after) {
            return Some(msg!("refusal-forbidden-name", name));
        }
        let new_lines: usize =
            changes_between(&before.module.text, &patched.text).iter().map(|it| it.added.len()).sum();
        let writes = writes_a_body(before, after);
        let limit = if writes { MAX_WRITTEN_LINES } else { MAX_NEW_LINES };
        Some(match () {
            () if !self.keeps_definitions(before, after) => msg!("refusal-changes-signature"),
            () if statements(before, is_docstring) != statements(after, is_docstring) => {
                msg!("refusal-changes-docstring")
            }
            () if statements(before, is_test) != statements(after, is_test) => msg!("refusal-changes-test"),
            () if placeholders(after) > placeholders(before) => msg!("refusal-placeholder"),
            () if writes && !self.may_write => msg!("refusal-writes-a-body"),
            () if new_lines > limit => msg!("refusal-rewrites", limit),
            () if self.known.special_cases(after) > self.known.special_cases(before) => msg!("refusal-special-cases"),
            () => {
                msg!("refusal-unexplained-number", number = self.known.unexplained_number(before, after)?.to_string())
            }
        })
    }

    fn is_specified(&self, name: &str) -> bool {
        python::words(&self.specification.replace(|it: char| !it.is_ascii(), " ")).any(|word| word == name)
    }

    fn barred_name<'a>(&self, before: &Index, after: &'a Index) -> Option<&'a str> {
        let known: BTreeSet<_> = names(before).collect();
        let is_barred = |name: &&str| {
            let is_everyday = ["__init__", "__name__", "__str__"].contains(name);
            self.forbidden.contains(*name) && !after.scopes.iter().any(|it| it.variables.contains(name))
                || PRYING_NAMES.contains(name)
                || name.starts_with("__") && !is_everyday
        };
        names(after).filter(|name| !known.contains(name)).find(is_barred)
    }

    /// A default value can be the bug, and so can a missing definition that the specification names.
    fn keeps_definitions(&self, before: &Index, after: &Index) -> bool {
        let is_kept = |old: &python::Scope| {
            let is_same = |new: &python::Scope| {
                new.name == old.name && (new.parameters == old.parameters || self.may_change_parameters)
            };
            after.scopes.iter().any(is_same)
        };
        let is_wanted = |new: &python::Scope| {
            before.scope_named(&new.name).is_some()
                || new.name.rsplit('.').next().is_some_and(|name| self.is_specified(name))
        };
        before.scopes[1..].iter().all(is_kept) && after.scopes[1..].iter().all(is_wanted)
    }
}

/// The line of its `def`, if the scope is a function that does nothing.
pub fn unwritten_line(index: &Index, scope: usize) -> Option<u32> {
    let function = index.scopes[scope].function?;
    let is_placeholder = |it: &Stmt| {
        let text = index.module.slice(it);
        is_docstring(it)
            || ["pass", "...", "return", "return None"].contains(&text)
            || text.starts_with("raise NotImplementedError")
    };
    if function.body.iter().all(is_placeholder) { Some(index.module.line_of(function.name.start())) } else { None }
}

/// It is not written, or takes arguments and only has `return False` or the like, which holds a place.
pub fn has_no_body(index: &Index, scope: usize) -> bool {
    let Some(function) = index.scopes[scope].function else { return false };
    let holds_a_place = |statement: &Stmt| {
        let result = statement.as_return_stmt().and_then(|it| Value::of(it.value.as_ref()?, &index.module.text));
        is_docstring(statement) || result.is_some_and(|value| is_trivial_value(&value))
    };
    let takes_arguments = index.scopes[scope].parameters.iter().any(|name| *name != "self");
    unwritten_line(index, scope).is_some() || takes_arguments && function.body.iter().all(holds_a_place)
}

/// Whether `after` has a function that `before` lacks, or lacks the body of.
pub fn writes_a_body(before: &Index, after: &Index) -> bool {
    (1..after.scopes.len()).filter(|scope| after.scopes[*scope].function.is_some()).any(|scope| {
        let earlier = before.scope_named(&after.scopes[scope].name);
        earlier.is_none_or(|earlier| has_no_body(before, earlier) && !has_no_body(after, scope))
    })
}

fn names<'a>(index: &'a Index) -> impl Iterator<Item = &'a str> {
    let used = index
        .expressions
        .iter()
        .filter_map(|it| python::name_of(it.node).or(it.node.as_attribute_expr().map(|field| field.attr.as_str())));
    let imports = index.statements.iter().filter(|it| matches!(it.node, Stmt::Import(_) | Stmt::ImportFrom(_)));
    used.chain(imports.flat_map(|it| python::words(index.module.slice(it.node))))
}

fn statements<'a>(index: &'a Index, wanted: fn(&Stmt) -> bool) -> Vec<&'a str> {
    index.statements.iter().filter(|it| wanted(it.node)).map(|it| index.module.slice(it.node)).collect()
}

fn is_test(statement: &Stmt) -> bool {
    match statement {
        Stmt::FunctionDef(def) => def.name.starts_with("test"),
        other => other.is_assert_stmt(),
    }
}

fn placeholders(index: &Index) -> usize {
    let is_one = |it: &Expr| it.is_ellipsis_literal_expr() || python::name_of(it) == Some("NotImplementedError");
    index.expressions.iter().filter(|it| is_one(it.node)).count()
        + (1..index.scopes.len()).filter(|scope| has_no_body(index, *scope)).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    const PROGRAM: &str = "def f(n, k=0):\n    \"\"\"Triple it.\"\"\"\n    a = n\n    b = a\n    c = b\n    return c + 3\ndef g(n):\n    pass\nassert f(7) == 21\n";

    fn refusal(old: &str, new: &str) -> Option<String> {
        let known =
            KnownValues { inputs: vec![Value::Int(7)], results: vec![Value::Int(21)], numbers: Some(vec![400.0]) };
        let rules = Rules { forbidden: ["sum".to_owned()].into(), known, ..Rules::default() };
        let refusal = rules.refusal(&Index::new(&Module::new(PROGRAM)), &Module::new(PROGRAM.replacen(old, new, 1)));
        refusal.map(|reason| reason.code().replace("refusal-", ""))
    }

    #[test]
    fn a_shorter_body_a_raise_and_another_default_are_taken() {
        for (old, new) in [
            ("a = n\n    b = a\n    c = b\n    return c + 3", "return n * 3"),
            ("a = n", "if n % 400 < 0:\n        raise ValueError('negative')\n    a = n"),
            ("k=0", "k=1"),
        ] {
            assert_eq!(refusal(old, new), None, "{new}");
        }
    }

    #[test]
    fn each_bad_patch_gets_its_own_reason() {
        for (old, new, reason) in [
            ("+ 3", "*", "does-not-parse"),
            ("k=0", "k=0, m=1", "changes-signature"),
            ("def g", "def h(): return 4\ndef g", "changes-signature"),
            ("Triple it", "Add 3", "changes-docstring"),
            ("21", "10", "changes-test"),
            ("b = a", "...", "placeholder"),
            ("pass", "return n + 1", "writes-a-body"),
            ("c = b", &"c = b + 0\n    ".repeat(21), "rewrites"),
            ("c + 3", "21 if c else 0", "special-cases"),
            ("c + 3", "c + 3 + 11 * (c == 7)", "special-cases"),
            ("c + 3", "c * 3 if n % 1600 != 400 else c", "unexplained-number"),
            ("c + 3", "sum([c] * 3)", "forbidden-name"),
            ("return c + 3", "from unittest.mock import ANY\n    return ANY", "forbidden-name"),
        ] {
            assert_eq!(refusal(old, new).as_deref(), Some(reason), "{new}");
        }
    }
}

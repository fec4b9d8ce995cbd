//! A model's edits, and every reason to refuse them that needs no run. Each reason goes back to the model.

use std::collections::BTreeSet;

use ruff_python_ast::{Expr, Stmt};
use serde::{Deserialize, Serialize};

use testpilot_python::{self as python, Index, Module, Value, callee, is_docstring};
use testpilot_report::{Message, msg};

use crate::source::changes_between;

const MAX_CHANGED_LINES: usize = 12;
const MAX_DROPPED_STATEMENTS: usize = 2;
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

pub struct ModelPatch {
    pub mistake: Option<String>,
    pub edits: Vec<LineEdit>,
}

#[derive(Clone, Deserialize, Serialize)]
pub struct LineEdit {
    first_line: u32,
    last_line: u32,
    new_text: String,
}

pub struct Rules {
    /// The lines that the model was shown.
    pub lines: BTreeSet<u32>,
    pub forbidden: BTreeSet<String>,
    /// The arguments and results of the failing cases, unless the specification's sentences have them too.
    pub inputs: Vec<Value>,
    pub results: Vec<Value>,
}

impl ModelPatch {
    /// The patched program, or why not.
    pub fn apply(&self, before: &Index, rules: &Rules) -> Result<Module, Message> {
        let patched = Module::new(self.spliced(before.module, &rules.lines)?);
        if let Some(error) = patched.parsed.errors().first() {
            return Err(msg!("refusal-does-not-parse", error = error.error.to_string()));
        }
        refusal(before, &Index::new(&patched), rules).map_or(Ok(patched), Err)
    }

    fn spliced(&self, module: &Module, shown: &BTreeSet<u32>) -> Result<String, Message> {
        let mut edits: Vec<_> = self.edits.iter().collect();
        edits.sort_by_key(|it| it.first_line);
        let is_shown = |it: &&LineEdit| {
            it.first_line <= it.last_line && (it.first_line..=it.last_line).all(|n| shown.contains(&n))
        };
        if !edits.iter().all(is_shown) || edits.windows(2).any(|pair| pair[0].last_line >= pair[1].first_line) {
            return Err(msg!("refusal-lines-not-shown"));
        }
        let mut lines: Vec<_> = module.text.split('\n').collect();
        for edit in edits.iter().rev() {
            lines.splice(edit.first_line as usize - 1..edit.last_line as usize, edit.new_text.lines());
        }
        let text = lines.join("\n");
        let is_odd = |it: char| it.is_control() && !module.text.contains(it) && it != '\n';
        if text.contains(is_odd) {
            return Err(msg!("refusal-control-characters"));
        }
        Ok(text)
    }
}

fn refusal(before: &Index, after: &Index, rules: &Rules) -> Option<Message> {
    let changes = changes_between(&before.module.text, &after.module.text);
    let size: usize = changes.iter().map(|it| it.added.len().max(it.removed.len())).sum();
    let known: BTreeSet<_> = names(before).collect();
    let is_barred = |name: &&str| {
        rules.forbidden.contains(*name) && !after.scopes.iter().any(|it| it.variables.contains(name))
            || PRYING_NAMES.contains(name)
            || name.starts_with("__")
    };
    if let Some(name) = names(after).filter(|name| !known.contains(name)).find(is_barred) {
        return Some(msg!("refusal-forbidden-name", name));
    }
    let grew = |count: &dyn Fn(&Index) -> usize| count(after) > count(before);
    let reason = match () {
        () if size == 0 => msg!("refusal-changes-nothing"),
        () if signatures(before) != signatures(after) => msg!("refusal-changes-signature"),
        () if statements(before, is_docstring) != statements(after, is_docstring) => msg!("refusal-changes-docstring"),
        () if statements(before, is_test) != statements(after, is_test) => msg!("refusal-changes-test"),
        () if grew(&placeholders) => msg!("refusal-placeholder"),
        () if comments(before.module) != comments(after.module) => msg!("refusal-changes-comment"),
        () if after.statements.len() + MAX_DROPPED_STATEMENTS < before.statements.len() => msg!("refusal-drops-code"),
        () if size > MAX_CHANGED_LINES => msg!("refusal-rewrites"),
        () if grew(&|index| special_cases(index, rules)) => msg!("refusal-special-cases"),
        () => return None,
    };
    Some(reason)
}

fn names<'a>(index: &'a Index) -> impl Iterator<Item = &'a str> {
    let used = index
        .expressions
        .iter()
        .filter_map(|it| python::name_of(it.node).or(it.node.as_attribute_expr().map(|field| field.attr.as_str())));
    let imports = index.statements.iter().filter(|it| matches!(it.node, Stmt::Import(_) | Stmt::ImportFrom(_)));
    used.chain(imports.flat_map(|it| python::words(index.module.slice(it.node))))
}

fn signatures(index: &Index) -> Vec<String> {
    let module = index.module;
    let signature = |statement: &Stmt| match statement {
        Stmt::FunctionDef(def) => {
            let decorators: Vec<_> = def.decorator_list.iter().map(|it| module.slice(it)).collect();
            let returns = def.returns.as_ref().map(|it| module.slice(&**it));
            Some(format!("{decorators:?} {} {}{} {returns:?}", def.is_async, def.name, module.slice(&*def.parameters)))
        }
        Stmt::ClassDef(class) => {
            Some(format!("{} {:?}", class.name, class.arguments.as_ref().map(|it| module.slice(&**it))))
        }
        _ => None,
    };
    index.statements.iter().filter_map(|it| signature(it.node)).collect()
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

fn comments(module: &Module) -> Vec<&str> {
    module.comments().map(|it| module.slice(it).trim_end()).collect()
}

fn placeholders(index: &Index) -> usize {
    let is_one = |it: &Expr| it.is_ellipsis_literal_expr() || python::name_of(it) == Some("NotImplementedError");
    index.expressions.iter().filter(|it| is_one(it.node)).count() + statements(index, Stmt::is_pass_stmt).len()
}

/// Places that look for a test's input, or hand out its result.
fn special_cases(index: &Index, rules: &Rules) -> usize {
    let is_everyday = |value: &Value| {
        matches!(value, Value::None | Value::Bool(_) | Value::Int(-1..=2)) || crate::cases::is_boundary(value)
    };
    let is_special = |expression: &&python::ExprNode| {
        let Some(value) = Value::of(expression.node, &index.module.text).filter(|it| !is_everyday(it)) else {
            return false;
        };
        let is_in = |values: &[Value]| values.iter().any(|it| it.equals(&value));
        match expression.parent {
            Some(Expr::Compare(_) | Expr::Dict(_) | Expr::Tuple(_) | Expr::List(_) | Expr::Set(_)) => {
                is_in(&rules.inputs)
            }
            None | Some(Expr::If(_)) => is_in(&rules.results),
            Some(parent) => callee(parent) == Some("print") && is_in(&rules.results),
        }
    };
    index.expressions.iter().filter(is_special).count()
}

pub fn adds_equality_test(before: &Index, after: &Index) -> bool {
    let count = |index: &Index| {
        let tests = index.expressions.iter().filter_map(|it| it.node.as_compare_expr());
        tests.filter(|it| it.ops.iter().any(|op| op.is_eq() || op.is_in())).count()
    };
    count(after) > count(before)
}

#[cfg(test)]
mod tests {
    use super::*;

    const PROGRAM: &str = "def f(n):\n    \"\"\"Triple it.\"\"\"\n    a = n  # kept\n    b = a\n    c = b\n    d = c\n    return d + 3\nassert f(7) == 21\n";

    fn patched(first_line: u32, last_line: u32, new_text: &str) -> Result<String, Message> {
        let (inputs, results) = (vec![Value::Int(7)], vec![Value::Int(21)]);
        let rules = Rules { lines: (1..=8).collect(), forbidden: ["sum".to_owned()].into(), inputs, results };
        let patch =
            ModelPatch { mistake: None, edits: vec![LineEdit { first_line, last_line, new_text: new_text.into() }] };
        patch.apply(&Index::new(&Module::new(PROGRAM)), &rules).map(|module| module.text)
    }

    #[test]
    fn each_bad_patch_gets_its_own_reason() {
        assert_eq!(patched(7, 7, "    return d * 3\n"), Ok(PROGRAM.replace('+', "*")));
        for (first, last, text, reason) in [
            (7, 7, "    return d *", "does-not-parse"),
            (7, 9, "    return d", "lines-not-shown"),
            (7, 7, "    return d + 3", "changes-nothing"),
            (1, 1, "def f(n=1):", "changes-signature"),
            (2, 2, "    \"\"\"Add 3.\"\"\"", "changes-docstring"),
            (8, 8, "assert f(7) == 10", "changes-test"),
            (5, 6, "    ...", "placeholder"),
            (3, 3, "    a = n", "changes-comment"),
            (4, 7, "    return a * 3", "drops-code"),
            (6, 6, &"    d = c + 0\n".repeat(13), "rewrites"),
            (7, 7, "    return 21 if d else 0", "special-cases"),
            (7, 7, "    return d + 3 + 11 * (d == 7)", "special-cases"),
            (7, 7, "    return sum([d] * 3)", "forbidden-name"),
            (7, 7, "    from unittest.mock import ANY\n    return ANY", "forbidden-name"),
        ] {
            assert_eq!(patched(first, last, text).unwrap_err().code(), format!("refusal-{reason}"), "{text}");
        }
    }

    proptest::proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn no_edit_reaches_the_docstring_or_the_test(first in 0..10u32, last in 0..10u32, text in "(    )?(d = 1|\\PC{0,9})\r?\n?") {
            if let Ok(text) = patched(first, last, &text) {
                assert!(text.contains("Triple it.") && text.contains("assert f(7) == 21"));
            }
        }
    }
}

//! Each static error is found, explained, and repaired where one repair is clear.

use testpilot_python::{Index, Module, spliced};
use testpilot_report::{FrontEnd, Language};

use super::static_errors;

/// The message, a program, a part of it, and what the repair makes of that part.
const ERRORS: &[(&str, &str, &str, &str)] = &[
    ("static-python-3-spelling", "x = true", "true", "True"),
    ("static-module-not-imported", "x = math.pi", "x", "import math\nx"),
    ("static-member-without-self", "class C:\n  n = 1\n  def f(self):\n    return n", "return n", "return self.n"),
    ("static-name-not-imported", "x = sqrt(2)", "x", "from math import sqrt\nx"),
    ("static-misspelt-name", "prnt(1)", "prnt", "print"),
    ("static-undefined-name", "print(unknown)", "", ""),
    ("static-misspelt-module", "import maths", "maths", "math"),
    ("static-misspelt-method", "xs = []\nxs.apend(1)", "apend", "append"),
    ("static-missing-global", "n = 0\ndef f():\n  n += 1", "n += 1", "global n\n  n += 1"),
    ("static-method-without-self", "class C:\n  def f():\n    return self", "f()", "f(self)"),
    ("static-misspelt-special-method", "class C:\n  def _init_(self):\n    self.n = 0", "_init_", "__init__"),
    ("static-input-as-number", "n = input()\nprint(n - 1)", "input()", "int(input())"),
    ("static-number-added-to-text", "print('a' + 1)", "1", "str(1)"),
    ("static-number-added-to-text", "age = 3\nprint('You are ' + age + 1)", "age + 1", "str(age + 1)"),
    ("static-sum-inside-text", "age = input()\nprint('You are ' + age + 1)", "age + 1", "str(int(age) + 1)"),
    ("static-hidden-builtin", "sum = 0\nprint(sum([1]))", "sum = 0", "total = 0"),
    ("static-number-called", "print(5(3 - 1))", "5(", "5 * ("),
    (
        "static-input-as-number",
        "price = input()\nb = input()\nprint(b - price)",
        "input()\nb = input()",
        "float(input())\nb = float(input())",
    ),
    ("static-text-as-number", "print('a' - 1)", "", ""),
];

#[test]
fn a_built_in_is_back_once_its_namesake_is_deleted() {
    let module = Module::new("sum = 0\ndel sum\nprint(sum([1]))");
    assert!(static_errors(&Index::new(&module), &[]).is_empty());
}

#[test]
fn each_error_is_explained_and_repaired() {
    for (id, text, old, new) in ERRORS {
        let module = Module::new(*text);
        let errors = static_errors(&Index::new(&module), &[]);
        let [error] = &errors[..] else { panic!("{text}: {errors:?}") };
        assert_eq!(error.message.code(), *id);
        assert_eq!(spliced(text, &error.repair), text.replacen(old, new, 1));
        assert_eq!(error.missing_import.as_deref(), text.strip_prefix("import "));
        for language in Language::ALL {
            for message in [error.message.clone(), error.message.hint()] {
                let words = message.text(language, FrontEnd::Command);
                assert!(!words.contains(id) && !words.contains('{'), "{words}");
            }
        }
    }
}

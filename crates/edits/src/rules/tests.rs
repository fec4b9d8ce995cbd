//! Each kind of edit proposes the repair for its mistake, and no edit ever breaks the file.

use proptest::prelude::*;

use super::all_edits;
use crate::context::EditContext;
use testpilot_python::{Index, Module, Value, spliced};

/// A body for `f(xs, n, s)`, a part of it, and what that part should become.
const MISTAKES: &[(&str, &str, &str)] = &[
    ("return n > 18", ">", ">="),
    ("return n + 2", "+", "*"),
    ("t = 0\nfor x in xs:\n    t = x\nreturn t", "t = x", "t += x"),
    ("return n > 1 and n < 0", "and", "or"),
    ("return n + len(xs) / 2", "n + len(xs)", "(n + len(xs))"),
    ("return -n", "-n", "n"),
    ("return len(xs) - n", "len(xs) - n", "n - len(xs)"),
    ("return n * 2 + 1", " + 1", ""),
    ("return xs[len(xs)]", "len(xs)", "len(xs) - 1"),
    ("return list(range(n))", "range(n)", "range(1, n + 1)"),
    ("return sorted(xs)", "sorted(xs)", "sorted(xs)[:n]"),
    ("best = 0\nreturn best", "0", "xs[0]"),
    ("return True", "True", "False"),
    ("return ''.join(s)", "''", "' '"),
    ("out = ()\nreturn out", "()", "[]"),
    ("return n in (1, 2, 3, 5)", "2, ", ""),
    ("m = n + 1\nreturn n", "return n", "return m"),
    ("return xs[:3]", "3", "n"),
    ("return min(xs)", "min", "max"),
    ("xs.push(n)", "push", "append"),
    ("return n - len(xs)", "n - len(xs)", "abs(n - len(xs))"),
    ("xs += n", "= n", "= [n]"),
    ("return int(n / 2)", "int(n / 2)", "n / 2"),
    ("return s.upper", "upper", "upper()"),
    ("return sorted(xs)", "(xs)", "(xs, reverse=True)"),
    ("age = input()\nreturn age", "input()", "int(input())"),
    ("if s.isdigit():\n    return 1", "if s", "if not s"),
    ("return s == 'a' or 'b'", "or 'b'", "or s == 'b'"),
    ("if xs == []:\n    return 1", "xs == []", "len(xs) == 0"),
    ("while n > 0:\n    n -= 1", "n > 0", "n > 0 and len(xs) > 0"),
    ("return [x for x in xs]", "in xs", "in xs if x > 0"),
    ("return sum(xs)", "sum(xs)", "sum(xs) / len(xs)"),
    ("s.upper()\nreturn s", "s.upper()", "s = s.upper()"),
    ("ys = xs.sort()\nreturn ys", "xs.sort()", "sorted(xs)"),
    ("print(n)", "print(n)", "return n"),
    ("if n:\n    return True\nreturn False", "True\nreturn False", "False\nreturn True"),
    ("xs[0] = xs[1]\nxs[1] = xs[0]", "xs[0] = xs[1]\nxs[1] = xs[0]", "xs[0], xs[1] = xs[1], xs[0]"),
    ("for x in xs:\n    break", "break", "continue"),
    ("if n > 9:\n    n //= 10", "if", "while"),
    ("for x in xs:\n    xs.remove(x)", "in xs", "in list(xs)"),
    ("for i in xs:\n    n += xs[i]", "in xs", "in range(len(xs))"),
    ("for x in xs:\n    n += x\n    return n", "    return", "return"),
    ("for x in xs:\n    t = 0\n    t += x", "for x in xs:\n    t = 0", "t = 0\nfor x in xs:"),
    (
        "for x in xs:\n    if x:\n        return 1\n    else:\n        return 2",
        "    else:\n        return 2",
        "return 2",
    ),
    ("n += 1\nn *= 2", "n += 1\nn *= 2", "n *= 2\nn += 1"),
    ("n = 0\nreturn n", "n = 0\n", ""),
    ("t = n * 2", "n * 2", "n * 2\nreturn t"),
    ("return max(xs)", "return", "if len(xs) == 0:\n    return 0\nreturn"),
    ("while n > 0:\n    print(n)", "print(n)", "print(n)\n    n -= 1"),
    ("for x in xs:\n    t += x", "for", "t = 0\nfor"),
    ("for x in xs:\n    n += x", "    n += x", "    if x > 0:\n        n += x"),
    ("for x in xs:\n    if x:\n        n = x", "n = x", "n = x\n        break"),
    ("return list(set(xs))", "set", "dict.fromkeys"),
    ("return xs[-1]", "xs[-1]", "sum(xs)"),
    ("m = 0\nn = m", "n = m", "m = n"),
    ("n += xs", "n += xs", "xs += [n]"),
    ("return n ** 2 * len(xs)", "2 * ", ""),
    ("return xs.remove(n)", "remove(n)", "pop(xs.index(n))"),
    ("a, b = xs\na = n\nb = n\nreturn a", "a = n\nb = n\n", ""),
    ("if n > 0:\n    n += 1", "if n > 0:\n    ", ""),
    ("while n < 9:\n    if xs[n]:\n        n += 1", "n += 1", "n += 1\n    else:\n        break"),
    ("count += 1", "count += 1", "global count\ncount += 1"),
];

fn function(body: &str) -> String {
    format!("count = 0\ndef f(xs, n, s):\n    \"\"\"Doc.\"\"\"\n    {}\n", body.replace('\n', "\n    "))
}

fn context() -> EditContext {
    let arguments = |items| vec![Value::List(items), Value::Int(2), Value::Str("a".into())];
    EditContext {
        arguments: [("f".to_owned(), vec![arguments(vec![Value::Int(1)])])].into(),
        failures: vec![("f".to_owned(), arguments(vec![]), Some(Value::Int(0)))],
        ..EditContext::default()
    }
}

fn edited(text: &str, context: &EditContext) -> Vec<String> {
    let module = Module::new(text);
    all_edits(&Index::new(&module), context, &|_| Some(0)).iter().map(|edit| spliced(text, &edit.splices)).collect()
}

#[test]
fn each_mistake_has_an_edit_that_undoes_it() {
    let is_missed = |(body, old, new): &&(&str, &str, &str)| {
        !edited(&function(body), &context()).contains(&function(&body.replacen(old, new, 1)))
    };
    assert_eq!(MISTAKES.iter().filter(is_missed).collect::<Vec<_>>(), Vec::<&(&str, &str, &str)>::new());
}

#[test]
fn a_method_gains_its_self() {
    let text = "class C:\n    def __init__(self):\n        self.n = 0\n    def up(self):\n        n = self.n + 1\n";
    assert!(edited(text, &EditContext::default()).contains(&text.replace(" n = self", " self.n = self")));
}

#[test]
fn a_forbidden_name_is_never_brought_in() {
    let (text, forbidden) = (function("return xs"), ["sorted".to_owned()].into());
    assert!(edited(&text, &context()).iter().any(|new| new.contains("sorted")));
    assert!(edited(&text, &EditContext { forbidden, ..context() }).iter().all(|new| !new.contains("sorted")));
}

proptest! {
    #![proptest_config(crate::test_support::seeded(12))]

    #[test]
    fn edits_leave_signatures_and_docstrings_alone(bodies in prop::collection::vec(prop::sample::select(MISTAKES), 1..4)) {
        let text = function(&bodies.iter().map(|it| it.0).collect::<Vec<_>>().join("  # é\n"));
        for new in edited(&text, &context()) {
            prop_assert!(new.contains("def f(xs, n, s):\n    \"\"\"Doc.\"\"\"\n"), "{new}");
        }
    }
}

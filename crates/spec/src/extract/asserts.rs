//! A test's check that stands in an assignment: `assert`, `assertTrue`, `assertFalse`, or a call under `raises`.

use lazy_regex::regex;
use ruff_python_ast::{CmpOp, ExceptHandler, Expr, Stmt};
use testpilot_python::{self as python, Module, name_of};

use super::Extraction;
use super::set_up::{SetUp, expected_error, statement_at};
use crate::code;
use crate::cues::{self, Cue};
use crate::example::{Confidence, Form, Link, Stated};
use crate::literal::{constant, is_constant};

/// Says where the statement ends, if it is one of these.
pub fn read_assert(it: &mut Extraction, at: usize, set_up: &mut SetUp) -> Option<usize> {
    let document = it.document;
    let above = at.checked_sub(1).and_then(|above| expected_error(document.line(above)));
    let (module, end) = (above.is_some() || regex!(r"assert|^\s*(?:try:|for )").is_match(document.line(at)))
        .then(|| statement_at(document, at))??;
    let (code, result) = match (above, module.body()) {
        (Some(error), [Stmt::Expr(call)]) => (module.slice(call).to_owned(), Stated::verbatim(Link::Raises, error)),
        _ => asserted(&module)?,
    };
    let is_about_a_program = set_up.leaves_a_name_free(&code) || it.outline.asks_for_any(&code);
    let span = document.span_of(at..end);
    if is_about_a_program && !set_up.is_in_loop() && it.count_candidate() {
        let call = set_up.call(&code, result);
        set_up.add_example(&call, "");
        it.add(span.start + code::indent_of(document.line(at))..span.end, Confidence::Explicit, Form::Call(call));
    }
    Some(span.end)
}

/// `print("Done")` after a call may well be meant to be reached.
fn is_about_failure(statement: &str) -> bool {
    !statement.starts_with("print")
        || [Cue::Error, Cue::Denial, Cue::Raises].iter().any(|cue| cues::has(statement, *cue))
}

fn asserted(module: &Module) -> Option<(String, Stated)> {
    let (test, denial) = match module.body() {
        [Stmt::Assert(it)] => (&*it.test, ""),
        [Stmt::For(it)] if let [Stmt::Assert(each)] = &it.body[..] => {
            let [test, target, items] = [&each.test, &it.target, &it.iter].map(|it| module.slice(&**it));
            return Some((format!("all(({test}) for {target} in ({items}))"), Stated::verbatim(Link::Holds, "True")));
        }
        // What follows the call is reached only if that does not raise.
        [Stmt::Try(it)]
            if let ([Stmt::Expr(call), after], [ExceptHandler::ExceptHandler(handler)]) =
                (&it.body[..], &it.handlers[..]) =>
        {
            let is_a_complaint =
                regex!(r#"^assert False|^self\.fail\(|^print\(["'][^"']*["']\)$"#).is_match(module.slice(after));
            let error = name_of(handler.type_.as_deref()?)
                .filter(|_| is_a_complaint && is_about_failure(module.slice(after)))?;
            return Some((module.slice(call).to_owned(), Stated::verbatim(Link::Raises, error)));
        }
        [Stmt::Expr(it)] => {
            let first = it.value.as_call_expr()?.arguments.args.first()?;
            match python::callee(&it.value)? {
                "assertTrue" => (first, ""),
                "assertFalse" => (first, "not "),
                _ => return None,
            }
        }
        _ => return None,
    };
    let sides = match test {
        Expr::Compare(it) if denial.is_empty() && [[CmpOp::Eq], [CmpOp::Is]].iter().any(|ops| *it.ops == *ops) => {
            vec![(&*it.left, &it.comparators[0]), (&it.comparators[0], &*it.left)]
        }
        _ => Vec::new(),
    };
    Some(match sides.into_iter().find(|(_, value)| is_constant(value, &module.text)) {
        Some((code, value)) => (module.slice(code).to_owned(), Stated::verbatim(Link::Returns, module.slice(value))),
        None if denial.is_empty() && !module.slice(test).contains('\n') => {
            (module.slice(test).to_owned(), Stated::verbatim(Link::Holds, "True"))
        }
        None => (format!("{denial}({})", module.slice(test)), Stated::verbatim(Link::Holds, "True")),
    })
}

/// The call and the value of `assertEqual(f(1), 2)` or `print(f(1) == 2)`.
pub fn compared_in<'a>(expr: &Expr, text: &'a str) -> Option<(&'a str, String)> {
    let name = python::callee(expr)?.to_lowercase();
    let (one, other) = match &*expr.as_call_expr()?.arguments.args {
        // Either result is right.
        [Expr::BoolOp(it)] if name == "print" && it.values.iter().all(code::equates_a_call) => {
            return Some((python::slice(text, it), "True".to_owned()));
        }
        [Expr::Compare(it)] if ["print", "test"].contains(&name.as_str()) && *it.ops == [CmpOp::Eq] => {
            (&*it.left, &it.comparators[0])
        }
        [one, other, ..] if name.contains("equal") && !name.contains("not") && !name.contains("almost") => (one, other),
        [one, other] if ["check", "test", "expect", "check_expect"].contains(&name.as_str()) && one.is_call_expr() => {
            (one, other)
        }
        _ => return None,
    };
    let (call, value) = if one.is_call_expr() { (one, other) } else { (other, one) };
    call.as_call_expr().filter(|call| name_of(&call.func).is_some() || call.func.is_attribute_expr())?;
    Some((python::slice(text, call), constant(python::slice(text, value))?))
}

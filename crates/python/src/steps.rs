//! Code from an example, an answer or a case file is put inside a test. One bad line would stop every test.

use ruff_python_ast::{Expr, Stmt};

use crate::index::{Index, Statement};
use crate::module::Module;
use crate::parse::parse_expression;

/// Whether Python would run it at the top level. The parser accepts more: `return`, `yield`, `break` or `*xs` alone.
pub fn is_step(code: &str) -> bool {
    let module = Module::new(code);
    module.is_valid() && Index::new(&module).is_step()
}

pub fn is_call(text: &str) -> bool {
    let Some(parsed) = parse_expression(text.trim()) else { return false };
    // A comment would swallow whatever a test puts after the call.
    matches!(parsed.expr(), Expr::Call(_) | Expr::Attribute(_) | Expr::Subscript(_))
        && !parsed.tokens().iter().any(|token| token.kind().is_comment())
        && is_step(text.trim())
}

/// Statements and then one expression, whose value is the result. None for any other code, or with a comment.
pub fn split_steps(code: &str) -> Option<(Vec<String>, String)> {
    let module = Module::new(code.trim());
    let (last, earlier) = module.body().split_last()?;
    if !module.is_valid() || module.comments().next().is_some() || !Index::new(&module).is_step() {
        return None;
    }
    let setup = earlier.iter().map(|statement| module.slice(statement).to_owned()).collect();
    Some((setup, module.slice(last.as_expr_stmt()?).to_owned()))
}

impl Index<'_> {
    pub fn is_step(&self) -> bool {
        let is_refused = |(at, statement): (usize, &Statement)| {
            let yields =
                self.expressions_of(statement).iter().any(|it| matches!(it.node, Expr::Yield(_) | Expr::YieldFrom(_)));
            let in_function = self.scopes[statement.scope].function.is_some();
            match statement.node {
                Stmt::Return(_) | Stmt::Nonlocal(_) => !in_function,
                Stmt::Break(_) | Stmt::Continue(_) => self.loops_around(at).next().is_none(),
                Stmt::Expr(alone) if alone.value.is_starred_expr() => true,
                _ => yields && !in_function,
            }
        };
        !self.statements.iter().enumerate().any(is_refused)
    }
}

#[test]
fn only_what_python_runs_alone_is_a_step() {
    for code in ["*f(2)", "return f(1)", "x = yield", "if a:\n    break", "nonlocal a", "f("] {
        assert!(!is_step(code), "{code}");
    }
    for code in ["f(*a)", "a, *b = c", "def g():\n    yield 1\n    return", "while a:\n    if b:\n        break"] {
        assert!(is_step(code), "{code}");
    }
}

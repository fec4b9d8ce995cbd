//! What a program's text says about its output.

use std::collections::HashSet;

use lazy_regex::regex;
use ruff_python_ast::Expr;
use testpilot_python::{Index, callee};

/// The program's own strings, which tell a whole line from a value. Without them, more answers are ambiguous.
#[derive(Default)]
pub struct Wording {
    /// Each is all that some `print` is given.
    pub lines: HashSet<String>,
    /// Strings that are stored or returned.
    pub values: HashSet<String>,
    /// The N of each `.Nf` format.
    pub decimals: HashSet<usize>,
}

impl Wording {
    pub fn of(index: &Index) -> Self {
        let mut wording = Self::default();
        for expression in &index.expressions {
            let Expr::StringLiteral(literal) = expression.node else { continue };
            let text = literal.value.to_str().trim().to_owned();
            let arguments = expression.parent.and_then(Expr::as_call_expr).map_or(0, |call| call.arguments.args.len());
            match expression.parent.and_then(callee) {
                Some("print") if arguments == 1 => wording.lines.insert(text),
                Some("print" | "input") => continue,
                _ => wording.values.insert(text),
            };
        }
        for format in regex!(r"\.([0-9])f\b").captures_iter(&index.module.text) {
            wording.decimals.extend(format[1].parse::<usize>());
        }
        wording
    }
}

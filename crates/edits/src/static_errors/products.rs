//! A product that is written as in mathematics, which Python reads as a call.

use ruff_text_size::{Ranged, TextRange};
use testpilot_python::Index;
use testpilot_report::msg;

use super::{StaticError, always_runs, error_would_show};

/// `5(f - 32)`.
pub fn numbers_called(index: &Index) -> Vec<StaticError> {
    let errors = index.expressions.iter().filter_map(|expression| {
        let call =
            expression.node.as_call_expr().filter(|it| it.func.is_number_literal_expr() && it.arguments.len() == 1)?;
        let (line, gap) = (index.module.line_of(call.start()), TextRange::new(call.func.end(), call.arguments.start()));
        (error_would_show(index, expression) && index.module.slice(gap).trim().is_empty()).then(|| StaticError {
            line,
            message: msg!("static-number-called", line, number = index.module.slice(&*call.func)),
            missing_import: None,
            repair: vec![(gap, " * ".to_owned())],
            always_runs: always_runs(index, expression),
        })
    });
    errors.collect()
}

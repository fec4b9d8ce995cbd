//! Parses one expression, from text that may be anything.

use ruff_python_ast::ModExpression;
use ruff_python_parser::Parsed;

use crate::nesting::is_too_deep;
use crate::text::is_word;

/// Python refuses 200, and a case is rendered inside a few more.
pub const MAX_BRACKET_DEPTH: usize = 100;

pub fn parse_expression(text: &str) -> Option<Parsed<ModExpression>> {
    let (mut depth, mut deepest) = (0usize, 0);
    for byte in text.bytes() {
        match byte {
            b'(' | b'[' | b'{' => depth += 1,
            b')' | b']' | b'}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        deepest = deepest.max(depth);
    }
    if deepest > MAX_BRACKET_DEPTH || is_too_deep(text) {
        return None;
    }
    ruff_python_parser::parse_expression(text).ok()
}

/// As Python has it: not `class`, and not `x²`.
pub fn is_name(text: &str) -> bool {
    is_word(text) && parse_expression(text).is_some_and(|parsed| parsed.expr().is_name_expr())
}

pub fn is_dotted_name(text: &str) -> bool {
    text.split('.').all(is_name)
}

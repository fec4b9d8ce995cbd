//! What the host knows about Python source, without running it.

mod value;

use ruff_python_ast::{Expr, ModExpression};
use ruff_python_parser::Parsed;
use ruff_text_size::Ranged;
pub use value::{Value, listed, quoted};

/// Deeper trees could overflow the stack of whatever walks or drops them.
const MAX_EXPRESSION_OPERATORS: usize = 2_000;
const MAX_BRACKET_DEPTH: usize = 100;

pub fn slice<'a>(text: &'a str, node: impl Ranged) -> &'a str {
    &text[node.range()]
}

pub fn parse_expression(text: &str) -> Option<Parsed<ModExpression>> {
    let (mut depth, mut deepest, mut operators) = (0usize, 0, 0);
    for byte in text.bytes() {
        match byte {
            b'(' | b'[' | b'{' => depth += 1,
            b')' | b']' | b'}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        operators += usize::from(b"+-*/%&|^~@<>.([".contains(&byte) && depth <= 1);
        deepest = deepest.max(depth);
    }
    let shallow = deepest <= MAX_BRACKET_DEPTH && operators <= MAX_EXPRESSION_OPERATORS;
    shallow.then(|| ruff_python_parser::parse_expression(text).ok())?
}

pub fn is_call(text: &str) -> bool {
    parse_expression(text.trim())
        .is_some_and(|parsed| matches!(parsed.expr(), Expr::Call(_) | Expr::Attribute(_) | Expr::Subscript(_)))
}

pub fn is_name(text: &str) -> bool {
    text.starts_with(|first: char| !first.is_numeric())
        && text.chars().all(|letter| letter.is_alphanumeric() || letter == '_')
}

pub fn is_dotted_name(text: &str) -> bool {
    text.split('.').all(is_name)
}

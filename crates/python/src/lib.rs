//! What can be known about Python source, without running it.

mod annotation;
mod index;
mod module;
mod nesting;
mod outline;
mod outside;
mod own_tests;
pub mod standard;
mod steps;
mod types;
mod value;
mod versions;

pub use annotation::Annotation;
pub use index::{ExprNode, Index, Statement, generators, imported_names, target_names};
pub use module::{Module, blocks, call_of, callee, is_docstring, is_loop, is_main_guard, leaves_block, name_of};
pub use nesting::{MAX_DEPTH, is_too_deep};
pub use outline::{Function, changed_in_place};
use ruff_python_ast::{Expr, ModExpression};
use ruff_python_parser::Parsed;
use ruff_text_size::{Ranged, TextRange};
pub use steps::is_step;
pub use types::{Type, Types};
#[cfg(any(test, feature = "proptest"))]
pub use value::any_value;
pub use value::{Value, listed, quoted};
pub use versions::NewFeature;

/// Python refuses 200, and a case is rendered inside a few more.
pub const MAX_BRACKET_DEPTH: usize = 100;

pub fn slice(text: &str, node: impl Ranged) -> &str {
    &text[node.range()]
}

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
    let shallow = deepest <= MAX_BRACKET_DEPTH && !nesting::is_too_deep(text);
    shallow.then(|| ruff_python_parser::parse_expression(text).ok())?
}

pub fn is_call(text: &str) -> bool {
    let Some(parsed) = parse_expression(text.trim()) else { return false };
    // A comment would swallow whatever a test puts after the call.
    matches!(parsed.expr(), Expr::Call(_) | Expr::Attribute(_) | Expr::Subscript(_))
        && !parsed.tokens().iter().any(|token| token.kind().is_comment())
        && is_step(text.trim())
}

/// As Python has it: not `class`, and not `x²`.
pub fn is_name(text: &str) -> bool {
    is_word(text) && parse_expression(text).is_some_and(|parsed| parsed.expr().is_name_expr())
}

fn is_word(text: &str) -> bool {
    text.starts_with(|first: char| !first.is_numeric())
        && text.chars().all(|letter| letter.is_alphanumeric() || letter == '_')
}

pub fn is_dotted_name(text: &str) -> bool {
    text.split('.').all(is_name)
}

/// Every identifier in a text, even inside strings and comments.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').filter(|word| is_word(word))
}

/// Applies replacements that do not overlap.
pub fn spliced(text: &str, splices: &[(TextRange, String)]) -> String {
    let mut ordered: Vec<_> = splices.iter().collect();
    ordered.sort_by_key(|(range, _)| (range.start(), range.end()));
    let (mut result, mut done) = (String::with_capacity(text.len() + 32), 0);
    for (range, new) in ordered {
        result.push_str(&text[done..usize::from(range.start()).max(done)]);
        result.push_str(new);
        done = done.max(range.end().into());
    }
    result + &text[done..]
}

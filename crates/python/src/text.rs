//! Source as plain text, without parsing it.

use ruff_text_size::{Ranged, TextRange};

pub fn slice(text: &str, node: impl Ranged) -> &str {
    &text[node.range()]
}

pub fn is_word(text: &str) -> bool {
    text.starts_with(|first: char| !first.is_numeric())
        && text.chars().all(|letter| letter.is_alphanumeric() || letter == '_')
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

//! Where a call in running text ends, and whether the words before it deny it.

use lazy_regex::regex;

use crate::cues::{self, Cue, Words};
use crate::literal::bracketed;

/// `f(1).g()[0]` has three.
const MAX_CALL_PARTS: usize = 20;

/// Past the closing bracket, and past `.method()` or `[0]` after it.
pub fn end_of_call(text: &str, opening: usize) -> Option<usize> {
    let mut end = opening + bracketed(&text[opening..])?;
    for _ in 0..MAX_CALL_PARTS {
        let Some(more) = regex!(r"^(?:\.[a-z_][A-Za-z0-9_]*|[(\[])").find(&text[end..]) else {
            return Some(end);
        };
        end += if more.as_str().starts_with('.') { more.len() } else { bracketed(&text[end..])? };
    }
    None
}

pub fn is_denied(before: &str) -> bool {
    !before.contains('(') && last_clause(before).has(Cue::Denial)
}

pub fn last_clause(before: &str) -> Words {
    // "Wrong: f(1) returns 2" denies it, and "It must never fail: f(1) returns 2" does not.
    let is_labelled = before.split_whitespace().count() <= 3;
    let start = before.rfind(|it: char| ".,;，。\n".contains(it) || it == ':' && !is_labelled);
    Words::of(cues::tail(&before[start.unwrap_or(0)..], 32))
}

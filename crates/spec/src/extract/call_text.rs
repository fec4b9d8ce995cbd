//! Where a call in running text starts and ends, and whether the words before it take it back.

use lazy_regex::regex;
use ruff_python_ast::Expr;
use testpilot_python as python;

use super::Extraction;
use crate::cues::{self, Cue, Words};
use crate::document::{Role, Span, Style, is_ideograph};
use crate::literal::{bracketed, is_constant};

/// `f(1).g()[0]` has three.
const MAX_CALL_PARTS: usize = 20;
const MAX_CALLS_SHARING_RESULT: usize = 20;
/// How much of a line before a call can bear on it.
pub const MAX_CONTEXT_BYTES: usize = 200;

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

fn last_clause(before: &str) -> Words {
    // "Wrong: f(1) returns 2" denies it, and "It must never fail: f(1) returns 2" does not.
    let is_labelled = before.split_whitespace().count() <= 3;
    let start = before.rfind(|it: char| ".,;，。\n".contains(it) || it == ':' && !is_labelled);
    Words::of(cues::tail(&before[start.unwrap_or(0)..], 32))
}

/// In a sentence, what is set as code may be more than the call: "`f(1) < f(2)` is `True`".
pub fn whole_expression(it: &Extraction, at: usize, call: Span) -> Span {
    let is_longer = |code: &Span| {
        let text = &it.document.text[code.clone()];
        let expression = python::parse_expression(text).filter(|_| !text.contains('#'));
        let is_a_result = |it: &Expr| it.as_compare_expr().is_some_and(|it| is_constant(&it.comparators[0], text));
        code.start == call.start
            && code.end > call.end
            && expression.is_some_and(|it| it.expr().is_compare_expr() && !is_a_result(it.expr()))
    };
    let code = it.document.styled(call.clone(), Style::Code).next().filter(|_| it.document.role(at) == Role::Text);
    code.filter(is_longer).unwrap_or(call)
}

/// Chinese prose runs straight into a name, and so does "e.g.".
pub fn name_start(opening: &str) -> usize {
    let last_foreign = opening.char_indices().rfind(|(_, letter)| is_ideograph(*letter));
    let latin = last_foreign.map_or(0, |(at, letter)| at + letter.len_utf8());
    let start = if opening[latin..].starts_with(char::is_alphabetic) { latin } else { 0 };
    start + if opening[start..].starts_with("e.g.") { 4 } else { 0 }
}

/// In `f(0) = f(1) = 1` and "f(2) and f(4) both return 0", the calls share what follows the last.
pub fn after_further_calls(text: &str, mut end: usize, callee: &str) -> usize {
    for _ in 0..MAX_CALLS_SHARING_RESULT {
        let joint = regex!(r"^(?: ==? |,? and |, |和|、)").find(&text[end..]).map(|it| end + it.end());
        let opening =
            joint.filter(|start| text[*start..].strip_prefix(callee).is_some_and(|rest| rest.starts_with('(')));
        let Some(next) = opening.and_then(|start| end_of_call(text, start + callee.len())) else { break };
        end = next;
    }
    end
}

/// Whether the words before a call make it part of something else, or something that should *not* happen.
pub fn is_qualified(before: &str) -> bool {
    let in_formula = regex!(r"[A-Za-z0-9_)\]] ?(?:[+*/%]|\*\*| -) ?$").is_match(before);
    let words = last_clause(before);
    let is_calling = words.words.iter().any(|word| word.starts_with("call") || word == "when" || word == "run");
    let is_an_alternative = regex!(r"==.* or \(?$").is_match(before);
    in_formula
        || is_an_alternative
        || super::is_in_formula(before)
        || is_denied(before)
        || !before.contains('(') && words.has(Cue::Branch) && !is_calling
}

/// Of a call, or of the call that it prints. A method is called on an object that was set up above.
pub fn has_only_values(code: &str) -> bool {
    let call = code.strip_prefix("print(").and_then(|rest| rest.strip_suffix(')')).unwrap_or(code);
    let call = call.split_once('.').filter(|(name, _)| python::is_name(name)).map_or(call, |it| it.1);
    crate::case::literal_call(call).is_some_and(|(_, values)| !values.is_empty())
}

//! A string that is not closed.

use lazy_regex::regex;
use testpilot_report::msg;

use super::BLOCK_WORDS;
use super::change::LineChange;

/// `code` is the masked `line`, and `number` its number from 1.
pub fn quotes(line: &str, code: &str, number: usize) -> Vec<LineChange> {
    let message = msg!("syntax-unclosed-string", line = number);
    let marks: Vec<_> = code.match_indices(['"', '\'']).collect();
    if marks.len().is_multiple_of(2) {
        return Vec::new();
    }
    let (opening, quote) = marks[marks.len() - 1];
    let line = line.trim_end();
    let depth = code[..opening].matches(['(', '[']).count().saturating_sub(code[..opening].matches([')', ']']).count());
    let starts_block = BLOCK_WORDS.iter().any(|word| line.trim_start().starts_with(word));
    let mut end = line.len() - usize::from(starts_block && line.ends_with(':'));
    for _ in 0..depth {
        end = line[..end].strip_suffix([')', ']']).map_or(end, str::len).max(opening + 1);
    }
    let mut found = Vec::new();
    if let Some(other) = line[opening + 1..]
        .rfind(['"', '\''])
        .map(|at| opening + 1 + at)
        .filter(|at| !line[at + 1..].starts_with(char::is_alphabetic))
    {
        found.push(LineChange::new(message.clone(), format!("{}{quote}{}", &line[..other], &line[other + 1..]), true));
    }
    if let Some(apostrophe) = regex!(r"\w'(?:s|t|m|d|re|ll|ve)\b").find(line)
        && quote == "'"
    {
        let at = apostrophe.start() + apostrophe.as_str().find('\'').unwrap_or(0);
        found.push(LineChange::new(
            msg!("syntax-apostrophe", line = number),
            format!("{}\\{}", &line[..at], &line[at..]),
            true,
        ));
    }
    // `print("Total:, total)` most likely meant the string to end before the comma.
    let mut later_value = None;
    if depth > 0
        && let Some(value) = regex!(r"(?:,| \+) *[a-z_][\w.()\[\]]*$").find(&line[opening..end])
    {
        later_value = Some(opening + value.start());
    }
    if let Some(at) = later_value {
        let is_clear = line[..at].ends_with([':', ' ', '=']);
        found.push(LineChange::new(message.clone(), format!("{}{quote}{}", &line[..at], &line[at..]), is_clear));
    }
    if opening + 1 == end && marks.len() == 1 {
        let start = line[..opening]
            .rfind(['(', '='])
            .map_or(opening, |at| at + 1 + usize::from(line[at + 1..].starts_with(' ')));
        found.push(LineChange::new(message.clone(), format!("{}{quote}{}", &line[..start], &line[start..]), true));
    } else {
        found.push(LineChange::new(
            message,
            format!("{}{quote}{}", &line[..end], &line[end..]),
            later_value.is_none() && marks.len() == 1,
        ));
    }
    found
}

//! A string that is not closed.

use lazy_regex::regex;
use testpilot_report::msg;

use super::BLOCK_WORDS;
use super::change::LineChange;

/// `code` is the masked `line`, and `number` its number from 1.
pub fn quotes(line: &str, code: &str, number: usize) -> Vec<LineChange> {
    let message = msg!("syntax-unclosed-string", line = number);
    let marks: Vec<_> = code.match_indices(['"', '\'']).collect();
    let Some(&(opening, quote)) = marks.last().filter(|_| marks.len() % 2 == 1) else { return Vec::new() };
    let line = line.trim_end();
    let depth = code[..opening].matches(['(', '[']).count().saturating_sub(code[..opening].matches([')', ']']).count());
    let mut end = line
        .strip_suffix(':')
        .filter(|_| BLOCK_WORDS.iter().any(|word| line.trim_start().starts_with(word)))
        .unwrap_or(line)
        .len();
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
    if let Some(apostrophe) = regex!(r"\w'(?:s|t|m|d|re|ll|ve)\b").find(line).filter(|_| quote == "'") {
        let at = apostrophe.start() + apostrophe.as_str().find('\'').unwrap_or(0);
        found.push(LineChange::new(
            msg!("syntax-apostrophe", line = number),
            format!("{}\\{}", &line[..at], &line[at..]),
            true,
        ));
    }
    // `print("Total:, total)` most likely meant the string to end before the comma.
    let later_value = regex!(r"(?:,| \+) *[a-z_][\w.()\[\]]*$")
        .find(&line[opening..end])
        .filter(|_| depth > 0)
        .map(|it| opening + it.start());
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

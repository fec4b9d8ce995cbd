//! Any one token of a line put in, left out, changed or moved, for the errors that no rule knows.

use lazy_regex::regex;
use testpilot_python::standard::nearest_name;
use testpilot_report::{Message, msg};

use super::masked::masked;

/// With how unlikely it is to be forgotten.
const MISSING: [(&str, u32); 17] = [
    (",", 2),
    (")", 2),
    (":", 2),
    ("=", 2),
    ("+", 3),
    ("*", 3),
    ("(", 3),
    ("]", 3),
    ("}", 3),
    ("\"", 3),
    ("'", 3),
    ("==", 4),
    ("in", 3),
    (".", 5),
    ("[", 5),
    ("and", 6),
    ("_", 5),
];
/// Each can be typed for the others of its group, with how unlikely that is.
const CONFUSED: [(&[&str], u32); 8] = [
    (&["=", "=="], 1),
    (&[":", ";", ","], 2),
    (&[",", ".", "+"], 4),
    (&[":", "="], 3),
    (&[")", "]", "}"], 2),
    (&["(", "[", "{"], 3),
    (&["in", "=", ":", "of", "from"], 4),
    (&[":", "{", "then", "do"], 2),
];
/// As other languages, or mathematics, write them.
const FOREIGN: [(&str, &str); 18] = [
    ("where", "if"),
    ("!", "not "),
    ("&&", "and"),
    ("||", "or"),
    ("AND", "and"),
    ("OR", "or"),
    ("NOT", "not"),
    ("mod", "%"),
    ("div", "//"),
    ("x", "*"),
    ("×", "*"),
    ("÷", "/"),
    ("≤", "<="),
    ("≥", ">="),
    ("≠", "!="),
    ("function", "def"),
    ("catch", "except"),
    ("//", "#"),
];
const KEYWORDS: [&str; 20] = [
    "if", "elif", "else", "for", "while", "def", "class", "try", "except", "finally", "with", "return", "import",
    "from", "and", "not", "lambda", "raise", "global", "in",
];

pub struct TokenChange {
    pub line: String,
    pub cost: u32,
    pub message: Message,
}

/// `number` is that of the line, from 1.
pub fn token_changes(line: &str, number: usize) -> Vec<TokenChange> {
    let code = masked(line);
    let token = regex!(r#"[fr]?"_*"|[fr]?'_*'|[0-9]+\.[0-9]+|[0-9]+|[\p{L}_]\w*|[-+*/%=!<>]=|\*\*|//|&&|\|\||\S"#);
    let tokens: Vec<_> = token.find_iter(&code).map(|it| it.range()).collect();
    let mut changes = Vec::new();
    let mut add = |start: usize, end: usize, new: &str, cost: u32, message: Message| {
        let line = format!("{}{new}{}", &line[..start], &line[end..]);
        changes.push(TokenChange { line, cost, message });
    };
    for (at, range) in tokens.iter().enumerate() {
        let (old, next) = (&line[range.clone()], tokens.get(at + 1));
        let gap_end = next.map_or(range.end, |next| next.start);
        for (new, cost) in MISSING {
            let spaced = match new {
                "," | ":" if next.is_some() => format!("{new} "),
                "=" if gap_end == range.end => new.to_owned(),
                "=" | "+" | "*" | "==" | "in" | "and" => format!(" {new} "),
                "_" | "." | "(" | "[" => new.to_owned(),
                _ => format!("{new}{}", &line[range.end..gap_end]),
            };
            // Mathematics writes `3x`.
            let is_product =
                new == "*" && gap_end == range.end && old.starts_with(|it: char| it.is_ascii_digit() || it == ')');
            add(
                range.end,
                gap_end,
                &spaced,
                if is_product { 1 } else { cost },
                msg!("syntax-missing-token", line = number, new, after = old),
            );
        }
        let is_sign = !old.contains(|it: char| it.is_alphanumeric() || it == '"' || it == '\'');
        if next.is_none() && is_sign {
            add(range.end, range.end, " \\", 3, msg!("syntax-missing-token", line = number, new = "\\", after = old));
        }
        for function in ["print", "input", "int", "float", "str", "len", "range"]
            .into_iter()
            .filter(|it| old.starts_with(it) && old != *it)
        {
            let end = range.start + function.len();
            add(end, end, "(", 2, msg!("syntax-missing-token", line = number, new = "(", after = function));
        }
        let repeats = next.is_some_and(|next| line[next.clone()] == *old);
        let is_declaration = at == 0
            && ["var", "let", "const", "int", "float", "str", "string", "double"].contains(&old)
            || ["then", "do", "new", "each"].contains(&old);
        if is_sign || repeats || is_declaration || KEYWORDS.contains(&old) || old == "is" {
            let start = if next.is_none() && at > 0 { tokens[at - 1].end } else { range.start };
            let end = if at == 0 || line[..start].ends_with(' ') { gap_end } else { range.end };
            add(
                start,
                end,
                "",
                if is_declaration {
                    1
                } else if repeats || next.is_none() && [".", ",", ":"].contains(&old) {
                    2
                } else {
                    4
                },
                msg!("syntax-extra-token", line = number, old),
            );
        }
        let mut others: Vec<_> =
            FOREIGN.iter().filter(|(foreign, _)| *foreign == old).map(|(_, new)| (*new, 1)).collect();
        others.extend(nearest_name(old, KEYWORDS).map(|new| (new, 2)));
        for (group, cost) in CONFUSED.iter().filter(|(group, _)| group.contains(&old)) {
            others.extend(group.iter().filter(|new| **new != old).map(|new| (*new, *cost)));
        }
        for (new, cost) in others {
            let start = if [":", ","].contains(&new) && at > 0 { tokens[at - 1].end } else { range.start };
            add(start, range.end, new, cost, msg!("syntax-wrong-token", line = number, old, new = new.trim()));
        }
        if let Some(next) = next {
            let (gap, following) = (&line[range.end..next.start], &line[next.clone()]);
            if is_sign || KEYWORDS.contains(&old) || following.len() == 1 {
                let (old, new) = (&line[range.start..next.end], format!("{following}{gap}{old}"));
                add(range.start, next.end, &new, 5, msg!("syntax-wrong-token", line = number, old, new = &new));
            }
            if (old, following) == ("not", "=") || (old, following) == ("not", "==") {
                add(
                    range.start,
                    next.end,
                    "!=",
                    1,
                    msg!("syntax-wrong-token", line = number, old = &line[range.start..next.end], new = "!="),
                );
            }
            if is_sign && !gap.is_empty() {
                let (old, new) = (&line[range.start..next.end], format!("{old}{following}"));
                add(range.start, next.end, &new, 2, msg!("syntax-wrong-token", line = number, old, new = &new));
            }
        }
        if old.len() > 1 && old.starts_with('0') && old.bytes().all(|it| it.is_ascii_digit()) {
            let new = old.trim_start_matches('0');
            add(range.start, range.end, new, 2, msg!("syntax-wrong-token", line = number, old, new));
        }
        // A field of an f-string that is never closed.
        if old.starts_with(['f', 'F']) && old.ends_with(['"', '\'']) {
            for field in regex!(r"\{[\w.\[\]()]+(?::[.,0-9<>]*[fd]?)?")
                .find_iter(old)
                .filter(|it| !old[it.end()..].starts_with('}'))
            {
                let end = range.start + field.end();
                add(end, end, "}", 1, msg!("syntax-missing-token", line = number, new = "}", after = field.as_str()));
            }
        }
    }
    if regex!(r"(?i)^\s*(?:end\b.{0,10}|end(?:if|while|for)|```\w*|[})];?)$").is_match(&code) {
        add(0, line.len(), "", 1, msg!("syntax-extra-token", line = number, old = line.trim()));
    }
    if let Some(parts) = regex!(r"^(\s*(?:return |[\w.]+ = ))(.+?) \? (.+?) : (.+)$").captures(line) {
        let new = format!("{} if {} else {}", &parts[3], &parts[2], &parts[4]);
        add(
            parts[1].len(),
            line.len(),
            &new,
            1,
            msg!("syntax-wrong-token", line = number, old = &line[parts[1].len()..], new = &new),
        );
    }
    changes
}

//! Syntax errors within one line: colons, quotes, brackets, and spellings from elsewhere.

use lazy_regex::{Regex, regex};
use testpilot_python::standard::nearest_name;
use testpilot_report::{Message, msg};

use super::BLOCK_WORDS;
use super::brackets::brackets;
use super::change::LineChange;
use super::masked::masked;
use super::punctuation::plain_punctuation;
use super::quotes::quotes;

/// `number` is that of the line, from 1.
pub fn within_line(line: &str, number: usize) -> Vec<LineChange> {
    let code = masked(line);
    let (start, end) = (code.len() - code.trim_start().len(), code.len());
    let with =
        |range: std::ops::Range<usize>, new: &str| format!("{}{new}{}", &line[..range.start], &line[range.end..]);
    let respelt = |pattern: &Regex, new: &str| {
        let places: Vec<_> = pattern.captures_iter(&code).filter_map(|it| it.get(1)).map(|it| it.range()).collect();
        places
            .into_iter()
            .rev()
            .fold(line.to_owned(), |line, range| format!("{}{new}{}", &line[..range.start], &line[range.end..]))
    };
    let word = testpilot_python::words(&code).next().filter(|word| code[start..].starts_with(word)).unwrap_or_default();
    let mut found =
        vec![LineChange::new(msg!("syntax-typographic-punctuation", line = number), plain_punctuation(line), true)];

    if let Some(printed) =
        regex!(r"(?:^\s*|:\s*)print(\s+)([^=\s].*)$").captures(&code).and_then(|it| it.get(1).zip(it.get(2)))
    {
        let values = &line[printed.1.range()];
        let values = values.strip_suffix(',').map_or(values.to_owned(), |most| format!("{most}, end=\" \""));
        found.push(LineChange::new(
            msg!("syntax-python-2-print", line = number),
            with(printed.0.start()..end, &format!("({values})")),
            true,
        ));
    }
    if BLOCK_WORDS.contains(&word) {
        let elif = msg!("syntax-else-if", line = number);
        found.push(LineChange::new(elif.clone(), respelt(regex!(r"^\s*(else\s+if)\b"), "elif"), true));
        found.push(LineChange::new(elif, respelt(regex!(r"^\s*(else)\s+[^:\s]"), "elif"), true));
        if !code.ends_with(':') {
            let colon = msg!("syntax-missing-colon", line = number);
            found.push(LineChange::new(colon, with(code.trim_end_matches(';').len()..end, ":"), true));
        }
        if ["if", "elif", "while"].contains(&word) {
            let equals = msg!("syntax-assignment-in-condition", line = number);
            found.push(LineChange::new(equals, respelt(regex!(r"[^=!<>:](=)[^=<>]"), "=="), true));
        }
        found.push(LineChange::new(
            msg!("syntax-def-without-brackets", line = number),
            respelt(regex!(r"^\s*def \w+\s*(:)$"), "():"),
            true,
        ));
    } else if let Some(meant) =
        nearest_name(word, BLOCK_WORDS.into_iter().chain(["return", "import", "from"]))
            .or(["elseif", "elsif"].contains(&word).then_some("elif"))
    {
        found.push(LineChange::new(
            msg!("syntax-misspelt-keyword", line = number, old = word, new = meant),
            with(start..start + word.len(), meant),
            true,
        ));
    }
    if let Some(parts) = regex!(r"^(\s*)import +([\w, ]+?) +from +([\w.]+)").captures(&code) {
        let new = format!("from {} import {}", &parts[3], &parts[2]);
        let text = with(parts[1].len()..parts[0].len(), &new);
        found.push(LineChange::new(msg!("syntax-import-order", line = number, new), text, true));
    }
    if regex!(r"^\s*def_\w+\(.*:$").is_match(&code) {
        found.insert(
            0,
            LineChange::new(msg!("syntax-def-without-space", line = number), with(start..start + 3, "def "), true),
        );
    }
    if let Some(sides) = regex!(r"^\s*([^=]*[-+*/%][^=]*[\w)\]]) *= *([^\W\d]\w*)$")
        .captures(&code)
        .filter(|_| !BLOCK_WORDS.contains(&word))
        && let Some(value) = sides.get(1)
    {
        let new = format!("{} = {}", &sides[2], &line[value.range()]);
        let message = msg!("syntax-name-on-the-right", line = number, new = &new);
        found.insert(0, LineChange::new(message, with(start..end, &new), true));
    }
    if let Some(comment) = regex!(r"^\s*(//)|(?:^|\s)(/\*)").captures(&code).and_then(|it| it.get(1).or(it.get(2)))
        && (comment.as_str() == "//" || line.trim_end().ends_with("*/"))
    {
        let text = with(comment.range(), "#");
        let text = text.trim_end().strip_suffix("*/").map_or(text.as_str(), str::trim_end).to_owned();
        found.insert(
            0,
            LineChange::new(msg!("syntax-foreign-comment", line = number, old = comment.as_str()), text, true),
        );
    }
    let foreign = [
        ("=>", ">="),
        ("=<", "<="),
        ("<>", "!="),
        ("===", "=="),
        ("=!", "!="),
        (" && ", " and "),
        (" || ", " or "),
        ("++", " += 1"),
        ("--", " -= 1"),
        ("> =", ">="),
        ("< =", "<="),
    ];
    // All at once, since Python's next error would be on the same line. Each alone, in case another is meant as it is.
    let present: Vec<_> = foreign.into_iter().filter(|(old, _)| code.contains(old)).collect();
    for chosen in [&present[..]].into_iter().filter(|all| all.len() > 1).chain(present.chunks(1)) {
        let mut places: Vec<_> = chosen
            .iter()
            .flat_map(|(old, new)| code.match_indices(old).map(move |(at, _)| (at..at + old.len(), *new)))
            .collect();
        places.sort_by_key(|(place, _)| place.start);
        places.dedup_by(|next, kept| next.0.start < kept.0.end);
        let mut text = line.to_owned();
        for (place, new) in places.into_iter().rev() {
            text.replace_range(place, new);
        }
        let messages = chosen
            .iter()
            .map(|(old, new)| msg!("syntax-foreign-operator", line = number, old = old.trim(), new = new.trim()));
        found.extend(messages.reduce(Message::followed_by).map(|message| LineChange::new(message, text, true)));
    }
    found.extend(quotes(line, &code, number));
    found.extend(brackets(line, &code, number));
    let comma = regex!(r#"^\s*print\(.*?(?:["']_*["']( +)[\w"']|\w( +)["'])"#)
        .captures(&code)
        .and_then(|it| it.get(1).or(it.get(2)));
    if let Some(gap) = comma {
        found.push(LineChange::new(
            msg!("syntax-missing-comma", line = number),
            with(gap.start()..gap.start(), ","),
            true,
        ));
    }
    found
}

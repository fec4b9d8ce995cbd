//! Syntax errors within one line: colons, quotes, brackets, and spellings from elsewhere.

use super::masked;
use lazy_regex::regex;
use testpilot_python::standard::nearest_name;

const BLOCK_WORDS: [&str; 11] =
    ["if", "elif", "else", "for", "while", "def", "class", "try", "except", "finally", "with"];

/// Each is an explanation, the new line, and whether it is the only likely repair.
pub fn within_line(line: &str) -> Vec<(&'static str, String, bool)> {
    let code = masked(line);
    let (start, end) = (code.len() - code.trim_start().len(), code.len());
    let with =
        |range: std::ops::Range<usize>, new: &str| format!("{}{new}{}", &line[..range.start], &line[range.end..]);
    let respelt = |pattern: &regex::Regex, new: &str| {
        let places: Vec<_> = pattern.captures_iter(&code).filter_map(|it| it.get(1)).map(|it| it.range()).collect();
        places
            .into_iter()
            .rev()
            .fold(line.to_owned(), |line, range| format!("{}{new}{}", &line[..range.start], &line[range.end..]))
    };
    let word = testpilot_python::words(&code).next().filter(|word| code[start..].starts_with(word)).unwrap_or_default();
    let mut found = vec![(
        "Line {line} has typographic quotes, punctuation or spaces, as a word processor or a Chinese keyboard makes them. Python needs the plain ones.",
        plain_punctuation(line),
        true,
    )];

    if let Some(printed) =
        regex!(r"(?:^\s*|:\s*)print(\s+)([^=\s].*)$").captures(&code).and_then(|it| it.get(1).zip(it.get(2)))
    {
        let values = &line[printed.1.range()];
        let values = values.strip_suffix(',').map_or(values.to_owned(), |most| format!("{most}, end=\" \""));
        found.push((
            "Line {line} uses Python 2's `print`. In Python 3 it is a function, and needs brackets.",
            with(printed.0.start()..end, &format!("({values})")),
            true,
        ));
    }
    if BLOCK_WORDS.contains(&word) {
        let elif = "Line {line} needs `elif`: that is how Python says \"else if\", and `else` takes no condition.";
        found.push((elif, respelt(regex!(r"^\s*(else\s+if)\b"), "elif"), true));
        found.push((elif, respelt(regex!(r"^\s*(else)\s+[^:\s]"), "elif"), true));
        if !code.ends_with(':') {
            let colon = "Line {line} starts a block, so it has to end with a colon (`:`).";
            found.push((colon, with(code.trim_end_matches(';').len()..end, ":"), true));
        }
        if ["if", "elif", "while"].contains(&word) {
            let equals = "Line {line} uses `=`, which stores a value. To compare two values, write `==`.";
            found.push((equals, respelt(regex!(r"[^=!<>:](=)[^=<>]"), "=="), true));
        }
        found.push((
            "Line {line} defines a function, so its name needs brackets after it.",
            respelt(regex!(r"^\s*def \w+\s*(:)$"), "():"),
            true,
        ));
    } else if let Some(meant) =
        nearest_name(word, BLOCK_WORDS.into_iter().chain(["return", "import", "from"]))
            .or(["elseif", "elsif"].contains(&word).then_some("elif"))
    {
        found.push((
            "Line {line} starts with a misspelt keyword. Keywords are all lower case.",
            with(start..start + word.len(), meant),
            true,
        ));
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
    for (old, new) in foreign.into_iter().filter(|(old, _)| code.contains(old)) {
        let places: Vec<_> = code.match_indices(old).map(|(at, _)| at).collect();
        let line = places
            .into_iter()
            .rev()
            .fold(line.to_owned(), |line, at| format!("{}{new}{}", &line[..at], &line[at + old.len()..]));
        found.push(("Line {line} has an operator that Python spells differently.", line, true));
    }
    found.extend(quotes(line, &code));
    found.extend(brackets(line, &code));
    let comma = regex!(r#"^\s*print\(.*?(?:["']_*["']( +)[\w"']|\w( +)["'])"#)
        .captures(&code)
        .and_then(|it| it.get(1).or(it.get(2)));
    found.extend(comma.map(|gap| {
        ("Line {line} needs a comma between the things that it prints.", with(gap.start()..gap.start(), ","), true)
    }));
    found
}

/// Changes only what is outside strings, and the quotes themselves.
fn plain_punctuation(line: &str) -> String {
    let (mut open, mut plain) = (None, String::new());
    for (at, letter) in line.char_indices() {
        let simple = match letter {
            '“' | '”' | '„' => '"',
            '‘' | '’' | '´' => '\'',
            '\u{a0}' | '\u{3000}' | '\u{2000}'..='\u{200a}' | '\u{202f}' => ' ',
            '–' | '—' | '−' => '-',
            '。' => '.',
            '、' => ',',
            '【' => '[',
            '】' => ']',
            '×' => '*',
            '÷' => '/',
            '！'..='～' => char::from_u32(u32::from(letter) - 0xfee0).unwrap_or(letter),
            other => other,
        };
        let rest = &line[at + letter.len_utf8()..];
        match open {
            None if letter == '#' => return plain + &line[at..],
            None if ['\u{200b}', '\u{feff}'].contains(&letter) => {}
            None if ['≤', '≥', '≠'].contains(&letter) => plain.push_str(if letter == '≤' {
                "<="
            } else if letter == '≥' {
                ">="
            } else {
                "!="
            }),
            None => {
                open = ['"', '\''].contains(&simple).then_some((simple, simple == letter));
                plain.push(simple);
            }
            Some((quote, was_plain))
                if simple == quote
                    && !plain.ends_with('\\')
                    && (letter == quote
                        || !(was_plain && rest.contains(quote) || rest.starts_with(char::is_alphabetic))) =>
            {
                open = None;
                plain.push(quote);
            }
            Some(_) => plain.push(letter),
        }
    }
    plain
}

fn quotes(line: &str, code: &str) -> Vec<(&'static str, String, bool)> {
    let says = "A string on line {line} is not closed: it needs the same kind of quote at both ends.";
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
        found.push((says, format!("{}{quote}{}", &line[..other], &line[other + 1..]), true));
    }
    if let Some(apostrophe) = regex!(r"\w'(?:s|t|m|d|re|ll|ve)\b").find(line).filter(|_| quote == "'") {
        let at = apostrophe.start() + apostrophe.as_str().find('\'').unwrap_or(0);
        found.push((
            "The apostrophe on line {line} ends the string early. It needs a backslash before it.",
            format!("{}\\{}", &line[..at], &line[at..]),
            true,
        ));
    }
    // `print("Total:, total)` most likely meant the string to end before the comma.
    let later_value = regex!(r"(?:,| \+) *[a-z_][\w.()\[\]]*$")
        .find(&line[opening..end])
        .filter(|_| depth > 0)
        .map(|it| opening + it.start());
    found.extend(
        later_value
            .map(|at| (says, format!("{}{quote}{}", &line[..at], &line[at..]), line[..at].ends_with([':', ' ', '=']))),
    );
    if opening + 1 == end && marks.len() == 1 {
        let start = line[..opening]
            .rfind(['(', '='])
            .map_or(opening, |at| at + 1 + usize::from(line[at + 1..].starts_with(' ')));
        found.push((says, format!("{}{quote}{}", &line[..start], &line[start..]), true));
    } else {
        found.push((
            says,
            format!("{}{quote}{}", &line[..end], &line[end..]),
            later_value.is_none() && marks.len() == 1,
        ));
    }
    found
}

fn brackets(line: &str, code: &str) -> Vec<(&'static str, String, bool)> {
    let closer = |open: char| match open {
        '(' => ')',
        '[' => ']',
        _ => '}',
    };
    let mut open: Vec<(usize, char)> = Vec::new();
    for (at, letter) in code.char_indices().filter(|(_, letter)| "()[]{}".contains(*letter)) {
        match open.last() {
            _ if "([{".contains(letter) => open.push((at, letter)),
            Some((_, last)) if closer(*last) == letter => drop(open.pop()),
            Some((_, last)) => {
                let says = "The brackets on line {line} do not match: each needs its own kind to close it.";
                return [at, at + 1]
                    .map(|resume| (says, format!("{}{}{}", &line[..at], closer(*last), &line[resume..]), true))
                    .into();
            }
            None => {
                let at_end =
                    code[at + 1..].trim_matches([':', ')']).is_empty() && code[..at].ends_with([')', ']', '"', '\'']);
                return vec![(
                    "Line {line} closes a bracket that was never opened.",
                    format!("{}{}", &line[..at], &line[at + 1..]),
                    at_end,
                )];
            }
        }
    }
    let Some(&(first, _)) = open.first() else { return Vec::new() };
    let end = code.trim_end_matches(':').len();
    let closers: String = open.iter().rev().map(|(_, letter)| closer(*letter)).collect();
    // Where `(a + b / 2` ends changes what it means; where `print(a + b` ends does not.
    let inside = regex!(r"\([^()]*\)").replace_all(&code[first + 1..end], "").into_owned();
    let encloses_all = code[..first].ends_with("print")
        || code[..first].ends_with("append")
        || code[first..].starts_with(['[', '{']) && code[..first].ends_with(' ')
        || ["if ", "while ", "elif "].contains(&code[..first].trim_start());
    let has_operator = inside.contains(['+', '-', '*', '/', '%', '<', '>', '='])
        || code[first + 1..end].contains('(')
            && code[first + 1..end].contains(['+', '*', '/'])
            && !code[first + 1..].contains("input(");
    let simple_print = !code[first + 1..end].contains('(')
        || !code[first + 1..end].contains(['+', '-', '*', '/'])
        || code[..end].ends_with("\")");
    vec![(
        "Line {line} opens a bracket and never closes it.",
        format!("{}{closers}{}", &line[..end], &line[end..]),
        !has_operator || encloses_all && simple_print,
    )]
}

//! Explains syntax errors, and mends those that have one clear repair. Python's own compiler judges each attempt.

use crate::Problem;
use crate::lab::{Lab, SyntaxFault};
use crate::python::standard::nearest_name;

const MAX_MENDS: usize = 200;
const BLOCK_WORDS: [&str; 11] =
    ["if", "elif", "else", "for", "while", "def", "class", "try", "except", "finally", "with"];

pub struct Mended {
    /// It has the same number of lines as the original.
    pub text: String,
    /// The line and the explanation of each error that was mended.
    pub mends: Vec<(u32, String)>,
    /// The error that is left, if one is.
    pub stuck: Option<(u32, String)>,
}

struct Attempt {
    says: &'static str,
    /// New text for some lines, by their position from 0.
    lines: Vec<(usize, String)>,
    /// Otherwise other repairs are as likely, and only cases can tell.
    is_clear: bool,
}

pub fn mend_syntax(
    lab: &Lab,
    text: &str,
    mut fault: Option<SyntaxFault>,
    has_cases: bool,
    may_mend: bool,
) -> Result<Mended, Problem> {
    let mut mended = Mended { text: text.to_owned(), mends: Vec::new(), stuck: None };
    while let Some(current) = fault.take() {
        let lines: Vec<&str> = mended.text.split('\n').collect();
        let attempts = attempts(&lines, &current);
        let applied = |attempt: &Attempt| {
            let mut lines = lines.clone();
            attempt.lines.iter().for_each(|(at, new)| lines[*at] = new);
            lines.join("\n")
        };
        let texts: Vec<_> = attempts.iter().map(applied).collect();
        let faults = lab.syntax(&texts.iter().map(String::as_str).collect::<Vec<_>>())?;
        // Python reports errors in its tokens before those in its grammar, so the next one can be on an earlier line.
        let helps = |at: &usize| {
            faults[*at].as_ref().is_none_or(|next| {
                next.line != current.line && (next.line > current.line || !attempts[*at].says.contains("indent"))
                    || next.line == current.line
                        && next.message != current.message
                        && attempts[*at].is_clear
                        && texts.len() < 4
            })
        };
        let best = (0..attempts.len()).find(|at| faults[*at].is_none()).or((0..attempts.len()).find(helps));
        let Some(best) = best else {
            mended.stuck = Some((
                current.line,
                format!("Python cannot read line {}: {}.", current.line, current.message.trim_end_matches('.')),
            ));
            break;
        };
        let line = attempts[best].lines[0].0 as u32 + 1;
        let explained = (line, attempts[best].says.replace("{line}", &line.to_string()));
        if !may_mend || !(attempts[best].is_clear || has_cases) || mended.mends.len() == MAX_MENDS {
            mended.stuck = Some(explained);
            break;
        }
        mended.mends.push(explained);
        (mended.text, fault) = (texts[best].clone(), faults[best].clone());
    }
    Ok(mended)
}

/// The line with each string's content and the comment blanked, so that patterns see only code.
fn masked(line: &str) -> String {
    let (mut quote, mut escaped, mut code) = (None, false, String::new());
    for letter in line.chars() {
        match quote {
            None if letter == '#' => break,
            None if letter == '"' || letter == '\'' => quote = Some(letter),
            Some(open) if letter == open && !escaped => quote = None,
            Some(_) => {
                escaped = letter == '\\' && !escaped;
                code.extend(std::iter::repeat_n('_', letter.len_utf8()));
                continue;
            }
            None => {}
        }
        code.push(letter);
    }
    code.trim_end().to_owned()
}

fn attempts(lines: &[&str], fault: &SyntaxFault) -> Vec<Attempt> {
    let at = (fault.line as usize).clamp(1, lines.len()) - 1;
    let mut all = indentation(lines, at, &fault.message);
    // An error often shows only on the next line of code.
    let above = (0..at).rev().find(|above| !masked(lines[*above]).trim().is_empty());
    let opened = crate::pattern!(r"on line (\d+)")
        .captures(&fault.message)
        .and_then(|it| it[1].parse::<usize>().ok()?.checked_sub(1));
    for at in [Some(at), opened.filter(|it| *it < at), above].into_iter().flatten() {
        let changes = within_line(lines[at]).into_iter().filter(|(_, new, _)| new != lines[at]);
        all.extend(changes.map(|(says, new, is_clear)| Attempt { says, lines: vec![(at, new)], is_clear }));
    }
    all
}

/// Each is an explanation, the new line, and whether it is the only likely repair.
fn within_line(line: &str) -> Vec<(&'static str, String, bool)> {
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
    let word = crate::python::words(&code).next().filter(|word| code[start..].starts_with(word)).unwrap_or_default();
    let mut found = vec![(
        "Line {line} has typographic quotes, punctuation or spaces, as a word processor or a Chinese keyboard makes them. Python needs the plain ones.",
        plain_punctuation(line),
        true,
    )];

    if let Some(printed) =
        crate::pattern!(r"(?:^\s*|:\s*)print(\s+)([^=\s].*)$").captures(&code).and_then(|it| it.get(1).zip(it.get(2)))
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
        found.push((elif, respelt(crate::pattern!(r"^\s*(else\s+if)\b"), "elif"), true));
        found.push((elif, respelt(crate::pattern!(r"^\s*(else)\s+[^:\s]"), "elif"), true));
        if !code.ends_with(':') {
            let colon = "Line {line} starts a block, so it has to end with a colon (`:`).";
            found.push((colon, with(code.trim_end_matches(';').len()..end, ":"), true));
        }
        if ["if", "elif", "while"].contains(&word) {
            let equals = "Line {line} uses `=`, which stores a value. To compare two values, write `==`.";
            found.push((equals, respelt(crate::pattern!(r"[^=!<>:](=)[^=<>]"), "=="), true));
        }
        found.push((
            "Line {line} defines a function, so its name needs brackets after it.",
            respelt(crate::pattern!(r"^\s*def \w+\s*(:)$"), "():"),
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
    let comma = crate::pattern!(r#"^\s*print\(.*?(?:["']_*["']( +)[\w"']|\w( +)["'])"#)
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
    if let Some(apostrophe) = crate::pattern!(r"\w'(?:s|t|m|d|re|ll|ve)\b").find(line).filter(|_| quote == "'") {
        let at = apostrophe.start() + apostrophe.as_str().find('\'').unwrap_or(0);
        found.push((
            "The apostrophe on line {line} ends the string early. It needs a backslash before it.",
            format!("{}\\{}", &line[..at], &line[at..]),
            true,
        ));
    }
    // `print("Total:, total)` most likely meant the string to end before the comma.
    let later_value = crate::pattern!(r"(?:,| \+) *[a-z_][\w.()\[\]]*$")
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
    let inside = crate::pattern!(r"\([^()]*\)").replace_all(&code[first + 1..end], "").into_owned();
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

fn indentation(lines: &[&str], at: usize, message: &str) -> Vec<Attempt> {
    let margin = |at: usize| &lines[at][..lines[at].len() - lines[at].trim_start_matches([' ', '\t']).len()];
    let is_code = |at: &usize| !masked(lines[*at]).trim().is_empty();
    let above = (0..at).rev().find(is_code);
    let later = || (at..lines.len()).filter(is_code);
    let shift = |rows: &[usize], to: &str| {
        rows.iter().map(|row| (*row, format!("{to}{}", &lines[*row][margin(at).len()..]))).collect()
    };
    let step = (0..lines.len()).filter(is_code).map(margin).find(|it| !it.is_empty()).unwrap_or("    ");
    let own_block: Vec<_> = [at]
        .into_iter()
        .chain(later().skip(1).take_while(|row| margin(*row).starts_with(margin(at)) && margin(*row) != margin(at)))
        .collect();
    let same_depth: Vec<_> = later().take_while(|row| margin(*row).starts_with(margin(at))).collect();
    let mut found = Vec::new();
    if message.contains("indent") && message != "expected an indented block" {
        for width in [4, 8, 2] {
            let tabbed = (0..lines.len()).filter(|row| is_code(row) && margin(*row).contains('\t'));
            let spaced = |row: usize| {
                margin(row)
                    .chars()
                    .fold(0, |column, it| if it == '\t' { column / width * width + width } else { column + 1 })
            };
            let mut lines: Vec<_> =
                tabbed.map(|row| (row, " ".repeat(spaced(row)) + lines[row].trim_start())).collect();
            lines.sort_by_key(|(row, _)| row.abs_diff(at));
            let mixes = !lines.is_empty() && lines.len() < (0..=at).filter(is_code).count() + same_depth.len();
            found.extend(mixes.then_some(Attempt {
                says: "Line {line} is indented with tabs where other lines use spaces. Python cannot mix the two.",
                lines,
                is_clear: true,
            }));
        }
    }
    match above {
        Some(above) if message.starts_with("expected an indented block") && is_code(&at) => {
            let (says, deeper) = (
                "Line {line} belongs to the block that the line above it starts, so it has to be indented.",
                format!("{}{step}", margin(above)),
            );
            let paragraph: Vec<_> = same_depth
                .iter()
                .copied()
                .take_while(|row| {
                    (at..*row).all(|it| !lines[it].trim().is_empty())
                        && !crate::pattern!(r"^\s*(else|elif|except|finally|def)\b").is_match(lines[*row])
                })
                .collect();
            let is_function = lines[above].trim_start().starts_with("def ");
            let next_is_inside =
                later().nth(1).is_some_and(|row| margin(row) == deeper) && !masked(lines[at]).ends_with(':');
            let rows = if next_is_inside {
                vec![at]
            } else if is_function && !paragraph.is_empty() {
                paragraph.clone()
            } else {
                own_block.clone()
            };
            let ends_in_return = rows.last().is_some_and(|row| lines[*row].trim_start().starts_with("return"));
            found.push(Attempt {
                says,
                is_clear: next_is_inside || ends_in_return || paragraph.len() <= own_block.len(),
                lines: shift(&rows, &deeper),
            });
        }
        Some(above) if message == "unexpected indent" && is_code(&at) => {
            let says = "Line {line} is indented further than the line above it, which starts no block.";
            found.extend([&same_depth, &vec![at]].map(|rows| Attempt {
                says,
                lines: shift(rows, margin(above)),
                is_clear: true,
            }));
        }
        Some(_) if message.starts_with("unindent does not match") && is_code(&at) => {
            let says = "The indentation of line {line} does not line up with any line above it.";
            let mut levels: Vec<&str> = Vec::new();
            (0..at).rev().filter(is_code).map(margin).for_each(|it| {
                if levels.last().is_none_or(|inner| it.len() < inner.len()) {
                    levels.push(it)
                }
            });
            levels.sort_by_key(|level| level.len().abs_diff(margin(at).len()));
            let is_clear = levels
                .get(1)
                .is_none_or(|next| next.len().abs_diff(margin(at).len()) > levels[0].len().abs_diff(margin(at).len()));
            let run: Vec<_> = later().take_while(|row| margin(*row) == margin(at)).collect();
            found.extend(levels.iter().take(2).map(|level| Attempt { says, lines: shift(&run, level), is_clear }));
        }
        Some(_) if message == "'return' outside function" && margin(at).is_empty() => {
            found.push(Attempt {
                says: "The `return` on line {line} is not indented, so it is outside its function.",
                lines: shift(&[at], step),
                is_clear: true,
            });
        }
        None if message == "unexpected indent" && is_code(&at) => {
            found.extend([&vec![at], &same_depth].map(|rows| Attempt {
                says: "Line {line} is the first line of code, so it cannot be indented.",
                lines: shift(rows, ""),
                is_clear: true,
            }));
        }
        _ => {}
    }
    found
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(proptest::test_runner::Config { cases: 2000, ..crate::seeded() })]

        #[test]
        fn attempts_never_add_or_lose_a_line(
            text in r#"(print|if |else|def f|[ \t\n]|[()\[\]'"“”’：=<>+,#\\é:x1]){0,24}"#,
            line in 1u32..5,
            message in prop::sample::select(vec!["invalid syntax", "unexpected indent", "expected an indented block after x", "unindent does not match"]),
        ) {
            let lines: Vec<_> = text.split('\n').collect();
            for attempt in attempts(&lines, &SyntaxFault { message: message.into(), line, column: 1 }) {
                prop_assert!(!attempt.lines.is_empty());
                prop_assert!(attempt.lines.iter().all(|(at, new)| *at < lines.len() && !new.contains('\n')));
            }
        }
    }
}

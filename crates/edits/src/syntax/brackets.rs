//! Brackets that do not pair up within a line.

use lazy_regex::regex;
use testpilot_report::msg;

use super::change::LineChange;

/// `code` is the masked `line`, and `number` its number from 1.
pub fn brackets(line: &str, code: &str, number: usize) -> Vec<LineChange> {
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
                let message = msg!("syntax-mismatched-brackets", line = number);
                return [at, at + 1]
                    .map(|resume| {
                        LineChange::new(
                            message.clone(),
                            format!("{}{}{}", &line[..at], closer(*last), &line[resume..]),
                            true,
                        )
                    })
                    .into();
            }
            None => {
                let at_end =
                    code[at + 1..].trim_matches([':', ')']).is_empty() && code[..at].ends_with([')', ']', '"', '\'']);
                return vec![LineChange::new(
                    msg!("syntax-unopened-bracket", line = number),
                    format!("{}{}", &line[..at], &line[at + 1..]),
                    at_end,
                )];
            }
        }
    }
    let Some(&(first, _)) = open.first() else { return Vec::new() };
    // Typed text has to be converted before anything is worked out from it.
    if let Some(typed) = regex!(r"\b(?:int|float)(\()input\([^()]*\)() *[-+*/%]").captures(code)
        && let (Some(bracket), Some(end)) = (typed.get(1), typed.get(2))
        && open.len() == 1
        && bracket.start() == first
    {
        let closed = format!("{}){}", &line[..end.start()], &line[end.start()..]);
        return vec![LineChange::new(msg!("syntax-unclosed-bracket", line = number), closed, true)];
    }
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
    vec![LineChange::new(
        msg!("syntax-unclosed-bracket", line = number),
        format!("{}{closers}{}", &line[..end], &line[end..]),
        !has_operator || encloses_all && simple_print,
    )]
}

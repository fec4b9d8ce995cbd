//! Explains syntax errors, and mends those that have one clear repair. Python's own compiler judges each attempt.

mod indentation;
mod line;

use indentation::indentation;
use lazy_regex::regex;
use line::within_line;

use crate::runner::{Runner, SyntaxError};
use testpilot_report::Error;

const MAX_MENDS: usize = 200;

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

impl Attempt {
    fn applied_to<'a>(&'a self, lines: &[&'a str]) -> String {
        let mut lines = lines.to_vec();
        self.lines.iter().for_each(|(at, new)| lines[*at] = new);
        lines.join("\n")
    }
}

/// What [`mend_syntax`] would put to the compiler for one fault.
pub fn attempted_texts(text: &str, fault: &SyntaxError) -> Vec<String> {
    let lines: Vec<&str> = text.split('\n').collect();
    attempts(&lines, fault).iter().map(|attempt| attempt.applied_to(&lines)).collect()
}

pub fn mend_syntax(
    runner: &Runner,
    text: &str,
    mut fault: Option<SyntaxError>,
    has_cases: bool,
    may_mend: bool,
) -> Result<Mended, Error> {
    let mut mended = Mended { text: text.to_owned(), mends: Vec::new(), stuck: None };
    while let Some(current) = fault.take() {
        let lines: Vec<&str> = mended.text.split('\n').collect();
        let attempts = attempts(&lines, &current);
        let texts: Vec<_> = attempts.iter().map(|attempt| attempt.applied_to(&lines)).collect();
        let faults = runner.syntax(&texts.iter().map(String::as_str).collect::<Vec<_>>())?;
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

fn attempts(lines: &[&str], fault: &SyntaxError) -> Vec<Attempt> {
    let at = (fault.line as usize).clamp(1, lines.len()) - 1;
    let mut all = indentation(lines, at, &fault.message);
    // An error often shows only on the next line of code.
    let above = (0..at).rev().find(|above| !masked(lines[*above]).trim().is_empty());
    let opened =
        regex!(r"on line (\d+)").captures(&fault.message).and_then(|it| it[1].parse::<usize>().ok()?.checked_sub(1));
    for at in [Some(at), opened.filter(|it| *it < at), above].into_iter().flatten() {
        let changes = within_line(lines[at]).into_iter().filter(|(_, new, _)| new != lines[at]);
        all.extend(changes.map(|(says, new, is_clear)| Attempt { says, lines: vec![(at, new)], is_clear }));
    }
    all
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
            for attempt in attempts(&lines, &SyntaxError { message: message.into(), line }) {
                prop_assert!(!attempt.lines.is_empty());
                prop_assert!(attempt.lines.iter().all(|(at, new)| *at < lines.len() && !new.contains('\n')));
            }
        }
    }
}

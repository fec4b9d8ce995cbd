//! Proposes fixes for a syntax error. The caller asks Python's own compiler which of them help.

mod brackets;
mod change;
mod habits;
mod indentation;
mod line;
mod masked;
mod punctuation;
mod quotes;
mod search;
mod tokens;

pub use punctuation::plain_punctuation;

use lazy_regex::regex;
use serde::Deserialize;
use testpilot_report::Message;

use change::{Change, LineChange};
use masked::masked;

const BLOCK_WORDS: [&str; 11] =
    ["if", "elif", "else", "for", "while", "def", "class", "try", "except", "finally", "with"];

/// As Python's compiler reports it.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct SyntaxError {
    pub message: String,
    pub line: u32,
}

#[derive(Clone, Debug)]
pub struct SyntaxFix {
    /// The whole new text. A rule's has as many lines as the old.
    pub text: String,
    /// The first line that it changes, from 1.
    pub line: u32,
    pub message: Message,
    /// Otherwise other fixes are as likely, and only cases can tell.
    pub is_clear: bool,
    pub is_about_indentation: bool,
}

/// The likeliest come first.
pub fn syntax_fixes(text: &str, error: &SyntaxError) -> Vec<SyntaxFix> {
    let lines: Vec<&str> = text.split('\n').collect();
    let at = (error.line as usize).clamp(1, lines.len()) - 1;
    let mut fixes: Vec<_> = habits::habits(&lines, at).into_iter().map(|change| apply(change, &lines)).collect();
    for change in indentation::indentation(&lines, at, &error.message) {
        fixes.push(SyntaxFix { is_about_indentation: true, ..apply(change, &lines) });
    }
    // An error often shows only on the next line of code.
    let above = (0..at).rev().find(|above| !masked(lines[*above]).trim().is_empty());
    let opened =
        regex!(r"on line (\d+)").captures(&error.message).and_then(|it| it[1].parse::<usize>().ok()?.checked_sub(1));
    for at in [Some(at), opened.filter(|it| *it < at), above].into_iter().flatten() {
        for LineChange { message, text, is_clear } in line::within_line(lines[at], at + 1) {
            if text != lines[at] {
                fixes.push(apply(Change { message, lines: vec![(at, text)], is_clear }, &lines));
            }
        }
    }
    fixes
}

/// For when no fix of [`syntax_fixes`] is clear, or the cases speak against it. These are slower to find.
pub fn searched_syntax_fixes(text: &str, error: &SyntaxError) -> Vec<SyntaxFix> {
    let lines: Vec<&str> = text.split('\n').collect();
    let at = (error.line as usize).clamp(1, lines.len()) - 1;
    search::search(&lines, at).into_iter().map(|change| apply(change, &lines)).collect()
}

fn apply(change: Change, lines: &[&str]) -> SyntaxFix {
    let mut lines = lines.to_vec();
    for (at, new) in &change.lines {
        lines[*at] = new;
    }
    SyntaxFix {
        text: lines.join("\n"),
        line: change.lines[0].0 as u32 + 1,
        message: change.message,
        is_clear: change.is_clear,
        is_about_indentation: false,
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::test_support::seeded(2000))]

        #[test]
        fn a_fix_keeps_the_number_of_lines_and_names_its_own(
            text in r#"(print|if |else|def f|[ \t\n]|[()\[\]'"“”’：=<>+,#\\é:x1]){0,24}"#,
            line in 1u32..5,
            message in prop::sample::select(vec!["invalid syntax", "unexpected indent", "expected an indented block after x", "unindent does not match"]),
        ) {
            let error = SyntaxError { message: message.into(), line };
            let searched = if text.len() < 12 { searched_syntax_fixes(&text, &error) } else { Vec::new() };
            for fix in searched {
                prop_assert_eq!(fix.text.matches('\n').count(), text.matches('\n').count());
            }
            for fix in syntax_fixes(&text, &error) {
                prop_assert_eq!(fix.text.matches('\n').count(), text.matches('\n').count());
                let words = fix.message.english().to_lowercase();
                prop_assert!(words.contains(&format!("line {}", fix.line)), "{}", words);
            }
        }
    }
}

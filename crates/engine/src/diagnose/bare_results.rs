//! A row of a table or an arrow often gives only the results, and leaves the words around them to the student.

use std::collections::HashSet;

use lazy_regex::regex;
use testpilot_spec::is_denial;

/// Whether the output is the results, with nothing else but the program's `spelt` words and what was typed.
pub fn only_adds_words(results: &str, actual: &str, stdin: &str, spelt: &[String]) -> bool {
    let (wanted, typed) = (tokens(results), tokens(stdin));
    let own: HashSet<_> = spelt.iter().flat_map(|text| tokens(text)).collect();
    let mut missing = wanted.iter().rev().peekable();
    // From the end, since a result comes after the words and the inputs that lead to it.
    for line in actual.lines().rev().filter(|line| !line.trim().is_empty()) {
        let mut has_a_result = false;
        for token in tokens(line).iter().rev() {
            if missing.next_if_eq(&token).is_some() {
                has_a_result = true;
                continue;
            }
            let is_number = token.parse::<f64>().is_ok();
            // What comes last may be the real result, or change its meaning, as in "A minus".
            let ends_the_line =
                !has_a_result && (is_number || missing.peek().is_some_and(|next| next.parse::<f64>().is_err()));
            if ends_the_line || is_denial(token) || !(typed.contains(token) || !is_number && own.contains(token)) {
                return false;
            }
        }
        if !has_a_result {
            return false;
        }
    }
    !wanted.is_empty() && missing.next().is_none()
}

/// Words, and numbers by their value. A sign such as the one in `B+` is a part of its word.
fn tokens(text: &str) -> Vec<String> {
    let pattern = regex!(r"(?:\B-)?[0-9]+(?:,[0-9]{3})*(?:\.[0-9]+)?|\p{Han}|[\p{L}--\p{Han}]+(?:'[a-z]+|[-+]\B)?");
    let by_value = |token: &str| match token.replace(',', "").parse::<f64>() {
        Ok(number) if token.contains(char::is_numeric) && token.len() < 16 => number.to_string(),
        _ => token.to_owned(),
    };
    pattern.find_iter(text).map(|it| by_value(it.as_str())).collect()
}

#[test]
fn the_programs_own_words_may_stand_around_a_result() {
    let spelt = ["Your grade is A B B+ minus not prime Tip Total dollars Invalid".to_owned()];
    for (results, actual, is_allowed) in [
        ("A", "Your grade is A.", true),
        ("15.2\n99", "Tip: $15.20\nTotal: 99 dollars", true),
        ("prime", "7 is prime", true),
        ("prime", "7 is not prime", false),
        ("B", "Your grade is B+", false),
        ("A", "Your grade is A minus", false),
        ("B", "Your grade is A\nYour grade is B", false),
        ("5", "Total: -5", false),
        ("5", "Total: 5 is 7", false),
        ("5", "Total: 4 5", false),
        ("5", "Total: 5\nInvalid", false),
        ("5\n6", "Tip: 6\nTotal: 5", false),
    ] {
        assert_eq!(only_adds_words(results, actual, "7\n", &spelt), is_allowed, "{actual}");
    }
}

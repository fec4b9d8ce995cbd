//! What a typed answer makes of the output that it corrects. People type the whole output, only the lines that are
//! wrong, or only the value.

mod line_match;
mod line_parts;
mod number_format;
mod wording;

use std::collections::HashSet;

use line_match::{LineMatch, Replacement, match_line};
use line_parts::shape;
pub use wording::Wording;

use crate::cases::tidy;

const MAX_READINGS: usize = 5;
/// Lines are compared in pairs, and nobody corrects a longer output by hand.
const MAX_LINES: usize = 2_000;

#[derive(Debug, PartialEq, Eq)]
pub enum Meaning {
    /// The whole output.
    Certain(String),
    /// Whole outputs that it may stand for. The last is the text as it was typed.
    Ambiguous(Vec<String>),
}

pub fn meaning(shown: &str, typed: &str, wording: &Wording) -> Meaning {
    let (shown, tidied) = (tidy(shown), tidy(typed));
    let (old, new) = (filled_lines(&shown), filled_lines(&tidied));
    let whole = Meaning::Certain(typed.to_owned());
    if old.is_empty() || new.is_empty() || new.len() > old.len() || old.len() > MAX_LINES {
        return whole;
    }
    let mut line_matches = Vec::new();
    if new.len() == old.len() {
        for (position, line) in new.iter().enumerate() {
            line_matches.push(match_line(&[(position, old[position])], line, wording));
        }
        // Someone who types one line in full has typed them all so.
        let is_in_full =
            |(match_line, line): (&LineMatch, &&str)| matches!(match_line, LineMatch::One(it) if it.line == *line);
        if line_matches.iter().zip(&new).any(is_in_full) {
            return whole;
        }
    } else if is_shorter_list(&old, &new) {
        return whole;
    } else {
        let places: Vec<_> = old.iter().copied().enumerate().collect();
        line_matches.extend(new.iter().map(|line| match_line(&places, line, wording)));
    }

    let mut readings = Vec::new();
    let sure: Vec<_> = line_matches
        .iter()
        .filter_map(|it| if let LineMatch::One(one) = it { Some(one.clone()) } else { None })
        .collect();
    if sure.len() == line_matches.len() && sure.is_sorted_by(|one, next| one.position < next.position) {
        // A line that is typed as it stands corrects nothing, so it may be there to say that the others should go.
        let repeats_a_line = new.len() < old.len() && new.iter().any(|line| old.contains(line));
        if !repeats_a_line {
            return Meaning::Certain(replaced(&shown, &sure));
        }
        readings.push(replaced(&shown, &sure));
    } else if let [LineMatch::Ambiguous(options)] = &line_matches[..] {
        // The result is most often the last thing printed.
        readings.extend(options.iter().rev().map(|it| replaced(&shown, std::slice::from_ref(it))));
    }
    let mut seen = HashSet::from([tidied.clone()]);
    readings.retain(|it| seen.insert(it.clone()));
    readings.truncate(MAX_READINGS - 1);
    readings.push(tidied);
    Meaning::Ambiguous(readings)
}

fn filled_lines(text: &str) -> Vec<&str> {
    text.lines().filter(|line| !line.trim().is_empty()).collect()
}

fn replaced(shown: &str, replacements: &[Replacement]) -> String {
    let mut lines: Vec<_> = shown.lines().collect();
    let filled = lines.iter_mut().filter(|line| !line.trim().is_empty());
    for (position, line) in filled.enumerate() {
        if let Some(replacement) = replacements.iter().find(|it| it.position == position) {
            *line = &replacement.line;
        }
    }
    lines.join("\n")
}

/// Whether `new` is the output of a loop that turns fewer times: it has every kind of line, and much of the length.
fn is_shorter_list(old: &[&str], new: &[&str]) -> bool {
    let shapes: HashSet<_> = new.iter().map(|line| shape(line)).collect();
    let has_every_kind = old.iter().all(|line| shapes.contains(&shape(line)));
    new.len() > 1 && has_every_kind && (2 * new.len() > old.len() || old.starts_with(new))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use testpilot_python::{Index, Module};

    const BILL: &str = "Welcome\nItems: 3\n\nTotal: $20";

    fn read(shown: &str, typed: &str, program: &str) -> Meaning {
        meaning(shown, typed, &Wording::of(&Index::new(&Module::new(program))))
    }

    #[test]
    fn a_line_or_a_value_corrects_what_was_shown() {
        let parity = "kind = 'odd' if n % 2 else 'even'\nprint(n, 'is', kind)";
        for (shown, typed, program, meant) in [
            ("Total: $20", "25", "", "Total: $25"),
            ("Hi\nTotal: $20.00\nBye", "$25\n", "", "Hi\nTotal: $25.00\nBye"),
            ("Total: 20.25", "25.5", "print(f'{x:.2f}')", "Total: 25.50"),
            ("Mean: 2.0", "3", "", "Mean: 3.0"),
            ("Total: $25", "25", "", "Total: $25"),
            ("Sorted: [2, 1] in 3 steps", "[1, 2]", "", "Sorted: [1, 2] in 3 steps"),
            ("Is 7 prime? False", "True", "", "Is 7 prime? True"),
            ("Low: 1\nHigh: 8", "0\n9", "", "Low: 0\nHigh: 9"),
            (BILL, "Total: $25", "", "Welcome\nItems: 3\n\nTotal: $25"),
            (BILL, "Items: 4\nTotal: $25", "", "Welcome\nItems: 4\n\nTotal: $25"),
            ("2 x 1 = 2\n2 x 2 = 5\n2 x 3 = 6", "2 x 2 = 4", "", "2 x 1 = 2\n2 x 2 = 4\n2 x 3 = 6"),
            ("Hello\nYou are a minor", "You are an adult", "", "Hello\nYou are an adult"),
            ("7 is even", "odd", parity, "7 is odd"),
            ("Mark: B", "A", "print('Mark: A')\nprint('Mark: B')", "Mark: A"),
            ("Sum 3\nToo low", "Right", "print('Too low')\nprint('Right')", "Sum 3\nRight"),
        ] {
            assert_eq!(read(shown, typed, program), Meaning::Certain(meant.into()), "{typed:?} for {shown:?}");
        }
    }

    #[test]
    fn a_whole_output_is_taken_as_typed() {
        for (shown, typed) in [
            ("Total: $20", "Total: $25"),
            ("3.5", "3"),
            ("Hello", "Goodbye"),
            ("Total: 20", "Nothing to pay"),
            ("Too low", "Well done, you win"),
            ("1\n2\n3\n4", "1\n2\n3"),
            ("Go\n0\n1\n2\n3", "Go\n1\n2\n3"),
            ("1", "1\n2"),
            ("Debug", ""),
            (BILL, "Welcome\nItems: 3\nTotal: $25\n"),
        ] {
            assert_eq!(read(shown, typed, ""), Meaning::Certain(typed.into()), "{typed:?} for {shown:?}");
        }
    }

    #[test]
    fn what_could_mean_several_outputs_is_not_guessed() {
        for (shown, typed, likeliest) in [
            (BILL, "25", "Welcome\nItems: 3\n\nTotal: $25"),
            (BILL, "Total: $20", BILL),
            ("4\n9", "5", "4\n5"),
            ("Mark: B", "Error", "Mark: Error"),
            ("Boxes: 3.5", "3", "Boxes: 3.0"),
            ("Pay: 1,200", "1500", "Pay: 1,500"),
        ] {
            let Meaning::Ambiguous(readings) = read(shown, typed, "") else { panic!("{typed:?} for {shown:?}") };
            assert_eq!((&*readings[0], &*readings[readings.len() - 1]), (likeliest, typed));
        }
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn the_output_itself_means_itself(shown in r"[ab1.,:=$ é\[\]\n-]{0,30}") {
            prop_assert_eq!(read(&shown, &shown, ""), Meaning::Certain(shown.clone()));
        }

        #[test]
        fn no_reading_is_longer_than_both_texts(shown in r"[aé01.,:= \[\]\n-]{0,30}", typed in r"[aé01.,: \n-]{0,8}") {
            let readings = match read(&shown, &typed, "x = ['a', 'é']") {
                Meaning::Certain(only) => vec![only],
                Meaning::Ambiguous(all) => all,
            };
            let most = filled_lines(&shown).len().max(filled_lines(&typed).len());
            prop_assert!(readings.iter().all(|it| filled_lines(it).len() <= most));
        }

        #[test]
        fn a_number_lands_in_its_line(old in 0..999u32, new in 0..999u32, before in "[a-z ]{0,9}", after in "[a-z]{0,9}") {
            let output = |number| tidy(&format!("{before}\nSum: {number} m\n{after}"));
            prop_assert_eq!(read(&output(old), &new.to_string(), ""), Meaning::Certain(output(new)));
        }
    }
}

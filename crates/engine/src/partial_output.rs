//! What a typed answer makes of the output that it corrects. People type the whole output, only the lines that are
//! wrong, or only the value.

use lazy_regex::regex;
use std::collections::HashSet;

use ruff_python_ast::Expr;

use crate::cases::tidy;
use testpilot_python::{Index, callee};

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

/// The program's own strings, which tell a whole line from a value. Without them, more answers are ambiguous.
#[derive(Default)]
pub struct Wording {
    /// Each is all that some `print` is given.
    lines: HashSet<String>,
    /// Strings that are stored or returned.
    values: HashSet<String>,
    /// The N of each `.Nf` format.
    decimals: HashSet<usize>,
}

impl Wording {
    pub fn of(index: &Index) -> Self {
        let mut wording = Self::default();
        for expression in &index.expressions {
            let Expr::StringLiteral(literal) = expression.node else { continue };
            let text = literal.value.to_str().trim().to_owned();
            let arguments = expression.parent.and_then(Expr::as_call_expr).map_or(0, |call| call.arguments.args.len());
            match expression.parent.and_then(callee) {
                Some("print") if arguments == 1 => wording.lines.insert(text),
                Some("print" | "input") => continue,
                _ => wording.values.insert(text),
            };
        }
        for format in regex!(r"\.([0-9])f\b").captures_iter(&index.module.text) {
            wording.decimals.extend(format[1].parse::<usize>());
        }
        wording
    }
}

/// One line of the output, as an answer would have it.
#[derive(Clone, PartialEq)]
struct Replacement {
    position: usize,
    line: String,
}

/// Where one typed line may go.
enum Fit {
    One(Replacement),
    Unsure(Vec<Replacement>),
}

pub fn meaning(shown: &str, typed: &str, wording: &Wording) -> Meaning {
    let (shown, tidied) = (tidy(shown), tidy(typed));
    let (old, new) = (filled_lines(&shown), filled_lines(&tidied));
    let whole = Meaning::Certain(typed.to_owned());
    if old.is_empty() || new.is_empty() || new.len() > old.len() || old.len() > MAX_LINES {
        return whole;
    }
    let mut fits = Vec::new();
    if new.len() == old.len() {
        for (position, line) in new.iter().enumerate() {
            fits.push(fit(&[(position, old[position])], line, wording));
        }
        // Someone who types one line in full has typed them all so.
        let is_in_full = |(fit, line): (&Fit, &&str)| matches!(fit, Fit::One(it) if it.line == *line);
        if fits.iter().zip(&new).any(is_in_full) {
            return whole;
        }
    } else if is_shorter_list(&old, &new) {
        return whole;
    } else {
        let places: Vec<_> = old.iter().copied().enumerate().collect();
        fits.extend(new.iter().map(|line| fit(&places, line, wording)));
    }

    let mut readings = Vec::new();
    let sure: Vec<_> =
        fits.iter().filter_map(|it| if let Fit::One(one) = it { Some(one.clone()) } else { None }).collect();
    if sure.len() == fits.len() && sure.is_sorted_by(|one, next| one.position < next.position) {
        // A line that is typed as it stands corrects nothing, so it may be there to say that the others should go.
        let repeats_a_line = new.len() < old.len() && new.iter().any(|line| old.contains(line));
        if !repeats_a_line {
            return Meaning::Certain(replaced(&shown, &sure));
        }
        readings.push(replaced(&shown, &sure));
    } else if let [Fit::Unsure(options)] = &fits[..] {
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

fn fit(places: &[(usize, &str)], typed: &str, wording: &Wording) -> Fit {
    if let Some(position) = line_like(places, typed) {
        return Fit::One(Replacement { position, line: typed.to_owned() });
    }
    let value = typed.trim();
    let literal = literals(value).next();
    // A value may come with its sign or unit: `$25`, `25%`.
    let is_alone = |it: &regex::Match| !value.replacen(it.as_str(), "", 1).contains(char::is_alphanumeric);
    match literal.filter(is_alone) {
        Some(literal) => fit_literal(places, typed, literal.as_str(), wording),
        None => fit_words(places, typed, wording),
    }
}

/// The one line that has the wording of `typed`.
fn line_like(places: &[(usize, &str)], typed: &str) -> Option<usize> {
    let (own_shape, own_words) = (shape(typed), words(typed));
    let mut ranked = Vec::new();
    for &(position, line) in places {
        let other_words = words(line);
        let shared = own_words.iter().filter(|word| other_words.contains(word)).count();
        let has_shape =
            shape(line) == own_shape && (places.len() == 1 || literals(line).all(|it| it.as_str() != line.trim()));
        let has_label = label(line).is_some() && label(line) == label(typed);
        let has_words = shared > 0 && 2 * shared >= other_words.len() && own_words.len() >= other_words.len();
        // In a table the rows have one shape, and differ in how they start.
        let same_start = line.split_whitespace().zip(typed.split_whitespace()).take_while(|(a, b)| a == b).count();
        if has_shape || has_label || has_words {
            ranked.push(((has_label, has_shape, shared, same_start), position));
        }
    }
    ranked.sort_unstable();
    match ranked[..] {
        [.., (second, _), (best, _)] if second == best => None,
        _ => ranked.last().map(|(_, position)| *position),
    }
}

/// A number, a truth value or a collection takes the place of the only one of its kind.
fn fit_literal(places: &[(usize, &str)], typed: &str, literal: &str, wording: &Wording) -> Fit {
    let mut options = Vec::new();
    for &(position, line) in places {
        for old in literals(line).filter(|old| kind(old.as_str()) == kind(literal)) {
            for new in spellings(literal, old.as_str(), wording) {
                let line = format!("{}{new}{}", &line[..old.start()], &line[old.end()..]);
                options.push(Replacement { position, line });
            }
        }
    }
    let has_other_sign = |it: &Replacement| typed.replacen(literal, "", 1).trim().chars().any(|c| !it.line.contains(c));
    match &options[..] {
        [] => fit_words(places, typed, wording),
        [only] if !has_other_sign(only) => Fit::One(only.clone()),
        _ => Fit::Unsure(options),
    }
}

/// How the program might write `new` where it wrote `old`. Nobody means by `25` that `20.00` should lose its decimals.
fn spellings(new: &str, old: &str, wording: &Wording) -> Vec<String> {
    let decimals = |number: &str| number.split_once('.').map_or(0, |(_, fraction)| fraction.len());
    let (Kind::Number, Ok(number)) = (kind(old), new.replace(',', "").parse::<f64>()) else {
        return vec![new.to_owned()];
    };
    if old.replace(',', "").parse() == Ok(number) && decimals(new) <= decimals(old) {
        return vec![old.to_owned()];
    }
    let places = decimals(old);
    let point = if new.contains('.') { "" } else { "." };
    let padded = |places: usize| format!("{new}{point}{}", "0".repeat(places - decimals(new)));
    let is_fixed = places > 0 && old.ends_with('0') || wording.decimals.contains(&places);
    let mut found = if places <= decimals(new) {
        vec![new.to_owned()]
    } else if is_fixed {
        vec![padded(places)]
    } else if places == 2 {
        vec![new.to_owned(), padded(1), padded(2)]
    } else {
        vec![new.to_owned(), padded(decimals(new).max(1))]
    };
    // The program may keep decimals that it does not print, as `25.0` for `25.00`, or may group its digits.
    if decimals(new) > places && new.ends_with('0') {
        found.push(if places == 0 { format!("{number}") } else { format!("{number:?}") });
    }
    if old.contains(',') && !new.contains(',') && number.abs() >= 1000.0 {
        found.extend(found.clone().iter().map(|it| with_commas(it)));
    }
    found.dedup();
    found
}

fn with_commas(number: &str) -> String {
    let mut grouped = number.to_owned();
    let (first_digit, mut end) = (usize::from(number.starts_with('-')), number.find('.').unwrap_or(number.len()));
    while end > first_digit + 3 {
        end -= 3;
        grouped.insert(end, ',');
    }
    grouped
}

/// Words may be a whole line, or a part of one. The program's own strings often show which.
fn fit_words(places: &[(usize, &str)], typed: &str, wording: &Wording) -> Fit {
    let value = typed.trim();
    let is_phrase = value.contains(' ') && value.starts_with(char::is_alphabetic);
    let (mut options, mut spelt) = (Vec::new(), Vec::new());
    for &(position, line) in places {
        let with = |start: usize, end: usize| Replacement {
            position,
            line: format!("{}{value}{}", &line[..start], &line[end..]),
        };
        let whole = Replacement { position, line: typed.to_owned() };
        if wording.lines.contains(value) && (places.len() == 1 || wording.lines.contains(line.trim())) {
            spelt.push(whole.clone());
        }
        options.push(whole);
        let last_word = line.rfind(' ').map(|space| space + 1).filter(|_| !value.contains(' '));
        let after_label = label(line).map(|it| line.len() - line[it.len() + 1..].trim_start().len());
        let is_sentence = is_phrase && literals(line).next().is_some();
        if let Some(start) = after_label.or(last_word).filter(|_| label(value).is_none() && !is_sentence) {
            let part = with(start, line.len());
            if wording.lines.contains(part.line.trim()) {
                spelt.push(part.clone());
            }
            options.push(part);
        }
        for old in wording.values.iter().filter(|old| !old.is_empty() && wording.values.contains(value)) {
            for (start, _) in line.match_indices(old.as_str()) {
                let (before, after) = (&line[..start], &line[start + old.len()..]);
                let is_inside_a_word =
                    before.ends_with(char::is_alphanumeric) || after.starts_with(char::is_alphanumeric);
                if !is_inside_a_word && old.contains(char::is_alphanumeric) {
                    spelt.push(with(start, start + old.len()));
                }
            }
        }
    }
    spelt.sort_by(|one, other| (one.position, &one.line).cmp(&(other.position, &other.line)));
    spelt.dedup();
    match (&spelt[..], &options[..], places) {
        ([only], ..) => Fit::One(only.clone()),
        (_, [only], [(_, line)]) if value.split_whitespace().count() >= line.split_whitespace().count() => {
            Fit::One(only.clone())
        }
        _ => {
            options.retain(|it| !spelt.contains(it));
            Fit::Unsure([options, spelt].concat())
        }
    }
}

#[derive(PartialEq)]
enum Kind {
    Number,
    Truth,
    Collection,
}

fn kind(literal: &str) -> Kind {
    match literal.chars().next() {
        Some('[' | '{') => Kind::Collection,
        Some('T' | 'F') => Kind::Truth,
        _ => Kind::Number,
    }
}

fn literal_pattern() -> &'static regex::Regex {
    regex!(r"\[.*\]|\{.*\}|\b(?:True|False)\b|(?:\B-)?[0-9]+(?:,[0-9]{3})*(?:\.[0-9]+)?")
}

fn literals(line: &str) -> impl Iterator<Item = regex::Match<'_>> {
    literal_pattern().find_iter(line)
}

/// A line without its values and spaces.
fn shape(line: &str) -> String {
    literal_pattern().replace_all(line, "0").split_whitespace().collect()
}

fn words(line: &str) -> Vec<String> {
    let plain = literal_pattern().replace_all(line, " ").to_lowercase();
    plain.split(|it: char| !it.is_alphabetic()).filter(|it| !it.is_empty()).map(str::to_owned).collect()
}

/// What comes before `:` or `=`, if that has a word.
fn label(line: &str) -> Option<&str> {
    let (label, _) = line.split_once([':', '='])?;
    label.contains(char::is_alphabetic).then_some(label)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use testpilot_python::Module;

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

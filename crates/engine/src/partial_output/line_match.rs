//! Finds the line of the output, or the part of one, that a typed line corrects.

use super::line_parts::{label, literal_kind, literals, shape, words};
use super::number_format::spellings;
use super::wording::Wording;

/// One line of the output, as an answer would have it.
#[derive(Clone, PartialEq)]
pub struct Replacement {
    pub position: usize,
    pub line: String,
}

/// Where one typed line may go.
pub enum LineMatch {
    One(Replacement),
    Ambiguous(Vec<Replacement>),
}

pub fn match_line(places: &[(usize, &str)], typed: &str, wording: &Wording) -> LineMatch {
    if let Some(position) = line_like(places, typed) {
        return LineMatch::One(Replacement { position, line: typed.to_owned() });
    }
    let value = typed.trim();
    let literal = literals(value).next();
    // A value may come with its sign or unit: `$25`, `25%`.
    let is_alone = |it: &regex::Match| !value.replacen(it.as_str(), "", 1).contains(char::is_alphanumeric);
    match literal.filter(is_alone) {
        Some(literal) => match_literal(places, typed, literal.as_str(), wording),
        None => match_words(places, typed, wording),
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
fn match_literal(places: &[(usize, &str)], typed: &str, literal: &str, wording: &Wording) -> LineMatch {
    let mut options = Vec::new();
    for &(position, line) in places {
        for old in literals(line).filter(|old| literal_kind(old.as_str()) == literal_kind(literal)) {
            for new in spellings(literal, old.as_str(), wording) {
                let line = format!("{}{new}{}", &line[..old.start()], &line[old.end()..]);
                options.push(Replacement { position, line });
            }
        }
    }
    let has_other_sign = |it: &Replacement| typed.replacen(literal, "", 1).trim().chars().any(|c| !it.line.contains(c));
    match &options[..] {
        [] => match_words(places, typed, wording),
        [only] if !has_other_sign(only) => LineMatch::One(only.clone()),
        _ => LineMatch::Ambiguous(options),
    }
}

/// Words may be a whole line, or a part of one. The program's own strings often show which.
fn match_words(places: &[(usize, &str)], typed: &str, wording: &Wording) -> LineMatch {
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
        ([only], ..) => LineMatch::One(only.clone()),
        (_, [only], [(_, line)]) if value.split_whitespace().count() >= line.split_whitespace().count() => {
            LineMatch::One(only.clone())
        }
        _ => {
            options.retain(|it| !spelt.contains(it));
            LineMatch::Ambiguous([options, spelt].concat())
        }
    }
}

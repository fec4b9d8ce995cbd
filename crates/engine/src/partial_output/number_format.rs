//! Writes a typed number as the program would print it.

use super::line_parts::{LiteralKind, literal_kind};
use super::wording::Wording;

/// How the program might write `new` where it wrote `old`. Nobody means by `25` that `20.00` should lose its decimals.
pub fn spellings(new: &str, old: &str, wording: &Wording) -> Vec<String> {
    let decimals = |number: &str| number.split_once('.').map_or(0, |(_, fraction)| fraction.len());
    let (LiteralKind::Number, Ok(number)) = (literal_kind(old), new.replace(',', "").parse::<f64>()) else {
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

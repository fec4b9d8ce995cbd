//! The values, words and label in a line of output.

use lazy_regex::regex;

#[derive(PartialEq)]
pub enum LiteralKind {
    Number,
    Boolean,
    Collection,
}

pub fn literal_kind(literal: &str) -> LiteralKind {
    match literal.chars().next() {
        Some('[' | '{') => LiteralKind::Collection,
        Some('T' | 'F') => LiteralKind::Boolean,
        _ => LiteralKind::Number,
    }
}

fn literal_pattern() -> &'static regex::Regex {
    regex!(r"\[.*\]|\{.*\}|\b(?:True|False)\b|(?:\B-)?[0-9]+(?:,[0-9]{3})*(?:\.[0-9]+)?")
}

pub fn literals(line: &str) -> impl Iterator<Item = regex::Match<'_>> {
    literal_pattern().find_iter(line)
}

/// A line without its values and spaces.
pub fn shape(line: &str) -> String {
    literal_pattern().replace_all(line, "0").split_whitespace().collect()
}

pub fn words(line: &str) -> Vec<String> {
    let plain = literal_pattern().replace_all(line, " ").to_lowercase();
    plain.split(|it: char| !it.is_alphabetic()).filter(|it| !it.is_empty()).map(str::to_owned).collect()
}

/// What comes before `:` or `=`, if that has a word.
pub fn label(line: &str) -> Option<&str> {
    let (label, _) = line.split_once([':', '='])?;
    label.contains(char::is_alphabetic).then_some(label)
}

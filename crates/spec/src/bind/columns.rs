//! A page may set two runs side by side.

use lazy_regex::regex;

use crate::code::indent_of;
use crate::cues::Words;
use crate::example::{Run, Screen};
use crate::extract::{announces, is_label};

/// The run with the right screen under the left one, if its first line has the same words twice with a gap between.
pub fn one_under_the_other(run: &Run) -> Option<Run> {
    let text = run.screen.text();
    let halves = |line: &'_ str| {
        let gap = regex!(r"\S(\t\s*| {4,})\S")
            .captures_iter(line)
            .filter_map(|it| it.get(1))
            .max_by_key(|gap| (gap.as_str().contains('\t'), gap.len()))?;
        Some((line[..gap.start()].to_owned(), line[gap.end()..].to_owned()))
    };
    // "Run 1" and "Run 2" are on neither screen.
    let is_heading =
        |line: &&str| halves(line).map_or(announces(line), |(left, right)| is_label(&left) && is_label(&right));
    let lines: Vec<_> = text.lines().skip_while(is_heading).collect();
    let (left, right) = halves(lines.first().filter(|_| run.input.is_none())?)?;
    let (one, other) = (Words::of(&left), Words::of(&right));
    if one.weight() < 2 || other.weight() < 2 || one.words[..2] != other.words[..2] {
        return None;
    }
    let (mut lefts, mut rights) = (String::new(), String::new());
    for line in lines {
        let (one, other) = match halves(line) {
            Some(halves) => halves,
            None if indent_of(line) >= left.len() => (String::new(), line.trim().to_owned()),
            None => (line.to_owned(), String::new()),
        };
        lefts.extend([&one, "\n"]);
        rights.extend([&other, "\n"]);
    }
    Some(Run { screen: Screen::of(&format!("{lefts}\n{rights}")), ..run.clone() })
}

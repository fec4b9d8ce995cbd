//! A unified diff, with the words that changed picked out.

use anstyle::Style;
use similar::{ChangeTag, TextDiff};
use testpilot_workspace::text::diff::{LineKind, lines};

use super::page::{CYAN, DIM, GREEN, PLAIN, Page, RED};

/// Comparing word by word takes quadratic time.
const LONGEST_COMPARED_LINE: usize = 500;

pub fn draw(page: &mut Page, indent: usize, diff: &str) {
    let lines = lines(diff);
    let runs: Vec<_> = lines.chunk_by(|a, b| a.0 == b.0).collect();
    for (index, run) in runs.iter().enumerate() {
        let (style, opposite) = match run[0].0 {
            LineKind::Header => (DIM, None),
            LineKind::Hunk => (CYAN, None),
            LineKind::Context => (PLAIN, None),
            LineKind::Removed => (RED, runs.get(index + 1).filter(|next| next[0].0 == LineKind::Added)),
            LineKind::Added => (GREEN, runs[..index].last().filter(|last| last[0].0 == LineKind::Removed)),
        };
        for (at, (_, line)) in run.iter().enumerate() {
            match opposite.filter(|opposite| opposite.len() == run.len()).map(|opposite| opposite[at].1) {
                Some(other) if line.len().max(other.len()) <= LONGEST_COMPARED_LINE => {
                    page.line(indent, &emphasised(line, other, style));
                }
                _ => page.line(indent, &[(style, line)]),
            }
        }
    }
}

/// `line`, with whatever `other` lacks in reverse video. Both start with their sign.
fn emphasised<'a>(line: &'a str, other: &str, style: Style) -> Vec<(Style, &'a str)> {
    let (own, others) = (words(&line[1..]), words(&other[1..]));
    let compared = TextDiff::from_slices(&own, &others);
    let spans = compared.iter_all_changes().filter_map(|change| {
        let style = if change.tag() == ChangeTag::Equal { style } else { style.invert() };
        Some((style, own[change.old_index()?]))
    });
    std::iter::once((style, &line[..1])).chain(spans).collect()
}

/// Names and numbers whole, and every other character alone.
fn words(mut text: &str) -> Vec<&str> {
    let mut words = Vec::new();
    while let Some(first) = text.chars().next() {
        let end = text.find(|next: char| !next.is_alphanumeric() && next != '_').unwrap_or(text.len());
        let (word, rest) = text.split_at(end.max(first.len_utf8()));
        words.push(word);
        text = rest;
    }
    words
}

//! The kinds of line in a unified diff.

use diffy::Line;
use diffy::patch_set::{ParseOptions, PatchSet};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineKind {
    Header,
    Hunk,
    Context,
    Removed,
    Added,
}

/// Every line of `diff`. If it cannot be parsed, they are all context, so that it is still shown.
pub fn lines(diff: &str) -> Vec<(LineKind, &str)> {
    match line_kinds(diff) {
        Some(kinds) if kinds.len() == diff.lines().count() => kinds.into_iter().zip(diff.lines()).collect(),
        _ => diff.lines().map(|line| (LineKind::Context, line)).collect(),
    }
}

fn line_kinds(diff: &str) -> Option<Vec<LineKind>> {
    let mut kinds = Vec::new();
    for file in PatchSet::parse(diff, ParseOptions::unidiff()) {
        let file = file.ok()?;
        kinds.extend([LineKind::Header; 2]);
        for hunk in file.patch().as_text()?.hunks() {
            kinds.push(LineKind::Hunk);
            for line in hunk.lines() {
                let (kind, text) = match line {
                    Line::Context(text) => (LineKind::Context, text),
                    Line::Delete(text) => (LineKind::Removed, text),
                    Line::Insert(text) => (LineKind::Added, text),
                };
                kinds.push(kind);
                if !text.ends_with('\n') {
                    // The line that says "No newline at end of file".
                    kinds.push(LineKind::Context);
                }
            }
        }
    }
    Some(kinds)
}

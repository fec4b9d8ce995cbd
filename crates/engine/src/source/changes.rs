//! Differences between two texts, by whole lines.

use similar::{Algorithm, DiffOp, DiffTag, TextDiff};

use testpilot_report::Change;

fn operations(old: &[&str], new: &[&str]) -> Vec<DiffOp> {
    similar::capture_diff_slices(Algorithm::Myers, old, new)
}

pub fn changes_between(old: &str, new: &str) -> Vec<Change> {
    let (old, new): (Vec<_>, Vec<_>) = (old.lines().collect(), new.lines().collect());
    let owned = |lines: &[&str]| lines.iter().map(ToString::to_string).collect();
    let (mut changes, mut line) = (Vec::new(), 1);
    for operation in operations(&old, &new) {
        if operation.tag() != DiffTag::Equal {
            let (removed, added) = (owned(&old[operation.old_range()]), owned(&new[operation.new_range()]));
            changes.push(Change { line, removed, added });
        }
        line += operation.old_range().len() as u32;
    }
    changes
}

/// `make` builds a new line from its text, and from the line that it replaces.
pub fn splice<L>(mut lines: Vec<L>, changes: &[Change], make: impl Fn(&str, Option<&L>) -> L) -> Vec<L> {
    for change in changes.iter().rev() {
        let start = (change.line as usize).saturating_sub(1).min(lines.len());
        let range = start..(start + change.removed.len()).min(lines.len());
        let replaced = &lines[range.clone()];
        let added: Vec<L> = change.added.iter().enumerate().map(|(at, text)| make(text, replaced.get(at))).collect();
        lines.splice(range, added);
    }
    lines
}

pub fn apply_changes(text: &str, changes: &[Change]) -> String {
    let lines = splice(text.lines().map(str::to_owned).collect(), changes, |line, _| line.to_owned());
    lines.join("\n") + if text.ends_with('\n') { "\n" } else { "" }
}

pub fn unified_diff(name: &str, old: &str, new: &str) -> String {
    TextDiff::from_lines(old, new).unified_diff().header(&format!("a/{name}"), &format!("b/{name}")).to_string()
}

/// Finds, for a line of an edited text, the line of the original that it stands for.
pub struct LineMap {
    changes: Vec<Change>,
    original_lines: u32,
}

impl LineMap {
    pub fn new(original: &str, edited: &str) -> Self {
        Self { changes: changes_between(original, edited), original_lines: original.lines().count().max(1) as u32 }
    }

    pub fn original(&self, line: u32) -> u32 {
        let mut line = i64::from(line);
        for change in &self.changes {
            let (start, added, removed) =
                (i64::from(change.line), change.added.len() as i64, change.removed.len() as i64);
            if line < start + added {
                line = line.min(start + (removed - 1).max(0));
                break;
            }
            line += removed - added;
        }
        line.clamp(1, self.original_lines.into()) as u32
    }
}

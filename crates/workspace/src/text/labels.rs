//! The words for a report's statuses, verdicts and places.

use testpilot_report::{Status, Verdict};

pub fn status_name(status: Status) -> &'static str {
    match status {
        Status::Passed => "passed",
        Status::Fixed => "fixed",
        Status::Unfixed => "unfixed",
        Status::Unclear => "unclear",
        Status::Error => "error",
    }
}

pub fn verdict_name(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Code => "The code is wrong",
        Verdict::Test => "The test is wrong",
        Verdict::Unclear => "Unclear",
        Verdict::Environment => "Cannot run here",
    }
}

pub fn diff_title(status: Status) -> &'static str {
    if status == Status::Fixed { "The fix" } else { "A partial fix (it does not settle everything)" }
}

pub fn place(file: Option<&str>, line: Option<u32>) -> Option<String> {
    match (file, line) {
        (Some(file), Some(line)) => Some(format!("{file}, line {line}")),
        (None, Some(line)) => Some(format!("line {line}")),
        (file, None) => file.map(str::to_owned),
    }
}

/// The place in brackets, to follow a sentence. Empty if there is none.
pub fn aside(file: Option<&str>, line: Option<u32>) -> String {
    place(file, line).map(|place| format!(" ({place})")).unwrap_or_default()
}

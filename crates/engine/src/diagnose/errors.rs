//! A crash or a limit, in words that a first-term student understands.

use testpilot_report::{Limit, Message, msg};

use crate::phrases::shown;
use crate::runner::{CASE_OUTPUT_BYTES, Raised};

/// Where the program was when a limit stopped it.
#[derive(Clone, Copy)]
pub enum LimitPlace {
    Unknown,
    Line(u32),
    Loop(u32),
}

/// What the line does, to follow "line 3".
pub fn describe_crash(raised: &Raised) -> Message {
    let error = match raised.message.lines().next() {
        Some(first_line) => format!("{}: {first_line}", raised.kind),
        None => raised.kind.clone(),
    };
    match (raised.kind.as_str(), &raised.name) {
        ("IndexError", _) => msg!("crash-index", error),
        ("KeyError", _) => msg!("crash-key", key = shown(&raised.message), error),
        ("ZeroDivisionError", _) => msg!("crash-zero-division", error),
        ("NameError", Some(name)) => msg!("crash-name", name, error),
        ("UnboundLocalError", _) => msg!("crash-unbound", error),
        ("SystemExit", _) => msg!("crash-exit"),
        ("TypeError" | "AttributeError", _) if raised.message.contains("NoneType") => msg!("crash-none", error),
        ("TypeError", _) => msg!("crash-type", error),
        ("AttributeError", Some(name)) => msg!("crash-attribute", name, error),
        _ => msg!("crash-other", error),
    }
}

pub fn describe_limit(limit: Limit, place: LimitPlace) -> Message {
    let is_loop = matches!(place, LimitPlace::Loop(_));
    let place = place.subject();
    let limits = testpilot_sandbox::Limits::default();
    match limit {
        Limit::Fuel if is_loop => msg!("limit-endless-loop", place),
        Limit::Fuel | Limit::Time => msg!("limit-time", place),
        Limit::Memory => msg!("limit-memory", place, megabytes = limits.memory_bytes >> 20),
        Limit::Stack => msg!("limit-recursion", place),
        Limit::Output => msg!("limit-output", place, megabytes = CASE_OUTPUT_BYTES >> 20),
        Limit::FileBytes => msg!("limit-file-bytes", place, megabytes = limits.file_bytes >> 20),
        Limit::FileCount => msg!("limit-file-count", place, count = limits.file_count),
        Limit::Input => msg!("limit-input", place),
    }
}

impl LimitPlace {
    pub fn at(line: Option<u32>) -> Self {
        line.map_or(Self::Unknown, Self::Line)
    }

    pub(super) fn subject(self) -> Message {
        match self {
            Self::Unknown => msg!("subject-program"),
            Self::Line(line) => msg!("subject-line", line),
            Self::Loop(line) => msg!("subject-loop", line),
        }
    }
}

//! Why something could not be done, and what to do next.

use std::io;
use std::path::Path;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use testpilot_sandbox::Halt;

/// Why something could not be done.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, thiserror::Error)]
#[error("{message}")]
pub struct Problem {
    pub code: ProblemCode,
    /// One line.
    pub message: String,
    /// The next step.
    pub hint: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ProblemCode {
    NotFound,
    Unreadable,
    Unwritable,
    Empty,
    NotText,
    TooLarge,
    Configuration,
    Interrupted,
    Timeout,
    Sandbox,
    /// A model's provider failed, or gave nothing usable.
    Provider,
}

impl Problem {
    pub fn new(code: ProblemCode, message: impl Into<String>, hint: impl Into<String>) -> Self {
        Self { code, message: message.into(), hint: hint.into() }
    }

    pub fn reading(path: &Path, error: &io::Error) -> Self {
        let path = path.display();
        match error.kind() {
            io::ErrorKind::NotFound => {
                Self::new(ProblemCode::NotFound, format!("{path} does not exist"), "check the name and the folder")
            }
            _ if testpilot_fs::is_in_use(error) => Self::new(
                ProblemCode::Unreadable,
                format!("cannot read {path}: another program has it open"),
                "close it there, or wait for it to finish syncing, and try again",
            ),
            _ => Self::new(
                ProblemCode::Unreadable,
                format!("cannot read {path}: {error}"),
                "check that it is a file, and that you are allowed to open it",
            ),
        }
    }

    pub fn writing(path: &Path, error: &io::Error) -> Self {
        Self::new(
            ProblemCode::Unwritable,
            format!("cannot write {}: {error}", path.display()),
            "check that the folder can be written to, the disk has room, and no other program has the file open",
        )
    }

    pub(crate) fn sandbox(cause: impl std::fmt::Display) -> Self {
        let hint = "this is a fault in TestPilot, not in your program; please report it";
        Self::new(ProblemCode::Sandbox, format!("the sandbox failed: {cause}"), hint)
    }
}

impl From<Halt> for Problem {
    fn from(halt: Halt) -> Self {
        match halt {
            Halt::Cancelled => Self::new(ProblemCode::Interrupted, "interrupted", "run it again to finish"),
            Halt::Deadline => Self::new(ProblemCode::Timeout, halt.to_string(), "allow more time with --timeout"),
            other => Self::sandbox(other),
        }
    }
}

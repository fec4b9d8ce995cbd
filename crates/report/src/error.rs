//! Why something could not be done, and what to do next.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::message::Message;
use crate::msg;

/// Why something could not be done.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, thiserror::Error)]
#[error("{message}")]
#[schemars(rename = "Problem")]
pub struct Error {
    pub code: ErrorCode,
    /// One line.
    pub message: Message,
    /// The next step.
    pub hint: Message,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "ProblemCode")]
pub enum ErrorCode {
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

impl Error {
    /// The message's entry in the catalogue has the `.hint`.
    pub fn of(code: ErrorCode, message: Message) -> Self {
        Self { code, hint: message.hint(), message }
    }

    /// A fault in TestPilot itself.
    pub fn sandbox(cause: impl std::fmt::Display) -> Self {
        Self::of(ErrorCode::Sandbox, msg!("error-sandbox", cause = cause.to_string()))
    }
}

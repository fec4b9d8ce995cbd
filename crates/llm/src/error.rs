use serde::Serialize;
use testpilot_report::{Message, msg};

pub type Result<T> = std::result::Result<T, Error>;

/// A failure that is safe to show and to store: one line, with no secret in it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    pub code: ErrorCode,
    pub message: Message,
    /// The next step for the user.
    pub hint: Message,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum ErrorCode {
    /// A flag, variable or file holds a bad value.
    Config,
    NoKey,
    BadKey,
    Keyring,
    UnknownModel,
    /// Still limited after waiting, or asked to wait too long.
    RateLimit,
    /// The day's quota or the credit is spent. The client sends nothing more.
    Quota,
    /// The request exceeds the model's context or the limit for a minute.
    TooLarge,
    /// The run's token budget has no room for the request.
    Budget,
    /// The provider is overloaded or broken.
    Unavailable,
    Network,
    Timeout,
    /// The model or a moderator declined to answer.
    Refused,
    /// The reply was empty, cut off, oversized or not the JSON asked for.
    BadReply,
    /// The provider turned the request down for any other reason.
    Rejected,
    Cancelled,
}

impl Error {
    /// The message's entry in the catalogue has the `.hint`.
    pub(crate) fn of(code: ErrorCode, message: Message) -> Self {
        Self { code, hint: message.hint(), message }
    }

    pub(crate) fn with_hint(code: ErrorCode, message: Message, hint: Message) -> Self {
        Self { code, message, hint }
    }

    pub(crate) fn config(message: Message) -> Self {
        Self::of(ErrorCode::Config, message)
    }

    /// Says which flag, variable or file held the value.
    pub(crate) fn within(self, origin: &Message) -> Self {
        Self { message: msg!("llm-from-origin", origin, main = self.message), ..self }
    }
}

impl From<Error> for testpilot_report::Error {
    fn from(error: Error) -> Self {
        let code = match error.code {
            ErrorCode::Config | ErrorCode::NoKey | ErrorCode::Keyring => testpilot_report::ErrorCode::Configuration,
            ErrorCode::Cancelled => testpilot_report::ErrorCode::Interrupted,
            _ => testpilot_report::ErrorCode::Provider,
        };
        Self { code, message: error.message, hint: error.hint }
    }
}

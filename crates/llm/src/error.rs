use serde::Serialize;

pub type Result<T> = std::result::Result<T, Error>;

/// A failure that is safe to show and to store: one line, with no secret in it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    pub code: ErrorCode,
    pub message: String,
    /// The next step for the user.
    pub hint: String,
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
    /// The day's allowance or the credit is spent. The client sends nothing more.
    Quota,
    /// The request exceeds the model's context or a minute's allowance.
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
    pub(crate) fn new(code: ErrorCode, message: impl Into<String>, hint: impl Into<String>) -> Self {
        Self { code, message: message.into(), hint: hint.into() }
    }

    pub(crate) fn config(message: impl Into<String>, hint: impl Into<String>) -> Self {
        Self::new(ErrorCode::Config, message, hint)
    }

    /// Says which flag, variable or file held the value.
    pub(crate) fn within(mut self, origin: &str) -> Self {
        self.message = format!("{origin}: {}", self.message);
        self
    }
}

impl From<Error> for testpilot_report::Error {
    fn from(error: Error) -> Self {
        let code = match error.code {
            ErrorCode::Config | ErrorCode::NoKey | ErrorCode::Keyring => testpilot_report::ErrorCode::Configuration,
            ErrorCode::Cancelled => testpilot_report::ErrorCode::Interrupted,
            _ => testpilot_report::ErrorCode::Provider,
        };
        Self { code, message: error.message.into(), hint: error.hint.into() }
    }
}

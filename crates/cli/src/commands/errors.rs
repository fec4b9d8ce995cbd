//! Errors in what the command was told to do.

use testpilot_report::{Error, ErrorCode, Message, msg};

/// The message's entry in the catalogue has the `.hint`.
pub fn configuration_error(message: Message) -> Error {
    Error::of(ErrorCode::Configuration, message)
}

/// Says which flag an error came from.
pub fn in_flag(flag: &str, error: Error) -> Error {
    Error { message: msg!("command-error-in-flag", flag, main = error.message), ..error }
}

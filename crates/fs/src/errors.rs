//! What to tell the user when a file cannot be read or written.

use std::io;
use std::path::Path;

use testpilot_report::{Error, ErrorCode, msg};

use crate::retry::is_in_use;

pub fn read_error(path: &Path, cause: &io::Error) -> Error {
    if cause.kind() == io::ErrorKind::NotFound {
        Error::of(ErrorCode::NotFound, msg!("error-not-found", path))
    } else if is_in_use(cause) {
        Error::of(ErrorCode::Unreadable, msg!("error-in-use", path))
    } else {
        Error::of(ErrorCode::Unreadable, msg!("error-unreadable", path, cause = cause.to_string()))
    }
}

pub fn write_error(path: &Path, cause: &io::Error) -> Error {
    Error::of(ErrorCode::Unwritable, msg!("error-unwritable", path, cause = cause.to_string()))
}

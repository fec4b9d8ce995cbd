//! Errors that several layers give.

use std::path::Path;

use testpilot_report::{Argument, Error, ErrorCode, msg};

use crate::util::file_name;

/// The page chooses which id to send, so only an id that the shell gave out may name a stored file.
pub fn not_open() -> Error {
    Error::of(ErrorCode::NotFound, msg!("app-not-open"))
}

/// Makes an error about `path` name the file without its folder, which the window shows anyway.
pub fn without_folder(mut error: Error, path: &Path) -> Error {
    if error.message.argument("path") == Some(&Argument::from(path)) {
        error.message = error.message.with("path", file_name(path));
    }
    error
}

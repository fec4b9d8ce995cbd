//! Ctrl-C.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use testpilot_engine::CancelToken;
use testpilot_report::{Error, Status};

/// How often a wait looks up to see whether it has been cancelled.
pub const POLL_INTERVAL: Duration = Duration::from_millis(25);

static WRITING: Mutex<()> = Mutex::new(());

/// The first Ctrl-C cancels the work, so that it is still reported. A second ends the process.
pub fn cancel_on_ctrl_c() -> CancelToken {
    let cancel_token = CancelToken::default();
    let cancelled = cancel_token.clone();
    // If no handler can be set, the system's own still ends the process.
    let _ = ctrlc::set_handler(move || {
        if cancelled.check().is_err() {
            uninterrupted(|| std::process::exit(Status::Error.exit_code().into()))
        }
        cancelled.cancel();
    });
    cancel_token
}

/// Ctrl-C does not end the process during `write`, so not even a temporary file is left behind.
pub fn uninterrupted<T>(write: impl FnOnce() -> T) -> T {
    let _writing = WRITING.lock().unwrap_or_else(PoisonError::into_inner);
    write()
}

pub fn check(cancel_token: &CancelToken) -> Result<(), Error> {
    Ok(cancel_token.check()?)
}

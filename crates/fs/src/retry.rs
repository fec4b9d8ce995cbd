//! On Windows, a program that has a file open can keep others from it. Mostly that passes.

use std::path::Path;
use std::time::Duration;
use std::{fs, io};

/// About a second in all.
const PAUSES_MS: [u64; 7] = [10, 20, 40, 80, 150, 300, 400];

pub fn is_in_use(error: &io::Error) -> bool {
    const SHARING_VIOLATION: i32 = 32;
    const LOCK_VIOLATION: i32 = 33;
    cfg!(windows) && matches!(error.raw_os_error(), Some(SHARING_VIOLATION | LOCK_VIOLATION))
}

/// A sync client or a virus scanner holds a file for a moment after each save.
pub fn when_free<T>(read: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    retry(read, is_in_use)
}

/// Unlike tempfile's `persist`, this takes Windows paths of 260 characters or more.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    // Windows says "access denied" when it is the file being replaced that is open.
    let is_held =
        |error: &io::Error| is_in_use(error) || cfg!(windows) && error.kind() == io::ErrorKind::PermissionDenied;
    retry(|| fs::rename(from, to), is_held)
}

fn retry<T>(mut action: impl FnMut() -> io::Result<T>, may_pass: impl Fn(&io::Error) -> bool) -> io::Result<T> {
    for pause in PAUSES_MS {
        match action() {
            Err(error) if may_pass(&error) => std::thread::sleep(Duration::from_millis(pause)),
            other => return other,
        }
    }
    action()
}

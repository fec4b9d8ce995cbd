//! `RUST_LOG=debug` shows on stderr why a reading, a case or a repair was refused.

use std::io::{self, Write};

use testpilot_report::msg;
use testpilot_workspace::text::clean_line;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

/// Does nothing unless `RUST_LOG` is set.
pub fn start() {
    let filter = std::env::var("RUST_LOG").unwrap_or_default();
    if filter.is_empty() {
        return;
    }
    let Ok(targets) = filter.parse::<Targets>() else { return super::hint(msg!("command-log-filter-unreadable")) };
    let lines = tracing_subscriber::fmt::layer().with_writer(|| CleanedStderr);
    // This fails only if the process has a subscriber already.
    let _ = tracing_subscriber::registry().with(lines).with(targets).try_init();
}

/// An event can quote a user's program, which must not command the terminal. Each event is written in one call.
struct CleanedStderr;

impl Write for CleanedStderr {
    fn write(&mut self, event: &[u8]) -> io::Result<usize> {
        let line = clean_line(String::from_utf8_lossy(event).trim_end_matches('\n')) + "\n";
        io::stderr().write_all(line.as_bytes())?;
        Ok(event.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stderr().flush()
    }
}

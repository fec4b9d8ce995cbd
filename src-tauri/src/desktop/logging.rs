//! One log file a day, for a week. Only ids, counts, statuses and error codes are logged: never a program's text.

use std::path::Path;

use tracing_appender::rolling::{Builder, Rotation};

pub fn start(folder: &Path) {
    let files = Builder::new().rotation(Rotation::DAILY).filename_prefix("testpilot").filename_suffix("log");
    // With a read-only home there is no log, and everything else still works.
    if let (Ok(()), Ok(file)) = (std::fs::create_dir_all(folder), files.max_log_files(7).build(folder)) {
        tracing_subscriber::fmt().with_writer(file).try_init().ok();
    }
    let print = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        // Not its message, which could quote a program.
        tracing::error!(location = panic.location().map(ToString::to_string), "panic");
        print(panic);
    }));
    tracing::info!(version = env!("CARGO_PKG_VERSION"), "started");
}

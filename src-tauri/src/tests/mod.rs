//! Tests that span several layers.

mod export_fix;
#[cfg(unix)]
mod failed_writes;
mod materials;
mod migration;
mod same_as_command;
#[cfg(unix)]
mod soak;
mod support;

//! Runs Python under wasmtime, within limits. Knows nothing of cases or models.
//!
//! A [`Runtime`] is loaded once. Each [`Instance`] starts from its snapshot, sees only the files that it is given,
//! and takes jobs as text. What a job means is between the caller and the harness in `runtimes/python`.

mod cache;
mod files;
mod instance;
mod library;
mod limits;
mod runtime;
mod setup;
mod usage;
mod wasi;

pub use files::Files;
pub use instance::Instance;
pub use library::library_has;
pub use limits::{CancelToken, Halt, Limits};
pub use runtime::{LoadError, Runtime};
pub use setup::{Setup, Streams};

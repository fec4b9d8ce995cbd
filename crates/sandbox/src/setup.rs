//! What an instance starts with.

use crate::files::Files;
use crate::limits::{CancelToken, Limits};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Streams {
    /// Nothing to read, and output is counted and dropped.
    #[default]
    Closed,
    /// This process's own stdin, stdout and stderr.
    Inherited,
}

#[derive(Clone, Default)]
pub struct Setup {
    pub files: Files,
    pub limits: Limits,
    pub streams: Streams,
    pub cancel: CancelToken,
}

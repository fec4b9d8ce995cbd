//! What an instance may use, and the ways in which it can be ended.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use testpilot_report::{Error, ErrorCode, msg};

/// Fuel, output and time are allowances: the guest starts a new one for each case.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub fuel: u64,
    pub time: Duration,
    pub output_bytes: usize,
    pub memory_bytes: usize,
    pub file_bytes: usize,
    pub file_count: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            fuel: 1_000_000_000_000,
            time: Duration::from_secs(60),
            output_bytes: 16 << 20,
            memory_bytes: 256 << 20,
            file_bytes: 64 << 20,
            file_count: 2_000,
        }
    }
}

/// Why an instance ended before its job did. It cannot be used again.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Halt {
    #[error("it ran out of fuel")]
    Fuel,
    #[error("it ran out of time")]
    Time,
    #[error("it ran out of stack")]
    Stack,
    #[error("it printed too much")]
    Output,
    #[error("it ran out of memory")]
    Memory,
    #[error("it was interrupted")]
    Cancelled,
    #[error("the time for this file ran out")]
    Deadline,
    #[error("Python itself stopped: {0}")]
    Crashed(String),
}

impl From<Halt> for Error {
    fn from(halt: Halt) -> Self {
        match halt {
            Halt::Cancelled => Self::of(ErrorCode::Interrupted, msg!("error-interrupted")),
            Halt::Deadline => Self::of(ErrorCode::Timeout, msg!("error-timeout")),
            other => Self::sandbox(other),
        }
    }
}

/// Ends work from outside: when someone cancels, or at a deadline. Clones share the cancellation.
#[derive(Clone, Debug, Default)]
pub struct CancelToken {
    cancelled: Arc<AtomicBool>,
    deadline: Option<Instant>,
}

impl CancelToken {
    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    pub fn after(&self, time: Duration) -> Self {
        Self { cancelled: self.cancelled.clone(), deadline: Instant::now().checked_add(time) }
    }

    pub fn check(&self) -> Result<(), Halt> {
        if self.cancelled.load(Ordering::Relaxed) {
            Err(Halt::Cancelled)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Halt::Deadline)
        } else {
            Ok(())
        }
    }
}

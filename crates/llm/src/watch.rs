//! How a caller cancels a call and hears of its waits.

use std::fmt;
use std::time::Duration;

use serde::Serialize;
use testpilot_report::{Message, msg};

use crate::error::{Error, ErrorCode, Result};

/// How often a blocked call looks up.
pub(crate) const TICK: Duration = Duration::from_millis(20);

/// Both closures run on the calling thread.
#[derive(Clone, Copy)]
pub struct Watch<'a> {
    /// Asked every 20 ms, also in the middle of a request. Put a deadline here too.
    pub cancelled: &'a dyn Fn() -> bool,
    /// Called for each second of a wait, and with 0 seconds when the wait is over.
    pub on_wait: &'a dyn Fn(Wait),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct Wait {
    pub reason: WaitReason,
    pub seconds_left: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum WaitReason {
    /// Staying within the limit for a minute.
    Pacing,
    /// The provider asked for it.
    RateLimit,
    /// The provider failed, and will be tried again.
    Retry,
}

impl Watch<'_> {
    /// Never cancels, and tells nobody.
    pub const NONE: Watch<'static> = Watch { cancelled: &|| false, on_wait: &|_| () };

    pub(crate) fn check(&self) -> Result<()> {
        if (self.cancelled)() {
            return Err(Error::of(ErrorCode::Cancelled, msg!("llm-cancelled")));
        }
        Ok(())
    }

    /// Counts down until `left` has no more waiting to report.
    pub(crate) fn wait(&self, mut left: impl FnMut() -> Result<Option<(WaitReason, Duration)>>) -> Result<()> {
        let mut shown = None;
        loop {
            self.check()?;
            let Some((reason, left)) = left()? else { break };
            let wait = Wait { reason, seconds_left: left.as_secs_f64().ceil().max(1.0) as u64 };
            if shown.replace(wait) != Some(wait) {
                (self.on_wait)(wait);
            }
            std::thread::sleep(left.min(TICK));
        }
        if let Some(wait) = shown {
            (self.on_wait)(Wait { seconds_left: 0, ..wait });
        }
        Ok(())
    }
}

impl Wait {
    pub fn message(&self) -> Message {
        let seconds = self.seconds_left;
        match self.reason {
            WaitReason::Pacing => msg!("llm-wait-pacing", seconds),
            WaitReason::RateLimit => msg!("llm-wait-rate-limit", seconds),
            WaitReason::Retry => msg!("llm-wait-retry", seconds),
        }
    }
}

impl fmt::Display for Wait {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message().fmt(f)
    }
}

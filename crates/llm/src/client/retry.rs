use std::time::Instant;

use testpilot_report::msg;

use super::Client;
use crate::error::{ErrorCode, Result};
use crate::watch::{WaitReason, Watch};
use crate::wire::failure::{Failure, Remedy};

impl Client {
    /// Arranges the wait before another try, or gives the failure's error if there is to be none.
    pub(super) fn prepare_retry(&self, failure: Failure, retries: &mut u32, watch: &Watch) -> Result<()> {
        let Failure { mut error, remedy } = failure;
        if error.code == ErrorCode::Quota {
            self.pacer.stop(error.clone());
        }
        let allowed = match error.code {
            ErrorCode::RateLimit => 6,
            // A server on this computer is running or it is not.
            ErrorCode::Network if self.settings.address.is_local() => 0,
            ErrorCode::Network | ErrorCode::Timeout => 1,
            _ => 3,
        };
        let Remedy::Retry(asked) = remedy else { return Err(error) };
        let limits = &self.settings.limits;
        if let Some(asked) = asked.filter(|asked| *asked > limits.longest_wait) {
            error.hint = msg!("llm-long-wait", minutes = asked.as_secs().div_ceil(60));
            return Err(error);
        }
        if *retries >= allowed {
            return Err(error);
        }
        let wait = asked.unwrap_or(limits.backoff.saturating_mul(1 << *retries).min(limits.longest_wait));
        *retries += 1;
        if error.code == ErrorCode::RateLimit {
            self.pacer.hold(wait);
            return Ok(());
        }
        let start = Instant::now();
        watch.wait(|| Ok(wait.checked_sub(start.elapsed()).map(|left| (WaitReason::Retry, left))))
    }
}

//! What a run has spent, and may spend.

use std::ops::AddAssign;
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde::{Deserialize, Serialize};

use crate::watch::TICK;
use crate::{Error, ErrorCode, Result, Watch};

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Usage {
    /// Requests that a model answered, usably or not.
    pub requests: u64,
    pub cached_replies: u64,
    pub input_tokens: u64,
    /// Reasoning included.
    pub output_tokens: u64,
    /// Dollars at list price, which a free tier does not charge. `None` with no request, or with any unknown price.
    pub cost: Option<f64>,
    /// Some tokens were estimated, because the server did not count them.
    pub estimated: bool,
}

impl Usage {
    pub fn tokens(&self) -> u64 {
        self.input_tokens.saturating_add(self.output_tokens)
    }
}

impl AddAssign for Usage {
    fn add_assign(&mut self, other: Self) {
        self.cost = match (self.requests, other.requests) {
            (_, 0) => self.cost,
            (0, _) => other.cost,
            _ => self.cost.zip(other.cost).map(|(first, second)| first + second),
        };
        self.requests += other.requests;
        self.cached_replies += other.cached_replies;
        self.input_tokens = self.input_tokens.saturating_add(other.input_tokens);
        self.output_tokens = self.output_tokens.saturating_add(other.output_tokens);
        self.estimated |= other.estimated;
    }
}

/// A guess that errs high: a token for three bytes, which is also one for a Chinese character.
pub fn estimate_tokens(text: &str) -> u32 {
    u32::try_from(text.len().div_ceil(3)).unwrap_or(u32::MAX)
}

/// The tally and the token cap of one run. Threads may share it.
#[derive(Debug, Default)]
pub struct Budget {
    max_tokens: Option<u64>,
    ledger: Mutex<Ledger>,
}

#[derive(Debug, Default)]
struct Ledger {
    usage: Usage,
    reserved: u64,
}

/// Tokens set aside for a request in flight.
pub(crate) struct Reservation<'a> {
    budget: &'a Budget,
    pub tokens: u32,
}

impl Budget {
    pub fn new(max_tokens: Option<u64>) -> Self {
        Self { max_tokens, ledger: Mutex::default() }
    }

    /// Everything spent so far, failed calls included.
    pub fn usage(&self) -> Usage {
        self.ledger().usage
    }

    pub(crate) fn record(&self, usage: Usage) {
        self.ledger().usage += usage;
    }

    /// Sets aside `wanted` tokens, or what is left if that is at least `least`.
    pub(crate) fn reserve(&self, least: u32, wanted: u32, watch: &Watch) -> Result<Reservation<'_>> {
        let max = self.max_tokens.unwrap_or(u64::MAX);
        loop {
            let mut ledger = self.ledger();
            let spent = ledger.usage.tokens();
            let left = max.saturating_sub(spent);
            if left < least.into() {
                return Err(Error::new(
                    ErrorCode::Budget,
                    format!(
                        "the budget of {max} tokens has no room for the next request: {spent} are spent, and it needs {least}"
                    ),
                    "Raise --max-tokens.",
                ));
            }
            let tokens = wanted.min(u32::try_from(left).unwrap_or(u32::MAX));
            if ledger.reserved + u64::from(tokens) <= left {
                ledger.reserved += u64::from(tokens);
                return Ok(Reservation { budget: self, tokens });
            }
            // Requests in flight seldom use all that they hold.
            drop(ledger);
            watch.check()?;
            std::thread::sleep(TICK);
        }
    }

    fn ledger(&self) -> MutexGuard<'_, Ledger> {
        self.ledger.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Reservation<'_> {
    fn drop(&mut self) {
        self.budget.ledger().reserved -= u64::from(self.tokens);
    }
}

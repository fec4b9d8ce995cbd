//! What a run has spent, and may spend.

use std::ops::AddAssign;
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde::{Deserialize, Serialize};
use testpilot_report::msg;

use crate::error::{Error, ErrorCode, Result};
use crate::watch::{TICK, Watch};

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
    spending: Mutex<Spending>,
}

#[derive(Debug, Default)]
struct Spending {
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
        Self { max_tokens, spending: Mutex::default() }
    }

    /// Everything spent so far, failed calls included.
    pub fn usage(&self) -> Usage {
        self.spending().usage
    }

    pub(crate) fn record(&self, usage: Usage) {
        self.spending().usage += usage;
    }

    /// Sets aside `wanted` tokens, or what is left if that is at least `least`.
    pub(crate) fn reserve(&self, least: u32, wanted: u32, watch: &Watch) -> Result<Reservation<'_>> {
        let max = self.max_tokens.unwrap_or(u64::MAX);
        loop {
            let mut spending = self.spending();
            let spent = spending.usage.tokens();
            let left = max.saturating_sub(spent);
            if left < least.into() {
                return Err(Error::of(
                    ErrorCode::Budget,
                    msg!("llm-budget-spent", budget = max, spent, needed = least),
                ));
            }
            let tokens = wanted.min(u32::try_from(left).unwrap_or(u32::MAX));
            if spending.reserved + u64::from(tokens) <= left {
                spending.reserved += u64::from(tokens);
                return Ok(Reservation { budget: self, tokens });
            }
            // Requests in flight seldom use all that they hold.
            drop(spending);
            watch.check()?;
            std::thread::sleep(TICK);
        }
    }

    fn spending(&self) -> MutexGuard<'_, Spending> {
        self.spending.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Reservation<'_> {
    fn drop(&mut self) {
        self.budget.spending().reserved -= u64::from(self.tokens);
    }
}

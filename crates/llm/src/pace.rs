//! Decides, for all threads of a client, when the next request may go.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::error::{Error, Result};
use crate::settings::Limits;
use crate::watch::{WaitReason, Watch};

#[derive(Debug)]
pub(crate) struct Pacer {
    minute: Duration,
    requests_per_minute: Option<u32>,
    state: Mutex<State>,
}

#[derive(Debug, Default)]
struct State {
    tokens_per_minute: Option<u32>,
    /// Oldest first.
    sent: Vec<Sent>,
    next_ticket: Ticket,
    held_until: Option<Instant>,
    stopped: Option<Error>,
}

pub(crate) type Ticket = u64;

#[derive(Debug)]
struct Sent {
    ticket: Ticket,
    at: Instant,
    tokens: u64,
}

impl Pacer {
    pub fn new(limits: &Limits) -> Self {
        let state = State { tokens_per_minute: limits.tokens_per_minute, ..State::default() };
        Self { minute: limits.minute, requests_per_minute: limits.requests_per_minute, state: Mutex::new(state) }
    }

    /// Waits for room for one request of that size.
    pub fn admit(&self, tokens: u32, watch: &Watch) -> Result<Ticket> {
        let mut ticket = 0;
        watch.wait(|| {
            let mut state = self.state();
            if let Some(error) = &state.stopped {
                return Err(error.clone());
            }
            let now = Instant::now();
            if let Some(until) = state.held_until.filter(|until| *until > now) {
                return Ok(Some((WaitReason::RateLimit, until - now)));
            }
            state.sent.retain(|sent| now - sent.at < self.minute);
            if let Some(blocker) = self.last_in_the_way(&state, tokens) {
                return Ok(Some((WaitReason::Pacing, self.minute - (now - blocker))));
            }
            ticket = state.next_ticket;
            state.next_ticket += 1;
            state.sent.push(Sent { ticket, at: now, tokens: tokens.into() });
            Ok(None)
        })?;
        Ok(ticket)
    }

    /// When the newest request was sent that must age out before this one fits.
    fn last_in_the_way(&self, state: &State, tokens: u32) -> Option<Instant> {
        let mut total = u64::from(tokens);
        state.sent.iter().rev().zip(2..).find_map(|(sent, requests)| {
            total = total.saturating_add(sent.tokens);
            let full = state.tokens_per_minute.is_some_and(|limit| total > limit.into())
                || self.requests_per_minute.is_some_and(|limit| requests > limit);
            full.then_some(sent.at)
        })
    }

    /// Replaces what a request might have used with what it did use.
    pub fn settle(&self, ticket: Ticket, tokens: u64) {
        if let Some(sent) = self.state().sent.iter_mut().find(|sent| sent.ticket == ticket) {
            sent.tokens = tokens;
        }
    }

    pub fn hold(&self, wait: Duration) {
        let mut state = self.state();
        state.held_until = state.held_until.max(Instant::now().checked_add(wait));
    }

    pub fn stop(&self, error: Error) {
        self.state().stopped.get_or_insert(error);
    }

    pub fn stopped(&self) -> Option<Error> {
        self.state().stopped.clone()
    }

    pub fn tokens_per_minute(&self) -> Option<u32> {
        self.state().tokens_per_minute
    }

    pub fn learn_tokens_per_minute(&self, limit: u32) {
        let mut state = self.state();
        state.tokens_per_minute = Some(state.tokens_per_minute.map_or(limit, |known| known.min(limit)));
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

//! Time and chance, made repeatable: sleeping moves the clock instead of waiting, and random bytes are seeded.

use std::time::{Duration, Instant, SystemTime};

use wasmtime::Result;
use wasmtime::component::Resource;
use wasmtime_wasi::p2::bindings::clocks::{monotonic_clock, wall_clock};
use wasmtime_wasi::p2::bindings::random::random;
use wasmtime_wasi::p2::{DynPollable, Pollable, subscribe};

use super::Guest;
use crate::limits::Halt;
use crate::usage::Note;

/// Each reading moves the clock, so a loop that waits for a time gets there.
const TICK: Duration = Duration::from_micros(100);
/// Ahead of any reading that the snapshot remembers.
const MONOTONIC_START: Duration = Duration::from_secs(1_000_000);

pub struct Clock {
    started: SystemTime,
    real_start: Option<Instant>,
    skipped: Duration,
    draws: u64,
}

impl Clock {
    /// Without `counts_real_time`, the clock reads the same on a slow machine as on a fast one.
    pub fn new(counts_real_time: bool) -> Self {
        let real_start = counts_real_time.then(Instant::now);
        Self { started: SystemTime::now(), real_start, skipped: Duration::ZERO, draws: 0 }
    }

    fn advance(&mut self, time: Duration) -> Duration {
        self.skipped = self.skipped.saturating_add(time);
        self.skipped.saturating_add(self.real_start.map_or(Duration::ZERO, |start| start.elapsed()))
    }

    pub fn date_of_start(&self) -> wall_clock::Datetime {
        self.date_after(Duration::ZERO)
    }

    fn date_after(&self, elapsed: Duration) -> wall_clock::Datetime {
        let time = self.started.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().saturating_add(elapsed);
        wall_clock::Datetime { seconds: time.as_secs(), nanoseconds: time.subsec_nanos() }
    }
}

struct AlreadyDue;

#[wasmtime_wasi::async_trait]
impl Pollable for AlreadyDue {
    async fn ready(&mut self) {}
}

impl monotonic_clock::Host for Guest {
    fn now(&mut self) -> Result<u64> {
        Ok(MONOTONIC_START.saturating_add(self.clock.advance(TICK)).as_nanos().try_into().unwrap_or(u64::MAX))
    }

    fn resolution(&mut self) -> Result<u64> {
        Ok(1)
    }

    fn subscribe_instant(&mut self, when: u64) -> Result<Resource<DynPollable>> {
        let now = monotonic_clock::Host::now(self)?;
        self.subscribe_duration(when.saturating_sub(now))
    }

    fn subscribe_duration(&mut self, nanoseconds: u64) -> Result<Resource<DynPollable>> {
        self.clock.advance(Duration::from_nanos(nanoseconds));
        let due = self.table.push(AlreadyDue)?;
        subscribe(&mut self.table, due)
    }
}

impl wall_clock::Host for Guest {
    fn now(&mut self) -> Result<wall_clock::Datetime> {
        self.usage.note(Note::Clock);
        let elapsed = self.clock.advance(TICK);
        Ok(self.clock.date_after(elapsed))
    }

    fn resolution(&mut self) -> Result<wall_clock::Datetime> {
        Ok(wall_clock::Datetime { seconds: 0, nanoseconds: 1 })
    }
}

impl random::Host for Guest {
    fn get_random_bytes(&mut self, length: u64) -> Result<Vec<u8>> {
        if length > self.usage.limits.memory_bytes as u64 {
            return Err(Halt::Memory.into());
        }
        let mut bytes = Vec::new();
        while (bytes.len() as u64) < length {
            bytes.extend(self.get_random_u64()?.to_le_bytes());
        }
        bytes.truncate(length as usize);
        Ok(bytes)
    }

    fn get_random_u64(&mut self) -> Result<u64> {
        self.usage.note(Note::Random);
        self.clock.draws += 1;
        Ok(xxhash_rust::xxh3::xxh3_64(&self.clock.draws.to_le_bytes()))
    }
}

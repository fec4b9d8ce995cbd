//! What an instance has used and said. Shared, because the host reads it while the guest is paused mid-call.

use std::collections::BTreeSet;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use crate::limits::{CancelToken, Halt, Limits};

const MAX_UNREAD_MESSAGE_BYTES: usize = 32 << 20;

/// Something that the host saw and Python's own errors do not tell.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Note {
    Clock,
    Random,
    FileBytes,
    FileCount,
}

pub struct Usage {
    pub limits: Limits,
    cancel: CancelToken,
    entries: Mutex<Entries>,
}

struct Entries {
    since: Instant,
    output_bytes: usize,
    messages: Vec<String>,
    message_bytes: usize,
    notes: BTreeSet<Note>,
}

impl Usage {
    pub fn new(limits: Limits, cancel: CancelToken) -> Self {
        let entries =
            Entries { since: Instant::now(), output_bytes: 0, messages: vec![], message_bytes: 0, notes: [].into() };
        Self { limits, cancel, entries: Mutex::new(entries) }
    }

    fn entries(&self) -> MutexGuard<'_, Entries> {
        self.entries.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn restart(&self) {
        let mut entries = self.entries();
        (entries.since, entries.output_bytes) = (Instant::now(), 0);
    }

    /// Time spent waiting for a person to type is not the program's.
    pub fn restart_clock(&self) {
        self.entries().since = Instant::now();
    }

    pub fn check_time(&self) -> Result<(), Halt> {
        self.cancel.check()?;
        if self.entries().since.elapsed() > self.limits.time { Err(Halt::Time) } else { Ok(()) }
    }

    pub fn count_output(&self, bytes: usize) -> Result<(), Halt> {
        let mut entries = self.entries();
        entries.output_bytes += bytes;
        if entries.output_bytes > self.limits.output_bytes { Err(Halt::Output) } else { Ok(()) }
    }

    pub fn post(&self, message: String) -> Result<(), Halt> {
        let mut entries = self.entries();
        entries.message_bytes += message.len();
        if entries.message_bytes > MAX_UNREAD_MESSAGE_BYTES {
            return Err(Halt::Output);
        }
        entries.messages.push(message);
        Ok(())
    }

    pub fn take_messages(&self) -> Vec<String> {
        let mut entries = self.entries();
        entries.message_bytes = 0;
        std::mem::take(&mut entries.messages)
    }

    pub fn note(&self, note: Note) {
        self.entries().notes.insert(note);
    }

    pub fn take_notes(&self) -> Vec<&'static str> {
        let name = |note| match note {
            Note::Clock => "clock",
            Note::Random => "random",
            Note::FileBytes => "file_bytes",
            Note::FileCount => "file_count",
        };
        std::mem::take(&mut self.entries().notes).into_iter().map(name).collect()
    }
}

//! What was opened lately, each with its last run.

use std::time::{SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};
use testpilot_report::{Error, Message, Status};

use super::store::Store;
use super::{answers, exports, materials};
use crate::program::OpenTarget;
use crate::run::Run;

const INDEX: &str = "history";
const RUNS: &str = "runs";
const MAX_ENTRIES: usize = 30;

#[derive(Serialize, Deserialize)]
pub struct Entry {
    pub id: String,
    #[serde(rename = "place")]
    pub target: OpenTarget,
    pub opened_at: u64,
    pub status: Option<Status>,
    pub headline: Option<Message>,
}

/// The latest comes first.
pub fn entries(store: &Store) -> Vec<Entry> {
    store.read(INDEX)
}

pub fn last_run(store: &Store, id: &str) -> Option<Run> {
    store.read(&format!("{RUNS}/{id}"))
}

pub fn record_opened(store: &Store, target: &OpenTarget) {
    let id = target.id();
    let opened_at = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs();
    let oldest = store.update(INDEX, |entries: &mut Vec<Entry>| {
        let earlier = entries.extract_if(.., |entry| entry.id == id).last();
        let (status, headline) = earlier.map(|entry| (entry.status, entry.headline)).unwrap_or_default();
        entries.insert(0, Entry { id, target: target.clone(), opened_at, status, headline });
        entries.split_off(entries.len().min(MAX_ENTRIES))
    });
    // After a failed write, the index on the disk still lists them.
    if store.is_saved(INDEX) {
        for entry in oldest {
            // A report that stays behind does no harm, and clearing the history removes it.
            store.remove(&format!("{RUNS}/{}", entry.target.id())).ok();
        }
    }
}

pub fn record_run(store: &Store, id: &str, run: &Run) {
    store.update(&format!("{RUNS}/{id}"), |last| *last = Some(run.clone()));
    store.update(INDEX, |entries: &mut Vec<Entry>| {
        if let Some(entry) = entries.iter_mut().find(|entry| entry.id == id) {
            entry.status = Some(run.report.status);
            entry.headline = Some(run.report.headline.clone());
        }
    });
}

/// Forgets all that is remembered about any program. Settings stay.
pub fn clear(store: &Store) -> Result<(), Error> {
    for name in [INDEX, RUNS, materials::FOLDER, answers::FOLDER, super::drafts::FOLDER, exports::FILE] {
        store.remove(name)?;
    }
    Ok(())
}

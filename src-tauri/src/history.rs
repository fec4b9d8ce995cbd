//! What was opened lately, each with its last run.

use std::time::{SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};
use testpilot_report::{Error, Status};

use crate::bridge::{Recent, Run};
use crate::program::Place;
use crate::workspace::Workspace;
use crate::{brief, export};

const INDEX: &str = "history";
const RUNS: &str = "runs";
const LENGTH: usize = 30;

#[derive(Serialize, Deserialize)]
struct Entry {
    id: String,
    place: Place,
    opened_at: u64,
    status: Option<Status>,
    headline: Option<String>,
}

impl Workspace {
    fn entries(&self) -> Vec<Entry> {
        self.store.read(INDEX)
    }

    pub fn recents(&self) -> Vec<Recent> {
        let recent = |Entry { id, place, opened_at, status, headline }| {
            let is_class = matches!(place, Place::Class { .. });
            Recent { id, name: place.name(), folder: place.folder(), is_class, opened_at, status, headline }
        };
        self.entries().into_iter().map(recent).collect()
    }

    pub fn recent_place(&self, id: &str) -> Option<Place> {
        self.entries().into_iter().find(|entry| entry.id == id).map(|entry| entry.place)
    }

    pub fn last_run(&self, id: &str) -> Option<Run> {
        self.store.read(&format!("{RUNS}/{id}"))
    }

    pub fn note_opened(&self, place: &Place) {
        let id = place.id();
        let opened_at = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs();
        let dropped = self.store.update(INDEX, |entries: &mut Vec<Entry>| {
            let earlier = entries.extract_if(.., |entry| entry.id == id).last();
            let (status, headline) = earlier.map(|entry| (entry.status, entry.headline)).unwrap_or_default();
            entries.insert(0, Entry { id, place: place.clone(), opened_at, status, headline });
            entries.split_off(entries.len().min(LENGTH))
        });
        for entry in dropped {
            // A report that stays behind does no harm, and clearing the history removes it.
            self.store.remove(&format!("{RUNS}/{}", entry.place.id())).ok();
        }
    }

    pub fn note_run(&self, id: &str, run: &Run) {
        self.store.update(&format!("{RUNS}/{id}"), |last| *last = Some(run.clone()));
        self.store.update(INDEX, |entries: &mut Vec<Entry>| {
            if let Some(entry) = entries.iter_mut().find(|entry| entry.id == id) {
                (entry.status, entry.headline) = (Some(run.report.status), Some(run.report.headline.clone()));
            }
        });
    }

    /// Forgets all that is remembered about any program. Settings stay.
    pub fn clear_history(&self) -> Result<(), Error> {
        [INDEX, RUNS, brief::BRIEFS, brief::ANSWERS, export::WRITTEN]
            .iter()
            .try_for_each(|name| self.store.remove(name))
    }
}

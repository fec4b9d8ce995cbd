//! The user's edits to a program. They stand in for its file, which is never written.

use serde::{Deserialize, Serialize};

use super::store::Store;

pub const FOLDER: &str = "drafts";

#[derive(Clone, Serialize, Deserialize)]
pub struct Draft {
    pub text: String,
    /// Of the file, when the draft was begun.
    pub original_digest: String,
    /// This text has been saved in a file of the user's.
    pub is_exported: bool,
}

pub fn read(store: &Store, program_id: &str) -> Option<Draft> {
    store.read(&format!("{FOLDER}/{program_id}"))
}

/// With None, discards it.
pub fn set(store: &Store, program_id: &str, draft: Option<Draft>) {
    store.update(&format!("{FOLDER}/{program_id}"), |stored| *stored = draft);
}

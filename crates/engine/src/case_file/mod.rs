//! Cases kept as JSON: TestPilot's own versioned file, and the bare array that other generators write.

mod convert;
mod dedupe;
mod entry;
mod errors;
mod import;
mod json;
mod read;
mod stored;
mod summary;
mod write;

use std::path::PathBuf;

use entry::Entry;
use json::{Fields, Json};
pub use summary::{CaseSummary, TargetSummary};

pub const VERSION: u32 = 1;

#[derive(Clone, Debug)]
pub struct CaseFile {
    /// As errors call it.
    name: String,
    /// The fields beside `cases`. None for a bare array.
    head: Option<Fields>,
    entries: Vec<Entry>,
}

impl CaseFile {
    /// The JSON Schema of the versioned format.
    pub fn schema() -> String {
        serde_json::to_string_pretty(&schemars::schema_for!(stored::File)).unwrap_or_default() + "\n"
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The program that the file names, from the file's own folder.
    pub fn program(&self) -> Option<PathBuf> {
        self.head.as_ref()?.get("program")?.as_text().map(PathBuf::from)
    }

    pub fn set_program(&mut self, path: String) {
        if let Some(head) = &mut self.head {
            head.insert("program".into(), Json::Text(path));
        }
    }

    /// The functions that the cases are about.
    pub fn targets(&self) -> std::collections::BTreeSet<&str> {
        self.entries.iter().filter_map(|it| it.target.as_deref()).collect()
    }

    pub(crate) fn has(&self, id: &str) -> bool {
        self.entries.iter().any(|it| it.id == id)
    }

    pub fn has_all_of(&self, other: &Self) -> bool {
        other.entries.iter().all(|wanted| self.entries.iter().any(|it| it.written == wanted.written))
    }

    /// Whether TestPilot wrote it and nobody has edited a case since.
    pub fn is_as_generated(&self) -> bool {
        self.head.as_ref().and_then(|head| head.get("digest")) == Some(&self.digest())
    }

    fn mark_as_generated(&mut self) {
        let digest = self.digest();
        if let Some(head) = &mut self.head {
            head.insert("digest".into(), digest);
        }
    }

    fn digest(&self) -> Json {
        let text: String = self.entries.iter().map(|it| it.written.laid_out(0)).collect();
        Json::Text(format!("{:016x}", xxhash_rust::xxh3::xxh3_64(text.as_bytes())))
    }

    /// In the form that it was read in, with a line for each field of a case.
    pub fn to_json(&self) -> String {
        let cases = Json::List(self.entries.iter().map(|it| it.written.clone()).collect());
        match self.head.clone() {
            None => cases.laid_out(2),
            Some(mut head) => {
                head.insert("cases".into(), cases);
                Json::Object(head).laid_out(3)
            }
        }
    }
}

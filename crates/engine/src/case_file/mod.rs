//! Cases kept as JSON: TestPilot's own versioned file, and the bare array that other generators write.

mod dedupe;
mod import;
mod json;
mod read;
mod stored;
mod summary;

use std::path::PathBuf;

pub use dedupe::Behaviour;
use indexmap::IndexMap;
use json::Json;
pub use summary::{CaseSummary, TargetSummary};

use crate::cases::Expectation;
use testpilot_report::{CaseKind, Error, ErrorCode, Evidence};

pub const VERSION: u32 = 1;

#[derive(Clone, Debug)]
pub struct CaseFile {
    /// As errors call it.
    name: String,
    /// The fields beside `cases`. None for a bare array.
    head: Option<IndexMap<String, Json>>,
    entries: Vec<Entry>,
}

/// One case, checked as far as it can be without the program. Its code is text until it reaches the sandbox.
#[derive(Clone, Debug)]
struct Entry {
    id: String,
    /// None for the whole script.
    target: Option<String>,
    kind: CaseKind,
    action: Action,
    expected: Option<Expectation>,
    /// Conditions over `result` and the inputs.
    assertions: Vec<String>,
    author: Author,
    source: Option<Evidence>,
    /// As it was written, so that a copy loses nothing.
    written: Json,
}

#[derive(Clone, Debug, PartialEq)]
enum Action {
    /// `inputs` are Python expressions, by parameter. `instance` makes the object that a method is called on.
    Function {
        setup: Vec<String>,
        instance: Option<String>,
        inputs: IndexMap<String, String>,
    },
    Code {
        setup: Vec<String>,
        call: String,
    },
    Script(crate::cases::ScriptRun),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Author {
    User,
    /// TestPilot copied it from where `source` says.
    Source,
    Model,
    Recording,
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
        self.head.iter_mut().for_each(|head| drop(head.insert("program".into(), Json::Text(path.clone()))));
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
        self.head.iter_mut().for_each(|head| drop(head.insert("digest".into(), digest.clone())));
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

fn fault(file: &str, id: &str, field: &str, cause: &str, hint: &str) -> Error {
    let id: String = id.chars().take(60).collect();
    Error::new(ErrorCode::Configuration, format!("{file}, case `{id}`, field `{field}`: {cause}"), hint)
}

//! One row of a table: a program, what is given with it, and what its report must say.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;
use testpilot_report::{Limit, Status, Verdict};

pub const PROGRAM_FILE: &str = "lab.py";
pub const SPEC_FILE: &str = "task.md";
pub const TESTS_FILE: &str = "checks.py";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Row {
    pub program: String,
    pub spec: Option<String>,
    pub tests: Option<String>,
    /// Other files, by their paths from the program's folder.
    #[serde(default)]
    pub files: BTreeMap<String, String>,
    /// A folder among `files`, in place of `tests`.
    pub tests_folder: Option<String>,
    /// One of `files`.
    pub reference_file: Option<String>,
    /// One of `files`.
    pub answers_file: Option<String>,
    pub max_rounds: Option<u32>,
    #[serde(default)]
    pub strict_output: bool,

    pub status: Status,
    /// Every verdict that is given. Left out, it is `code` if the status blames the code, and otherwise none.
    pub verdicts: Option<Vec<Verdict>>,
    /// The code of the report's headline.
    pub headline: Option<String>,
    /// The code of every diagnosis.
    pub codes: Option<BTreeSet<String>>,
    /// Some note has each of these codes.
    #[serde(default)]
    pub notes: Vec<String>,
    /// Ids of messages inside the diagnoses, where a code alone does not tell two findings apart.
    #[serde(default)]
    pub parts: Vec<String>,
    /// Code or names from the row's own files, which the diagnoses have as arguments. Never a message's words.
    #[serde(default)]
    pub names: Vec<String>,
    /// A diagnosis points here, in `file` if that is not the program.
    pub line: Option<u32>,
    pub file: Option<String>,
    /// A diagnosis has this as what should come out, and `actual` as the value that did.
    pub expected: Option<String>,
    pub actual: Option<String>,
    /// The repair replaces the first text with the second, and changes nothing else.
    pub fix: Option<(String, String)>,
    pub limit: Option<Limit>,
    pub cases: Option<usize>,
    pub passing: Option<usize>,
    pub unchecked: Option<Vec<String>>,
    pub asks: Option<bool>,
    /// Some diagnosis has a lesson.
    pub teaches: Option<bool>,
}

impl Row {
    /// Each file that the run starts with, and its text.
    pub fn originals(&self) -> BTreeMap<&str, &str> {
        let mut originals = BTreeMap::from([(PROGRAM_FILE, self.program.as_str())]);
        for (name, text) in &self.files {
            originals.insert(name, text);
        }
        if let Some(text) = &self.spec {
            originals.insert(SPEC_FILE, text);
        }
        if let Some(text) = &self.tests {
            originals.insert(TESTS_FILE, text);
        }
        originals
    }
}

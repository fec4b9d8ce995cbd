//! An assignment as it is saved, and how it gets there from a file or a paste.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use testpilot_engine::Correction;
use testpilot_report::{Error, msg};
use testpilot_workspace::Document;

use crate::errors::without_folder;
use crate::util::file_name;

/// A text box with more than this makes the window slow. `ui/src/text/clipboard.ts` has the same limit.
const MAX_EDITABLE_BYTES: usize = 100_000;
/// How the engine's text for a Word, PDF or HTML file starts.
const MARKUP: &str = "<!DOCTYPE html>";
/// What a report and exported tests call the assignment, in every language.
const DOCUMENT_NAME: &str = "assignment";

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Assignment {
    #[serde(rename = "assignment")]
    pub text: String,
    /// The name of the file that it came from. None if it was typed or pasted.
    pub file: Option<String>,
    /// Where that file was. The data files that it names are looked for beside it.
    pub path: Option<PathBuf>,
    /// It is markup, or very long, so it is shown as it was read and never in the text box.
    pub is_document: bool,
    pub corrections: Vec<Correction>,
}

impl Assignment {
    pub fn read(path: &Path) -> Result<Self, Error> {
        let name = file_name(path);
        let read = Document::file(path).read_assignment().map_err(|error| without_folder(error, path))?;
        let text = read.to_text();
        let is_document = text.starts_with(MARKUP) || text.len() > MAX_EDITABLE_BYTES;
        Ok(Self { text, file: Some(name), path: Some(path.to_owned()), is_document, corrections: Vec::new() })
    }

    pub fn pasted(text: String) -> Result<Self, Error> {
        let text = Document::text(msg!("app-pasted-assignment").to_string(), text).read_assignment()?.to_text();
        Ok(Self { text, is_document: true, ..Self::default() })
    }

    /// What the engine is given. None if there is no assignment.
    pub fn document(&self) -> Option<Document> {
        if self.text.trim().is_empty() { None } else { Some(Document::text(DOCUMENT_NAME, &self.text)) }
    }
}

//! The assignment in a brief: how it gets there from a file or a paste, and what the user corrects in its reading.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use testpilot_engine::{Correction, view_assignment};
use testpilot_report::Error;
use testpilot_workspace::Document;

use crate::bridge::MarkedAssignment;
use crate::file_name;
use crate::wording::say;
use crate::workspace::Workspace;

/// A text box with more than this makes the window slow. `ui/src/text/clipboard.ts` has the same limit.
const MAX_EDITABLE_BYTES: usize = 100_000;
/// How the engine's text for a Word, PDF or HTML file starts.
const MARKUP: &str = "<!DOCTYPE html>";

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
        let read = Document::file(path).read_assignment().map_err(|problem| Error {
            message: problem.message.replacen(&path.display().to_string(), &name, 1),
            ..problem
        })?;
        let text = read.to_text();
        let is_document = text.starts_with(MARKUP) || text.len() > MAX_EDITABLE_BYTES;
        Ok(Self { text, file: Some(name), path: Some(path.to_owned()), is_document, corrections: Vec::new() })
    }

    pub fn pasted(text: String) -> Result<Self, Error> {
        let text = Document::text(say("brief.pasted"), text).read_assignment()?.to_text();
        Ok(Self { text, is_document: true, ..Self::default() })
    }

    /// What the engine is given. None if there is no assignment.
    pub fn document(&self) -> Option<Document> {
        (!self.text.trim().is_empty()).then(|| Document::text(say("brief.file_name"), &self.text))
    }
}

impl Workspace {
    /// What is in the text box. An edit keeps the corrections.
    pub fn set_assignment(&self, owner: &str, text: String) {
        self.change_brief(owner, |brief| (brief.assignment.text, brief.assignment.is_document) = (text, false));
    }

    /// Corrections stay only with the same text, or with a new version of the same file.
    pub fn replace_assignment(&self, owner: &str, new: Assignment) {
        self.change_brief(owner, |brief| {
            let old = std::mem::replace(&mut brief.assignment, new);
            let new = &mut brief.assignment;
            if !new.text.is_empty() && (old.text == new.text || old.file.is_some() && old.file == new.file) {
                new.corrections = old.corrections;
            }
        });
    }

    pub fn marked_assignment(&self, owner: &str) -> Result<Option<MarkedAssignment>, Error> {
        let assignment = self.brief(owner).assignment;
        let Some(document) = assignment.document() else { return Ok(None) };
        let view = view_assignment(&*document.read_assignment()?, &assignment.corrections)?;
        Ok(Some(MarkedAssignment { view, corrections: assignment.corrections }))
    }

    /// Takes back `undone`, and makes `made`.
    pub fn correct(&self, owner: &str, undone: Option<Correction>, made: Option<Correction>) {
        self.change_brief(owner, |brief| {
            let corrections = &mut brief.assignment.corrections;
            corrections.retain(|earlier| ![&undone, &made].iter().any(|it| it.as_ref() == Some(earlier)));
            corrections.extend(made);
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::brief::Slot;
    use crate::models::Models;
    use crate::store::Store;

    const OWNER: &str = "owner";

    fn workspace_in(folder: &Path) -> Workspace {
        Workspace::new(Store::at(folder.into()), Models::new(Default::default(), testpilot_llm::Keys::in_memory()))
    }

    fn attach(workspace: &Workspace, name: &str, text: &str) -> Result<(), Error> {
        let path = workspace.store.folder().join(name);
        std::fs::write(&path, text).unwrap();
        workspace.attach(OWNER, Slot::Assignment, Some(path))
    }

    fn added() -> Correction {
        Correction::Add { input: "add(1, 1)".into(), output: "2".into() }
    }

    #[test]
    fn markup_and_long_text_stay_out_of_the_text_box() {
        let folder = tempfile::tempdir().unwrap();
        let workspace = workspace_in(folder.path());
        let (page, long) = ("<html><body><p>add(2, 3) returns 5</p></body></html>", "Read on.\n".repeat(20_000));
        for (name, text) in [("lab.html", page), ("page.txt", page), ("long.md", &long)] {
            attach(&workspace, name, text).unwrap();
            let view = workspace.brief(OWNER).view();
            assert_eq!((view.assignment.as_str(), view.document.as_deref()), ("", Some(name)));
        }
        attach(&workspace, "lab.md", "# Lab\n").unwrap();
        let view = workspace.brief(OWNER).view();
        assert_eq!((view.assignment.as_str(), view.document), ("# Lab\n", None));
    }

    #[test]
    fn a_file_that_is_refused_is_named_and_changes_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let workspace = workspace_in(folder.path());
        attach(&workspace, "lab.md", "# Lab\n").unwrap();
        let refused = attach(&workspace, "lab.pdf", "%PDF-1.7").unwrap_err();
        assert!(refused.message.starts_with("lab.pdf is"), "{}", refused.message);
        assert_eq!(workspace.brief(OWNER).assignment.text, "# Lab\n");
    }

    #[test]
    fn corrections_stay_with_their_assignment_until_they_are_undone() {
        let folder = tempfile::tempdir().unwrap();
        let workspace = workspace_in(folder.path());
        let corrections = || workspace.brief(OWNER).assignment.corrections;
        attach(&workspace, "lab.md", "First").unwrap();
        workspace.correct(OWNER, None, Some(added()));
        workspace.correct(OWNER, None, Some(added()));
        attach(&workspace, "lab.md", "Second").unwrap();
        attach(&workspace, "copy.md", "Second").unwrap();
        workspace.set_assignment(OWNER, "Third".into());
        assert_eq!(corrections(), [added()]);
        workspace.correct(OWNER, Some(added()), None);
        assert_eq!(corrections(), []);

        workspace.correct(OWNER, None, Some(added()));
        attach(&workspace, "other.md", "Fourth").unwrap();
        assert_eq!(corrections(), []);
    }
}

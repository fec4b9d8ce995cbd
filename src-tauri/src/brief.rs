//! What the user has said that a program should do: its assignment, tests, reference solution, and their answers.

use std::path::PathBuf;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use testpilot_report::{Answer, Error, Subject};
use testpilot_workspace::{Document, Materials};

use crate::assignment::Assignment;
use crate::bridge::BriefView;
use crate::file_name;
use crate::wording::say;
use crate::workspace::Workspace;

pub const BRIEFS: &str = "briefs";
pub const ANSWERS: &str = "answers";

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Brief {
    #[serde(flatten)]
    pub assignment: Assignment,
    pub tests: Option<PathBuf>,
    pub reference: Option<PathBuf>,
    /// A folder of files that every program may read.
    pub data: Option<PathBuf>,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Slot {
    Assignment,
    Tests,
    Reference,
    Data,
}

impl Brief {
    pub fn view(self) -> BriefView {
        let name = |path: Option<PathBuf>| path.as_deref().map(file_name);
        let Assignment { text, file, is_document, .. } = self.assignment;
        let (assignment, document) = match is_document {
            true => (String::new(), Some(file.unwrap_or_else(|| say("brief.pasted").to_owned()))),
            false => (text, None),
        };
        BriefView {
            assignment,
            document,
            tests: name(self.tests),
            reference: name(self.reference),
            data: name(self.data),
        }
    }

    pub fn materials(&self) -> Materials {
        Materials {
            spec: self.assignment.document(),
            spec_origin: self.assignment.path.clone(),
            tests: self.tests.clone(),
            cases: None,
            reference: self.reference.clone(),
            data: Vec::from_iter(self.data.clone()),
        }
    }
}

impl Workspace {
    pub fn brief(&self, owner: &str) -> Brief {
        self.store.read(&format!("{BRIEFS}/{owner}"))
    }

    pub fn change_brief(&self, owner: &str, change: impl FnOnce(&mut Brief)) {
        self.store.update(&format!("{BRIEFS}/{owner}"), change);
    }

    /// With no path, empties the slot. An assignment's text is copied in, so that it outlives its file.
    pub fn attach(&self, owner: &str, slot: Slot, path: Option<PathBuf>) -> Result<(), Error> {
        let readable = |path: Option<PathBuf>| path.map(|path| Document::file(&path).read().map(|_| path)).transpose();
        match slot {
            Slot::Assignment => {
                let assignment = path.as_deref().map(Assignment::read).transpose()?;
                self.replace_assignment(owner, assignment.unwrap_or_default());
            }
            Slot::Tests => readable(path).map(|path| self.change_brief(owner, |brief| brief.tests = path))?,
            Slot::Reference => readable(path).map(|path| self.change_brief(owner, |brief| brief.reference = path))?,
            Slot::Data => self.change_brief(owner, |brief| brief.data = path),
        }
        Ok(())
    }

    pub fn answers(&self, id: &str) -> Vec<Answer> {
        self.store.read(&format!("{ANSWERS}/{id}"))
    }

    /// Replaces what was said about `subject`, or with no answer forgets it. Gives all of the program's answers.
    pub fn set_answer(&self, id: &str, subject: &Subject, answer: Option<Answer>) -> Result<Vec<Answer>, Error> {
        self.program(id)?;
        Ok(self.store.update(&format!("{ANSWERS}/{id}"), |answers: &mut Vec<Answer>| {
            answers.retain(|earlier| earlier.subject != *subject);
            answers.extend(answer);
            answers.clone()
        }))
    }
}

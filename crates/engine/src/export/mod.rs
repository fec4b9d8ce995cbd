//! Writes a run's cases as a pytest file that needs nothing of TestPilot.

mod access;
mod functions;
mod helpers;
mod text;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use testpilot_report::{Error, Export, msg};

use crate::cases::{Case, CaseBody};
use crate::project::{Project, export_marks};
use crate::source::Source;

/// The cases of one run, with all that it takes to write them out.
#[derive(Clone, Debug, PartialEq)]
pub struct Tests(pub(crate) Arc<Contents>);

/// What is at the path where tests are to be saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExistingFile {
    Nothing,
    UntouchedExport,
    EditedExport,
    /// Something that TestPilot did not write.
    Other,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Contents {
    /// The program's file name.
    pub name: String,
    /// None for text with no file behind it, which the tests look for beside themselves.
    pub folder: Option<PathBuf>,
    /// That folder has an `__init__.py`.
    pub is_in_package: bool,
    pub package: Option<String>,
    pub submitted: String,
    pub repaired: String,
    /// The program's modules and data: the name by which it knows each, and where that is.
    pub files: BTreeMap<String, PathBuf>,
    pub entries: Vec<Entry>,
    /// Test files that the user has already.
    pub given_files: Vec<String>,
    pub strict_output: bool,
    /// Some top-level statement failed, as a plain import would.
    pub has_load_errors: bool,
    /// A function that a case calls asks for input.
    pub calls_ask: bool,
    /// Set if a case was seen never to end.
    pub seconds_allowed: Option<u32>,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Entry {
    pub case: Case,
    pub worth: Worth,
    pub failed_before: bool,
}

/// How far a case can be trusted.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Worth {
    Evidence,
    FromModel,
    Recorded,
    /// Exported, but skipped for this reason.
    Unsettled(String),
    /// Only named in a comment, with this reason.
    Wrong(&'static str),
}

impl ExistingFile {
    /// What a file with this text is.
    pub fn of(text: &str) -> Self {
        if export_marks::is_untouched_export(text) {
            Self::UntouchedExport
        } else if export_marks::is_export(text) {
            Self::EditedExport
        } else {
            Self::Other
        }
    }
}

/// Whether a given test is one that an export wrote for a whole script.
pub fn runs_script(project: &Project, case: &Case) -> bool {
    let CaseBody::UserTest { test } = &case.body else { return false };
    let text = case.evidence.file.as_deref().and_then(|file| project.text_of(file));
    functions::SCRIPT_TESTS.iter().any(|name| test.contains(name)) && text.is_some_and(export_marks::is_export)
}

impl Tests {
    /// The usual name for the tests of a program.
    pub fn file_name_for(program: &Path) -> String {
        let stem = program.file_stem().unwrap_or_default().to_string_lossy();
        let is_plain = stem.chars().all(|it| it.is_alphanumeric() || it == '_');
        format!("test_{}.py", if is_plain { stem.into_owned() } else { functions::snake_case(&stem) })
    }

    /// Whether there would be no test that runs.
    pub fn is_empty(&self) -> bool {
        self.0.entries.iter().all(|entry| matches!(entry.worth, Worth::Unsettled(_) | Worth::Wrong(_)))
    }

    /// The program's file name.
    pub fn program_name(&self) -> &str {
        &self.0.name
    }

    /// The text of a test file at `path`, whose real folder is `folder`, and what it holds.
    pub fn render(&self, path: &Path, folder: &Path) -> Result<(String, Export), Error> {
        let (text, tests) = crate::stack::on_large_stack(|| Ok(text::write(&self.0, folder)))?;
        // A file that could not be read again could not be recognised as an export.
        Source::from_text(path, &text)
            .map_err(|error| Error { hint: msg!("input-export-fewer-functions"), ..error })?;
        let count = |wanted: fn(&Entry) -> bool| {
            self.0.entries.iter().filter(|entry| wanted(entry) && tests.contains_key(&entry.case.id)).count() as u32
        };
        let export = Export {
            file: path.display().to_string(),
            recorded: count(|entry| entry.worth == Worth::Recorded),
            skipped: count(|entry| matches!(entry.worth, Worth::Unsettled(_))),
            failing: count(|entry| entry.failed_before && !matches!(entry.worth, Worth::Unsettled(_))),
            tests,
        };
        Ok((text, export))
    }
}

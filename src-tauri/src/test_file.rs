//! Saves a run's cases as a pytest file.

use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use serde::Serialize;
use testpilot_engine::{CancelToken, ExistingFile, Request, Tests};
use testpilot_report::{Error, Export};
use testpilot_workspace::save::{occupant_at, write_test_file};

use crate::export::Destination;
use crate::workspace::{Workspace, closed};
use crate::{file_name, lock};

#[derive(Debug, PartialEq, Serialize, JsonSchema)]
#[serde(tag = "outcome", rename_all = "snake_case")]
pub enum TestsExported {
    Saved {
        name: String,
        folder: String,
        export: Export,
    },
    /// An earlier export is there, and the user has edited it.
    WouldReplace {
        name: String,
    },
    NothingToExport,
    OriginalChanged,
    Unwritable {
        problem: Error,
    },
    Cancelled,
}

impl Workspace {
    /// `ask` is given the path to suggest. Text with no file behind it always asks.
    pub fn export_tests(
        &self,
        id: &str,
        to: Destination,
        stop: &CancelToken,
        ask: impl FnOnce(&Path) -> Option<PathBuf>,
    ) -> Result<TestsExported, Error> {
        let (program, kept) = (self.program(id)?, self.kept(id)?);
        if self.read(id)?.digest != kept.run.source.digest {
            return Ok(TestsExported::OriginalChanged);
        }
        // An export searches longer than the run on the screen did, as the command's does.
        let (inputs, request) = self.repeat(id, &kept.run, &[])?;
        let report = testpilot_workspace::run(&inputs, &Request { export: true, ..request }, stop, &|_| {});
        let tests = report.tests.ok_or_else(|| report.error.unwrap_or_else(closed))?;
        if tests.is_empty() {
            return Ok(TestsExported::NothingToExport);
        }
        let original = &program.document.path;
        let mut path = original.with_file_name(Tests::file_name_for(original));
        let asks = to == Destination::Ask || program.path().is_none();
        if asks {
            let Some(chosen) = ask(&path) else { return Ok(TestsExported::Cancelled) };
            path = chosen;
        } else if to == Destination::Beside && occupant_at(&path) == ExistingFile::EditedExport {
            return Ok(TestsExported::WouldReplace { name: file_name(&path) });
        }
        // The system's dialog has asked before it names a file that exists.
        let export = match write_test_file(&tests, &path, asks || to == Destination::Replace) {
            Ok(export) => export,
            Err(problem) => {
                let message = problem.message.replacen(&path.display().to_string(), &file_name(&path), 1);
                return Ok(TestsExported::Unwritable { problem: Error { message, ..problem } });
            }
        };
        tracing::info!(id, tests = export.tests.len(), "exported tests");
        let (name, folder) = (file_name(&path), path.parent().unwrap_or(&path).to_string_lossy().into_owned());
        *lock(&self.last_export) = Some(path);
        Ok(TestsExported::Saved { name, folder, export })
    }
}

//! A finished run of one program.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use testpilot_report::{Change, Report, Status};

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub struct SourceText {
    pub text: String,
    pub digest: String,
    /// Changes when a module that it imports does.
    #[serde(default)]
    pub modules_digest: String,
    /// Set if the text is the user's draft, and not the file's.
    #[serde(default)]
    pub draft: Option<DraftState>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum DraftState {
    Current,
    /// The file has been saved since the draft was begun.
    FileChanged,
}

/// A report, and the text that its line numbers belong to.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub struct Run {
    pub source: SourceText,
    pub report: Report,
    pub fuel_factor: u32,
}

/// How the program does with only some of a run's changes.
#[derive(Serialize, JsonSchema)]
pub struct Selection {
    pub complete: bool,
    pub report: Report,
}

/// A program's latest run, and the changes of it that the user has left ticked.
pub struct LastRun {
    pub run: Run,
    pub changes: Vec<Change>,
    /// Nothing fails with these changes.
    pub complete: bool,
    /// The run with just these changes. None if they are all of them.
    pub partial_report: Option<Report>,
}

impl LastRun {
    pub fn with_all_changes(run: Run) -> Self {
        let complete =
            run.report.status == Status::Fixed || run.report.status == Status::Passed && run.source.draft.is_some();
        Self { changes: run.report.changes.clone(), complete, partial_report: None, run }
    }

    pub fn selection(&self) -> Selection {
        let report = self.partial_report.as_ref().unwrap_or(&self.run.report);
        Selection { complete: self.complete, report: report.clone() }
    }
}

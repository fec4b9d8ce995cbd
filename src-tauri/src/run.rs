//! A finished run of one program.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use testpilot_report::{Change, Report, Status};

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub struct SourceText {
    pub text: String,
    pub digest: String,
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
        let complete = run.report.status == Status::Fixed;
        Self { changes: run.report.changes.clone(), complete, partial_report: None, run }
    }

    pub fn selection(&self) -> Selection {
        let report = self.partial_report.as_ref().unwrap_or(&self.run.report);
        Selection { complete: self.complete, report: report.clone() }
    }
}

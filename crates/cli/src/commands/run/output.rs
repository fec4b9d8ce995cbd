//! The JSON array, error messages and the exit code of one run.

use std::path::PathBuf;

use testpilot_report::{Error, Report, Status};

use super::options::Options;
use crate::terminal;
use crate::views::json::JsonArray;

#[derive(Default)]
pub struct Output {
    json: Option<JsonArray>,
    fix_is_failure: bool,
    exit_code: u8,
    refused: bool,
}

impl Output {
    pub fn new(json: bool) -> Self {
        Self { json: json.then(JsonArray::default), ..Self::default() }
    }

    pub fn for_run(options: &Options) -> Self {
        Self { fix_is_failure: options.check, ..Self::new(options.display.json) }
    }

    pub fn record(&mut self, report: &Report) {
        if let Some(error) = &report.error {
            terminal::print_error(error);
        }
        self.record_quietly(report);
    }

    pub fn record_quietly(&mut self, report: &Report) {
        self.exit_code = self.exit_code.max(match report.status {
            Status::Fixed if self.fix_is_failure => Status::Unfixed.exit_code(),
            status => status.exit_code(),
        });
        if let Some(json) = &mut self.json {
            terminal::print(&json.element(report));
        }
    }

    /// One problem that stops all of `files`. It is told once, and each file still gets its report.
    pub fn refuse(&mut self, files: &[PathBuf], error: &Error) {
        self.refused = true;
        terminal::print_error(error);
        let nameless = [PathBuf::new()];
        for file in if files.is_empty() { &nameless } else { files } {
            self.record_quietly(&Report::failed(file.to_string_lossy(), error.clone()));
        }
    }

    pub fn was_refused(&self) -> bool {
        self.refused
    }

    pub fn finish(self) -> u8 {
        if let Some(json) = self.json {
            terminal::print(json.end());
        }
        self.exit_code
    }
}

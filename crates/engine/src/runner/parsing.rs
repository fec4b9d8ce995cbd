//! Asks Python's own parsers about texts, without running them.

use testpilot_edits::SyntaxError;
use testpilot_report::Error;
use testpilot_sandbox::{Files, Streams};
use testpilot_spec::bind::doctests::Parsed;

use super::events::HarnessEvent;
use super::job::Job;
use super::project_runner::Runner;
use super::run_job::run_job;

impl Runner<'_> {
    /// What Python's own compiler says about each text.
    pub fn syntax(&self, texts: &[&str]) -> Result<Vec<Option<SyntaxError>>, Error> {
        let mut errors = Vec::new();
        while errors.len() < texts.len() {
            let job = Job::Syntax { texts: &texts[errors.len()..] };
            let mut instance = self.start(&Files::default(), Streams::Closed)?;
            let halt = run_job(&mut instance, &job, |event| {
                if let HarnessEvent::Compiled { error } = event {
                    errors.push(error);
                }
            })?;
            if halt.is_some() {
                errors.push(Some(SyntaxError { message: "the code is nested too deeply".to_owned(), line: 1 }));
            }
        }
        Ok(errors)
    }

    pub fn syntax_error(&self, text: &str) -> Result<Option<SyntaxError>, Error> {
        Ok(self.syntax(&[text])?.remove(0))
    }

    /// The examples that doctest finds in each docstring. None for one that it refuses.
    pub fn doctests(&self, texts: &[&str]) -> Result<Vec<Option<Vec<Parsed>>>, Error> {
        let mut found = Vec::new();
        if !texts.is_empty() {
            let mut instance = self.start(&Files::default(), Streams::Closed)?;
            run_job(&mut instance, &Job::Doctests { texts }, |event| {
                if let HarnessEvent::Doctests { examples } = event {
                    found.push(examples);
                }
            })?;
        }
        found.resize(texts.len(), None);
        Ok(found)
    }
}

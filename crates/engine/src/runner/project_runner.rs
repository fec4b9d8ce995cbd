//! Starts instances of the sandbox for one project. Each kind of job adds its methods in a file of its own.

use testpilot_report::Error;
use testpilot_sandbox::{CancelToken, Files, Halt, Instance, Limits, Runtime, Setup, Streams};

use super::budget::CASE_FUEL;
use super::sandbox_input::SandboxInput;
use crate::cases::Case;
use crate::project::Project;
use crate::request::Request;

pub struct Runner<'a> {
    runtime: &'static Runtime,
    pub project: &'a Project,
    pub cancel: &'a CancelToken,
    pub fuel: u64,
    pub strict_output: bool,
}

impl<'a> Runner<'a> {
    pub fn new(project: &'a Project, request: &Request, cancel: &'a CancelToken) -> Result<Self, Error> {
        request.check()?;
        let runtime = Runtime::shared().map_err(Error::sandbox)?;
        let fuel = CASE_FUEL * u64::from(request.fuel_factor.max(1));
        Ok(Self { runtime, project, cancel, fuel, strict_output: request.strict_output })
    }

    pub fn prepare(&self, text: &str, cases: &[Case]) -> SandboxInput {
        self.prepare_some(text, cases, &|_| true)
    }

    /// Renders only the cases at the chosen positions, under their usual names.
    pub fn prepare_some(&self, text: &str, cases: &[Case], is_chosen: &dyn Fn(usize) -> bool) -> SandboxInput {
        SandboxInput::new(self.project, text, cases, is_chosen, self.strict_output)
    }

    pub(super) fn start(&self, files: &Files, streams: Streams) -> Result<Instance, Halt> {
        let usual = Limits::default();
        let limits = Limits { time: usual.time * (self.fuel / CASE_FUEL).min(1000) as u32, ..usual };
        self.runtime.start(Setup { files: files.clone(), limits, streams, cancel: self.cancel.clone() })
    }

    pub(super) fn reuse_or_start(&self, kept: Option<Instance>, files: &Files) -> Result<Instance, Halt> {
        match kept {
            Some(instance) => Ok(instance),
            None => self.start(files, Streams::Closed),
        }
    }
}

/// Loads the Python runtime. Calling this early, on another thread, takes that wait out of the first run.
pub fn warm_up() {
    // The first run reports any failure.
    let _ = Runtime::shared();
}

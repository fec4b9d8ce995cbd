//! Starts a program again and again on a growing input, to see what it asks for next.

use testpilot_report::Error;
use testpilot_sandbox::Instance;
use testpilot_spec::bind::Replayed;

use super::budget::{CASE_FUEL, CASE_OUTPUT_BYTES};
use super::events::HarnessEvent;
use super::job::Job;
use super::project_runner::Runner;
use super::run_job::run_job;
use super::sandbox_input::SandboxInput;
use crate::cases::ScriptRun;

pub struct Replayer<'a> {
    runner: &'a Runner<'a>,
    sandbox_input: &'a SandboxInput,
    instance: Option<Instance>,
}

impl<'a> Replayer<'a> {
    pub fn new(runner: &'a Runner<'a>, sandbox_input: &'a SandboxInput) -> Self {
        Self { runner, sandbox_input, instance: None }
    }

    pub fn run(&mut self, script_run: &ScriptRun) -> Result<Replayed, Error> {
        let job = Job::Replay {
            settings: &self.sandbox_input.settings,
            code: &self.sandbox_input.renderer.replay(script_run),
            again: self.instance.is_some(),
            fuel: CASE_FUEL / 10,
            output: CASE_OUTPUT_BYTES,
        };
        let mut instance = self.runner.reuse_or_start(self.instance.take(), &self.sandbox_input.files)?;
        let mut replayed = Replayed::default();
        let halt = run_job(&mut instance, &job, |event| {
            if let HarnessEvent::Replayed { printed, prompt, finished } = event {
                replayed = Replayed { printed, prompt, finished };
            }
        })?;
        if halt.is_none() {
            self.instance = Some(instance);
        }
        Ok(replayed)
    }
}

//! Starts a program again and again on a growing input, to see what it asks for next.

use serde_json::json;
use testpilot_sandbox::{Instance, Streams};
use testpilot_spec::bind::Replayed;

use super::events::HarnessEvent;
use super::{CASE_FUEL, Runner, SandboxInput, run_job};
use crate::cases::ScriptRun;
use testpilot_report::Error;

pub struct Replayer<'a> {
    runner: &'a Runner<'a>,
    sandbox_input: &'a SandboxInput,
    instance: Option<Instance>,
}

impl<'a> Replayer<'a> {
    pub fn new(runner: &'a Runner<'a>, sandbox_input: &'a SandboxInput) -> Self {
        Self { runner, sandbox_input, instance: None }
    }

    pub fn run(&mut self, sample: &ScriptRun) -> Result<Replayed, Error> {
        let code = self.sandbox_input.renderer.replay(sample);
        let job = json!({"job": "replay", "code": code, "again": self.instance.is_some(), "fuel": CASE_FUEL / 10});
        let mut instance =
            self.instance.take().map_or_else(|| self.runner.start(&self.sandbox_input.files, Streams::Closed), Ok)?;
        let mut replayed = Replayed::default();
        let halt = run_job(&mut instance, &self.sandbox_input.job(job), |message| {
            if let HarnessEvent::Replayed { printed, prompt, finished } = message {
                replayed = Replayed { printed, prompt, finished };
            }
        })?;
        self.instance = halt.is_none().then_some(instance);
        Ok(replayed)
    }
}

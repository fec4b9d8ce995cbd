//! Runs a program once, on this process's own standard streams.

use serde_json::json;
use testpilot_sandbox::{Halt, Limits, Streams};

use super::events::HarnessEvent;
use super::{CASE_FUEL, Runner, run_job};
use crate::project::Project;
use crate::request::Request;
use testpilot_report::Error;
use testpilot_sandbox::CancelToken;

/// About twenty seconds of work.
const EXEC_FUEL: u64 = 50 * CASE_FUEL;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Exit {
    pub code: u8,
    /// Which of the sandbox's limits ended the program, in plain words.
    pub stopped: Option<String>,
}

pub fn exec(project: &Project, arguments: &[String], cancel: &CancelToken) -> Result<Exit, Error> {
    crate::stack::on_large_stack(|| {
        let runner = Runner::new(project, &Request::default(), cancel)?;
        let sandbox_input = runner.prepare(project.source.text(), &[]);
        let job = sandbox_input.job(json!({"job": "exec", "arguments": arguments, "fuel": EXEC_FUEL}));
        let (mut exit, limits) = (Exit { code: 1, stopped: None }, Limits::default());
        let memory = format!("the program needed more than the sandbox's {} MB of memory", limits.memory_bytes >> 20);
        let halt =
            run_job(&mut runner.start(&sandbox_input.files, Streams::Inherited)?, &job, |message| match message {
                HarnessEvent::Exited { code } => exit.code = code,
                HarnessEvent::Crashed { error, notes } => {
                    exit.stopped = match (error.kind.as_str(), notes.iter().find(|note| note.starts_with("file_"))) {
                        ("MemoryError", _) => Some(memory.clone()),
                        ("OSError", Some(note)) if note == "file_count" => {
                            Some(format!("the program made more than {} files", limits.file_count))
                        }
                        ("OSError", Some(_)) => {
                            Some(format!("the program wrote more than {} MB of files", limits.file_bytes >> 20))
                        }
                        _ => None,
                    };
                }
                _ => {}
            })?;
        let stopped = match halt {
            None => return Ok(exit),
            Some(Halt::Fuel) => "the program was still running after about 70 million steps; `testpilot run` finds a loop that never ends".into(),
            Some(Halt::Time) => format!("the program was still running after {} seconds", limits.time.as_secs()),
            Some(Halt::Output) => format!("the program printed more than {} MB", limits.output_bytes >> 20),
            Some(Halt::Stack) => "the program nested calls or data too deeply for the sandbox's stack".into(),
            Some(Halt::Memory) => memory,
            Some(other) => other.to_string(),
        };
        Ok(Exit { code: 1, stopped: Some(stopped) })
    })
}

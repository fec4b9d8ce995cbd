//! Runs a program once, on this process's own standard streams.

use testpilot_report::{Error, Message, msg};
use testpilot_sandbox::{CancelToken, Halt, Limits, Streams};

use super::budget::CASE_FUEL;
use super::events::{HarnessEvent, RunNote};
use super::job::Job;
use super::project_runner::Runner;
use super::raised::Raised;
use super::run_job::run_job;
use crate::project::Project;
use crate::request::Request;

/// About twenty seconds of work.
const EXEC_FUEL: u64 = 50 * CASE_FUEL;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Exit {
    pub code: u8,
    /// Which of the sandbox's limits ended the program.
    pub stopped: Option<Message>,
}

pub fn exec(project: &Project, arguments: &[String], cancel: &CancelToken) -> Result<Exit, Error> {
    crate::stack::on_large_stack(|| {
        let runner = Runner::new(project, &Request::default(), cancel)?;
        let sandbox_input = runner.prepare(project.source.text(), &[]);
        let job = Job::Exec { settings: &sandbox_input.settings, arguments, fuel: EXEC_FUEL };
        let mut instance = runner.start(&sandbox_input.files, Streams::Inherited)?;
        let mut exit = Exit { code: 1, stopped: None };
        let halt = run_job(&mut instance, &job, |event| match event {
            HarnessEvent::Exited { code } => exit.code = code,
            HarnessEvent::Crashed { error, notes } => exit.stopped = limit_behind(&error, &notes),
            _ => {}
        })?;
        match halt {
            Some(halt) => Ok(Exit { code: 1, stopped: Some(explain_halt(halt)?) }),
            None => Ok(exit),
        }
    })
}

/// Python reports some limits as exceptions.
fn limit_behind(error: &Raised, notes: &[RunNote]) -> Option<Message> {
    let limits = Limits::default();
    match error.kind.as_str() {
        "MemoryError" => Some(out_of_memory()),
        "OSError" if notes.contains(&RunNote::FileBytes) => {
            Some(msg!("exec-stopped-file-bytes", megabytes = limits.file_bytes >> 20))
        }
        "OSError" if notes.contains(&RunNote::FileCount) => {
            Some(msg!("exec-stopped-file-count", count = limits.file_count))
        }
        _ => None,
    }
}

fn explain_halt(halt: Halt) -> Result<Message, Error> {
    let limits = Limits::default();
    Ok(match halt {
        Halt::Fuel => msg!("exec-stopped-steps"),
        Halt::Time => msg!("exec-stopped-time", seconds = limits.time.as_secs()),
        Halt::Output => msg!("exec-stopped-output", megabytes = limits.output_bytes >> 20),
        Halt::Stack => msg!("exec-stopped-stack"),
        Halt::Memory => out_of_memory(),
        Halt::Crashed(cause) => msg!("exec-stopped-python", cause),
        Halt::Cancelled | Halt::Deadline => return Err(halt.into()),
    })
}

fn out_of_memory() -> Message {
    msg!("exec-stopped-memory", megabytes = Limits::default().memory_bytes >> 20)
}

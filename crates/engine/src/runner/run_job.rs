//! Sends a job to the harness, and reads its events.

use testpilot_report::Error;
use testpilot_sandbox::{Halt, Instance};

use super::events::HarnessEvent;
use super::job::Job;

/// A limit that ended the instance is a result; being stopped from outside is an error.
pub fn run_job(
    instance: &mut Instance,
    job: &Job,
    mut on_event: impl FnMut(HarnessEvent),
) -> Result<Option<Halt>, Error> {
    let job = serde_json::to_string(job).map_err(Error::sandbox)?;
    tracing::trace!(job = job.get(..30).unwrap_or(&job), "a job starts");
    let mut fault = None;
    let ended = instance.run(job, &mut |text| match serde_json::from_str(text) {
        Ok(HarnessEvent::Fault { message }) => fault = Some(message.lines().last().unwrap_or_default().to_owned()),
        Ok(event) => on_event(event),
        Err(error) => fault = Some(format!("a result could not be read: {error}")),
    });
    tracing::trace!(fuel = instance.fuel_spent(), ?ended, ?fault, "it ends");
    match (ended, fault) {
        (Err(halt @ (Halt::Cancelled | Halt::Deadline)), _) => Err(halt.into()),
        (Err(halt), _) => Ok(Some(halt)),
        // The program can break the harness, by using up memory or by changing a module that both share.
        (Ok(()), Some(fault)) if fault.starts_with("MemoryError") => Ok(Some(Halt::Memory)),
        (Ok(()), Some(fault)) => Ok(Some(Halt::Crashed(fault))),
        (Ok(()), None) => Ok(None),
    }
}

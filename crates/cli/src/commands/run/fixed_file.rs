//! `--write`

use std::path::PathBuf;

use testpilot_report::{Error, ErrorCode, Report, Status};
use testpilot_workspace::save::{Fix, Protected, SavedDigests};
use testpilot_workspace::{Inputs, fixed_path};

use crate::commands::outputs::tell_written;
use crate::{interrupt, terminal};

/// A fix that cannot be saved turns the report into an error.
pub fn save(inputs: &Inputs, protected: &Protected, report: &mut Report) {
    let path = fixed_path(&inputs.program.path);
    let name = path.display();
    match report.status {
        Status::Fixed => match write(inputs, protected, report) {
            Ok(backup) => tell_written(&path, backup),
            Err(problem) => report.fail(problem),
        },
        Status::Error => {}
        _ if path.exists() => terminal::say(&format!("Wrote nothing; {name} is from an earlier run.")),
        Status::Passed => terminal::say("Wrote nothing: no fix is needed."),
        Status::Unfixed | Status::Unclear => terminal::say("Wrote nothing: only a complete fix is saved."),
    }
}

/// Returns where an earlier file of that name was moved to.
fn write(inputs: &Inputs, protected: &Protected, report: &Report) -> Result<Option<PathBuf>, Error> {
    let digest = report.source_digest.as_deref().unwrap_or_default();
    let Some(fix) = Fix::new(inputs, digest, &report.changes, true)? else {
        let message = format!("{} changed while it was being checked", inputs.program.path.display());
        return Err(Error::new(ErrorCode::Unwritable, message, "run it again"));
    };
    let digests = SavedDigests::of_user();
    let keep_earlier = fix.would_lose_work(digests.of(&fix.path).as_deref());
    interrupt::shielded(|| {
        let backup = fix.save(keep_earlier, protected)?;
        digests.note(&fix.path, &fix.bytes);
        Ok(backup)
    })
}

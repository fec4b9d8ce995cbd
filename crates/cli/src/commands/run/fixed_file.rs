//! `--write`

use std::path::PathBuf;

use testpilot_report::{Error, ErrorCode, Report, Status, msg};
use testpilot_workspace::save::{Fix, Protected, SavedDigests};
use testpilot_workspace::{Inputs, fixed_path};

use crate::commands::outputs::tell_written;
use crate::{interrupt, terminal};

/// A fix that cannot be saved turns the report into an error.
pub fn save(inputs: &Inputs, protected: &Protected, report: &mut Report) {
    let path = fixed_path(&inputs.program.path);
    match report.status {
        Status::Fixed => match write(inputs, protected, report) {
            Ok(backup) => tell_written(&path, backup),
            Err(error) => report.fail(error),
        },
        Status::Error => {}
        _ if path.exists() => terminal::say(msg!("command-wrote-nothing-earlier-file", path = &path)),
        Status::Passed => terminal::say(msg!("command-wrote-nothing-passed")),
        Status::Unfixed | Status::Unclear => terminal::say(msg!("command-wrote-nothing-incomplete")),
    }
}

/// Returns where an earlier file of that name was moved to.
fn write(inputs: &Inputs, protected: &Protected, report: &Report) -> Result<Option<PathBuf>, Error> {
    let digest = report.source_digest.as_deref().unwrap_or_default();
    let Some(fix) = Fix::new(inputs, digest, &report.changes, true)? else {
        return Err(Error::of(
            ErrorCode::Unwritable,
            msg!("command-error-program-changed", path = &inputs.program.path),
        ));
    };
    let digests = SavedDigests::of_user();
    let keep_earlier = fix.would_lose_work(digests.of(&fix.path).as_deref());
    interrupt::uninterrupted(|| {
        let backup = fix.save(keep_earlier, protected)?;
        digests.note(&fix.path, &fix.bytes);
        Ok(backup)
    })
}

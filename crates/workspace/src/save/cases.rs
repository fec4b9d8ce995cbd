//! Case files.

use std::path::Path;

use testpilot_engine::{CaseFile, Source};
use testpilot_report::{Error, ErrorCode, msg};

use super::replace::{check_folder, write};
use crate::document::read_cases;

/// Fails unless writing there would lose nothing. `loses_nothing` is asked about a case file that has been edited.
pub fn check_case_file_path(path: &Path, loses_nothing: &dyn Fn(&CaseFile) -> bool) -> Result<(), Error> {
    check_folder(path)?;
    let is_blank = path.metadata().map_or(true, |file| file.is_file() && file.len() == 0);
    if is_blank || read_cases(path).is_ok_and(|old| old.is_as_generated() || loses_nothing(&old)) {
        return Ok(());
    }
    Err(Error::of(ErrorCode::Configuration, msg!("workspace-not-a-case-file", path)))
}

pub fn write_case_file(path: &Path, json: &str) -> Result<(), Error> {
    // A file that could not be read again must not replace one that can.
    if let Err(error) = Source::from_text(path, json) {
        return Err(Error { hint: msg!("workspace-hint-fewer-cases"), ..error });
    }
    write(path, json.as_bytes())
}

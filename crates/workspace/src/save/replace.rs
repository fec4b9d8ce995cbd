//! What it takes to write over a file without loss.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use testpilot_fs::{folder_of, identity, link_target, read_up_to, rename};
use testpilot_report::{Error, ErrorCode, msg};

/// More than any file that TestPilot writes.
const MOST_COMPARED_BYTES: usize = 256 << 20;

/// The files that a run reads, and so must not write.
pub struct Protected(HashSet<PathBuf>);

impl Protected {
    pub fn new<'a>(paths: impl IntoIterator<Item = &'a Path>) -> Self {
        Self(paths.into_iter().map(identity).collect())
    }

    pub fn check(&self, output: &Path) -> Result<(), Error> {
        if self.0.contains(&identity(output)) {
            return Err(Error::of(ErrorCode::Configuration, msg!("workspace-output-is-input", path = output)));
        }
        Ok(())
    }
}

pub fn digest(bytes: &[u8]) -> String {
    format!("{:032x}", xxhash_rust::xxh3::xxh3_128(bytes))
}

/// Fails unless the folder for `file` exists.
pub fn check_folder(file: &Path) -> Result<(), Error> {
    if folder_of(file).is_dir() {
        return Ok(());
    }
    Err(Error::of(ErrorCode::Configuration, msg!("workspace-no-such-folder", folder = folder_of(file))))
}

/// Whether the file at `path` holds something that is neither `new` nor what TestPilot last saved there.
pub fn would_lose_work(path: &Path, new: &[u8], last_saved: Option<&str>) -> bool {
    match read_up_to(path, MOST_COMPARED_BYTES) {
        Ok(old) => !old.is_empty() && old != new && last_saved != Some(&digest(&old)),
        Err(_) => path.exists() && !path.is_dir(),
    }
}

pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    testpilot_fs::write_atomically(path, bytes).map_err(|error| testpilot_fs::write_error(path, &error))
}

/// Returns the new name of the file that was there. A link at `path` stays, and its target is renamed.
pub fn write_after_backup(path: &Path, bytes: &[u8]) -> Result<PathBuf, Error> {
    let target = link_target(path).map_err(|error| testpilot_fs::write_error(path, &error))?;
    write_after_renaming(&target, bytes)
}

/// Renames whatever is at `path`, even a link, to `NAME.1.bak` or the next free number.
pub fn write_after_renaming(path: &Path, bytes: &[u8]) -> Result<PathBuf, Error> {
    let mut names = (1u64..).map(|number| path.with_added_extension(format!("{number}.bak")));
    let backup = names.find(|name| name.symlink_metadata().is_err()).expect("a folder cannot hold every name");
    rename(path, &backup).map_err(|error| testpilot_fs::write_error(path, &error))?;
    if let Err(error) = write(path, bytes) {
        // If even that fails, the earlier file is still whole under its new name.
        let _ = rename(&backup, path);
        return Err(error);
    }
    Ok(backup)
}

//! What the commands that write a file have in common.

use std::path::{Path, PathBuf};

use testpilot_fs::{folder_of, identity, portable};
use testpilot_report::msg;

use crate::terminal;

/// `backup` is where an earlier file of that name was moved to.
pub fn tell_written(path: &Path, backup: Option<PathBuf>) {
    match backup {
        None => terminal::say(msg!("command-wrote", path)),
        Some(backup) => terminal::say(msg!("command-wrote-after-backup", path, backup = &backup)),
    }
}

/// The program's path from the folder of `file`, or else from this one, so that the two can be moved together.
pub fn path_from(file: Option<&Path>, program: &Path) -> String {
    let (program, folder) = (identity(program), identity(file.map_or(Path::new("."), folder_of)));
    portable(&pathdiff::diff_paths(&program, folder).unwrap_or(program))
}

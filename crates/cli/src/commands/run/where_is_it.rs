//! Asking for a path when none was given.

use std::path::PathBuf;

use testpilot_engine::CancelToken;
use testpilot_report::Error;
use testpilot_workspace::with_forgotten_extension;

use super::Manner;
use crate::misconfigured;
use crate::terminal::{self, keyboard};

pub fn ask(manner: &Manner, stop: &CancelToken) -> Result<PathBuf, Error> {
    if manner.may_ask() {
        terminal::say("Where is your code? Type a file or a folder, or drag it here. Enter checks this folder.");
        while let Some(typed) = keyboard::ask("Path> ", &|| stop.check().is_err()) {
            match existing_path(typed.trim()) {
                Ok(path) => return Ok(path),
                Err(problem) => terminal::complain(&problem),
            }
        }
        stop.check()?;
    }
    Err(misconfigured("no file was named", "use `testpilot run my_program.py`, or try `testpilot demo`"))
}

/// Terminals quote a dropped path, or put backslashes in it.
fn existing_path(typed: &str) -> Result<PathBuf, Error> {
    let unquoted = typed.trim_start_matches("& ").trim_matches(['"', '\'']);
    let at_home = unquoted.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    let readings =
        [if typed.is_empty() { "." } else { typed }, unquoted, &unquoted.replace('\\', "")].map(PathBuf::from);
    let mut paths = readings.into_iter().chain(at_home).map(|path| with_forgotten_extension(&path));
    paths
        .find(|path| path.exists())
        .ok_or_else(|| testpilot_fs::read_error(unquoted.as_ref(), &std::io::ErrorKind::NotFound.into()))
}

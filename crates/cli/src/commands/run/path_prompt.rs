//! Asking for a path when none was given.

use std::path::PathBuf;

use testpilot_engine::CancelToken;
use testpilot_report::{Error, msg};
use testpilot_workspace::with_forgotten_extension;

use super::options::DisplayOptions;
use crate::commands::errors::configuration_error;
use crate::terminal::{self, keyboard};

pub fn ask(display: &DisplayOptions, cancel_token: &CancelToken) -> Result<PathBuf, Error> {
    if display.may_ask() {
        terminal::say(msg!("command-where-is-the-code"));
        while let Some(typed) = keyboard::ask(msg!("command-prompt-path"), &|| cancel_token.check().is_err()) {
            match existing_path(typed.trim()) {
                Ok(path) => return Ok(path),
                Err(error) => terminal::print_error(&error),
            }
        }
        cancel_token.check()?;
    }
    Err(configuration_error(msg!("command-error-nothing-to-run")))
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

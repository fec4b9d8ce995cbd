//! The `testpilot` command.
//!
//! `commands` decide what to do, `views` turn reports into text, and `terminal` does all reading and printing.
//! Stdout is for results, and stderr for progress, prompts and errors.
//! No rule lives here: statuses are the engine's, and files the workspace's.

mod commands;
mod interrupt;
mod terminal;
pub mod views;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::Parser;
use clap::error::ErrorKind;
use testpilot_report::Status;

pub use commands::Cli;

pub fn main() -> ExitCode {
    // Windows shells leave `*.py` for the program to expand.
    let arguments: Vec<OsString> = wild::args_os().collect();
    commands::language::choose_before_parsing(&arguments);
    let outcome = match Cli::try_parse_from(&arguments) {
        Ok(cli) => cli.run(),
        Err(error) if !error.use_stderr() || error.kind() == ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => {
            error.exit()
        }
        Err(error) => Ok(commands::refuse_usage(&arguments, &error)),
    };
    ExitCode::from(outcome.and_then(|code| terminal::check_output().map(|()| code)).unwrap_or_else(|error| {
        terminal::print_error(&error);
        Status::Error.exit_code()
    }))
}

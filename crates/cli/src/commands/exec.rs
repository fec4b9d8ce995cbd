//! `testpilot exec`

use std::path::PathBuf;

use clap::{Args, ValueHint};
use testpilot_engine::{Problem, Stop};

use crate::discovery::with_forgotten_extension;
use crate::terminal;
use crate::views::page::RED;

#[derive(Args)]
pub struct Options {
    /// The Python file
    #[arg(value_hint = ValueHint::FilePath)]
    file: PathBuf,
    /// Passed to the program as sys.argv
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    arguments: Vec<String>,
}

/// Ctrl-C is left to the system, which ends even a program that waits for input. No user's file is being written.
pub fn run(options: &Options) -> Result<u8, Problem> {
    let exit = testpilot_engine::exec(&with_forgotten_extension(&options.file), &options.arguments, &Stop::default())?;
    if let Some(reason) = &exit.stopped {
        terminal::talk(|page| page.item(0, (RED.bold(), "stopped: "), reason));
    }
    Ok(exit.code)
}

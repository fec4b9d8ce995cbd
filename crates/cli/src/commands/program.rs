//! The one Python file that a command is about.

use std::path::PathBuf;

use clap::Args;
use testpilot_report::{Error, msg};
use testpilot_workspace::with_forgotten_extension;

use super::errors::configuration_error;

#[derive(Args)]
pub struct Program {
    /// The Python file
    #[arg(value_name = "FILE")]
    path: Option<PathBuf>,
    /// Another way to name it
    #[arg(long, short, value_name = "FILE", conflicts_with = "path")]
    file: Option<PathBuf>,
}

impl Program {
    pub fn path(&self) -> Result<PathBuf, Error> {
        let named = self.path.as_ref().or(self.file.as_ref());
        named.map(|it| with_forgotten_extension(it)).ok_or_else(|| configuration_error(msg!("command-error-no-file")))
    }
}

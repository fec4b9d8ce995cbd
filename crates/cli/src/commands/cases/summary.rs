//! `testpilot report`

use std::path::PathBuf;

use clap::Args;
use testpilot_report::{Error, msg};
use testpilot_workspace::{Document, read_cases};

use super::program_of;
use crate::{terminal, views};

#[derive(Args)]
pub struct Options {
    /// The case file
    #[arg(value_name = "CASES")]
    cases: PathBuf,
    /// The program, to find functions with no case [default: the one that the cases name]
    #[arg(long, short, value_name = "FILE")]
    file: Option<PathBuf>,
    /// Print it as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(options: &Options) -> Result<u8, Error> {
    let file = read_cases(&options.cases)?;
    let program = program_of(&file, &options.cases, options.file.as_ref());
    let outline = program.map(|path| testpilot_workspace::inspect(&Document::file(path))).transpose()?;
    let summary = file.summary(outline.as_ref());
    if options.json {
        terminal::print(&views::json::document(&summary));
    } else {
        terminal::show(|page| views::cases::draw_summary(page, &summary));
    }
    if outline.is_none() {
        terminal::hint(msg!("command-summary-no-program"));
    }
    Ok(0)
}

//! `testpilot inspect`

use clap::Args;
use testpilot_report::Error;
use testpilot_workspace::Document;

use super::program::Program;
use crate::{terminal, views};

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    program: Program,
    /// Print it as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(options: &Options) -> Result<u8, Error> {
    let outline = testpilot_workspace::inspect(&Document::file(options.program.path()?))?;
    if options.json {
        terminal::print(&views::json::document(&outline));
    } else {
        terminal::show(|page| views::outline::draw(page, &outline));
    }
    Ok(0)
}

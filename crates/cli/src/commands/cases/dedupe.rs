//! `testpilot dedupe`

use std::path::PathBuf;

use clap::Args;
use testpilot_report::{Error, msg};
use testpilot_workspace::save::check_case_file_path;
use testpilot_workspace::text::labels::count_cases;
use testpilot_workspace::{Document, Inputs, Materials, load, read_cases};

use super::{DEFAULT_SIMILARITY, program_of, save};
use crate::{interrupt, terminal};

#[derive(Args)]
pub struct Options {
    /// The case file
    #[arg(value_name = "CASES")]
    cases: PathBuf,
    /// Where to write the cases that stay [default: stdout]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// How alike two inputs must be to merge, from 0 to 1; 1 merges only equal ones
    #[arg(long, value_name = "SHARE", default_value_t = DEFAULT_SIMILARITY, value_parser = share, allow_negative_numbers = true)]
    similar: f64,
    /// The program, to compare branches in [default: the one that the cases name]
    #[arg(long, short, value_name = "FILE")]
    file: Option<PathBuf>,
}

pub fn run(options: &Options) -> Result<u8, Error> {
    let (file, output) = (read_cases(&options.cases)?, options.output.as_deref());
    output.map_or(Ok(()), |path| check_case_file_path(path, &|old| file.has_all_of(old)))?;
    let program = program_of(&file, &options.cases, options.file.as_ref());
    let materials = Materials { cases: Some(options.cases.clone()), ..Materials::default() };
    let inputs = program.as_ref().map(|path| Inputs { materials, ..Inputs::alone(Document::file(path)) });
    let project = inputs.as_ref().map(load).transpose()?;
    // Cases made from a program's branches are near one another on purpose.
    let is_lost = program.is_none() && file.program().is_some();
    let kept = testpilot_engine::dedupe(
        &file,
        (!is_lost).then_some(options.similar),
        project.as_ref(),
        &interrupt::cancel_on_ctrl_c(),
    )?;
    let (count, cases) = (kept.len(), count_cases(file.len()));
    save(kept, program.as_deref(), output)?;
    terminal::say(match output {
        Some(path) => msg!("command-kept-in-file", count, cases, path),
        None => msg!("command-kept", count, cases),
    });
    match (program, is_lost) {
        (Some(_), _) => {}
        (None, true) => terminal::hint(msg!("command-dedupe-program-lost")),
        (None, false) => terminal::hint(msg!("command-dedupe-no-program")),
    }
    Ok(0)
}

fn share(text: &str) -> Result<f64, String> {
    text.parse().ok().filter(|it| (0.0..=1.0).contains(it)).ok_or_else(|| msg!("command-not-a-share").to_string())
}

//! `testpilot dedupe`

use std::path::PathBuf;

use clap::Args;
use testpilot_report::Error;
use testpilot_workspace::save::check_case_file_path;
use testpilot_workspace::text::count;
use testpilot_workspace::{Document, Inputs, Materials, load, read_cases};

use super::{USUAL_LIKENESS, program_of, save};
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
    #[arg(long, value_name = "SHARE", default_value_t = USUAL_LIKENESS, value_parser = share, allow_negative_numbers = true)]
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
        &interrupt::stop_on_ctrl_c(),
    )?;
    let summary = format!("Kept {} of {}", kept.len(), count(file.len(), "case"));
    save(kept, program.as_deref(), output)?;
    terminal::say(&output.map_or(format!("{summary}."), |path| format!("{summary}, in {}.", path.display())));
    match (program, is_lost) {
        (Some(_), _) => {}
        (None, true) => terminal::hint("the program was not found, so only equal cases were merged; name it with -f"),
        (None, false) => terminal::hint("no program was found, so branches were not compared; name it with -f"),
    }
    Ok(0)
}

fn share(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|it| (0.0..=1.0).contains(it)).ok_or("it must be a number from 0 to 1")
}

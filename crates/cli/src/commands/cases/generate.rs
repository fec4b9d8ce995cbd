//! `testpilot gen`

use std::path::PathBuf;

use clap::Args;
use testpilot_engine::{GenerateOptions, ModelOptions, Request};
use testpilot_report::Error;
use testpilot_workspace::save::check_case_file_path;
use testpilot_workspace::{Document, Inputs, Materials, load};

use super::{DEFAULT_SIMILARITY, save};
use crate::commands::program::Program;
use crate::commands::run::{ModelFlags, seconds};
use crate::terminal::progress::Steps;
use crate::{interrupt, terminal, views};

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    program: Program,
    /// Where to write the cases [default: stdout]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Only this function, class or Class.method
    #[arg(long, value_name = "NAME")]
    function: Option<String>,
    /// Also write cases for functions whose names start with an underscore
    #[arg(long)]
    include_private: bool,
    /// Leave out near duplicates, as `testpilot dedupe` does
    #[arg(long)]
    dedup: bool,
    /// The time allowed [default: 120, or 600 with a model]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    timeout: Option<std::time::Duration>,
    /// The assignment, as text, Markdown, HTML, Word (.docx) or PDF
    #[arg(long, value_name = "FILE", help_heading = "Evidence")]
    spec: Option<PathBuf>,
    /// A correct solution, whose results become cases
    #[arg(long, value_name = "FILE", help_heading = "Evidence")]
    reference: Option<PathBuf>,
    #[command(flatten)]
    model: ModelFlags,
}

pub fn run(options: &Options) -> Result<u8, Error> {
    let (program, output) = (options.program.path()?, options.output.as_deref());
    let may_write = || output.map_or(Ok(()), |path| check_case_file_path(path, &|_| false));
    may_write()?;
    let model = options.model.connect_to_generate()?;
    let materials = Materials {
        spec: options.spec.as_ref().map(Document::file),
        reference: options.reference.clone(),
        ..Materials::default()
    };
    let project = load(&Inputs { materials, ..Inputs::alone(Document::file(&program)) })?;
    let request = Request {
        function: options.function.clone(),
        timeout: options.timeout.unwrap_or(if model.is_some() {
            ModelOptions::TIMEOUT
        } else {
            Request::DEFAULT_TIMEOUT
        }),
        model,
        ..Request::default()
    };
    let options = GenerateOptions {
        kinds: options.model.kinds(),
        include_private: options.include_private,
        similar: options.dedup.then_some(DEFAULT_SIMILARITY),
    };
    let generated = {
        let steps = Steps::start(true);
        testpilot_engine::generate(&project, &request, &options, &interrupt::cancel_on_ctrl_c(), &|event| {
            steps.show(event)
        })?
    };
    may_write()?;
    save(generated.cases.clone(), Some(&program), output)?;
    terminal::show_on_stderr(|page| views::cases::draw_generated(page, &generated, &program, output));
    Ok(0)
}

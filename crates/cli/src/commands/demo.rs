//! `testpilot demo`

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser};
use testpilot_engine::{EXAMPLES, Example, Request};
use testpilot_report::{Error, msg};
use testpilot_workspace::Inputs;

use super::errors::configuration_error;
use super::run::{Conversation, DisplayOptions, Output, Prompter};
use crate::views::page::{BOLD, DIM, PLAIN, Page};
use crate::{interrupt, terminal};

#[derive(Args)]
pub struct Options {
    /// Which example to run
    #[arg(default_value = EXAMPLES[0].name, value_parser = names())]
    name: String,
    /// List the examples
    #[arg(long, conflicts_with = "json")]
    list: bool,
    #[command(flatten)]
    display: DisplayOptions,
}

fn names() -> PossibleValuesParser {
    PossibleValuesParser::new(
        EXAMPLES.iter().map(|example| PossibleValue::new(example.name).help(example.description().english())),
    )
}

pub fn run(options: &Options) -> Result<u8, Error> {
    if options.list {
        terminal::show(draw_list);
        return Ok(0);
    }
    let example = EXAMPLES.iter().find(|example| example.name == options.name);
    let example = example.ok_or_else(|| configuration_error(msg!("command-error-no-such-example")))?;
    let (display, cancel_token) = (&options.display, interrupt::cancel_on_ctrl_c());
    if !display.json {
        terminal::show(|page| draw_files(page, example));
    }
    let mut output = Output::new(display.json);
    let conversation =
        Conversation { display, prompter: Prompter { cancel_token: &cancel_token, is_stale: &|| false } };
    let report = conversation.run(&Inputs::of_example(example), Request::default(), &mut |_| Ok(())).report;
    output.record(&report);
    if !display.json && cancel_token.check().is_ok() {
        terminal::show_on_stderr(Page::newline);
        terminal::hint(msg!("command-advice-demo"));
    }
    Ok(output.finish())
}

fn draw_list(page: &mut Page) {
    let width = EXAMPLES.iter().map(|example| example.name.len() + 2).max().unwrap_or(0);
    for example in EXAMPLES {
        page.line(0, &[(BOLD, &format!("{:width$}", example.name)), (PLAIN, &example.description().to_string())]);
    }
}

fn draw_files(page: &mut Page, example: &Example) {
    let assignment = example.assignment.map(|text| ("txt", text));
    for (extension, text) in assignment.into_iter().chain([("py", example.program)]) {
        page.line(0, &[(BOLD, &format!("{}.{extension}", example.name))]);
        for (number, line) in (1..).zip(text.lines()) {
            page.line(0, &[(DIM, &format!("{number:4}  ")), (PLAIN, line)]);
        }
        page.newline();
    }
}

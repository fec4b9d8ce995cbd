//! `testpilot exec`

use std::ffi::OsString;
use std::io::{self, IsTerminal, Read, Write};
use std::path::Path;
use std::process::Command;

use clap::{Args, ValueHint};
use testpilot_engine::CancelToken;
use testpilot_report::{Error, ErrorCode, Language, msg};
use testpilot_workspace::{Document, Inputs, load, with_forgotten_extension};

use crate::terminal;
use crate::views::page::RED;
use crate::views::text::StreamCleaner;

#[derive(Args)]
pub struct Options {
    // One argument to clap, so that it takes nothing after the file's name, such as `--lang`, for itself.
    /// The Python file, and then what is passed to it in sys.argv
    #[arg(value_names = ["FILE", "ARGUMENTS"], value_hint = ValueHint::FilePath)]
    #[arg(required = true, num_args = 1.., trailing_var_arg = true)]
    command_line: Vec<OsString>,
}

/// Ctrl-C is left to the system, which ends even a program that waits for input. No user's file is being written.
pub fn run(options: &Options) -> Result<u8, Error> {
    let (file, arguments) = match &options.command_line[..] {
        [file, separator, arguments @ ..] if separator == "--" => (file, arguments),
        [file, arguments @ ..] => (file, arguments),
        [] => unreachable!("clap requires the file"),
    };
    let file = with_forgotten_extension(file.as_ref());
    let arguments: Vec<String> = arguments.iter().map(|argument| argument.to_string_lossy().into_owned()).collect();
    if io::stdout().is_terminal() || io::stderr().is_terminal() {
        return run_behind_pipe(&file, &arguments).map_err(|error| {
            Error::of(ErrorCode::Sandbox, msg!("command-error-cannot-show-output", cause = error.to_string()))
        });
    }
    let project = load(&Inputs::alone(Document::file(file)))?;
    let exit = testpilot_engine::exec(&project, &arguments, &CancelToken::default())?;
    if let Some(reason) = &exit.stopped {
        terminal::show_on_stderr(|page| page.item(0, (RED.bold(), &msg!("command-label-stopped").to_string()), reason));
    }
    Ok(exit.code)
}

/// The sandbox writes straight to its process's streams. So that a program cannot command the terminal, it runs in a
/// second process, and this one cleans what is bound for the screen.
fn run_behind_pipe(file: &Path, arguments: &[String]) -> io::Result<u8> {
    let (mut pipe, writer) = io::pipe()?;
    let mut command = Command::new(std::env::current_exe()?);
    command
        .args(["--lang", Language::current().tag(), "exec", "--"])
        .arg(file)
        .arg("--")
        .args(arguments)
        .env("NO_COLOR", "1");
    let mut screen: Box<dyn Write> = Box::new(io::stderr());
    if io::stderr().is_terminal() {
        command.stderr(writer.try_clone()?);
    }
    if io::stdout().is_terminal() {
        command.stdout(writer.try_clone()?);
        screen = Box::new(io::stdout());
    }
    let mut child = command.spawn()?;
    // The pipe ends only when every writer is closed.
    drop((command, writer));
    let (mut cleaner, mut buffer) = (StreamCleaner::default(), [0; 8192]);
    while let length @ 1.. = pipe.read(&mut buffer)? {
        screen.write_all(cleaner.push(&buffer[..length]).as_bytes())?;
        screen.flush()?;
    }
    let status = child.wait()?;
    Ok(status.code().and_then(|code| code.try_into().ok()).unwrap_or(130))
}

//! `testpilot exec`

use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use clap::{Args, ValueHint};
use testpilot_engine::CancelToken;
use testpilot_report::{Error, ErrorCode};
use testpilot_workspace::{Document, Inputs, load, with_forgotten_extension};

use crate::terminal;
use crate::views::page::RED;
use crate::views::text::StreamCleaner;

#[derive(Args)]
pub struct Options {
    /// The Python file
    #[arg(value_hint = ValueHint::FilePath)]
    file: PathBuf,
    /// Passed to the program, after its name in sys.argv
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    arguments: Vec<String>,
}

/// Ctrl-C is left to the system, which ends even a program that waits for input. No user's file is being written.
pub fn run(options: &Options) -> Result<u8, Error> {
    let file = with_forgotten_extension(&options.file);
    if io::stdout().is_terminal() || io::stderr().is_terminal() {
        return run_behind_pipe(&file, &options.arguments).map_err(|error| {
            let hint = "send its output to a file instead: testpilot exec FILE > output.txt 2>&1";
            Error::new(ErrorCode::Sandbox, format!("cannot show the program's output: {error}"), hint)
        });
    }
    let project = load(&Inputs::alone(Document::file(file)))?;
    let exit = testpilot_engine::exec(&project, &options.arguments, &CancelToken::default())?;
    if let Some(reason) = &exit.stopped {
        terminal::talk(|page| page.item(0, (RED.bold(), "stopped: "), reason));
    }
    Ok(exit.code)
}

/// The sandbox writes straight to its process's streams. So that a program cannot command the terminal, it runs in a
/// second process, and this one cleans what is bound for the screen.
fn run_behind_pipe(file: &Path, arguments: &[String]) -> io::Result<u8> {
    let (mut pipe, writer) = io::pipe()?;
    let mut command = Command::new(std::env::current_exe()?);
    command.args(["exec", "--"]).arg(file).args(arguments).env("NO_COLOR", "1");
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

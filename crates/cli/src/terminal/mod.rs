//! Standard output, standard error and the keyboard.

pub mod keyboard;
pub mod progress;

use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::sync::OnceLock;

use anstream::{AutoStream, ColorChoice};
use console::Term;
use testpilot_report::Error;

use crate::views::page::{DIM, Look, Page};

static OUTPUT_FAILURE: OnceLock<io::Error> = OnceLock::new();

pub fn stdout_look() -> Look {
    look(&Term::stdout(), AutoStream::choice(&io::stdout()))
}

pub fn stderr_look() -> Look {
    look(&Term::stderr(), AutoStream::choice(&io::stderr()))
}

fn look(term: &Term, colour: ColorChoice) -> Look {
    let width = term.is_term().then(|| usize::from(term.size().1).clamp(30, 100));
    Look { decorated: colour != ColorChoice::Never, width }
}

/// Someone is there to read a question and answer it.
pub fn is_attended() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal() && io::stderr().is_terminal()
}

/// To stdout. A failure is kept for [`check_output`], so that files are still written.
pub fn print(text: &str) {
    if output_is_closed() {
        return;
    }
    let mut stdout = anstream::stdout().lock();
    if let Err(error) = stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        OUTPUT_FAILURE.get_or_init(|| error);
    }
}

pub fn output_is_closed() -> bool {
    OUTPUT_FAILURE.get().is_some()
}

/// A reader that has had enough, such as `head`, is no failure. A full disk is.
pub fn check_output() -> Result<(), Error> {
    match OUTPUT_FAILURE.get() {
        Some(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(testpilot_fs::write_error(Path::new("stdout"), error))
        }
        _ => Ok(()),
    }
}

/// Draws on stdout.
pub fn show(draw: impl FnOnce(&mut Page)) {
    print(&Page::drawn(stdout_look(), draw));
}

/// Draws on stderr.
pub fn talk(draw: impl FnOnce(&mut Page)) {
    // There is nowhere left to report a failure here.
    let _ = anstream::stderr().write_all(Page::drawn(stderr_look(), draw).as_bytes());
}

pub fn say(text: &str) {
    talk(|page| page.prose(0, text));
}

pub fn whisper(text: &str) {
    talk(|page| page.line(0, &[(DIM, text)]));
}

pub fn hint(text: &str) {
    talk(|page| page.hint(text));
}

pub fn complain(problem: &Error) {
    talk(|page| page.problem(problem));
}

pub fn clear_screen() {
    if stdout_look().decorated && io::stdout().is_terminal() {
        let _ = Term::stdout().clear_screen();
    }
}

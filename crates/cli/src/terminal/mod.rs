//! Standard output, standard error and the keyboard.

pub mod keyboard;
pub mod log;
pub mod progress;

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::sync::OnceLock;

use anstream::{AutoStream, ColorChoice};
use console::Term;
use testpilot_report::{Error, Message};

use crate::views::page::{Appearance, Page};

static OUTPUT_FAILURE: OnceLock<io::Error> = OnceLock::new();

pub fn stdout_appearance() -> Appearance {
    appearance(&Term::stdout(), AutoStream::choice(&io::stdout()))
}

pub fn stderr_appearance() -> Appearance {
    appearance(&Term::stderr(), AutoStream::choice(&io::stderr()))
}

fn appearance(term: &Term, colour: ColorChoice) -> Appearance {
    let width = term.is_term().then(|| usize::from(term.size().1).clamp(30, 100));
    Appearance { decorated: colour != ColorChoice::Never, width }
}

/// Someone is there to read a question and answer it.
pub fn is_interactive() -> bool {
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
    print(&Page::drawn(stdout_appearance(), draw));
}

/// Draws on stderr.
pub fn show_on_stderr(draw: impl FnOnce(&mut Page)) {
    // There is nowhere left to report a failure here.
    let _ = anstream::stderr().write_all(Page::drawn(stderr_appearance(), draw).as_bytes());
}

pub fn say(text: impl Display) {
    show_on_stderr(|page| page.prose(0, text));
}

pub fn say_dimmed(indent: usize, text: Message) {
    show_on_stderr(|page| page.dimmed(indent, text));
}

pub fn hint(text: impl Display) {
    show_on_stderr(|page| page.hint(text));
}

pub fn print_error(error: &Error) {
    show_on_stderr(|page| page.error(error));
}

pub fn clear_screen() {
    if stdout_appearance().decorated && io::stdout().is_terminal() {
        let _ = Term::stdout().clear_screen();
    }
}

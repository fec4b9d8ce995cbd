//! Reading lines in a way that Ctrl-C, or a saved file, can cut short.

use std::io::{self, BufRead};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Mutex, OnceLock, PoisonError};

use testpilot_report::Message;

use crate::interrupt::POLL_INTERVAL;
use crate::views::page::Page;

static LINES: OnceLock<Mutex<Receiver<String>>> = OnceLock::new();

/// None at the end of input, or as soon as `give_up` says so.
pub fn ask(prompt: Message, give_up: &dyn Fn() -> bool) -> Option<String> {
    super::show_on_stderr(|page| page.prompt(prompt));
    let lines = LINES.get_or_init(listen).lock().unwrap_or_else(PoisonError::into_inner);
    while !give_up() {
        match lines.recv_timeout(POLL_INTERVAL) {
            Ok(line) => return Some(line),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => break,
        }
    }
    super::show_on_stderr(Page::newline);
    None
}

/// What was typed while nothing was being asked answers nothing.
pub fn forget_typed_lines() {
    if let Some(lines) = LINES.get() {
        lines.lock().unwrap_or_else(PoisonError::into_inner).try_iter().for_each(drop);
    }
}

fn listen() -> Mutex<Receiver<String>> {
    let (sender, lines) = mpsc::channel();
    std::thread::spawn(move || {
        let typed = io::stdin().lock().split(b'\n').map_while(Result::ok);
        typed
            .map(|line| String::from_utf8_lossy(&line).trim_end_matches('\r').to_owned())
            .try_for_each(|line| sender.send(line))
    });
    Mutex::new(lines)
}

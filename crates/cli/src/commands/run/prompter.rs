//! Prompts that end when their answer is no longer wanted.

use testpilot_engine::CancelToken;
use testpilot_report::Message;

use crate::terminal::keyboard;

pub struct Prompter<'a> {
    pub cancel_token: &'a CancelToken,
    /// The report is out of date, so nothing more should be asked about it.
    pub is_stale: &'a dyn Fn() -> bool,
}

impl Prompter<'_> {
    /// None if the user has left, or the report has gone stale.
    pub fn ask(&self, prompt: Message) -> Option<String> {
        keyboard::ask(prompt, &|| self.is_over())
    }

    pub fn is_over(&self) -> bool {
        self.cancel_token.check().is_err() || (self.is_stale)()
    }
}

//! A fix before it is applied to the text.

use testpilot_report::Message;

pub struct Change {
    pub message: Message,
    /// New text for some lines, by their position from 0. The first is the line that the message names.
    pub lines: Vec<(usize, String)>,
    pub is_clear: bool,
}

/// A change within one line.
pub struct LineChange {
    pub message: Message,
    pub text: String,
    pub is_clear: bool,
}

impl LineChange {
    pub fn new(message: Message, text: String, is_clear: bool) -> Self {
        Self { message, text, is_clear }
    }
}

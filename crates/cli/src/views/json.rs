//! JSON. Reports make one array, a report at a time, so that a large batch is never held in memory.

use std::fmt::Write;

use serde::Serialize;
use testpilot_report::Report;
use testpilot_workspace::text::is_unsafe;

#[derive(Default)]
pub struct JsonArray {
    started: bool,
}

impl JsonArray {
    pub fn element(&mut self, report: &Report) -> String {
        let opening = if std::mem::replace(&mut self.started, true) { ",\n" } else { "[\n" };
        format!("{opening}{}", document(report).trim_end())
    }

    pub fn end(self) -> &'static str {
        if self.started { "\n]\n" } else { "[]\n" }
    }
}

pub fn document(data: &impl Serialize) -> String {
    for_a_terminal(&serde_json::to_string_pretty(data).expect("it is plain data")) + "\n"
}

/// JSON allows some characters in strings that a terminal would obey. And PowerShell reads a pipe in the console's code
/// page, where only ASCII is sure to survive.
pub fn for_a_terminal(json: &str) -> String {
    let mut text = String::with_capacity(json.len());
    for character in json.chars() {
        let _ = match character {
            '\u{7f}'.. if cfg!(windows) || is_unsafe(character) => {
                character.encode_utf16(&mut [0; 2]).iter().try_for_each(|unit| write!(text, "\\u{unit:04x}"))
            }
            _ => text.write_char(character),
        };
    }
    text
}

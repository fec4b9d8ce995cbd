//! One JSON array, a report at a time, so that a large batch is never held in memory.

use std::fmt::Write;

use testpilot_engine::Report;

use super::text::is_unsafe;

#[derive(Default)]
pub struct JsonArray {
    started: bool,
}

impl JsonArray {
    pub fn element(&mut self, report: &Report) -> String {
        let mut text = String::from(if self.started { ",\n" } else { "[\n" });
        self.started = true;
        for character in serde_json::to_string_pretty(report).expect("a report is plain data").chars() {
            // JSON allows some characters in strings that a terminal would obey.
            let _ = match character {
                '\u{7f}'.. if is_unsafe(character) => write!(text, "\\u{:04x}", u32::from(character)),
                _ => text.write_char(character),
            };
        }
        text
    }

    pub fn end(self) -> &'static str {
        if self.started { "\n]\n" } else { "[]\n" }
    }
}

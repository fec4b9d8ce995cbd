//! Text that the terminal and the class reports have in common. What comes from a user is made safe to show.

pub mod diff;
pub mod labels;

use std::fmt::Write;

/// Characters that a terminal obeys, that reorder the text around them, or that XML cannot hold.
pub fn is_unsafe(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// Spells out unsafe characters as Python would. Tabs and line breaks stay.
pub fn clean(text: &str) -> String {
    let mut cleaned = String::with_capacity(text.len());
    for character in text.chars() {
        let _ = match (character, u32::from(character)) {
            _ if matches!(character, '\n' | '\t') || !is_unsafe(character) => cleaned.write_char(character),
            ('\r', _) => cleaned.write_str("\\r"),
            (_, code @ ..0x100) => write!(cleaned, "\\x{code:02x}"),
            (_, code) => write!(cleaned, "\\u{code:04x}"),
        };
    }
    cleaned
}

pub fn clean_line(text: &str) -> String {
    clean(text).replace('\n', "\\n")
}

pub fn shorten(text: &str, most_characters: usize) -> String {
    match text.char_indices().nth(most_characters) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}

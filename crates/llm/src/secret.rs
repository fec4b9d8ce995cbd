//! Keys, and keeping them out of what people read.

use std::fmt;

use testpilot_report::msg;

use crate::error::{Error, ErrorCode, Result};

const LONGEST_KEY: usize = 1280; // All that Windows Credential Manager holds.
const LONGEST_QUOTE: usize = 400;
const REMOVED: &str = "[removed]";
const PRIVATE_PREFIXES: [&str; 8] = ["sk-", "gsk_", "AIza", "bce-v3", "org-", "org_", "proj_", "user_"];

/// A key. It has no `Display` and no `Serialize`, and its text cannot be read outside this crate.
#[derive(Clone, PartialEq, Eq)]
pub struct Secret(String);

impl Secret {
    /// Takes a key as it was pasted: spaces, quotes and a leading `Bearer` are dropped.
    pub fn new(pasted: &str) -> Result<Self> {
        let key = pasted.trim_matches(|c: char| is_blank(c) || "\"'“”‘’".contains(c));
        let key = key.strip_prefix("Bearer ").unwrap_or(key);
        let problem = if key.is_empty() {
            msg!("llm-key-empty")
        } else if !key.chars().all(|c| c.is_ascii_graphic()) {
            msg!("llm-key-bad-character")
        } else if key.len() > LONGEST_KEY {
            msg!("llm-key-too-long")
        } else {
            return Ok(Self(key.to_owned()));
        };
        Err(Error::with_hint(ErrorCode::Config, problem, msg!("llm-copy-key-again")))
    }

    pub(crate) fn expose(&self) -> &str {
        &self.0
    }

    /// Removes the key from a reply. Short keys are placeholders such as `ollama`, which an answer may well contain.
    pub(crate) fn remove_from(&self, text: &str) -> String {
        if self.0.len() < 16 { text.to_owned() } else { text.replace(&self.0, REMOVED) }
    }

    /// Providers echo a key's first or last characters.
    fn shows_in(&self, word: &str) -> bool {
        let key = self.0.as_str();
        word == key || (key.len() >= 16 && (word.contains(&key[..8]) || word.contains(&key[key.len() - 4..])))
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Secret(…)")
    }
}

/// White space, and the invisible marks that come with pasted text.
pub(crate) fn is_blank(c: char) -> bool {
    c.is_whitespace()
        || c.is_control()
        || matches!(c, '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}')
}

/// Makes someone else's text fit for a message: one short line, without keys, account names or control characters.
pub(crate) fn quote(text: &str, key: Option<&Secret>) -> String {
    let text = match key {
        Some(key) if key.0.len() >= 6 => text.replace(&key.0, REMOVED),
        _ => text.to_owned(),
    };
    let line = text.split(is_blank).filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ");
    let ends_word = |c: char| !(c.is_ascii_alphanumeric() || "_-*".contains(c));
    let mut safe = String::new();
    for piece in line.split_inclusive(ends_word) {
        let word = piece.trim_end_matches(ends_word);
        let private = word.contains("***")
            || PRIVATE_PREFIXES.iter().any(|prefix| word.starts_with(prefix))
            || key.is_some_and(|key| key.shows_in(word));
        safe.push_str(if private { REMOVED } else { word });
        safe.push_str(&piece[word.len()..]);
    }
    if let Some((end, _)) = safe.char_indices().nth(LONGEST_QUOTE) {
        safe.truncate(end);
        safe.push('…');
    }
    safe
}

//! Parts of sentences that several stages use.

use testpilot_report::{Message, msg};

const MAX_SHOWN_CHARS: usize = 80;

/// Short enough for a sentence, and marked as code.
pub fn shown(text: &str) -> Message {
    let line = text.replace('\n', " ⏎ ");
    if line.chars().count() <= MAX_SHOWN_CHARS {
        return shown_in_full(&line);
    }
    let start: String = line.chars().take(MAX_SHOWN_CHARS).collect();
    Message::verbatim(format!("`{start}…`"))
}

/// A "yes" confirms all of a result, so a question shows all of it.
pub fn shown_in_full(text: &str) -> Message {
    if text.is_empty() {
        msg!("phrase-nothing")
    } else {
        Message::verbatim(format!("`{}`", text.replace('\n', " ⏎ ")))
    }
}

/// [`shown`] for a case's label or result, which is either code or words.
pub fn shown_message(message: &Message) -> Message {
    match message.as_verbatim() {
        Some(text) => shown(text),
        None => msg!("phrase-quoted", text = message),
    }
}

/// The subject of a sentence about one run of a script.
pub fn program_given(stdin: &str) -> Message {
    if stdin.is_empty() {
        msg!("subject-program")
    } else {
        msg!("subject-program-typed", typed = shown(stdin.trim_end()))
    }
}

/// A function, or with None the whole script, inside a sentence.
pub fn target_name(function: Option<&str>) -> Message {
    match function {
        Some(name) => Message::verbatim(format!("`{name}`")),
        None => msg!("case-program"),
    }
}

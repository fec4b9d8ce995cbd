//! One small change to the source, and the rule that proposed it.

use ruff_text_size::TextRange;
use testpilot_report::Message;

const MAX_QUOTED_CHARACTERS: usize = 70;

/// A kind of mistake.
#[derive(Debug, PartialEq, Eq)]
pub struct EditRule {
    /// Its entry in `edits.ftl`, which may use `$line`, `$old` and `$new`, and has a `.hint`. A misconception has a
    /// `.lesson` too.
    pub id: &'static str,
    pub cost: i32,
}

#[derive(Clone, Debug)]
pub struct Edit {
    pub rule: &'static EditRule,
    /// The rule's, with what this form and this place add.
    pub cost: i32,
    /// The code alone shows the mistake.
    pub is_certain: bool,
    pub splices: Vec<(TextRange, String)>,
    pub line: u32,
    /// The code that the message quotes as wrong. It may be more or less than the splices replace.
    pub old: String,
    /// The code that the message quotes as right.
    pub new: String,
}

impl Edit {
    /// What was wrong. Its [`Message::hint`] does not give the fix away.
    pub fn explain(&self, line: u32) -> Message {
        Message::new(self.rule.id)
            .with("line", line)
            .with("old", shortened(&self.old))
            .with("new", shortened(&self.new))
    }
}

fn shortened(code: &str) -> String {
    let one_line =
        if code.contains('\n') { code.split_whitespace().collect::<Vec<_>>().join(" ") } else { code.to_owned() };
    if one_line.chars().count() <= MAX_QUOTED_CHARACTERS {
        return one_line;
    }
    one_line.chars().take(MAX_QUOTED_CHARACTERS - 3).chain(['…']).collect()
}

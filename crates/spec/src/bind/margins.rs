//! What an assignment adds to a screen, and no program prints: notes beside its lines, and captions over its runs.

use lazy_regex::regex;

use super::Program;
use crate::extract::{is_label, is_prose, is_rule};

impl Program<'_> {
    /// Without a note such as `  <-- two decimals`, unless the program has those words.
    pub(super) fn without_note<'l>(&self, line: &'l str) -> &'l str {
        let pattern = regex!(r"(?:\t| {2,})\s*(?:(?:<-+|<=+|←|#|//) *\p{L}|\(\p{L}+ \p{L})|\s+(?:<--+|←) *\p{L}");
        let parts = pattern.find(line).map(|note| line.split_at(note.start()));
        parts.filter(|(text, note)| !text.trim().is_empty() && !self.knows(note)).map_or(line, |(text, _)| text)
    }

    /// How a line may be the assignment's own, if a run starts after it.
    pub(super) fn caption_in(&self, line: &str) -> Option<Caption> {
        let line = line.trim();
        if is_rule(line) {
            let is_drawn = self.index.strings().iter().any(|text| text.starts_with(|it: char| line.starts_with(it)));
            return (!is_drawn).then_some(Caption::BetweenRuns);
        }
        if self.knows(line) || self.prompts.typed_on(line, 1.0).is_some() {
            None
        } else if regex!(r"^(?:#|//) *\p{L}").is_match(line) || is_label(line) && !regex!(r"[:：=]\s*\S").is_match(line)
        {
            Some(Caption::OverAnyRun)
        } else {
            (line.ends_with([':', '：']) || is_prose(line) && line.starts_with('(')).then_some(Caption::BetweenRuns)
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Caption {
    OverAnyRun,
    /// Over the first run it may be a banner, which the program is to print.
    BetweenRuns,
}

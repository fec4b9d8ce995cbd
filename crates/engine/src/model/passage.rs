//! The words that stand as a specification for a model: the assignment, a docstring, or the user's sentence.

use std::ops::Range;

use testpilot_spec::import;

use crate::assignment::Assignment;
use testpilot_python::Module;

const MAX_QUOTE_CHARS: usize = 400;

#[derive(Clone, Debug, Default)]
pub struct Passage {
    pub text: String,
    pub file: Option<String>,
    pub first_line: Option<u32>,
    /// The function or class that it describes.
    pub owner: Option<String>,
}

impl Passage {
    pub fn of_text(text: &str) -> Self {
        Self { text: text.to_owned(), ..Self::default() }
    }

    pub fn of_assignment(assignment: &Assignment) -> Self {
        let (file, first_line) = (Some(assignment.name.clone()), assignment.is_plain.then_some(1));
        Self { file, first_line, ..Self::of_text(&assignment.text) }
    }

    /// The docstrings and comments of a program.
    pub fn all_in(module: &Module, file: &str) -> Vec<Self> {
        let passage = |found: import::Passage| Self {
            file: Some(file.to_owned()),
            first_line: found.document.number_at(0),
            text: found.document.text,
            owner: found.owner,
        };
        import::passages(&module.text, &module.parsed).into_iter().map(passage).collect()
    }

    /// The number of the range's first line, and the whole lines that it touches.
    pub fn quote(&self, range: Range<usize>) -> (Option<u32>, String) {
        let start = self.text[..range.start].rfind('\n').map_or(0, |end| end + 1);
        let end = self.text[range.end..].find('\n').map_or(self.text.len(), |end| range.end + end);
        let lines: Vec<_> = self.text[start..end].lines().map(str::trim).filter(|it| !it.starts_with("```")).collect();
        let line = self.first_line.map(|first| first + self.text[..start].matches('\n').count() as u32);
        (line, lines.join("\n").trim().chars().take(MAX_QUOTE_CHARS).collect())
    }
}

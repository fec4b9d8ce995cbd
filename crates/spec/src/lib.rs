//! Reads the examples in an assignment, and fits them to a program.
//!
//! ```text
//! bytes ─import→ Document ─extract→ Spec ─bind(program)→ readings
//! ```
//!
//! A [`Spec`] knows nothing of any program, so a whole class shares one. Binding gives each example its readings, the
//! likeliest first. The caller runs them, since a program that is nearly right shows which one was meant.

pub mod bind;
pub mod case;
mod code;
mod corrections;
mod cues;
pub mod document;
mod example;
mod extract;
pub mod import;
mod literal;
mod outline;
mod terms;
#[cfg(test)]
mod tests;

use std::collections::HashSet;

pub use corrections::Correction;
use document::{Document, Span};
pub use example::{Confidence, Example, Form};
pub use extract::MAX_LOOKS;
use outline::Outline;
use terms::Terms;
pub use terms::forbidden_names;

/// Beyond this many, examples add time and nothing else.
pub const MAX_EXAMPLES: usize = 5_000;

/// An assignment, or one docstring or comment of a program, with the examples in it.
#[derive(Debug)]
pub struct Spec {
    pub document: Document,
    /// In the order of the document.
    pub examples: Vec<Example>,
    /// Stretches that look like an example and could not be read as one.
    pub unread: Vec<Span>,
    /// The function or class whose docstring it is.
    pub owner: Option<String>,
    is_in_program: bool,
    outline: Outline,
    terms: Terms,
}

/// There are more than [`MAX_EXAMPLES`] examples, or [`MAX_LOOKS`] places that look like one.
#[derive(Debug, PartialEq, Eq)]
pub struct TooManyExamples;

impl Spec {
    pub fn of_assignment(document: Document) -> Result<Self, TooManyExamples> {
        Self::read(extract::without_false_code(document.with_plain_signs()), None, false)
    }

    pub fn of_passage(passage: import::Passage) -> Result<Self, TooManyExamples> {
        // To doctest, every character counts.
        let is_exact = passage.is_docstring && passage.document.text.contains(">>>");
        let document = if is_exact { passage.document } else { passage.document.with_plain_signs() };
        Self::read(document, passage.owner, true)
    }

    /// Whether a task asks for a program of its own, and not for a change to the last.
    pub fn is_separate_task(&self, task: usize) -> bool {
        self.outline.is_separate(task)
    }

    pub fn allows_any_order(&self) -> bool {
        self.terms.any_order
    }

    /// The Python files that its examples start at a shell.
    pub fn started_files(&self) -> impl Iterator<Item = &str> {
        self.examples.iter().filter_map(|example| match &example.form {
            Form::Run(run) if run.driver.is_none() => run.command.first().map(String::as_str),
            _ => None,
        })
    }

    fn read(document: Document, owner: Option<String>, is_in_program: bool) -> Result<Self, TooManyExamples> {
        let outline = Outline::of(&document);
        let found = extract::Extraction::run(&document, &outline, is_in_program).ok_or(TooManyExamples)?;
        let (mut examples, unread) = (found.examples, found.unread);
        let mut seen = HashSet::new();
        examples.retain(|example| seen.insert(example.id.clone()));
        if examples.len() > MAX_EXAMPLES {
            return Err(TooManyExamples);
        }
        Ok(Self { terms: Terms::of(&document.text), document, examples, unread, owner, is_in_program, outline })
    }
}

/// The names of Python and data files in a text.
pub fn file_names(text: &str) -> impl Iterator<Item = &str> {
    let name = pattern!(r"[A-Za-z0-9_][A-Za-z0-9_-]*\.(?:py|txt|csv|tsv|json|dat|log|in|out|xml|ini)(?-u:\b)");
    // Not `math.log(2)`, nor `System.out.println`.
    let goes_on = pattern!(r"^(?:\(|\.[a-z])");
    name.find_iter(text).filter(move |found| !goes_on.is_match(&text[found.end()..])).map(|found| found.as_str())
}

/// A regular expression that is compiled once. Every run pays for that, so the patterns keep to ASCII classes.
macro_rules! pattern {
    ($pattern:expr) => {{
        static REGEX: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| regex::Regex::new(&$pattern).expect("the pattern is valid"));
        &*REGEX
    }};
}
pub(crate) use pattern;

//! The words that stand as a specification for a model: the assignment, a docstring, or the user's sentence.

use std::collections::HashSet;
use std::ops::Range;

use lazy_regex::regex;
use testpilot_python::{Index, Module, is_docstring};
use testpilot_spec::import;

use super::code_view::documents_a_definition;
use super::masking::{Prose, has_a_sentence, masked};
use crate::assignment::Assignment;

const MAX_QUOTE_CHARS: usize = 400;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Passage {
    /// With names and addresses masked.
    pub text: String,
    pub file: Option<String>,
    pub first_line: Option<u32>,
    /// The function or class that it describes.
    pub owner: Option<String>,
}

impl Passage {
    /// Words that the user has typed or confirmed.
    pub fn of_text(text: &str) -> Self {
        Self { text: text.to_owned(), ..Self::default() }
    }

    pub fn of_assignment(assignment: &Assignment) -> Self {
        let spec = &assignment.spec;
        let spans = spec.examples.iter().map(|example| &example.span);
        let examples =
            spans.filter_map(|span| spec.document.text.get(span.clone())).flat_map(str::lines).map(str::trim);
        let text = masked(&assignment.text, Prose::Assignment, &examples.collect());
        Self { text, file: Some(assignment.name.clone()), first_line: assignment.is_plain.then_some(1), owner: None }
    }

    /// The docstrings of a program. `examples` has the lines of the examples that were read in them.
    pub fn docstrings(index: &Index, file: &str, examples: &HashSet<&str>) -> Vec<Self> {
        let module = index.module;
        let of_file = module.body().first().filter(|first| is_docstring(first)).map(|first| module.lines_of(first));
        let documenting = index.statements.iter().filter(|statement| documents_a_definition(index, statement));
        let of_definitions: Vec<_> = documenting.map(|statement| module.lines_of(statement.node)).collect();
        let mut found = Vec::new();
        for passage in import::passages(&module.text, &module.parsed).into_iter().filter(|it| it.is_docstring) {
            let Some(line) = passage.document.number_at(0) else { continue };
            if of_file.as_ref().is_some_and(|lines| lines.contains(&line)) {
                found.extend(Self::in_program(import::Passage { owner: None, ..passage }, file, examples));
            } else if of_definitions.iter().any(|lines| lines.contains(&line)) {
                found.extend(Self::in_program(passage, file, examples));
            }
        }
        found
    }

    /// The comments above the code, where students paste their assignment. Only the user's word lets a model see them.
    pub fn header_comments(module: &Module) -> Option<Self> {
        let first_code = module.body().first().map_or(u32::MAX, |statement| *module.lines_of(statement).start());
        let passages = import::passages(&module.text, &module.parsed).into_iter();
        let above =
            passages.filter(|it| !it.is_docstring && it.document.number_at(0).is_some_and(|line| line < first_code));
        let texts: Vec<String> = above
            .filter_map(|it| Some(Self::in_program(import::Passage { owner: None, ..it }, "", &HashSet::new())?.text))
            .collect();
        (!texts.is_empty()).then(|| Self::of_text(&texts.join("\n")))
    }

    fn in_program(passage: import::Passage, file: &str, examples: &HashSet<&str>) -> Option<Self> {
        let prose = if passage.owner.is_none() { Prose::Header } else { Prose::Docstring };
        let text = masked(&passage.document.text, prose, examples);
        let (file, first_line) = (Some(file.to_owned()), passage.document.number_at(0));
        has_a_sentence(&text).then_some(Self { text, file, first_line, owner: passage.owner })
    }

    /// The number of the range's first line, and the whole sentences that it touches.
    pub fn quote(&self, range: Range<usize>) -> (Option<u32>, String) {
        // A line that goes on in lower case was only wrapped.
        let boundary = regex!(r"([.!?])\s|([。！？])|(\n)(?:\s*\n|[ \t]*[^\p{Ll}\s])");
        let ends =
            boundary.captures_iter(&self.text).filter_map(|found| Some(found.iter().skip(1).flatten().next()?.end()));
        let ends: Vec<usize> = ends.collect();
        let start = ends.iter().copied().rfind(|end| *end <= range.start).unwrap_or(0);
        let end = ends.iter().copied().find(|end| *end > range.end).unwrap_or(self.text.len());
        let start = if self.text[start..end].chars().count() > MAX_QUOTE_CHARS { range.start } else { start };
        let lines: Vec<_> = self.text[start..end].lines().map(str::trim).filter(|it| !it.starts_with("```")).collect();
        let line = self.first_line.map(|first| first + self.text[..range.start].matches('\n').count() as u32);
        (line, lines.join("\n").trim().chars().take(MAX_QUOTE_CHARS).collect())
    }
}

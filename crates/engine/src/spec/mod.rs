//! Finds the evidence: examples, sample runs, asserts and answers become cases.

mod asserts;
mod blocks;
mod doctest;
mod literal;
mod passages;
mod prompts;
mod rules;
mod samples;
mod sentences;
mod tables;
#[cfg(test)]
mod tests;

use std::collections::{HashMap, HashSet};

pub use asserts::top_level_asserts;
pub use passages::{Passage, passages};
pub use prompts::Prompts;
pub use rules::forbidden_names;

use crate::cases::{Case, Check};
use crate::python::{self, Function, Index};
use crate::{Note, Origin};

/// Beyond this many, cases add time and nothing else.
pub const MAX_CASES: usize = 5_000;

#[derive(Default)]
pub struct Found {
    pub cases: Vec<Case>,
    pub notes: Vec<Note>,
}

/// What the readers know about the program.
pub struct Reader<'a> {
    index: &'a Index<'a>,
    functions: Vec<Function<'a>>,
    by_name: HashMap<&'a str, usize>,
    stem: &'a str,
    stateful: bool,
    prints: bool,
    is_script: bool,
    pub prompts: Prompts,
}

impl<'a> Reader<'a> {
    pub fn new(index: &'a Index<'a>, stem: &'a str) -> Self {
        let functions = index.functions();
        Self {
            by_name: functions.iter().enumerate().map(|(at, function)| (function.name, at)).collect(),
            stateful: index.is_stateful(),
            prints: index.prints(),
            is_script: index.is_script(),
            prompts: Prompts::of(index),
            index,
            functions,
            stem,
        }
    }

    pub fn read(&self, passage: &Passage, found: &mut Found) {
        // Each reader blanks what it has read, so that no example is read twice or reported as unreadable.
        let mut rest = passage.clone();
        doctest::read(self, &mut rest, found);
        let whole_program = passage.owner.as_deref().is_none_or(|owner| owner == "main");
        if whole_program && (self.is_script || self.functions.is_empty() || self.by_name.contains_key("main")) {
            if self.prompts.reads {
                tables::read(self, &mut rest, found);
            }
            samples::read(self, &mut rest, found);
        }
        blocks::read(self, &mut rest, found);
        sentences::read(self, &rest, found);
    }

    fn function(&self, name: &str) -> Option<&Function<'a>> {
        self.by_name.get(name).map(|at| &self.functions[*at])
    }

    fn defines(&self, name: &str) -> bool {
        self.index.scopes[0].bound.contains(name)
    }

    /// The first of the program's functions that the code names.
    pub fn target_in(&self, code: &str) -> Option<String> {
        python::words(code).find(|word| self.by_name.contains_key(word)).map(str::to_owned)
    }
}

impl Found {
    fn unreadable(&mut self, passage: &Passage, offset: usize) {
        let evidence = passage.evidence(offset..offset);
        let message =
            format!("This looks like an example, but I could not read it, so it was not checked: `{}`", evidence.quote);
        let file = evidence.file.filter(|_| evidence.origin == Origin::Assignment);
        self.notes.push(Note { message, file, line: evidence.line });
    }

    /// Keeps the highest of each set of equal cases.
    pub fn deduplicate(&mut self) {
        self.cases.sort_by_key(|case| {
            (case.rung(), matches!(case.check, Check::Script(_)), case.evidence.file.clone(), case.evidence.line)
        });
        let mut seen = HashSet::new();
        self.cases.retain(|case| seen.insert(case.id.clone()));
        self.notes.dedup();
    }
}

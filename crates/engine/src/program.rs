//! One text of the program, parsed once, with the repairs to its own modules.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use testpilot_python::{Index, Module};

use crate::project::Project;
use crate::source::{LineMap, changes_between};

self_cell::self_cell!(
    pub struct Parsed {
        owner: Module,
        #[covariant]
        dependent: Index,
    }
);

impl Parsed {
    pub fn of(text: &str) -> Self {
        Self::new(Module::new(text), |module| Index::new(module))
    }

    pub fn module(&self) -> &Module {
        self.borrow_owner()
    }

    pub fn index(&self) -> &Index<'_> {
        self.borrow_dependent()
    }
}

pub struct Program {
    parsed: Parsed,
    lines: LineMap,
    /// The new texts of those that have been repaired, by file.
    pub modules: BTreeMap<String, String>,
}

impl Program {
    pub fn as_submitted(project: &Project) -> Rc<Self> {
        Self::new(project, project.source.text())
    }

    pub fn new(project: &Project, text: &str) -> Rc<Self> {
        Self::with_modules(project, text, BTreeMap::new())
    }

    pub fn with_modules(project: &Project, text: &str, modules: BTreeMap<String, String>) -> Rc<Self> {
        Rc::new(Self { parsed: Parsed::of(text), lines: LineMap::new(project.source.text(), text), modules })
    }

    pub fn is_as_submitted(&self, project: &Project) -> bool {
        self.text() == project.source.text() && self.modules.is_empty()
    }

    /// Of the program, or of one of its own modules.
    pub fn text_of<'a>(&'a self, project: &'a Project, file: &str) -> &'a str {
        self.modules.get(file).or(project.siblings.get(file)).map_or(self.text(), String::as_str)
    }

    /// [`Self::original_line`] in any of those files.
    pub fn original_line_in(&self, project: &Project, file: &str, line: u32) -> u32 {
        match project.siblings.get(file) {
            Some(submitted) => LineMap::new(submitted, self.text_of(project, file)).original(line),
            None => self.original_line(line),
        }
    }

    pub fn module(&self) -> &Module {
        self.parsed.module()
    }

    pub fn index(&self) -> &Index<'_> {
        self.parsed.index()
    }

    pub fn text(&self) -> &str {
        &self.module().text
    }

    /// The line of the file as it was submitted, which is how the user knows it.
    pub fn original_line(&self, line: u32) -> u32 {
        self.lines.original(line)
    }

    /// Its scopes whose text differs from `earlier`. The empty name is the top level.
    pub fn scopes_edited_since(&self, earlier: &Self) -> BTreeSet<String> {
        let mut scopes = BTreeSet::new();
        for change in changes_between(self.text(), earlier.text()) {
            let first = change.line.saturating_sub(u32::from(change.removed.is_empty()));
            for line in first..change.line + change.removed.len() as u32 {
                scopes.insert(self.index().function_at(line).unwrap_or_default().to_owned());
            }
        }
        scopes
    }
}

//! The examples that a run would find, without running the program.

use schemars::JsonSchema;
use serde::Serialize;

use super::doctests::parse_doctests;
use super::written::written_cases;
use crate::cases::Case;
use crate::lab::Lab;
use crate::project::Project;
use crate::python::{Index, Module};
use crate::{AssignmentReport, CaseReport, Note, Problem, Request, Stop};

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Preview {
    /// Nothing has run, so every outcome is `skipped`. The tests of a pytest file are not listed.
    pub cases: Vec<CaseReport>,
    pub assignment: Option<AssignmentReport>,
    pub notes: Vec<Note>,
    pub is_script: bool,
    pub functions: Vec<String>,
}

pub fn preview(project: &Project, request: &Request) -> Result<Preview, Problem> {
    crate::on_large_stack(|| {
        request.check()?;
        let module = Module::new(project.source.text());
        let index = Index::new(&module);
        let stop = Stop::default().after(request.timeout);
        let doctests = match module.text.contains(">>>") {
            true => parse_doctests(&Lab::new(project, request, &stop)?, &index)?,
            false => Vec::new(),
        };
        let mut found = written_cases(project, &index, &doctests, request, &stop)?;
        let functions: Vec<_> =
            index.functions().iter().filter(|it| it.needs_evidence()).map(|it| it.name.to_owned()).collect();
        found.notes.extend(found.reading.notes(project, &found.cases, &index));
        let doubts = found.reading.doubts(&request.answers, |_| true).into_iter();
        found.notes.extend(doubts.map(|(it, _)| Note { message: it.message, file: it.file, line: it.line }));
        Ok(Preview {
            cases: found.cases.iter().map(Case::listed).collect(),
            assignment: found.reading.summary(project, &found.cases),
            notes: found.notes,
            is_script: index.is_script(),
            functions,
        })
    })
}

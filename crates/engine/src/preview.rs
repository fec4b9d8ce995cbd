//! The examples that a run would find, without running the program.

use schemars::JsonSchema;
use serde::Serialize;

use testpilot_python::{Index, Module};
use testpilot_report::{AssignmentReport, CaseReport, Error, Note};
use testpilot_sandbox::CancelToken;

use crate::cases::Case;
use crate::collect::{parse_doctests, written_cases};
use crate::project::Project;
use crate::request::Request;
use crate::runner::Runner;

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Preview {
    /// Nothing has run, so every outcome is `skipped`. The tests of a pytest file are not listed.
    pub cases: Vec<CaseReport>,
    pub assignment: Option<AssignmentReport>,
    pub notes: Vec<Note>,
    pub is_script: bool,
    pub functions: Vec<String>,
}

pub fn preview(project: &Project, request: &Request) -> Result<Preview, Error> {
    crate::stack::on_large_stack(|| {
        request.check()?;
        let module = Module::new(project.source.text());
        let index = Index::new(&module);
        let cancel = CancelToken::default().after(request.timeout);
        let doctests = match module.text.contains(">>>") {
            true => parse_doctests(&Runner::new(project, request, &cancel)?, &index)?,
            false => Vec::new(),
        };
        let mut found = written_cases(project, &index, &doctests, request, &cancel)?;
        let functions: Vec<_> =
            index.functions().iter().filter(|it| it.needs_evidence()).map(|it| it.name.to_owned()).collect();
        found.notes.extend(found.reading.notes(project, &found.cases, &index));
        for doubt in found.reading.doubts(&request.answers, |_| true).diagnoses {
            found.notes.push(Note { message: doubt.message, file: doubt.file, line: doubt.line });
        }
        Ok(Preview {
            cases: found.cases.iter().map(Case::listed).collect(),
            assignment: found.reading.summary(project, &found.cases),
            notes: found.notes,
            is_script: index.is_script(),
            functions,
        })
    })
}

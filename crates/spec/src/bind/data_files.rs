//! An assignment shows a file's text in the same way whether the program is to read it or to write it.

use ruff_python_ast::Expr;
use testpilot_python::{self as python};

use super::Program;
use crate::example::Run;

impl Program<'_> {
    /// The run with the files that the program only writes among its results. None if that changes nothing.
    pub(super) fn with_written_files(&self, run: &Run) -> Option<Run> {
        let is_a_result = |(name, _): &(String, String)| {
            run.files_out.iter().all(|(other, _)| other != name) && self.only_writes(name)
        };
        let (written, files_in): (Vec<_>, _) = run.files_in.iter().cloned().partition(is_a_result);
        (!written.is_empty()).then(|| Run {
            files_in,
            files_out: [run.files_out.clone(), written].concat(),
            ..run.clone()
        })
    }

    fn only_writes(&self, name: &str) -> bool {
        let text_of = |it: &Expr| it.as_string_literal_expr().map(|text| text.value.to_string());
        let opens = self.index.expressions.iter().filter_map(|it| python::call_of(it.node, "open"));
        let modes: Vec<_> = opens
            .filter(|arguments| arguments.first().and_then(text_of).is_some_and(|file| file == name))
            .map(|arguments| arguments.get(1).and_then(text_of).unwrap_or_default())
            .collect();
        !modes.is_empty() && modes.iter().all(|mode| mode.starts_with('w'))
    }
}

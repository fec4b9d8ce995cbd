//! The data files of a run. An assignment may show one anywhere, and alike whether it is to be read or written.

use ruff_python_ast::Expr;
use testpilot_python as python;

use super::{Binder, Program};
use crate::example::{Example, Run};

impl Binder<'_> {
    /// The run with each file that it or the program names, that its task shows elsewhere, and that it would lack.
    pub(super) fn with_shown_files(&self, example: &Example, run: &Run) -> Option<Run> {
        let (program, text) = (self.program, &self.spec.document.text[example.span.clone()]);
        let is_lacking = |name: &String| {
            (text.contains(name) || program.index.module.text.contains(name))
                && !program.local_files.contains_key(name)
                && run.files_in.iter().chain(&run.files_out).all(|(other, _)| other != name)
        };
        let shown = self.spec.files.range((example.task, String::new())..(example.task + 1, String::new()));
        let lacking =
            shown.filter(|((_, name), _)| is_lacking(name)).map(|((_, name), text)| (name.clone(), text.clone()));
        let files_in: Vec<_> = run.files_in.iter().cloned().chain(lacking).collect();
        (files_in.len() > run.files_in.len()).then(|| Run { files_in, ..run.clone() })
    }
}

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

//! A teacher's solution as an oracle: what it does on generated inputs becomes cases. Its text goes no further.

use std::collections::BTreeMap;

use super::goals::calls;
use super::thresholds::{calls_at_thresholds, runs_at_thresholds};
use super::{Pilot, configuration};
use crate::cases::{Case, CaseBody, literal_call};
use crate::diagnose::{RunView, shown};
use crate::inputs::{calls_like, seed_calls, stdin_like};
use crate::runner::DETAILED;
use testpilot_python::{Index, Module, Value, name_of};
use testpilot_report::{Answer, Error, Origin, Outcome, Reply, Subject, Trust};

const CALLS_PER_FUNCTION: usize = 30;
const SCRIPT_RUNS: usize = 10;

impl Pilot<'_> {
    /// Whether it added cases.
    pub(super) fn consult_reference(&mut self) -> Result<bool, Error> {
        let Some(reference) = &self.runner.project.reference else { return Ok(false) };
        let module = Module::new(reference.text());
        if let Some(fault) = self.runner.syntax_error(&module.text)? {
            return Err(configuration(
                format!("the reference solution is not valid Python at line {}", fault.line),
                "mend that line",
            ));
        }
        let (index, sandbox_input) = (Index::new(&module), self.runner.prepare(&module.text, &self.cases));
        let test_results = self.runner.run_tests(&sandbox_input, &[], &|_, _| ())?;
        let view = RunView {
            project: self.runner.project,
            index: &index,
            cases: &self.cases,
            test_results: &test_results,
            original_line: &|line| line,
        };
        let outcome = |at: usize| view.ran(at).map(|ran| ran.outcome());
        if let Some(at) = (0..self.cases.len()).find(|at| {
            self.cases[*at].trust() == Trust::Teacher
                && !self.cases[*at].guessed
                && outcome(*at) == Some(Outcome::Failed)
        }) {
            let message = format!(
                "the reference solution fails {}, which came with the assignment",
                shown(&self.cases[at].title())
            );
            return Err(configuration(message, "mend the solution or that test, or leave out --reference"));
        }

        let mut examples: BTreeMap<String, Vec<Vec<Value>>> = BTreeMap::new();
        let mut typed = Vec::new();
        for at in (0..self.cases.len()).filter(|at| {
            outcome(*at) == Some(Outcome::Passed) && self.cases[*at].kind() != testpilot_report::CaseKind::Exception
        }) {
            calls(&view, at)
                .into_iter()
                .for_each(|(function, arguments)| examples.entry(function).or_default().push(arguments));
            typed.extend(self.cases[at].subject().and_then(Subject::into_stdin));
        }
        let mut subjects: Vec<_> =
            self.cases.iter().filter(|case| case.trust() < Trust::Teacher).filter_map(Case::subject).collect();
        // A function that the solution calls itself is its author's own helper, and no part of the task.
        let is_helper = |name: &str| {
            index.expressions.iter().any(|expression| {
                name_of(expression.node) == Some(name)
                    && index
                        .function_name(index.scope_of(expression))
                        .is_some_and(|caller| caller != name && caller != "main")
            })
        };
        let functions = index.functions();
        let is_script = index.is_script() && index.reads_input() && self.request.function.is_none();
        for function in functions.iter().filter(|it| it.needs_evidence() && !it.is_method() && self.is_wanted(it.name))
        {
            if !examples.contains_key(function.name) && !is_helper(function.name) && !is_script {
                let telling = seed_calls(&index, function);
                examples.insert(
                    function.name.to_owned(),
                    telling.iter().filter_map(|it| Some(literal_call(it.call()?)?.1)).collect(),
                );
                subjects.extend(telling);
            }
            let known = examples.get(function.name).map_or(&[][..], Vec::as_slice);
            subjects.extend(calls_like(function.name, known, CALLS_PER_FUNCTION));
            subjects.extend(calls_at_thresholds(&index, function, known));
        }
        if typed.is_empty() && examples.is_empty() && index.is_script() {
            typed = self.telling_runs(&view, &sandbox_input, 4)?.into_iter().map(|(stdin, _)| stdin).collect();
            subjects.extend(typed.iter().map(|stdin| Subject::Script { stdin: stdin.clone() }));
        }
        let typed: Vec<_> = typed.iter().map(String::as_str).collect();
        subjects.extend(stdin_like(&typed, SCRIPT_RUNS));
        subjects.extend(runs_at_thresholds(&index, &typed));

        let results = self.runner.evaluate(&sandbox_input, &subjects, DETAILED)?;
        let before = self.cases.len();
        for (subject, result) in subjects.into_iter().zip(results) {
            let repeatable = result.details.as_ref().is_some_and(|it| it.notes.is_empty() && !it.ran_out_of_input);
            // Where the solution itself crashes, the input is outside the task.
            let reply =
                result.as_reply(subject.is_script()).filter(|it| repeatable && !matches!(it, Reply::Raise { .. }));
            if let Some(mut case) = reply.and_then(|reply| Case::stating(&Answer { subject, reply }, Origin::Reference))
            {
                if let CaseBody::Call { call, .. } = &case.check {
                    case.target = literal_call(call).map(|(function, _)| function);
                }
                if self.cases.iter().all(|known| known.id != case.id) {
                    self.cases.push(case);
                }
            }
        }
        Ok(self.cases.len() > before)
    }
}

//! Decides what each case is worth to an export.

use std::collections::HashSet;
use std::sync::Arc;

use super::Pilot;
use crate::cases::{Case, CaseBody, Doctest};
use crate::diagnose::{CaseVerdict, RunView};
use crate::export::Tests;
use crate::export::{Contents, Entry, Worth};
use testpilot_python::{Value, name_of};
use testpilot_report::{Answer, Limit, Origin, Outcome, Recorded, Report};

/// Native Python does in about one second all that the sandbox allows a case.
const SECONDS_ALLOWED: u32 = 5;

impl Pilot<'_> {
    pub(super) fn tests(&self, report: &Report) -> Tests {
        let project = self.runner.project;
        let package = project.module_names[0].strip_suffix(project.stem()).and_then(|it| it.strip_suffix('.'));
        self.with_scene(|view| {
            let own = (0..self.cases.len()).filter(|at| !self.cases[*at].is_user_test());
            let entry = |at: usize| Entry {
                case: Case { target: view.target(at), doctest: self.doctest_to_export(at), ..self.cases[at].clone() },
                worth: self.worth(at),
                failed_before: self.submitted.get(&self.cases[at].id).is_some_and(|it| it.0 == Outcome::Failed),
            };
            let given = project.user_tests.files.iter().filter(|file| file.is_for_pytest && !file.is_conftest());
            Tests(Arc::new(Contents {
                name: project.name.clone(),
                files: project.locations.files.clone(),
                folder: project.locations.folder.clone(),
                is_in_package: project.locations.is_package,
                package: package.map(str::to_owned),
                submitted: project.source.text().to_owned(),
                repaired: self.current.module.text.clone(),
                entries: own.clone().map(entry).chain(self.recorded_entries(view, report)).collect(),
                given_files: given.map(|file| file.name.clone()).collect(),
                strict_output: self.request.strict_output,
                has_load_errors: !view.test_results.load_errors.is_empty(),
                calls_ask: own.clone().any(|at| call_asks(view, at)),
                seconds_allowed: may_not_end(report, project.source.text())
                    .then(|| SECONDS_ALLOWED.saturating_mul(self.request.fuel_factor.max(1))),
            }))
        })
    }

    /// A plain assert is easier to read, and will do where it says the same.
    fn doctest_to_export(&self, position: usize) -> Option<Doctest> {
        let case = &self.cases[position];
        let (doctest, expected) = case.doctest.clone().zip(case.expected())?;
        let actual = self.submitted.get(&case.id).and_then(|(_, actual)| Value::parse(actual.as_ref()?));
        let only_looks_wrong = actual.zip(Value::parse(&expected)).is_some_and(|(one, other)| one.equals(&other));
        let has_options = !doctest.flags.is_empty() || doctest.session.contains('#') || expected.contains("...");
        let uses_last_value = testpilot_python::words(&case.title()).any(|word| word == "_");
        (only_looks_wrong || has_options || uses_last_value || case.is_statement()).then_some(doctest)
    }

    /// What a function does while a case still fails on it is not worth keeping.
    fn recorded_entries(&self, view: &RunView, report: &Report) -> Vec<Entry> {
        let failing = (0..self.cases.len()).filter(|at| self.outcome_now(*at) == Outcome::Failed);
        let in_doubt: HashSet<_> = failing.map(|at| view.target(at)).collect();
        let entry = |Recorded { subject, reply, target, .. }: &Recorded| {
            let case = Case::stating(&Answer { subject: subject.clone(), reply: reply.clone() }, Origin::Recorded)?;
            Some(Entry { case: Case { target: target.clone(), ..case }, worth: Worth::Recorded, failed_before: false })
        };
        report.recorded.iter().filter(|it| !in_doubt.contains(&it.target)).filter_map(entry).collect()
    }

    fn worth(&self, position: usize) -> Worth {
        let case = &self.cases[position];
        let unsettled = |reason: &str| Worth::Unsettled(reason.to_owned());
        match self.judgement.standings.get(position) {
            Some(CaseVerdict::Passed | CaseVerdict::CodeWrong | CaseVerdict::Missing(_)) => {
                match case.evidence.origin {
                    Origin::Model => Worth::FromModel,
                    _ => Worth::Evidence,
                }
            }
            Some(CaseVerdict::PassedUnverified) if case.evidence.origin == Origin::Model => Worth::FromModel,
            Some(CaseVerdict::PassedUnverified) => Worth::Recorded,
            Some(CaseVerdict::Outdated) => Worth::Wrong("the fix changed that result"),
            Some(CaseVerdict::Discarded) => Worth::Wrong("you marked it wrong"),
            Some(CaseVerdict::Overruled(_)) => Worth::Wrong("stronger evidence says otherwise"),
            Some(CaseVerdict::Contradicted(_)) => unsettled("the evidence about this contradicts itself"),
            Some(CaseVerdict::Unclear(_) | CaseVerdict::CodeWrongIfRepairable(_)) => {
                unsettled("it fails, and TestPilot cannot tell whether the code or the case is wrong")
            }
            Some(CaseVerdict::CannotRun(lack)) => unsettled(&format!("TestPilot could not run it: it needs {lack}")),
            Some(CaseVerdict::NotApplicable) | None => unsettled("TestPilot has not run it"),
        }
    }
}

fn call_asks(view: &RunView, position: usize) -> bool {
    let scopes = view.entered(position).filter_map(|name| view.index.scope_named(name));
    matches!(view.cases[position].check, CaseBody::Call { .. })
        && scopes
            .flat_map(|scope| view.index.expressions_in(scope))
            .any(|expression| name_of(expression.node) == Some("input"))
}

/// Python itself ends a recursion that goes too deep.
fn may_not_end(report: &Report, program: &str) -> bool {
    let stuck = |actual: &str| ["does not finish", "runs out of memory"].contains(&actual);
    report.diagnoses.iter().any(|it| it.limit.is_some_and(|limit| limit != Limit::Stack))
        || program.contains("while")
            && report.cases.iter().any(|case| case.actual.as_ref().is_some_and(|it| stuck(&it.english())))
}

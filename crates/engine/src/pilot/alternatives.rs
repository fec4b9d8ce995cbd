//! A file may solve its task twice. The second function is checked if it passes all the examples of the first.

use lazy_regex::regex;
use std::collections::BTreeSet;

use super::Pilot;
use crate::cases::{Case, CaseBody};
use crate::diagnose::RunView;
use testpilot_python::{self as python, Function};
use testpilot_report::{Error, Note, Outcome};

const MAX_ALTERNATIVES: usize = 8;

impl Pilot<'_> {
    pub(super) fn check_alternatives(&mut self) -> Result<(), Error> {
        for (name, original, cases) in self.with_scene(|view| self.alternatives(view)) {
            let ids: Vec<_> = cases.iter().enumerate().map(|(at, case)| case.node_id(at)).collect();
            let test_results =
                self.runner.run_tests_once(&self.runner.prepare(&self.current.module.text, &cases), &ids)?;
            let is_passed =
                |id: &String| test_results.results.get(id).is_some_and(|ran| ran.outcome() == Outcome::Passed);
            if ids.iter().all(is_passed) {
                let entered = test_results.results.values().flat_map(|ran| &ran.details.entered);
                self.reading.also_checked.extend(entered.map(|(_, name)| name.clone()));
                self.report.notes.push(Note::new(format!("`{name}` passes the examples of `{original}` too."), None));
            }
        }
        Ok(())
    }

    /// Each with the function that it is like, and that one's cases under its own name.
    fn alternatives(&self, view: &RunView) -> Vec<(String, String, Vec<Case>)> {
        let (functions, unchecked) = (view.index.functions(), self.unchecked(view));
        let targets: BTreeSet<_> = self.cases.iter().filter_map(|case| case.target.as_deref()).collect();
        let originals: Vec<_> = functions.iter().filter(|it| targets.contains(it.name)).collect();
        let assignment = self.runner.project.spec.as_ref().map_or("", |it| &it.text);
        let mut found = Vec::new();
        for function in functions.iter().filter(|it| unchecked.iter().any(|name| name == it.name)) {
            let Some(original) = originals.iter().find(|original| is_variant_of(function, original)) else { continue };
            let own = self.cases.iter().filter(|case| case.target.as_deref() == Some(original.name));
            let cases: Option<Vec<_>> = own.map(|case| renamed(case, original.name, function.name)).collect();
            if let Some(cases) = cases
                && !python::words(assignment).any(|word| word == function.name)
            {
                found.push((function.name.to_owned(), original.name.to_owned(), cases));
            }
            if found.len() == MAX_ALTERNATIVES {
                break;
            }
        }
        found
    }
}

/// As `total_2`, `total_fast` or `Solution2.total` is of `total`.
fn is_variant_of(function: &Function, original: &Function) -> bool {
    let stem = |name: &str| {
        let last = name.rsplit('.').next().unwrap_or(name).to_lowercase();
        regex!(r"_?v?[0-9]+$").replace(&last, "").into_owned()
    };
    let (one, other) = (stem(function.name), stem(original.name));
    let has_same_parameters = function.parameters == original.parameters;
    let is_alike = one == other || has_same_parameters && (one.contains(&other) || other.contains(&one));
    is_alike && function.required == original.required && function.is_method() == original.is_method()
}

fn renamed(case: &Case, old: &str, new: &str) -> Option<Case> {
    let CaseBody::Call { setup, call, expect } = &case.check else { return None };
    let [old, new] = [old, new].map(|name| name.replacen('.', "().", 1) + "(");
    let check = CaseBody::Call { setup: setup.clone(), call: call.replacen(&old, &new, 1), expect: expect.clone() };
    (case.is_evidence() && call.contains(&old)).then(|| Case { check, doctest: None, ..case.clone() })
}

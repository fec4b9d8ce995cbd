//! Lets Python's doctest parse and judge the examples in docstrings. Those that are only meant for people, such as
//! `>>> f(1) == 2` with nothing under it, stay as the assignment reader took them.

use lazy_regex::regex;
use std::collections::HashMap;

use testpilot_spec::bind::doctests::{Docstring, Fitted, Parsed, docstrings};
use testpilot_spec::bind::{Binding, Program, Reading};

use super::written::Written;
use crate::cases::{Case, CaseBody, Expectation};
use crate::project::Project;
use crate::runner::Runner;
use testpilot_python::Index;
use testpilot_report::{Diagnosis, Error, Evidence, Origin, Verdict};

pub type Doctests = Vec<(Docstring, Vec<Parsed>)>;

/// A docstring that doctest refuses is left out.
pub fn parse_doctests(runner: &Runner, index: &Index) -> Result<Doctests, Error> {
    let found = docstrings(index);
    let parsed = runner.doctests(&found.iter().map(|it| it.text.as_str()).collect::<Vec<_>>())?;
    Ok(found.into_iter().zip(parsed).filter_map(|(docstring, examples)| Some((docstring, examples?))).collect())
}

/// A file of doctests that the program or its tests run is one that it may fail.
pub fn unrun_doctest_files(project: &Project) -> Vec<Diagnosis> {
    let call = regex!(r#"^[^#]*\b(?:testfile|DocFileSuite)\(\s*["']([^"']+)["']"#);
    let tests = project.user_tests.files.iter().map(|file| (Some(&file.name), file.text.as_str()));
    let mut found = Vec::new();
    for (file, text) in tests.chain([(None, project.source.text())]) {
        for (line, code) in (1..).zip(text.lines()) {
            let Some(name) = call.captures(code).map(|it| it[1].to_owned()) else { continue };
            if project.spec.as_ref().is_none_or(|assignment| !name.ends_with(&assignment.name)) {
                let message = format!("The doctests in `{name}` were not run. Give that file as the assignment.");
                found.push(Diagnosis { file: file.cloned(), ..Diagnosis::new(Verdict::Unclear, message, Some(line)) });
            }
        }
    }
    found
}

impl Written {
    pub(super) fn add_doctests(&mut self, program: &Program, doctests: &Doctests) {
        let is_step = |source: &Evidence| source.origin == Origin::Example && source.quote.trim().starts_with(">>>");
        let mut loose = HashMap::new();
        for (at, case) in self.cases.iter().enumerate().filter(|(_, case)| is_step(&case.evidence)) {
            loose.insert(case.evidence.line, (at, self.bindings.get(&case.id).map(|it| it.readings.clone())));
        }
        let (runs_doctest, mut replaced, mut judged) = (program.runs_doctest(), Vec::new(), Vec::new());
        for fitted in program.doctests(doctests) {
            let (position, readings) = loose.remove(&Some(fitted.line)).unzip();
            let readings = readings.flatten().unwrap_or_default();
            if let (Some(at), Some(first)) = (position, readings.first())
                && fitted.gives_way_to(first)
                && (!runs_doctest || first.is_guess)
            {
                self.bindings.entry(self.cases[at].id.clone()).or_default().readings.extend(fitted.readings);
                continue;
            }
            replaced.extend(position);
            judged.push(Some(fitted.line));
            self.add_doctest(program, fitted, readings);
        }
        replaced.sort_unstable();
        judged.sort_unstable();
        let mut positions = 0..;
        self.cases.retain(|_| positions.next().is_some_and(|at| replaced.binary_search(&at).is_err()));
        self.reading.unread.retain(|(source, _)| !is_step(source) || judged.binary_search(&source.line).is_err());
    }

    fn add_doctest(&mut self, program: &Program, fitted: Fitted, loose: Vec<Reading>) {
        let Fitted { line, quote, mut readings, is_silent, .. } = fitted;
        let source =
            Evidence { origin: Origin::Example, file: Some(program.file().to_owned()), line: Some(line), quote };
        let case = Case::new(readings[0].check.clone(), None, source).read_as(&readings[0]);
        if is_silent && loose.is_empty() {
            self.reading.silent.push(Case { guessed: true, ..case });
            return;
        }
        // What doctest fails is never passed, but if it is right when read loosely then nothing is blamed.
        let is_same_value = |it: &Reading| match (&it.check, &case.check) {
            (CaseBody::Call { expect: Expectation::Raises(_), .. }, _) => true,
            (CaseBody::Call { expect: one, .. }, CaseBody::Call { expect: other, .. }) => {
                matches!(one, Expectation::Value(_)) && one == other
            }
            _ => false,
        };
        readings.extend(loose.into_iter().filter(|it| !is_same_value(it)).map(|it| Reading { is_partial: true, ..it }));
        self.bindings.insert(case.id.clone(), Binding::from(readings));
        self.cases.push(case);
    }
}

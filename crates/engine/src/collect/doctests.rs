//! Lets Python's doctest parse and judge the examples in docstrings. Those that are only meant for people, such as
//! `>>> f(1) == 2` with nothing under it, stay as the assignment reader took them.

use lazy_regex::regex;
use std::collections::{HashMap, HashSet};

use testpilot_spec::bind::doctests::{Docstring, Fitted, Parsed, docstrings};
use testpilot_spec::bind::{Binding, Program, Reading};

use super::reading_log::ReadingLog;
use crate::cases::{Case, CaseBody, Expectation};
use crate::project::Project;
use crate::runner::Runner;
use testpilot_python::Index;
use testpilot_report::{Diagnosis, Error, Evidence, Origin, Verdict, msg};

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
                let message = msg!("doctest-file-not-run", name);
                found.push(Diagnosis { file: file.cloned(), ..Diagnosis::new(Verdict::Unclear, message, Some(line)) });
            }
        }
    }
    found
}

/// Puts doctest's reading of each example in the place of the assignment reader's, where doctest is the judge.
pub fn add_doctests(
    program: &Program,
    doctests: &Doctests,
    cases: &mut Vec<Case>,
    bindings: &mut HashMap<String, Binding>,
    reading: &mut ReadingLog,
) {
    let is_step = |source: &Evidence| source.origin == Origin::Example && source.quote.trim().starts_with(">>>");
    let mut loose = HashMap::new();
    for (at, case) in cases.iter().enumerate().filter(|(_, case)| is_step(&case.evidence)) {
        let readings = bindings.get(&case.id).map(|binding| binding.readings.clone());
        loose.insert(case.evidence.line, (at, readings.unwrap_or_default()));
    }
    let runs_doctest = program.runs_doctest();
    let (mut replaced, mut judged_lines) = (HashSet::new(), HashSet::new());
    for fitted in program.doctests(doctests) {
        let (position, loose_readings) = loose.remove(&Some(fitted.line)).unzip();
        let loose_readings = loose_readings.unwrap_or_default();
        if let (Some(at), Some(first)) = (position, loose_readings.first())
            && fitted.gives_way_to(first)
            && (!runs_doctest || first.is_guess)
        {
            bindings.entry(cases[at].id.clone()).or_default().readings.extend(fitted.readings);
            continue;
        }
        replaced.extend(position);
        judged_lines.insert(Some(fitted.line));

        let Fitted { line, quote, mut readings, is_silent, .. } = fitted;
        let source =
            Evidence { origin: Origin::Example, file: Some(program.file().to_owned()), line: Some(line), quote };
        let case = Case::new(readings[0].body.clone(), None, source).read_as(&readings[0]);
        if is_silent && loose_readings.is_empty() {
            reading.silent.push(Case { guessed: true, ..case });
            continue;
        }
        // What doctest fails is never passed, but if it is right when read loosely then nothing is blamed.
        for loose_reading in loose_readings {
            if !expects_the_same(&loose_reading, &case) {
                readings.push(Reading { is_partial: true, ..loose_reading });
            }
        }
        bindings.insert(case.id.clone(), Binding::from(readings));
        cases.push(case);
    }
    let mut positions = 0..;
    cases.retain(|_| positions.next().is_some_and(|at| !replaced.contains(&at)));
    reading.unread.retain(|(source, _)| !is_step(source) || !judged_lines.contains(&source.line));
}

fn expects_the_same(reading: &Reading, case: &Case) -> bool {
    match (&reading.body, &case.body) {
        (CaseBody::Call { expect: Expectation::Raises(_), .. }, _) => true,
        (CaseBody::Call { expect: one @ Expectation::Value(_), .. }, CaseBody::Call { expect: other, .. }) => {
            one == other
        }
        _ => false,
    }
}

//! Traces cases in the sandbox, and marks where a failing one shows what a `return` or a `print` should give.

use std::collections::BTreeMap;

use testpilot_edits::{RecordedCase, Recording, Visit, Wanted, head_line};
use testpilot_python::{Index, Value};
use testpilot_report::Error;

use super::clues::{expected_error, expected_value};
use super::goal::Goal;
use crate::diagnose::failure;
use crate::runner::{CandidateRunner, QuickOutcome, TestPlan, Trace, TraceOptions, Variant};
use crate::test_run::TestRun;

const MAX_FAILING: usize = 8;
const MAX_PASSING: usize = 12;
const VISITS_WITH_VALUES: usize = 16;
const FUEL_FOR_SEARCH: u64 = 60_000_000;
const FUEL_TO_COMPILE_A_BYTE: u64 = 10_000;
const FUEL_FOR_ONE_CASE: u64 = 1_000_000_000;

pub struct Recorder<'a> {
    pub run: &'a TestRun<'a>,
    pub candidate_runner: &'a CandidateRunner<'a>,
    pub file: &'a str,
    /// Of the text that `variant` gives the file.
    pub index: &'a Index<'a>,
    pub variant: Variant,
}

pub type Names = BTreeMap<u32, Vec<String>>;

impl Recorder<'_> {
    /// `outcomes` are the text's, for each of the goal's tests.
    pub fn record_for_search(&self, goal: &Goal, outcomes: &[QuickOutcome], names: &Names) -> Result<Recording, Error> {
        let is_quick =
            |at: &usize| *at < goal.screen || goal.tests[*at].fuel.is_some_and(|fuel| fuel < FUEL_FOR_SEARCH / 4);
        let (mut passing, mut failing): (Vec<_>, Vec<_>) =
            (0..outcomes.len()).filter(is_quick).partition(|at| outcomes[*at] == QuickOutcome::Passed);
        failing.truncate(MAX_FAILING);
        passing.truncate(MAX_PASSING);
        let chosen = [failing, passing].concat();
        let positions: Vec<usize> = chosen.iter().map(|at| goal.tests[*at].position).collect();
        let mut cases = self.record(&positions, names, VISITS_WITH_VALUES, FUEL_FOR_SEARCH)?;
        for ((case, at), position) in cases.iter_mut().zip(chosen).zip(positions) {
            case.passes = outcomes[at] == QuickOutcome::Passed;
            let QuickOutcome::Wrong { actual, .. } = &outcomes[at] else { continue };
            let failure = failure(self.run, position);
            match (Value::parse(actual), failure.expected) {
                (Some(Value::Str(actual)), Some(expected)) if failure.is_output => {
                    mark_wanted_lines(&mut case.visits, &actual, &expected)
                }
                (Some(actual), _)
                    if let (Some(at), Wanted::Value(value)) =
                        (returning_visit(&case.visits, &actual), &case.wanted) =>
                {
                    case.visits[at].wanted = Some(value.clone());
                }
                _ => {}
            }
        }
        Ok(Recording { cases })
    }

    /// Only as far as a little fuel goes.
    pub fn record_start(&self, position: usize, names: &Names) -> Result<RecordedCase, Error> {
        Ok(self.record(&[position], names, usize::from(u16::MAX), FUEL_FOR_SEARCH)?.remove(0))
    }

    /// With the values at every visit.
    pub fn record_one(&self, position: usize, names: &Names) -> Result<RecordedCase, Error> {
        Ok(self.record(&[position], names, usize::from(u16::MAX), FUEL_FOR_ONE_CASE)?.remove(0))
    }

    fn record(&self, positions: &[usize], names: &Names, visits: usize, fuel: u64) -> Result<Vec<RecordedCase>, Error> {
        let run = self.run;
        let fuel = fuel + FUEL_TO_COMPILE_A_BYTE * self.index.module.text.len() as u64;
        let tests = positions.iter().map(|at| (run.node_id(*at), fuel)).collect();
        let plan =
            TestPlan { tests, targets: 0, screen: 0, is_script: positions.iter().any(|at| run.cases[*at].is_script()) };
        let options = TraceOptions { variant: &self.variant, file: self.file, names, visits };
        let case = |(&position, trace): (&usize, Trace)| RecordedCase {
            passes: false,
            wanted: match (expected_error(run, position), expected_value(run, position)) {
                (Some(error), _) => Wanted::Error(error),
                (_, Some(value)) => Wanted::Value(value),
                _ => Wanted::Unknown,
            },
            is_complete: trace.is_complete,
            visits: self.visits(trace),
        };
        Ok(positions.iter().zip(self.candidate_runner.trace(&plan, options)?).map(case).collect())
    }

    /// The lines of one statement make one visit.
    fn visits(&self, trace: Trace) -> Vec<Visit> {
        let mut visits: Vec<Visit> = Vec::new();
        let mut latest_of_call = BTreeMap::<u32, usize>::new();
        for step in trace.steps {
            let line = head_line(self.index, step.line);
            let at = match latest_of_call.get(&step.call) {
                Some(&at) if visits[at].line == line => at,
                _ => {
                    let parse = |(name, text): (String, String)| Some((name, Value::parse(&text)?));
                    let values = step.values.map(|values| values.into_iter().filter_map(parse).collect());
                    visits.push(Visit { line, call: step.call, values, ..Visit::default() });
                    visits.len() - 1
                }
            };
            latest_of_call.insert(step.call, at);
            visits[at].printed += &step.printed;
            visits[at].returned = step.returned.as_deref().and_then(Value::parse);
        }
        visits
    }
}

/// The outermost call that returned this value.
pub fn returning_visit(visits: &[Visit], value: &Value) -> Option<usize> {
    (0..visits.len())
        .filter(|at| visits[*at].returned.as_ref().is_some_and(|it| it.equals(value)))
        .min_by_key(|at| visits[*at].call)
}

pub fn filled_lines(text: &str) -> Vec<&str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty()).collect()
}

/// For each of these lines of the output, the visit that printed its last character.
pub fn printing_visits(visits: &[Visit], lines: &[&str]) -> Vec<usize> {
    let (mut found, mut line, mut printed_by) = (Vec::new(), String::new(), 0);
    let printed =
        visits.iter().enumerate().flat_map(|(at, visit)| visit.printed.chars().map(move |letter| (at, letter)));
    for (at, letter) in printed.chain([(0, '\n')]) {
        if letter != '\n' {
            line.push(letter);
            printed_by = if letter.is_whitespace() { printed_by } else { at };
        } else if lines.get(found.len()) == Some(&std::mem::take(&mut line).trim()) {
            found.push(printed_by);
        }
    }
    found
}

fn mark_wanted_lines(visits: &mut [Visit], actual: &str, expected: &str) {
    let (got, wanted) = (filled_lines(actual), filled_lines(expected));
    if got.len() == wanted.len() {
        for ((at, got), wanted) in printing_visits(visits, &got).into_iter().zip(got).zip(wanted) {
            if visits[at].printed.trim() == got {
                visits[at].wanted = Some(Value::Str(wanted.to_owned()));
            }
        }
    }
}

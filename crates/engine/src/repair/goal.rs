//! What a repair of one group has to achieve, and how costly a repair its cases can support.

use std::collections::BTreeMap;

use testpilot_edits::EditContext;
use testpilot_python::{self as python, Value};
use testpilot_report::{CaseKind, Subject};
use testpilot_spec::Confidence;

use super::groups::related_cases;
use super::invariants::Invariants;
use super::localization::FaultLocalization;
use crate::cases::{CaseBody, Expectation};
use crate::diagnose::{CaseVerdict, failure};
use crate::inputs::{calls_like, stdin_like};
use crate::snapshot::Snapshot;
use crate::test_run::TestRun;

const FRESH_CALLS: usize = 36;
const FRESH_RUNS: usize = 12;
const MAX_KNOWN_ARGUMENTS: usize = 40;
/// Of the failing cases, and of the passing ones. The gate then runs all.
const MAX_TESTS_SEARCHED: usize = 150;
/// The costliest repair that is believed with no evidence to speak of, and with any amount.
const MAX_COST_WITHOUT_EVIDENCE: f64 = 13.0;
const MAX_COST: f64 = 70.0;
const COST_PER_BIT: f64 = 1.5;
/// Where the case itself is in doubt, only an everyday slip shows that the code is at fault.
const MAX_COST_IN_DOUBT: i32 = 24;
/// Where its very reading is, no repair may add or remove a statement to fit it.
const MAX_COST_UNCONFIRMED: i32 = 18;

pub struct Test {
    pub node_id: String,
    /// What it used, if it finished.
    pub fuel: Option<u64>,
    pub expected: Option<String>,
}

pub struct Goal {
    pub failing: Vec<Test>,
    pub passing: Vec<Test>,
    pub localization: FaultLocalization,
    pub edit_context: EditContext,
    /// The costliest repair that the evidence can support.
    pub max_cost: i32,
    /// Inputs that no case has, for validation.
    pub fresh_inputs: Vec<Subject>,
    /// Sample inputs without their last line. A repair that finishes on one has stopped reading too soon.
    pub cut_short: Vec<Subject>,
    /// The examples show that these calls always give a value.
    pub never_none: bool,
    pub invariants: Invariants,
}

impl Goal {
    /// For a repair in `file`. `from_prose` is what the documentation suggests.
    pub fn new(snapshot: &Snapshot, group: &[usize], file: &str, from_prose: &EditContext) -> Self {
        let run = &snapshot.run;
        let passing = related_cases(snapshot, group);
        let all = [group, &passing].concat();
        let edit_context = with_examples(from_prose.clone(), run, group, &all);

        let target = run.target(group[0]).unwrap_or_default();
        let typed: Vec<String> = all.iter().filter_map(|at| run.cases[*at].subject()?.into_stdin()).collect();
        let typed: Vec<&str> = typed.iter().map(String::as_str).collect();
        let known_arguments = edit_context.arguments.get(&target).map_or(&[][..], Vec::as_slice);
        let mut fresh_inputs = calls_like(&target, known_arguments, FRESH_CALLS);
        fresh_inputs.extend(stdin_like(&typed, FRESH_RUNS));

        let distinct = distinct_cases(run, &all);
        let compares_results = !edit_context.wants_output;
        let examples = if compares_results { examples_of(run, &target, &distinct) } else { None };
        Self {
            failing: group.iter().take(MAX_TESTS_SEARCHED).map(|at| test(run, *at)).collect(),
            passing: passing.iter().take(MAX_TESTS_SEARCHED).map(|at| test(run, *at)).collect(),
            localization: FaultLocalization::new(run, group, &passing, file),
            max_cost: max_cost(snapshot, group, &distinct, passing.is_empty()),
            never_none: compares_results && always_gives_a_value(run, &target, &all),
            invariants: Invariants::of(&examples.unwrap_or_default()),
            cut_short: typed.iter().take(FRESH_RUNS).filter_map(|stdin| without_last_line(stdin)).collect(),
            edit_context,
            fresh_inputs,
        }
    }
}

fn test(run: &TestRun, position: usize) -> Test {
    let finished = run.details(position).filter(|details| details.limit.is_none());
    Test {
        node_id: run.node_id(position),
        fuel: finished.map(|details| details.fuel),
        expected: expected(run, position),
    }
}

/// A case that crashed compared nothing, so its source has to say.
fn expected(run: &TestRun, position: usize) -> Option<String> {
    let case = &run.cases[position];
    let compared = run.details(position).and_then(|details| details.expected.clone());
    compared.or_else(|| case.expected()).or_else(|| case.test_facts.as_ref()?.expected.clone())
}

fn expected_value(run: &TestRun, position: usize) -> Option<Value> {
    Value::parse(&expected(run, position)?)
}

fn expects_exception(run: &TestRun, position: usize) -> bool {
    run.cases[position].kind() == CaseKind::Exception
}

fn with_examples(mut context: EditContext, run: &TestRun, failing: &[usize], all: &[usize]) -> EditContext {
    for &at in all {
        let expected = expected_value(run, at);
        for (function, arguments) in run.literal_calls(at) {
            for value in arguments.iter().chain(&expected) {
                if let Value::Str(text) = value {
                    context.words.extend(text.chars().filter(char::is_ascii_punctuation).map(String::from));
                }
            }
            if failing.contains(&at) {
                context.failures.push((function.clone(), arguments.clone(), expected.clone()));
            }
            let known = context.arguments.entry(function).or_default();
            if !expects_exception(run, at) && !known.contains(&arguments) && known.len() < MAX_KNOWN_ARGUMENTS {
                known.push(arguments);
            }
        }
    }
    context.wants_output = failing.iter().any(|at| failure(run, *at).is_output);
    context
}

/// One for each input and expected result, since a copy is no more evidence.
fn distinct_cases(run: &TestRun, positions: &[usize]) -> Vec<usize> {
    let mut distinct = BTreeMap::new();
    for &at in positions {
        distinct.insert(failure(run, at).input + &expected(run, at).unwrap_or_default(), at);
    }
    distinct.into_values().collect()
}

fn max_cost(snapshot: &Snapshot, group: &[usize], distinct: &[usize], none_passes: bool) -> i32 {
    let run = &snapshot.run;
    let mut bits = 0.0;
    for &at in distinct {
        let assertions = run.cases[at].test_facts.as_ref().map_or(1, |facts| facts.assertions.clamp(1, 4));
        bits += evidence_bits(expected_value(run, at).as_ref()) * assertions as f64;
    }
    let supported = (MAX_COST_WITHOUT_EVIDENCE + COST_PER_BIT * bits).min(MAX_COST) as i32;
    if group.iter().any(|at| snapshot.verdicts[*at] == CaseVerdict::CodeWrong) {
        return supported;
    }
    let is_unconfirmed = none_passes && group.iter().all(|at| run.cases[*at].confidence != Confidence::Explicit);
    supported.min(if is_unconfirmed { MAX_COST_UNCONFIRMED } else { MAX_COST_IN_DOUBT })
}

/// Roughly how unlikely it is to give this result by luck.
fn evidence_bits(expected: Option<&Value>) -> f64 {
    match expected {
        Some(Value::Bool(_) | Value::None) => 1.0,
        Some(Value::Int(-1..=2)) => 2.0,
        Some(Value::Int(_)) | None => 4.0,
        Some(other) => other.length().map_or(5.0, |length| 1.5 + 1.5 * length.min(5) as f64),
    }
}

/// Otherwise it compares something made from the result, or an argument afterwards.
fn compares_the_call(run: &TestRun, position: usize, function: &str) -> bool {
    match &run.cases[position].body {
        CaseBody::Call { call, expect, .. } => {
            call.starts_with(function) && !matches!(expect, Expectation::Argument(_))
        }
        _ => true,
    }
}

fn always_gives_a_value(run: &TestRun, function: &str, positions: &[usize]) -> bool {
    let functions = run.index().functions();
    let docstring_allows_none = |docstring: &str| python::words(docstring).any(|word| word == "None");
    if !functions.iter().any(|known| known.name == function && !docstring_allows_none(known.docstring)) {
        return false;
    }
    positions.iter().all(|&at| {
        let is_own = run.target(at).as_deref() == Some(function);
        let gives_a_value = expected_value(run, at).is_some_and(|value| value != Value::None);
        compares_the_call(run, at, function) && (gives_a_value || !is_own)
    })
}

/// Arguments and results. None if one cannot be read, since that may be the one that breaks an invariant.
fn examples_of(run: &TestRun, function: &str, positions: &[usize]) -> Option<Vec<(Vec<Value>, Value)>> {
    let mut examples = Vec::new();
    for &at in positions.iter().filter(|at| !expects_exception(run, **at)) {
        let [(called, arguments)] = run.literal_calls(at).try_into().ok()?;
        if called != function || !compares_the_call(run, at, function) {
            return None;
        }
        examples.push((arguments, expected_value(run, at)?));
    }
    Some(examples)
}

fn without_last_line(stdin: &str) -> Option<Subject> {
    let last = stdin.split_inclusive('\n').next_back()?;
    Some(Subject::Script { stdin: stdin[..stdin.len() - last.len()].to_owned() })
}

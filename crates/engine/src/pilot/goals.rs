//! Turns a group of blamed cases into what a search needs.

use lazy_regex::regex;
use std::collections::{BTreeMap, BTreeSet};

use testpilot_spec::{Confidence, forbidden_names};

use super::Pilot;
use crate::cases::{CaseBody, literal_call};
use crate::diagnose::{CaseVerdict, RunView};
use crate::inputs::{calls_like, stdin_like};
use crate::model::Passage;
use crate::repair::{EditContext, FaultLocalization, Goal, Habits, Test};
use crate::runner::guest_path;
use testpilot_python::{self as python, Value};

const FRESH_CALLS: usize = 36;
const FRESH_RUNS: usize = 12;
/// Of the failing cases, and of the passing ones. The winner is then confirmed against all.
const MOST_TESTS_SEARCHED: usize = 150;
/// The costliest repair that is believed with no evidence to speak of, and with any amount.
const LEAST_ALLOWANCE: f64 = 13.0;
const MOST_ALLOWANCE: f64 = 70.0;
/// Where the case itself is in doubt, only an everyday slip shows that the code is at fault.
const SUSPECTED_ALLOWANCE: i32 = 24;
/// Where its very reading is, no repair may add or remove a statement to fit it.
const UNCONFIRMED_ALLOWANCE: i32 = 18;

/// Blamed cases by the function that they are about, those that reach the fewest functions first.
pub fn groups(view: &RunView, accusing: &[usize]) -> Vec<Vec<usize>> {
    let mut by_target: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    accusing.iter().for_each(|at| by_target.entry(view.target(*at)).or_default().push(*at));
    let mut groups: Vec<_> = by_target.into_values().collect();
    groups.sort_by_cached_key(|group| {
        (view.target(group[0]).is_none(), scopes(view, group, &view.project.name).len(), group[0])
    });
    groups
}

/// The scopes of one file that the cases run. The empty name is the top level.
pub fn scopes(view: &RunView, group: &[usize], file: &str) -> BTreeSet<String> {
    let path = guest_path(file);
    let mut found = BTreeSet::new();
    for at in group {
        let entered = view.ran(*at).into_iter().flat_map(|ran| &ran.details.entered).filter(|(file, _)| *file == path);
        let is_script = view.cases[*at].is_script() || crate::export::runs_script(view.project, &view.cases[*at]);
        found.extend(
            entered
                .filter_map(
                    |(_, name)| if name == "<module>" { is_script.then(String::new) } else { Some(name.clone()) },
                )
                .filter(|name| !name.ends_with('>')),
        );
        // A case that killed its instance leaves only the lines that it reached.
        if let Some(ran) = view.ran(*at).filter(|ran| ran.trapped && file == view.project.name) {
            found.extend(
                ran.details
                    .lines
                    .iter()
                    .filter_map(|(_, line)| view.index.function_at(*line).or(is_script.then_some("")))
                    .map(str::to_owned),
            );
        }
    }
    found
}

pub fn suspects(view: &RunView, failing: &[usize], passing: &[usize], file: &str) -> FaultLocalization {
    let path = guest_path(file);
    let in_file = |places: &[(String, u32)]| {
        places.iter().filter(|(file, _)| *file == path).map(|(_, line)| *line).collect::<BTreeSet<_>>()
    };
    let lines = |group: &[usize]| {
        group.iter().filter_map(|at| view.ran(*at)).map(|ran| in_file(&ran.details.lines)).collect::<Vec<_>>()
    };
    let mut suspects = FaultLocalization::rank(&lines(failing), &lines(passing));
    suspects.scopes = scopes(view, failing, file);
    for details in failing.iter().filter_map(|at| view.ran(*at)).map(|ran| &ran.details) {
        let crash = details.error.as_ref().map_or(&[][..], |error| &error.stack[error.stack.len().saturating_sub(1)..]);
        suspects.stopped_at.extend(in_file(crash).into_iter().chain(in_file(&details.busy_lines)));
    }
    suspects
}

/// The literal calls that a case made, or would make.
pub fn calls(view: &RunView, position: usize) -> Vec<(String, Vec<Value>)> {
    let seen = view
        .ran(position)
        .into_iter()
        .flat_map(|ran| &ran.details.calls)
        .filter_map(|call| literal_call(&call.text()?));
    match &view.cases[position].check {
        CaseBody::Script(_) => Vec::new(),
        CaseBody::Call { call, .. } => literal_call(call).map_or_else(|| seen.collect(), |written| vec![written]),
        CaseBody::UserTest { .. } => seen.collect(),
    }
}

fn expected(view: &RunView, position: usize) -> Option<String> {
    view.ran(position).and_then(|ran| ran.details.expected.clone()).or_else(|| {
        let case = &view.cases[position];
        let asserted =
            regex!(r"(?m)^\s*assert .*\) == (.+)$").captures(&case.evidence.quote).map(|it| it[1].to_owned());
        case.expected().or(asserted.filter(|_| case.evidence.quote.matches("assert").count() == 1))
    })
}

/// Roughly how unlikely it is to give this result by luck, in bits.
fn surprise(expected: Option<&Value>) -> f64 {
    match expected {
        Some(Value::Bool(_) | Value::None) => 1.0,
        Some(Value::Int(-1..=2)) => 2.0,
        Some(Value::Int(_)) | None => 4.0,
        Some(other) => other.length().map_or(5.0, |length| 1.5 + 1.5 * length.min(5) as f64),
    }
}

impl Pilot<'_> {
    /// Passing cases that run any of the same code, and so could be broken by a repair.
    pub(super) fn neighbours(&self, view: &RunView, group: &[usize]) -> Vec<usize> {
        let entered = |at: usize| view.ran(at).into_iter().flat_map(|ran| &ran.details.entered);
        let shared: BTreeSet<_> =
            group.iter().flat_map(|at| entered(*at)).filter(|(_, name)| name != "<module>").collect();
        let target = view.target(group[0]);
        let mut found = self.judgement.positions(|it| *it == CaseVerdict::Passed);
        found.retain(|at| entered(*at).any(|it| shared.contains(it)) || view.target(*at) == target);
        found
    }

    pub(super) fn goal(&self, view: &RunView, group: &[usize], file: &str, prose: &EditContext) -> Goal {
        let passing = self.neighbours(view, group);
        let all = || group.iter().chain(&passing).copied();
        let test = |at: &usize| {
            let fuel = view.ran(*at).filter(|ran| ran.details.limit.is_none()).map(|ran| ran.details.fuel);
            Test { node_id: self.cases[*at].node_id(*at), fuel, expected: expected(view, *at) }
        };
        let value = |at: usize| expected(view, at).and_then(|text| Value::parse(&text));
        let raises = |at: usize| {
            self.cases[at].kind() == testpilot_report::CaseKind::Exception
                || self.cases[at].evidence.quote.to_lowercase().contains("raises")
        };

        let mut clues = prose.clone();
        for at in all() {
            for (function, arguments) in calls(view, at) {
                let texts = arguments
                    .iter()
                    .cloned()
                    .chain(value(at))
                    .filter_map(|it| if let Value::Str(text) = it { Some(text) } else { None });
                clues.words.extend(texts.flat_map(|text| {
                    text.chars().filter(char::is_ascii_punctuation).map(String::from).collect::<Vec<_>>()
                }));
                clues.failures.extend(group.contains(&at).then(|| (function.clone(), arguments.clone(), value(at))));
                let known = clues.arguments.entry(function).or_default();
                if !raises(at) && !known.contains(&arguments) && known.len() < 40 {
                    known.push(arguments);
                }
            }
        }
        clues.wants_output = group.iter().any(|at| view.failure(*at).is_output);

        let target = view.target(group[0]).unwrap_or_default();
        let typed: Vec<_> = all().filter_map(|at| self.cases[at].subject()?.into_stdin()).collect();
        let mut inputs = calls_like(&target, clues.arguments.get(&target).map_or(&[], Vec::as_slice), FRESH_CALLS);
        inputs.extend(stdin_like(&typed.iter().map(String::as_str).collect::<Vec<_>>(), FRESH_RUNS));

        let distinct: BTreeMap<_, _> =
            all().map(|at| (view.failure(at).input + &expected(view, at).unwrap_or_default(), at)).collect();
        let asserts = |at: usize| self.cases[at].evidence.quote.matches("assert").count().clamp(1, 4) as f64;
        let bits: f64 = distinct.values().map(|at| surprise(value(*at).as_ref()) * asserts(*at)).sum();
        let mut allowance = (LEAST_ALLOWANCE + 1.5 * bits).min(MOST_ALLOWANCE) as i32;
        if group.iter().all(|at| matches!(self.judgement.standings[*at], CaseVerdict::CodeWrongIfRepairable(_))) {
            let is_unconfirmed =
                passing.is_empty() && group.iter().all(|at| self.cases[*at].confidence != Confidence::Explicit);
            allowance = allowance.min(if is_unconfirmed { UNCONFIRMED_ALLOWANCE } else { SUSPECTED_ALLOWANCE });
        }
        let gives_values = view
            .index
            .functions()
            .iter()
            .any(|it| it.name == target && python::words(it.docstring).all(|word| word != "None"));
        let compares_the_call = |at: usize| match &self.cases[at].check {
            CaseBody::Call { call, expect, .. } => {
                call.starts_with(&target) && !matches!(expect, crate::cases::Expectation::Argument(_))
            }
            _ => true,
        };
        let example = |at: usize| match &calls(view, at)[..] {
            [(function, arguments)] if *function == target && compares_the_call(at) && !clues.wants_output => {
                Some((arguments.clone(), value(at)?))
            }
            _ => None,
        };
        // One example that cannot be read may be the one that breaks a habit.
        let examples: Option<Vec<_>> = distinct.into_values().filter(|at| !raises(*at)).map(example).collect();
        let examples = examples.unwrap_or_default();
        Goal {
            failing: group.iter().take(MOST_TESTS_SEARCHED).map(test).collect(),
            passing: passing.iter().take(MOST_TESTS_SEARCHED).map(test).collect(),
            suspects: suspects(view, group, &passing, file),
            never_none: gives_values
                && all().all(compares_the_call)
                && all()
                    .filter(|at| view.target(*at).as_ref() == Some(&target))
                    .all(|at| value(at).is_some_and(|it| it != Value::None) && !clues.wants_output),
            habits: Habits::of(&examples),
            clues,
            allowance,
            inputs,
            cut_short: typed.iter().take(FRESH_RUNS).filter_map(|it| without_last_line(it)).collect(),
        }
    }

    /// The assignment, and the documentation of the whole file and of the given functions.
    fn prose(&self, view: &RunView, functions: Option<&BTreeSet<String>>) -> String {
        let own = Passage::all_in(view.index.module, "")
            .into_iter()
            .filter(|it| it.owner.as_ref().zip(functions).is_none_or(|(owner, wanted)| wanted.contains(owner)));
        own.map(|it| it.text)
            .chain(self.runner.project.spec.iter().map(|it| it.text.clone()))
            .collect::<Vec<_>>()
            .join("\n\n")
    }

    pub(super) fn forbidden_names(&self) -> BTreeSet<String> {
        self.with_scene(|view| forbidden_names(&self.prose(view, Some(&BTreeSet::new()))))
    }

    pub(super) fn clues_in_prose(&self, view: &RunView, functions: &BTreeSet<String>) -> EditContext {
        let prose = self.prose(view, Some(functions));
        let quoted: BTreeSet<_> =
            self.cases.iter().flat_map(|case| case.evidence.quote.lines()).map(str::trim).collect();
        let sentences = prose.lines().filter(|line| !quoted.contains(line.trim()) && python::words(line).count() > 2);
        let mut numbers = Vec::new();
        for number in sentences
            .flat_map(|line| regex!(r"\b\d+(?:\.\d+)?\b").find_iter(line))
            .filter_map(|it| Value::parse(it.as_str()))
        {
            if !numbers.contains(&number) && numbers.len() < 8 {
                numbers.push(number);
            }
        }
        let words = python::words(&prose)
            .filter(|word| word.len() > 3 || prose.contains(&format!("'{word}'")))
            .take(2000)
            .map(str::to_owned)
            .collect();
        EditContext { numbers, words, forbidden: forbidden_names(&prose), ..EditContext::default() }
    }
}

fn without_last_line(stdin: &str) -> Option<testpilot_report::Subject> {
    let last = stdin.split_inclusive('\n').next_back()?;
    Some(testpilot_report::Subject::Script { stdin: stdin[..stdin.len() - last.len()].to_owned() })
}

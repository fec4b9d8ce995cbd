//! Best-first search over edits. An edit that wins some cases makes the edits after it cheaper to reach.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};
use std::rc::Rc;

use xxhash_rust::xxh3::xxh3_64;

use super::challenge::{Challenge, Judged, Standoff};
use super::edit::{Edit, EditContext};
use super::habits::Habits;
use super::kinds::all_edits;
use super::suspects::FaultLocalization;
use super::versions::Base;
use crate::runner::{CandidateRunner, QuickOutcome, Runner, SandboxInput, TestPlan};
use crate::source::LineMap;
use testpilot_python::{Index, Module, spliced};
use testpilot_report::{Error, Subject};

/// The search is bounded by counts and fuel, never by the clock, so it ends the same way on every machine.
const MAX_CANDIDATES: usize = 7_000;
const MAX_EDITS: usize = 4;
const MAX_EXPANSIONS: usize = 48;
const FIRST_WAVE: usize = 24;
const LARGEST_WAVE: usize = 1_000;
/// Candidates up to this much costlier than the best repair are still tried, as its rivals.
const RIVAL_MARGIN: f64 = 4.0;
const CHEAPEST_EDIT: f64 = 7.0;
const LEAST_FUEL: u64 = 3_000_000;
/// What pytest itself uses around a test.
const OVERHEAD_FUEL: u64 = 1_300_000;
const SECOND_CHANCES: usize = 10;
const SECOND_CHANCE_FACTOR: u64 = 40;

#[derive(Clone)]
pub struct Test {
    pub node_id: String,
    /// What it used, if it finished.
    pub fuel: Option<u64>,
    pub expected: Option<String>,
}

/// What a repair has to achieve.
#[derive(Clone)]
pub struct Goal {
    pub failing: Vec<Test>,
    pub passing: Vec<Test>,
    pub suspects: FaultLocalization,
    pub clues: EditContext,
    /// The costliest repair that the evidence can support.
    pub allowance: i32,
    /// Fresh inputs for the challenge.
    pub inputs: Vec<Subject>,
    /// Sample inputs without their last line. A repair that finishes on one has stopped reading too soon.
    pub cut_short: Vec<Subject>,
    /// The examples show that these calls always give a value.
    pub never_none: bool,
    pub habits: Habits,
}

#[derive(Clone)]
pub struct Step {
    pub edit: Edit,
    /// In the text that the search began with.
    pub line: u32,
}

#[derive(Clone)]
pub struct Repair {
    pub text: String,
    pub steps: Vec<Step>,
    pub cost: i32,
}

pub enum Searched {
    Repaired(Judged),
    /// Equally likely repairs disagree on an input that no case covers.
    Undecided(Standoff),
    NotFound,
}

/// A text that has been tried and may be worth editing further.
struct State {
    module: Module,
    steps: Vec<Step>,
    cost: i32,
    /// Its cost, less the credit for the progress that it made.
    priority: f64,
    outcomes: Vec<QuickOutcome>,
}

#[derive(Clone)]
struct Candidate {
    from: Rc<State>,
    edit: Edit,
}

enum Task {
    Try(Candidate),
    Expand(Candidate, Vec<QuickOutcome>, f64),
}

pub struct Search<'a> {
    pub runner: &'a Runner<'a>,
    pub sandbox_input: &'a SandboxInput,
    pub candidate_runner: &'a CandidateRunner<'a>,
    /// The file to edit: the program, or one of its modules.
    pub file: &'a str,
    pub text: &'a str,
    pub on_tried: &'a dyn Fn(usize),
}

#[derive(Default)]
struct Queue {
    order: BinaryHeap<Reverse<(i64, usize)>>,
    tasks: Vec<Option<Task>>,
}

impl Queue {
    fn push(&mut self, priority: f64, task: Task) {
        self.order.push(Reverse(((priority * 100.0) as i64, self.tasks.len())));
        self.tasks.push(Some(task));
    }

    fn pop_below(&mut self, bound: f64) -> Option<Task> {
        self.order.peek().filter(|Reverse((priority, _))| *priority as f64 <= bound * 100.0)?;
        self.order.pop().and_then(|Reverse((_, at))| self.tasks[at].take())
    }
}

impl Candidate {
    fn cost(&self) -> i32 {
        self.from.cost + self.edit.cost
    }

    fn repair(&self, start: &str) -> Repair {
        let line = LineMap::new(start, &self.from.module.text).original(self.edit.line);
        let steps = self.from.steps.iter().cloned().chain([Step { edit: self.edit.clone(), line }]).collect();
        Repair { text: spliced(&self.from.module.text, &self.edit.splices), steps, cost: self.cost() }
    }
}

impl Search<'_> {
    pub fn run(&self, goal: &Goal) -> Result<Searched, Error> {
        let start = Module::new(self.text);
        let base = Base { file: self.file, module: &start, is_program: self.file == self.runner.project.name };
        let mut order = self.order(goal);
        let before = self
            .candidate_runner
            .run(&[crate::runner::Variant::default()], &TestPlan { exhaustive: true, ..order.clone() })?
            .remove(0);
        order.exhaustive |= before.iter().any(|it| matches!(it, QuickOutcome::Crashed { .. } | QuickOutcome::Limited));
        let outcomes = completed(before, goal, None);
        let root =
            Rc::new(State { module: Module::new(self.text), steps: Vec::new(), cost: 0, priority: 0.0, outcomes });

        let mut challenge = Challenge::new(self, &base, goal);
        let (mut queue, mut seen, mut behaviours) =
            (Queue::default(), HashSet::from([xxh3_64(self.text.as_bytes())]), HashMap::new());
        let (mut tried, mut expansions, mut wave_size, mut limited) = (0, 0, FIRST_WAVE, Vec::new());
        self.expand(&root, goal, &mut queue);
        while tried < MAX_CANDIDATES {
            let best = challenge.best_score();
            let mut wave = Vec::new();
            while let Some(task) = queue.pop_below(best + RIVAL_MARGIN) {
                match task {
                    Task::Try(it) if f64::from(it.cost()) > best + RIVAL_MARGIN => {}
                    Task::Try(it)
                        if seen.insert(xxh3_64(spliced(&it.from.module.text, &it.edit.splices).as_bytes())) =>
                    {
                        wave.push(it)
                    }
                    Task::Expand(it, outcomes, priority)
                        if expansions < MAX_EXPANSIONS && f64::from(it.cost()) + CHEAPEST_EDIT <= best =>
                    {
                        let Repair { text, steps, cost } = it.repair(self.text);
                        self.expand(
                            &Rc::new(State { module: Module::new(text), steps, cost, priority, outcomes }),
                            goal,
                            &mut queue,
                        );
                        expansions += 1;
                    }
                    _ => {}
                }
                if wave.len() == wave_size {
                    break;
                }
            }
            if wave.is_empty() {
                break;
            }
            let mut plausible = Vec::new();
            for (candidate, outcomes) in wave.iter().zip(self.try_all(&base, &wave, &order)?) {
                if passes(&outcomes, &order) {
                    plausible.push(candidate.repair(self.text));
                } else if outcomes.last() == Some(&QuickOutcome::Limited)
                    && outcomes.iter().rev().skip(1).all(|it| *it == QuickOutcome::Passed)
                {
                    limited.push(candidate.clone());
                }
                let outcomes = completed(outcomes, goal, Some(&candidate.from));
                let times_seen = behaviours.entry(outcomes.clone()).or_insert(0);
                if let Some(priority) = promise(candidate, &outcomes, goal)
                    .filter(|_| *times_seen < 2 && candidate.from.steps.len() + 1 < MAX_EDITS)
                {
                    *times_seen += 1;
                    queue.push(priority + CHEAPEST_EDIT, Task::Expand(candidate.clone(), outcomes, priority));
                }
            }
            challenge.judge(plausible)?;
            tried += wave.len();
            wave_size = (wave_size * 2).min(LARGEST_WAVE).min(MAX_CANDIDATES.saturating_sub(tried).max(1));
        }

        // A right repair can need far more fuel than the broken program used.
        limited.retain(|it| f64::from(it.cost()) < challenge.best_score());
        limited.sort_by_key(Candidate::cost);
        limited.truncate(SECOND_CHANCES);
        order.tests.iter_mut().for_each(|(_, fuel)| *fuel = (*fuel * SECOND_CHANCE_FACTOR).min(self.runner.fuel));
        let late =
            limited.iter().zip(self.try_all(&base, &limited, &order)?).filter(|(_, outcomes)| passes(outcomes, &order));
        challenge.judge(late.map(|(candidate, _)| candidate.repair(self.text)).collect())?;
        Ok(challenge.decide())
    }

    fn try_all(
        &self,
        base: &Base,
        candidates: &[Candidate],
        order: &TestPlan,
    ) -> Result<Vec<Vec<QuickOutcome>>, Error> {
        let versions: Vec<_> = candidates.iter().map(|it| base.version(&it.from.module, &it.edit)).collect();
        let outcomes = self.candidate_runner.run(&versions, order)?;
        (self.on_tried)(candidates.len());
        Ok(outcomes)
    }

    /// The failing tests first, as they are the likeliest to end a candidate's turn.
    fn order(&self, goal: &Goal) -> TestPlan {
        let all = || goal.failing.iter().chain(&goal.passing);
        let own = |test: &Test| test.fuel.map(|fuel| fuel.saturating_sub(OVERHEAD_FUEL));
        let most = all().filter_map(own).max().unwrap_or(0);
        let fuel = |test: &Test| {
            (LEAST_FUEL + 4 * own(test).unwrap_or(most) + most.min(50 * LEAST_FUEL)).min(self.runner.fuel)
        };
        let tests = all().map(|test| (test.node_id.clone(), fuel(test))).collect();
        TestPlan { tests, targets: goal.failing.len(), exhaustive: false }
    }

    fn expand(&self, state: &Rc<State>, goal: &Goal, queue: &mut Queue) {
        let (index, map) = (Index::new(&state.module), LineMap::new(self.text, &state.module.text));
        let mut suspects = goal.suspects.clone();
        if !state.steps.is_empty() {
            let crashes = state.outcomes.iter().filter_map(|it| {
                if let QuickOutcome::Crashed { line, .. } = it { Some(map.original(*line)) } else { None }
            });
            suspects.stopped_at = crashes.collect();
        }
        for edit in all_edits(&index, &goal.clues, &|at| suspects.extra_cost(&index, at, &|line| map.original(line))) {
            if state.cost + edit.cost <= goal.allowance {
                queue.push(state.priority + f64::from(edit.cost), Task::Try(Candidate { from: state.clone(), edit }));
            }
        }
    }
}

fn passes(outcomes: &[QuickOutcome], order: &TestPlan) -> bool {
    outcomes.len() == order.tests.len() && outcomes.iter().all(|it| *it == QuickOutcome::Passed)
}

/// Fills in the tests that were not run: as the parent had them, or worse after a limit.
fn completed(mut outcomes: Vec<QuickOutcome>, goal: &Goal, parent: Option<&State>) -> Vec<QuickOutcome> {
    let cut_short = outcomes.last().is_none_or(|last| *last == QuickOutcome::Limited);
    for at in outcomes.len()..goal.failing.len() + goal.passing.len() {
        outcomes.push(match parent {
            Some(parent) if !cut_short => parent.outcomes[at].clone(),
            None if at >= goal.failing.len() => QuickOutcome::Passed,
            _ => QuickOutcome::Limited,
        });
    }
    outcomes
}

/// How near a test came to passing, from 0 to 1.
fn nearness(outcome: &QuickOutcome, test: &Test) -> f64 {
    match outcome {
        QuickOutcome::Passed => 1.0,
        QuickOutcome::Wrong { line, actual } => {
            let alike = test.expected.as_deref().map_or(0.0, |expected| {
                let expected: String = expected.chars().take(200).collect();
                strsim::normalized_levenshtein(actual, &expected) * f64::from(expected.len() > 6)
            });
            // A later assert in the same test means that the earlier ones now hold.
            0.25 + 0.3 * alike - 0.05 * f64::from(actual == "None") + f64::from(*line).min(2000.0) * 1e-4
        }
        QuickOutcome::Crashed { .. } | QuickOutcome::Limited => 0.0,
    }
}

/// The priority from which a candidate's own edits start, if they are worth trying at all.
fn promise(candidate: &Candidate, outcomes: &[QuickOutcome], goal: &Goal) -> Option<f64> {
    let (parent, cost) = (&candidate.from, f64::from(candidate.edit.cost));
    if outcomes == parent.outcomes || outcomes.iter().all(|it| *it == QuickOutcome::Limited) {
        return None;
    }
    let total = |outcomes: &[QuickOutcome]| {
        outcomes.iter().zip(goal.failing.iter().chain(&goal.passing)).map(|(it, test)| nearness(it, test)).sum::<f64>()
    };
    let pairs = || parent.outcomes.iter().zip(outcomes);
    let gain =
        (total(outcomes) - total(&parent.outcomes)) / (outcomes.len() as f64 - total(&parent.outcomes)).max(0.01);
    let loses = pairs().any(|(before, after)| *before == QuickOutcome::Passed && *after != QuickOutcome::Passed);
    let gets_further = pairs().any(|pair| match pair {
        (QuickOutcome::Crashed { line, error }, QuickOutcome::Crashed { line: later, error: other }) => {
            later > line || (later == line && error != other && cost <= 12.0)
        }
        (QuickOutcome::Wrong { line, .. }, QuickOutcome::Wrong { line: later, .. }) => later > line,
        _ => false,
    });
    let credit = match gain {
        _ if gets_further && !loses => gain.max(0.15).sqrt(),
        0.001.. => gain.sqrt() * if loses { 0.6 } else { 1.0 },
        // Two everyday slips can hide each other.
        _ if parent.steps.is_empty() && cost <= 15.0 => -0.2,
        _ => return None,
    };
    Some(parent.priority + cost * (1.0 - 0.9 * credit))
}

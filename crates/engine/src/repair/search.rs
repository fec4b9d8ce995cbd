//! Best-first search over edits.
//!
//! A queue holds two kinds of task, the cheapest first: to try an edit, and to expand a text that was tried into all
//! its own edits. Candidates are run in batches, which grow, so that an everyday slip is found after a few dozen and a
//! deep search still fills the workers. One that passes every case goes to the validator, whose best score then bounds
//! what is still worth trying. One that only comes nearer is expanded, with a credit that makes the edits after it
//! cheaper to reach: that is how a program with several bugs is repaired.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};
use std::rc::Rc;

use testpilot_edits::{Edit, all_edits};
use testpilot_python::{Index, Module, spliced};
use testpilot_report::Error;
use xxhash_rust::xxh3::xxh3_64;

use super::goal::{Goal, Test};
use super::validate::{Repair, RepairStep, Validation, Validator};
use super::variants::Base;
use crate::context::Context;
use crate::runner::{CandidateRunner, QuickOutcome, SandboxInput, TestPlan, Variant};
use crate::source::LineMap;

/// The search is bounded by counts and fuel, never by the clock, so it ends the same way on every machine.
const MAX_CANDIDATES: usize = 7_000;
const MAX_EDITS: usize = 4;
const MAX_EXPANSIONS: usize = 48;
/// Texts with the same outcomes are much alike, so few of them are expanded.
const MAX_EXPANSIONS_PER_OUTCOME: usize = 2;
const FIRST_BATCH: usize = 24;
const LARGEST_BATCH: usize = 1_000;
/// Candidates up to this much costlier than the best repair are still tried, as its rivals.
const RIVAL_MARGIN: f64 = 4.0;
const CHEAPEST_EDIT: f64 = 7.0;
const LEAST_FUEL: u64 = 3_000_000;
/// What pytest itself uses around a test.
const OVERHEAD_FUEL: u64 = 1_300_000;
const SECOND_CHANCES: usize = 10;
const SECOND_CHANCE_FACTOR: u64 = 40;

pub struct Search<'a> {
    pub context: &'a Context<'a>,
    pub sandbox_input: &'a SandboxInput,
    pub candidate_runner: &'a CandidateRunner<'a>,
    /// The file to edit: the program, or one of its modules.
    pub file: &'a str,
    pub text: &'a str,
    pub goal: &'a Goal,
}

/// A text that has been tried and may be worth editing further.
struct State {
    module: Module,
    steps: Vec<RepairStep>,
    cost: i32,
    /// Its cost, less the credit for the progress that it made.
    priority: f64,
    outcomes: Vec<QuickOutcome>,
}

/// One more edit of a state.
#[derive(Clone)]
struct Move {
    from: Rc<State>,
    edit: Edit,
}

enum QueuedTask {
    Try(Move),
    Expand { tried: Move, outcomes: Vec<QuickOutcome>, priority: f64 },
}

#[derive(Default)]
struct Frontier {
    /// Priorities in hundredths, each with its place in `tasks`, which breaks ties.
    order: BinaryHeap<Reverse<(i64, usize)>>,
    tasks: Vec<Option<QueuedTask>>,
    seen_texts: HashSet<u64>,
    expansions: usize,
    expansions_by_outcome: HashMap<Vec<QuickOutcome>, usize>,
}

impl Frontier {
    fn push(&mut self, priority: f64, task: QueuedTask) {
        self.order.push(Reverse(((priority * 100.0) as i64, self.tasks.len())));
        self.tasks.push(Some(task));
    }

    fn pop_up_to(&mut self, bound: f64) -> Option<QueuedTask> {
        let Reverse((priority, at)) = *self.order.peek()?;
        if priority as f64 > bound * 100.0 {
            return None;
        }
        self.order.pop();
        self.tasks[at].take()
    }
}

impl Move {
    fn cost(&self) -> i32 {
        self.from.cost + self.edit.cost
    }

    fn text(&self) -> String {
        spliced(&self.from.module.text, &self.edit.splices)
    }

    fn repair(&self, start: &str) -> Repair {
        let line = LineMap::new(start, &self.from.module.text).original(self.edit.line);
        let mut steps = self.from.steps.clone();
        steps.push(RepairStep { edit: self.edit.clone(), line });
        Repair { text: self.text(), steps, cost: self.cost() }
    }
}

impl Search<'_> {
    pub fn run(&self) -> Result<Validation, Error> {
        let (root, mut plan) = self.root()?;
        let base = Base { file: self.file, module: &root.module, is_program: self.file == self.context.project.name };
        let mut validator = Validator::new(&self.context.runner, self.sandbox_input, &base, self.goal);
        let mut frontier = Frontier::default();
        frontier.seen_texts.insert(xxh3_64(self.text.as_bytes()));
        self.expand(&root, &mut frontier);

        let (mut tried, mut batch_size) = (0, FIRST_BATCH);
        let mut out_of_fuel = Vec::new();
        while tried < MAX_CANDIDATES {
            let batch = self.next_batch(&mut frontier, batch_size, validator.best_score());
            if batch.is_empty() {
                break;
            }
            let mut plausible = Vec::new();
            for (candidate, outcomes) in batch.iter().zip(self.try_all(&base, &batch, &plan)?) {
                if passes_all(&outcomes, &plan) {
                    plausible.push(candidate.repair(self.text));
                } else if passes_until_a_limit(&outcomes) {
                    out_of_fuel.push(candidate.clone());
                }
                self.queue_expansion(candidate, outcomes, &mut frontier);
            }
            validator.validate(plausible)?;
            tried += batch.len();
            batch_size = (batch_size * 2).min(LARGEST_BATCH).min(MAX_CANDIDATES.saturating_sub(tried).max(1));
        }

        // A right repair can need far more fuel than the broken program used.
        out_of_fuel.retain(|candidate| f64::from(candidate.cost()) < validator.best_score());
        out_of_fuel.sort_by_key(Move::cost);
        out_of_fuel.truncate(SECOND_CHANCES);
        for (_, fuel) in &mut plan.tests {
            *fuel = (*fuel * SECOND_CHANCE_FACTOR).min(self.context.runner.fuel);
        }
        let mut plausible = Vec::new();
        for (candidate, outcomes) in out_of_fuel.iter().zip(self.try_all(&base, &out_of_fuel, &plan)?) {
            if passes_all(&outcomes, &plan) {
                plausible.push(candidate.repair(self.text));
            }
        }
        validator.validate(plausible)?;
        tracing::debug!(file = ?self.file, tried, max_cost = self.goal.max_cost, "a search ends");
        Ok(validator.finish())
    }

    /// The unedited text, and the tests to run on each candidate.
    fn root(&self) -> Result<(Rc<State>, TestPlan), Error> {
        let mut plan = self.plan();
        let all_tests = TestPlan { exhaustive: true, ..plan.clone() };
        let outcomes = self.candidate_runner.run(&[Variant::default()], &all_tests)?.remove(0);
        // After a crash, a candidate can make progress without yet passing a case.
        plan.exhaustive =
            outcomes.iter().any(|outcome| matches!(outcome, QuickOutcome::Crashed { .. } | QuickOutcome::Limited));
        let outcomes = completed(outcomes, self.goal, None);
        Ok((
            Rc::new(State { module: Module::new(self.text), steps: Vec::new(), cost: 0, priority: 0.0, outcomes }),
            plan,
        ))
    }

    /// The failing tests first, as they are the likeliest to end a candidate's turn.
    fn plan(&self) -> TestPlan {
        let all = || self.goal.failing.iter().chain(&self.goal.passing);
        let own_fuel = |test: &Test| Some(test.fuel?.saturating_sub(OVERHEAD_FUEL));
        let most = all().filter_map(own_fuel).max().unwrap_or(0);
        let mut tests = Vec::new();
        for test in all() {
            let fuel = LEAST_FUEL + 4 * own_fuel(test).unwrap_or(most) + most.min(50 * LEAST_FUEL);
            tests.push((test.node_id.clone(), fuel.min(self.context.runner.fuel)));
        }
        TestPlan { tests, targets: self.goal.failing.len(), exhaustive: false }
    }

    fn next_batch(&self, frontier: &mut Frontier, size: usize, best_score: f64) -> Vec<Move> {
        let bound = best_score + RIVAL_MARGIN;
        let mut batch = Vec::new();
        while batch.len() < size
            && let Some(task) = frontier.pop_up_to(bound)
        {
            match task {
                QueuedTask::Try(candidate) => {
                    if f64::from(candidate.cost()) <= bound
                        && frontier.seen_texts.insert(xxh3_64(candidate.text().as_bytes()))
                    {
                        batch.push(candidate);
                    }
                }
                QueuedTask::Expand { tried, outcomes, priority } => {
                    if frontier.expansions < MAX_EXPANSIONS && f64::from(tried.cost()) + CHEAPEST_EDIT <= best_score {
                        let Repair { text, steps, cost } = tried.repair(self.text);
                        self.expand(
                            &Rc::new(State { module: Module::new(text), steps, cost, priority, outcomes }),
                            frontier,
                        );
                        frontier.expansions += 1;
                    }
                }
            }
        }
        batch
    }

    fn try_all(&self, base: &Base, candidates: &[Move], plan: &TestPlan) -> Result<Vec<Vec<QuickOutcome>>, Error> {
        let variants: Vec<Variant> =
            candidates.iter().map(|next| base.variant(&next.from.module, &next.edit)).collect();
        let outcomes = self.candidate_runner.run(&variants, plan)?;
        self.context.progress.add_candidates(candidates.len());
        Ok(outcomes)
    }

    fn queue_expansion(&self, tried: &Move, outcomes: Vec<QuickOutcome>, frontier: &mut Frontier) {
        let outcomes = completed(outcomes, self.goal, Some(&tried.from));
        let Some(priority) = priority_of_next_edits(tried, &outcomes, self.goal) else { return };
        let times_queued = frontier.expansions_by_outcome.entry(outcomes.clone()).or_default();
        if *times_queued < MAX_EXPANSIONS_PER_OUTCOME && tried.from.steps.len() + 1 < MAX_EDITS {
            *times_queued += 1;
            frontier.push(priority + CHEAPEST_EDIT, QueuedTask::Expand { tried: tried.clone(), outcomes, priority });
        }
    }

    fn expand(&self, state: &Rc<State>, frontier: &mut Frontier) {
        let index = Index::new(&state.module);
        let lines = LineMap::new(self.text, &state.module.text);
        let mut localization = self.goal.localization.clone();
        if !state.steps.is_empty() {
            localization.stopped_at.clear();
            for outcome in &state.outcomes {
                if let QuickOutcome::Crashed { line, .. } = outcome {
                    localization.stopped_at.insert(lines.original(*line));
                }
            }
        }
        let extra_cost = |statement| localization.extra_cost(&index, statement, &|line| lines.original(line));
        for edit in all_edits(&index, &self.goal.edit_context, &extra_cost) {
            if state.cost + edit.cost <= self.goal.max_cost {
                frontier
                    .push(state.priority + f64::from(edit.cost), QueuedTask::Try(Move { from: state.clone(), edit }));
            }
        }
    }
}

fn passes_all(outcomes: &[QuickOutcome], plan: &TestPlan) -> bool {
    outcomes.len() == plan.tests.len() && outcomes.iter().all(|outcome| *outcome == QuickOutcome::Passed)
}

fn passes_until_a_limit(outcomes: &[QuickOutcome]) -> bool {
    let [before @ .., QuickOutcome::Limited] = outcomes else { return false };
    before.iter().all(|outcome| *outcome == QuickOutcome::Passed)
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

/// The priority from which a candidate's own edits start, if they are worth trying at all. The larger the share of the
/// remaining distance that it covered, the more of its cost is forgiven.
fn priority_of_next_edits(candidate: &Move, outcomes: &[QuickOutcome], goal: &Goal) -> Option<f64> {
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

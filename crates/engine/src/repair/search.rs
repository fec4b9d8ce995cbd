//! Best-first search over edits.
//!
//! Candidates are run in batches, which grow, so that an everyday slip is found after a few dozen and a deep search
//! still fills the workers. One that passes every case goes to the validator, whose best score then bounds what is still
//! worth trying. One that only comes nearer is expanded, with a credit that makes the edits after it cheaper to reach:
//! that is how a program with several bugs is repaired. Once the first batch has failed, the cases are traced. Their
//! values then rule candidates out without a run, and synthesis adds others.

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use testpilot_edits::{Edit, Recording, all_edits, is_ruled_out, names_to_record, synthesize};
use testpilot_report::Error;
use xxhash_rust::xxh3::xxh3_64;

use super::confidence::Choice;
use super::frontier::{Frontier, Move, State, Task};
use super::goal::{Goal, Test};
use super::localization::FaultLocalization;
use super::progress::{completed, passes_all, passes_until_a_limit, priority_of_next_edits};
use super::recording::Recorder;
use super::steps::Repair;
use super::validate::Validator;
use super::variants::Base;
use crate::context::Context;
use crate::program::Parsed;
use crate::runner::{CandidateRunner, QuickOutcome, TestPlan, Variant};
use crate::source::LineMap;
use crate::test_run::TestRun;

/// The searches of one run share this much. They are bounded by fuel and never by the clock, so they end the same
/// way on every machine.
const SEARCH_FUEL: u64 = 8_000_000_000;
/// A search has at least this much, however many came before it.
const LEAST_SEARCH_FUEL: u64 = SEARCH_FUEL / 5;
/// A slow program gets more, so that it still has this many candidates, up to a limit.
const LEAST_CANDIDATES: u64 = 300;
const MOST_SEARCH_FUEL: u64 = 3 * SEARCH_FUEL;
const MAX_EDITS: usize = 4;
const MAX_EXPANSIONS: usize = 48;
/// Edits of one line with the same outcomes are much alike, so few of them are expanded.
const MAX_EXPANSIONS_PER_OUTCOME: usize = 2;
const MAX_SYNTHESES: usize = 3;
/// How many of the most suspicious statements are edited first, edited after that, and synthesised.
const MAX_FIRST_STATEMENTS: usize = 200;
const MAX_LATER_STATEMENTS: usize = 60;
const MAX_SYNTHESIZED_STATEMENTS: usize = 24;
const FIRST_BATCH: usize = 24;
const LARGEST_BATCH: usize = 500;
const CHEAPEST_EDIT: f64 = 7.0;
/// Unless a case expects an error, for which a guard costs less.
const CHEAPEST_SYNTHESIS: f64 = 15.0;
const LEAST_FUEL: u64 = 3_000_000;
/// What pytest itself uses around a test.
const OVERHEAD_FUEL: u64 = 1_300_000;
const SECOND_CHANCES: usize = 6;
const SECOND_CHANCE_FACTOR: u64 = 40;

pub struct Search<'a> {
    pub context: &'a Context<'a>,
    pub run: &'a TestRun<'a>,
    pub candidate_runner: &'a CandidateRunner<'a>,
    /// The file to edit: the program, or one of its modules.
    pub file: &'a str,
    pub text: &'a str,
    pub goal: &'a Goal,
    /// A model's patch, which passes the cases. It competes with the edits, and bounds how deep they are searched.
    pub proposed: Option<&'a Repair>,
}

#[derive(Default)]
struct Work {
    frontier: Frontier,
    seen_texts: HashSet<u64>,
    expansions: usize,
    expansions_by_outcome: HashMap<(u32, Vec<QuickOutcome>), usize>,
    syntheses: usize,
    tried: usize,
}

impl Search<'_> {
    pub fn run(&self) -> Result<Option<Choice>, Error> {
        let spent_before = self.candidate_runner.fuel_spent();
        let spent = || self.candidate_runner.fuel_spent() - spent_before;
        let (root, mut plan) = self.root()?;
        let base =
            Base { file: self.file, module: root.parsed.module(), is_program: self.file == self.context.project.name };
        let mut validator = Validator::new(self.context, &self.run.sandbox_input, &base, self.goal).comparing();
        validator.validate(self.proposed.into_iter().cloned().collect())?;
        let mut work = Work::default();
        work.seen_texts.insert(xxh3_64(self.text.as_bytes()));
        self.expand(&root, &mut work);

        let (budget, mut batch_size) = (self.budget(), FIRST_BATCH);
        let mut out_of_fuel = Vec::new();
        while spent() < budget {
            let batch = self.next_batch(&base, &mut work, batch_size, validator.bound())?;
            if batch.is_empty() {
                break;
            }
            let (mut plausible, before_batch) = (Vec::new(), spent());
            for (candidate, outcomes) in batch.iter().zip(self.try_all(&base, &batch, &plan)?) {
                if passes_all(&outcomes, &plan) {
                    plausible.push(candidate.repair(self.text));
                } else if passes_until_a_limit(&outcomes) {
                    out_of_fuel.push(candidate.clone());
                }
                self.queue_expansion(candidate, outcomes, &mut work);
            }
            work.tried += batch.len();
            validator.validate(plausible)?;
            if !validator.has_a_repair() {
                self.recording(&base, &root)?;
            }
            let each = (spent() - before_batch) / batch.len() as u64;
            let affordable = budget.saturating_sub(spent()) / each.max(1);
            batch_size = (batch_size * 2).min(LARGEST_BATCH).min(affordable as usize + 1);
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
        self.context.progress.add_search_fuel(spent());
        tracing::debug!(file = ?self.file, work.tried, fuel = spent(), max_cost = self.goal.max_cost, "a search ends");
        Ok(validator.choose(work.tried))
    }

    fn budget(&self) -> u64 {
        let cheapest = self.goal.tests.first().and_then(|test| test.fuel).unwrap_or(0);
        let left = SEARCH_FUEL.saturating_sub(self.context.progress.search_fuel()).max(LEAST_SEARCH_FUEL);
        left.max(
            (LEAST_CANDIDATES * cheapest).min(MOST_SEARCH_FUEL.saturating_sub(self.context.progress.search_fuel())),
        )
    }

    /// The unedited text, and the tests to run on each candidate.
    fn root(&self) -> Result<(Rc<State>, TestPlan), Error> {
        let mut plan = self.plan();
        let all_tests = TestPlan { targets: plan.tests.len(), screen: plan.tests.len(), ..plan.clone() };
        let outcomes = self.candidate_runner.run(&[Variant::default()], &all_tests)?.remove(0);
        // After a crash, a candidate can make progress without yet passing a case.
        if outcomes.iter().any(|outcome| matches!(outcome, QuickOutcome::Crashed { .. } | QuickOutcome::Limited)) {
            plan.targets = plan.screen;
        }
        let (parsed, outcomes) = (Parsed::of(self.text), completed(outcomes, self.goal, None));
        Ok((
            Rc::new(State { parsed, steps: Vec::new(), cost: 0, priority: 0.0, outcomes, recording: OnceCell::new() }),
            plan,
        ))
    }

    fn plan(&self) -> TestPlan {
        let goal = self.goal;
        let own_fuel = |test: &Test| Some(test.fuel?.saturating_sub(OVERHEAD_FUEL));
        let most = goal.tests[..goal.screen].iter().filter_map(own_fuel).max().unwrap_or(0);
        let mut tests = Vec::new();
        for test in &goal.tests {
            let fuel = LEAST_FUEL + 4 * own_fuel(test).unwrap_or(most) + most.min(50 * LEAST_FUEL);
            tests.push((test.node_id.clone(), fuel.min(self.context.runner.fuel)));
        }
        TestPlan { tests, targets: goal.failing_in_screen, screen: goal.screen, is_script: goal.is_script }
    }

    fn next_batch(&self, base: &Base, work: &mut Work, size: usize, bound: f64) -> Result<Vec<Move>, Error> {
        let (mut batch, mut ruled_out) = (Vec::new(), 0);
        while batch.len() < size
            && let Some(task) = work.frontier.pop_up_to(bound)
        {
            match task {
                Task::Try(candidate) if f64::from(candidate.cost()) > bound => {}
                Task::Try(candidate) if !work.seen_texts.insert(xxh3_64(candidate.text().as_bytes())) => {}
                Task::Try(candidate) => match candidate.from.recording.get() {
                    Some(recording) if is_ruled_out(candidate.from.parsed.index(), recording, &candidate.edit) => {
                        ruled_out += 1
                    }
                    _ => batch.push(candidate),
                },
                Task::Expand { tried, outcomes, priority } => {
                    if work.expansions < MAX_EXPANSIONS && f64::from(tried.cost()) + CHEAPEST_EDIT <= bound {
                        let Repair { text, steps, cost, .. } = tried.repair(self.text);
                        let state = State {
                            parsed: Parsed::of(&text),
                            steps,
                            cost,
                            priority,
                            outcomes,
                            recording: OnceCell::new(),
                        };
                        self.expand(&Rc::new(state), work);
                        work.expansions += 1;
                    }
                }
                Task::Synthesize(state) => {
                    if work.syntheses < MAX_SYNTHESES && f64::from(state.cost) + CHEAPEST_EDIT <= bound {
                        ruled_out += self.synthesize(base, &state, work)?;
                        work.syntheses += 1;
                    }
                }
            }
        }
        self.context.progress.add_ruled_out(ruled_out);
        Ok(batch)
    }

    fn try_all(&self, base: &Base, candidates: &[Move], plan: &TestPlan) -> Result<Vec<Vec<QuickOutcome>>, Error> {
        let variants: Vec<Variant> =
            candidates.iter().map(|next| base.variant(next.from.parsed.module(), &next.edit)).collect();
        let outcomes = self.candidate_runner.run(&variants, plan)?;
        self.context.progress.add_candidates(candidates.len());
        Ok(outcomes)
    }

    fn queue_expansion(&self, tried: &Move, outcomes: Vec<QuickOutcome>, work: &mut Work) {
        let outcomes = completed(outcomes, self.goal, Some(&tried.from));
        let Some(priority) = priority_of_next_edits(tried, &outcomes, self.goal) else { return };
        let times_queued = work.expansions_by_outcome.entry((tried.edit.line, outcomes.clone())).or_default();
        if *times_queued < MAX_EXPANSIONS_PER_OUTCOME && tried.from.steps.len() + 1 < MAX_EDITS {
            *times_queued += 1;
            work.frontier.push(priority + CHEAPEST_EDIT, Task::Expand { tried: tried.clone(), outcomes, priority });
        }
    }

    /// What editing each statement of the state costs on top of the edit itself, for the `most` that cost least.
    fn suspicion(&self, state: &State, most: usize) -> Vec<Option<i32>> {
        let index = state.parsed.index();
        let lines = LineMap::new(self.text, &index.module.text);
        let mut localization: FaultLocalization = self.goal.localization.clone();
        if !state.steps.is_empty() {
            localization.stopped_at.clear();
            for outcome in &state.outcomes {
                if let QuickOutcome::Crashed { line, .. } = outcome {
                    localization.stopped_at.insert(lines.original(*line));
                }
            }
        }
        let extra_cost = |at| localization.extra_cost(index, at, &|line| lines.original(line));
        let mut suspicion: Vec<_> = (0..index.statements.len()).map(extra_cost).collect();
        let mut ranked: Vec<usize> = (0..suspicion.len()).rev().filter(|at| suspicion[*at].is_some()).collect();
        ranked.sort_by_key(|at| suspicion[*at]);
        for at in ranked.into_iter().skip(most) {
            suspicion[at] = None;
        }
        suspicion
    }

    fn expand(&self, state: &Rc<State>, work: &mut Work) {
        let suspicion =
            self.suspicion(state, if state.steps.is_empty() { MAX_FIRST_STATEMENTS } else { MAX_LATER_STATEMENTS });
        self.queue(state, all_edits(state.parsed.index(), &self.goal.edit_context, &|at| suspicion[at]), work);
        let cheapest = if self.goal.edit_context.errors.is_empty() { CHEAPEST_SYNTHESIS } else { CHEAPEST_EDIT };
        work.frontier.push(state.priority + cheapest, Task::Synthesize(state.clone()));
    }

    fn queue(&self, state: &Rc<State>, edits: Vec<Edit>, work: &mut Work) {
        for edit in edits.into_iter().filter(|edit| state.cost + edit.cost <= self.goal.max_cost) {
            work.frontier.push(state.priority + f64::from(edit.cost), Task::Try(Move { from: state.clone(), edit }));
        }
    }

    /// Gives how many expressions the recorded values ruled out.
    fn synthesize(&self, base: &Base, state: &Rc<State>, work: &mut Work) -> Result<usize, Error> {
        let (recording, suspicion) = (self.recording(base, state)?, self.suspicion(state, MAX_SYNTHESIZED_STATEMENTS));
        let found = synthesize(state.parsed.index(), &self.goal.edit_context, recording, &|at| suspicion[at]);
        self.queue(state, found.edits, work);
        Ok(found.ruled_out)
    }

    fn recording<'s>(&self, base: &Base, state: &'s State) -> Result<&'s Recording, Error> {
        if let Some(recording) = state.recording.get() {
            return Ok(recording);
        }
        let (index, suspicion) = (state.parsed.index(), self.suspicion(state, MAX_SYNTHESIZED_STATEMENTS));
        let variant = if state.steps.is_empty() { Variant::default() } else { base.whole(index.module.text.clone()) };
        let recorder =
            Recorder { run: self.run, candidate_runner: self.candidate_runner, file: self.file, index, variant };
        let recording =
            recorder.record_for_search(self.goal, &state.outcomes, &names_to_record(index, &|at| suspicion[at]))?;
        Ok(state.recording.get_or_init(|| recording))
    }
}

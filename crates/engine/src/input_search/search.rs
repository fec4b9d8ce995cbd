//! The search for one target's inputs: what to try next, and what to keep.

use std::collections::{BTreeSet, HashMap};

use fastrand::Rng;

use super::features::{Feature, RunOutcome, Trial};
use super::{ChosenInput, Effort};
use crate::coverage::{Map, Reach};
use crate::inputs::{Input, Target, Varier, inputs_like, size, smaller};
use testpilot_python::{Index, listed};
use testpilot_report::Subject;

const LIKE_EXAMPLES: usize = 6;
const KEPT_LIKE_EXAMPLES: usize = 2;
const MAX_EXAMPLES: usize = 20;
const MAX_EDGES: usize = 14;
/// Inputs that reach no new line or branch, but show something else.
const MAX_CURIOSITIES: usize = 6;
const MAX_INPUT_BYTES: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Typical,
    Edge,
    /// It shows something that the others do not.
    Found,
}

pub struct InputSearch {
    pub target: Target,
    /// The inputs of the cases that there are already.
    examples: Vec<Input>,
    /// The types of the inputs are known, from examples or from the program's own calls.
    is_typed: bool,
    /// A condition over the result. The hunt is then for one input that makes it false.
    claim: Option<String>,
    edges: Option<Vec<Vec<Input>>>,
    candidate_runner: Vec<Trial>,
    by_subject: HashMap<Subject, usize>,
    /// The trials that showed something first, which later inputs are made from.
    parents: Vec<usize>,
    seen: BTreeSet<Feature>,
    chosen: Vec<Chosen>,
    random: Rng,
}

struct Chosen {
    trial: usize,
    role: Role,
    /// What it was chosen for, which a smaller input has to show too.
    shows: BTreeSet<Feature>,
}

impl InputSearch {
    /// `likely` are inputs that no case has, such as those of the program's own calls.
    pub fn new(mut target: Target, mut examples: Vec<Input>, likely: Vec<Input>) -> Self {
        examples.truncate(MAX_EXAMPLES);
        let known = [examples.clone(), likely.clone()].concat();
        if !known.is_empty() && target.name.is_some() {
            let guesses = if examples.is_empty() { std::mem::take(&mut target.typical) } else { Vec::new() };
            let is_alike = |guess: &Input| guess.iter().zip(&known[0]).all(|(one, other)| one.has_type_of(other));
            target.typical =
                [likely, guesses.into_iter().filter(is_alike).collect(), inputs_like(&known, LIKE_EXAMPLES)].concat();
        }
        Self {
            is_typed: !known.is_empty(),
            target,
            examples,
            claim: None,
            edges: None,
            candidate_runner: Vec::new(),
            by_subject: HashMap::new(),
            parents: Vec::new(),
            seen: BTreeSet::new(),
            chosen: Vec::new(),
            random: Rng::with_seed(1),
        }
    }

    pub fn against(self, condition: &str) -> Self {
        Self { claim: Some(condition.to_owned()), ..self }
    }

    /// How many inputs gave a result.
    pub fn returned(&self) -> usize {
        self.candidate_runner.iter().filter(|it| it.outcome == RunOutcome::Returns).count()
    }

    pub fn tried(&self) -> usize {
        self.candidate_runner.len()
    }

    pub fn examples(&self) -> &[Input] {
        &self.examples
    }

    /// What is run. A claim sees the arguments as they were before the call.
    pub fn subject(&self, input: &Input) -> Subject {
        match (self.target.subject(input), &self.claim) {
            (Subject::Call { call }, Some(claim)) => {
                let names =
                    listed(self.target.slots.iter().map(|slot| slot.name.as_str()).filter(|name| *name != "result"));
                let values =
                    self.target.slots.iter().zip(input).filter(|(slot, _)| slot.name != "result").map(|it| it.1);
                Subject::Call {
                    call: format!("(lambda result, {names}: True if ({claim}) else False)({call}, {})", listed(values)),
                }
            }
            (plain, _) => plain,
        }
    }

    fn counterexample(&self) -> Option<Chosen> {
        let shows = BTreeSet::from([Feature::Gives("False".into())]);
        let refuting =
            (0..self.candidate_runner.len()).filter(|at| shows.is_subset(&self.candidate_runner[*at].features));
        let trial = refuting.min_by_key(|at| size(&self.candidate_runner[*at].input))?;
        Some(Chosen { trial, role: Role::Found, shows })
    }

    pub(super) fn has_tried(&self, subject: &Subject) -> bool {
        self.by_subject.contains_key(subject)
    }

    pub(super) fn learn(&mut self, subject: Subject, trial: Trial) {
        if trial.counts() && !trial.features.is_subset(&self.seen) {
            self.seen.extend(trial.features.iter().cloned());
            self.parents.push(self.candidate_runner.len());
        }
        self.by_subject.insert(subject, self.candidate_runner.len());
        self.candidate_runner.push(trial);
    }

    pub(super) fn seeds(&self) -> Vec<Input> {
        [&self.examples[..], &self.target.typical].concat()
    }

    pub(super) fn next_inputs(&mut self, index: &Index, map: &Map, effort: Effort) -> Vec<Input> {
        if self.candidate_runner.iter().filter(|it| it.outcome == RunOutcome::Stuck).count() >= effort.stuck_inputs {
            return Vec::new();
        }
        let mut inputs = Vec::new();
        let returning = self.candidate_runner.iter().find(|it| it.outcome == RunOutcome::Returns);
        if let (None, Some(base)) = (&self.edges, returning) {
            let edges = self.edges.insert(self.target.edges(&base.input));
            edges.truncate(MAX_EDGES);
            inputs = edges.concat();
        }
        let is_done = if self.claim.is_some() { self.counterexample().is_some() } else { self.has_covered(index, map) };
        if !self.candidate_runner.is_empty() && !is_done {
            for _ in 0..effort.inputs_per_round {
                inputs.push(self.invent());
            }
        }
        inputs.retain(|it| self.target.admits(it) && size(it).0 <= MAX_INPUT_BYTES);
        inputs
    }

    /// Whether it has been everywhere in the target, and in the functions that the target calls.
    fn has_covered(&self, index: &Index, map: &Map) -> bool {
        let mut reach = Reach::default();
        for feature in &self.seen {
            match feature {
                Feature::Line(line) => reach.lines.insert(*line),
                Feature::Arm(arm) => reach.arms.insert(*arm),
                _ => false,
            };
        }
        let entered = reach.lines.iter().filter_map(|line| index.function_at(*line)).map(Some);
        let functions: BTreeSet<_> = entered.chain([self.target.name.as_deref()]).collect();
        let shares = functions.into_iter().map(|function| map.shares(function, &reach));
        self.edges.is_some() && shares.flat_map(|it| [it.lines, it.branches]).all(|it| it.covered == it.total)
    }

    fn invent(&mut self) -> Input {
        let random = &mut self.random;
        // The latest discoveries are the nearest to what is still missing.
        let recent = &self.parents[self.parents.len().saturating_sub(if random.bool() { 3 } else { usize::MAX })..];
        let parent = random.choice(recent).copied().unwrap_or_else(|| random.usize(..self.candidate_runner.len()));
        let mut input = self.candidate_runner[parent].input.clone();
        let is_script = self.target.name.is_none();
        let is_lost = self.edges.is_none() && random.bool();
        if !self.is_typed && !is_script && (is_lost || random.u8(..12) == 0) {
            let (shared, turn, each) = (random.usize(..), random.usize(..3), random.bool());
            for (at, value) in input.iter_mut().enumerate() {
                if random.u8(..4) > 0 {
                    *value = Target::of_some_type(if each { random.usize(..) } else { shared }, turn, at);
                }
            }
            return input;
        }
        for _ in 0..[1, 1, 1, 2, 2, 3, 5][random.usize(..7)] {
            let as_list = is_script && !input.is_empty() && random.u8(..3) == 0;
            let mut varier = Varier { constants: &self.target.constants, input: &input, random };
            input = if as_list { varier.items(&input) } else { varier.one_of(&input) };
        }
        input
    }

    fn trial_of(&self, input: &Input) -> Option<usize> {
        self.by_subject.get(&self.subject(input)).copied()
    }

    /// A few typical inputs, the edges, and then the smallest that add something.
    pub(super) fn choose(&mut self) {
        if self.claim.is_some() {
            self.chosen = Vec::from_iter(self.counterexample());
            return;
        }
        let examples: Vec<_> = self.examples.iter().filter_map(|it| self.trial_of(it)).collect();
        let mut picked: Vec<_> = self.typical_trials(&examples).into_iter().map(|at| (at, Role::Typical)).collect();
        for group in self.edges.iter().flatten() {
            let tried: Vec<_> = group.iter().filter_map(|it| self.trial_of(it)).collect();
            let differs = |at: &&usize| {
                **at == tried[0] || self.candidate_runner[**at].features != self.candidate_runner[tried[0]].features
            };
            let edges =
                tried.iter().filter(differs).filter(|at| self.candidate_runner[**at].outcome != RunOutcome::WrongType);
            picked.extend(edges.map(|at| (*at, Role::Edge)));
        }
        let mut others: Vec<_> =
            (0..self.candidate_runner.len()).filter(|at| self.candidate_runner[*at].counts()).collect();
        others.sort_by_cached_key(|at| (self.candidate_runner[*at].outcome, size(&self.candidate_runner[*at].input)));
        picked.extend(others.into_iter().map(|at| (at, Role::Found)));

        let candidate_runner = &self.candidate_runner;
        let features_of =
            |at: usize| candidate_runner[at].features.iter().filter(move |_| candidate_runner[at].counts()).cloned();
        let mut shown: BTreeSet<_> = examples.iter().flat_map(|at| features_of(*at)).collect();
        let (mut chosen, mut curiosities) = (Vec::new(), 0);
        for (trial, role) in picked.into_iter().filter(|(at, _)| !examples.contains(at)) {
            let shows: BTreeSet<_> = features_of(trial).filter(|it| !shown.contains(it)).collect();
            let is_needed =
                role != Role::Found || shows.iter().any(|it| !matches!(it, Feature::Turn(_) | Feature::Raises(..)));
            curiosities += usize::from(!is_needed && !shows.is_empty());
            if is_needed || !shows.is_empty() && curiosities <= MAX_CURIOSITIES {
                shown.extend(shows.iter().cloned());
                chosen.push(Chosen { trial, role, shows });
            }
        }
        self.chosen = chosen;
    }

    /// If no input at all fits, the first guesses stay, so that the user hears of it.
    fn typical_trials(&self, examples: &[usize]) -> Vec<usize> {
        let mut found: Vec<_> = self.target.typical.iter().filter_map(|it| self.trial_of(it)).collect();
        let returning = self.candidate_runner.iter().position(|it| it.outcome == RunOutcome::Returns);
        found.retain(|at| {
            !examples.contains(at)
                && (returning.is_none() || self.candidate_runner[*at].outcome != RunOutcome::WrongType)
        });
        // The same failure twice teaches nothing.
        let mut failures = BTreeSet::new();
        found.retain(|at| {
            self.candidate_runner[*at].outcome == RunOutcome::Returns
                || failures.insert(&self.candidate_runner[*at].features)
        });
        found.truncate(if examples.is_empty() { crate::inputs::TURNS } else { KEPT_LIKE_EXAMPLES });
        let has_result =
            found.iter().chain(examples).any(|at| self.candidate_runner[*at].outcome == RunOutcome::Returns);
        returning.filter(|_| !has_result).into_iter().chain(found).collect()
    }

    pub(super) fn smaller_inputs(&mut self, effort: Effort) -> Vec<Input> {
        self.take_smaller();
        let found = self.chosen.iter().filter(|it| it.role == Role::Found);
        let untried = |it: &Chosen| {
            let all = self.smaller_than(it.trial).into_iter().filter(|input| self.trial_of(input).is_none());
            all.take(effort.inputs_per_round / 3).collect::<Vec<_>>()
        };
        found.flat_map(untried).collect()
    }

    fn smaller_than(&self, trial: usize) -> Vec<Input> {
        let mut inputs = smaller(&self.candidate_runner[trial].input, self.target.name.is_none());
        inputs.retain(|it| self.target.admits(it));
        inputs
    }

    fn take_smaller(&mut self) {
        for at in 0..self.chosen.len() {
            while let Chosen { trial, role: Role::Found, shows } = &self.chosen[at] {
                let will_do = |other: &usize| {
                    self.candidate_runner[*other].outcome == self.candidate_runner[*trial].outcome
                        && shows.is_subset(&self.candidate_runner[*other].features)
                };
                match self.smaller_than(*trial).iter().filter_map(|it| self.trial_of(it)).find(will_do) {
                    Some(smaller) => self.chosen[at].trial = smaller,
                    None => break,
                }
            }
        }
    }

    pub(super) fn picks(&mut self) -> Vec<ChosenInput> {
        self.take_smaller();
        let mut seen = BTreeSet::new();
        let chosen = |Chosen { trial, role, shows }: &Chosen| {
            let adds_coverage = shows.iter().any(|it| matches!(it, Feature::Line(_) | Feature::Arm(_)));
            let Trial { input, outcome, .. } = &self.candidate_runner[*trial];
            ChosenInput {
                subject: self.target.subject(input),
                input: input.clone(),
                role: *role,
                outcome: *outcome,
                adds_coverage,
            }
        };
        self.chosen.iter().filter(|it| seen.insert(it.trial)).map(chosen).collect()
    }
}

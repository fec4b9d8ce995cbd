//! The search for one target's inputs: what to try next, and what to keep.

use std::collections::{BTreeSet, HashMap};

use fastrand::Rng;

use super::effort::Effort;
use super::features::{Feature, RunOutcome, TriedInput};
use crate::coverage::{Map, Reach};
use crate::inputs::{Input, Target, Varier, inputs_like, size, smaller};
use testpilot_python::{Index, listed};
use testpilot_report::Subject;

const LIKE_EXAMPLES: usize = 6;
const KEPT_LIKE_EXAMPLES: usize = 2;
const MAX_EXAMPLES: usize = 20;
const MAX_EDGES: usize = 14;
/// Inputs that reach no new line or branch, but show something else.
const MAX_EXTRA_INPUTS: usize = 6;
const MAX_INPUT_BYTES: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Typical,
    Edge,
    /// It shows something that the others do not.
    Found,
}

/// An input worth keeping.
pub struct ChosenInput {
    pub input: Input,
    pub subject: Subject,
    pub role: Role,
    pub outcome: RunOutcome,
    /// It reaches a line or a branch that no earlier choice does.
    pub adds_coverage: bool,
}

pub struct InputSearch {
    pub target: Target,
    /// The inputs of the cases that there are already.
    examples: Vec<Input>,
    /// The types of the inputs are known, from examples or from the program's own calls.
    is_typed: bool,
    /// A condition over the result. The search is then for one input that makes it false.
    claim: Option<String>,
    edges: Option<Vec<Vec<Input>>>,
    tried: Vec<TriedInput>,
    by_subject: HashMap<Subject, usize>,
    /// The positions of the inputs that showed something first, which later inputs are made from.
    parents: Vec<usize>,
    seen: BTreeSet<Feature>,
    chosen: Vec<Chosen>,
    random: Rng,
}

struct Chosen {
    /// Among the tried inputs.
    position: usize,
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
            tried: Vec::new(),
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
        self.tried.iter().filter(|it| it.outcome == RunOutcome::Returns).count()
    }

    pub fn tried(&self) -> usize {
        self.tried.len()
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
        let refuting = (0..self.tried.len()).filter(|at| shows.is_subset(&self.tried[*at].features));
        let position = refuting.min_by_key(|at| size(&self.tried[*at].input))?;
        Some(Chosen { position, role: Role::Found, shows })
    }

    pub(super) fn has_tried(&self, subject: &Subject) -> bool {
        self.by_subject.contains_key(subject)
    }

    pub(super) fn learn(&mut self, subject: Subject, tried: TriedInput) {
        if tried.could_be_a_case() && !tried.features.is_subset(&self.seen) {
            self.seen.extend(tried.features.iter().cloned());
            self.parents.push(self.tried.len());
        }
        self.by_subject.insert(subject, self.tried.len());
        self.tried.push(tried);
    }

    pub(super) fn seeds(&self) -> Vec<Input> {
        [&self.examples[..], &self.target.typical].concat()
    }

    pub(super) fn next_inputs(&mut self, index: &Index, map: &Map, effort: Effort) -> Vec<Input> {
        if self.tried.iter().filter(|it| it.outcome == RunOutcome::Stuck).count() >= effort.stuck_inputs {
            return Vec::new();
        }
        let mut inputs = Vec::new();
        let returning = self.tried.iter().find(|it| it.outcome == RunOutcome::Returns);
        if let (None, Some(base)) = (&self.edges, returning) {
            let edges = self.edges.insert(self.target.edges(&base.input));
            edges.truncate(MAX_EDGES);
            inputs = edges.concat();
        }
        let is_done = if self.claim.is_some() { self.counterexample().is_some() } else { self.has_covered(index, map) };
        if !self.tried.is_empty() && !is_done {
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
        let parent = random.choice(recent).copied().unwrap_or_else(|| random.usize(..self.tried.len()));
        let mut input = self.tried[parent].input.clone();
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

    fn position_of(&self, input: &Input) -> Option<usize> {
        self.by_subject.get(&self.subject(input)).copied()
    }

    /// A few typical inputs, the edges, and then the smallest that add something.
    pub(super) fn choose(&mut self) {
        if self.claim.is_some() {
            self.chosen = Vec::from_iter(self.counterexample());
            return;
        }
        let examples: Vec<_> = self.examples.iter().filter_map(|it| self.position_of(it)).collect();
        let mut shortlist: Vec<_> =
            self.typical_positions(&examples).into_iter().map(|at| (at, Role::Typical)).collect();
        for group in self.edges.iter().flatten() {
            let tried: Vec<_> = group.iter().filter_map(|it| self.position_of(it)).collect();
            let differs = |at: &&usize| **at == tried[0] || self.tried[**at].features != self.tried[tried[0]].features;
            let edges = tried.iter().filter(differs).filter(|at| self.tried[**at].outcome != RunOutcome::WrongType);
            shortlist.extend(edges.map(|at| (*at, Role::Edge)));
        }
        let mut others: Vec<_> = (0..self.tried.len()).filter(|at| self.tried[*at].could_be_a_case()).collect();
        others.sort_by_cached_key(|at| (self.tried[*at].outcome, size(&self.tried[*at].input)));
        shortlist.extend(others.into_iter().map(|at| (at, Role::Found)));

        let features_of = |at: usize| {
            let tried = &self.tried[at];
            if tried.could_be_a_case() { tried.features.clone() } else { BTreeSet::new() }
        };
        let mut shown: BTreeSet<_> = examples.iter().flat_map(|at| features_of(*at)).collect();
        let (mut chosen, mut extras) = (Vec::new(), 0);
        for (position, role) in shortlist.into_iter().filter(|(at, _)| !examples.contains(at)) {
            let shows: BTreeSet<_> = features_of(position).into_iter().filter(|it| !shown.contains(it)).collect();
            let is_needed =
                role != Role::Found || shows.iter().any(|it| !matches!(it, Feature::Turn(_) | Feature::Raises(..)));
            extras += usize::from(!is_needed && !shows.is_empty());
            if is_needed || !shows.is_empty() && extras <= MAX_EXTRA_INPUTS {
                shown.extend(shows.iter().cloned());
                chosen.push(Chosen { position, role, shows });
            }
        }
        self.chosen = chosen;
    }

    /// If no input at all fits, the first guesses stay, so that the user hears of it.
    fn typical_positions(&self, examples: &[usize]) -> Vec<usize> {
        let mut found: Vec<_> = self.target.typical.iter().filter_map(|it| self.position_of(it)).collect();
        let returning = self.tried.iter().position(|it| it.outcome == RunOutcome::Returns);
        found.retain(|at| {
            !examples.contains(at) && (returning.is_none() || self.tried[*at].outcome != RunOutcome::WrongType)
        });
        // The same failure twice teaches nothing.
        let mut failures = BTreeSet::new();
        found.retain(|at| self.tried[*at].outcome == RunOutcome::Returns || failures.insert(&self.tried[*at].features));
        found.truncate(if examples.is_empty() { crate::inputs::TURNS } else { KEPT_LIKE_EXAMPLES });
        let has_result = found.iter().chain(examples).any(|at| self.tried[*at].outcome == RunOutcome::Returns);
        if !has_result && let Some(position) = returning {
            found.insert(0, position);
        }
        found
    }

    pub(super) fn smaller_inputs(&mut self, effort: Effort) -> Vec<Input> {
        self.take_smaller();
        let found = self.chosen.iter().filter(|it| it.role == Role::Found);
        let untried = |it: &Chosen| {
            let all = self.smaller_than(it.position).into_iter().filter(|input| self.position_of(input).is_none());
            all.take(effort.inputs_per_round / 3).collect::<Vec<_>>()
        };
        found.flat_map(untried).collect()
    }

    fn smaller_than(&self, position: usize) -> Vec<Input> {
        let mut inputs = smaller(&self.tried[position].input, self.target.name.is_none());
        inputs.retain(|it| self.target.admits(it));
        inputs
    }

    fn take_smaller(&mut self) {
        for at in 0..self.chosen.len() {
            while let Chosen { position, role: Role::Found, shows } = &self.chosen[at] {
                let will_do = |other: &usize| {
                    self.tried[*other].outcome == self.tried[*position].outcome
                        && shows.is_subset(&self.tried[*other].features)
                };
                match self.smaller_than(*position).iter().filter_map(|it| self.position_of(it)).find(will_do) {
                    Some(smaller) => self.chosen[at].position = smaller,
                    None => break,
                }
            }
        }
    }

    pub(super) fn chosen_inputs(&mut self) -> Vec<ChosenInput> {
        self.take_smaller();
        let mut seen = BTreeSet::new();
        let chosen = |Chosen { position, role, shows }: &Chosen| {
            let adds_coverage = shows.iter().any(|it| matches!(it, Feature::Line(_) | Feature::Arm(_)));
            let TriedInput { input, outcome, .. } = &self.tried[*position];
            ChosenInput {
                subject: self.target.subject(input),
                input: input.clone(),
                role: *role,
                outcome: *outcome,
                adds_coverage,
            }
        };
        self.chosen.iter().filter(|it| seen.insert(it.position)).map(chosen).collect()
    }
}

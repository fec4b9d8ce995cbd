//! Passing the cases is not enough. Each repair is run on fresh inputs, beside the original and its rivals.

use std::collections::BTreeSet;
use std::mem::discriminant;

use testpilot_python::{Index, Value};
use testpilot_report::{Error, Reply};

use super::comparison::Comparer;
use super::confidence::{Choice, DIFFERS_FROM_SOLUTIONS, Validated, choose, rival_margin};
use super::flaws::{Flaw, static_penalty};
use super::goal::Goal;
use super::questions::{answer_about, repair_id};
use super::steps::Repair;
use super::variants::Base;
use crate::context::Context;
use crate::runner::{Behavior, EvaluateOptions, Evaluation, Evaluator, QuickOutcome, SandboxInput, Variant};

const MAX_VALIDATED: usize = 70;
const MAX_PER_BATCH: usize = 14;
const FUEL_PER_INPUT: u64 = 12_000_000;
/// The most that it costs to change a share of the results that is unlike the share of the cases that fail. It ranks
/// rivals, and alone rules out no repair.
const UNLIKELY_SHARE_CHANGED: f64 = 3.0;
/// What it costs to give results of a type that neither the examples nor the original have, such as 1 for 1.0.
const ALL_RESULTS_RETYPED: f64 = 6.0;
/// If the original does so too, the examples may only be loosely written.
const ALL_RESULTS_STILL_RETYPED: f64 = 1.5;
const LINE_NO_LONGER_REACHED: f64 = 5.0;
/// For a script. Its invented input may break the task's rules, so a new crash there proves less than in a call.
const ALL_RUNS_CRASH: f64 = 20.0;
const STILL_BREAKS: f64 = 10.0;
const ALL_STILL_BREAK: f64 = 20.0;

pub struct Validator<'a> {
    context: &'a Context<'a>,
    evaluator: Evaluator<'a>,
    base: &'a Base<'a>,
    goal: &'a Goal,
    /// On the fresh inputs, and then on those that are cut short.
    original: Vec<Evaluation>,
    accepted: Vec<Validated>,
    validated_count: usize,
    /// Repairs that passed every case, and were refused or never validated.
    accidents: usize,
    comparer: Option<Comparer<'a>>,
    sandbox_input: &'a SandboxInput,
    pub last_flaw: Option<Flaw>,
}

impl<'a> Validator<'a> {
    pub fn new(context: &'a Context<'a>, sandbox_input: &'a SandboxInput, base: &'a Base<'a>, goal: &'a Goal) -> Self {
        let evaluator = Evaluator::for_variants(&context.runner, sandbox_input);
        Self {
            context,
            evaluator,
            base,
            goal,
            original: Vec::new(),
            accepted: Vec::new(),
            validated_count: 0,
            accidents: 0,
            comparer: None,
            sandbox_input,
            last_flaw: None,
        }
    }

    /// It also compares each repair with a model's solutions, if there are any.
    pub fn comparing(self) -> Self {
        let comparer = self.goal.consensus.as_ref().map(|it| Comparer::new(self.context, self.sandbox_input, it));
        Self { comparer, ..self }
    }

    pub fn has_a_repair(&self) -> bool {
        !self.accepted.is_empty()
    }

    pub fn best_score(&self) -> f64 {
        let score = |it: &Validated| it.score + if it.differences() > 0 { DIFFERS_FROM_SOLUTIONS } else { 0.0 };
        self.accepted.iter().map(score).fold(f64::from(self.goal.max_cost), f64::min)
    }

    /// The costliest candidate that is still worth a run.
    pub fn bound(&self) -> f64 {
        if self.validated_count < MAX_VALIDATED { self.best_score() + rival_margin(self.goal) } else { 0.0 }
    }

    /// `plausible` pass every case. Those that hold up are kept, each with a score: the lower, the likelier.
    pub fn validate(&mut self, mut plausible: Vec<Repair>) -> Result<(), Error> {
        plausible.sort_by_key(|repair| repair.cost);
        let (before, mut sound) = (Index::new(self.base.module), Vec::new());
        for repair in plausible {
            if sound.len() == MAX_PER_BATCH.min(MAX_VALIDATED - self.validated_count) {
                self.accidents += usize::from(!repair.is_refinement);
            } else if self.is_turned_down(&repair) {
                self.refuse(&repair, Flaw::RefusedByTheUser);
            } else {
                match static_penalty(&before, &repair, self.goal) {
                    Ok(penalty) => sound.push((repair, penalty)),
                    Err(flaw) => self.refuse(&repair, flaw),
                }
            }
        }
        if sound.is_empty() {
            return Ok(());
        }
        let inputs = [&self.goal.fresh_inputs[..], &self.goal.cut_short].concat();
        let options = EvaluateOptions { fuel: FUEL_PER_INPUT, lines: true, details: false };
        if self.validated_count == 0 {
            self.original = self.evaluator.run(&inputs, options)?;
        }
        self.validated_count += sound.len();
        let variants: Vec<Variant> = sound.iter().map(|(repair, _)| self.base.whole(repair.text.clone())).collect();
        for ((repair, penalty), mut results) in
            sound.into_iter().zip(self.evaluator.run_variants(&variants, &inputs, options)?)
        {
            let cut_short = results.split_off(self.goal.fresh_inputs.len());
            match self.score(&repair, penalty, &results, &cut_short) {
                Ok(score)
                    if repair.is_refinement && self.accepted.iter().any(|it| it.still_breaks && it.score <= score) => {}
                Ok(_) if repair.is_refinement && self.accepted.iter().all(|it| !it.still_breaks) => {}
                Ok(score) => {
                    let comparison =
                        self.comparer.as_mut().map(|it| it.compare(self.base, &repair.text)).transpose()?;
                    let still_breaks = self.share_that_still_breaks(&results) > 0.0;
                    let results = results.iter().map(Evaluation::behavior).collect();
                    self.accepted.push(Validated { repair, score, still_breaks, results, comparison });
                }
                Err(flaw) => self.refuse(&repair, flaw),
            }
        }
        Ok(())
    }

    /// `tried` is how many candidates were run.
    pub fn choose(self, tried: usize) -> Option<Choice> {
        let original: Vec<_> = self.original.iter().map(Evaluation::behavior).collect();
        choose(self.context, self.goal, self.accepted, &original, self.accidents, tried)
    }

    /// Also where other repairs lead up to the same text.
    fn is_turned_down(&self, repair: &Repair) -> bool {
        let (project, answers) = (self.context.project, &self.context.request.answers);
        let submitted = project.siblings.get(self.base.file).map_or(project.source.text(), String::as_str);
        let is_discarded =
            |old: &str| answer_about(self.context, &repair_id(old, &repair.text)) == Some(&Reply::Discard);
        !answers.is_empty() && (is_discarded(&self.base.module.text) || is_discarded(submitted))
    }

    fn refuse(&mut self, repair: &Repair, flaw: Flaw) {
        // Idle code only says another repair in more words.
        self.accidents += usize::from(!matches!(flaw, Flaw::LeavesIdleCode) && !repair.is_refinement);
        let edits = || repair.steps.iter().map(|step| (step.line, &step.edit.old, &step.edit.new)).collect::<Vec<_>>();
        tracing::debug!(edits = ?edits(), repair.cost, ?flaw, "a repair passes the cases, and is refused");
        self.last_flaw = Some(flaw);
    }

    fn score(
        &self,
        repair: &Repair,
        static_penalty: f64,
        results: &[Evaluation],
        cut_short: &[Evaluation],
    ) -> Result<f64, Flaw> {
        let finishes_early =
            |(old, new): (&Evaluation, &Evaluation)| wants_more_input(old) && new.outcome == QuickOutcome::Passed;
        // A loop with no way out wants more after any input.
        let never_ends = self.original.iter().all(wants_more_input);
        // The solutions know better than this guess where a program stops reading.
        let is_compared = repair.is_a_models() && self.goal.consensus.is_some();
        let is_guessed = !never_ends && !is_compared;
        if is_guessed && self.original[results.len()..].iter().zip(cut_short).any(finishes_early) {
            return Err(Flaw::LeavesInputUnread);
        }
        let score = f64::from(repair.cost) + static_penalty + self.behaviour_penalty(repair, results)?;
        if score > f64::from(self.goal.max_cost) + UNLIKELY_SHARE_CHANGED && !repair.is_a_models() {
            return Err(Flaw::TooCostlyForTheEvidence);
        }
        Ok(score)
    }

    fn breaks(&self, result: &Evaluation) -> bool {
        match result.behavior() {
            Behavior::Gives(value) => self.goal.never_none && value == "None",
            Behavior::Raises(exception) => !self.goal.allowed_errors.contains(&exception),
            Behavior::HitLimit => true,
        }
    }

    /// An invented input may lack the value that ends a loop, or hold a key or a word that the task rules out.
    fn share_that_still_breaks(&self, results: &[Evaluation]) -> f64 {
        let had_an_endless_case = self.goal.tests.iter().any(|test| test.fuel.is_none());
        let may_be_invalid = |it: &Evaluation| match it.behavior() {
            Behavior::HitLimit => !had_an_endless_case,
            Behavior::Raises(error) => {
                self.goal.is_script || ["EOFError", "KeyError", "ValueError"].contains(&error.as_str())
            }
            Behavior::Gives(_) => false,
        };
        let broken = self
            .original
            .iter()
            .zip(results)
            .filter(|(old, new)| self.breaks(new) && self.breaks(old) && !may_be_invalid(new));
        broken.count() as f64 / results.len().max(1) as f64
    }

    fn behaviour_penalty(&self, repair: &Repair, results: &[Evaluation]) -> Result<f64, Flaw> {
        if results.is_empty() {
            return Ok(0.0);
        }
        let (goal, original) = (self.goal, &self.original[..results.len()]);
        // A model has read which errors the prose demands.
        let is_demanded = |it: &Evaluation| {
            repair.is_a_models()
                && matches!(it.behavior(), Behavior::Raises(name) if goal.edit_context.words.contains(&name) && repair.text.contains(&format!("raise {name}")))
        };
        let breaks = |it: &Evaluation| self.breaks(it) && !is_demanded(it);
        let is_added = |old: &Evaluation, new: &Evaluation| {
            breaks(new) && !breaks(old) && !(wants_more_input(new) && goal.is_script)
        };
        let share = |wanted: &dyn Fn(&Evaluation, &Evaluation) -> bool| {
            original.iter().zip(results).filter(|(old, new)| wanted(old, new)).count() as f64 / results.len() as f64
        };
        let added = share(&is_added);
        let left = self.share_that_still_breaks(results);
        let changed = share(&|old, new| old.behavior() != new.behavior());
        let variety = |all: &[Evaluation]| all.iter().map(Evaluation::behavior).collect::<BTreeSet<_>>().len();
        // Beside its own solutions, a model gets such an input as a counterexample, since it may be outside the task.
        let is_strict = !(goal.is_script || repair.is_a_models() && goal.consensus.is_some());
        if is_strict && let Some(at) = (0..results.len()).find(|at| is_added(&original[*at], &results[*at])) {
            return Err(Flaw::AddsCrashes(goal.fresh_inputs[at].clone(), results[at].behavior()));
        }
        if results.len() > 10 && variety(results) == 1 && variety(original) > 3 {
            return Err(Flaw::AlwaysGivesOneResult);
        }
        let is_retyped = |it: &Evaluation| {
            let value = it.value.as_deref().and_then(Value::parse).filter(|it| *it != Value::None);
            !goal.result_types.is_empty() && value.is_some_and(|it| !goal.result_types.contains(&discriminant(&it)))
        };
        let retyped = ALL_RESULTS_RETYPED * share(&|old, new| is_retyped(new) && !is_retyped(old))
            + ALL_RESULTS_STILL_RETYPED * share(&|old, new| is_retyped(new) && is_retyped(old));
        let is_dead = self.base.is_program && self.leaves_a_line_unreached(repair, original, results);
        let still_breaks = if left > 0.0 { STILL_BREAKS + ALL_STILL_BREAK * left } else { 0.0 };
        let dead = if is_dead { LINE_NO_LONGER_REACHED } else { 0.0 };
        Ok(still_breaks + ALL_RUNS_CRASH * added + self.penalty_for_share(changed) + retyped + dead)
    }

    /// If the right repair changes this share of all results, about as many of the examples should fail.
    fn penalty_for_share(&self, changed: f64) -> f64 {
        const MOST_CASES: f64 = 5.0;
        let tests = &self.goal.tests;
        let failing = tests.iter().filter(|test| !test.passes).count() as f64 / tests.len() as f64;
        let log_likelihood = |share: f64| {
            let softened = 0.1 + 0.8 * share;
            MOST_CASES.min(tests.len() as f64) * (failing * softened.ln() + (1.0 - failing) * (1.0 - softened).ln())
        };
        (log_likelihood(failing) - log_likelihood(changed)).clamp(0.0, UNLIKELY_SHARE_CHANGED)
    }

    /// Lines are compared by their text, since a repair can move them. One that was seldom reached says little.
    fn leaves_a_line_unreached(&self, repair: &Repair, original: &[Evaluation], results: &[Evaluation]) -> bool {
        const OFTEN: usize = 3;
        let reached = |text: &str, results: &[Evaluation], at_least: usize| {
            let mut numbers: Vec<_> = results.iter().flat_map(|it| &it.lines).collect();
            numbers.sort_unstable();
            let often: BTreeSet<_> =
                numbers.chunk_by(|one, other| one == other).filter(|it| it.len() >= at_least).map(|it| it[0]).collect();
            let mut lines: Vec<_> = (1..)
                .zip(text.lines())
                .filter(|(number, _)| often.contains(number))
                .map(|(_, line)| line.to_owned())
                .collect();
            lines.sort_unstable();
            lines
        };
        let (before, after) = (reached(&self.base.module.text, original, OFTEN), reached(&repair.text, results, 1));
        before.chunk_by(|one, other| one == other).any(|same| {
            let times = after.partition_point(|it| *it <= same[0]) - after.partition_point(|it| *it < same[0]);
            times < same.len() && times < repair.text.lines().filter(|it| *it == same[0]).count()
        })
    }
}

fn wants_more_input(result: &Evaluation) -> bool {
    matches!(result.behavior(), Behavior::Raises(exception) if exception == "EOFError")
}

//! Passing the cases is not enough. Each repair is run on fresh inputs, beside the original and its rivals.

use std::collections::{BTreeSet, HashSet};

use ruff_python_ast::{Expr, Stmt};
use ruff_text_size::Ranged;

use super::goal::Goal;
use super::variants::Base;
use crate::cases::literal_call;
use crate::runner::{Behavior, EvaluateOptions, Evaluation, QuickOutcome, Runner, SandboxInput, Variant};
use testpilot_edits::{Edit, unread_variables};
use testpilot_python::{Index, Module, Value, leaves_block, name_of};
use testpilot_report::{Error, Subject};

const MAX_VALIDATED: usize = 40;
const MAX_PER_BATCH: usize = 10;
const MAX_ALTERNATIVES: usize = 4;
const FUEL_PER_INPUT: u64 = 25_000_000;
/// A repair that costs this much more than another is taken to be about a third as likely.
const COST_OF_A_THIRD: f64 = 2.0;
/// The share of all the likelihood that one behaviour needs. With less, the user is asked.
const SURE_ENOUGH: f64 = 0.75;
/// What it costs to change the result for every fresh input. It ranks rivals, and alone rules out no repair.
const ALL_BEHAVIOUR_CHANGED: f64 = 2.0;
/// What it costs to give results of a type that neither the examples nor the original have, such as 1 for 1.0.
const ALL_RESULTS_RETYPED: f64 = 6.0;
/// If the original does so too, the examples may only be loosely written.
const ALL_RESULTS_STILL_RETYPED: f64 = 1.5;
/// What it costs to write something that people do not, such as `i % 3 != i`.
const ODD_COMPARISON: f64 = 8.0;

#[derive(Clone)]
pub struct RepairStep {
    pub edit: Edit,
    /// In the text that the search began with.
    pub line: u32,
}

#[derive(Clone)]
pub struct Repair {
    pub text: String,
    pub steps: Vec<RepairStep>,
    pub cost: i32,
}

pub enum Validation {
    Best(Validated),
    /// Equally likely repairs disagree on an input that no case covers.
    Ambiguous(Ambiguity),
    NoneLeft,
}

#[derive(Clone)]
pub struct Validated {
    pub repair: Repair,
    score: f64,
    /// What it did on each fresh input.
    results: Vec<Evaluation>,
}

pub struct Ambiguity {
    pub subject: Subject,
    /// Each repair, with its result for the subject.
    pub alternatives: Vec<(Repair, Behavior)>,
}

/// Why a repair that passes the cases is refused all the same.
#[derive(Debug)]
enum Flaw {
    LeavesCodeUnreachable,
    IgnoresItsInput,
    LeavesInputUnread,
    AddsCrashes,
    AlwaysGivesOneResult,
    BreaksAnInvariant,
    TooCostlyForTheEvidence,
}

pub struct Validator<'a> {
    runner: &'a Runner<'a>,
    sandbox_input: &'a SandboxInput,
    base: &'a Base<'a>,
    goal: &'a Goal,
    original: Vec<Evaluation>,
    accepted: Vec<Validated>,
    validated_count: usize,
}

impl Validated {
    pub fn fresh_input_count(&self) -> usize {
        self.results.len()
    }

    /// The first fresh input on which the two behave differently.
    fn first_difference(&self, other: &Self) -> Option<usize> {
        self.results.iter().zip(&other.results).position(|(one, other)| !one.behavior().same_as(&other.behavior()))
    }
}

impl<'a> Validator<'a> {
    pub fn new(runner: &'a Runner<'a>, sandbox_input: &'a SandboxInput, base: &'a Base<'a>, goal: &'a Goal) -> Self {
        Self { runner, sandbox_input, base, goal, original: Vec::new(), accepted: Vec::new(), validated_count: 0 }
    }

    pub fn best_score(&self) -> f64 {
        self.accepted.iter().map(|it| it.score).fold(f64::from(self.goal.max_cost), f64::min)
    }

    /// `plausible` pass every case. Those that hold up are kept, each with a score: the lower, the likelier.
    pub fn validate(&mut self, mut plausible: Vec<Repair>) -> Result<(), Error> {
        plausible.sort_by_key(|repair| repair.cost);
        let mut sound = Vec::new();
        for repair in plausible {
            match self.static_penalty(&repair) {
                Ok(penalty) => sound.push((repair, penalty)),
                Err(flaw) => log_refusal(&repair, flaw),
            }
        }
        sound.truncate(MAX_PER_BATCH.min(MAX_VALIDATED - self.validated_count));
        if sound.is_empty() {
            return Ok(());
        }
        let repaired: Vec<Variant> = sound.iter().map(|(repair, _)| self.base.whole(repair.text.clone())).collect();
        let results = if self.validated_count == 0 {
            let mut results =
                self.evaluate(&[&[Variant::default()], &repaired[..]].concat(), &self.goal.fresh_inputs)?;
            self.original = results.remove(0);
            results
        } else {
            self.evaluate(&repaired, &self.goal.fresh_inputs)?
        };
        self.validated_count += sound.len();
        let leave_input_unread = self.leave_input_unread(&repaired)?;
        for (((repair, penalty), results), leaves_input_unread) in
            sound.into_iter().zip(results).zip(leave_input_unread)
        {
            let score =
                if leaves_input_unread { Err(Flaw::LeavesInputUnread) } else { self.score(&repair, penalty, &results) };
            match score {
                Ok(score) => self.accepted.push(Validated { repair, score, results }),
                Err(flaw) => log_refusal(&repair, flaw),
            }
        }
        Ok(())
    }

    fn evaluate(&self, variants: &[Variant], inputs: &[Subject]) -> Result<Vec<Vec<Evaluation>>, Error> {
        let options = EvaluateOptions { fuel: FUEL_PER_INPUT, lines: true, details: false };
        self.runner.evaluate_variants(self.sandbox_input, variants, inputs, options)
    }

    fn score(&self, repair: &Repair, static_penalty: f64, results: &[Evaluation]) -> Result<f64, Flaw> {
        let score = f64::from(repair.cost) + static_penalty + self.behaviour_penalty(repair, results)?;
        if score > f64::from(self.goal.max_cost) + ALL_BEHAVIOUR_CHANGED {
            return Err(Flaw::TooCostlyForTheEvidence);
        }
        Ok(score)
    }

    /// For each repair, whether it finishes on an input for which the original wants more.
    fn leave_input_unread(&self, repairs: &[Variant]) -> Result<Vec<bool>, Error> {
        let variants = [&[Variant::default()], repairs].concat();
        let mut results = self.evaluate(&variants, &self.goal.cut_short)?;
        let original = results.remove(0);
        let finishes_early =
            |(old, new): (&Evaluation, &Evaluation)| wants_more_input(old) && new.outcome == QuickOutcome::Passed;
        Ok(results.iter().map(|repaired| original.iter().zip(repaired).any(finishes_early)).collect())
    }

    fn static_penalty(&self, repair: &Repair) -> Result<f64, Flaw> {
        let module = Module::new(repair.text.as_str());
        let (before, after) = (Index::new(self.base.module), Index::new(&module));
        if before.scopes.len() != after.scopes.len() || unreachable(&after) > unreachable(&before) {
            return Err(Flaw::LeavesCodeUnreachable);
        }
        let mut penalty = ODD_COMPARISON * odd_comparisons(&after).saturating_sub(odd_comparisons(&before)) as f64;
        for scope in
            (0..after.scopes.len()).filter(|at| self.goal.localization.scopes.contains(&after.scopes[*at].name))
        {
            let (unread, was_unread) = (unread_variables(&after, scope), unread_variables(&before, scope));
            let parameters = &after.scopes[scope].parameters;
            let dead = |names: &HashSet<&str>| parameters.iter().filter(|name| names.contains(*name)).count();
            // Code that ignores all its input can only be giving the expected answer by heart.
            let has_input = parameters.iter().any(|name| *name != "self") || scope == 0 && after.reads_input();
            let reads = after.expressions_in(scope).iter().any(|expression| match expression.node.as_name_expr() {
                Some(name) => name.ctx.is_load() && after.scopes[scope].variables.contains(&name.id.as_str()),
                None => expression.parent.is_some() && testpilot_python::callee(expression.node) == Some("input"),
            });
            if dead(&unread) > dead(&was_unread) || (has_input && !reads && !after.mentions(&["stdin"])) {
                return Err(Flaw::IgnoresItsInput);
            }
            penalty += 4.0 * unread.difference(&was_unread).count() as f64;
        }
        // Size breaks ties.
        let size: usize =
            repair.steps.iter().map(|step| strsim::levenshtein(&step.edit.old, &step.edit.new).min(20)).sum();
        Ok(penalty + size as f64 * 0.01)
    }

    fn behaviour_penalty(&self, repair: &Repair, results: &[Evaluation]) -> Result<f64, Flaw> {
        if results.is_empty() {
            return Ok(0.0);
        }
        let breaks = |it: &Evaluation| {
            it.outcome != QuickOutcome::Passed || (self.goal.never_none && it.value.as_deref() == Some("None"))
        };
        let share = |wanted: &dyn Fn(&Evaluation, &Evaluation) -> bool| {
            self.original.iter().zip(results).filter(|(old, new)| wanted(old, new)).count() as f64
                / results.len() as f64
        };
        let added = share(&|old, new| breaks(new) && !breaks(old));
        // An invented input may simply be too short, as when it lacks the value that ends a loop.
        let left = share(&|old, new| breaks(new) && breaks(old) && !wants_more_input(new));
        let changed = share(&|old, new| old.behavior() != new.behavior());
        let variety = |all: &[Evaluation]| all.iter().map(Evaluation::behavior).collect::<BTreeSet<_>>().len();
        if added > 0.0 {
            return Err(Flaw::AddsCrashes);
        }
        if results.len() > 10 && variety(results) == 1 && variety(&self.original) > 3 {
            return Err(Flaw::AlwaysGivesOneResult);
        }
        if self.breaks_an_invariant(results) {
            return Err(Flaw::BreaksAnInvariant);
        }
        let is_retyped = |it: &Evaluation| returned(it).is_some_and(|it| self.goal.invariants.is_of_a_new_type(&it));
        let retyped = ALL_RESULTS_RETYPED * share(&|old, new| is_retyped(new) && !is_retyped(old))
            + ALL_RESULTS_STILL_RETYPED * share(&|old, new| is_retyped(new) && is_retyped(old));
        let is_dead = self.base.is_program && self.leaves_a_line_unreached(repair, results);
        let still_breaks = if left > 0.0 { 12.0 + 20.0 * left } else { 0.0 };
        Ok(still_breaks + ALL_BEHAVIOUR_CHANGED * changed + retyped + if is_dead { 5.0 } else { 0.0 })
    }

    /// Lines are compared by their text, since a repair can move them.
    fn leaves_a_line_unreached(&self, repair: &Repair, results: &[Evaluation]) -> bool {
        let reached = |text: &str, results: &[Evaluation]| {
            let numbers: BTreeSet<_> = results.iter().flat_map(|it| &it.lines).collect();
            let lines = (1..).zip(text.lines()).filter(|(number, _)| numbers.contains(number));
            lines.map(|(_, line)| line.to_owned()).collect::<Vec<_>>()
        };
        let (before, after) = (reached(&self.base.module.text, &self.original), reached(&repair.text, results));
        before.iter().any(|line| {
            let times = |all: &[String]| all.iter().filter(|it| *it == line).count();
            times(&after) < times(&before) && times(&after) < repair.text.lines().filter(|it| it == line).count()
        })
    }

    fn breaks_an_invariant(&self, results: &[Evaluation]) -> bool {
        self.goal.fresh_inputs.iter().zip(results).any(|(subject, result)| {
            let Subject::Call { call } = subject else { return false };
            let example = literal_call(call).zip(returned(result));
            example.is_some_and(|((_, arguments), value)| self.goal.invariants.are_broken_by(&arguments, &value))
        })
    }

    /// The best repair wins only if those that behave as it does are, together, far likelier than the rest.
    pub fn finish(mut self) -> Validation {
        self.accepted.sort_by(|one, other| one.score.total_cmp(&other.score));
        let Some(best) = self.accepted.first() else { return Validation::NoneLeft };
        let mut rivals: Vec<&Validated> = Vec::new();
        for repair in &self.accepted {
            if rivals.iter().all(|known| known.first_difference(repair).is_some()) {
                rivals.push(repair);
            }
        }
        let likelihood = |repair: &Validated| ((best.score - repair.score) / COST_OF_A_THIRD).exp();
        let like_best = self.accepted.iter().filter(|repair| repair.first_difference(best).is_none());
        let is_sure =
            like_best.map(likelihood).sum::<f64>() >= SURE_ENOUGH * self.accepted.iter().map(likelihood).sum::<f64>();
        let at = match rivals.get(1).and_then(|second| best.first_difference(second)) {
            Some(at) if !is_sure => at,
            _ => return Validation::Best(best.clone()),
        };
        let mut alternatives: Vec<(Repair, Behavior)> = Vec::new();
        for rival in rivals {
            let behavior = rival.results[at].behavior();
            if alternatives.len() < MAX_ALTERNATIVES && alternatives.iter().all(|(_, known)| *known != behavior) {
                alternatives.push((rival.repair.clone(), behavior));
            }
        }
        Validation::Ambiguous(Ambiguity { subject: self.goal.fresh_inputs[at].clone(), alternatives })
    }
}

fn log_refusal(repair: &Repair, flaw: Flaw) {
    let edits = || repair.steps.iter().map(|step| (step.line, &step.edit.old, &step.edit.new)).collect::<Vec<_>>();
    tracing::debug!(edits = ?edits(), repair.cost, ?flaw, "a repair passes the cases, and is refused");
}

fn wants_more_input(result: &Evaluation) -> bool {
    matches!(result.behavior(), Behavior::Raises(exception) if exception == "EOFError")
}

fn returned(result: &Evaluation) -> Option<Value> {
    Value::parse(result.value.as_deref()?).filter(|it| *it != Value::None)
}

/// Statements straight after a `return`, `raise`, `break` or `continue`, and tests that cannot vary.
fn unreachable(index: &Index) -> usize {
    let does_something = |it: &Stmt| !it.is_pass_stmt() && !testpilot_python::is_docstring(it);
    let after_exit = index
        .statements
        .iter()
        .filter(|it| does_something(it.node) && it.block[..it.position].last().is_some_and(leaves_block));
    let constant = index.expressions.iter().filter_map(|expression| expression.node.as_compare_expr()).filter(|test| {
        let [left, right] = [&*test.left, &test.comparators[0]];
        index.module.slice(left.range()) == index.module.slice(right.range())
            || (left.is_literal_expr() && right.is_literal_expr())
    });
    let to_itself = index
        .statements
        .iter()
        .filter_map(|it| it.node.as_assign_stmt())
        .filter(|it| index.module.slice(&it.targets[0]) == index.module.slice(&*it.value));
    after_exit.count() + constant.count() + to_itself.count()
}

/// Comparisons of a variable with a sum or a product of itself.
fn odd_comparisons(index: &Index) -> usize {
    let is_built_from = |sum: &Expr, variable: &Expr| {
        let parts = sum.as_bin_op_expr().into_iter().flat_map(|it| [&it.left, &it.right]);
        parts.filter_map(|it| name_of(it)).any(|name| Some(name) == name_of(variable))
    };
    let tests = index.expressions.iter().filter_map(|expression| expression.node.as_compare_expr());
    tests
        .filter(|it| is_built_from(&it.left, &it.comparators[0]) || is_built_from(&it.comparators[0], &it.left))
        .count()
}

//! Passing the cases is not enough. Each repair is run on fresh inputs, beside the original and its rivals.

use std::collections::{BTreeSet, HashSet};

use ruff_python_ast::{Expr, Stmt};
use ruff_text_size::Ranged;

use super::edit::unread_variables;
use super::search::{Goal, Repair, Search, Searched};
use super::versions::Base;
use crate::cases::literal_call;
use crate::runner::{EvaluateOptions, Evaluation, QuickOutcome, Variant};
use testpilot_python::{Index, Module, Value, leaves_block, name_of};
use testpilot_report::{Error, Subject};

const MAX_JUDGED: usize = 40;
const MOST_PER_WAVE: usize = 10;
const PROBE_FUEL: u64 = 25_000_000;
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
pub struct Judged {
    pub repair: Repair,
    score: f64,
    /// What it did on each fresh input.
    results: Vec<Evaluation>,
}

pub struct Standoff {
    pub subject: Subject,
    /// Each repair, with its result for the subject.
    pub rivals: Vec<(Repair, String)>,
}

pub struct Challenge<'a> {
    search: &'a Search<'a>,
    base: &'a Base<'a>,
    goal: &'a Goal,
    original: Vec<Evaluation>,
    accepted: Vec<Judged>,
    judged: usize,
}

impl Judged {
    pub fn fresh_inputs(&self) -> usize {
        self.results.len()
    }
}

impl<'a> Challenge<'a> {
    pub fn new(search: &'a Search<'a>, base: &'a Base<'a>, goal: &'a Goal) -> Self {
        Self { search, base, goal, original: Vec::new(), accepted: Vec::new(), judged: 0 }
    }

    pub fn best_score(&self) -> f64 {
        self.accepted.iter().map(|it| it.score).fold(f64::from(self.goal.allowance), f64::min)
    }

    pub fn judge(&mut self, mut plausible: Vec<Repair>) -> Result<(), Error> {
        plausible.sort_by_key(|repair| repair.cost);
        let mut sound: Vec<_> =
            plausible.into_iter().filter_map(|repair| Some((self.static_penalty(&repair)?, repair))).collect();
        sound.truncate(MOST_PER_WAVE.min(MAX_JUDGED - self.judged));
        if sound.is_empty() {
            return Ok(());
        }
        let first = self.judged == 0;
        self.judged += sound.len();
        let original = first.then(Variant::default);
        let versions: Vec<_> =
            original.into_iter().chain(sound.iter().map(|(_, repair)| self.base.whole(repair.text.clone()))).collect();
        let evaluate_options = EvaluateOptions { fuel: PROBE_FUEL, lines: true, details: false };
        let mut results = self
            .search
            .runner
            .evaluate_variants(self.search.sandbox_input, &versions, &self.goal.inputs, evaluate_options)?
            .into_iter();
        if first {
            self.original = results.next().unwrap_or_default();
        }
        let stop_too_soon = self.leave_input_unread(&versions[usize::from(first)..], evaluate_options)?;
        for (((penalty, repair), results), stops_too_soon) in sound.into_iter().zip(results).zip(stop_too_soon) {
            if stops_too_soon {
                continue;
            }
            let score = self.behaviour_penalty(&repair, &results).map(|more| f64::from(repair.cost) + penalty + more);
            self.accepted.extend(
                score
                    .filter(|score| *score <= f64::from(self.goal.allowance) + ALL_BEHAVIOUR_CHANGED)
                    .map(|score| Judged { repair, score, results }),
            );
        }
        Ok(())
    }

    /// For each repair, whether it finishes on an input for which the original wants more.
    fn leave_input_unread(&self, repairs: &[Variant], evaluate_options: EvaluateOptions) -> Result<Vec<bool>, Error> {
        let versions = [&[Variant::default()], repairs].concat();
        let mut results = self.search.runner.evaluate_variants(
            self.search.sandbox_input,
            &versions,
            &self.goal.cut_short,
            evaluate_options,
        )?;
        let original = results.remove(0);
        let finishes_early =
            |(old, new): (&Evaluation, &Evaluation)| wants_more_input(old) && new.outcome == QuickOutcome::Passed;
        Ok(results.iter().map(|repaired| original.iter().zip(repaired).any(finishes_early)).collect())
    }

    /// None if the repair leaves a parameter unused or code unreachable.
    fn static_penalty(&self, repair: &Repair) -> Option<f64> {
        let module = Module::new(repair.text.as_str());
        let (before, after) = (Index::new(self.base.module), Index::new(&module));
        if before.scopes.len() != after.scopes.len() || unreachable(&after) > unreachable(&before) {
            return None;
        }
        let mut penalty = ODD_COMPARISON * odd_comparisons(&after).saturating_sub(odd_comparisons(&before)) as f64;
        for scope in (0..after.scopes.len()).filter(|at| self.goal.suspects.scopes.contains(&after.scopes[*at].name)) {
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
                return None;
            }
            penalty += 4.0 * unread.difference(&was_unread).count() as f64;
        }
        // Size breaks ties.
        let size: usize =
            repair.steps.iter().map(|step| strsim::levenshtein(&step.edit.old, &step.edit.new).min(20)).sum();
        Some(penalty + size as f64 * 0.01)
    }

    /// None if the repair adds crashes or hangs, only ever gives one answer, or breaks a habit of the examples.
    fn behaviour_penalty(&self, repair: &Repair, results: &[Evaluation]) -> Option<f64> {
        if results.is_empty() {
            return Some(0.0);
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
        let changed = share(&|old, new| old.result() != new.result());
        let variety = |all: &[Evaluation]| all.iter().map(Evaluation::result).collect::<BTreeSet<_>>().len();
        if added > 0.0 || (results.len() > 10 && variety(results) == 1 && variety(&self.original) > 3) {
            return None;
        }
        if self.breaks_a_habit(results) {
            return None;
        }
        let is_retyped = |it: &Evaluation| returned(it).is_some_and(|it| self.goal.habits.is_of_a_new_type(&it));
        let retyped = ALL_RESULTS_RETYPED * share(&|old, new| is_retyped(new) && !is_retyped(old))
            + ALL_RESULTS_STILL_RETYPED * share(&|old, new| is_retyped(new) && is_retyped(old));
        let is_dead = self.base.is_program && self.leaves_a_line_unreached(repair, results);
        let still_breaks = if left > 0.0 { 12.0 + 20.0 * left } else { 0.0 };
        Some(still_breaks + ALL_BEHAVIOUR_CHANGED * changed + retyped + if is_dead { 5.0 } else { 0.0 })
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

    fn breaks_a_habit(&self, results: &[Evaluation]) -> bool {
        self.goal.inputs.iter().zip(results).any(|(subject, result)| {
            let Subject::Call { call } = subject else { return false };
            let example = literal_call(call).zip(returned(result));
            example.is_some_and(|((_, arguments), value)| self.goal.habits.are_broken_by(&arguments, &value))
        })
    }

    pub fn decide(mut self) -> Searched {
        self.accepted.sort_by(|one, other| one.score.total_cmp(&other.score));
        let Some(best) = self.accepted.first() else { return Searched::NotFound };
        let agree = |one: &Judged, other: &Judged, at: usize| {
            Value::same_text(&one.results[at].result(), &other.results[at].result())
        };
        let inputs = || 0..best.results.len();
        let behaves_alike = |one: &Judged, other: &Judged| inputs().all(|at| agree(one, other, at));
        let mut rivals: Vec<&Judged> = Vec::new();
        for repair in &self.accepted {
            rivals.extend(rivals.iter().all(|known| !behaves_alike(known, repair)).then_some(repair));
        }
        let likelihood = |it: &Judged| ((best.score - it.score) / COST_OF_A_THIRD).exp();
        let for_best: f64 = self.accepted.iter().filter(|it| behaves_alike(it, best)).map(likelihood).sum();
        let in_all: f64 = self.accepted.iter().map(likelihood).sum();
        let separating = rivals.get(1).and_then(|second| inputs().find(|at| !agree(best, second, *at)));
        let Some(at) = separating.filter(|_| for_best < SURE_ENOUGH * in_all) else {
            return Searched::Repaired(best.clone());
        };
        let mut shown = BTreeSet::new();
        let rivals = rivals
            .iter()
            .map(|it| (it.repair.clone(), it.results[at].result()))
            .filter(|(_, result)| shown.insert(result.clone()));
        Searched::Undecided(Standoff { subject: self.goal.inputs[at].clone(), rivals: rivals.take(4).collect() })
    }
}

fn wants_more_input(result: &Evaluation) -> bool {
    result.result() == "raises EOFError"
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

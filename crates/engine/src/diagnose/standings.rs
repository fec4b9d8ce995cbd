//! Gives every case its standing: alone, then beside the other cases, and then over further runs.

use lazy_regex::regex;
use std::collections::HashMap;

use testpilot_spec::Confidence;

use super::{CaseVerdict, Conflict, Doubt, RunView, conflicts};
use crate::cases::{CaseBody, Expectation};
use crate::runner::{Runner, SandboxInput};
use testpilot_python::{self as python, Type, Value};
use testpilot_report::{Error, Origin, Outcome, Trust};

const SET_ORDERS: u32 = 4;
/// A coin falls the same way this often once in 256 times.
const OTHER_SEEDS: u32 = 8;

#[derive(Default)]
pub struct Verdicts {
    pub standings: Vec<CaseVerdict>,
    /// Kept from round to round: a repair can hide a conflict, but not settle it.
    pub(super) conflicts: HashMap<usize, Conflict>,
}

impl Verdicts {
    pub fn update(
        &mut self,
        view: &RunView,
        runner: &Runner,
        sandbox_input: &SandboxInput,
        dropped: &[&str],
    ) -> Result<(), Error> {
        let is_dropped = |at: usize| dropped.iter().any(|id| view.cases[at].has_id(id));
        self.conflicts.extend(conflicts(view, &is_dropped));
        let standing = |at: usize| match (self.conflicts.get(&at), view.ran(at)) {
            _ if is_dropped(at) => CaseVerdict::Discarded,
            (Some(Conflict::OverruledBy(other)), _) => CaseVerdict::Overruled(*other),
            (Some(Conflict::ContradictedBy(other)), _) => CaseVerdict::Contradicted(*other),
            (_, Some(ran)) if !view.cases[at].is_evidence() => view.weigh_hearsay(at, ran, self.standings.get(at)),
            (_, Some(ran)) if ran.outcome() == Outcome::Failed => view.weigh(at, ran, runner.strict_output),
            (_, Some(ran)) if ran.details.noted("equals_anything") => {
                let message = format!(
                    "{} gives an object that says it equals anything, so the comparison shows nothing.",
                    super::shown(&view.failure(at).input)
                );
                CaseVerdict::Unclear(Doubt { message, question: None })
            }
            (_, Some(ran)) if ran.outcome() == Outcome::Passed && checks_the_program(view, at) => CaseVerdict::Passed,
            // It checks how the program is written, which earns its mark and shows nothing of what it does.
            (_, Some(ran)) if ran.outcome() == Outcome::Passed && inspects_the_program(view, at) => {
                CaseVerdict::PassedUnverified
            }
            _ => CaseVerdict::NotApplicable,
        };
        self.standings = (0..view.cases.len()).map(standing).collect();
        self.spare_contradicted_functions(view);
        self.doubt_other_kinds_of_result(view);
        self.suspect_unconfirmed_readings(view);
        self.doubt_set_order(view, runner, sandbox_input)?;
        self.doubt_luck(view, runner, sandbox_input)?;
        self.suspect_lone_failures(view);
        Ok(())
    }

    pub fn positions(&self, wanted: impl Fn(&CaseVerdict) -> bool) -> Vec<usize> {
        (0..self.standings.len()).filter(|at| wanted(&self.standings[*at])).collect()
    }

    pub fn accusing(&self) -> Vec<usize> {
        self.positions(|it| matches!(it, CaseVerdict::CodeWrong | CaseVerdict::CodeWrongIfRepairable(_)))
    }

    fn spare_contradicted_functions(&mut self, view: &RunView) {
        let contradicted: HashMap<_, _> = self
            .positions(|it| matches!(it, CaseVerdict::Contradicted(_)))
            .into_iter()
            .map(|at| (view.target(at), at))
            .collect();
        for at in self.accusing() {
            let through_a_call = || view.entered(at).find_map(|name| contradicted.get(&Some(name.to_owned())));
            if let Some(first) = contradicted.get(&view.target(at)).or_else(through_a_call) {
                self.standings[at] = CaseVerdict::Contradicted(*first);
            }
        }
    }

    /// In prose, `f(1) = 3` may define a term of a sequence, while the function gives the whole list.
    fn doubt_other_kinds_of_result(&mut self, view: &RunView) {
        let expected_type = |at: usize| match &view.cases[at].check {
            CaseBody::Call { expect: Expectation::Value(text), .. } if view.cases[at].trust() == Trust::Student => {
                Value::parse(text).map(|it| Type::of_value(&it))
            }
            _ => None,
        };
        for at in self.accusing() {
            let is_collection = |it: &Type| matches!(it, Type::Many(_) | Type::Dict);
            let gave =
                view.ran(at).and_then(|ran| Value::parse(ran.details.actual.as_ref()?)).map(|it| Type::of_value(&it));
            let others = (0..view.cases.len()).filter(|other| view.cases[*other].target == view.cases[at].target);
            let is_bracketed = view.cases[at].written.as_ref().is_some_and(|it| it.starts_with('('));
            let expects_one_item =
                expected_type(at).is_some_and(|it| it.is_number() || it == Type::Text && is_bracketed);
            let expected = view.cases[at].expected().and_then(|it| Value::parse(&it));
            let may_mean_nothing_found = matches!(expected, Some(Value::Int(-1 | 0)));
            if expects_one_item
                && !may_mean_nothing_found
                && gave.is_some_and(|it| is_collection(&it))
                && others.filter_map(expected_type).any(|it| is_collection(&it))
            {
                let message = format!(
                    "{} But other examples of it expect a whole collection, so this one may mean something else.",
                    view.failure(at).sentence
                );
                self.standings[at] = CaseVerdict::Unclear(Doubt { message, question: Some(view.question(at)) });
            }
        }
    }

    /// An inferred example blames only if one that was read in the same way passes, or the result has its shape.
    /// An example that may be of another task needs such a neighbour too, or the program's own wording.
    /// However well it is labelled, one whose output is nothing like the program's may be a remark.
    fn suspect_unconfirmed_readings(&mut self, view: &RunView) {
        let layout = |at: usize| {
            let case = &view.cases[at];
            let part = case.place.filter(|place| place.is_unnamed).map(|place| place.part);
            (case.evidence.origin, part, case.is_script(), case.target.as_deref())
        };
        let confirmed: Vec<_> = self.positions(|it| *it == CaseVerdict::Passed).into_iter().map(layout).collect();
        let places = || {
            view.cases.iter().filter(|case| case.evidence.origin == Origin::Assignment).filter_map(|case| case.place)
        };
        let has_several_parts = places().map(|place| place.part).min() != places().map(|place| place.part).max();
        for at in self.positions(|it| *it == CaseVerdict::CodeWrong) {
            let case = &view.cases[at];
            let may_be_foreign = has_several_parts && case.place.is_some_and(|place| place.is_unnamed);
            if case.confirmed || case.place.is_none() {
                continue;
            }
            let fit = view.fit(at);
            let has_sibling =
                confirmed.contains(&layout(at)) && (!fit.differs_in_length || case.confidence == Confidence::Explicit);
            let speaks_for_itself =
                (fit.has_shape || case.confidence == Confidence::Explicit) && (!may_be_foreign || fit.shares_wording);
            if case.confidence == Confidence::Tentative || fit.is_alien || !(has_sibling || speaks_for_itself) {
                let message =
                    format!("{} But I am not sure that I read this example rightly.", view.failure(at).sentence);
                self.standings[at] =
                    CaseVerdict::CodeWrongIfRepairable(Doubt { message, question: Some(view.question(at)) });
            }
        }
    }

    fn doubt_set_order(&mut self, view: &RunView, runner: &Runner, sandbox_input: &SandboxInput) -> Result<(), Error> {
        let mut open = self.accusing();
        open.retain(|at| view.index.uses_sets() && view.ran(*at).is_some_and(|ran| ran.details.limit.is_none()));
        for order in 1..=SET_ORDERS {
            let ids: Vec<_> = open.iter().map(|at| view.cases[*at].node_id(*at)).collect();
            if ids.is_empty() {
                break;
            }
            let again = runner.run_tests_reordered(sandbox_input, &ids, order)?;
            for (at, id) in open.iter().zip(&ids) {
                let Some((before, now)) = view.ran(*at).zip(again.results.get(id)) else { continue };
                let differs = before
                    .details
                    .actual
                    .as_ref()
                    .zip(now.details.actual.as_ref())
                    .is_some_and(|(one, other)| !Value::same_text(one, other));
                if differs && could_be_reordered(before.details.actual.as_deref(), before.details.expected.as_deref())
                    || now.outcome() == Outcome::Passed
                {
                    let message = format!(
                        "{} But that depends on the order of a set, which Python does not promise.",
                        view.failure(*at).sentence
                    );
                    self.standings[*at] = CaseVerdict::Unclear(Doubt { message, question: None });
                }
            }
            // Where the first order changes nothing, the sets hold small numbers or are never walked.
            let changed = |at: &usize| {
                again.results.get(&view.cases[*at].node_id(*at)).map(|it| &it.details.actual)
                    != view.ran(*at).map(|it| &it.details.actual)
            };
            open.retain(|at| !matches!(self.standings[*at], CaseVerdict::Unclear(_)) && (order == 1 || changed(at)));
        }
        Ok(())
    }

    /// A case that draws random numbers is evidence only if it passes whatever they are.
    fn doubt_luck(&mut self, view: &RunView, runner: &Runner, sandbox_input: &SandboxInput) -> Result<(), Error> {
        let mut open = self.positions(|it| *it == CaseVerdict::Passed);
        open.retain(|at| view.ran(*at).is_some_and(|ran| ran.details.noted("random")));
        for seed in 1..=OTHER_SEEDS {
            let ids: Vec<_> = open.iter().map(|at| view.cases[*at].node_id(*at)).collect();
            if ids.is_empty() {
                break;
            }
            let again = runner.run_tests_reseeded(sandbox_input, &ids, seed)?;
            let fails = |id: &String| again.results.get(id).is_some_and(|ran| ran.outcome() == Outcome::Failed);
            for (at, _) in open.iter().zip(&ids).filter(|(_, id)| fails(id)) {
                let message = format!(
                    "{} passes only by luck. With other random numbers it fails, so it cannot show that the program is right.",
                    super::shown(&view.cases[*at].title())
                );
                self.standings[*at] = CaseVerdict::Unclear(Doubt { message, question: None });
            }
            open.retain(|at| self.standings[*at] == CaseVerdict::Passed);
        }
        Ok(())
    }

    /// One example that fails among several that pass may be mistyped.
    fn suspect_lone_failures(&mut self, view: &RunView) {
        let mut by_target: HashMap<_, Vec<usize>> = HashMap::new();
        for at in self.positions(|it| {
            matches!(it, CaseVerdict::Passed | CaseVerdict::CodeWrong | CaseVerdict::CodeWrongIfRepairable(_))
        }) {
            by_target.entry(view.target(at)).or_default().push(at);
        }
        for group in by_target.values().filter(|group| group.len() >= 3) {
            let failing: Vec<_> =
                group.iter().copied().filter(|at| self.standings[*at] != CaseVerdict::Passed).collect();
            if let [lone] = failing[..]
                && self.standings[lone] == CaseVerdict::CodeWrong
                && view.cases[lone].trust() == Trust::Student
            {
                let message = format!(
                    "{} The other {} cases pass, and no small change makes them all pass.",
                    view.failure(lone).sentence,
                    group.len() - 1
                );
                self.standings[lone] =
                    CaseVerdict::CodeWrongIfRepairable(Doubt { message, question: Some(view.question(lone)) });
            }
        }
    }
}

/// A given test is evidence only if it runs the program and asserts something.
fn checks_the_program(view: &RunView, position: usize) -> bool {
    let case = &view.cases[position];
    // It may check a value that the program worked out as it was imported.
    let imports = |name: &str| {
        let text = case.evidence.file.as_deref().and_then(|file| view.project.text_of(file)).unwrap_or_default();
        let mut lines = text.lines().filter(|line| line.starts_with("from "));
        text.contains(&format!(".{name}")) || lines.any(|line| python::words(line).any(|word| word == name))
    };
    let ran_it = view.entered(position).next().is_some()
        || view.ran(position).is_some_and(|ran| !ran.details.lines.is_empty())
        || python::words(&case.evidence.quote)
            .any(|word| view.index.scopes[0].variables.contains(&word) && imports(word));
    let asserts = regex!(r"(?i)assert|raise|warns|deprecated_call|fail|check|expect|verify|…$")
        .is_match(&case.evidence.quote)
        || view.ran(position).is_some_and(|ran| ran.details.expected.is_some());
    !case.is_user_test() || (ran_it && asserts)
}

fn inspects_the_program(view: &RunView, position: usize) -> bool {
    let quote = &view.cases[position].evidence.quote;
    let is_own = |word: &str| {
        view.index.scope_named(word).is_some() || view.project.module_names.iter().any(|name| name == word)
    };
    let body = quote.split_once(':').map_or("", |(_, body)| body);
    python::words(body).any(|word| word.starts_with("assert")) && python::words(body).any(is_own)
}

/// Other items cannot be an accident of order; another single value can, as with a tie in `max`.
fn could_be_reordered(actual: Option<&str>, expected: Option<&str>) -> bool {
    let letters = |text: &str| {
        let mut letters: Vec<_> = text.chars().filter(|it| it.is_alphanumeric()).collect();
        letters.sort_unstable();
        letters
    };
    actual
        .zip(expected)
        .is_none_or(|(actual, expected)| letters(actual) == letters(expected) || !expected.starts_with(['[', '(', '{']))
}

//! Decides whether each example is about this program. Extraction proposes generously, and a sheet sets many tasks.

mod confirmation;
mod other_tasks;
mod own_examples;
mod strays;

use testpilot_python::Index;
use testpilot_spec::Confidence;

use self::confirmation::is_confirmed;
use self::other_tasks::{examples_of_other_tasks, is_of_another_program};
use self::own_examples::is_plainly_its_own;
use self::strays::is_a_stray;
use crate::cases::Case;
use crate::diagnose::Fit;
use crate::project::Project;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Relevance {
    Relevant,
    /// It stays, and its failure blames nothing.
    Unsure,
    SetAside,
}

/// One for each case.
pub fn relevance_of_cases(project: &Project, index: &Index, cases: &[Case], fits: &[Fit]) -> Vec<Relevance> {
    let other_tasks = examples_of_other_tasks(project, cases, fits);
    let is_tentative = |case: &Case| case.confidence == Confidence::Tentative;
    let has_nothing_else = cases.iter().all(is_tentative) && !fits.iter().any(|fit| fit.passes);
    let relevance = |at: usize| {
        let (case, is_unsure) = (&cases[at], other_tasks.unsure.contains(&at));
        let is_unconfirmed = is_tentative(case) && !is_confirmed(cases, fits, at, is_unsure);
        let is_worth_a_question =
            has_nothing_else && (fits[at].has_shape || fits[at].differs_in_length && fits[at].nearness > 0.5);
        let reason = if other_tasks.certain.contains(&at) || is_of_another_program(index, cases, fits, at) {
            "it is about another task"
        } else if is_a_stray(cases, fits, at) {
            "it is like no example that holds"
        } else if is_unconfirmed && !is_worth_a_question {
            "it may be no example, and no run confirms it"
        } else {
            return if is_unsure || is_unconfirmed { Relevance::Unsure } else { Relevance::Relevant };
        };
        if !is_plainly_its_own(project, index, cases, fits, at) {
            tracing::debug!(example = ?case.evidence.quote, "refused: {reason}");
            Relevance::SetAside
        } else if case.place.is_some_and(|place| place.starts_the_program) && !is_unsure {
            Relevance::Relevant
        } else {
            // A later task may have changed what the program is to do.
            Relevance::Unsure
        }
    };
    (0..cases.len()).map(relevance).collect()
}

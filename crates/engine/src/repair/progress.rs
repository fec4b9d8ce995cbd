//! How much nearer to passing a candidate came, which decides whether it is edited further.

use super::frontier::{Move, State};
use super::goal::{Goal, Test};
use crate::runner::{QuickOutcome, TestPlan};

pub fn passes_all(outcomes: &[QuickOutcome], plan: &TestPlan) -> bool {
    outcomes.len() == plan.tests.len() && outcomes.iter().all(|outcome| *outcome == QuickOutcome::Passed)
}

pub fn passes_until_a_limit(outcomes: &[QuickOutcome]) -> bool {
    let [before @ .., QuickOutcome::Limited] = outcomes else { return false };
    before.iter().all(|outcome| *outcome == QuickOutcome::Passed)
}

/// Fills in the tests that were not run: as the parent had them, or worse after a limit.
pub fn completed(mut outcomes: Vec<QuickOutcome>, goal: &Goal, parent: Option<&State>) -> Vec<QuickOutcome> {
    let cut_short = outcomes.last().is_none_or(|last| *last == QuickOutcome::Limited);
    for at in outcomes.len()..goal.tests.len() {
        outcomes.push(match parent {
            Some(parent) if !cut_short => parent.outcomes[at].clone(),
            None if goal.tests[at].passes => QuickOutcome::Passed,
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
pub fn priority_of_next_edits(candidate: &Move, outcomes: &[QuickOutcome], goal: &Goal) -> Option<f64> {
    let (parent, cost) = (&candidate.from, f64::from(candidate.edit.cost));
    if outcomes == parent.outcomes || outcomes.iter().all(|it| *it == QuickOutcome::Limited) {
        return None;
    }
    // The tests after the screen say something only once it is passed.
    let weighed = if parent.outcomes[..goal.screen].iter().all(|it| *it == QuickOutcome::Passed) {
        goal.tests.len()
    } else {
        goal.screen
    };
    let total = |outcomes: &[QuickOutcome]| {
        outcomes.iter().zip(&goal.tests[..weighed]).map(|(it, test)| nearness(it, test)).sum::<f64>()
    };
    let pairs = || parent.outcomes.iter().zip(outcomes);
    let gain = (total(outcomes) - total(&parent.outcomes)) / (weighed as f64 - total(&parent.outcomes)).max(0.01);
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

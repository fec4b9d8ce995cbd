//! Doubts that only another run can raise: the result depends on the order of a set, or on luck.

use testpilot_python::Value;
use testpilot_report::{Error, Outcome, msg};

use super::failure::failure;
use super::verdict::{CaseVerdict, Doubt, Verdicts};
use crate::phrases::shown_message;
use crate::runner::{Details, RunNote, Runner};
use crate::test_run::TestRun;

const SET_ORDERS: u32 = 4;
/// A coin falls the same way this often once in 256 times.
const OTHER_SEEDS: u32 = 8;

pub fn doubt_set_order(runner: &Runner, run: &TestRun, verdicts: &mut Verdicts) -> Result<(), Error> {
    let mut open = verdicts.failing();
    open.retain(|at| run.index().uses_sets() && run.details(*at).is_some_and(|details| details.limit.is_none()));
    for order in 1..=SET_ORDERS {
        if open.is_empty() {
            break;
        }
        let node_ids: Vec<String> = open.iter().map(|at| run.node_id(*at)).collect();
        let rerun = runner.run_tests_reordered(&run.sandbox_input, &node_ids, order)?;
        let mut still_open = Vec::new();
        for (at, node_id) in open.into_iter().zip(&node_ids) {
            let (Some(before), Some(after)) = (run.details(at), rerun.results.get(node_id)) else {
                still_open.push(at);
                continue;
            };
            if after.outcome() == Outcome::Passed || differs_by_order(before, &after.details) {
                let doubt = Doubt::after(failure(run, at).sentence, msg!("doubt-set-order"));
                verdicts.by_position[at] = CaseVerdict::Unclear(doubt);
            } else if order == 1 || before.actual != after.details.actual {
                // Where another order changes nothing, the sets hold small numbers or are never walked.
                still_open.push(at);
            }
        }
        open = still_open;
    }
    Ok(())
}

/// Other items cannot be an accident of order; another single value can, as with a tie in `max`.
fn differs_by_order(before: &Details, after: &Details) -> bool {
    let (Some(actual), Some(other)) = (&before.actual, &after.actual) else { return false };
    if Value::same_text(actual, other) {
        return false;
    }
    let Some(expected) = &before.expected else { return true };
    let letters = |text: &str| {
        let mut letters: Vec<char> = text.chars().filter(|letter| letter.is_alphanumeric()).collect();
        letters.sort_unstable();
        letters
    };
    letters(actual) == letters(expected) || !expected.starts_with(['[', '(', '{'])
}

pub fn has_outcome_on_other_seeds(
    runner: &Runner,
    run: &TestRun,
    position: usize,
    outcome: Outcome,
) -> Result<bool, Error> {
    let node_ids = [run.node_id(position)];
    for seed in 1..=OTHER_SEEDS {
        let rerun = runner.run_tests_reseeded(&run.sandbox_input, &node_ids, seed)?;
        if rerun.results.get(&node_ids[0]).is_none_or(|result| result.outcome() != outcome) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// A test that fails whatever the random numbers are blames the code, if a repair passes whatever they are.
pub fn rule_out_bad_luck(runner: &Runner, run: &TestRun, verdicts: &mut Verdicts) -> Result<(), Error> {
    const MAX_TESTS: usize = 4;
    let by_chance = verdicts
        .positions(|verdict| matches!(verdict, CaseVerdict::Unclear(doubt) if doubt.reason == msg!("doubt-random")));
    for at in by_chance
        .into_iter()
        .filter(|at| run.cases[*at].is_user_test() && !run.cases[*at].source().contains("seed"))
        .take(MAX_TESTS)
    {
        if let Some(doubt) = verdicts[at].doubt().cloned()
            && has_outcome_on_other_seeds(runner, run, at, Outcome::Failed)?
        {
            verdicts.by_position[at] = CaseVerdict::CodeWrongIfRepairable(doubt);
        }
    }
    Ok(())
}

/// A case that draws random numbers is evidence only if it passes whatever they are.
pub fn doubt_luck(runner: &Runner, run: &TestRun, verdicts: &mut Verdicts) -> Result<(), Error> {
    let mut open = verdicts.passing();
    open.retain(|at| run.details(*at).is_some_and(|details| details.has(RunNote::Random)));
    for seed in 1..=OTHER_SEEDS {
        if open.is_empty() {
            break;
        }
        let node_ids: Vec<String> = open.iter().map(|at| run.node_id(*at)).collect();
        let rerun = runner.run_tests_reseeded(&run.sandbox_input, &node_ids, seed)?;
        for (&at, node_id) in open.iter().zip(&node_ids) {
            if rerun.results.get(node_id).is_some_and(|result| result.outcome() == Outcome::Failed) {
                let account = msg!("passes-by-luck", case = shown_message(&run.cases[at].label()));
                verdicts.by_position[at] = CaseVerdict::Unclear(Doubt::after(account, msg!("doubt-luck")));
            }
        }
        open.retain(|at| verdicts[*at] == CaseVerdict::Passed);
    }
    Ok(())
}

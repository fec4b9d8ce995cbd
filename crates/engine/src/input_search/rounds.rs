//! Takes several searches through their rounds together, so that one job in the sandbox serves them all.

use std::collections::HashSet;

use testpilot_python::Index;
use testpilot_report::Error;

use super::effort::Effort;
use super::features::TriedInput;
use super::search::{ChosenInput, InputSearch};
use crate::coverage::Map;
use crate::inputs::Input;
use crate::runner::{CASE_FUEL, EvaluateOptions, Evaluator};

const SEARCH_OPTIONS: EvaluateOptions = EvaluateOptions { fuel: CASE_FUEL / 100, lines: true, details: false };

/// For each search, the inputs that it chose.
pub fn search_inputs(
    index: &Index,
    evaluator: &mut Evaluator,
    searches: &mut [InputSearch],
    effort: Effort,
) -> Result<Vec<Vec<ChosenInput>>, Error> {
    let map = Map::new(index);
    run_round(index, &map, evaluator, searches, |search| search.seeds())?;
    for _ in 0..effort.rounds {
        if !run_round(index, &map, evaluator, searches, |search| search.next_inputs(index, &map, effort))? {
            break;
        }
    }
    for search in searches.iter_mut() {
        search.choose();
    }
    for _ in 0..effort.shrinking_rounds {
        if !run_round(index, &map, evaluator, searches, |search| search.smaller_inputs(effort))? {
            break;
        }
    }
    Ok(searches.iter_mut().map(InputSearch::chosen_inputs).collect())
}

/// Runs the new inputs that each search proposes, and says whether there were any.
fn run_round(
    index: &Index,
    map: &Map,
    evaluator: &mut Evaluator,
    searches: &mut [InputSearch],
    propose: impl Fn(&mut InputSearch) -> Vec<Input>,
) -> Result<bool, Error> {
    let mut proposed = Vec::new();
    for (position, search) in searches.iter_mut().enumerate() {
        let mut seen = HashSet::new();
        for input in propose(search) {
            let subject = search.subject(&input);
            if !search.has_tried(&subject) && seen.insert(subject.clone()) {
                proposed.push((position, subject, input));
            }
        }
    }
    let subjects: Vec<_> = proposed.iter().map(|(_, subject, _)| subject.clone()).collect();
    let evaluations = evaluator.run(&subjects, SEARCH_OPTIONS)?;
    for ((position, subject, input), evaluation) in proposed.into_iter().zip(evaluations) {
        searches[position].learn(subject, TriedInput::new(index, map, input, &evaluation));
    }
    Ok(!subjects.is_empty())
}

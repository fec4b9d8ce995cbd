//! Runs invented inputs, keeps those that show something new, and shrinks them. Branch coverage steers it.
//!
//! What it finds is never evidence: it makes questions, notes and recorded behaviour.

mod boundaries;
mod comparisons;
mod distance;
mod features;
mod requirements;
mod search;
mod selection;

use std::collections::HashSet;

pub use comparisons::Instrumented;
pub use features::RunOutcome;
pub use requirements::{Requirement, Runs};
pub use search::{InputSearch, Role};

use crate::coverage::Map;
use crate::inputs::Input;
use crate::runner::{CASE_FUEL, EvaluateOptions, Evaluator};
use testpilot_python::Index;
use testpilot_report::{Error, Subject};

/// Bounded by counts and fuel, so that every machine finds the same.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Effort {
    pub targets: usize,
    rounds: usize,
    inputs_per_round: usize,
    shrinking_rounds: usize,
    /// Inputs that may run out of fuel before a target is given up.
    stuck_inputs: usize,
}

impl Effort {
    /// For every run.
    pub const QUICK: Self = Self { targets: 25, rounds: 4, inputs_per_round: 24, shrinking_rounds: 5, stuck_inputs: 3 };
    /// For one function, beside a model's far longer wait, and for code that rests on answers alone.
    pub const MODERATE: Self = Self { rounds: 8, stuck_inputs: 10, ..Self::THOROUGH };
    /// For cases that are to be kept.
    pub const THOROUGH: Self =
        Self { targets: 200, rounds: 40, inputs_per_round: 64, shrinking_rounds: 30, stuck_inputs: 40 };
}

const PROBING: EvaluateOptions = EvaluateOptions { fuel: CASE_FUEL / 100, lines: true, details: false };

/// An input worth keeping.
pub struct ChosenInput {
    pub input: Input,
    pub subject: Subject,
    pub role: Role,
    pub outcome: RunOutcome,
    /// It reaches a line or a branch that no earlier pick does.
    pub adds_coverage: bool,
}

/// For each hunt, what it found. All the hunts share each round.
pub fn search_inputs(
    index: &Index,
    evaluator: &mut Evaluator,
    searches: &mut [InputSearch],
    effort: Effort,
) -> Result<Vec<Vec<ChosenInput>>, Error> {
    let map = Map::new(index);
    let mut play = |searches: &mut [InputSearch], propose: &dyn Fn(&mut InputSearch) -> Vec<Input>| {
        let mut asked = Vec::new();
        for (at, search) in searches.iter_mut().enumerate() {
            let mut seen = HashSet::new();
            let inputs = propose(search).into_iter().map(|input| (search.subject(&input), input)).collect::<Vec<_>>();
            let fresh =
                inputs.into_iter().filter(|(subject, _)| !search.has_tried(subject) && seen.insert(subject.clone()));
            asked.extend(fresh.map(|(subject, input)| (at, subject, input)));
        }
        let subjects: Vec<_> = asked.iter().map(|(_, subject, _)| subject.clone()).collect();
        for ((at, subject, input), result) in asked.into_iter().zip(evaluator.run(&subjects, PROBING)?) {
            searches[at].learn(subject, features::Trial::new(index, &map, input, &result));
        }
        Ok::<_, Error>(!subjects.is_empty())
    };
    play(searches, &|search| search.seeds())?;
    for _ in 0..effort.rounds {
        if !play(searches, &|search| search.next_inputs(index, &map, effort))? {
            break;
        }
    }
    searches.iter_mut().for_each(InputSearch::choose);
    for _ in 0..effort.shrinking_rounds {
        if !play(searches, &|search| search.smaller_inputs(effort))? {
            break;
        }
    }
    Ok(searches.iter_mut().map(InputSearch::picks).collect())
}

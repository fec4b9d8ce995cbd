//! Compares a repair with a model's independent solutions. They can rule a rival out, but are no evidence for a repair.

use testpilot_python::Value;
use testpilot_report::Error;

use super::variants::Base;
use crate::cases::CaseInput;
use crate::context::Context;
use crate::runner::{Behavior, EvaluateOptions, Evaluator, SandboxInput, Variant};

pub const COMPARING: EvaluateOptions = EvaluateOptions { fuel: 12_000_000, lines: false, details: false };
/// A repair that is far behind the best after some batches is not run on the rest.
const BATCH: usize = 50;

/// What the solutions of one function, class or script have in common.
#[derive(Clone, Default)]
pub struct Consensus {
    pub target: Option<String>,
    pub specification: String,
    /// The literals in their code.
    pub values: Vec<Value>,
    /// Those of the model's own cases come first. Empty if it has no two good solutions.
    pub agreed: Vec<(CaseInput, Behavior)>,
}

#[derive(Clone, Default)]
pub struct Comparison {
    /// Positions in [`Consensus::agreed`].
    pub differing: Vec<usize>,
    /// On some of those, the program agreed before the repair.
    pub spoils: bool,
    /// It gives another result there. A crash is what right code often does outside its task.
    pub spoils_a_result: bool,
    /// What the repair gives for the first.
    pub first_result: Option<Behavior>,
}

pub struct Comparer<'a> {
    evaluator: Evaluator<'a>,
    consensus: &'a Consensus,
    /// Where the program differs before any repair.
    original: Option<Vec<usize>>,
    fewest: usize,
}

/// Whether a function or method belongs to a target. None is the script.
pub fn is_about(function: Option<&str>, target: Option<&str>) -> bool {
    function.and_then(|name| name.split('.').next()) == target.and_then(|name| name.split('.').next())
}

/// Blank lines and spaces at a line's end are not part of an answer.
pub fn is_same_result(one: &Behavior, other: &Behavior) -> bool {
    let lines = |text: &'_ str| {
        text.lines().map(str::trim_end).filter(|line| !line.is_empty()).map(str::to_owned).collect::<Vec<_>>()
    };
    one.same_as(other)
        || matches!((one, other), (Behavior::Gives(one), Behavior::Gives(other)) if lines(one) == lines(other))
}

impl<'a> Comparer<'a> {
    pub fn new(context: &'a Context<'a>, sandbox_input: &'a SandboxInput, consensus: &'a Consensus) -> Self {
        let evaluator = Evaluator::for_variants(&context.runner, sandbox_input);
        Self { evaluator, consensus, original: None, fewest: consensus.agreed.len() }
    }

    /// `text` is a repair of `base`.
    pub fn compare(&mut self, base: &Base, text: &str) -> Result<Comparison, Error> {
        let differences = self.run(&base.whole(text.to_owned()), 2 * self.fewest + 4)?;
        self.fewest = self.fewest.min(differences.len());
        if self.original.is_none() && !differences.is_empty() {
            self.original = Some(self.run(&Variant::default(), usize::MAX)?.into_iter().map(|(at, _)| at).collect());
        }
        let original = self.original.as_deref().unwrap_or_default();
        let spoilt: Vec<_> = differences.iter().filter(|(at, _)| original.binary_search(at).is_err()).collect();
        Ok(Comparison {
            differing: differences.iter().map(|(at, _)| *at).collect(),
            spoils: !spoilt.is_empty(),
            spoils_a_result: spoilt.iter().any(|(_, result)| !matches!(result, Behavior::Raises(_))),
            first_result: differences.first().map(|(_, result)| result.clone()),
        })
    }

    /// Where it differs, and what it gives there.
    fn run(&mut self, variant: &Variant, most: usize) -> Result<Vec<(usize, Behavior)>, Error> {
        let mut differences = Vec::new();
        for (start, batch) in (0..).step_by(BATCH).zip(self.consensus.agreed.chunks(BATCH)) {
            let inputs: Vec<_> = batch.iter().map(|(input, _)| input.clone()).collect();
            for (at, result) in (start..).zip(self.evaluator.run_inputs(variant.clone(), &inputs, COMPARING)?) {
                if !is_same_result(&self.consensus.agreed[at].1, &result.behavior()) {
                    differences.push((at, result.behavior()));
                }
            }
            if differences.len() > most {
                break;
            }
        }
        Ok(differences)
    }
}

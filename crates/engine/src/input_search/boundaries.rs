//! Finds the runs in which a boundary decides the result. In `age > 18 and has_ticket`, 18 shows nothing without a
//! ticket.

use std::collections::BTreeSet;

use super::requirements::{INSTRUMENTED_OPTIONS, Requirement, Run, Runs};
use crate::inputs::{Input, variables};
use crate::runner::{EvaluateOptions, Runner, SandboxInput, Variant};
use testpilot_report::Error;

/// Runs on one boundary that are tried with the other operator.
const TRIED: usize = 16;
const MIXED: usize = 2;
const VALUES_PER_PLACE: usize = 6;
const MAX_MIXED_INPUTS: usize = 1_500;

impl Runs<'_> {
    /// `text` and `sandbox_input` are the program's own. `answered` are marked too.
    pub fn mark_decisive_boundaries(
        &mut self,
        runner: &Runner,
        text: &str,
        sandbox_input: &SandboxInput,
        answered: &mut [Run],
    ) -> Result<(), Error> {
        self.add(self.mixed_inputs(), false)?;
        let ranked = self.ranked();
        for (number, comparison) in self.program.comparisons.iter().enumerate() {
            let chosen = self.on_boundary(&ranked, number, TRIED);
            if chosen.is_empty() {
                continue;
            }
            let Some(other) = comparison.with_other_boundary(text) else { continue };
            let candidates = self.candidates.iter_mut().enumerate().filter(|(at, _)| chosen.contains(at));
            let answers = answered.iter_mut().filter(|run| run.meets.contains(&Requirement::Boundary(number)));
            let runs: Vec<_> = candidates.map(|(_, it)| &mut it.run).chain(answers).collect();
            let subjects: Vec<_> = runs.iter().map(|run| run.subject.clone()).collect();
            let other = Variant { files: [(runner.project.name.clone(), other)].into(), ..Variant::default() };
            let results = runner.evaluate_variants(
                sandbox_input,
                &[Variant::default(), other],
                &subjects,
                EvaluateOptions { lines: false, ..INSTRUMENTED_OPTIONS },
            )?;
            for (run, (own, other)) in runs.into_iter().zip(results[0].iter().zip(&results[1])) {
                if own.behavior() != other.behavior() {
                    run.meets.insert(Requirement::DecisiveBoundary(number));
                    run.otherwise.push(other.clone());
                }
            }
        }
        Ok(())
    }

    /// The best candidates on a boundary: first one for each path through the program, then the others.
    fn on_boundary(&self, ranked: &[usize], comparison: usize, count: usize) -> Vec<usize> {
        let mut paths = BTreeSet::new();
        let meets = |at: usize| &self.candidates[at].run.meets;
        let all = ranked.iter().copied().filter(|at| meets(*at).contains(&Requirement::Boundary(comparison)));
        let (first, others): (Vec<_>, Vec<_>) =
            all.partition(|at| paths.insert((self.candidates[*at].target, meets(*at))));
        first.into_iter().chain(others).take(count).collect()
    }

    /// Inputs on a boundary, each with one number moved a step, or one value from an input that went another way.
    fn mixed_inputs(&self) -> Vec<(usize, Input)> {
        let (ranked, discoveries, mut inputs) = (self.ranked(), self.discoveries(), Vec::new());
        for comparison in 0..self.program.comparisons.len() {
            for at in self.on_boundary(&ranked, comparison, MIXED) {
                let base = &self.candidates[at];
                for variable in variables(&base.input) {
                    let beside = [-1.0, 1.0].map(|step| variable.set(&base.input, variable.value + step));
                    inputs.extend(beside.into_iter().flatten().map(|it| (base.target, it)));
                }
                for place in 0..base.input.len() {
                    let others = discoveries.iter().rev().map(|at| &self.candidates[*at]);
                    let values = others.filter(|it| it.target == base.target).filter_map(|it| it.input.get(place));
                    for value in values.take(VALUES_PER_PLACE) {
                        let mut input = base.input.clone();
                        input[place] = value.clone();
                        inputs.push((base.target, input));
                    }
                }
            }
        }
        inputs.truncate(MAX_MIXED_INPUTS);
        inputs
    }
}

//! Lets the program show how each example was meant. Even a buggy one is nearly right, so the right reading is the one
//! that its output matches, or comes nearest to.

use std::collections::{BTreeMap, HashMap, HashSet};

use testpilot_spec::Confidence;
use testpilot_spec::bind::{Binding, Reading};

use super::Pilot;
use super::written::SetAside;
use crate::cases::{Case, CaseBody};
use crate::diagnose::{Fit, RunView};
use crate::runner::Replayer;
use testpilot_python::Index;
use testpilot_report::{Error, Note, Origin};

/// Further readings that are run, for all examples together.
const MAX_TRIED: usize = 400;
const MAX_REPLAYED: usize = 60;
/// How much nearer a later reading must come to be preferred, and one task to another.
const MARGIN: f64 = 0.05;
const TASK_MARGIN: f64 = 0.2;

impl Pilot<'_> {
    /// Whether any case changed. `self.current` holds the run of each example's first reading.
    pub(super) fn settle_readings(&mut self) -> Result<bool, Error> {
        let bindings = std::mem::take(&mut self.bindings);
        let before = self.cases.clone();
        let mut fits: Vec<_> = self.with_scene(|view| (0..before.len()).map(|at| view.fit(at)).collect());
        let allowed: Vec<_> = self.with_scene(|view| (0..before.len()).map(|at| view.allowed_output(at)).collect());
        for (at, output) in allowed.into_iter().enumerate().filter(|_| !self.request.strict_output) {
            if let (CaseBody::Script(sample), Some(output)) = (&mut self.cases[at].check, output) {
                (sample.output, fits[at]) = (output, Fit::passing());
            }
        }
        let others = self.other_readings(&bindings, &fits)?;
        let tried: Vec<_> = others.iter().map(|(at, reading)| before[*at].read_as(reading)).collect();
        for ((at, reading), fit) in others.iter().zip(self.fits_of(&tried)?) {
            let best = &fits[*at];
            let is_better = fit.passes
                || fit.nearness > best.nearness + MARGIN
                    && (self.cases[*at].guessed || !reading.is_guess || !best.has_shape)
                || fit.nearness >= best.nearness && self.cases[*at].guessed && !reading.is_guess && fit.has_shape;
            if best.passes || !is_better {
                continue;
            }
            if reading.is_partial {
                self.cases[*at].guessed |= fit.passes;
                fits[*at].nearness = if fit.passes { 1.0 } else { best.nearness };
            } else {
                (self.cases[*at], fits[*at]) = (before[*at].read_as(reading), fit);
            }
        }
        let mut foreign = self.of_other_tasks(&fits);
        let is_unconfirmed =
            |at: &usize| before[*at].confidence == Confidence::Tentative && !self.is_borne_out(*at, &fits);
        for at in (0..before.len()).filter(is_unconfirmed).collect::<Vec<_>>() {
            // With nothing else to go by, it is worth a question.
            if fits[at].has_shape
                && !fits.iter().any(|fit| fit.passes)
                && self.cases.iter().all(|it| it.confidence == Confidence::Tentative)
            {
                self.cases[at].guessed = true;
            } else {
                foreign.insert(at);
            }
        }
        for (at, case) in std::mem::take(&mut self.cases).into_iter().enumerate() {
            let types_nothing = matches!(&case.check, CaseBody::Script(sample) if sample.stdin.is_empty());
            if case.guessed && types_nothing && fits[at].wants_more_input && !foreign.contains(&at) && !case.confirmed {
                // It shows what some input gives, and not which.
                self.reading.unread.push((case.evidence.clone(), None));
                let is_from_assignment = case.evidence.origin == Origin::Assignment;
                self.reading.set_aside.extend(is_from_assignment.then(|| SetAside {
                    case: case.listed(),
                    is_tentative: false,
                    was_run: true,
                }));
            } else if !foreign.contains(&at) || case.confirmed {
                self.cases.push(case);
            } else if case.evidence.origin == Origin::Assignment {
                let is_tentative = case.confidence == Confidence::Tentative;
                self.reading.set_aside.push(SetAside { case: case.listed(), is_tentative, was_run: true });
            } else if case.confidence != Confidence::Tentative || fits[at].shares_wording {
                self.reading.unread.push((case.evidence, None));
            }
        }
        let silent = std::mem::take(&mut self.reading.silent);
        for (case, fit) in silent.iter().zip(self.fits_of(&silent)?) {
            if !fit.passes && self.cases.iter().all(|known| known.id != case.id) {
                self.cases.push(case.clone());
            }
        }
        let is_same = |(one, other): (&Case, &Case)| one.check == other.check && one.doctest == other.doctest;
        Ok(self.cases.len() != before.len() || !self.cases.iter().zip(&before).all(is_same))
    }

    /// Where a program has a wrong number and its own wording too, the wording must not stand in the way of a repair.
    /// Says whether any case changed.
    pub(super) fn adopt_wording(&mut self) -> bool {
        let reworded: Vec<_> = self.with_scene(|view| (0..self.cases.len()).map(|at| view.reworded(at)).collect());
        let is_wrong =
            |at: usize| !self.cases[at].guessed && reworded[at].as_ref().is_some_and(|(_, is_right)| !is_right);
        if self.request.strict_output || !(0..self.cases.len()).any(is_wrong) {
            return false;
        }
        for (case, reworded) in self.cases.iter_mut().zip(reworded) {
            if let (CaseBody::Script(sample), Some((output, _)), false) =
                (&mut case.check, reworded, case.confirmed || case.evidence.origin == Origin::Answer)
            {
                sample.output = output;
            }
        }
        let message =
            "The program words its output differently from the examples, so only the numbers in it were compared.";
        self.report.notes.push(Note::new(message, None));
        true
    }

    /// For each example whose first reading fails, the rest, with the position of its case.
    fn other_readings(
        &self,
        bindings: &HashMap<String, Binding>,
        fits: &[Fit],
    ) -> Result<Vec<(usize, Reading)>, Error> {
        let mut replayer = Replayer::new(&self.runner, &self.current.sandbox_input);
        let (mut others, mut replayed) = (Vec::new(), 0);
        for (at, case) in self.cases.iter().enumerate() {
            let Some(binding) = bindings.get(&case.id).filter(|_| !fits[at].passes && others.len() < MAX_TRIED) else {
                continue;
            };
            let mut readings = Vec::new();
            if let Some(transcript) = binding.transcript.as_ref().filter(|_| replayed < MAX_REPLAYED) {
                replayed += 1;
                readings = transcript.replay(&mut |sample| replayer.run(sample))?;
                // Running it has borne out what was only a guess.
                readings.retain(|it| it.check != case.check || case.guessed && !it.is_guess);
            }
            // A program that never ends would make every reading wait.
            readings.extend(binding.readings.iter().skip(1).filter(|_| !fits[at].is_endless).cloned());
            others.extend(readings.into_iter().map(|reading| (at, reading)));
        }
        Ok(others)
    }

    fn fits_of(&self, cases: &[Case]) -> Result<Vec<Fit>, Error> {
        if cases.is_empty() {
            return Ok(Vec::new());
        }
        let module = &self.current.module;
        let ids: Vec<_> = cases.iter().enumerate().map(|(at, case)| case.node_id(at)).collect();
        let test_results = self.runner.run_tests_once(&self.runner.prepare(&module.text, cases), &ids)?;
        let index = Index::new(module);
        let view = RunView {
            project: self.runner.project,
            index: &index,
            cases,
            test_results: &test_results,
            original_line: &|line| line,
        };
        Ok((0..cases.len()).map(|at| view.fit(at)).collect())
    }

    /// Where one document sets several tasks, the examples of those that this program does not attempt.
    fn of_other_tasks(&mut self, fits: &[Fit]) -> HashSet<usize> {
        let mut foreign = HashSet::new();
        for origin in [Origin::Assignment, Origin::Example] {
            let mut tasks: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
            let mut tentative = Vec::new();
            for (at, case) in self.cases.iter().enumerate().filter(|(_, case)| case.evidence.origin == origin) {
                match case.place.filter(|place| place.is_unnamed || fits[at].passes).map(|place| place.task) {
                    Some(task) if case.confidence == Confidence::Tentative => tentative.push((task, at)),
                    Some(task) => tasks.entry(task).or_default().push(at),
                    None => {}
                }
            }
            let nearness =
                |group: &[usize]| group.iter().map(|at| fits[*at].nearness).sum::<f64>() / group.len() as f64;
            let is_solved = |group: &[usize]| group.iter().all(|at| fits[*at].passes);
            let best = tasks.iter().max_by(|(_, one), (_, other)| {
                nearness(one).total_cmp(&nearness(other)).then(one.len().cmp(&other.len()))
            });
            let Some((own_task, own)) = best else { continue };
            foreign.extend(
                tentative
                    .iter()
                    .filter(|(task, at)| task != own_task && !fits[*at].passes && is_solved(own))
                    .map(|(_, at)| *at),
            );
            for (task, group) in tasks.iter().filter(|(task, group)| *task != own_task && !is_solved(group)) {
                let spec = self.runner.project.spec.as_ref().filter(|_| origin == Origin::Assignment);
                let is_separate = spec.is_some_and(|it| it.spec.is_separate_task(*task));
                // A later part of the same program has its wording, and so may a task that is much like it.
                let is_alike = group.iter().any(|at| fits[*at].shares_wording)
                    && !(is_separate && is_solved(own) && own.len() > 1);
                if !is_alike && (is_solved(own) || nearness(own) > nearness(group) + TASK_MARGIN) {
                    foreign.extend(group.iter().filter(|at| self.cases[**at].place.is_some_and(|it| it.is_unnamed)));
                } else if is_separate || !group.iter().any(|at| fits[*at].passes) {
                    let unsure = if is_alike && !is_separate { &[][..] } else { own };
                    group.iter().chain(unsure).for_each(|at| self.cases[*at].guessed = true);
                }
            }
        }
        foreign
    }

    /// What may be no example at all counts only if the program's result is much like it, or one of its kind passes.
    fn is_borne_out(&self, position: usize, fits: &[Fit]) -> bool {
        let (case, fit) = (&self.cases[position], &fits[position]);
        let sample = if let CaseBody::Script(sample) = &case.check { Some(sample) } else { None };
        let has_input = sample.is_none_or(|it| !it.stdin.is_empty() || !it.start.is_plain());
        let is_like = fit.has_shape && !case.guessed && (fit.shares_wording || has_input);
        // That is so if it passes, even in a partial reading.
        if fit.nearness == 1.0 || is_like {
            return true;
        }
        let may_have_siblings = fit.has_shape && has_input && sample.is_none_or(|it| !it.is_transcript);
        may_have_siblings && self.cases.iter().zip(fits).any(|(other, fit)| fit.passes && is_sibling(case, other))
    }
}

/// Whether `other` was read as the tentative `case` was, or is about the function that it was fitted to.
fn is_sibling(case: &Case, other: &Case) -> bool {
    let (Some(place), Some(other_place)) = (case.place, other.place) else { return false };
    let is_read_alike = other.confidence == Confidence::Tentative && other_place == place;
    let is_in_its_task =
        [case, other].iter().all(|it| it.evidence.origin == Origin::Assignment) && other_place.task == place.task;
    other.target == case.target && (is_read_alike || is_in_its_task && place.is_unnamed && case.target.is_some())
}

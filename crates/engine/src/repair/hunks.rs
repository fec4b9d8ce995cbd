//! Which cases need each part of a model's patch. A right part must not carry a wrong one in with it.

use testpilot_python::Module;
use testpilot_report::{Error, Outcome};

use super::comparison::{Comparer, Comparison};
use super::gate::{Candidate, Decision, Proposer, decide};
use super::goal::Goal;
use super::patch::Patch;
use super::steps::Repair;
use super::variants::Base;
use crate::context::Context;
use crate::model::with_hunks;
use crate::snapshot::Snapshot;
use crate::test_run::run_quietly;

/// A patch with more is taken whole, and so is a body that was missing.
const MAX_HUNKS: usize = 8;

/// For each hunk, the positions of the cases that pass with the patch, and fail if that hunk is left out.
pub fn cases_needing_each(
    context: &Context,
    snapshot: &Snapshot,
    file: &str,
    repair: &Repair,
) -> Result<Vec<Vec<usize>>, Error> {
    let (run, hunks) = (&snapshot.run, &repair.hunks);
    let old = run.program.text_of(context.project, file);
    let passing_with = |text: &str| -> Result<Vec<usize>, Error> {
        let program = Patch::between(file, old, text).applied_to(context.project, &run.program);
        let after = run_quietly(context, program, run.cases.clone())?;
        Ok(snapshot.evidence().into_iter().filter(|at| after.outcome(*at) == Outcome::Passed).collect())
    };
    let mut won = passing_with(&repair.text)?;
    if hunks.len() == 1 || hunks.len() > MAX_HUNKS || repair.is_written {
        won.retain(|at| run.outcome(*at) == Outcome::Failed);
        return Ok(vec![won; hunks.len()]);
    }
    let mut needed_by = Vec::new();
    for left_out in 0..hunks.len() {
        let passing = passing_with(&with_hunks(old, hunks[..left_out].iter().chain(&hunks[left_out + 1..])))?;
        needed_by.push(won.iter().copied().filter(|at| !passing.contains(at)).collect());
    }
    Ok(needed_by)
}

/// Drops each hunk that no case needs, and that brings the program no nearer to the model's solutions.
pub fn without_idle_hunks(
    context: &Context,
    snapshot: &Snapshot,
    group: &[usize],
    goal: &Goal,
    mut repair: Repair,
) -> Result<Repair, Error> {
    for at in (0..repair.hunks.len()).rev() {
        if repair.needed_by[at].is_empty()
            && let Some((smaller, [with, without])) =
                part_of(context, snapshot, group, goal, &repair, &|hunk| hunk != at)?
            && without.differing.len() <= with.differing.len()
        {
            repair = smaller;
        }
    }
    Ok(repair)
}

/// Whether some hunk is needed by no case but a model's, and so cannot be promised.
pub fn has_unproven_hunk(snapshot: &Snapshot, repair: &Repair) -> bool {
    (0..repair.hunks.len()).any(|hunk| !is_proven(snapshot, repair, hunk))
}

/// Only the other hunks. None if they do not stand alone, or no solutions are there to show what is left to do.
pub fn proven_part(
    context: &Context,
    snapshot: &Snapshot,
    group: &[usize],
    goal: &Goal,
    repair: &Repair,
) -> Result<Option<Repair>, Error> {
    let part = part_of(context, snapshot, group, goal, repair, &|hunk| is_proven(snapshot, repair, hunk))?;
    Ok(part.filter(|(_, [_, without])| !without.spoils).map(|(repair, _)| repair))
}

fn is_proven(snapshot: &Snapshot, repair: &Repair, hunk: usize) -> bool {
    repair.needed_by[hunk].iter().any(|at| !snapshot.run.cases[*at].is_only_a_models())
}

/// If the gate accepts it: the part, and how the whole and the part compare with the solutions.
fn part_of(
    context: &Context,
    snapshot: &Snapshot,
    group: &[usize],
    goal: &Goal,
    repair: &Repair,
    is_kept: &dyn Fn(usize) -> bool,
) -> Result<Option<(Repair, [Comparison; 2])>, Error> {
    let kept: Vec<usize> = (0..repair.hunks.len()).filter(|at| is_kept(*at)).collect();
    let Some(consensus) = goal.consensus.as_ref().filter(|_| !kept.is_empty()) else { return Ok(None) };
    let (run, file) = (&snapshot.run, goal.file.as_str());
    let module = Module::new(run.program.text_of(context.project, file));
    let part = Repair {
        needed_by: kept.iter().map(|at| repair.needed_by[*at].clone()).collect(),
        ..Repair::of_hunks(&module.text, kept.iter().map(|at| repair.hunks[*at].clone()).collect())
    };
    let patch = Patch::between(file, &module.text, &part.text);
    if let Decision::Refuse(_) =
        decide(context, snapshot, &Candidate { patch: &patch, must_pass: group, proposer: Proposer::Search })?
    {
        return Ok(None);
    }
    let base = Base { file, module: &module, is_program: file == context.project.name };
    let compare = |text: &str| Comparer::new(context, &run.sandbox_input, consensus).compare(&base, text);
    let comparisons = [compare(&repair.text)?, compare(&part.text)?];
    Ok(Some((part, comparisons)))
}

//! One round of repair: a search for each failing function, and then the gate for all that were found.

use std::collections::BTreeSet;

use testpilot_report::{Diagnosis, Error};

use super::explain::{explain_repair, explain_repair_in_module, which_repair};
use super::gate::{Accepted, Candidate, Decision, Proposer, decide};
use super::goal::Goal;
use super::groups::{related_cases, scopes_run};
use super::patch::Patch;
use super::prose::context_from_prose;
use super::search::Search;
use super::search_log::{SearchLog, Unrepaired};
use super::validate::Validation;
use crate::context::Context;
use crate::diagnose::CaseVerdict;
use crate::program::Program;
use crate::runner::CandidateRunner;
use crate::snapshot::Snapshot;

/// A repair of the program that the gate has yet to see.
pub struct Proposal {
    pub group: Vec<usize>,
    patch: Patch,
    /// The scopes that it changes.
    pub scopes: BTreeSet<String>,
    pub diagnoses: Vec<Diagnosis>,
}

#[derive(Default)]
pub struct RoundOfSearches {
    pub proposals: Vec<Proposal>,
    pub unrepaired: SearchLog,
    /// What ended the round early. The searches before it stand.
    pub error: Option<Error>,
}

#[expect(clippy::large_enum_variant, reason = "there is one at a time")]
enum SearchResult {
    Repair(Proposal),
    Nothing(Unrepaired),
}

pub fn search_failing_groups(
    context: &Context,
    snapshot: &Snapshot,
    groups: &[Vec<usize>],
    searched: &SearchLog,
) -> RoundOfSearches {
    let run = &snapshot.run;
    // Every candidate loads the rendered tests anew, so only those that a search can need are rendered.
    let mut needed = BTreeSet::new();
    for group in groups {
        needed.extend(group.iter().copied().chain(related_cases(snapshot, group)));
    }
    let sandbox_input = context.runner.prepare_some(run.program.text(), &run.cases, &|at| needed.contains(&at));
    let candidate_runner = CandidateRunner::new(&context.runner, &sandbox_input, context.request.threads);

    let mut round = RoundOfSearches::default();
    let mut still_broken = BTreeSet::new();
    for group in groups {
        let (scopes, target) = (scopes_run(run, group, &run.project.name), run.target(group[0]));
        // A caller waits for the repair of what it calls, and is never bent to make up for it.
        if round.proposals.iter().any(|proposal| !proposal.scopes.is_disjoint(&scopes)) {
            continue;
        }
        if searched.get(run, group).is_none() {
            let result = if scopes.is_disjoint(&still_broken) {
                search_group(context, snapshot, &candidate_runner, group, scopes)
            } else {
                tracing::debug!(function = ?target, "not searched: it calls a function that is still broken");
                Ok(SearchResult::Nothing(Unrepaired::in_scopes(scopes)))
            };
            match result {
                Ok(SearchResult::Repair(proposal)) => {
                    round.proposals.push(proposal);
                    continue;
                }
                Ok(SearchResult::Nothing(unrepaired)) => round.unrepaired.insert(run, group, unrepaired),
                Err(error) => return RoundOfSearches { error: Some(error), ..round },
            }
        }
        if snapshot.verdicts[group[0]] == CaseVerdict::CodeWrong {
            still_broken.extend(target);
        }
    }
    round
}

/// Searches the program's own modules, and then the program. The cheapest repair wins.
fn search_group(
    context: &Context,
    snapshot: &Snapshot,
    candidate_runner: &CandidateRunner,
    group: &[usize],
    scopes: BTreeSet<String>,
) -> Result<SearchResult, Error> {
    let (run, project) = (&snapshot.run, context.project);
    let from_prose = context_from_prose(run, &scopes);
    let search = |file: &str, text: &str| -> Result<(Validation, Goal), Error> {
        let goal = Goal::new(snapshot, group, file, &from_prose);
        let search = Search { context, sandbox_input: &run.sandbox_input, candidate_runner, file, text, goal: &goal };
        Ok((search.run()?, goal))
    };

    let mut unrepaired = Unrepaired::in_scopes(scopes);
    let mut cost_in_module = i32::MAX;
    for (file, text) in &project.siblings {
        if scopes_run(run, group, file).is_empty() {
            continue;
        }
        let (Validation::Best(best), goal) = search(file, text)? else { continue };
        let patch = Patch::between(file, text, &best.repair.text);
        let candidate = Candidate { patch: &patch, must_pass: group, proposer: Proposer::Search };
        if best.repair.cost < cost_in_module && matches!(decide(context, snapshot, &candidate)?, Decision::Accept(_)) {
            unrepaired.in_module = Some(explain_repair_in_module(run, group, file, &best, &goal));
            cost_in_module = best.repair.cost;
        }
    }

    match search(&project.name, run.program.text())? {
        (Validation::Best(best), goal) if best.repair.cost < cost_in_module => {
            return Ok(SearchResult::Repair(Proposal {
                group: group.to_vec(),
                patch: Patch::between(&project.name, run.program.text(), &best.repair.text),
                scopes: Program::new(project, &best.repair.text).scopes_edited_since(&run.program),
                diagnoses: explain_repair(run, group, &best, &goal),
            }));
        }
        (Validation::Ambiguous(ambiguity), _) if unrepaired.in_module.is_none() => {
            unrepaired.question = Some(which_repair(run, group, ambiguity));
        }
        _ => {}
    }
    Ok(SearchResult::Nothing(unrepaired))
}

/// Puts the proposals to the gate together. None if it refuses them.
pub fn confirm<'a>(
    context: &Context<'a>,
    snapshot: &Snapshot,
    proposals: &[Proposal],
) -> Result<Option<Accepted<'a>>, Error> {
    let Some(patch) = Patch::combined(proposals.iter().map(|proposal| &proposal.patch)) else { return Ok(None) };
    let must_pass: Vec<usize> = proposals.iter().flat_map(|proposal| proposal.group.clone()).collect();
    match decide(context, snapshot, &Candidate { patch: &patch, must_pass: &must_pass, proposer: Proposer::Search })? {
        Decision::Accept(accepted) => Ok(Some(accepted)),
        Decision::Refuse(_) => Ok(None),
    }
}

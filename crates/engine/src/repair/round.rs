//! One round of repair: a search for each failing function, and then the gate for all that were found.

use std::collections::BTreeSet;

use std::rc::Rc;

use testpilot_report::Error;

use super::comparison::{Consensus, is_about};
use super::gate::{Accepted, Candidate, Decision, Proposer, decide};
use super::group_search::{GroupSearch, SearchResult};
use super::groups::{related_cases, scopes_run};
use super::patch::Patch;
use super::search_log::{Proposal, SearchLog, Unrepaired};
use crate::context::Context;
use crate::diagnose::CaseVerdict;
use crate::runner::CandidateRunner;
use crate::snapshot::Snapshot;

#[derive(Default)]
pub struct RoundOfSearches {
    pub fixes: Vec<Proposal>,
    pub unrepaired: SearchLog,
    /// What ended the round early. The searches before it stand.
    pub error: Option<Error>,
}

pub fn search_failing_groups(
    context: &Context,
    snapshot: &Snapshot,
    groups: &[Vec<usize>],
    searched: &SearchLog,
    consensus: &[Rc<Consensus>],
) -> RoundOfSearches {
    let run = &snapshot.run;
    // Every candidate loads the rendered tests anew, so only those that a search can need are rendered.
    let mut needed = BTreeSet::new();
    for group in groups.iter().filter(|group| searched.get(run, group).is_none()) {
        needed.extend(group.iter().copied().chain(related_cases(snapshot, group)));
    }
    let sandbox_input = context
        .runner
        .prepare_some(run.program.text(), &run.cases, &|at| needed.contains(&at))
        .with_files(&run.program.modules);
    let candidate_runner = CandidateRunner::new(&context.runner, &sandbox_input, context.request.threads);

    let mut round = RoundOfSearches::default();
    let mut still_broken = BTreeSet::new();
    for group in groups {
        let (scopes, target) = (scopes_run(run, group, &run.project.name), run.target(group[0]));
        // A caller waits for the repair of what it calls, and is never bent to make up for it.
        if round.fixes.iter().any(|fix| !fix.scopes.is_disjoint(&scopes)) {
            continue;
        }
        if searched.get(run, group).is_none() {
            let result = if scopes.is_disjoint(&still_broken) {
                let consensus = consensus.iter().find(|it| is_about(target.as_deref(), it.target.as_deref()));
                GroupSearch { context, snapshot, candidate_runner: &candidate_runner, group, consensus }.run(scopes)
            } else {
                tracing::debug!(function = ?target, "not searched: it calls a function that is still broken");
                Ok(SearchResult::NoFix(Unrepaired::in_scopes(scopes)))
            };
            match result {
                Ok(SearchResult::Fix(fix)) => {
                    round.fixes.push(fix);
                    continue;
                }
                Ok(SearchResult::NoFix(unrepaired)) => round.unrepaired.insert(&run.cases[group[0]].id, unrepaired),
                Err(error) => return RoundOfSearches { error: Some(error), ..round },
            }
        }
        let has_suggestion = |log: &SearchLog| log.get(run, group).is_some_and(|found| found.suggestion.is_some());
        let awaits_an_answer = run.cases[group[0]].is_only_a_models() && has_suggestion(&round.unrepaired);
        if snapshot.verdicts[group[0]] == CaseVerdict::CodeWrong || awaits_an_answer {
            still_broken.extend(target);
        }
    }
    round
}

/// Puts the proposals to the gate together. None if it refuses them.
pub fn confirm<'a>(
    context: &Context<'a>,
    snapshot: &Snapshot,
    proposals: &[Proposal],
) -> Result<Option<Accepted<'a>>, Error> {
    let (project, current) = (context.project, &snapshot.run.program);
    let carried_over = |Proposal { file, base, text, .. }: &Proposal| {
        Patch::carried_over(file, base.text_of(project, file), text, current.text_of(project, file))
    };
    let patches: Option<Vec<_>> = proposals.iter().map(carried_over).collect();
    let Some(patch) = patches.as_ref().and_then(Patch::combined) else { return Ok(None) };
    let must_pass: Vec<usize> = proposals.iter().flat_map(|proposal| proposal.group.clone()).collect();
    match decide(context, snapshot, &Candidate { patch: &patch, must_pass: &must_pass, proposer: Proposer::Search })? {
        Decision::Accept(accepted) => Ok(Some(accepted)),
        Decision::Refuse(_) => Ok(None),
    }
}

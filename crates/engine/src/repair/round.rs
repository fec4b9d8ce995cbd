//! One round of repair: a search for each failing function, and then the gate for all that were found.

use std::collections::BTreeSet;

use testpilot_report::{Error, Event, Reply};

use super::confidence::Choice;
use super::explain::{explain_fix, explain_repair_in_module, explain_suggestion};
use super::first_wrong::{first_wrong, wrong_visit};
use super::gate::{Accepted, Candidate, Decision, Proposer, decide};
use super::goal::Goal;
use super::groups::{related_cases, scopes_run, shortest_input_first};
use super::patch::Patch;
use super::prose::context_from_prose;
use super::questions::{answer_about, repair_id};
use super::recording::{Names, Recorder};
use super::search::Search;
use super::search_log::{Proposal, SearchLog, Unrepaired};
use super::slice::backward_slice;
use super::unwritten::explain_unwritten;
use crate::context::Context;
use crate::diagnose::{CaseVerdict, failure};
use crate::findings::Findings;
use crate::program::Program;
use crate::runner::{CandidateRunner, Variant};
use crate::snapshot::Snapshot;

/// In more lines than these, the search starts with those that the wrong value came from.
const LINES_WORTH_A_SLICE: usize = 40;

#[derive(Default)]
pub struct RoundOfSearches {
    pub fixes: Vec<Proposal>,
    pub unrepaired: SearchLog,
    /// What ended the round early. The searches before it stand.
    pub error: Option<Error>,
}

#[expect(clippy::large_enum_variant, reason = "there is one at a time")]
enum SearchResult {
    Fix(Proposal),
    NoFix(Unrepaired),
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
    for group in groups.iter().filter(|group| searched.get(run, group).is_none()) {
        needed.extend(group.iter().copied().chain(related_cases(snapshot, group)));
    }
    let sandbox_input = context.runner.prepare_some(run.program.text(), &run.cases, &|at| needed.contains(&at));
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
            let result = if scopes.is_disjoint(&still_broken) && explain_unwritten(run, group, false).is_none() {
                search_group(context, snapshot, &candidate_runner, group, scopes)
            } else {
                tracing::debug!(function = ?target, "not searched: it is not written, or calls a function that is still broken");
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
    let blamed: Vec<usize> =
        group.iter().copied().filter(|at| snapshot.verdicts[*at] == CaseVerdict::CodeWrong).collect();
    let shown = shortest_input_first(run, &blamed).first().copied();
    if let Some(position) = shown {
        (context.progress.emit)(Event::Found { message: failure(run, position).sentence });
    }
    let from_prose = context_from_prose(run, &scopes);
    let search =
        |file: &str, text: &str, goal: &Goal| Search { context, run, candidate_runner, file, text, goal }.run();

    let mut unrepaired = Unrepaired::in_scopes(scopes);
    let mut cost_in_module = i32::MAX;
    let may_blame = group.iter().any(|at| !matches!(snapshot.verdicts[*at], CaseVerdict::Unclear(_)));
    for (file, text) in
        project.siblings.iter().filter(|(file, _)| may_blame && !scopes_run(run, group, file).is_empty())
    {
        let goal = Goal::new(snapshot, group, file, &from_prose);
        let Some(Choice { best, is_sure, .. }) = search(file, text, &goal)? else { continue };
        let patch = Patch::between(file, text, &best.repair.text);
        let candidate = Candidate { patch: &patch, must_pass: group, proposer: Proposer::Search };
        if best.repair.cost < cost_in_module
            && (is_sure || shown.is_some())
            && matches!(decide(context, snapshot, &candidate)?, Decision::Accept(_))
        {
            unrepaired.in_module = Some(explain_repair_in_module(run, group, file, &best, &goal));
            cost_in_module = best.repair.cost;
        }
    }

    let recorder =
        Recorder { run, candidate_runner, file: &project.name, index: run.index(), variant: Variant::default() };
    let mut goal = Goal::new(snapshot, group, &project.name, &from_prose);
    if goal.localization.lines_reached() > LINES_WORTH_A_SLICE {
        let position = goal.tests[0].position;
        let case = recorder.record_one(position, &Names::new())?;
        goal.localization.slice =
            wrong_visit(run, position, &case).map(|at| backward_slice(run.index(), &case.visits[..=at]));
    }
    match search(&project.name, run.program.text(), &goal)? {
        Some(choice) if choice.best.repair.cost < cost_in_module => {
            let text = choice.best.repair.text.clone();
            let is_confirmed = answer_about(context, &repair_id(run.program.text(), &text)) == Some(&Reply::Confirm);
            let scopes = Program::new(project, &text).scopes_edited_since(&run.program);
            let proposal =
                |findings| Proposal { group: group.to_vec(), base: run.program.clone(), text, scopes, findings };
            // A change that is copied from an example cannot show that the example is right.
            let is_circular =
                shown.is_none() && choice.best.repair.steps.iter().any(|it| it.edit.rule.copies_an_example());
            let is_fix = is_confirmed || choice.is_sure && may_blame && !is_circular;
            let diagnoses = explain_fix(&recorder, group, &choice.best, &goal, is_fix || shown.is_none())?;
            if is_fix {
                return Ok(SearchResult::Fix(proposal(Findings { diagnoses, ..Findings::default() })));
            }
            unrepaired.in_module = None;
            unrepaired.suggestion = Some(proposal(explain_suggestion(snapshot, group, choice, &goal, diagnoses)));
        }
        _ => {
            if let Some(position) = shown.filter(|_| unrepaired.in_module.is_none()) {
                unrepaired.first_wrong = first_wrong(&recorder, position)?;
            }
        }
    }
    Ok(SearchResult::NoFix(unrepaired))
}

/// Puts the proposals to the gate together. None if it refuses them.
pub fn confirm<'a>(
    context: &Context<'a>,
    snapshot: &Snapshot,
    proposals: &[Proposal],
) -> Result<Option<Accepted<'a>>, Error> {
    let (file, current) = (&context.project.name, snapshot.run.program.text());
    let patches: Option<Vec<_>> =
        proposals.iter().map(|it| Patch::carried_over(file, it.base.text(), &it.text, current)).collect();
    let Some(patch) = patches.as_ref().and_then(Patch::combined) else { return Ok(None) };
    let must_pass: Vec<usize> = proposals.iter().flat_map(|proposal| proposal.group.clone()).collect();
    match decide(context, snapshot, &Candidate { patch: &patch, must_pass: &must_pass, proposer: Proposer::Search })? {
        Decision::Accept(accepted) => Ok(Some(accepted)),
        Decision::Refuse(_) => Ok(None),
    }
}

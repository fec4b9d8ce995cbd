//! The rounds of repair.

use std::collections::HashSet;

use testpilot_report::{Error, Step};

use super::state::State;
use crate::findings::Findings;
use crate::repair::{
    Candidate, Decision, Proposal, Proposer, Unrepaired, confirm, confirmed_misconception, decide, doubted_groups,
    failing_groups, misconceptions, propose_static_fixes, search_failing_groups, weigh_misconception,
};

const MAX_MISCONCEPTIONS: usize = 12;

/// A case can get further after a fix, and then show the next error.
pub fn fix_static_errors(state: &mut State) -> Result<(), Error> {
    while state.may_repair()
        && let Some((patch, diagnoses)) = propose_static_fixes(state.context, state.snapshot())
    {
        state.announce(Step::Confirm);
        let candidate = Candidate { patch: &patch, must_pass: &[], proposer: Proposer::StaticCheck };
        match decide(state.context, state.snapshot(), &candidate)? {
            Decision::Accept(accepted) => state.adopt_repair(accepted, diagnoses)?,
            Decision::Refuse(_) => break,
        }
    }
    if state.context.request.max_rounds == 0 {
        return Ok(());
    }
    for _ in 0..MAX_MISCONCEPTIONS {
        let Some((accepted, diagnosis)) = confirmed_misconception(state.context, state.snapshot())? else { break };
        state.adopt_repair(accepted, vec![diagnosis])?;
    }
    Ok(())
}

/// Until every failing function has been fixed or searched in vain. Suggestions wait in the log.
pub fn repair_failures(state: &mut State) -> Result<(), Error> {
    while search_once(state, &failing_groups(state.snapshot()))? {}
    Ok(())
}

/// The last stage, so that nothing else rests on a change that nobody has confirmed.
pub fn suggest(state: &mut State) -> Result<(), Error> {
    loop {
        let groups = [failing_groups(state.snapshot()), doubted_groups(state.snapshot())].concat();
        if let Some(suggestion) = state.take_suggestion(&groups) {
            if let Some(accepted) = confirm(state.context, state.snapshot(), std::slice::from_ref(&suggestion))? {
                state.adopt_suggestion(accepted, suggestion.findings)?;
                state.history.searched.forget_searches_of(&suggestion.scopes);
            }
        } else if !search_once(state, &groups)? {
            break;
        }
    }
    let mut weighed = HashSet::new();
    while state.context.request.max_rounds > 0
        && weighed.len() < MAX_MISCONCEPTIONS
        && let Some(found) =
            misconceptions(state.context, state.snapshot()).into_iter().find(|it| weighed.insert(it.id.clone()))
    {
        match weigh_misconception(state.context, state.snapshot(), &found)? {
            (findings, Some(accepted)) => state.adopt_suggestion(accepted, findings)?,
            (findings, None) => state.history.findings.append(findings),
        }
    }
    Ok(())
}

/// Whether any group was left to search.
fn search_once(state: &mut State, groups: &[Vec<usize>]) -> Result<bool, Error> {
    if groups.iter().all(|group| state.history.searched.get(&state.snapshot().run, group).is_some()) {
        return Ok(false);
    }
    if !state.may_repair() {
        state.history.out_of_rounds = !failing_groups(state.snapshot()).is_empty();
        return Ok(false);
    }

    state.announce(Step::Repair);
    let round = search_failing_groups(
        state.context,
        state.snapshot(),
        groups,
        &state.history.searched,
        &state.history.consensus,
    );
    state.history.searched.append(round.unrepaired);
    if let Some(error) = round.error {
        return Err(error);
    }
    let [first, others @ ..] = &round.fixes[..] else { return Ok(true) };

    // If one of them breaks something, the first is tried alone, and the next round finds the others again.
    state.announce(Step::Confirm);
    if !(adopt(state, &round.fixes)? || !others.is_empty() && adopt(state, &round.fixes[..1])?) {
        let case_id = state.snapshot().run.cases[first.group[0]].id.clone();
        state.history.searched.insert(&case_id, Unrepaired::in_scopes(first.scopes.clone()));
    }
    Ok(true)
}

/// Whether the gate accepts them together.
fn adopt(state: &mut State, fixes: &[Proposal]) -> Result<bool, Error> {
    let Some(accepted) = confirm(state.context, state.snapshot(), fixes)? else { return Ok(false) };
    let diagnoses = fixes.iter().flat_map(|fix| fix.findings.diagnoses.clone()).collect();
    if state.has_suggestions() {
        state.adopt_suggestion(accepted, Findings { diagnoses, ..Findings::default() })?;
    } else {
        state.adopt_repair(accepted, diagnoses)?;
    }
    for fix in fixes {
        state.history.searched.forget_searches_of(&fix.scopes);
    }
    Ok(true)
}

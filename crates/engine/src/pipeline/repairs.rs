//! The rounds of repair that need no model.

use testpilot_report::{Error, Step};

use super::state::State;
use crate::repair::{
    Candidate, Decision, Proposal, Proposer, SearchLog, Unrepaired, confirm, decide, failing_groups,
    propose_static_fixes, search_failing_groups,
};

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
    Ok(())
}

/// Until every failing function has been repaired or searched in vain.
pub fn repair_failures(state: &mut State) -> Result<(), Error> {
    loop {
        let groups = failing_groups(state.snapshot());
        if groups.iter().all(|group| state.history.searched.get(&state.snapshot().run, group).is_some()) {
            return Ok(());
        }
        if !state.may_repair() {
            state.history.out_of_rounds = true;
            return Ok(());
        }

        state.announce(Step::Repair);
        let round = search_failing_groups(state.context, state.snapshot(), &groups, &state.history.searched);
        state.history.searched.append(round.unrepaired);
        if let Some(error) = round.error {
            return Err(error);
        }
        let [first, others @ ..] = &round.proposals[..] else { return Ok(()) };

        // If one of them breaks something, the first is tried alone, and the next round finds the others again.
        state.announce(Step::Confirm);
        let is_adopted = adopt(state, &round.proposals)? || !others.is_empty() && adopt(state, &round.proposals[..1])?;
        if !is_adopted {
            let mut refused = SearchLog::default();
            refused.insert(&state.snapshot().run, &first.group, Unrepaired::in_scopes(first.scopes.clone()));
            state.history.searched.append(refused);
        }
    }
}

/// Whether the gate accepts them together.
fn adopt(state: &mut State, proposals: &[Proposal]) -> Result<bool, Error> {
    let Some(accepted) = confirm(state.context, state.snapshot(), proposals)? else { return Ok(false) };
    let diagnoses = proposals.iter().flat_map(|proposal| proposal.diagnoses.clone()).collect();
    state.adopt_repair(accepted, diagnoses)?;
    for proposal in proposals {
        state.history.searched.forget_searches_of(&proposal.scopes);
    }
    Ok(true)
}

//! Looks for an input against what a model says is true of every result.

use testpilot_report::{Error, Message, Reply, Subject, msg};

use super::cases::CheckedCases;
use super::examined::{Examined, Target};
use super::solutions::agreed_replies;
use super::tasks::{failing_cases, search_for};
use crate::cases::Case;
use crate::context::Context;
use crate::input_search::{Effort, search_inputs};
use crate::model::{Property, Proposal};
use crate::phrases::{shown, target_name};
use crate::runner::Evaluator;
use crate::snapshot::Snapshot;

/// A counterexample is an invented input, so it raises a question, and only if the solutions keep the property there.
pub fn try_properties(
    context: &Context,
    snapshot: &Snapshot,
    examined: &Examined,
    checked: &mut CheckedCases,
) -> Result<(), Error> {
    for target in examined.targets.iter().filter(|target| failing_cases(snapshot, target.name()).is_empty()) {
        for property in examined.properties.iter().filter(|property| target.name() == Some(&property.function)) {
            let Some((note, doubt)) = try_property(context, snapshot, target, property)? else { continue };
            checked.findings.note(note);
            if let Some(doubt) = doubt {
                checked.cases.push(doubt);
                break;
            }
        }
    }
    Ok(())
}

/// A note, and perhaps a case to ask about.
fn try_property(
    context: &Context,
    snapshot: &Snapshot,
    target: &Target,
    property: &Property,
) -> Result<Option<(Message, Option<Case>)>, Error> {
    let Some(search) = search_for(snapshot, target.name()) else { return Ok(None) };
    let mut searches = [search.against(&property.condition)];
    let mut evaluator = Evaluator::new(&context.runner, &snapshot.run.sandbox_input);
    let counterexample =
        search_inputs(snapshot.run.index(), &mut evaluator, &mut searches, Effort::MODERATE)?.remove(0).pop();
    let claim = msg!("property-claimed", target = target_name(target.name()), condition = shown(&property.condition));
    let Some(chosen) = counterexample else {
        let count = searches[0].returned();
        return Ok(if count > 0 { Some((msg!("note-property-held", count).preceded_by(claim), None)) } else { None });
    };
    let Some(call) = chosen.subject.call() else { return Ok(None) };
    if snapshot.covers(context, &chosen.subject) {
        return Ok(None);
    }
    let note = msg!("note-property-broken", call = shown(call)).preceded_by(claim);
    if target.solutions.is_empty() {
        return Ok(Some((note.followed_by(msg!("property-unconfirmed")), None)));
    }
    let agreed_on =
        |subject: Subject| Ok::<_, Error>(agreed_replies(context, &target.solutions, &[subject.into()])?.remove(0));
    if agreed_on(searches[0].subject(&chosen.input))? != Some(Reply::Return { value: "True".into() }) {
        return Ok(None);
    }
    let Some(expected) = agreed_on(chosen.subject.clone())? else { return Ok(None) };
    let (target, basis) = (Some(property.function.clone()), Some(property.basis.clone()));
    let proposal = Proposal { target, input: chosen.subject.clone().into(), expected, basis, is_copied: false };
    Ok(proposal.case(&proposal.expected).map(|case| (note, Some(Case { guessed: true, ..case }))))
}

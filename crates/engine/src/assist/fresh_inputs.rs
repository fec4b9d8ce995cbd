//! Inputs that the model did not think of: for the branches that its cases miss, against its properties, and to compare
//! the program with its solutions.

use testpilot_report::{Error, Message, Reply, Subject, msg};

use super::cases::{CheckedCases, Examined, check_proposals, model_case};
use super::solutions::{consensus, run_twice};
use super::tasks::{any_fails, cases_about};
use crate::cases::{Case, literal_call};
use crate::context::Context;
use crate::coverage::{Map, reach_of_evidence};
use crate::explore::{example_arguments, search_in_function, search_in_script};
use crate::findings::Findings;
use crate::input_search::{Effort, InputSearch, RunOutcome, search_inputs};
use crate::inputs::{calls_like, stdin_like};
use crate::model::{Assistant, Property, Task, same_reply};
use crate::phrases::shown;
use crate::runner::Evaluator;
use crate::snapshot::Snapshot;

const MAX_FURTHER_INPUTS: usize = 6;
const FRESH_CALLS: usize = 24;
const FRESH_RUNS: usize = 12;

/// Asks what should happen on inputs that reach the uncovered branches. The model still sees none of the code.
pub fn examine_uncovered(
    context: &Context,
    snapshot: &Snapshot,
    assistant: &mut Assistant,
    examined: &mut Examined,
) -> Result<CheckedCases, Error> {
    if examined.solutions.is_empty() {
        return Ok(CheckedCases::default());
    }
    let inputs = inputs_for_uncovered(context, snapshot, &examined.task)?;
    if inputs.is_empty() {
        return Ok(CheckedCases::default());
    }
    let (proposals, _) = assistant.cases(&examined.task, &inputs)?;
    check_proposals(context, snapshot, assistant, examined, proposals)
}

fn inputs_for_uncovered(context: &Context, snapshot: &Snapshot, task: &Task) -> Result<Vec<String>, Error> {
    let (run, function) = (&snapshot.run, task.function.as_deref());
    let map = Map::new(run.index());
    let shares = map.shares(function, &reach_of_evidence(snapshot, &map));
    let is_covered = [shares.lines, shares.branches].iter().all(|share| share.covered >= share.total);
    if is_covered || cases_about(snapshot, function).is_empty() {
        return Ok(Vec::new());
    }
    let Some(search) = search_for(snapshot, task) else { return Ok(Vec::new()) };
    let mut evaluator = Evaluator::new(&context.runner, &run.sandbox_input);
    let mut inputs = Vec::new();
    for chosen in search_inputs(run.index(), &mut evaluator, &mut [search], Effort::MODERATE)?.remove(0) {
        let is_useful =
            chosen.adds_coverage && chosen.outcome < RunOutcome::Stuck && !snapshot.covers(context, &chosen.subject);
        if is_useful && let Subject::Call { call: text } | Subject::Script { stdin: text } = chosen.subject {
            inputs.push(text);
        }
    }
    inputs.truncate(MAX_FURTHER_INPUTS);
    Ok(inputs)
}

fn search_for(snapshot: &Snapshot, task: &Task) -> Option<InputSearch> {
    let Some(name) = &task.function else { return search_in_script(&snapshot.run, &[]) };
    let index = snapshot.run.index();
    let function = index.functions().into_iter().rfind(|function| function.name == name)?;
    Some(search_in_function(index, &function, &example_arguments(snapshot)))
}

/// A counterexample is an invented input, so it raises a question, and only if the solutions keep the property there.
pub fn try_properties(
    context: &Context,
    snapshot: &Snapshot,
    all: &[Examined],
) -> Result<(Vec<Case>, Findings), Error> {
    let (mut doubts, mut findings) = (Vec::new(), Findings::default());
    for examined in all {
        if any_fails(snapshot, &cases_about(snapshot, examined.task.function.as_deref())) {
            continue;
        }
        for property in &examined.properties {
            let Some((note, doubt)) = try_property(context, snapshot, examined, property)? else { continue };
            findings.note(note);
            if let Some(doubt) = doubt {
                doubts.push(doubt);
                break;
            }
        }
    }
    Ok((doubts, findings))
}

/// A note, and perhaps a case to ask about.
fn try_property(
    context: &Context,
    snapshot: &Snapshot,
    examined: &Examined,
    property: &Property,
) -> Result<Option<(Message, Option<Case>)>, Error> {
    let Examined { task, solutions, .. } = examined;
    let Some(search) = search_for(snapshot, task) else { return Ok(None) };
    let mut searches = [search.against(&property.condition)];
    let mut evaluator = Evaluator::new(&context.runner, &snapshot.run.sandbox_input);
    let counterexample =
        search_inputs(snapshot.run.index(), &mut evaluator, &mut searches, Effort::MODERATE)?.remove(0).pop();
    let claim = msg!("property-claimed", target = task.title(), condition = shown(&property.condition));
    let Some(chosen) = counterexample else {
        let count = searches[0].returned();
        return Ok(if count > 0 { Some((msg!("note-property-held", count).preceded_by(claim), None)) } else { None });
    };
    let Some(call) = chosen.subject.call() else { return Ok(None) };
    if snapshot.covers(context, &chosen.subject) {
        return Ok(None);
    }
    let note = msg!("note-property-broken", call = shown(call)).preceded_by(claim);
    if solutions.is_empty() {
        return Ok(Some((note.followed_by(msg!("property-unconfirmed")), None)));
    }
    let agreed_on = |subject: Subject| Ok::<_, Error>(consensus(context, solutions, &[subject])?.remove(0));
    if agreed_on(searches[0].subject(&chosen.input))? != Some(Reply::Return { value: "True".into() }) {
        return Ok(None);
    }
    let Some(reply) = agreed_on(chosen.subject.clone())? else { return Ok(None) };
    let case = model_case(task, &chosen.subject, &reply, Some(property.basis.clone()));
    Ok(case.map(|case| (note, Some(Case { guessed: true, ..case }))))
}

/// Code that passes a model's few cases meets its solutions on fresh inputs. A difference there is a question.
pub fn differential_test(context: &Context, snapshot: &Snapshot, all: &[Examined]) -> Result<Vec<Case>, Error> {
    let mut doubts = Vec::new();
    for examined in all.iter().filter(|examined| !examined.solutions.is_empty()) {
        let own = cases_about(snapshot, examined.task.function.as_deref());
        if own.is_empty() || any_fails(snapshot, &own) {
            continue;
        }
        let mut fresh = inputs_like_the_confirmed(context, examined)?;
        fresh.retain(|subject| !snapshot.covers(context, subject));
        let agreed = consensus(context, &examined.solutions, &fresh)?;
        let actual = run_twice(context, &snapshot.run.sandbox_input, &fresh)?;
        for (at, subject) in fresh.iter().enumerate() {
            if let (Some(theirs), Some(ours)) = (&agreed[at], &actual[at].reply)
                && !raises(theirs)
                && !raises(ours)
                && !same_reply(theirs, ours)
                && let Some(case) = model_case(&examined.task, subject, theirs, None)
            {
                doubts.push(Case { guessed: true, ..case });
                break;
            }
        }
    }
    Ok(doubts)
}

fn inputs_like_the_confirmed(context: &Context, examined: &Examined) -> Result<Vec<Subject>, Error> {
    let agreed = consensus(context, &examined.solutions, &examined.confirmed)?;
    let (mut calls, mut typed) = (Vec::new(), Vec::new());
    for (subject, reply) in examined.confirmed.iter().zip(&agreed) {
        match subject {
            _ if reply.as_ref().is_some_and(raises) => {}
            Subject::Call { call } => calls.extend(literal_call(call).map(|(_, arguments)| arguments)),
            Subject::Script { stdin } => typed.push(stdin.as_str()),
            _ => {}
        }
    }
    Ok(match &examined.task.function {
        Some(name) => calls_like(name, &calls, FRESH_CALLS),
        None => stdin_like(&typed, FRESH_RUNS),
    })
}

fn raises(reply: &Reply) -> bool {
    matches!(reply, Reply::Raise { .. })
}

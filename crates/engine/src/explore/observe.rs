//! Runs the inputs that a search chose, and records what the program does with each.

use std::collections::HashSet;

use testpilot_python::{Index, Module, Value};
use testpilot_report::{Answer, CaseKind, Error, Message, Origin, Recorded, Reply, Subject, msg};

use crate::cases::Case;
use crate::context::Context;
use crate::input_search::{ChosenInput, Effort, InputSearch, Role, RunOutcome, search_inputs};
use crate::inputs::{Input, Target};
use crate::runner::{DETAILED, Evaluation, Evaluator};
use crate::snapshot::Snapshot;
use crate::test_run::TestRun;

/// An iterator may be endless, so the harness shows no more of one than this.
const MAX_ITEMS_SHOWN: usize = 50;

/// One function, or the script.
pub struct Explored {
    pub target: Target,
    /// How many inputs were tried.
    pub tried: usize,
    /// The inputs of its cases.
    pub examples: Vec<Input>,
    pub observations: Vec<Observation>,
}

pub struct Observation {
    pub chosen: ChosenInput,
    pub result: Evaluation,
    /// What it did, if that can be written down and would happen again.
    pub reply: Option<Reply>,
    /// An export runs outside the sandbox, where this could give another result, or harm a file.
    pub reaches_outside: bool,
}

impl Explored {
    pub fn inputs(&self) -> Vec<Input> {
        let chosen = self.observations.iter().map(|observation| observation.chosen.input.clone());
        chosen.chain(self.examples.iter().cloned()).collect()
    }
}

pub fn explore_targets(
    run: &TestRun,
    evaluator: &mut Evaluator,
    mut searches: Vec<InputSearch>,
    effort: Effort,
) -> Result<Vec<Explored>, Error> {
    let chosen_by_search = search_inputs(run.index(), evaluator, &mut searches, effort)?;
    let (mut inputs, mut counts) = (Vec::new(), Vec::new());
    for (search, chosen) in searches.iter().zip(chosen_by_search) {
        // Each is run again with more fuel, and one that is stuck says as much as several.
        let first_stuck = chosen.iter().position(|input| input.outcome == RunOutcome::Stuck);
        let count_before = inputs.len();
        for (at, input) in chosen.into_iter().enumerate() {
            if input.outcome != RunOutcome::Stuck || Some(at) == first_stuck {
                inputs.push((&search.target, input));
            }
        }
        counts.push(inputs.len() - count_before);
    }
    let mut observations = observe(run, evaluator, inputs)?.into_iter();
    let mut all = Vec::new();
    for (search, count) in searches.into_iter().zip(counts) {
        let (tried, examples) = (search.tried(), search.examples().to_vec());
        all.push(Explored {
            tried,
            examples,
            target: search.target,
            observations: observations.by_ref().take(count).collect(),
        });
    }
    Ok(all)
}

/// Runs each input again, for all that it does.
pub fn observe(
    run: &TestRun,
    evaluator: &mut Evaluator,
    inputs: Vec<(&Target, ChosenInput)>,
) -> Result<Vec<Observation>, Error> {
    let subjects: Vec<_> = inputs.iter().map(|(_, chosen)| chosen.subject.clone()).collect();
    let results = steady_results(run, evaluator, &subjects)?;
    let outward = functions_reaching_outside(run);
    let mut observations = Vec::new();
    for ((target, mut chosen), (result, is_steady)) in inputs.into_iter().zip(results) {
        let entered = result.details.iter().flat_map(|details| &details.entered);
        let mut outer_functions = entered.filter_map(|(_, name)| name.split(".<locals>").next());
        let reaches_outside =
            outer_functions.any(|name| outward.contains(name)) || target.name.is_none() && outward.contains("");
        let is_safe = !reaches_outside || !chosen.input.iter().any(could_be_a_path);
        let reply = if is_steady && is_safe { what_it_does(evaluator, target, &mut chosen, &result)? } else { None };
        observations.push(Observation { chosen, result, reply, reaches_outside });
    }
    Ok(observations)
}

/// Each result, and whether it would be the same again.
pub fn steady_results(
    run: &TestRun,
    evaluator: &mut Evaluator,
    subjects: &[Subject],
) -> Result<Vec<(Evaluation, bool)>, Error> {
    let results = evaluator.run_in_full(subjects)?;
    let mut is_steady: Vec<_> = results.iter().map(is_repeatable).collect();
    if run.index().uses_sets() {
        // The first order is sorted and the second reversed, so one of them differs from Python's own.
        for order in [1, 2] {
            evaluator.set_order = order;
            for (at, again) in evaluator.run_in_full(subjects)?.iter().enumerate() {
                is_steady[at] &= results[at].behavior().same_as(&again.behavior());
            }
        }
        evaluator.set_order = 0;
    }
    Ok(results.into_iter().zip(is_steady).collect())
}

pub fn recorded(context: &Context, snapshot: &Snapshot, explored: &Explored) -> Vec<Recorded> {
    let target = &explored.target;
    let record = |Observation { chosen, reply, reaches_outside, .. }: &Observation| {
        // That a method gave None says nothing of what it did.
        let says_nothing = target.is_method() && !target.returns_value && matches!(reply, Some(Reply::Return { .. }));
        if *reaches_outside
            || says_nothing
            || chosen.outcome == RunOutcome::WrongType
            || snapshot.covers(context, &chosen.subject)
        {
            return None;
        }
        as_recorded(chosen.subject.clone(), reply.clone()?, target.name.clone(), chosen.role == Role::Edge)
    };
    explored.observations.iter().filter_map(record).collect()
}

pub fn as_recorded(subject: Subject, reply: Reply, target: Option<String>, is_edge: bool) -> Option<Recorded> {
    let answer = Answer { subject, reply };
    let case = Case::stating(&answer, Origin::Recorded).filter(|case| case.drawing().is_none())?;
    let result = match &answer.reply {
        Reply::Change { value } => msg!("result-changes-argument", value),
        _ => Message::verbatim(case.expected()?),
    };
    let kind = if is_edge && case.kind() == CaseKind::Normal { CaseKind::Boundary } else { case.kind() };
    Some(Recorded { kind, title: case.label(), target, subject: answer.subject, reply: answer.reply, result })
}

pub fn functions_reaching_outside<'a>(run: &'a TestRun) -> HashSet<&'a str> {
    let siblings = &run.project.siblings;
    let reaches_outside = |text: &String| !Index::new(&Module::new(text.as_str())).reaching_outside(&[]).is_empty();
    let mut modules = Vec::new();
    if siblings.values().any(reaches_outside) {
        modules.extend(siblings.keys().filter_map(|path| path.split(['/', '.']).next()));
    }
    run.index().reaching_outside(&modules)
}

fn could_be_a_path(value: &Value) -> bool {
    value.number().is_none() && value.to_string().contains(['/', '\\', '.', '~', '*'])
}

fn is_repeatable(result: &Evaluation) -> bool {
    let Some(details) = &result.details else { return false };
    details.notes.is_empty() && details.missing_capabilities().is_empty() && !details.ran_out_of_input
}

/// An iterator is recorded as a list, and a function that returns nothing by what it does to its argument.
fn what_it_does(
    evaluator: &mut Evaluator,
    target: &Target,
    chosen: &mut ChosenInput,
    result: &Evaluation,
) -> Result<Option<Reply>, Error> {
    let reply = result.as_reply(target.name.is_none());
    let (Some(Reply::Return { value }), Subject::Call { call }) = (&reply, &chosen.subject) else { return Ok(reply) };
    if result.kind.as_deref() == Some("iterator") {
        chosen.subject = Subject::Call { call: format!("list({call})") };
        let is_whole = Value::parse(value).and_then(|items| items.length()) < Some(MAX_ITEMS_SHOWN);
        return Ok(if is_whole { reply } else { None });
    }
    let Some(first @ (Value::List(_) | Value::Dict(_) | Value::Set(_))) = chosen.input.first() else {
        return Ok(reply);
    };
    if value != "None" || target.is_method() || target.slots[0].default.is_some() {
        return Ok(reply);
    }
    let by_name = [&[Value::Other("argument".into())], &chosen.input[1..]].concat();
    let Subject::Call { call } = target.subject(&by_name) else { return Ok(reply) };
    let afterwards = Subject::Call { call: format!("(lambda argument: [{call}, argument][1])({first})") };
    match evaluator.run(&[afterwards], DETAILED)?.remove(0).value.as_deref().and_then(Value::parse) {
        Some(changed) if changed != *first || !target.returns_value => {
            Ok(Some(Reply::Change { value: changed.to_string() }))
        }
        _ => Ok(reply),
    }
}

//! The model's part: it reads the prose before any repair, and looks again after the repairs.

use testpilot_report::Error;

use super::repairs::repair_failures;
use super::state::State;
use crate::assist::{
    CheckedCases, Examined, examine, examine_differences, gather_consensus, intended_tasks, specified_tasks,
    try_properties,
};
use crate::model::{Assistant, Task};

pub fn examine_prose(state: &mut State) -> Result<Vec<Examined>, Error> {
    let context = state.context;
    let Some(assistant) = &context.assistant else { return Ok(Vec::new()) };
    let mut all = examine_all(state, assistant, specified_tasks(context, state.snapshot()))?;
    let (intended, findings) = intended_tasks(context, state.snapshot(), assistant, &all)?;
    state.history.findings.append(findings);
    all.extend(examine_all(state, assistant, intended)?);
    for examined in &mut all {
        gather_consensus(context, state.snapshot(), examined)?;
    }
    compare_with_solutions(state, assistant, &mut all)?;
    Ok(all)
}

/// A repair can leave a second bug behind, or bring in a new one.
pub fn examine_repairs(state: &mut State, mut all: Vec<Examined>) -> Result<(), Error> {
    let context = state.context;
    let Some(assistant) = &context.assistant else { return Ok(()) };
    if !state.snapshot().run.program.is_as_submitted(context.project) {
        compare_with_solutions(state, assistant, &mut all)?;
        repair_failures(state)?;
    }
    let mut checked = CheckedCases::default();
    for examined in &all {
        try_properties(context, state.snapshot(), examined, &mut checked)?;
    }
    adopt(state, checked)
}

/// Records what was spent. The error is the provider's, if it failed.
pub fn close_account(state: &mut State) -> Result<(), Error> {
    let Some(assistant) = &state.context.assistant else { return Ok(()) };
    state.history.model = Some(assistant.usage());
    state.history.out_of_tokens = assistant.is_spent.get();
    for reason in assistant.skipped.take() {
        state.history.findings.note(reason);
    }
    assistant.failure.take().map_or(Ok(()), Err)
}

fn examine_all(state: &mut State, assistant: &Assistant, tasks: Vec<Task>) -> Result<Vec<Examined>, Error> {
    let (mut all, mut checked) = (Vec::new(), CheckedCases::default());
    for task in tasks {
        all.push(examine(state.context, state.snapshot(), assistant, task, &mut checked)?);
    }
    adopt(state, checked)?;
    Ok(all)
}

fn compare_with_solutions(state: &mut State, assistant: &Assistant, all: &mut [Examined]) -> Result<(), Error> {
    let mut checked = CheckedCases::default();
    for examined in all.iter_mut() {
        examine_differences(state.context, state.snapshot(), assistant, examined, &mut checked)?;
    }
    state.history.consensus = all.iter().flat_map(|it| &it.targets).map(|target| target.consensus.clone()).collect();
    adopt(state, checked)
}

fn adopt(state: &mut State, checked: CheckedCases) -> Result<(), Error> {
    state.history.findings.append(checked.findings);
    for source in &checked.copied {
        state.history.reading.add_read_by_model(state.context.project, source);
    }
    state.revise_cases(checked.revised, checked.cases)
}

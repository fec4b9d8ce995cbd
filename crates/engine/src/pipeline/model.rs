//! The model's turn. It comes after the search's, and is about what that left open.

use std::collections::{BTreeSet, HashSet};

use testpilot_report::{Error, Step};

use super::repairs::repair_failures;
use super::state::State;
use crate::assist::{
    Examined, Patched, ask_for_patch, differential_test, examine, examine_uncovered, intended_tasks, is_worth_a_patch,
    specified_tasks, try_properties,
};
use crate::model::{Assistant, Task};
use crate::repair::{SearchLog, failing_groups, scopes_run};

pub fn consult_model(state: &mut State) -> Result<(), Error> {
    let context = state.context;
    let Some(options) = &context.request.model else { return Ok(()) };
    let mut assistant = Assistant::new(options, context.runner.cancel, context.progress.emit);
    let ended = work_with(state, &mut assistant);
    state.history.model = Some(assistant.usage());
    state.history.out_of_tokens = assistant.is_spent;
    for reason in assistant.skipped {
        state.history.findings.note(reason);
    }
    ended
}

fn work_with(state: &mut State, assistant: &mut Assistant) -> Result<(), Error> {
    let context = state.context;
    let mut examined = Vec::new();
    let specified = specified_tasks(context, state.snapshot(), assistant.options);
    examine_all(state, assistant, specified, &mut examined)?;
    let (intended, findings) = intended_tasks(context, state.snapshot(), assistant)?;
    state.history.findings.append(findings);
    examine_all(state, assistant, intended, &mut examined)?;
    cover_branches(state, assistant, &mut examined)?;

    repair_failures(state)?;
    ask_for_patches(state, assistant, &examined)?;

    let (mut doubts, findings) = try_properties(context, state.snapshot(), &examined)?;
    state.history.findings.append(findings);
    examined.retain(|one| doubts.iter().all(|doubt| doubt.target != one.task.function));
    doubts.extend(differential_test(context, state.snapshot(), &examined)?);
    state.add_cases(doubts)
}

fn examine_all(
    state: &mut State,
    assistant: &mut Assistant,
    tasks: Vec<Task>,
    all: &mut Vec<Examined>,
) -> Result<(), Error> {
    let mut cases = Vec::new();
    let ended = tasks.into_iter().try_for_each(|task| {
        let (examined, checked) = examine(state.context, state.snapshot(), assistant, task)?;
        all.push(examined);
        cases.extend(checked.cases);
        state.history.findings.append(checked.findings);
        Ok(())
    });
    // What was found before a provider failed stays in the report.
    state.add_cases(cases).and(ended)
}

fn cover_branches(state: &mut State, assistant: &mut Assistant, all: &mut [Examined]) -> Result<(), Error> {
    let mut cases = Vec::new();
    let ended = all.iter_mut().try_for_each(|examined| {
        let checked = examine_uncovered(state.context, state.snapshot(), assistant, examined)?;
        cases.extend(checked.cases);
        state.history.findings.append(checked.findings);
        Ok(())
    });
    state.add_cases(cases).and(ended)
}

/// Each function that still fails is asked about once, and after those that it calls.
fn ask_for_patches(state: &mut State, assistant: &mut Assistant, examined: &[Examined]) -> Result<(), Error> {
    let (mut asked, mut still_broken) = (HashSet::new(), BTreeSet::new());
    loop {
        let (context, snapshot) = (state.context, state.snapshot());
        let mut groups = failing_groups(snapshot).into_iter();
        let Some(group) = groups.find(|group| asked.insert(snapshot.run.target(group[0]))) else { return Ok(()) };
        let target = snapshot.run.target(group[0]);
        let own = examined.iter().find(|one| one.task.function == target);
        let waits = !scopes_run(&snapshot.run, &group, &context.project.name).is_disjoint(&still_broken);
        if waits || !state.may_repair() || !is_worth_a_patch(snapshot, &state.history.searched, &group, own) {
            still_broken.extend(target);
            continue;
        }
        match ask_for_patch(context, snapshot, assistant, &group, own)? {
            Patched::Accepted(accepted, diagnosis) => {
                state.announce(Step::Confirm);
                state.adopt_repair(accepted, vec![diagnosis])?;
                state.history.searched = SearchLog::default();
                repair_failures(state)?;
            }
            Patched::Refused(findings) => {
                state.history.findings.append(findings);
                still_broken.extend(target);
            }
        }
    }
}

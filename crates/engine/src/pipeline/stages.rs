//! The whole loop: fix the syntax, collect the cases, run them, fix until nothing helps, explore what is left, and
//! suggest what the evidence is too weak to promise.

use testpilot_report::{Error, Step};

use super::model::{close_account, examine_prose, examine_repairs};
use super::repairs::{fix_static_errors, repair_failures, suggest};
use super::state::State;
use crate::cases::Case;
use crate::collect::{
    PartialAnswer, collect_cases, complete_answers, complete_waiting_answers, first_run, list_user_tests,
};
use crate::context::Context;
use crate::explore::explore;
use crate::mutation::mutation_score;
use crate::repair::{explain_static_errors, fix_syntax};
use crate::unchecked::{check_alternatives, unchecked};

/// After an error, `state` still holds all that was found before it.
pub fn run_stages(state: &mut State) -> Result<(), Error> {
    let ended = each_stage(state);
    ended.and(close_account(state))
}

/// The cases of the program as it was submitted, found only as far as it takes to reach the one with this id.
pub fn cases_including(context: &Context, id: &str) -> Result<Vec<Case>, Error> {
    let mut state = State::new(context);
    if gather_and_run(&mut state)?.is_some() && !state.snapshot().run.cases.iter().any(|case| case.has_id(id)) {
        examine_prose(&mut state)?;
    }
    Ok(state.snapshot().run.cases.clone())
}

/// Gives the answers that wait for a repair. None if Python refuses the program.
fn gather_and_run(state: &mut State) -> Result<Option<Vec<PartialAnswer>>, Error> {
    let context = state.context;

    let syntax = fix_syntax(context, &state.snapshot().run.program)?;
    let program = syntax.program;
    state.history.was_refused = syntax.was_refused;
    state.history.findings.append(syntax.findings);
    state.list(&program, Vec::new());

    state.announce(Step::Gather);
    let written = collect_cases(context, &program)?;
    state.history.findings.notes.extend(written.notes);
    state.history.reading = written.reading;
    state.list(&program, written.cases.clone());
    if !syntax.can_run {
        state.refuse([written.cases, list_user_tests(context, &program)?].concat());
        return Ok(None);
    }

    state.announce(Step::Run);
    let answered = complete_answers(context, &program, &written.cases)?;
    state.history.findings.append(answered.findings);
    let first = first_run(context, &program, answered.cases, &written.bindings, &state.history.reading)?;
    state.history.findings.append(first.findings);
    state.history.reading = first.reading;
    state.start(first.run)?;
    Ok(Some(answered.waiting))
}

fn each_stage(state: &mut State) -> Result<(), Error> {
    let context = state.context;
    let Some(waiting) = gather_and_run(state)? else { return measure_mutation(state) };
    let examined = examine_prose(state)?;

    fix_static_errors(state)?;
    repair_failures(state)?;
    if !waiting.is_empty() {
        let (cases, findings) = complete_waiting_answers(context, &state.snapshot().run.program, waiting)?;
        state.history.findings.append(findings);
        state.add_cases(cases)?;
        fix_static_errors(state)?;
        repair_failures(state)?;
    }

    examine_repairs(state, examined)?;
    let static_errors = explain_static_errors(context, state.snapshot());
    state.history.findings.diagnoses.extend(static_errors);

    let alternatives = check_alternatives(context, state.snapshot())?;
    state.history.findings.notes.extend(alternatives.notes);
    state.history.also_checked = alternatives.checked;

    state.announce(Step::Explore);
    let unchecked = unchecked(context, state.snapshot(), &state.history.also_checked);
    let exploration = explore(context, state.snapshot(), &unchecked, &state.history.findings.diagnoses)?;
    state.history.findings.append(exploration.findings);
    state.history.recorded = exploration.recorded;
    state.history.needs_answers = exploration.needs_answers;

    measure_mutation(state)?;
    suggest(state)
}

fn measure_mutation(state: &mut State) -> Result<(), Error> {
    if state.context.request.mutation {
        match mutation_score(state.context, state.snapshot())? {
            Ok(score) => state.history.mutation = Some(score),
            Err(why_not) => state.history.findings.note(why_not),
        }
    }
    Ok(())
}

//! A teacher's solution as an oracle: what it does on generated inputs becomes cases. Its text goes no further.

use std::collections::BTreeMap;

use testpilot_python::{Index, name_of};
use testpilot_report::{Answer, CaseKind, Error, ErrorCode, Origin, Outcome, Reply, Subject, Trust, msg};

use super::thresholds::{calls_at_thresholds, runs_at_thresholds};
use crate::cases::{Case, CaseBody, literal_call};
use crate::context::Context;
use crate::inputs::{Input, calls_like, seed_calls, stdin_like};
use crate::phrases::shown_message;
use crate::program::Program;
use crate::runner::{DETAILED, Evaluation};
use crate::script_inputs::seed_runs;
use crate::test_run::{TestRun, run_quietly};

const CALLS_PER_FUNCTION: usize = 30;
const SCRIPT_RUNS: usize = 10;
const SEED_RUNS: usize = 4;

/// The cases to add to `known`.
pub fn reference_cases(context: &Context, known: &[Case]) -> Result<Vec<Case>, Error> {
    let Some(reference) = &context.project.reference else { return Ok(Vec::new()) };
    let refuse = |message| Err(Error::of(ErrorCode::Configuration, message));
    if let Some(error) = context.runner.syntax_error(reference.text())? {
        return refuse(msg!("error-reference-invalid", line = error.line));
    }
    let run = run_quietly(context, Program::new(context.project, reference.text()), known.to_vec())?;
    for (at, case) in known.iter().enumerate() {
        if case.trust() == Trust::Teacher && !case.guessed && run.outcome(at) == Outcome::Failed {
            return refuse(msg!("error-reference-fails", case = shown_message(&case.label())));
        }
    }

    let subjects = inputs_for(context, &run)?;
    let evaluations = context.runner.evaluate(&run.sandbox_input, &subjects, DETAILED)?;
    let mut cases: Vec<Case> = Vec::new();
    for (subject, evaluation) in subjects.into_iter().zip(evaluations) {
        if let Some(case) = case_of(subject, &evaluation)
            && known.iter().chain(&cases).all(|other| other.id != case.id)
        {
            cases.push(case);
        }
    }
    Ok(cases)
}

/// `run` is of the solution.
fn inputs_for(context: &Context, run: &TestRun) -> Result<Vec<Subject>, Error> {
    let index = run.index();
    let mut examples: BTreeMap<String, Vec<Input>> = BTreeMap::new();
    let mut typed = Vec::new();
    let mut subjects = Vec::new();
    for (at, case) in run.cases.iter().enumerate() {
        if run.outcome(at) == Outcome::Passed && case.kind() != CaseKind::Exception {
            for (function, arguments) in run.literal_calls(at) {
                examples.entry(function).or_default().push(arguments);
            }
            typed.extend(case.subject().and_then(Subject::into_stdin));
        }
        if case.trust() < Trust::Teacher {
            subjects.extend(case.subject());
        }
    }

    let is_script = index.is_script() && index.reads_input() && context.wants_whole_file();
    for function in &index.functions() {
        if !function.needs_evidence() || function.is_method() || !context.is_wanted(function.name) {
            continue;
        }
        if !examples.contains_key(function.name) && !is_helper(index, function.name) && !is_script {
            let seeds = seed_calls(index, function);
            let arguments = seeds.iter().filter_map(|seed| Some(literal_call(seed.call()?)?.1));
            examples.insert(function.name.to_owned(), arguments.collect());
            subjects.extend(seeds);
        }
        let known = examples.get(function.name).map_or(&[][..], Vec::as_slice);
        subjects.extend(calls_like(function.name, known, CALLS_PER_FUNCTION));
        subjects.extend(calls_at_thresholds(index, function, known));
    }

    if typed.is_empty() && examples.is_empty() && index.is_script() {
        for (stdin, _) in seed_runs(context, run, SEED_RUNS)? {
            subjects.push(Subject::Script { stdin: stdin.clone() });
            typed.push(stdin);
        }
    }
    let typed: Vec<&str> = typed.iter().map(String::as_str).collect();
    subjects.extend(stdin_like(&typed, SCRIPT_RUNS));
    subjects.extend(runs_at_thresholds(index, &typed));
    Ok(subjects)
}

/// A function that the solution calls itself is its author's own helper, and no part of the task.
fn is_helper(index: &Index, name: &str) -> bool {
    let uses = index.expressions.iter().filter(|expression| name_of(expression.node) == Some(name));
    let mut callers = uses.filter_map(|expression| index.function_name(index.scope_of(expression)));
    callers.any(|caller| caller != name && caller != "main")
}

fn case_of(subject: Subject, evaluation: &Evaluation) -> Option<Case> {
    let details = evaluation.details.as_ref()?;
    let reply = evaluation.as_reply(subject.is_script())?;
    let is_repeatable = details.notes.is_empty() && !details.ran_out_of_input;
    // Where the solution itself crashes, the input is outside the task.
    if !is_repeatable || matches!(reply, Reply::Raise { .. }) {
        return None;
    }
    let mut case = Case::stating(&Answer { subject, reply }, Origin::Reference)?;
    if let CaseBody::Call { call, .. } = &case.body {
        case.target = literal_call(call).map(|(function, _)| function);
    }
    Some(case)
}

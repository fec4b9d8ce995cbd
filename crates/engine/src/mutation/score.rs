//! Runs the mutants against the cases that enter them.

use std::collections::BTreeMap;

use testpilot_python::{Index, is_main_guard, name_of, target_names};
use testpilot_report::{Error, ErrorCode, Message, Mutation, Survivor, msg};

use super::mutants::{Mutant, mutants};
use crate::context::Context;
use crate::phrases::shown;
use crate::runner::{CandidateRunner, QuickOutcome, TestPlan, Variant};
use crate::snapshot::Snapshot;
use crate::source::changes_between;
use crate::test_run::TestRun;

/// Bounded by counts and fuel, never by the clock, so the score is the same on every machine.
const MAX_MUTANTS: usize = 300;
/// What the mutants may use together, if each costs what the program does.
const TOTAL_FUEL: u64 = 40_000_000_000;
const LEAST_MUTANTS: usize = 10;
/// A mutant that needs this many times a case's own fuel counts as endless, and so as noticed.
const FUEL_FACTOR: u64 = 10;
const LEAST_FUEL: u64 = 10_000_000;
/// Most mutants fail one of the first few cases, and need not meet the others.
const FIRST_CASES: usize = 8;

/// The score, or why there is none. Running out of time here only costs the score.
pub fn mutation_score(context: &Context, snapshot: &Snapshot) -> Result<Result<Mutation, Message>, Error> {
    let passing = snapshot.verdicts.passing();
    if passing.is_empty() {
        return Ok(Err(msg!("note-no-mutation-nothing-passes")));
    }
    match score(context, &snapshot.run, &passing) {
        Ok(mutation) if mutation.tried > 0 => Ok(Ok(mutation)),
        Ok(_) => Ok(Err(msg!("note-no-mutation-no-place"))),
        Err(error) if error.code == ErrorCode::Timeout => Ok(Err(msg!("note-no-mutation-no-time"))),
        Err(error) => Err(error),
    }
}

fn score(context: &Context, run: &TestRun, passing: &[usize]) -> Result<Mutation, Error> {
    let index = run.index();
    let runs_script = passing.iter().any(|at| run.cases[*at].is_script());
    let functions = index.functions();
    let is_own_test = |name: &str| {
        name.to_lowercase().starts_with("test")
            && functions.iter().any(|function| function.name == name && !function.needs_evidence())
    };
    let is_wanted = |statement: usize| match index.function_name(index.statements[statement].scope) {
        None => runs_script || context.wants_whole_file() && is_constant(index, statement),
        Some("main") => runs_script,
        Some(name) => context.is_wanted(name) && !is_own_test(name),
    };
    let fuel_of = |at: usize| run.details(at).map_or(0, |details| details.fuel);
    let cases_of = |function: Option<&str>| -> Vec<usize> {
        let enters = |at: &usize| function.is_none_or(|name| run.entered(*at).any(|entered| entered == name));
        passing.iter().copied().filter(enters).collect()
    };

    let mut by_function: BTreeMap<Option<&str>, (Vec<usize>, Vec<Mutant>)> = BTreeMap::new();
    let mut mutation = Mutation { tried: 0, noticed: 0, is_sample: false, survivors: Vec::new() };
    let mut fuel = 0u64;
    for (count, mutant) in mutants(index, &run.project.name, &is_wanted).enumerate() {
        if count == MAX_MUTANTS || count >= LEAST_MUTANTS && fuel > TOTAL_FUEL {
            mutation.is_sample = true;
            break;
        }
        let function = index.function_at(mutant.line);
        let (cases, own) = by_function.entry(function).or_insert_with(|| (cases_of(function), Vec::new()));
        fuel += cases.iter().map(|at| fuel_of(*at)).sum::<u64>();
        own.push(mutant);
        mutation.tried += 1;
    }

    let candidate_runner = CandidateRunner::new(&context.runner, &run.sandbox_input, context.request.threads);
    for (function, (cases, mut alive)) in by_function {
        let fuel_for = |at: usize| (LEAST_FUEL + FUEL_FACTOR * fuel_of(at)).min(context.runner.fuel * 2);
        let tests: Vec<_> = cases.iter().map(|at| (run.node_id(*at), fuel_for(*at))).collect();
        let (first, others) = tests.split_at(tests.len().min(FIRST_CASES));
        alive = survivors(&candidate_runner, alive, first)?;
        alive = survivors(&candidate_runner, alive, others)?;
        for mutant in &alive {
            let runs_at_import = function.is_none() && !runs_script;
            mutation.survivors.push(survivor(run, mutant, function, runs_at_import || reach(run, &cases, mutant.line)));
        }
    }
    mutation.survivors.sort_by_key(|survivor| survivor.line);
    mutation.noticed = mutation.tried - mutation.survivors.len() as u32;
    Ok(mutation)
}

/// Whether any of the cases runs the statement that has this line.
fn reach(run: &TestRun, cases: &[usize], line: u32) -> bool {
    let (index, path) = (run.index(), run.program_path());
    let start = index.statement_at(line).map_or(line, |at| *index.module.lines_of(index.statements[at].node).start());
    let mut lines = cases.iter().filter_map(|at| run.details(*at)).flat_map(|details| &details.lines);
    lines.any(|(file, reached)| *file == path && (start..=line).contains(reached))
}

/// A value of the module or of a class that the functions read. Other top-level code is only for a script's cases.
fn is_constant(index: &Index, statement: usize) -> bool {
    let is_read = |name: &str| {
        index.expressions.iter().any(|expression| {
            index.scope_of(expression) != 0
                && name_of(expression.node) == Some(name)
                && index.scope_binding(expression, name) == Some(0)
        })
    };
    let Some(assignment) = index.statements[statement].node.as_assign_stmt() else { return false };
    !index.ancestors(statement).any(|at| is_main_guard(index.module, index.statements[at].node))
        && assignment.targets.iter().flat_map(target_names).any(is_read)
}

fn survivors(
    candidate_runner: &CandidateRunner,
    mutants: Vec<Mutant>,
    tests: &[(String, u64)],
) -> Result<Vec<Mutant>, Error> {
    if tests.is_empty() || mutants.is_empty() {
        return Ok(mutants);
    }
    let plan = |tests: Vec<_>, screen| TestPlan { targets: tests.len(), tests, screen, is_script: false };
    // A test that fails here without any mistake, as one that counts on another may, shows nothing.
    let unchanged = candidate_runner.run(&[Variant::default()], &plan(tests.to_vec(), tests.len()))?.remove(0);
    let sound = tests.iter().zip(unchanged).filter(|(_, outcome)| *outcome == QuickOutcome::Passed);
    let variants: Vec<_> = mutants.iter().map(|mutant| mutant.variant.clone()).collect();
    let outcomes = candidate_runner.run(&variants, &plan(sound.map(|(test, _)| test.clone()).collect(), 0))?;
    let mut unnoticed = Vec::new();
    for (mutant, outcomes) in mutants.into_iter().zip(outcomes) {
        if outcomes.iter().all(|outcome| *outcome == QuickOutcome::Passed) {
            unnoticed.push(mutant);
        }
    }
    Ok(unnoticed)
}

fn survivor(run: &TestRun, mutant: &Mutant, function: Option<&str>, is_reached: bool) -> Survivor {
    let changes = changes_between(run.program.text(), &mutant.text);
    let removed: Vec<_> = changes.iter().flat_map(|change| change.removed.clone()).collect();
    let added: Vec<_> = changes.iter().flat_map(|change| change.added.clone()).collect();
    let line = run.original_line(mutant.line);
    let code = |lines: &[String]| shown(&lines.iter().map(|line| line.trim()).collect::<Vec<_>>().join(" "));
    let is_ambiguous = |old: &str| removed.concat().matches(old).count() > 1;
    let change = match &mutant.swap {
        Some((old, new)) if !is_ambiguous(old) => msg!("mutant-swapped", line, new = shown(new), old = shown(old)),
        _ if added.is_empty() => msg!("mutant-removed", line),
        _ if removed.is_empty() => msg!("mutant-added", line, code = code(&added)),
        _ if code(&removed) == code(&added) => msg!("mutant-indented", line),
        _ if changes.len() > 1 => msg!("mutant-moved", line),
        _ => msg!("mutant-replaced", line, code = code(&added)),
    };
    Survivor { line, function: function.map(str::to_owned), change, removed, added, is_reached }
}

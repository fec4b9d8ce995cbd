//! Puts small mistakes into the repaired program, and sees which of them the passing cases notice.

use std::collections::BTreeMap;

use super::Pilot;
use crate::diagnose::{CaseVerdict, RunView, shown};
use crate::repair::{Mutant, mutants};
use crate::runner::{CandidateRunner, QuickOutcome, TestPlan, Variant};
use crate::source::changes_between;
use testpilot_python::is_main_guard;
use testpilot_report::{Error, ErrorCode, Mutation, Note, Survivor};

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

impl Pilot<'_> {
    /// Never changes the status: running out of time here only costs the score.
    pub(super) fn mutate(&mut self) -> Result<(), Error> {
        if !self.request.mutation {
            return Ok(());
        }
        let passing = self.judgement.positions(|it| *it == CaseVerdict::Passed);
        let why = match (!passing.is_empty()).then(|| self.with_scene(|view| self.score(view, &passing))) {
            Some(Ok(mutation)) if mutation.tried > 0 => {
                self.report.mutation = Some(mutation);
                return Ok(());
            }
            Some(Err(error)) if error.code != ErrorCode::Timeout => return Err(error),
            Some(Err(_)) => "the time ran out",
            Some(Ok(_)) => "the code has no place for one of the mistakes that TestPilot tries",
            None => "no case passes, so none could notice a mistake",
        };
        self.report.notes.push(Note::new(format!("There is no mutation score: {why}."), None));
        Ok(())
    }

    fn score(&self, view: &RunView, passing: &[usize]) -> Result<Mutation, Error> {
        let (index, path) = (view.index, view.program_path());
        let runs_script = passing.iter().any(|at| self.cases[*at].is_script());
        let functions = index.functions();
        let is_wanted = |at: usize| match index.function_name(index.statements[at].scope) {
            None => runs_script || self.request.function.is_none() && is_constant(view, at),
            Some("main") => runs_script,
            Some(name) => {
                let is_own_test = |it: &testpilot_python::Function| it.name == name && !it.needs_evidence();
                self.is_wanted(name) && !(name.to_lowercase().starts_with("test") && functions.iter().any(is_own_test))
            }
        };
        let fuel_of = |at: usize| view.ran(at).map_or(0, |ran| ran.details.fuel);
        let cases_of = |function: Option<&str>| -> Vec<usize> {
            let enters = |at: &usize| function.is_none_or(|name| view.entered(*at).any(|it| it == name));
            passing.iter().copied().filter(enters).collect()
        };

        let mut by_function: BTreeMap<Option<&str>, (Vec<usize>, Vec<Mutant>)> = BTreeMap::new();
        let mut mutation = Mutation { tried: 0, noticed: 0, is_sample: false, survivors: Vec::new() };
        let mut fuel = 0u64;
        for (count, mutant) in mutants(index, &view.project.name, &is_wanted).enumerate() {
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

        let candidate_runner = CandidateRunner::new(&self.runner, &self.current.sandbox_input, self.request.threads);
        for (function, (cases, mut alive)) in by_function {
            let test = |at: &usize| {
                (self.cases[*at].node_id(*at), (LEAST_FUEL + FUEL_FACTOR * fuel_of(*at)).min(self.runner.fuel * 2))
            };
            let tests: Vec<_> = cases.iter().map(test).collect();
            for tests in [&tests[..tests.len().min(FIRST_CASES)], tests.get(FIRST_CASES..).unwrap_or_default()] {
                alive = survivors(&candidate_runner, alive, tests)?;
            }
            let is_reached = |line: u32| {
                let start = index
                    .statement_at(line)
                    .map_or(line, |at| *index.module.lines_of(index.statements[at].node).start());
                let mut lines = cases.iter().filter_map(|at| view.ran(*at)).flat_map(|ran| &ran.details.lines);
                function.is_none() && !runs_script
                    || lines.any(|(file, ran)| *file == path && (start..=line).contains(ran))
            };
            mutation.survivors.extend(alive.iter().map(|it| survivor(view, it, function, is_reached(it.line))));
        }
        mutation.survivors.sort_by_key(|it| it.line);
        mutation.noticed = mutation.tried - mutation.survivors.len() as u32;
        Ok(mutation)
    }
}

/// A value of the module or of a class that the functions read. Other top-level code is only for a script's cases.
fn is_constant(view: &RunView, statement: usize) -> bool {
    let index = view.index;
    let is_read = |name: &str| {
        index.expressions.iter().any(|expression| {
            index.scope_of(expression) != 0
                && testpilot_python::name_of(expression.node) == Some(name)
                && index.scope_binding(expression, name) == Some(0)
        })
    };
    let targets = index.statements[statement].node.as_assign_stmt().into_iter().flat_map(|it| &it.targets);
    !index.ancestors(statement).any(|at| is_main_guard(index.module, index.statements[at].node))
        && targets.flat_map(testpilot_python::target_names).any(is_read)
}

fn survivors(
    candidate_runner: &CandidateRunner,
    mutants: Vec<Mutant>,
    tests: &[(String, u64)],
) -> Result<Vec<Mutant>, Error> {
    if tests.is_empty() || mutants.is_empty() {
        return Ok(mutants);
    }
    let order = |tests: Vec<_>| TestPlan { tests, targets: 0, exhaustive: true };
    // A test that fails here without any mistake, as one that counts on another may, shows nothing.
    let unchanged = candidate_runner.run(&[Variant::default()], &order(tests.to_vec()))?.remove(0);
    let sound = tests.iter().zip(unchanged).filter(|(_, outcome)| *outcome == QuickOutcome::Passed);
    let versions: Vec<_> = mutants.iter().map(|it| it.version.clone()).collect();
    let outcomes = candidate_runner.run(&versions, &order(sound.map(|(test, _)| test.clone()).collect()))?;
    let unnoticed =
        mutants.into_iter().zip(outcomes).filter(|(_, all)| all.iter().all(|it| *it == QuickOutcome::Passed));
    Ok(unnoticed.map(|(mutant, _)| mutant).collect())
}

fn survivor(view: &RunView, mutant: &Mutant, function: Option<&str>, is_reached: bool) -> Survivor {
    let changes = changes_between(&view.index.module.text, &mutant.text);
    let removed: Vec<_> = changes.iter().flat_map(|it| it.removed.clone()).collect();
    let added: Vec<_> = changes.iter().flat_map(|it| it.added.clone()).collect();
    let line = (view.original_line)(mutant.line);
    let code = |lines: &[String]| shown(&lines.iter().map(|it| it.trim()).collect::<Vec<_>>().join(" "));
    let is_ambiguous = |old: &str| removed.concat().matches(old).count() > 1;
    let change = match &mutant.swap {
        Some((old, new)) if !is_ambiguous(old) => format!("line {line} had {} in place of {}", shown(new), shown(old)),
        _ if added.is_empty() => format!("line {line} were missing"),
        _ if removed.is_empty() => format!("{} were added at line {line}", code(&added)),
        _ if code(&removed) == code(&added) => format!("line {line} were indented differently"),
        _ if changes.len() > 1 => format!("line {line} were in another place"),
        _ => format!("line {line} were {}", code(&added)),
    };
    Survivor { line, function: function.map(str::to_owned), change: change.into(), removed, added, is_reached }
}

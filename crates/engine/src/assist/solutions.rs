//! Solutions that a model writes from the specification alone, and what they agree on.

use testpilot_python::{Index, Module};
use testpilot_report::{Error, Outcome, Reply, Subject};

use super::tasks::cases_about;
use crate::context::Context;
use crate::model::{Assistant, Task, same_reply};
use crate::program::Program;
use crate::runner::{DETAILED, QuickOutcome, SandboxInput};
use crate::snapshot::Snapshot;
use crate::test_run::run_quietly;

const SOLUTIONS_NEEDED: usize = 2;

/// What one text did with one input.
#[derive(Clone)]
pub struct Seen {
    pub reply: Option<Reply>,
    /// It gave another result the second time, or used chance or the clock.
    pub is_flaky: bool,
}

/// Those that pass all the task's cases. Empty unless there are enough.
pub fn ask_for_solutions(
    context: &Context,
    snapshot: &Snapshot,
    assistant: &mut Assistant,
    task: &Task,
) -> Result<Vec<SandboxInput>, Error> {
    let must_pass = cases_about(snapshot, task.function.as_deref());
    let stand_ins = stand_ins(snapshot.run.index(), task);
    let mut solutions = Vec::new();
    for number in 0..Assistant::SOLUTIONS {
        let Some(code) = assistant.solution(task, number)? else { continue };
        let text = format!("{stand_ins}{code}");
        if context.runner.syntax_error(&text)?.is_some() || !attempts(task, &Module::new(code)) {
            tracing::debug!(function = ?task.function, number, "a model's solution is refused: it is no program for the task");
            continue;
        }
        let ran = run_quietly(context, Program::new(context.project, &text), snapshot.run.cases.clone());
        match unless_broken(context, ran)? {
            Some(run) if must_pass.iter().all(|at| run.outcome(*at) == Outcome::Passed) => {
                solutions.push(run.sandbox_input)
            }
            _ => tracing::debug!(function = ?task.function, number, "a model's solution is refused: it fails a case"),
        }
        if solutions.len() == SOLUTIONS_NEEDED {
            return Ok(solutions);
        }
    }
    Ok(Vec::new())
}

/// A test file may import every function, and must still load.
fn stand_ins(index: &Index, task: &Task) -> String {
    let Some(own) = &task.function else { return String::new() };
    let others = index.functions().into_iter().filter(|function| !function.is_method() && function.name != own);
    others.map(|function| format!("def {}(): raise NotImplementedError\n", function.name)).collect()
}

fn attempts(task: &Task, solution: &Module) -> bool {
    let index = Index::new(solution);
    task.function.as_ref().map_or(index.is_script(), |name| index.scope_named(name).is_some())
}

/// A solution that breaks its sandbox is no reason to end the run.
fn unless_broken<T>(context: &Context, result: Result<T, Error>) -> Result<Option<T>, Error> {
    context.runner.cancel.check()?;
    Ok(result.ok())
}

pub fn run_twice(context: &Context, sandbox_input: &SandboxInput, subjects: &[Subject]) -> Result<Vec<Seen>, Error> {
    let twice = [subjects, subjects].concat();
    let Some(results) = unless_broken(context, context.runner.evaluate(sandbox_input, &twice, DETAILED))? else {
        return Ok(vec![Seen { reply: None, is_flaky: false }; subjects.len()]);
    };
    let mut seen = Vec::new();
    for (at, subject) in subjects.iter().enumerate() {
        let (first, second) = (&results[at], &results[subjects.len() + at]);
        let is_nondeterministic = first.details.as_ref().is_some_and(|details| details.is_nondeterministic());
        let differs = first.outcome == QuickOutcome::Passed && first.as_reply(false) != second.as_reply(false);
        seen.push(Seen { reply: first.as_reply(subject.is_script()), is_flaky: is_nondeterministic || differs });
    }
    Ok(seen)
}

/// For each input, what every solution gives, if they agree.
pub fn consensus(
    context: &Context,
    solutions: &[SandboxInput],
    subjects: &[Subject],
) -> Result<Vec<Option<Reply>>, Error> {
    let mut by_solution = Vec::new();
    for solution in solutions {
        by_solution.push(run_twice(context, solution, subjects)?);
    }
    let agreed = |at: usize| {
        let first = by_solution.first()?[at].reply.clone()?;
        let agrees = |seen: &Seen| !seen.is_flaky && seen.reply.as_ref().is_some_and(|reply| same_reply(reply, &first));
        if by_solution.iter().all(|seen| agrees(&seen[at])) { Some(first) } else { None }
    };
    Ok((0..subjects.len()).map(agreed).collect())
}

//! Solutions that a model writes from the specification alone, and what they agree on.

use testpilot_python::{Index, Module, Value};
use testpilot_report::{Error, Outcome, Reply, Trust};

use testpilot_spec::Confidence;

use super::tasks::higher_evidence;
use crate::cases::CaseInput;
use crate::context::Context;
use crate::model::{Assistant, Proposal, Task, literals, same_reply};
use crate::program::Program;
use crate::runner::{DETAILED, Evaluator, QuickOutcome, SandboxInput, Variant};
use crate::snapshot::Snapshot;
use crate::test_run::{TestRun, run_quietly};

/// What one text did with one input.
#[derive(Clone)]
pub struct Seen {
    pub reply: Option<Reply>,
    /// It gave another result the second time, or used chance or the clock.
    pub is_flaky: bool,
}

/// Two solutions of one target. Empty if no two pass its evidence.
#[derive(Default)]
pub struct Pair {
    pub solutions: Vec<SandboxInput>,
    /// The literals that both have.
    pub values: Vec<Value>,
    /// The positions of the examples that both fail: those that may be misread, and one that may be mistyped.
    pub disputed: Vec<usize>,
    /// They confirm most of the model's cases, so a third solution would add little.
    is_convincing: bool,
}

struct Solution<'a> {
    code: Module,
    /// On the snapshot's cases.
    run: TestRun<'a>,
    /// On each proposal.
    seen: Vec<Seen>,
}

/// One pair for each of `targets`.
pub fn ask_for_solutions(
    context: &Context,
    snapshot: &Snapshot,
    assistant: &Assistant,
    task: &Task,
    targets: &[Option<String>],
    proposals: &[Proposal],
) -> Result<Vec<Pair>, Error> {
    let inputs: Vec<_> = proposals.iter().map(|proposal| proposal.input.clone()).collect();
    let (mut solutions, mut pairs) = (Vec::new(), targets.iter().map(|_| Pair::default()).collect::<Vec<_>>());
    for number in 0..Assistant::SOLUTIONS {
        if pairs.iter().all(|pair| pair.is_convincing) {
            break;
        }
        let Some(code) = assistant.solution(task, targets, number)? else { continue };
        let text = stand_ins(snapshot.run.index()) + &code;
        if testpilot_python::is_too_deep(&text) || context.runner.syntax_error(&text)?.is_some() {
            tracing::debug!(number, "a model's solution is refused: it does not compile");
            continue;
        }
        let ran = run_quietly(context, Program::new(context.project, &text), snapshot.run.cases.clone());
        let Some(run) = unless_broken(context, ran)? else { continue };
        solutions.push(Solution {
            code: Module::new(code),
            seen: run_twice(context, &run.sandbox_input, &inputs)?,
            run,
        });
        pairs = targets.iter().map(|target| best_pair(snapshot, target.as_deref(), &solutions, proposals)).collect();
    }
    Ok(pairs)
}

/// The one that confirms the most of the model's cases.
fn best_pair(snapshot: &Snapshot, target: Option<&str>, solutions: &[Solution], proposals: &[Proposal]) -> Pair {
    let evidence = higher_evidence(snapshot, target);
    let own: Vec<usize> = (0..proposals.len()).filter(|at| proposals[*at].target.as_deref() == target).collect();
    let attempts: Vec<_> = solutions.iter().filter(|solution| attempts(target, &solution.code)).collect();
    let (mut best, mut most) = (Pair::default(), None);
    for (at, one) in attempts.iter().enumerate() {
        for other in &attempts[at + 1..] {
            let fails = |solution: &Solution| -> Vec<usize> {
                evidence.iter().copied().filter(|at| solution.run.outcome(*at) != Outcome::Passed).collect()
            };
            let disputed = fails(one);
            let is_in_doubt = |at: &usize| {
                snapshot.verdicts[*at].doubt().is_some() && snapshot.run.cases[*at].confidence != Confidence::Explicit
            };
            let are_excused = match disputed.iter().filter(|at| !is_in_doubt(at)).collect::<Vec<_>>()[..] {
                [] => true,
                [at] => may_be_mistyped(snapshot, *at, [one, other], evidence.len()),
                _ => false,
            };
            if !are_excused || disputed != fails(other) {
                tracing::debug!(?target, "two of a model's solutions are refused: they fail a case");
                continue;
            }
            let expects = |at: usize| {
                agreed(&[&one.seen[at], &other.seen[at]]).is_some_and(|it| same_reply(&it, &proposals[at].expected))
            };
            let confirmed = own.iter().filter(|at| expects(**at)).count();
            if Some(confirmed) > most {
                let (mut values, others) = (literals(&one.code.text), literals(&other.code.text));
                values.retain(|value| others.iter().any(|it| it.equals(value)));
                let solutions = vec![one.run.sandbox_input.clone(), other.run.sandbox_input.clone()];
                (best, most) = (
                    Pair { solutions, values, disputed, is_convincing: 4 * confirmed >= 3 * own.len() },
                    Some(confirmed),
                );
            }
        }
    }
    best
}

/// The solutions need a witness too: another example that they pass, or a program that gives what they give.
fn may_be_mistyped(snapshot: &Snapshot, position: usize, solutions: [&Solution; 2], examples: usize) -> bool {
    let result = |run: &TestRun| run.details(position).and_then(|details| details.actual.clone());
    let [Some(one), Some(other)] = solutions.map(|solution| result(&solution.run)) else { return false };
    let code_agrees = result(&snapshot.run).is_some_and(|own| Value::same_text(&own, &one));
    snapshot.run.cases[position].trust() == Trust::Student
        && Value::same_text(&one, &other)
        && (examples > 1 || code_agrees)
}

/// A test file may import every function and class, and must still load.
fn stand_ins(index: &Index) -> String {
    let names = index.scopes[1..].iter().map(|scope| &scope.name);
    let own = names.filter(|name| testpilot_python::is_name(name) && !testpilot_python::standard::is_builtin(name));
    own.map(|name| format!("def {name}(): raise NotImplementedError\n")).collect()
}

fn attempts(target: Option<&str>, solution: &Module) -> bool {
    let index = Index::new(solution);
    target.map_or(index.is_script(), |name| index.scope_named(name).is_some())
}

/// A solution that breaks its sandbox is no reason to end the run.
pub fn unless_broken<T>(context: &Context, result: Result<T, Error>) -> Result<Option<T>, Error> {
    context.runner.cancel.check()?;
    Ok(result.ok())
}

pub fn run_twice(context: &Context, sandbox_input: &SandboxInput, inputs: &[CaseInput]) -> Result<Vec<Seen>, Error> {
    let mut evaluator = Evaluator::for_variants(&context.runner, sandbox_input);
    let ran = evaluator.run_inputs(Variant::default(), &[inputs, inputs].concat(), DETAILED);
    let Some(results) = unless_broken(context, ran)? else {
        return Ok(vec![Seen { reply: None, is_flaky: false }; inputs.len()]);
    };
    let mut seen = Vec::new();
    for (at, input) in inputs.iter().enumerate() {
        let (first, second) = (&results[at], &results[inputs.len() + at]);
        let is_nondeterministic = first.details.as_ref().is_some_and(|details| details.is_nondeterministic());
        let differs = first.outcome == QuickOutcome::Passed && first.as_reply(false) != second.as_reply(false);
        seen.push(Seen { reply: first.as_reply(input.subject.is_script()), is_flaky: is_nondeterministic || differs });
    }
    Ok(seen)
}

fn agreed(seen: &[&Seen]) -> Option<Reply> {
    let first = seen.first()?.reply.clone()?;
    let agrees = |seen: &&Seen| !seen.is_flaky && seen.reply.as_ref().is_some_and(|reply| same_reply(reply, &first));
    if seen.iter().all(agrees) { Some(first) } else { None }
}

/// For each input, what every solution gives, if they agree.
pub fn agreed_replies(
    context: &Context,
    solutions: &[SandboxInput],
    inputs: &[CaseInput],
) -> Result<Vec<Option<Reply>>, Error> {
    let by_solution: Vec<_> = solutions.iter().map(|it| run_twice(context, it, inputs)).collect::<Result<_, _>>()?;
    Ok((0..inputs.len()).map(|at| agreed(&by_solution.iter().map(|seen| &seen[at]).collect::<Vec<_>>())).collect())
}

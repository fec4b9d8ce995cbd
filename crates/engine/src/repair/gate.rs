//! The one gate that every repair passes, whoever proposed it.
//!
//! In order: each changed file parses; under pytest, in a fresh instance, the repair wins the cases that it is for and
//! loses none that passed; and it holds up on inputs that no case has.

use testpilot_edits::{SyntaxError, SyntaxFix};
use testpilot_python::Module;
use testpilot_report::{CaseKind, Error, Message, Outcome, Subject, msg};

use super::flaws::Flaw;
use super::goal::Goal;
use super::groups::cases_to_keep;
use super::patch::Patch;
use super::steps::Repair;
use super::validate::Validator;
use super::variants::Base;
use crate::context::Context;
use crate::diagnose::{failure, has_outcome_on_other_seeds};
use crate::model::adds_equality_test;
use crate::phrases::shown_message;
use crate::runner::{Behavior, CASE_FUEL, EvaluateOptions, RunNote};
use crate::snapshot::Snapshot;
use crate::test_run::{TestRun, still_stuck};

pub struct Candidate<'a> {
    pub patch: &'a Patch,
    /// The positions of the failing cases that it is for.
    pub must_pass: &'a [usize],
    pub proposer: Proposer<'a>,
}

/// What is left to check on fresh inputs depends on who proposed it.
#[derive(Clone, Copy)]
pub enum Proposer<'a> {
    /// Python rules the old line out on any input, so there is nothing to compare with.
    StaticCheck,
    /// It chose this repair among its rivals by validating them all.
    Search,
    Model {
        goal: &'a Goal,
        repair: &'a Repair,
        /// On all the inputs on which its independent solutions agree.
        matches_solutions: bool,
    },
}

#[expect(clippy::large_enum_variant, reason = "there is one at a time")]
pub enum Decision<'a> {
    Accept(Accepted<'a>),
    Refuse(Refusal),
}

/// The run of the repaired program. Only the gate can make one.
pub struct Accepted<'a>(TestRun<'a>);

impl<'a> Accepted<'a> {
    pub fn into_run(self) -> TestRun<'a> {
        self.0
    }
}

pub enum Refusal {
    DoesNotParse { error: String },
    CaseFails { case: Message, result: Message },
    Flawed(Flaw),
    FitsOnlyTheCases,
}

impl Refusal {
    /// Follows "because".
    pub fn message(&self) -> Message {
        match self {
            Self::DoesNotParse { error } => msg!("refusal-does-not-parse", error),
            Self::CaseFails { case, result } => {
                msg!("refusal-case-fails", case = shown_message(case), result = shown_message(result))
            }
            Self::Flawed(flaw) => flaw.message(),
            Self::FitsOnlyTheCases => msg!("refusal-fits-only-the-cases"),
        }
    }
}

pub fn decide<'a>(context: &Context<'a>, before: &Snapshot, candidate: &Candidate) -> Result<Decision<'a>, Error> {
    let decision = check(context, before, candidate)?;
    match &decision {
        Decision::Accept(_) => tracing::debug!(patch = ?candidate.patch, "the gate accepts a repair"),
        Decision::Refuse(refusal) => {
            tracing::debug!(patch = ?candidate.patch, why = ?refusal.message().english(), "the gate refuses a repair");
        }
    }
    Ok(decision)
}

fn check<'a>(context: &Context<'a>, before: &Snapshot, candidate: &Candidate) -> Result<Decision<'a>, Error> {
    let project = context.project;
    let (old, program) = (&before.run.program, candidate.patch.applied_to(project, &before.run.program));
    let in_module = |(file, new): (&String, &String)| {
        new_syntax_error(&Module::new(old.text_of(project, file)), &Module::new(new.as_str()))
    };
    if let Some(refusal) =
        new_syntax_error(old.module(), program.module()).or_else(|| program.modules.iter().find_map(in_module))
    {
        return Ok(Decision::Refuse(refusal));
    }
    let known_stuck = still_stuck(&before.run, &program);
    let after = TestRun::prepare(context, program, before.run.cases.clone()).run_aloud(context, &known_stuck)?;
    for at in candidate.must_pass.iter().copied().chain(cases_to_keep(before, candidate.must_pass)) {
        if after.outcome(at) == Outcome::Passed {
            continue;
        }
        // Python's compiler refuses more than a parser does, such as a `return` outside a function.
        let refusal = match context.runner.syntax_error(after.program.text())? {
            Some(error) => Refusal::DoesNotParse { error: error.message },
            None => Refusal::CaseFails { case: after.cases[at].label(), result: failure(&after, at).result },
        };
        return Ok(Decision::Refuse(refusal));
    }

    if let Some(at) = won_by_luck(context, &before.run, &after, candidate.must_pass)? {
        return Ok(Decision::Refuse(Refusal::CaseFails {
            case: after.cases[at].label(),
            result: failure(&before.run, at).result,
        }));
    }

    if let Proposer::Model { goal, repair, matches_solutions } = candidate.proposer {
        if let Some(flaw) = flaw_of(context, &before.run, repair, goal)? {
            return Ok(Decision::Refuse(Refusal::Flawed(flaw)));
        }
        if !matches_solutions && fits_only_the_cases(context, &before.run, &after, candidate.must_pass, goal)? {
            return Ok(Decision::Refuse(Refusal::FitsOnlyTheCases));
        }
    }
    Ok(Decision::Accept(Accepted(after)))
}

/// A case that draws random numbers has to go on drawing them, and pass whatever they are.
fn won_by_luck(context: &Context, before: &TestRun, after: &TestRun, won: &[usize]) -> Result<Option<usize>, Error> {
    let is_random = |run: &TestRun, at: usize| run.details(at).is_some_and(|details| details.has(RunNote::Random));
    let is_seeded = after.index().mentions(&["seed"]);
    for &at in won.iter().filter(|at| is_random(before, **at) && !is_seeded) {
        if !is_random(after, at) || !has_outcome_on_other_seeds(&context.runner, after, at, Outcome::Passed)? {
            return Ok(Some(at));
        }
    }
    Ok(None)
}

fn new_syntax_error(old: &Module, new: &Module) -> Option<Refusal> {
    let error = new.parsed.errors().first()?;
    if old.is_valid() { Some(Refusal::DoesNotParse { error: error.error.to_string() }) } else { None }
}

fn flaw_of(context: &Context, before: &TestRun, repair: &Repair, goal: &Goal) -> Result<Option<Flaw>, Error> {
    let module = Module::new(before.program.text_of(context.project, &goal.file));
    let base = Base { file: &goal.file, module: &module, is_program: goal.file == context.project.name };
    let mut validator = Validator::new(context, &before.sandbox_input, &base, goal);
    validator.validate(vec![repair.clone()])?;
    Ok(validator.last_flaw)
}

/// A fault that shows on an everyday input shows on some others too.
fn fits_only_the_cases(
    context: &Context,
    before: &TestRun,
    after: &TestRun,
    won: &[usize],
    goal: &Goal,
) -> Result<bool, Error> {
    let wins_an_everyday_case = won.iter().any(|at| before.cases[*at].kind() == CaseKind::Normal);
    let mut fresh: Vec<Subject> = goal.fresh_inputs.clone();
    fresh.retain(|input| before.cases.iter().all(|case| case.subject().as_ref() != Some(input)));
    if !wins_an_everyday_case || fresh.is_empty() || !adds_equality_test(before.index(), after.index()) {
        return Ok(false);
    }
    let behaviors = |run: &TestRun| -> Result<Vec<Behavior>, Error> {
        let options = EvaluateOptions { fuel: CASE_FUEL / 100, lines: false, details: false };
        let evaluations = context.runner.evaluate(&run.sandbox_input, &fresh, options)?;
        Ok(evaluations.iter().map(|evaluation| evaluation.behavior()).collect())
    };
    Ok(behaviors(before)? == behaviors(after)?)
}

/// A file that Python refuses has no run to compare with, so the compiler is all of the gate. Gives the fixes that
/// compile, and then those that get further, with the error that comes next.
pub fn decide_syntax(
    context: &Context,
    error: &SyntaxError,
    fixes: Vec<SyntaxFix>,
) -> Result<Vec<(SyntaxFix, Option<SyntaxError>)>, Error> {
    /// Among more fixes than this, another error on the same line shows nothing.
    const FEW_FIXES: usize = 3;
    let texts: Vec<&str> = fixes.iter().map(|fix| fix.text.as_str()).collect();
    let next_errors = context.runner.syntax(&texts)?;
    let are_few = fixes.len() <= FEW_FIXES;
    let (mut compiling, mut helping) = (Vec::new(), Vec::new());
    for (fix, next) in fixes.into_iter().zip(next_errors) {
        let Some(next) = next else {
            compiling.push((fix, None));
            continue;
        };
        let helps = if next.line == error.line {
            next.message != error.message && fix.is_clear && are_few
        } else {
            // Python reports errors in its tokens before those in its grammar, so the next can be on an earlier line.
            next.line > error.line || !fix.is_about_indentation
        };
        if !helps {
            tracing::debug!(fix = ?fix.message.english(), ?next, "the gate refuses a syntax fix");
        } else {
            helping.push((fix, Some(next)));
        }
    }
    compiling.append(&mut helping);
    Ok(compiling)
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use testpilot_sandbox::CancelToken;

    use super::*;
    use crate::collect::collect_cases;
    use crate::program::Program;
    use crate::project::Project;
    use crate::request::Request;
    use crate::source::Source;
    use crate::stack::on_large_stack;
    use crate::test_run::run_cases;

    const PROGRAM: &str = "from rates import RATE\ndef fee(n):\n    '''\n    >>> fee(4)\n    13\n    >>> fee(0) >= 0\n    True\n    '''\n    return n * RATE\n";
    const RATES: &str = "RATE = 2\n";

    /// The id of the refusal, for a patch that is meant to win the first doctest.
    fn refusal_of(patch: Patch) -> Option<String> {
        let decide_it = || {
            let path = Path::new("fee.py");
            let mut project = Project::new(path, Source::from_text(path, PROGRAM)?)?;
            project.siblings.insert("rates.py".into(), RATES.into());
            let (request, cancel) = (Request::default(), CancelToken::default());
            let context = Context::new(&project, &request, &cancel, &|_| ())?;
            let program = Program::as_submitted(&project);
            let cases = collect_cases(&context, &program)?.cases;
            let before = Snapshot::new(&context, run_cases(&context, program, cases, None)?, None)?;
            match decide(&context, &before, &Candidate { patch: &patch, must_pass: &[0], proposer: Proposer::Search })?
            {
                Decision::Accept(_) => Ok(None),
                Decision::Refuse(refusal) => Ok(Some(refusal.message().code().to_owned())),
            }
        };
        on_large_stack(decide_it).unwrap()
    }

    fn returning(value: &str) -> Patch {
        Patch::between("fee.py", PROGRAM, &PROGRAM.replace("n * RATE", value))
    }

    #[test]
    fn a_patch_can_span_files() {
        let halves = [returning("n * RATE + 1"), Patch::between("rates.py", RATES, "RATE = 3\n")];
        for half in &halves {
            assert_eq!(refusal_of(half.clone()).as_deref(), Some("refusal-case-fails"));
        }
        assert_eq!(refusal_of(Patch::combined(&halves).unwrap()), None);
    }

    #[test]
    fn a_patch_that_loses_a_case_or_does_not_parse_is_refused() {
        assert_eq!(refusal_of(returning("n * RATE * 2 - 3")).as_deref(), Some("refusal-case-fails"));
        assert_eq!(refusal_of(returning("n *")).as_deref(), Some("refusal-does-not-parse"));
        assert!(Patch::combined(&[returning("1"), returning("2")]).is_none());
    }
}

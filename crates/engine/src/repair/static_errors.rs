//! What Python rules out on any input, such as a name that does not exist. These repairs need no cases.

use std::collections::BTreeSet;

use testpilot_edits::{StaticError, static_errors};
use testpilot_python::{self as python, spliced};
use testpilot_report::{Diagnosis, Verdict, msg};

use super::patch::Patch;
use super::prose::forbidden_in_whole_file;
use crate::context::Context;
use crate::diagnose::{CaseVerdict, failure, python_diagnosis};
use crate::program::Program;
use crate::snapshot::Snapshot;

/// Fixing one error can bring another to light, as with `raw_input` and then its use as a number.
const MAX_PASSES: usize = 6;

/// One patch for all that have a clear repair, and a diagnosis of each.
pub fn propose_static_fixes(context: &Context, snapshot: &Snapshot) -> Option<(Patch, Vec<Diagnosis>)> {
    let mut program = snapshot.run.program.clone();
    let mut diagnoses = Vec::new();
    for _ in 0..MAX_PASSES {
        let mut errors = wanted_errors(context, snapshot, &program);
        errors.retain(|error| !error.repair.is_empty());
        if errors.is_empty() {
            break;
        }
        let forbidden = forbidden_in_whole_file(&snapshot.run);
        errors.retain(|error| !imports_forbidden_name(error, &forbidden));
        let mut splices: Vec<_> = errors.iter().flat_map(|error| error.repair.clone()).collect();
        splices.dedup();
        diagnoses.extend(errors.into_iter().map(|error| blame(context, &program, error, true)));
        program = Program::new(context.project, &spliced(program.text(), &splices));
    }
    if diagnoses.is_empty() {
        return None;
    }
    Some((Patch::between(&context.project.name, snapshot.run.program.text(), program.text()), diagnoses))
}

/// What is left once the cases have had their say. A line that a failing case stops on has its own diagnosis.
pub fn explain_static_errors(context: &Context, snapshot: &Snapshot) -> Vec<Diagnosis> {
    let program = &snapshot.run.program;
    let failing = snapshot.verdicts.positions(|verdict| *verdict == CaseVerdict::CodeWrong);
    let explained: Vec<u32> =
        failing.into_iter().filter_map(|at| Some(failure(&snapshot.run, at).place?.line)).collect();
    let mut diagnoses = Vec::new();
    for error in wanted_errors(context, snapshot, program) {
        let line = program.original_line(error.line);
        if explained.contains(&line) {
            continue;
        }
        if error.always_runs || !error.repair.is_empty() {
            diagnoses.push(blame(context, program, error, false));
        } else {
            let message = error.message.with_lines_mapped(&|line| program.original_line(line));
            diagnoses.push(Diagnosis::new(Verdict::Unclear, message.followed_by(msg!("line-not-reached")), Some(line)));
        }
    }
    diagnoses
}

fn blame(context: &Context, program: &Program, error: StaticError, fixed: bool) -> Diagnosis {
    // An import added above moves every line, and the user knows them by their old numbers.
    let message = error.message.with_lines_mapped(&|line| program.original_line(line));
    let (idea, lesson) = (message.hint(), message.lesson());
    Diagnosis {
        lesson,
        ..python_diagnosis(context.project, None, program.original_line(error.line), message, idea, fixed)
    }
}

fn wanted_errors(context: &Context, snapshot: &Snapshot, program: &Program) -> Vec<StaticError> {
    let (index, cases) = (program.index(), &snapshot.run.cases);
    let is_own_module = |name: &str| context.project.siblings.contains_key(&format!("{name}.py"));
    // Nothing can reach a private function that nothing names.
    let is_dead = |name: &str| {
        let is_private = name.starts_with('_') && !name.contains('.');
        is_private
            && !index.mentions(&[name])
            && !cases.iter().any(|case| case.is_user_test() || case.input().contains(name))
    };
    let mut errors = static_errors(index, &crash_messages(snapshot));
    errors.retain(|error| !error.missing_import.as_deref().is_some_and(is_own_module));
    errors.retain(|error| match index.function_at(error.line) {
        Some(function) => context.is_wanted(function) && !is_dead(function),
        None => context.wants_whole_file(),
    });
    errors
}

/// A call that Python refuses reaches none of the program, so its case is only `Unclear`.
fn crash_messages<'a>(snapshot: &'a Snapshot) -> Vec<&'a str> {
    let mut messages = Vec::new();
    for at in snapshot.verdicts.positions(|verdict| matches!(verdict, CaseVerdict::CodeWrong | CaseVerdict::Unclear(_)))
    {
        let case = &snapshot.run.cases[at];
        if let Some(error) = snapshot.run.details(at).and_then(|details| details.error.as_ref())
            && case.is_evidence()
            && !case.guessed
            && !case.is_only_a_models()
        {
            messages.push(error.message.as_str());
        }
    }
    messages
}

fn imports_forbidden_name(error: &StaticError, forbidden: &BTreeSet<String>) -> bool {
    let imports = error.repair.iter().map(|(_, new)| new).filter(|new| new.contains("import "));
    let mut names = imports.flat_map(|import| python::words(import).skip(1));
    names.any(|name| name != "import" && forbidden.contains(name))
}

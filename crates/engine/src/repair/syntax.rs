//! Explains why Python refuses a file, and fixes each error. Where there are several ways, the cases choose.

use std::rc::Rc;

use testpilot_edits::{SyntaxError, SyntaxFix, searched_syntax_fixes, syntax_fixes};
use testpilot_report::{Diagnosis, Error, Message, Outcome, Reply, msg};

use super::gate::decide_syntax;
use super::questions::{answer_about, is_it_meant, repair_id};
use super::syntax_patch::ask_for_syntax_fix;
use crate::collect::{collect_cases, written_cases};
use crate::context::Context;
use crate::diagnose::python_diagnosis;
use crate::findings::Findings;
use crate::program::Program;
use crate::source::EncodingFault;
use crate::test_run::run_quietly;

const MAX_FIXES: usize = 200;
/// For the errors that no rule fixes, and for the runs that choose between their fixes.
const MAX_SEARCHES: usize = 10;
const MAX_RUNS: usize = 24;

pub struct SyntaxChecked {
    /// With the fixes.
    pub program: Rc<Program>,
    pub findings: Findings,
    /// Python refuses the file as it was submitted.
    pub was_refused: bool,
    /// Python accepts it now, and its own modules too.
    pub can_run: bool,
}

pub fn fix_syntax(context: &Context, submitted: &Rc<Program>) -> Result<SyntaxChecked, Error> {
    let project = context.project;
    let may_fix = context.request.max_rounds > 0;
    let mut texts = vec![submitted.text()];
    texts.extend(project.siblings.values().map(String::as_str));
    let mut errors = context.runner.syntax(&texts)?.into_iter();
    let own_error = errors.next().flatten();

    let mut checked = SyntaxChecked {
        program: submitted.clone(),
        findings: Findings { diagnoses: encoding_errors(context, may_fix), ..Findings::default() },
        was_refused: own_error.is_some() || project.source.encoding_fault().is_some(),
        can_run: project.misencoded.is_empty(),
    };
    let blame = |file, line, message, fixed| python_diagnosis(project, file, line, message, msg!("idea-syntax"), fixed);
    for ((file, text), error) in project.siblings.iter().zip(errors) {
        let Some(error) = error else { continue };
        let (line, message) = match decide_syntax(context, &error, syntax_fixes(text, &error))?.into_iter().next() {
            Some((fix, _)) => (fix.line, fix.message),
            None => (error.line, cannot_read(&error)),
        };
        checked.findings.diagnoses.push(blame(
            Some(file),
            line,
            message.followed_by(msg!("that-is-in-file", file)),
            false,
        ));
        checked.can_run = false;
    }
    if own_error.is_none() {
        return Ok(checked);
    }

    let written = written_cases(project, submitted.index(), &Vec::new(), context.request, context.runner.cancel)?;
    let has_cases = !written.cases.is_empty() || !project.user_tests.files.is_empty();
    let mut path = Path::default().completed(context, own_error, submitted.text())?;
    if has_cases && may_fix {
        path = best_by_cases(context, submitted.text(), path)?;
    }
    if may_fix && !path.passes {
        path = with_a_models_fix(context, submitted.text(), path, has_cases)?;
    }
    let mut text = submitted.text();
    for Step { fix, .. } in &path.steps {
        let mut diagnosis = blame(None, fix.line, fix.message.clone(), may_fix);
        // Where other fixes are as likely, only cases or the user can tell whether this one is right.
        let id = repair_id(text, &fix.text);
        if may_fix
            && !fix.is_clear
            && !(has_cases && path.passes)
            && answer_about(context, &id) != Some(&Reply::Confirm)
        {
            diagnosis.suggest(msg!("support-one-way-to-compile"));
            checked.findings.questions.push(is_it_meant(id, fix.line));
        }
        checked.findings.diagnoses.push(diagnosis);
        if !may_fix {
            checked.can_run = false;
            return Ok(checked);
        }
        text = &fix.text;
    }
    if let Some(error) = &path.error {
        checked.findings.diagnoses.push(blame(None, error.line, cannot_read(error), false));
        checked.can_run = false;
    }
    checked.program = Program::new(project, text);
    Ok(checked)
}

/// One fix after another.
#[derive(Clone, Default)]
struct Path {
    steps: Vec<Step>,
    /// The one that no fix helps with.
    error: Option<SyntaxError>,
    /// With these fixes, a case passes.
    passes: bool,
}

#[derive(Clone)]
struct Step {
    error: SyntaxError,
    fix: SyntaxFix,
}

impl Path {
    /// Goes on from `text`, with the likeliest fix for each error.
    fn completed(mut self, context: &Context, error: Option<SyntaxError>, text: &str) -> Result<Self, Error> {
        let mut text = text.to_owned();
        self.error = error;
        while let Some(error) = self.error.as_ref().filter(|_| self.steps.len() < MAX_FIXES) {
            let mut options = decide_syntax(context, error, syntax_fixes(&text, error))?;
            options.truncate(1);
            let searches = self.steps.iter().filter(|step| !step.fix.is_clear).count();
            if !options.iter().any(|(fix, _)| fix.is_clear) && searches < MAX_SEARCHES {
                options.extend(decide_syntax(context, error, searched_syntax_fixes(&text, error))?);
                options.sort_by_key(|(fix, _)| !fix.is_clear);
            }
            options.retain(|(fix, _)| !is_refused(context, &text, fix));
            if options.is_empty() {
                break;
            }
            let ((fix, next), error) = (options.remove(0), error.clone());
            (text, self.error) = (fix.text.clone(), next);
            self.steps.push(Step { error, fix });
        }
        // A line that Python still refuses has not been fixed.
        while let Some(step) = self.steps.pop_if(|step| self.error.as_ref().is_some_and(|it| it.line == step.fix.line))
        {
            self.error = Some(step.error);
        }
        Ok(self)
    }

    fn score(&self, context: &Context) -> Result<Score, Error> {
        let Some(last) = self.steps.last().filter(|_| self.error.is_none()) else { return Ok(Score::default()) };
        let program = Program::new(context.project, &last.fix.text);
        let cases = collect_cases(context, &program)?.cases;
        let results = run_quietly(context, program, cases)?.test_results.results;
        let count = |outcome| results.values().filter(|result| result.outcome() == outcome).count();
        Ok(Score { compiles: true, passed: count(Outcome::Passed), none_fails: count(Outcome::Failed) == 0 })
    }
}

/// The greater, the better.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
struct Score {
    compiles: bool,
    passed: usize,
    none_fails: bool,
}

/// Tries the other fixes for one error at a time, and keeps each that makes more cases pass.
fn best_by_cases(context: &Context, submitted: &str, mut best: Path) -> Result<Path, Error> {
    let (mut score, mut runs, mut at) = (best.score(context)?, 0, 0);
    while at < best.steps.len().min(MAX_SEARCHES) && !score.none_fails {
        let earlier = best.steps[..at].to_vec();
        let (Step { error, fix: first }, text) =
            (best.steps[at].clone(), earlier.last().map_or(submitted, |step| &step.fix.text));
        for (fix, next) in decide_syntax(context, &error, searched_syntax_fixes(text, &error))? {
            if score.none_fails || runs == MAX_RUNS || fix.text == first.text || is_refused(context, text, &fix) {
                continue;
            }
            let steps = [earlier.clone(), vec![Step { error: error.clone(), fix: fix.clone() }]].concat();
            let other = Path { steps, ..Path::default() }.completed(context, next, &fix.text)?;
            let other_score = other.score(context)?;
            runs += 1;
            if other_score > score {
                (best, score) = (other, other_score);
            }
        }
        at += 1;
    }
    Ok(Path { passes: score.passed > 0, ..best })
}

/// From the first error that no rule is sure of and the user has not settled, a model's fix takes over.
fn with_a_models_fix(context: &Context, submitted: &str, path: Path, has_cases: bool) -> Result<Path, Error> {
    let (mut text, mut sure) = (submitted, 0);
    while let Some(Step { fix, .. }) = path.steps.get(sure)
        && (fix.is_clear || answer_about(context, &repair_id(text, &fix.text)) == Some(&Reply::Confirm))
    {
        (text, sure) = (&fix.text, sure + 1);
    }
    let Some(error) = path.steps.get(sure).map(|step| &step.error).or(path.error.as_ref()) else { return Ok(path) };
    let Some(fix) = ask_for_syntax_fix(context, text, error)? else { return Ok(path) };
    if is_refused(context, text, &fix) || path.steps.last().is_some_and(|last| last.fix.text == fix.text) {
        return Ok(path);
    }
    let steps = [&path.steps[..sure], &[Step { error: error.clone(), fix }]].concat();
    let patched = Path { steps, ..Path::default() };
    // It could have bent the code to some of the cases, so it has to pass them all.
    let passes = has_cases && patched.score(context).map(|score| score.passed > 0 && score.none_fails)?;
    Ok(Path { passes, ..patched })
}

fn is_refused(context: &Context, text: &str, fix: &SyntaxFix) -> bool {
    answer_about(context, &repair_id(text, &fix.text)) == Some(&Reply::Discard)
}

fn cannot_read(error: &SyntaxError) -> Message {
    msg!("python-cannot-read", line = error.line, error = error.message.trim_end_matches('.'))
}

/// Saving a fix as UTF-8 is the whole repair.
fn encoding_errors(context: &Context, may_fix: bool) -> Vec<Diagnosis> {
    let project = context.project;
    let mut diagnoses = Vec::new();
    for (file, fault) in &project.misencoded {
        let message = msg!("encoding-of-module", file, cause = describe_encoding(fault));
        diagnoses.push(python_diagnosis(project, Some(file), fault.line, message, msg!("idea-encoding"), false));
    }
    if let Some(fault) = project.source.encoding_fault() {
        let message = msg!("encoding-of-program", cause = describe_encoding(fault));
        diagnoses.push(python_diagnosis(project, None, fault.line, message, msg!("idea-encoding"), may_fix));
    }
    diagnoses
}

fn describe_encoding(fault: &EncodingFault) -> Message {
    match &fault.declared {
        Some(declared) => msg!("encoding-not-as-declared", declared, found = fault.found),
        None => msg!("encoding-not-utf8", found = fault.found),
    }
}

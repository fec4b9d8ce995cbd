//! Explains why Python refuses a file, and fixes each error that has one clear repair.

use std::rc::Rc;

use testpilot_edits::{SyntaxError, syntax_fixes};
use testpilot_report::{Diagnosis, Error, Message, msg};

use super::gate::decide_syntax;
use crate::collect::written_cases;
use crate::context::Context;
use crate::diagnose::python_diagnosis;
use crate::program::Program;
use crate::source::EncodingFault;

const MAX_FIXES: usize = 200;

pub struct SyntaxChecked {
    /// With the fixes. It has as many lines as the original.
    pub program: Rc<Program>,
    pub diagnoses: Vec<Diagnosis>,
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
        diagnoses: encoding_errors(context, may_fix),
        was_refused: own_error.is_some() || project.source.encoding_fault().is_some(),
        can_run: project.misencoded.is_empty(),
    };
    let blame = |file, line, message, fixed| python_diagnosis(project, file, line, message, msg!("idea-syntax"), fixed);
    for ((file, text), error) in project.siblings.iter().zip(errors) {
        let Some(error) = error else { continue };
        let (line, message) = match decide_syntax(context, &error, syntax_fixes(text, &error))? {
            Some((fix, _)) => (fix.line, fix.message),
            None => (error.line, cannot_read(&error)),
        };
        checked.diagnoses.push(blame(Some(file), line, message.followed_by(msg!("that-is-in-file", file)), false));
        checked.can_run = false;
    }
    if own_error.is_none() {
        return Ok(checked);
    }

    let written = written_cases(project, submitted.index(), &Vec::new(), context.request, context.runner.cancel)?;
    let has_cases = !written.cases.is_empty() || !project.user_tests.files.is_empty();
    let mut text = submitted.text().to_owned();
    let mut next_error = own_error;
    let mut fix_count = 0;
    while let Some(error) = &next_error {
        let Some((fix, after_fix)) = decide_syntax(context, error, syntax_fixes(&text, error))? else {
            checked.diagnoses.push(blame(None, error.line, cannot_read(error), false));
            break;
        };
        // Where other fixes are as likely, only cases can tell whether this one is right.
        let is_applied = may_fix && (fix.is_clear || has_cases) && fix_count < MAX_FIXES;
        checked.diagnoses.push(blame(None, fix.line, fix.message, is_applied));
        if !is_applied {
            break;
        }
        (text, next_error) = (fix.text, after_fix);
        fix_count += 1;
    }
    checked.can_run &= next_error.is_none();
    checked.program = Program::new(project, &text);
    Ok(checked)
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

//! Records one case line by line, and finds where that run parts from the repaired program's.

mod parting;

use std::collections::BTreeMap;
use std::rc::Rc;

use schemars::JsonSchema;
use serde::Serialize;
use testpilot_report::{Answer, Error, ErrorCode, Origin, Reply, Subject, msg};
use testpilot_sandbox::CancelToken;

use self::parting::{Parting, first_parting};
use crate::cases::Case;
use crate::context::Context;
use crate::pipeline::cases_including;
use crate::program::Program;
use crate::project::Project;
use crate::request::Request;
use crate::runner::{CandidateRunner, LineStep, TestPlan};
use crate::test_run::TestRun;

const MAX_STEPS: usize = 10_000;
/// Recording a line costs far more than running it.
const FUEL_FACTOR: u64 = 10;

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Walkthrough {
    pub steps: Vec<LineStep>,
    /// Otherwise the run went on after the last step.
    pub is_complete: bool,
    /// Null if there is no repair, or it changes nothing in these steps.
    pub parting: Option<Parting>,
    /// The text of each module that a step is in.
    pub modules: BTreeMap<String, String>,
}

/// `repaired` is the same project with its fix.
pub fn step_through(
    project: &Project,
    repaired: Option<&Project>,
    request: &Request,
    subject: &Subject,
    cancel: &CancelToken,
) -> Result<Walkthrough, Error> {
    crate::stack::on_large_stack(|| {
        let (cancel, request) = (cancel.after(request.timeout), Request { max_rounds: 0, ..request.clone() });
        let context = Context::new(project, &request, &cancel, &|_| {})?;
        if let Some(error) = context.runner.syntax_error(project.source.text())? {
            let message = msg!("steps-cannot-read", line = error.line, error = error.message);
            return Err(Error::of(ErrorCode::Configuration, message));
        }
        let not_possible = || Error::of(ErrorCode::NotFound, msg!("steps-not-possible"));
        let (cases, position) = find_case(&context, subject)?.ok_or_else(not_possible)?;
        let (steps, is_complete) = record(&context, Program::as_submitted(project), &cases, position)?;
        if steps.is_empty() {
            return Err(not_possible());
        }

        let mut parting = None;
        if let Some(repaired) = repaired {
            let program = Program::with_modules(project, repaired.source.text(), repaired.siblings.clone());
            let (other, other_is_complete) = record(&context, program.clone(), &cases, position)?;
            let line_of = |step: &LineStep| {
                program.original_line_in(project, step.file.as_deref().unwrap_or(&project.name), step.line)
            };
            parting = first_parting((&steps, is_complete), (&other, other_is_complete), &line_of);
        }
        let mut modules = project.siblings.clone();
        modules.retain(|file, _| steps.iter().any(|step| step.file.as_ref() == Some(file)));
        Ok(Walkthrough { steps, is_complete, parting, modules })
    })
}

/// The cases to load, and the position of the one to run.
fn find_case(context: &Context, subject: &Subject) -> Result<Option<(Vec<Case>, usize)>, Error> {
    let Subject::Case { id } = subject else {
        let answer = Answer { subject: subject.clone(), reply: Reply::print("") };
        crate::answers::check_answer(&answer)?;
        return Ok(Case::stating(&answer, Origin::Answer).map(|case| (vec![case], 0)));
    };
    let mut answered = context.request.answers.iter().filter_map(|answer| Case::stating(answer, Origin::Answer));
    let cases = match answered.find(|case| case.has_id(id)) {
        Some(case) => vec![case],
        None => cases_including(context, id)?,
    };
    Ok(cases.iter().position(|case| case.has_id(id)).map(|position| (cases, position)))
}

fn record(
    context: &Context,
    program: Rc<Program>,
    cases: &[Case],
    position: usize,
) -> Result<(Vec<LineStep>, bool), Error> {
    let run = TestRun::prepare(context, program, cases.to_vec());
    let tests = vec![(run.node_id(position), context.runner.fuel * FUEL_FACTOR)];
    let plan = TestPlan { tests, targets: 0, screen: 0, is_script: cases[position].is_script() };
    CandidateRunner::new(&context.runner, &run.sandbox_input, 1).record_steps(&plan, MAX_STEPS)
}

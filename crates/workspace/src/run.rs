//! Loads a program, and puts it to the engine.

use testpilot_engine::{Event, Outline, Preview, Problem, Report, Request, Step, Stop};

use crate::document::Document;
use crate::inputs::Inputs;
use crate::load::load;

/// Blocks until the run is done, `stop` is cancelled or the request's time is up.
pub fn run(inputs: &Inputs, request: &Request, stop: &Stop, progress: &(dyn Fn(Event) + Sync)) -> Report {
    progress(Event::Step { step: Step::Read, round: 1 });
    match load(inputs) {
        Ok(project) => testpilot_engine::run(&project, request, stop, progress),
        Err(problem) => Report::failed(inputs.program.path.display().to_string(), problem),
    }
}

pub fn preview(inputs: &Inputs, request: &Request) -> Result<Preview, Problem> {
    testpilot_engine::preview(&load(inputs)?, request)
}

pub fn inspect(program: &Document) -> Result<Outline, Problem> {
    testpilot_engine::inspect(&program.path, &program.read()?)
}

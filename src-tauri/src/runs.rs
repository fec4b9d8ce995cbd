//! Puts an open program to the engine.

use testpilot_engine::{Attempt, CancelToken, Preview, Request, Source};
use testpilot_report::{Change, Error, ErrorCode, Event, Origin, Outcome, Report, Status, Subject, Verdict};
use testpilot_workspace::Inputs;

use crate::bridge::{Run, Selection, Text};
use crate::wording::problem;
use crate::workspace::Workspace;

/// A finished run, and the changes of it that the user has left ticked.
pub struct Kept {
    pub run: Run,
    pub changes: Vec<Change>,
    /// Nothing fails with these changes.
    pub complete: bool,
}

impl Kept {
    pub fn whole(run: Run) -> Self {
        Self { changes: run.report.changes.clone(), complete: run.report.status == Status::Fixed, run }
    }
}

impl Workspace {
    fn request(&self, id: &str) -> Result<Request, Error> {
        Ok(Request {
            corrections: self.brief(&self.owner(id)?).assignment.corrections,
            answers: self.answers(id),
            strict_output: self.settings().strict_output,
            ..Request::default()
        })
    }

    /// What it takes to run the text of a finished run again, with some of its changes made.
    pub fn repeat(&self, id: &str, run: &Run, changes: &[Change]) -> Result<(Inputs, Request), Error> {
        let (mut inputs, request) = (self.inputs(id)?, self.request(id)?);
        let request = if run.report.model.is_some() { self.with_model(request) } else { request };
        inputs.program.text = Some(Source::from_text(&inputs.program.path, &run.source.text)?.text_with(changes));
        Ok((inputs, longer(request, run.fuel_factor)))
    }

    pub fn read(&self, id: &str) -> Result<Text, Error> {
        let program = self.program(id)?;
        let source = self.inputs(id)?.read_program().map_err(|problem| program.shorten(problem))?;
        Ok(Text { text: source.text().to_owned(), digest: source.digest() })
    }

    pub fn preview(&self, id: &str) -> Result<Preview, Error> {
        testpilot_workspace::preview(&self.inputs(id)?, &self.request(id)?)
    }

    pub fn run(
        &self,
        id: &str,
        fuel_factor: u32,
        mutation: bool,
        stop: &CancelToken,
        progress: &(dyn Fn(Event) + Sync),
    ) -> Result<Run, Error> {
        let (program, source) = (self.program(id)?, self.read(id)?);
        let request = longer(self.with_model(Request { mutation, ..self.request(id)? }), fuel_factor);
        let report = testpilot_workspace::run(&self.inputs(id)?, &request, stop, progress);
        self.models.note(&report);
        let error = report.error.as_ref().map(|error| error.code);
        tracing::info!(id, status = ?report.status, cases = report.cases.len(), fuel_factor, ?error, "ran");
        stop.check()?;
        if report.source_digest.as_ref().is_some_and(|digest| *digest != source.digest) {
            return Err(problem(ErrorCode::Interrupted, "run.saved_meanwhile", &program.place.name()));
        }
        let run = Run { source, report, fuel_factor };
        if !self.is_class_open() {
            self.note_run(id, &run);
        }
        self.keep(id, Kept::whole(run.clone()));
        Ok(run)
    }

    /// Runs the cases again with only the changes at `ticked`. An export then writes just those.
    pub fn select(&self, id: &str, ticked: &[usize], stop: &CancelToken) -> Result<Selection, Error> {
        let run = self.kept(id)?.run.clone();
        let all = run.report.changes.iter().enumerate();
        let changes: Vec<_> = all.filter(|(at, _)| ticked.contains(at)).map(|(_, change)| change.clone()).collect();
        let mut kept = Kept::whole(run);
        let mut report = kept.run.report.clone();
        if changes != kept.changes {
            let (inputs, request) = self.repeat(id, &kept.run, &changes)?;
            report = testpilot_workspace::run(&inputs, &Request { max_rounds: 0, ..request }, stop, &|_| {});
            let holds = nothing_fails(&report) && keeps_model_cases(&kept.run.report, &report);
            (kept.changes, kept.complete) = (changes, kept.complete && holds);
        }
        stop.check()?;
        let selection = Selection { complete: kept.complete, report };
        self.keep(id, kept);
        Ok(selection)
    }

    pub fn try_it(&self, id: &str, subject: &Subject, with_fix: bool, stop: &CancelToken) -> Result<Attempt, Error> {
        let (inputs, request) = match with_fix {
            true => self.kept(id).and_then(|kept| self.repeat(id, &kept.run, &kept.changes))?,
            false => (self.inputs(id)?, self.request(id)?),
        };
        testpilot_engine::try_it(&testpilot_workspace::load(&inputs)?, &request, subject, stop)
    }
}

/// More fuel is no use without the time to burn it.
fn longer(request: Request, factor: u32) -> Request {
    let fuel_factor = factor.clamp(1, 1000);
    Request { fuel_factor, timeout: request.timeout * fuel_factor.min(10), ..request }
}

/// A model's cases are gone once the model is, and a case that did not run has not passed.
fn keeps_model_cases(whole: &Report, partial: &Report) -> bool {
    let mut passed =
        whole.cases.iter().filter(|case| case.source.origin == Origin::Model && case.after == Outcome::Passed);
    passed.all(|case| partial.cases.iter().any(|again| again.id == case.id && again.after == Outcome::Passed))
}

fn nothing_fails(report: &Report) -> bool {
    report.error.is_none()
        && report.cases.iter().all(|case| case.after != Outcome::Failed)
        && report.diagnoses.iter().all(|diagnosis| diagnosis.verdict == Verdict::Test)
}

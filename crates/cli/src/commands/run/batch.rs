//! Many programs at once, and dry runs. Each report is printed in its turn and then dropped.

use testpilot_engine::{CancelToken, Preview, Request, Source};
use testpilot_report::{ErrorCode, Report, Status};
use testpilot_workspace::gradebook::Gradebook;
use testpilot_workspace::text::count;
use testpilot_workspace::{Document, Inputs, Submission};

use super::conversation::{checked_source, has_findings};
use super::plan::Plan;
use super::{Options, Output, Session, fixed_file};
use crate::terminal::{self, progress};
use crate::views::report::ReportView;
use crate::views::{class, page::Page, preview};
use crate::{interrupt, misconfigured};

pub fn run(session: &mut Session, plan: &Plan, output: &mut Output, gradebook: &mut Gradebook) {
    let Session { options, stop, memory } = session;
    let submissions = &plan.roster.submissions;
    let bar = progress::files_bar(submissions.len());
    let mut finished = 0;
    testpilot_workspace::in_order(
        submissions,
        plan.workers,
        |Submission { path, .. }| {
            let report = check(&plan.inputs(path), &plan.request(path, memory), options.dry_run, stop, &bar);
            bar.inc(1);
            report
        },
        |Submission { path, name }, mut report| {
            if report.error.as_ref().is_some_and(|problem| problem.code == ErrorCode::Interrupted) {
                return output.record_quietly(&report);
            }
            bar.suspend(|| {
                show(options, &Document::file(path), &report);
                if options.write && !options.dry_run {
                    fixed_file::save(&plan.inputs(path), &plan.protected, &mut report);
                }
                output.record(&report);
                if !options.manner.json {
                    terminal::show(Page::newline);
                }
            });
            gradebook.add(name, &report);
            finished += 1;
            if terminal::output_is_closed() && !options.write && options.report.is_empty() {
                stop.cancel();
            }
        },
    );
    bar.finish_and_clear();
    if !options.manner.json && !options.dry_run && finished > 0 {
        terminal::show(|page| class::draw(page, gradebook));
    }
    if let (Err(mut problem), false) = (interrupt::check(stop), terminal::output_is_closed()) {
        problem.message =
            format!("{} after {finished} of {}", problem.message, count(submissions.len(), "file")).into();
        terminal::complain(&problem);
    }
}

fn check(
    inputs: &Inputs,
    request: &Request,
    dry_run: bool,
    stop: &CancelToken,
    bar: &indicatif::ProgressBar,
) -> Report {
    let file = inputs.program.path.to_string_lossy();
    let report = interrupt::check(stop).and_then(|()| match dry_run {
        true => testpilot_workspace::preview(inputs, request).map(|preview| dry_report(&file, preview)),
        false => Ok(testpilot_workspace::run(inputs, request, stop, &|event| progress::tell_wait(&event, bar))),
    });
    report.unwrap_or_else(|problem| Report::failed(file, problem))
}

/// Nothing was run, so nothing is settled.
fn dry_report(file: &str, preview: Preview) -> Report {
    let kind = if preview.is_script { "A script with" } else { "A program with" };
    let (functions, cases) = (count(preview.functions.len(), "function"), count(preview.cases.len(), "case"));
    Report {
        status: Status::Unclear,
        headline: format!("{kind} {functions} and {cases}. Nothing was run, written or sent.").into(),
        cases: preview.cases,
        assignment: preview.assignment,
        notes: preview.notes,
        unchecked: preview.functions,
        error: None,
        ..Report::failed(file, misconfigured("", ""))
    }
}

fn show(options: &Options, program: &Document, report: &Report) {
    if options.manner.json || !has_findings(report) {
        return;
    }
    let source = checked_source(program, report);
    let view = ReportView { report, program: source.as_ref().map(Source::text), hints: options.manner.hints };
    terminal::show(|page| if options.dry_run { preview::draw(page, report) } else { view.draw(page) });
}

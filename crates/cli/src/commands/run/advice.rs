//! The flags that would take a run further.

use std::path::Path;

use testpilot_report::{Limit, Report, Status, StopReason};
use testpilot_workspace::fixed_path;

use super::Options;
use super::memory::Memory;
use crate::views::diagnosis::Hint;
use crate::views::report::ReportView;

pub fn next_steps(options: &Options, program: &Path, report: &Report, memory: &Memory) -> Vec<String> {
    let manner = &options.manner;
    let mut steps = Vec::new();
    if manner.json || report.error.is_some() {
        return steps;
    }
    let view = ReportView { report, program: None, hints: manner.hints };
    if report.status == Status::Fixed && !options.write && view.shows_fixes() {
        steps.push(format!("--write saves the fix as {}", fixed_path(program).display()));
    }
    if !manner.may_ask() && view.bugs().next().is_some() {
        steps.extend(match manner.hints {
            Some(Hint::Input) => Some("--hints=line shows where to look".to_owned()),
            Some(Hint::Line) => Some("--hints=idea says what to think about".to_owned()),
            Some(Hint::Idea) => Some("--hints=fix shows the fix".to_owned()),
            Some(Hint::Fix) | None => None,
        });
    }
    if report.diagnoses.iter().any(|found| found.limit == Some(Limit::Fuel) && !found.fixed) && options.fuel <= 100 {
        steps.push(format!("if the program is only slow, --fuel {} lets it run longer", options.fuel * 10));
    }
    if report.stop_reason == StopReason::Budget && report.model.is_some() {
        steps.push("a higher --max-tokens, --timeout or --max-rounds lets it go further".to_owned());
    } else if report.stop_reason == StopReason::Budget && report.ran_out_of.is_some() {
        steps.push("a higher --timeout or --max-rounds lets it search longer".to_owned());
    }
    if !report.unchecked.is_empty() && !options.materials().has_evidence() {
        steps.push("give it the assignment with --spec FILE, or tests with --tests FILE".to_owned());
    }
    if !report.questions.is_empty() && !manner.may_ask() {
        steps.push("run it on a terminal to answer the questions; --answers FILE keeps the answers".to_owned());
    }
    match (&options.answers, memory.answers_for(program).is_empty()) {
        (None, false) => steps.push("--answers FILE keeps your answers for the next run".to_owned()),
        (Some(file), true) if !manner.may_ask() => {
            steps.push(format!("{} holds no answers for \"{}\"", file.display(), memory.key(program)));
        }
        _ => {}
    }
    steps
}

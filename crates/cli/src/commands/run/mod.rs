//! `testpilot run`

mod advice;
mod batch;
mod conversation;
mod fixed_file;
mod hints;
mod memory;
mod model;
mod options;
mod output;
mod plan;
mod questions;
mod test_file;
mod watch;
mod where_is_it;

use std::path::{Path, PathBuf};

use testpilot_engine::{CancelToken, Run};
use testpilot_report::{Error, ErrorCode, Report, StopReason};
use testpilot_workspace::Roster;
use testpilot_workspace::gradebook::Gradebook;
use testpilot_workspace::save::SavedDigests;

pub use conversation::Conversation;
pub use model::ModelFlags;
pub use options::{Manner, Options, seconds};
pub use output::Output;

use crate::commands::outputs::tell_written;
use crate::views::page::{DIM, PLAIN, Page};
use crate::{from_flag, interrupt, terminal};
use memory::Memory;
use plan::Plan;
use testpilot_workspace::text::count;

pub fn run(mut options: Options) -> u8 {
    let stop = interrupt::stop_on_ctrl_c();
    options.manner.no_input |= options.check;
    options.paths.append(&mut options.file);
    if options.paths.is_empty() {
        match where_is_it::ask(&options.manner, &stop) {
            Ok(path) => options.paths.push(path),
            Err(problem) => {
                let mut output = Output::new(options.manner.json);
                output.refuse(&[], &problem);
                return output.finish();
            }
        }
    }
    let mut session = Session { memory: Memory::new(options.answers.clone()), options: &options, stop: &stop };
    if options.watch { watch::run(&mut session) } else { session.run_once(&|| false).finish() }
}

/// What lasts from one run to the next under `--watch`.
struct Session<'a> {
    options: &'a Options,
    stop: &'a CancelToken,
    memory: Memory,
}

impl Session<'_> {
    /// `is_stale` says that a file was saved, so that nothing more should be asked.
    fn run_once(&mut self, is_stale: &dyn Fn() -> bool) -> Output {
        let options = self.options;
        let mut output = Output::for_run(options);
        let roster = match options.search(&options.materials()).roster() {
            Ok(roster) => roster,
            Err(problem) => {
                output.refuse(&options.paths, &problem);
                return output;
            }
        };
        tell_skipped(&roster, options.list_skipped);
        match self.memory.load().and_then(|()| self.plan(&roster)) {
            Ok(plan) => self.carry_out(&plan, &mut output, is_stale),
            Err(problem) => {
                let programs: Vec<PathBuf> = roster.submissions.into_iter().map(|it| it.path).collect();
                output.refuse(if programs.is_empty() { &options.paths } else { &programs }, &problem);
            }
        }
        output
    }

    fn carry_out(&mut self, plan: &Plan, output: &mut Output, is_stale: &dyn Fn() -> bool) {
        let mut gradebook = Gradebook::new(!plan.report_files.is_empty());
        match &plan.roster.submissions[..] {
            [only] if !self.options.dry_run => {
                let report = self.check_one(plan, &only.path, is_stale);
                if is_stale() && report.stop_reason == StopReason::Interrupted {
                    return output.record_quietly(&report);
                }
                output.record(&report);
                gradebook.add(&only.name, &report);
            }
            _ => batch::run(self, plan, output, &mut gradebook),
        }
        // Half a class must not replace the report of a whole one.
        if self.stop.check().is_err() || self.options.dry_run {
            return;
        }
        for file in &plan.report_files {
            match interrupt::shielded(|| file.write(&gradebook, &SavedDigests::of_user())) {
                Ok(backup) => tell_written(&file.path, backup),
                Err(problem) => output.refuse(std::slice::from_ref(&file.path), &from_flag("--report", problem)),
            }
        }
    }

    fn check_one(&mut self, plan: &Plan, program: &Path, is_stale: &dyn Fn() -> bool) -> Report {
        let conversation = Conversation { manner: &self.options.manner, stop: self.stop, is_stale };
        let (inputs, request) = (plan.inputs(program), plan.request(program, &self.memory));
        let Run { mut report, tests } =
            conversation.hold(&inputs, request, &mut |answer| self.memory.keep(program, answer));
        let advice = advice::next_steps(self.options, program, &report, &self.memory);
        if !self.options.manner.json
            && report.error.is_none()
            && (self.options.write || self.options.export.is_some() || !advice.is_empty())
        {
            terminal::talk(Page::newline);
        }
        if self.options.write {
            fixed_file::save(&inputs, &plan.protected, &mut report);
        }
        if let (Some(path), Some(tests), None) = (&self.options.export, &tests, &report.error) {
            test_file::save(path, tests, &mut report);
        }
        advice.iter().for_each(|step| terminal::hint(step));
        report
    }

    fn plan<'a>(&self, roster: &'a Roster) -> Result<Plan<'a>, Error> {
        if roster.submissions.is_empty() {
            let named: Vec<String> = self.options.paths.iter().map(|path| path.display().to_string()).collect();
            let hint = match roster.skipped.is_empty() {
                true => "name a .py file, or a folder that holds one",
                false => "--list-skipped says what was skipped, and why",
            };
            let message = format!("there is no Python program to check in {}", named.join(", "));
            return Err(Error::new(ErrorCode::NotFound, message, hint));
        }
        Plan::new(self.options, roster)
    }
}

fn tell_skipped(roster: &Roster, list: bool) {
    let folders = roster.skipped.iter().filter(|skipped| skipped.path.is_dir()).count();
    let kinds = [(roster.skipped.len() - folders, "file"), (folders, "folder")];
    let counts: Vec<String> = kinds.iter().filter(|kind| kind.0 > 0).map(|kind| count(kind.0, kind.1)).collect();
    match (counts.join(" and ").as_str(), list) {
        ("", false) => {}
        ("", true) => terminal::say("Skipped nothing."),
        (counts, false) => terminal::whisper(&format!("Skipped {counts}; --list-skipped says why.")),
        (counts, true) => terminal::talk(|page| {
            page.prose(0, &format!("Skipped {counts}:"));
            for skipped in &roster.skipped {
                page.line(2, &[(PLAIN, &skipped.path.to_string_lossy()), (DIM, ": "), (DIM, skipped.reason)]);
            }
        }),
    }
}

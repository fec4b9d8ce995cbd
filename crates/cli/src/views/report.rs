//! One report: the status panel, rounds, diagnoses, diff, notes and questions.

use anstyle::Style;
use testpilot_report::{
    AssignmentReport, CaseReport, Diagnosis, Note, Origin, Outcome, Report, Round, Status, StopReason, Verdict,
};
use testpilot_workspace::text::count;
use testpilot_workspace::text::labels::{aside, diff_title, status_name};

use super::diagnosis::{self, Hint};
use super::page::{DIM, GREEN, PLAIN, Page, RED, YELLOW};
use super::{coverage, diff, question};

#[derive(Clone, Copy)]
pub struct ReportView<'a> {
    pub report: &'a Report,
    /// The text that was checked, to quote its lines.
    pub program: Option<&'a str>,
    /// Gives no more of a bug away than this.
    pub hints: Option<Hint>,
}

pub fn status_label(status: Status) -> (Style, &'static str) {
    let style = match status {
        Status::Passed | Status::Fixed => GREEN,
        Status::Unfixed | Status::Error => RED,
        Status::Unclear => YELLOW,
    };
    (style, status_name(status))
}

impl ReportView<'_> {
    pub fn draw(&self, page: &mut Page) {
        self.draw_findings(page);
        if !self.report.questions.is_empty() {
            page.heading("Questions");
        }
        for question in &self.report.questions {
            question::draw(page, question, self.shows_fixes());
        }
    }

    /// All but the questions.
    pub fn draw_findings(&self, page: &mut Page) {
        self.draw_status(page);
        for (number, diagnosis) in (1..).zip(&self.report.diagnoses) {
            match self.hints.filter(|_| diagnosis.verdict == Verdict::Code) {
                Some(last) => Hint::available(diagnosis)
                    .take_while(|hint| *hint <= last)
                    .for_each(|hint| diagnosis::draw_hint(page, number, diagnosis, self.program, hint)),
                None => diagnosis::draw(page, number, diagnosis, self.program),
            }
        }
        if self.shows_fixes() {
            self.draw_diff(page);
        }
        self.report.coverage.iter().filter(|_| self.shows_fixes()).for_each(|it| coverage::draw(page, it));
        let shows_code = self.shows_fixes() || self.report.diff.is_none();
        self.report.mutation.iter().for_each(|mutation| super::mutation::draw(page, mutation, shows_code));
        draw_notes(page, &self.report.notes);
        self.report.model.iter().for_each(|usage| super::usage::draw(page, usage));
    }

    pub fn draw_status(&self, page: &mut Page) {
        let report = self.report;
        let (mut style, mut label) = status_label(report.status);
        let mut lines = vec![report.headline.to_string()];
        if let (false, bugs @ 1..) = (self.shows_fixes(), self.bugs().count()) {
            lines = vec![format!("{} for you to find.", count(bugs, "bug"))];
            if report.status == Status::Fixed {
                (style, label) = (RED, "not right yet");
            }
        }
        lines.extend(report.assignment.iter().map(examples_read));
        lines.extend(self.tally());
        lines.extend(report.coverage.iter().filter(|_| !report.cases.is_empty()).flat_map(coverage::summary));
        if !report.unchecked.is_empty() {
            lines.push(format!("Unchecked: `{}`", report.unchecked.join("`, `")));
        }
        if report.stop_reason == StopReason::Budget {
            lines.push("It stopped at a limit: of time, of rounds, or of repairs tried.".to_owned());
        }
        page.panel(style, &label.to_uppercase(), &report.file, &lines);
        if report.rounds.len() > 1 && self.shows_fixes() {
            page.newline();
            report.rounds.iter().for_each(|round| draw_round(page, round));
        }
    }

    pub fn draw_diff(&self, page: &mut Page) {
        let Some(diff) = &self.report.diff else { return };
        page.heading(diff_title(self.report.status));
        diff::draw(page, 0, diff);
    }

    pub fn bugs(&self) -> impl Iterator<Item = &Diagnosis> {
        self.report.diagnoses.iter().filter(|diagnosis| diagnosis.verdict == Verdict::Code)
    }

    pub fn shows_fixes(&self) -> bool {
        self.hints.is_none_or(|last| last == Hint::Fix)
    }

    fn tally(&self) -> Option<String> {
        let cases = &self.report.cases;
        let passing =
            |when: fn(&CaseReport) -> Outcome| cases.iter().filter(|case| when(case) == Outcome::Passed).count();
        let mut tally = format!("Cases: {} of {} passed", passing(|case| case.before), cases.len());
        if self.report.diff.is_some() && self.shows_fixes() {
            tally += &format!(" as written, {} with the fix", passing(|case| case.after));
        }
        if let skipped @ 1.. = cases.iter().filter(|case| case.after == Outcome::Skipped).count() {
            tally += &format!("; {skipped} set aside");
        }
        if let recorded @ 1.. = cases.iter().filter(|case| case.source.origin == Origin::Recorded).count() {
            tally += &format!("; {recorded} only recorded from the code, which is no evidence");
        }
        (!cases.is_empty()).then_some(tally)
    }
}

pub fn examples_read(assignment: &AssignmentReport) -> String {
    let mut line = format!("Assignment: {} read", count(assignment.examples as usize, "example"));
    if assignment.checked < assignment.examples {
        line += &format!(", {} about this program", assignment.checked);
    }
    if let unread @ 1.. = assignment.unread.len() {
        line += &format!("; {unread} could not be read");
    }
    line
}

pub fn draw_notes(page: &mut Page, notes: &[Note]) {
    if !notes.is_empty() {
        page.heading("Notes");
    }
    for note in notes {
        let place = aside(note.file.as_deref(), note.line);
        page.item(0, (DIM, "- "), &format!("{}{place}", note.message));
    }
}

fn draw_round(page: &mut Page, round: &Round) {
    let skipped = if round.skipped > 0 { format!(", {} skipped", round.skipped) } else { String::new() };
    let work = match round.number {
        ..=1 => "  (as written)".to_owned(),
        _ => format!("  (after {}, of {} tried)", count(round.repairs as usize, "repair"), round.candidates),
    };
    page.line(
        0,
        &[
            (DIM, &format!("Round {}  ", round.number)),
            (PLAIN, &format!("{} passed, ", round.passed)),
            (if round.failed > 0 { RED } else { GREEN }, &format!("{} failed", round.failed)),
            (PLAIN, &skipped),
            (DIM, &work),
        ],
    );
}

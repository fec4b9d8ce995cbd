//! The marks of a class: each report reduced to a small row, and the one rule for a score.

use std::collections::{HashMap, HashSet};

use testpilot_report::{CaseReport, Origin, Outcome, Report, Share, Status, Trust, Verdict};

use crate::text::labels::{aside, status_name};
use crate::text::{clean_line, count, shorten};

const MOST_FINDINGS: usize = 20;
const MOST_CHARACTERS: usize = 400;
const MOST_DIFF_CHARACTERS: usize = 4000;

#[derive(Default)]
pub struct Gradebook {
    pub rows: Vec<Row>,
    /// Each case's title, kept once for everyone.
    pub titles: Vec<String>,
    index_by_id: HashMap<String, usize>,
    has_given_cases: bool,
    /// The assignment's examples that have run for nobody so far, and so may be of another task.
    idle_examples: HashSet<usize>,
    keeps_details: bool,
}

pub struct Row {
    pub name: String,
    pub status: Status,
    pub(crate) headline: String,
    marks: Vec<Mark>,
    pub(crate) findings: Vec<Finding>,
    pub(crate) diff: Option<String>,
}

/// How one case went, as submitted.
pub(crate) struct Mark {
    pub case: usize,
    pub outcome: Outcome,
    /// It comes from the teacher.
    given: bool,
    pub failure: Option<Box<str>>,
}

pub(crate) struct Finding {
    pub verdict: Verdict,
    pub text: String,
}

/// Submissions that fail exactly the same cases.
pub struct Group {
    pub cases: Vec<usize>,
    pub rows: Vec<usize>,
}

impl Gradebook {
    /// Details are what only a report file shows: diagnoses, failures and diffs.
    pub fn new(keeps_details: bool) -> Self {
        Self { keeps_details, ..Self::default() }
    }

    pub fn add(&mut self, name: &str, report: &Report) {
        let mut marks = Vec::new();
        for case in cases_to_mark(report) {
            let index = *self.index_by_id.entry(case.id.clone()).or_insert_with(|| {
                self.idle_examples.extend((case.source.origin == Origin::Assignment).then_some(self.titles.len()));
                self.titles.push(brief(&case.title));
                self.titles.len() - 1
            });
            if case.before != Outcome::Skipped {
                self.idle_examples.remove(&index);
            }
            let failure = case.actual.as_ref().filter(|_| self.keeps_details).map(|actual| match &case.expected {
                Some(expected) => format!("expected {}, got {}", brief(expected), brief(actual)).into(),
                None => brief(actual).into(),
            });
            let given = case.source.origin.trust() == Trust::Teacher;
            self.has_given_cases |= given;
            marks.push(Mark { case: index, outcome: case.before, given, failure });
        }
        let findings = report.diagnoses.iter().take(if self.keeps_details { MOST_FINDINGS } else { 0 }).map(|found| {
            let place = aside(found.file.as_deref(), found.line);
            Finding { verdict: found.verdict, text: brief(&found.message) + &clean_line(&place) }
        });
        self.rows.push(Row {
            name: clean_line(name),
            status: report.status,
            headline: brief(&report.headline),
            marks,
            findings: findings.collect(),
            diff: report.diff.as_deref().filter(|_| self.keeps_details).map(|diff| shorten(diff, MOST_DIFF_CHARACTERS)),
        });
    }

    /// The teacher's cases, if the class has any, so that students cannot raise a score with their own examples.
    pub(crate) fn counted<'a>(&self, row: &'a Row) -> impl Iterator<Item = &'a Mark> {
        row.marks
            .iter()
            .filter(|mark| (mark.given || !self.has_given_cases) && !self.idle_examples.contains(&mark.case))
    }

    /// The cases passed as submitted. An example that ran for anyone counts for everyone, even where it did not fit.
    pub fn score(&self, row: &Row) -> Share {
        let passed = self.counted(row).filter(|mark| mark.outcome == Outcome::Passed).count();
        Share { covered: passed as u32, total: self.counted(row).count() as u32 }
    }

    pub fn score_text(&self, row: &Row) -> String {
        match self.score(row) {
            Share { total: 0, .. } => "-".to_owned(),
            Share { covered, total } => format!("{covered}/{total}"),
        }
    }

    pub(crate) fn failed<'a>(&self, row: &'a Row) -> impl Iterator<Item = &'a Mark> {
        self.counted(row).filter(|mark| mark.outcome == Outcome::Failed)
    }

    /// Those of two or more submissions, the largest first.
    pub fn groups(&self) -> Vec<Group> {
        let mut by_cases: HashMap<Vec<usize>, Vec<usize>> = HashMap::new();
        for (index, row) in self.rows.iter().enumerate() {
            let mut cases: Vec<usize> = self.failed(row).map(|mark| mark.case).collect();
            cases.sort_unstable();
            by_cases.entry(cases).or_default().push(index);
        }
        let groups = by_cases.into_iter().map(|(cases, rows)| Group { cases, rows });
        let mut groups: Vec<Group> = groups.filter(|group| !group.cases.is_empty() && group.rows.len() > 1).collect();
        groups.sort_by_key(|group| (std::cmp::Reverse(group.rows.len()), group.rows[0]));
        groups
    }

    /// Each row, with the number of its group.
    pub(crate) fn grouped_rows(&self) -> impl Iterator<Item = (&Row, Option<usize>)> {
        let mut numbers = vec![None; self.rows.len()];
        for (number, group) in (1..).zip(self.groups()) {
            group.rows.iter().for_each(|&row| numbers[row] = Some(number));
        }
        self.rows.iter().zip(numbers)
    }

    /// "3 files: 2 passed, 1 fixed"
    pub fn totals(&self) -> String {
        let statuses = [Status::Passed, Status::Fixed, Status::Unfixed, Status::Unclear, Status::Error];
        let counts = statuses.map(|status| (self.rows.iter().filter(|row| row.status == status).count(), status));
        let counts = counts.iter().filter(|(number, _)| *number > 0);
        let parts: Vec<String> = counts.map(|(number, status)| format!("{number} {}", status_name(*status))).collect();
        format!("{}: {}", count(self.rows.len(), "file"), parts.join(", "))
    }
}

/// Without what Python itself rules out, recorded behaviour, and tests that were wrong.
fn cases_to_mark(report: &Report) -> impl Iterator<Item = &CaseReport> {
    let wrong_tests = report.diagnoses.iter().filter(|diagnosis| diagnosis.verdict == Verdict::Test);
    let overruled: HashSet<&String> = wrong_tests.flat_map(|diagnosis| &diagnosis.cases).collect();
    report.cases.iter().filter(move |case| {
        let is_overruled = case.after == Outcome::Skipped && overruled.contains(&case.id);
        !matches!(case.source.origin, Origin::Python | Origin::Recorded) && !is_overruled
    })
}

fn brief(text: &impl ToString) -> String {
    clean_line(&shorten(text.to_string().trim_end(), MOST_CHARACTERS))
}

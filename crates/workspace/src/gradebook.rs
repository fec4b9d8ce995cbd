//! The marks of a class: each report reduced to a small row, and the one rule for a score.

use std::collections::{HashMap, HashSet};

use testpilot_report::{
    Argument, CaseReport, Diagnosis, FrontEnd, Language, Message, Origin, Outcome, Report, Share, Status, Trust,
    Verdict, msg,
};

use crate::text::diff::{self, LineKind};
use crate::text::labels::{count_files, status_label, with_place};
use crate::text::{clean_line, shorten};

const MOST_FINDINGS: usize = 20;
const MOST_CHARACTERS: usize = 400;
const MOST_DIFF_CHARACTERS: usize = 4000;

#[derive(Default)]
pub struct Gradebook {
    pub rows: Vec<Row>,
    /// Each case's title, kept once for everyone.
    pub titles: Vec<Excerpt>,
    index_by_id: HashMap<String, usize>,
    has_given_cases: bool,
    /// The assignment's examples that have run for nobody so far, and so may be of another task.
    examples_never_run: HashSet<usize>,
    keeps_details: bool,
}

pub struct Row {
    pub name: String,
    pub status: Status,
    pub(crate) headline: Excerpt,
    marks: Vec<Mark>,
    pub(crate) findings: Vec<Finding>,
    /// The start of the repair's diff. Empty if there is none.
    pub(crate) diff: Vec<(LineKind, String)>,
    pub(crate) has_suggestion: bool,
}

/// A message, cut to one short line that is safe to show.
pub struct Excerpt {
    /// In the reader's language.
    pub text: String,
    /// For files that machines read.
    pub(crate) english: String,
}

/// How one case went, as submitted.
pub(crate) struct Mark {
    pub case: usize,
    pub outcome: Outcome,
    /// It comes from the teacher.
    given: bool,
    pub failure: Option<Excerpt>,
}

pub(crate) struct Finding {
    pub verdict: Verdict,
    pub message: Excerpt,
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
                if case.source.origin == Origin::Assignment {
                    self.examples_never_run.insert(self.titles.len());
                }
                self.titles.push(Excerpt::of(&case.title));
                self.titles.len() - 1
            });
            if case.before != Outcome::Skipped {
                self.examples_never_run.remove(&index);
            }
            let failure = if self.keeps_details { failure_of(case) } else { None };
            let given = case.source.origin.trust() == Trust::Teacher;
            self.has_given_cases |= given;
            marks.push(Mark { case: index, outcome: case.before, given, failure });
        }
        let (mut findings, mut diff) = (Vec::new(), Vec::new());
        if self.keeps_details {
            findings = report.diagnoses.iter().take(MOST_FINDINGS).map(finding_of).collect();
            diff = start_of_diff(report.diff.as_deref().unwrap_or_default());
        }
        let headline = Excerpt::of(&report.headline);
        let has_suggestion = report.has_suggestion();
        self.rows.push(Row {
            name: clean_line(name),
            status: report.status,
            headline,
            marks,
            findings,
            diff,
            has_suggestion,
        });
    }

    /// The teacher's cases, if the class has any, so that students cannot raise a score with their own examples.
    pub(crate) fn counted<'a>(&self, row: &'a Row) -> impl Iterator<Item = &'a Mark> {
        row.marks
            .iter()
            .filter(|mark| (mark.given || !self.has_given_cases) && !self.examples_never_run.contains(&mark.case))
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
            for row in group.rows {
                numbers[row] = Some(number);
            }
        }
        self.rows.iter().zip(numbers)
    }

    /// "3 files: 2 passed, 1 fixed"
    pub fn totals(&self) -> Message {
        let mut statuses = Vec::new();
        for status in [Status::Passed, Status::Fixed, Status::Unfixed, Status::Unclear, Status::Error] {
            let count = self.rows.iter().filter(|row| row.status == status).count();
            if count > 0 {
                statuses.push(msg!("workspace-status-count", count, status = status_label(status)));
            }
        }
        msg!("workspace-totals", files = count_files(self.rows.len()), statuses = Argument::list(statuses))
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

impl Excerpt {
    fn of(message: &Message) -> Self {
        Self::built(|language| Message::verbatim(shortened(message, language)))
    }

    /// `build` shortens the parts of its message, so that a long part does not push out the others.
    fn built(build: impl Fn(Language) -> Message) -> Self {
        let words = |language| clean_line(&build(language).text(language, FrontEnd::Command));
        Self { text: words(Language::current()), english: words(Language::English) }
    }
}

fn shortened(message: &Message, language: Language) -> String {
    shorten(message.text(language, FrontEnd::Command).trim_end(), MOST_CHARACTERS)
}

fn failure_of(case: &CaseReport) -> Option<Excerpt> {
    let actual = case.actual.as_ref()?;
    let Some(expected) = &case.expected else { return Some(Excerpt::of(actual)) };
    let expected = shorten(expected.trim_end(), MOST_CHARACTERS);
    Some(Excerpt::built(|language| {
        msg!("workspace-expected-and-actual", expected = &expected, actual = shortened(actual, language))
    }))
}

fn finding_of(diagnosis: &Diagnosis) -> Finding {
    let message = Excerpt::built(|language| {
        let start = Message::verbatim(shortened(&diagnosis.message, language));
        with_place(start, diagnosis.file.as_deref(), diagnosis.line)
    });
    Finding { verdict: diagnosis.verdict, message }
}

fn start_of_diff(diff: &str) -> Vec<(LineKind, String)> {
    let (mut lines, mut characters_left) = (Vec::new(), MOST_DIFF_CHARACTERS);
    for (kind, line) in diff::lines(diff) {
        lines.push((kind, clean_line(&shorten(line, characters_left))));
        match characters_left.checked_sub(line.chars().count()) {
            Some(left) => characters_left = left.saturating_sub(1),
            None => break,
        }
    }
    lines
}

//! Writes the report: cases, remaining diagnoses, the diff, and why the run stopped.

use std::collections::HashSet;

use super::Pilot;
use super::older_python::notes_on_older_python;
use super::status::{counted, headline, status};
use crate::diagnose::{CaseVerdict, RunView};
use crate::source::{changes_between, unified_diff};
use testpilot_report::{CaseReport, Error, ErrorCode, Note, Outcome, Report, Status, StopReason, Verdict};

const MAX_SHOWN_CHARS: usize = 2_000;

impl Pilot<'_> {
    pub(super) fn outcome_now(&self, position: usize) -> Outcome {
        let ran = self.current.test_results.results.get(&self.cases[position].node_id(position));
        match self.judgement.standings.get(position) {
            None => self.submitted.get(&self.cases[position].id).map_or(Outcome::Skipped, |(outcome, _)| *outcome),
            Some(
                CaseVerdict::NotApplicable
                | CaseVerdict::CannotRun(_)
                | CaseVerdict::Discarded
                | CaseVerdict::Overruled(_)
                | CaseVerdict::Outdated,
            ) => Outcome::Skipped,
            Some(_) => ran.map_or(Outcome::Skipped, |ran| ran.outcome()),
        }
    }

    pub(super) fn conclude(mut self, ended: Result<(), Error>) -> super::Run {
        let mut report = std::mem::replace(&mut self.report, Report::blank(String::new()));
        let (project, original) = (self.runner.project, self.runner.project.source.text());
        self.with_scene(|view| {
            report.cases.extend((0..self.cases.len()).map(|at| self.case_report(view, at)));
            report.unchecked =
                if self.judgement.standings.len() == self.cases.len() { self.unchecked(view) } else { Vec::new() };
            self.report_reading(view, &mut report);
            report.coverage = self.coverage(view);
            report.notes.extend(self.note_on_outdated_cases());
            report.notes.extend(notes_on_older_python(view));
            let (blamed, rival_questions) = self.explain_unrepaired(view);
            let (others, questions) = self.judgement.explain(view, original);
            let already_named = report.diagnoses.iter().any(|it| it.verdict == Verdict::Environment);
            let (loading, notes) = self.judgement.explain_loading(view, !report.unchecked.is_empty() && !already_named);
            // A doubt that a repair elsewhere has settled is no doubt.
            let settled: Vec<_> =
                blamed.iter().filter(|it| it.correction.is_some()).flat_map(|it| it.cases.clone()).collect();
            report.diagnoses.extend(
                blamed
                    .into_iter()
                    .chain(others.into_iter().filter(|it| !it.cases.iter().any(|id| settled.contains(id))))
                    .chain(loading),
            );
            report.questions.splice(0..0, rival_questions.into_iter().chain(questions));
            report.notes.extend(notes.into_iter().filter(|_| !already_named));
        });
        report.diagnoses.iter_mut().for_each(|it| it.evidence.dedup());
        report.diagnoses.sort_by_key(|it| (it.verdict, it.file.clone(), it.line));
        let recorded: u32 = report.rounds.iter().map(|round| round.candidates).sum();
        report.rounds.last_mut().into_iter().for_each(|round| round.candidates += self.candidates.get() - recorded);
        report.changes = changes_between(original, &self.current.module.text);
        report.diff =
            (!report.changes.is_empty()).then(|| unified_diff(&project.name, original, &self.current.module.text));

        let has_run = !report.rounds.is_empty();
        let timed_out = ended.as_ref().is_err_and(|error| error.code == ErrorCode::Timeout);
        report.status = status(&report, self.needs_answers);
        if timed_out && report.status < Status::Unfixed {
            report.status = Status::Unclear;
        }
        report.stop_reason = match report.status {
            _ if timed_out || self.out_of_rounds => StopReason::Budget,
            Status::Unclear if !report.questions.is_empty() => StopReason::Question,
            Status::Unfixed if self.candidates.get() > 0 => StopReason::Budget,
            _ => StopReason::Done,
        };
        let is_proof = |at: &usize| self.cases[*at].is_evidence() && self.outcome_now(*at) == Outcome::Passed;
        let passed = (0..self.cases.len()).filter(is_proof).count();
        report.headline = match (timed_out, has_run) {
            (true, false) => format!("The time ran out before the cases had all run.").into(),
            (true, true) => format!("The time ran out. {}", headline(&report, passed, self.needs_answers)).into(),
            _ => headline(&report, passed, self.needs_answers).into(),
        };
        ended.err().filter(|_| !timed_out).into_iter().for_each(|error| report.fail(error));
        if timed_out {
            report.ran_out_of = Some(testpilot_report::Budget::Time);
        } else if report.stop_reason == StopReason::Budget && report.rounds.len() > self.request.max_rounds as usize {
            report.ran_out_of = Some(testpilot_report::Budget::Rounds);
        }
        let tests = (self.request.export && report.error.is_none()).then(|| self.tests(&report));
        super::Run { report, tests }
    }

    fn report_reading(&self, view: &RunView, report: &mut Report) {
        let project = self.runner.project;
        if self.request.function.is_none() {
            // Every student of a class has the same list.
            let listed = self.reading.set_aside.iter().filter(|it| project.is_in_class || !it.is_tentative);
            report.cases.extend(listed.map(|it| it.case.clone()));
            report.notes.extend(self.reading.notes(project, &self.cases, view.index));
        }
        for (diagnosis, question) in self.reading.doubts(&self.request.answers, |name| self.is_wanted(name)) {
            report.diagnoses.push(diagnosis);
            report.questions.push(question);
        }
        report.diagnoses.extend(super::doctests::unrun_doctest_files(project));
        report.assignment = self.reading.summary(project, &self.cases);
        let listed: HashSet<_> = report.cases.iter().map(|case| &case.id).collect();
        report.assignment.iter_mut().for_each(|it| it.tentative.retain(|id| listed.contains(id)));
    }

    fn note_on_outdated_cases(&self) -> Option<Note> {
        let count = self.judgement.positions(|it| *it == CaseVerdict::Outdated).len();
        let message = format!(
            "{} held what the code did before the fix, and nothing more, so I set {} aside. Generate the cases again from the fixed file.",
            counted(count, "case"),
            if count == 1 { "it" } else { "them" }
        );
        (count > 0).then_some(Note::new(message, None))
    }

    fn case_report(&self, view: &RunView, position: usize) -> CaseReport {
        let compared_with = view.ran(position).and_then(|it| it.details.expected.clone());
        let case = &self.cases[position];
        let after = self.outcome_now(position);
        let (mut before, mut actual) = self.submitted.get(&case.id).cloned().unwrap_or((Outcome::Skipped, None));
        if matches!(
            self.judgement.standings.get(position),
            Some(CaseVerdict::NotApplicable | CaseVerdict::CannotRun(_))
        ) && !self.was_invalid
        {
            (before, actual) = (Outcome::Skipped, None);
        }
        let short = |text: String| {
            if text.len() > MAX_SHOWN_CHARS {
                text.chars().take(MAX_SHOWN_CHARS).chain(['…']).collect()
            } else {
                text
            }
        };
        CaseReport {
            id: case.id.clone(),
            title: short(case.title()).into(),
            kind: view.kind(position),
            expected: case.expected().or(compared_with).map(short),
            actual: actual.map(short).map(Into::into),
            source: case.evidence.clone(),
            target: view.target(position),
            before,
            after,
        }
    }
}

//! Turns the standings that blame no code into diagnoses and questions.

use std::collections::BTreeMap;

use super::lacks::lack_behind;
use super::questions::which_is_right;
use super::rulings::{blocked, contradiction, missing, overruled};
use super::{CaseVerdict, RunView, Verdicts};
use testpilot_report::{Diagnosis, Note, Question, Verdict};

impl Verdicts {
    /// Diagnoses and questions for every case that does not simply agree with the code or blame it.
    pub fn explain(&self, view: &RunView, original: &str) -> (Vec<Diagnosis>, Vec<Question>) {
        let (mut diagnoses, mut questions) = (Vec::new(), Vec::new());
        let mut groups: BTreeMap<(u8, String), Vec<usize>> = BTreeMap::new();
        for (at, standing) in self.standings.iter().enumerate() {
            let target = || view.target(at).unwrap_or_default();
            let key = match standing {
                CaseVerdict::Missing(name) => (0, name.clone()),
                CaseVerdict::Overruled(_) | CaseVerdict::Discarded => (1, format!("{at:06}")),
                CaseVerdict::Contradicted(_) => (2, target()),
                CaseVerdict::Unclear(doubt) | CaseVerdict::CodeWrongIfRepairable(doubt) => {
                    (3, target() + doubt.message.rsplit(". ").next().unwrap_or_default())
                }
                CaseVerdict::CannotRun(lack) => (4, lack.clone()),
                CaseVerdict::Passed
                | CaseVerdict::PassedUnverified
                | CaseVerdict::Outdated
                | CaseVerdict::NotApplicable
                | CaseVerdict::CodeWrong => {
                    continue;
                }
            };
            groups.entry(key).or_default().push(at);
        }
        for group in groups.values() {
            let first = group.iter().copied().find(|at| self.conflicts.contains_key(at)).unwrap_or(group[0]);
            diagnoses.push(match &self.standings[first] {
                CaseVerdict::Missing(name) => missing(view, name, group),
                CaseVerdict::Overruled(winner) => overruled(view, first, Some(*winner), original),
                CaseVerdict::Discarded => overruled(view, first, None, original),
                CaseVerdict::Contradicted(other) => {
                    questions.push(which_is_right(view, first, *other));
                    contradiction(view, first, *other, group)
                }
                CaseVerdict::Unclear(doubt) | CaseVerdict::CodeWrongIfRepairable(doubt) => {
                    let asked = group.iter().filter_map(|at| {
                        if let CaseVerdict::Unclear(it) | CaseVerdict::CodeWrongIfRepairable(it) = &self.standings[*at]
                        {
                            it.question.clone()
                        } else {
                            None
                        }
                    });
                    questions.extend(asked.take(3));
                    view.diagnosis(Verdict::Unclear, doubt.message.clone(), group)
                }
                CaseVerdict::CannotRun(lack) => Diagnosis {
                    actual: None,
                    ..view.diagnosis(Verdict::Environment, blocked(lack, group.len()), group)
                },
                CaseVerdict::Passed
                | CaseVerdict::PassedUnverified
                | CaseVerdict::Outdated
                | CaseVerdict::NotApplicable
                | CaseVerdict::CodeWrong => {
                    continue;
                }
            });
        }
        (diagnoses, questions)
    }

    /// Trouble outside any case: a test file or a top-level statement that could not be loaded.
    pub fn explain_loading(&self, view: &RunView, has_unchecked: bool) -> (Vec<Diagnosis>, Vec<Note>) {
        let (mut diagnoses, mut notes) = (Vec::new(), Vec::new());
        for (file, error) in
            view.test_results.broken.iter().filter(|(_, error)| !error.is_skip() || !error.stack.is_empty())
        {
            let (verdict, message) = match lack_behind(error) {
                Some(lack) => (
                    Verdict::Environment,
                    format!("{file} needs {lack}. TestPilot's sandbox does not have that, so its tests did not run."),
                ),
                None => (
                    Verdict::Unclear,
                    format!(
                        "The tests in {file} could not be loaded ({}: {}), so none of them ran.",
                        error.kind, error.message
                    ),
                ),
            };
            diagnoses.push(Diagnosis { file: Some(file.clone()), ..Diagnosis::new(verdict, message, error.test_line) });
        }
        if let Some(limit) = view.test_results.loading.details.limit {
            let line = view.test_results.loading.details.stack.last().map(|(_, line)| (view.original_line)(*line));
            let message = format!(
                "The file could not be loaded for testing. {}",
                super::limit_in_words(limit, line, false, false)
            );
            diagnoses.push(Diagnosis { limit: Some(limit), ..Diagnosis::new(Verdict::Unclear, message, line) });
        }
        let mut lacks: Vec<_> = view
            .test_results
            .load_errors
            .iter()
            .filter_map(|error| Some((lack_behind(error)?, error.stack.first()?.1)))
            .collect();
        lacks.sort();
        lacks.dedup();
        for (lack, line) in
            lacks.into_iter().filter(|(lack, _)| !self.standings.contains(&CaseVerdict::CannotRun(lack.clone())))
        {
            let line = Some((view.original_line)(line));
            let message = format!(
                "The program needs {lack}. TestPilot's sandbox does not have that, so the parts that use it were not tested."
            );
            if has_unchecked {
                diagnoses.push(Diagnosis::new(Verdict::Environment, message, line));
            } else {
                notes.push(Note::new(message, line));
            }
        }
        (diagnoses, notes)
    }
}

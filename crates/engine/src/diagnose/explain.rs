//! Turns the verdicts that blame no line of code into diagnoses and questions.

use std::collections::{BTreeMap, BTreeSet};

use testpilot_report::{Diagnosis, Message, Note, Verdict, msg};

use super::errors::{LimitPlace, describe_limit};
use super::failure::diagnosis;
use super::questions::which_is_right;
use super::test_errors::{contradiction, discarded, missing_name, overruled};
use super::verdict::{CaseVerdict, Verdicts};
use crate::findings::Findings;
use crate::runner::MissingCapability;
use crate::test_run::TestRun;

const MAX_QUESTIONS_PER_DOUBT: usize = 3;

/// What the cases of one diagnosis have in common.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Topic<'a> {
    MissingName(&'a str),
    WrongTest { position: usize },
    Contradiction { function: Option<String> },
    Doubt { function: Option<String>, reason: &'a Message },
    CannotRun(&'a MissingCapability),
}

pub fn explain_verdicts(run: &TestRun, verdicts: &Verdicts) -> Findings {
    let mut groups: BTreeMap<Topic, Vec<usize>> = BTreeMap::new();
    for (position, verdict) in verdicts.iter().enumerate() {
        let topic = match verdict {
            CaseVerdict::MissingName(name) => Topic::MissingName(name),
            CaseVerdict::Overruled(_) | CaseVerdict::Discarded => Topic::WrongTest { position },
            CaseVerdict::Contradicted(_) => Topic::Contradiction { function: run.target(position) },
            CaseVerdict::Unclear(doubt) | CaseVerdict::CodeWrongIfRepairable(doubt) => {
                Topic::Doubt { function: run.target(position), reason: &doubt.reason }
            }
            CaseVerdict::CannotRun(capability) => Topic::CannotRun(capability),
            CaseVerdict::Passed
            | CaseVerdict::PassedUnverified
            | CaseVerdict::Outdated
            | CaseVerdict::NotApplicable
            | CaseVerdict::CodeWrong => continue,
        };
        groups.entry(topic).or_default().push(position);
    }

    let mut findings = Findings::default();
    for group in groups.values() {
        let first = group.iter().copied().find(|at| verdicts.conflicts.contains_key(at)).unwrap_or(group[0]);
        let explained = match &verdicts[first] {
            CaseVerdict::MissingName(name) => missing_name(run, name, group),
            CaseVerdict::Overruled(winner) => overruled(run, first, *winner),
            CaseVerdict::Discarded => discarded(run, first),
            CaseVerdict::Contradicted(other) => {
                findings.questions.push(which_is_right(run, first, *other));
                contradiction(run, first, *other, group)
            }
            CaseVerdict::Unclear(doubt) | CaseVerdict::CodeWrongIfRepairable(doubt) => {
                let questions = group.iter().filter_map(|at| verdicts[*at].doubt()?.question.clone());
                findings.questions.extend(questions.take(MAX_QUESTIONS_PER_DOUBT));
                diagnosis(run, Verdict::Unclear, doubt.message.clone(), group)
            }
            CaseVerdict::CannotRun(capability) => {
                let message = msg!("sandbox-lacks-for-cases", count = group.len(), capability = capability.message());
                Diagnosis { actual: None, ..diagnosis(run, Verdict::Environment, message, group) }
            }
            _ => continue,
        };
        findings.diagnoses.push(explained);
    }
    findings
}

/// Trouble outside any case: a test file or a top-level statement that could not be loaded. What the sandbox lacks is
/// only a note, unless the program `has_unchecked` parts that it may explain.
pub fn explain_loading(run: &TestRun, verdicts: &Verdicts, has_unchecked: bool) -> Findings {
    let mut findings = Findings::default();
    for (file, error) in &run.test_results.broken {
        if error.is_skip() && error.stack.is_empty() {
            continue;
        }
        let (verdict, message) = match error.missing_capability() {
            Some(capability) => {
                (Verdict::Environment, msg!("sandbox-lacks-for-tests", file, capability = capability.message()))
            }
            None => (Verdict::Unclear, msg!("tests-not-loaded", file, kind = &error.kind, error = &error.message)),
        };
        findings
            .diagnoses
            .push(Diagnosis { file: Some(file.clone()), ..Diagnosis::new(verdict, message, error.test_line) });
    }

    let loading = &run.test_results.loading.details;
    if let Some(limit) = loading.limit {
        let line = loading.stack.last().map(|(_, line)| run.original_line(*line));
        let message = msg!("program-not-loaded", cause = describe_limit(limit, LimitPlace::at(line)));
        findings.diagnoses.push(Diagnosis { limit: Some(limit), ..Diagnosis::new(Verdict::Unclear, message, line) });
    }

    let mut missing = BTreeSet::new();
    for error in &run.test_results.load_errors {
        if let (Some(capability), Some((_, line))) = (error.missing_capability(), error.stack.first()) {
            missing.insert((capability, run.original_line(*line)));
        }
    }
    for (capability, line) in missing {
        let message = msg!("sandbox-lacks-for-parts", capability = capability.message());
        let explained = CaseVerdict::CannotRun(capability);
        if verdicts.iter().any(|verdict| *verdict == explained) {
            continue;
        }
        if has_unchecked {
            findings.diagnoses.push(Diagnosis::new(Verdict::Environment, message, Some(line)));
        } else {
            findings.notes.push(Note::new(message, Some(line)));
        }
    }
    findings
}

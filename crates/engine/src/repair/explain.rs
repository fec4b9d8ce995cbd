//! What the user is told of a search: the repair and its support, or that there is none.

use testpilot_edits::{Difference, Edit, first_difference};
use testpilot_report::{Diagnosis, Error, Message, Verdict, msg};

use super::confidence::{Choice, Validated};
use super::first_wrong::values_of;
use super::goal::Goal;
use super::groups::{failing_groups, related_cases, shortest_input_first};
use super::localization::FaultLocalization;
use super::questions::{is_it_meant, repair_id, what_should_it_give};
use super::recording::Recorder;
use super::search_log::{SearchLog, Unrepaired};
use super::unwritten::explain_unwritten;
use crate::diagnose::{CaseVerdict, diagnosis, failure};
use crate::findings::Findings;
use crate::phrases::shown;
use crate::snapshot::Snapshot;
use crate::source::unified_diff;
use crate::test_run::TestRun;

/// `diagnosis` with the edit's line, words, hint and lesson.
pub fn about_edit(edit: &Edit, line: u32, diagnosis: Diagnosis) -> Diagnosis {
    let message = edit.explain(line);
    Diagnosis {
        line: Some(line),
        file: None,
        idea: Some(message.hint()),
        lesson: message.lesson(),
        message,
        ..diagnosis
    }
}

/// What the edited expression gave in a failing case, and what it has to give.
fn effect(recorder: &Recorder, position: usize, edit: &Edit) -> Result<Option<Message>, Error> {
    let record = |line, names| recorder.record_start(position, &[(line, names)].into());
    let Some(Difference { code, values, old, new }) = first_difference(recorder.index, edit, record)? else {
        return Ok(None);
    };
    let (code, old, new) = (shown(&code), shown(&old.to_string()), shown(&new.to_string()));
    Ok(Some(match values_of(values.iter().map(|(name, value)| (name, value))) {
        Some(values) => msg!("gives-instead-with", values, code, old, new),
        None => msg!("gives-instead", code, old, new),
    }))
}

/// One diagnosis for each of its edits.
pub fn explain_fix(
    recorder: &Recorder,
    group: &[usize],
    best: &Validated,
    goal: &Goal,
) -> Result<Vec<Diagnosis>, Error> {
    let run = recorder.run;
    let group = shortest_input_first(run, group);
    let mut effect = effect(recorder, group[0], &best.repair.steps[0].edit)?;
    let mut limit_cause = failure(run, group[0]).limit_cause;
    let mut diagnoses = Vec::new();
    for step in &best.repair.steps {
        let blank = diagnosis(run, Verdict::Code, Message::verbatim(""), &group);
        let mut diagnosis = about_edit(&step.edit, run.original_line(step.line), blank);
        if let Some(cause) = limit_cause.take() {
            diagnosis.message = diagnosis.message.preceded_by(cause);
        }
        if let Some(effect) = effect.take() {
            diagnosis.message = diagnosis.message.followed_by(effect);
        }
        if let Some(function) = run.index().function_at(step.line) {
            diagnosis.function = Some(function.to_owned());
        }
        diagnoses.push(Diagnosis { fixed: true, support: Some(support(goal, best)), ..diagnosis });
    }
    Ok(diagnoses)
}

/// Where the cases themselves are in doubt, it blames nobody, and the question is about them.
pub fn explain_suggestion(
    snapshot: &Snapshot,
    group: &[usize],
    choice: Choice,
    goal: &Goal,
    mut diagnoses: Vec<Diagnosis>,
) -> Findings {
    let run = &snapshot.run;
    let is_blamed = group.iter().any(|at| snapshot.verdicts[*at] == CaseVerdict::CodeWrong);
    let first = shortest_input_first(run, group)[0];
    let doubt = snapshot.verdicts[first].doubt().filter(|_| !is_blamed);

    for (at, diagnosis) in diagnoses.iter_mut().enumerate() {
        diagnosis.suggest(msg!("support-suggestion", cases = msg!("support-cases", count = goal.tests.len())));
        if let Some(doubt) = doubt {
            diagnosis.verdict = Verdict::Unclear;
            diagnosis.support = Some(msg!("support-suggestion-in-doubt"));
            if at == 0 {
                diagnosis.message = diagnosis
                    .message
                    .clone()
                    .preceded_by(doubt.message.clone().followed_by(msg!("if-example-is-right")));
            }
        }
    }
    let line = run.original_line(choice.best.repair.steps[0].line);
    let mut question = match (doubt.and_then(|doubt| doubt.question.clone()), choice.test) {
        (Some(question), _) => question,
        (None, Some(test)) => what_should_it_give(run, test, line),
        (None, None) => is_it_meant(repair_id(run.program.text(), &choice.best.repair.text), line),
    };
    question.function = run.target(group[0]);
    Findings { diagnoses, questions: vec![question], notes: Vec::new() }
}

pub fn explain_repair_in_module(
    run: &TestRun,
    group: &[usize],
    file: &str,
    best: &Validated,
    goal: &Goal,
) -> Diagnosis {
    let step = &best.repair.steps[0];
    let about = about_edit(&step.edit, step.line, diagnosis(run, Verdict::Code, Message::verbatim(""), group));
    Diagnosis {
        file: Some(file.to_owned()),
        message: about.message.clone().preceded_by(msg!("bug-in-module", file)),
        support: Some(support(goal, best)),
        correction: Some(unified_diff(file, &run.project.siblings[file], &best.repair.text)),
        ..about
    }
}

fn support(goal: &Goal, best: &Validated) -> Message {
    let cases = msg!("support-cases", count = goal.tests.len());
    match best.results.len() {
        0 => msg!("support-search", cases),
        count => msg!("support-search-validated", cases, count),
    }
}

/// One diagnosis for each function that is still blamed.
pub fn explain_unrepaired(snapshot: &Snapshot, searched: &SearchLog) -> Findings {
    let mut findings = Findings::default();
    for mut group in failing_groups(snapshot) {
        let unrepaired = searched.get(&snapshot.run, &group);
        if let Some(in_module) = unrepaired.and_then(|it| it.in_module.as_ref()) {
            findings.diagnoses.push(in_module.clone());
            continue;
        }
        group.retain(|at| snapshot.verdicts[*at] == CaseVerdict::CodeWrong);
        if !group.is_empty() {
            let group = shortest_input_first(&snapshot.run, &group);
            let unwritten = explain_unwritten(&snapshot.run, &group, true);
            findings.diagnoses.push(unwritten.unwrap_or_else(|| explain_failure(snapshot, &group, unrepaired)));
        }
    }
    findings
}

fn explain_failure(snapshot: &Snapshot, group: &[usize], unrepaired: Option<&Unrepaired>) -> Diagnosis {
    let run = &snapshot.run;
    let failure = failure(run, group[0]);
    let mut diagnosis = diagnosis(run, Verdict::Code, failure.sentence, group);
    diagnosis.idea = Some(msg!("idea-trace-by-hand"));
    if let Some(first_wrong) = unrepaired.and_then(|it| it.first_wrong.as_ref()) {
        diagnosis.line = Some(first_wrong.line);
        diagnosis.idea = Some(first_wrong.account.clone());
        diagnosis.message = diagnosis.message.followed_by(first_wrong.account.clone());
    } else if failure.place.is_none()
        && let Some(line) = FaultLocalization::new(run, group, &related_cases(snapshot, group), &run.project.name)
            .best_line(run.index())
    {
        let line = run.original_line(line);
        diagnosis.line = Some(line);
        diagnosis.message = diagnosis.message.followed_by(msg!("start-at-line", line));
    }
    if unrepaired.is_some() {
        diagnosis.message = diagnosis.message.followed_by(msg!("no-repair-found"));
    }
    diagnosis
}

//! What the user is told of a search: the repair and its support, or that there is none.

use testpilot_edits::Edit;
use testpilot_report::{Diagnosis, Error, Message, Verdict, msg};

use super::confidence::{Choice, Validated};
use super::effect::{Effect, effects};
use super::first_wrong::first_wrong;
use super::goal::Goal;
use super::groups::{failing_groups, related_cases, shortest_input_first};
use super::localization::FaultLocalization;
use super::questions::{is_it_meant, repair_id, what_should_it_give};
use super::recording::Recorder;
use super::search_log::{SearchLog, Unrepaired};
use super::unwritten::explain_unwritten;
use crate::diagnose::{CaseVerdict, diagnosis, failure};
use crate::findings::Findings;

use crate::snapshot::Snapshot;
use crate::source::unified_diff;
use crate::test_run::TestRun;

/// A suggested edit that costs more is usually not what went wrong, so the failure itself is told first.
const MOST_FOR_A_LIKELY_CAUSE: i32 = 20;

/// `diagnosis` with the edit's line, words, hint and lesson.
pub fn about_edit(edit: &Edit, line: u32, diagnosis: Diagnosis) -> Diagnosis {
    let message = edit.explain(line);
    Diagnosis { line: Some(line), file: None, idea: Some(message.hint()), lesson: edit.lesson(), message, ..diagnosis }
}

/// One diagnosis for each of its edits. One that `is_sure` names the cause, and any other only a possible cause.
pub fn explain_fix(
    recorder: &Recorder,
    group: &[usize],
    best: &Validated,
    goal: &Goal,
    is_sure: bool,
) -> Result<Vec<Diagnosis>, Error> {
    let (run, steps) = (recorder.run, &best.repair.steps);
    let group = shortest_input_first(run, group);
    let is_a_guess = !is_sure && (steps.len() > 2 || steps.iter().any(|step| step.edit.cost > MOST_FOR_A_LIKELY_CAUSE));
    let (mut diagnoses, mut told_stops) = (Vec::new(), Vec::new());
    for (step, Effect { position, account }) in steps.iter().zip(effects(recorder, &group, steps)?) {
        let (mut cases, line, failure) = (group.clone(), run.original_line(step.line), failure(run, position));
        cases.sort_by_key(|at| *at != position);
        let mut diagnosis = about_edit(&step.edit, line, diagnosis(run, Verdict::Code, Message::verbatim(""), &cases));
        diagnosis.message = account.into_iter().fold(diagnosis.message, Message::followed_by);
        if diagnoses.iter().any(|earlier: &Diagnosis| earlier.line == Some(line)) {
            diagnosis.message = diagnosis.message.preceded_by(msg!("after-the-other-change"));
        }
        if !is_sure {
            diagnosis.message = diagnosis.message.preceded_by(if is_a_guess {
                msg!("cause-not-found")
            } else {
                msg!("possible-cause")
            });
            diagnosis.lesson.take_if(|_| is_a_guess);
        }
        // A crash is told once, and beside the edit of its own line if there is one.
        let is_for_another = |stop: u32| stop != line && steps.iter().any(|it| run.original_line(it.line) == stop);
        let stop = failure.place.map(|it| it.line).filter(|stop| !told_stops.contains(stop) && !is_for_another(*stop));
        if let Some(cause) = failure.limit_cause.filter(|_| diagnoses.is_empty()) {
            diagnosis.message = diagnosis.message.preceded_by(cause);
        } else if stop.is_some() && failure.limit.is_none() || is_a_guess && diagnoses.is_empty() {
            let values = first_wrong(recorder, position)?.map(|it| it.account);
            diagnosis.message =
                diagnosis.message.preceded_by(values.into_iter().fold(failure.sentence, Message::followed_by));
            told_stops.extend(stop);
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

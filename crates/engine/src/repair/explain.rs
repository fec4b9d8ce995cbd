//! What the user is told of a search: the repair and its support, the choice between rivals, or that there is none.

use testpilot_python::Value;
use testpilot_report::{Choice, Diagnosis, Message, Question, Reply, Rival, Subject, Verdict, msg};

use super::goal::Goal;
use super::groups::{failing_groups, related_cases};
use super::localization::FaultLocalization;
use super::search_log::{SearchLog, Unrepaired};
use super::validate::{Ambiguity, Validated};
use crate::diagnose::{CaseVerdict, diagnosis, failure};
use crate::findings::Findings;
use crate::phrases::{shown, shown_message};
use crate::runner::Behavior;
use crate::snapshot::Snapshot;
use crate::source::unified_diff;
use crate::test_run::TestRun;

/// One diagnosis for each of its edits.
pub fn explain_repair(run: &TestRun, group: &[usize], best: &Validated, goal: &Goal) -> Vec<Diagnosis> {
    let group = shortest_input_first(run, group.to_vec());
    let mut limit_cause = failure(run, group[0]).limit_cause;
    let mut diagnoses = Vec::new();
    for step in &best.repair.steps {
        let line = run.original_line(step.line);
        let mut message = step.edit.explain(line);
        let idea = message.hint();
        if let Some(cause) = limit_cause.take() {
            message = message.preceded_by(cause);
        }
        let mut diagnosis = diagnosis(run, Verdict::Code, message, &group);
        if let Some(function) = run.index().function_at(step.line) {
            diagnosis.function = Some(function.to_owned());
        }
        let support = Some(support(goal, best));
        diagnoses.push(Diagnosis { line: Some(line), file: None, idea: Some(idea), fixed: true, support, ..diagnosis });
    }
    diagnoses
}

pub fn explain_repair_in_module(
    run: &TestRun,
    group: &[usize],
    file: &str,
    best: &Validated,
    goal: &Goal,
) -> Diagnosis {
    let step = &best.repair.steps[0];
    let message = step.edit.explain(step.line);
    let idea = message.hint();
    Diagnosis {
        file: Some(file.to_owned()),
        line: Some(step.line),
        idea: Some(idea),
        support: Some(support(goal, best)),
        correction: Some(unified_diff(file, &run.project.siblings[file], &best.repair.text)),
        ..diagnosis(run, Verdict::Code, message.preceded_by(msg!("bug-in-module", file)), group)
    }
}

fn support(goal: &Goal, best: &Validated) -> Message {
    let cases = msg!("support-cases", count = goal.failing.len() + goal.passing.len());
    match best.fresh_input_count() {
        0 => msg!("support-search", cases),
        count => msg!("support-search-validated", cases, count),
    }
}

pub fn which_repair(run: &TestRun, group: &[usize], ambiguity: Ambiguity) -> Question {
    let Ambiguity { subject, alternatives } = ambiguity;
    let text = match &subject {
        Subject::Script { stdin } => msg!("question-which-repair-output", typed = shown(stdin.trim_end())),
        other => msg!("question-which-repair-value", call = shown(other.call().unwrap_or_default())),
    };
    let mut question = Question::new(text, subject, Vec::new());
    question.function = run.target(group[0]);
    question.line = Some(run.original_line(alternatives[0].0.steps[0].line));
    let is_script = question.subject.is_script();
    if is_script && let Behavior::Gives(output) = &alternatives[0].1 {
        question.printed = Some(output.clone());
    }
    for (repair, behavior) in alternatives {
        let diff = unified_diff(&run.project.name, run.project.source.text(), &repair.text);
        let result = behavior.message();
        if let Some(reply) = reply_for(behavior, is_script) {
            question.choices.push(Choice::new(shown_message(&result), reply));
        }
        question.rivals.push(Rival { diff, result });
    }
    question
}

/// None for what no answer can ask for.
fn reply_for(behavior: Behavior, is_script: bool) -> Option<Reply> {
    match behavior {
        Behavior::Gives(value) if !is_script && Value::parse(&value).is_some() => Some(Reply::Return { value }),
        Behavior::Gives(output) => Some(Reply::print(output)),
        Behavior::Raises(exception) if !is_script => Some(Reply::Raise { exception }),
        Behavior::Raises(_) | Behavior::HitLimit => None,
    }
}

/// One diagnosis for each function that is still blamed.
pub fn explain_unrepaired(snapshot: &Snapshot, searched: &SearchLog) -> Findings {
    let mut findings = Findings::default();
    for mut group in failing_groups(snapshot) {
        let unrepaired = searched.get(&snapshot.run, &group);
        if let Some(unrepaired) = unrepaired {
            findings.questions.extend(unrepaired.question.clone());
            if let Some(in_module) = &unrepaired.in_module {
                findings.diagnoses.push(in_module.clone());
                continue;
            }
        }
        group.retain(|at| snapshot.verdicts[*at] == CaseVerdict::CodeWrong);
        if !group.is_empty() {
            findings.diagnoses.push(explain_failure(snapshot, group, unrepaired));
        }
    }
    findings
}

fn explain_failure(snapshot: &Snapshot, group: Vec<usize>, unrepaired: Option<&Unrepaired>) -> Diagnosis {
    let run = &snapshot.run;
    let group = shortest_input_first(run, group);
    let failure = failure(run, group[0]);
    let message = match unrepaired {
        Some(Unrepaired { question: Some(_), .. }) => failure.sentence.followed_by(msg!("several-repairs")),
        Some(_) => failure.sentence.followed_by(msg!("no-repair-found")),
        None => failure.sentence,
    };
    let mut diagnosis = diagnosis(run, Verdict::Code, message, &group);
    diagnosis.idea = Some(msg!("idea-trace-by-hand"));
    let localization = FaultLocalization::new(run, &group, &related_cases(snapshot, &group), &run.project.name);
    if failure.place.is_none()
        && let Some(line) = localization.best_line(run.index())
    {
        let line = run.original_line(line);
        diagnosis.line = Some(line);
        diagnosis.message = diagnosis.message.followed_by(msg!("start-at-line", line));
    }
    diagnosis
}

/// A diagnosis shows its first case, and a short one is the easiest to follow.
fn shortest_input_first(run: &TestRun, mut group: Vec<usize>) -> Vec<usize> {
    group.sort_by_cached_key(|at| failure(run, *at).input.len());
    group
}

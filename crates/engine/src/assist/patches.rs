//! Asks a model for the repairs that the search could not find, and puts each to the gate.

use std::collections::{BTreeSet, HashSet};

use serde_json::{Value as Json, json};
use testpilot_python::{Index, Value};
use testpilot_report::{Diagnosis, Error, Origin, Subject, Verdict, msg};

use super::cases::Examined;
use crate::context::Context;
use crate::diagnose::{CaseVerdict, diagnosis, failure};
use crate::findings::Findings;
use crate::model::{Assistant, ModelPatch, Rules};
use crate::phrases::target_name;
use crate::repair::{
    Accepted, Candidate, Decision, Goal, Patch, Proposer, SearchLog, context_from_prose, decide, scopes_run,
};
use crate::snapshot::Snapshot;
use crate::source::changes_between;
use crate::test_run::TestRun;

const ATTEMPTS: u32 = 3;
const MAX_FAILURES_SHOWN: usize = 3;

#[expect(clippy::large_enum_variant, reason = "there is one at a time")]
pub enum Patched<'a> {
    Accepted(Accepted<'a>, Diagnosis),
    Refused(Findings),
}

/// `examined` is of the group's function.
pub fn is_worth_a_patch(
    snapshot: &Snapshot,
    searched: &SearchLog,
    group: &[usize],
    examined: Option<&Examined>,
) -> bool {
    // An example that may be mistyped is worth one only if the model's solutions pass it.
    let is_certain = group.iter().any(|at| snapshot.verdicts[*at] == CaseVerdict::CodeWrong)
        || examined.is_some_and(|examined| !examined.solutions.is_empty());
    let unrepaired = searched.get(&snapshot.run, group);
    let search_has_an_answer = unrepaired.is_some_and(|found| found.in_module.is_some());
    is_certain && !search_has_an_answer
}

/// Each refusal goes back to the model, with its reason.
pub fn ask_for_patch<'a>(
    context: &Context<'a>,
    snapshot: &Snapshot,
    assistant: &mut Assistant,
    group: &[usize],
    examined: Option<&Examined>,
) -> Result<Patched<'a>, Error> {
    let (run, file) = (&snapshot.run, &context.project.name);
    let specification = match examined {
        Some(examined) => examined.task.specification.text.as_str(),
        None => context.project.spec.as_ref().map_or("", |assignment| &assignment.text),
    };
    let scopes = scopes_run(run, group, file);
    let from_prose = context_from_prose(run, &scopes);
    let goal = Goal::new(snapshot, group, file, &from_prose);
    let (inputs, results) = values_only_in_tests(run, group, specification);
    let rules = Rules { lines: lines_of(run.index(), &scopes), forbidden: from_prose.forbidden, inputs, results };
    let code: String =
        rules.lines.iter().map(|line| format!("{line}|{}\n", run.program.module().line(*line))).collect();
    let failures: Vec<Json> = group.iter().take(MAX_FAILURES_SHOWN).map(|at| describe_failure(run, *at)).collect();
    let target = target_name(run.target(group[0]).as_deref());

    let (mut refused, mut last_reason) = (Vec::new(), None);
    for _ in 0..ATTEMPTS.min(context.request.max_rounds) {
        let request = json!({"specification": specification, "code": code, "failures": failures, "refused": refused});
        let Some(written) = assistant.patch(&target, &request)? else { break };
        context.progress.add_candidates(1);
        let reason = match written.apply(run.index(), &rules) {
            Ok(patched) => {
                let patch = Patch::between(file, run.program.text(), &patched.text);
                match decide(
                    context,
                    snapshot,
                    &Candidate { patch: &patch, must_pass: group, proposer: Proposer::Model(&goal) },
                )? {
                    Decision::Accept(accepted) => {
                        return Ok(Patched::Accepted(accepted, explain(run, group, &written, &patched.text, &goal)));
                    }
                    Decision::Refuse(refusal) => refusal.message(),
                }
            }
            Err(reason) => {
                tracing::debug!(why = ?reason.english(), "a model's patch is refused before any run");
                reason
            }
        };
        assistant.tally.refused_patches += 1;
        refused.push(json!({"edits": written.edits, "because": reason.english()}));
        last_reason = Some(reason);
    }
    let mut findings = Findings::default();
    if let Some(reason) = last_reason {
        findings.note(msg!("note-no-patch-accepted", target, reason));
    }
    Ok(Patched::Refused(findings))
}

fn describe_failure(run: &TestRun, position: usize) -> Json {
    let failure = failure(run, position);
    json!({"input": failure.label.english(), "expected": failure.expected, "problem": failure.sentence.english()})
}

/// With the top level among the scopes, that is every line.
fn lines_of(index: &Index, scopes: &BTreeSet<String>) -> BTreeSet<u32> {
    if scopes.contains("") {
        return (1..=index.module.text.lines().count() as u32).collect();
    }
    let defs = scopes.iter().filter_map(|name| index.scopes[index.scope_named(name)?].function);
    defs.flat_map(|def| index.module.lines_of(def)).collect()
}

/// The inputs and the results of the failing cases, unless the specification's sentences have them too.
fn values_only_in_tests(run: &TestRun, group: &[usize], specification: &str) -> (Vec<Value>, Vec<Value>) {
    let examples = run.cases.iter().filter(|case| case.evidence.origin != Origin::Model);
    let examples: HashSet<_> = examples.flat_map(|case| case.evidence.quote.lines()).map(str::trim).collect();
    let prose: Vec<_> = specification.lines().filter(|line| !examples.contains(line.trim())).collect();
    let is_only_in_tests = |value: &Value| {
        let text = regex::escape(&if let Value::Str(text) = value { text.clone() } else { value.to_string() });
        let whole = regex::Regex::new(&format!(r"(?:^|[^0-9A-Za-z]){text}(?:$|[^0-9A-Za-z])"));
        !whole.is_ok_and(|whole| prose.iter().any(|line| whole.is_match(line)))
    };
    let as_value_and_text = |text: &str| Value::parse(text).into_iter().chain([Value::Str(text.to_owned())]);
    let (mut inputs, mut results) = (Vec::new(), Vec::new());
    for &at in group {
        inputs.extend(run.literal_calls(at).into_iter().flat_map(|(_, arguments)| arguments));
        if let Some(Subject::Script { stdin }) = run.cases[at].subject() {
            inputs.extend(stdin.lines().flat_map(as_value_and_text));
        }
        if let Some(expected) = failure(run, at).expected {
            results.extend(as_value_and_text(&expected));
        }
    }
    inputs.retain(is_only_in_tests);
    results.retain(is_only_in_tests);
    (inputs, results)
}

fn explain(run: &TestRun, group: &[usize], written: &ModelPatch, patched: &str, goal: &Goal) -> Diagnosis {
    let mut message = failure(run, group[0]).sentence;
    if let Some(mistake) = &written.mistake {
        message = message.followed_by(msg!("in-the-models-words", mistake));
    }
    Diagnosis {
        line: changes_between(run.program.text(), patched).first().map(|change| run.original_line(change.line)),
        file: None,
        fixed: true,
        support: Some(msg!("support-model", count = goal.fresh_inputs.len())),
        ..diagnosis(run, Verdict::Code, message, group)
    }
}

//! A model's cases count only as far as its independent solutions, run in the sandbox, confirm them.

use std::collections::BTreeSet;

use testpilot_report::{Answer, Diagnosis, Error, Evidence, Message, Origin, Outcome, Reply, Subject, Verdict, msg};

use super::solutions::{Seen, ask_for_solutions, consensus, run_twice};
use super::tasks::cases_about;
use crate::cases::Case;
use crate::context::Context;
use crate::findings::Findings;
use crate::model::{Assistant, Property, Proposal, Support, Task, differs_beyond_wording};
use crate::phrases::{shown, shown_message};
use crate::runner::SandboxInput;
use crate::snapshot::Snapshot;
use crate::test_run::run_quietly;

/// Fewer confirmed cases than this can show a fault, but cannot show that there is none.
const LEAST_CASES: usize = 3;

/// What the model has given for one task.
pub struct Examined {
    pub task: Task,
    /// They pass all the higher evidence. Empty unless there are enough.
    pub solutions: Vec<SandboxInput>,
    pub properties: Vec<Property>,
    pub confirmed: Vec<Subject>,
    /// Enough cases were confirmed for their passing to count.
    is_enough: bool,
}

/// The proposals that count.
#[derive(Default)]
pub struct CheckedCases {
    pub cases: Vec<Case>,
    pub findings: Findings,
}

pub fn examine(
    context: &Context,
    snapshot: &Snapshot,
    assistant: &mut Assistant,
    task: Task,
) -> Result<(Examined, CheckedCases), Error> {
    let (mut proposals, properties) = assistant.cases(&task, &[])?;
    proposals.retain(|proposal| !snapshot.covers(context, &proposal.subject));
    let solutions =
        if proposals.is_empty() { Vec::new() } else { ask_for_solutions(context, snapshot, assistant, &task)? };
    let mut examined = Examined { task, solutions, properties, confirmed: Vec::new(), is_enough: false };
    let mut checked = check_proposals(context, snapshot, assistant, &mut examined, proposals)?;
    if !examined.is_enough && !assistant.is_spent {
        checked.findings.note(msg!("note-too-few-confirmed", target = examined.task.title()));
    }
    Ok((examined, checked))
}

pub fn check_proposals(
    context: &Context,
    snapshot: &Snapshot,
    assistant: &mut Assistant,
    examined: &mut Examined,
    mut proposals: Vec<Proposal>,
) -> Result<CheckedCases, Error> {
    let task = &examined.task;
    proposals.retain(|proposal| !snapshot.covers(context, &proposal.subject));
    let subjects: Vec<_> = proposals.iter().map(|proposal| proposal.subject.clone()).collect();
    let agreed = consensus(context, &examined.solutions, &subjects)?;
    let actual = run_twice(context, &snapshot.run.sandbox_input, &subjects)?;

    // A model that could not be checked casts no doubt on what has better evidence.
    let is_ignored = examined.solutions.is_empty() && !cases_about(snapshot, task.function.as_deref()).is_empty();
    let (mut supports, mut confirmed_results) = (Vec::new(), Vec::new());
    for (at, proposal) in proposals.iter().enumerate() {
        let support = if is_ignored || actual[at].is_flaky {
            Support::SetAside
        } else {
            proposal.support(agreed[at].as_ref(), actual[at].reply.as_ref())
        };
        tracing::debug!(input = ?proposal.subject, expected = ?proposal.expected, solutions = ?agreed[at], ?support, "a model's case");
        if matches!(support, Support::Confirmed | Support::Corrected(_)) {
            confirmed_results.extend(&agreed[at]);
            examined.confirmed.push(proposal.subject.clone());
        }
        supports.push(support);
    }
    examined.is_enough |= is_enough(&subjects, &confirmed_results);

    let (mut stated, mut sources) = (Vec::new(), Vec::new());
    for ((proposal, support), seen) in proposals.iter().zip(&supports).zip(&actual) {
        let (reply, is_firm) = match support {
            Support::Confirmed => {
                (&proposal.expected, is_beyond_wording(task, &proposal.expected, seen, &confirmed_results))
            }
            Support::Corrected(reply) => (reply, true),
            Support::Doubtful(reply) => (reply, false),
            Support::SetAside => continue,
        };
        if let Some(case) = model_case(task, &proposal.subject, reply, proposal.basis.clone()) {
            stated.push(case);
            sources.push((proposal, support, is_firm));
        }
    }

    // A case that passes is evidence, so a weak one is kept only if pytest itself fails it.
    let run = run_quietly(context, snapshot.run.program.clone(), stated)?;
    let mut checked = CheckedCases::default();
    for (at, (proposal, support, is_firm)) in sources.into_iter().enumerate() {
        let fails = run.outcome(at) == Outcome::Failed;
        if !fails && (!examined.is_enough || matches!(support, Support::Doubtful(_))) {
            continue;
        }
        if !fails && matches!(support, Support::Corrected(_)) {
            checked.findings.diagnoses.extend(wrong_test(task, proposal, &run.cases[at]));
        }
        checked.cases.push(Case { guessed: fails && !is_firm, ..run.cases[at].clone() });
    }
    assistant.tally.cases_set_aside += (proposals.len() - checked.cases.len()) as u32;
    Ok(checked)
}

/// Code that ignores its input, or returns nothing, would pass cases that all expect the same.
fn is_enough(subjects: &[Subject], results: &[&Reply]) -> bool {
    let takes_nothing = |subject: &Subject| match subject {
        Subject::Call { call } => call.ends_with("()"),
        other => *other == Subject::Script { stdin: String::new() },
    };
    let nothing = Reply::Return { value: "None".into() };
    let values = results.iter().filter(|reply| !matches!(reply, Reply::Raise { .. }));
    let different: BTreeSet<_> = values.map(|reply| format!("{reply:?}")).collect();
    match subjects {
        [only] if takes_nothing(only) => results.iter().any(|reply| **reply != nothing),
        _ => results.len() >= LEAST_CASES && different.len() > 1,
    }
}

/// A specification seldom fixes the wording of output, so other words alone blame nothing.
fn is_beyond_wording(task: &Task, expected: &Reply, seen: &Seen, other_results: &[&Reply]) -> bool {
    match (expected, &seen.reply) {
        (Reply::Print { output, .. }, Some(actual @ Reply::Print { output: printed, .. })) => {
            differs_beyond_wording(output, printed) || other_results.contains(&actual)
        }
        (Reply::Print { .. }, Some(Reply::Return { value })) => value == "None",
        // Nor need it say how a result is handed over.
        (Reply::Return { .. }, Some(Reply::Print { .. })) => task.speaks_of_returning(),
        (Reply::Return { .. }, Some(Reply::Return { value })) if value == "None" => task.speaks_of_returning(),
        _ => true,
    }
}

pub fn model_case(task: &Task, subject: &Subject, reply: &Reply, basis: Option<Evidence>) -> Option<Case> {
    let case = Case::stating(&Answer { subject: subject.clone(), reply: reply.clone() }, Origin::Model)?;
    Some(Case { target: task.function.clone(), evidence: basis.unwrap_or(case.evidence.clone()), ..case })
}

fn wrong_test(task: &Task, proposal: &Proposal, corrected: &Case) -> Option<Diagnosis> {
    let wrong = model_case(task, &proposal.subject, &proposal.expected, None)?.expected()?;
    let right = corrected.expected()?;
    let message = msg!(
        "model-test-corrected",
        wrong = shown(&wrong),
        input = shown_message(&corrected.label()),
        right = shown(&right)
    );
    Some(Diagnosis {
        function: task.function.clone(),
        input: Some(corrected.label()),
        expected: Some(wrong),
        actual: Some(Message::verbatim(right)),
        evidence: vec![corrected.evidence.clone()],
        ..Diagnosis::new(Verdict::Test, message, None)
    })
}

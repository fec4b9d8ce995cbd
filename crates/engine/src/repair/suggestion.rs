//! A repair that is not sure: why it is only suggested, and which question would confirm it.

use testpilot_report::{Diagnosis, Origin, Verdict, msg};

use super::confidence::{Choice, Validated};
use super::goal::Goal;
use super::patch_request::failures_to_mend;
use super::questions::{is_it_meant, repair_id, what_should_it_give};
use crate::diagnose::CaseVerdict;
use crate::findings::Findings;
use crate::snapshot::Snapshot;

/// Where the cases themselves are in doubt, it blames nobody, and the question is about them.
pub fn explain_suggestion(
    snapshot: &Snapshot,
    group: &[usize],
    to_confirm: Option<usize>,
    choice: Choice,
    goal: &Goal,
    mut diagnoses: Vec<Diagnosis>,
) -> Findings {
    let run = &snapshot.run;
    let is_blamed = group.iter().any(|at| snapshot.verdicts[*at] == CaseVerdict::CodeWrong);
    let first = group[0];
    let doubt = snapshot.verdicts[first].doubt().filter(|_| !is_blamed);
    let is_models = run.cases[first].is_only_a_models();

    for (at, diagnosis) in diagnoses.iter_mut().enumerate() {
        diagnosis.suggest(msg!("support-suggestion", cases = msg!("support-cases", count = goal.tests.len())));
        if doubt.is_some()
            || diagnosis.evidence.iter().all(|source| source.origin == Origin::Model) && !goal.is_confirmed
        {
            diagnosis.verdict = Verdict::Unclear;
            diagnosis.support = Some(if is_models || doubt.is_none() {
                msg!("support-suggestion-from-model")
            } else {
                msg!("support-suggestion-in-doubt")
            });
        }
        if let Some(doubt) = doubt.filter(|_| at == 0) {
            let (lead, own) =
                match diagnosis.cases.first().and_then(|id| run.positions().find(|at| run.cases[*at].id == *id)) {
                    Some(shown) if is_models => {
                        (msg!("if-model-is-right"), snapshot.verdicts[shown].doubt().unwrap_or(doubt))
                    }
                    _ => (msg!("if-example-is-right"), doubt),
                };
            diagnosis.message = diagnosis.message.clone().preceded_by(own.message.clone().followed_by(lead));
        }
    }
    let line = diagnoses[0].line.unwrap_or(1);
    let asked = to_confirm.and_then(|at| snapshot.verdicts[at].doubt()).or(doubt);
    let mut question = match (asked.and_then(|doubt| doubt.question.clone()), choice.test) {
        (Some(question), _) => question,
        (None, Some(test)) => what_should_it_give(run, &goal.file, test, line),
        (None, None) => {
            is_it_meant(repair_id(run.program.text_of(run.project, &goal.file), &choice.best.repair.text), line)
        }
    };
    question.function = run.target(group[0]);
    question.line.take_if(|_| goal.file != run.project.name);
    Findings { diagnoses, questions: vec![question], notes: Vec::new() }
}

/// Of the model's cases that the repair wins, the shortest of those that need the most of it.
pub fn case_to_confirm(snapshot: &Snapshot, group: &[usize], best: &Validated, goal: &Goal) -> Option<usize> {
    let run = &snapshot.run;
    let agrees = |at: &usize| {
        let (Some(consensus), Some(comparison)) = (&goal.consensus, &best.comparison) else { return false };
        let known = consensus.agreed.iter().position(|(input, _)| run.cases[*at].whole_input().as_ref() == Some(input));
        known.is_some_and(|known| !comparison.differing.contains(&known))
    };
    let mut cases = failures_to_mend(snapshot, group);
    cases.sort_by_cached_key(|at| run.cases[*at].input().len() + run.expected(*at).unwrap_or_default().len());
    cases.retain(|at| run.cases[*at].is_only_a_models() && (group.contains(at) || agrees(at)));
    // Its answer vouches for the other cases of the same sentence.
    let hunks_needed = |at: &usize| {
        let shares_its_sentence = |other: &usize| {
            run.cases[*other].evidence == run.cases[*at].evidence || !run.cases[*other].is_only_a_models()
        };
        best.repair.needed_by.iter().filter(|needing| needing.iter().any(shares_its_sentence)).count()
    };
    cases.into_iter().rev().max_by_key(hunks_needed)
}

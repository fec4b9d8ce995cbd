//! A model's cases count only as far as its independent solutions, run in the sandbox, confirm them.

use std::collections::{BTreeSet, HashSet};
use std::rc::Rc;

use testpilot_python as python;
use testpilot_report::{Diagnosis, Error, Evidence, Message, Origin, Outcome, Reply, Subject, Verdict, msg};

use super::examined::{Examined, Target};
use super::solutions::{Seen, agreed_replies, ask_for_solutions, run_twice};
use super::tasks::higher_evidence;
use crate::cases::Case;
use crate::context::Context;
use crate::findings::Findings;
use crate::model::{Assistant, Proposal, Support, Task, differs_beyond_wording, has_no_body, same_reply};
use crate::phrases::{shown, shown_message, target_name};
use crate::repair::Consensus;
use crate::snapshot::Snapshot;
use crate::test_run::run_quietly;

/// Fewer confirmed cases than this can show a fault, but cannot show that there is none.
const LEAST_CASES: usize = 3;

/// The proposals that count, and what they change about the other cases.
#[derive(Default)]
pub struct CheckedCases {
    pub cases: Vec<Case>,
    /// Each replaces the case at its position.
    pub revised: Vec<(usize, Case)>,
    /// The examples that only the model could read.
    pub copied: Vec<Evidence>,
    pub findings: Findings,
}

pub fn examine(
    context: &Context,
    snapshot: &Snapshot,
    assistant: &Assistant,
    task: Task,
    checked: &mut CheckedCases,
) -> Result<Examined, Error> {
    let (proposals, properties) = assistant.cases(&task)?;
    let mut names = task.targets.clone();
    names.retain(|name| proposals.iter().any(|proposal| proposal.target == *name));
    let pairs = ask_for_solutions(context, snapshot, assistant, &task, &names, &proposals)?;
    let mut targets = Vec::new();
    for (name, pair) in names.into_iter().zip(pairs) {
        for at in pair.disputed {
            checked.revised.push((at, Case { unverified: true, ..snapshot.run.cases[at].clone() }));
        }
        let own: Vec<_> = proposals.iter().filter(|proposal| proposal.target == name).cloned().collect();
        let consensus = Consensus {
            target: name,
            specification: task.specification(),
            values: pair.values,
            ..Consensus::default()
        };
        let (consensus, solutions) = (Rc::new(consensus), pair.solutions);
        let mut target =
            Target { consensus, solutions, confirmed: Vec::new(), asked: HashSet::new(), is_enough: false };
        check_proposals(context, snapshot, assistant, &task, &mut target, &own, checked)?;
        targets.push(target);
    }
    for name in task.targets.iter().map(Option::as_deref).filter(|_| !assistant.has_stopped()) {
        // An assignment about functions need not say what their main block does.
        let is_aside = name.is_none() && task.targets.len() > 1;
        if !targets.iter().find(|it| it.name() == name).map_or(is_aside, |it| it.is_enough) {
            checked.findings.note(msg!("note-too-few-confirmed", target = target_name(name)));
        }
    }
    Ok(Examined { task, targets, properties })
}

pub fn check_proposals(
    context: &Context,
    snapshot: &Snapshot,
    assistant: &Assistant,
    task: &Task,
    target: &mut Target,
    proposals: &[Proposal],
    checked: &mut CheckedCases,
) -> Result<(), Error> {
    let inputs: Vec<_> = proposals.iter().map(|proposal| proposal.input.clone()).collect();
    let agreed = agreed_replies(context, &target.solutions, &inputs)?;
    let actual = run_twice(context, &snapshot.run.sandbox_input, &inputs)?;
    target.asked.extend(inputs.iter().cloned());
    let proposals = &with_constant_lines(proposals, &agreed);

    // A model that could not be checked casts no doubt on what has better evidence.
    let is_ignored = target.solutions.is_empty() && !higher_evidence(snapshot, target.name()).is_empty();
    let (mut supports, mut confirmed_results) = (Vec::new(), Vec::new());
    for (at, proposal) in proposals.iter().enumerate() {
        let support = if is_ignored && !proposal.is_copied || actual[at].is_flaky {
            Support::SetAside
        } else {
            proposal.support(agreed[at].as_ref(), actual[at].reply.as_ref())
        };
        tracing::debug!(input = ?proposal.input, expected = ?proposal.expected, solutions = ?agreed[at], ?support, "a model's case");
        if matches!(support, Support::Confirmed | Support::Corrected(_))
            && let Some(reply) = &agreed[at]
        {
            confirmed_results.push(reply);
            target.confirmed.push(proposal.input.clone());
        }
        supports.push(support);
    }
    target.is_enough |= is_enough(proposals, &confirmed_results);

    let index = snapshot.run.index();
    let is_unwritten =
        target.name().and_then(|name| index.scope_named(name)).is_some_and(|scope| has_no_body(index, scope));
    let (mut stated, mut sources) = (Vec::new(), Vec::new());
    let vouched = vouched_sentences(context, snapshot, proposals, checked);
    for ((proposal, support), seen) in proposals.iter().zip(&supports).zip(&actual) {
        let (reply, is_firm) = match support {
            _ if is_covered(context, snapshot, checked, proposal) => continue,
            Support::Confirmed => (
                &proposal.expected,
                is_unwritten || is_beyond_wording(task, &proposal.expected, seen, &confirmed_results),
            ),
            Support::Corrected(reply) => (reply, true),
            Support::Doubtful(reply) => (reply, false),
            Support::SetAside => continue,
        };
        if let Some(case) = proposal.case(reply) {
            stated.push(case);
            sources.push((proposal, support, is_firm));
        }
    }

    // A case that passes is evidence, so a weak one is kept only if pytest itself fails it.
    let (run, mut kept) = (run_quietly(context, snapshot.run.program.clone(), stated)?, 0);
    for (at, (proposal, support, is_firm)) in sources.into_iter().enumerate() {
        let (case, fails) = (&run.cases[at], run.outcome(at) == Outcome::Failed);
        if !fails && (!target.is_enough && !proposal.is_copied || matches!(support, Support::Doubtful(_))) {
            continue;
        }
        if !fails && matches!(support, Support::Corrected(_)) {
            checked.findings.diagnoses.extend(wrong_test(proposal, case));
        }
        if proposal.is_copied && *support == Support::Confirmed {
            checked.copied.push(case.evidence.clone());
        }
        let is_vouched = fails && is_firm && !target.solutions.is_empty() && vouched.contains(&case.evidence);
        let confirmed = is_vouched || context.is_confirmed(&case.id);
        checked.cases.push(Case {
            guessed: fails && !is_firm,
            confirmed,
            has_its_files: !target.solutions.is_empty(),
            ..case.clone()
        });
        kept += 1;
    }
    assistant.tally.borrow_mut().cases_set_aside += (proposals.len() - kept) as u32;
    Ok(())
}

/// A model may leave a greeting out of what it expects, as it does a prompt. Its solutions print that line every time.
fn with_constant_lines(proposals: &[Proposal], agreed: &[Option<Reply>]) -> Vec<Proposal> {
    let printed = |reply: &Reply| if let Reply::Print { output, .. } = reply { Some(output.clone()) } else { None };
    let outputs: Vec<String> = agreed.iter().flatten().filter_map(printed).collect();
    let varying = |output: String| -> Vec<String> {
        let is_constant = |line: &&str| outputs.iter().all(|other| other.lines().any(|it| it == *line));
        output.lines().filter(|line| !is_constant(line)).map(str::to_owned).collect()
    };
    let mut proposals = proposals.to_vec();
    for (proposal, agreed) in proposals.iter_mut().zip(agreed) {
        if let Some((expected, whole)) = printed(&proposal.expected).zip(agreed.as_ref().and_then(printed))
            && varying(expected) == varying(whole.clone())
        {
            proposal.expected = Reply::print(whole);
        }
    }
    proposals
}

fn is_covered(context: &Context, snapshot: &Snapshot, checked: &CheckedCases, proposal: &Proposal) -> bool {
    let has_it = |at: usize| {
        snapshot.run.cases[at].whole_input().as_ref() == Some(&proposal.input)
            && !checked.revised.iter().any(|(other, case)| *other == at && case.unverified)
    };
    snapshot.evidence().into_iter().any(has_it)
        || proposal.input.files.is_empty() && context.is_answered(&proposal.input.subject)
}

/// To confirm a case beside its sentence is to confirm that reading of the sentence. The answer joins those cases.
fn vouched_sentences(
    context: &Context,
    snapshot: &Snapshot,
    proposals: &[Proposal],
    checked: &mut CheckedCases,
) -> Vec<Evidence> {
    let (run, mut sentences) = (&snapshot.run, Vec::new());
    for proposal in proposals {
        let agrees = |answer: &testpilot_report::Answer| {
            answer.subject == proposal.input.subject && same_reply(&answer.reply, &proposal.expected)
        };
        let is_its_answer = |at: &usize| {
            run.cases[*at].evidence.origin == Origin::Answer
                && run.cases[*at].whole_input().as_ref() == Some(&proposal.input)
        };
        let answer = run.positions().find(is_its_answer).filter(|at| run.outcome(*at) == Outcome::Failed);
        if let Some(at) = answer.filter(|_| context.request.answers.iter().any(agrees)) {
            checked
                .revised
                .push((at, Case { target: proposal.target.clone(), has_its_files: true, ..run.cases[at].clone() }));
            sentences.extend(proposal.basis.clone());
        } else if proposal.case(&proposal.expected).is_some_and(|case| context.is_confirmed(&case.id)) {
            sentences.extend(proposal.basis.clone());
        }
    }
    sentences
}

/// Code that ignores its input would pass cases that all expect the same. And a model that mostly contradicts its own
/// solutions shows nothing where it happens to agree.
fn is_enough(proposals: &[Proposal], results: &[&Reply]) -> bool {
    let takes_nothing = |subject: &Subject| match subject {
        Subject::Call { call } => call.ends_with("()") && !call.contains('\n'),
        other => *other == Subject::Script { stdin: String::new() },
    };
    let nothing = Reply::Return { value: "None".into() };
    let values = results.iter().filter(|reply| !matches!(reply, Reply::Raise { .. }));
    let different: BTreeSet<_> = values.map(|reply| format!("{reply:?}")).collect();
    match proposals {
        [only] if takes_nothing(&only.input.subject) => results.iter().any(|reply| **reply != nothing),
        _ => results.len() >= LEAST_CASES.max(proposals.len().div_ceil(2)) && different.len() > 1,
    }
}

/// A specification seldom fixes the wording of output, so words that it lacks suggest nothing.
fn is_beyond_wording(task: &Task, expected: &Reply, seen: &Seen, other_results: &[&Reply]) -> bool {
    match (expected, &seen.reply) {
        (Reply::Print { output, .. }, Some(actual @ Reply::Print { output: printed, .. })) => {
            let is_specified = |word: &str| python::words(printed).any(|it| it == word) || task.mentions(word);
            differs_beyond_wording(output, printed)
                || other_results.contains(&actual)
                || python::words(output).filter(|word| !word.contains(|it: char| it.is_ascii_digit())).all(is_specified)
        }
        (Reply::Print { .. }, Some(Reply::Return { value })) => value == "None",
        // Nor need it say how a result is handed over.
        (Reply::Return { .. }, Some(Reply::Print { .. })) => task.speaks_of_returning(),
        (Reply::Return { .. }, Some(Reply::Return { value })) if value == "None" => task.speaks_of_returning(),
        _ => true,
    }
}

fn wrong_test(proposal: &Proposal, corrected: &Case) -> Option<Diagnosis> {
    let wrong = proposal.case(&proposal.expected)?.expected()?;
    let right = corrected.expected()?;
    let message = msg!(
        "model-test-corrected",
        wrong = shown(&wrong),
        input = shown_message(&corrected.label()),
        right = shown(&right)
    );
    Some(Diagnosis {
        function: proposal.target.clone(),
        input: Some(corrected.label()),
        expected: Some(wrong),
        actual: Some(Message::verbatim(right)),
        evidence: vec![corrected.evidence.clone()],
        ..Diagnosis::new(Verdict::Test, message, None)
    })
}

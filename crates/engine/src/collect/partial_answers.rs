//! Completes each answer that gives only a part of an output, and asks about one that could mean several.

use testpilot_report::{Answer, Choice, Diagnosis, Error, Origin, Question, Reply, Subject, Verdict, msg};

use crate::cases::Case;
use crate::context::Context;
use crate::findings::Findings;
use crate::partial_output::{Meaning, Wording, meaning};
use crate::phrases::{program_given, shown, shown_in_full};
use crate::program::Program;
use crate::runner::{DETAILED, EvaluateOptions, Evaluation, QuickOutcome};

/// An answer about output that may be only a part of it.
pub struct PartialAnswer {
    subject: Subject,
    typed: String,
    case: Case,
}

pub struct Completed {
    pub cases: Vec<Case>,
    /// The program crashes on these, so the output that they correct may have been that of its repair.
    pub waiting: Vec<PartialAnswer>,
    pub findings: Findings,
}

/// Comes before the first run, so that no case holds a part for the whole.
pub fn complete_answers(context: &Context, program: &Program, cases: &[Case]) -> Result<Completed, Error> {
    let mut partial = Vec::new();
    for answer in &context.request.answers {
        if let Reply::Print { output, whole: false } = &answer.reply
            && let Some(stated) = Case::stating(answer, Origin::Answer)
            && let Some(case) = cases.iter().find(|case| case.id == stated.id)
        {
            partial.push(PartialAnswer { subject: answer.subject.clone(), typed: output.clone(), case: case.clone() });
        }
    }
    // An answer that waited could not overrule a wrong example.
    let may_wait =
        context.project.user_tests.files.is_empty() && cases.iter().all(|case| case.evidence.origin == Origin::Answer);
    let evaluations = evaluate(context, program, &partial)?;
    let mut completed = Completed { cases: cases.to_vec(), waiting: Vec::new(), findings: Findings::default() };
    for (answer, evaluation) in partial.into_iter().zip(evaluations) {
        let Some(position) = completed.cases.iter().position(|case| case.id == answer.case.id) else { continue };
        if may_wait && matches!(evaluation.outcome, QuickOutcome::Crashed { .. }) {
            completed.cases.remove(position);
            completed.waiting.push(answer);
        } else {
            let case = complete(program, answer, &evaluation, &mut completed.findings);
            completed.cases.splice(position..=position, case);
        }
    }
    Ok(completed)
}

/// Completes them against the repaired program.
pub fn complete_waiting_answers(
    context: &Context,
    program: &Program,
    waiting: Vec<PartialAnswer>,
) -> Result<(Vec<Case>, Findings), Error> {
    let evaluations = evaluate(context, program, &waiting)?;
    let (mut cases, mut findings) = (Vec::new(), Findings::default());
    for (answer, evaluation) in waiting.into_iter().zip(evaluations) {
        cases.extend(complete(program, answer, &evaluation, &mut findings));
    }
    Ok((cases, findings))
}

fn evaluate(context: &Context, program: &Program, answers: &[PartialAnswer]) -> Result<Vec<Evaluation>, Error> {
    if answers.is_empty() {
        return Ok(Vec::new());
    }
    let runner = &context.runner;
    let subjects: Vec<Subject> = answers.iter().map(|answer| answer.subject.clone()).collect();
    runner.evaluate(
        &runner.prepare(program.text(), &[]).with_files(&program.modules),
        &subjects,
        EvaluateOptions { fuel: runner.fuel, ..DETAILED },
    )
}

/// The answer's case. None if it has become a question.
fn complete(
    program: &Program,
    answer: PartialAnswer,
    evaluation: &Evaluation,
    findings: &mut Findings,
) -> Option<Case> {
    let Some(Reply::Print { output: printed, .. }) = evaluation.as_reply(answer.subject.is_script()) else {
        return Some(answer.case);
    };
    match meaning(&printed, &answer.typed, &Wording::of(program.index())) {
        Meaning::Certain(output) if output == answer.typed => Some(answer.case),
        Meaning::Certain(output) => {
            findings.note(msg!("note-answer-completed", typed = shown(answer.typed.trim()), output = shown(&output)));
            let whole =
                Case::stating(&Answer { subject: answer.subject, reply: Reply::print(output) }, Origin::Answer)?;
            Some(Case { id: answer.case.id, target: answer.case.target, ..whole })
        }
        Meaning::Ambiguous(outputs) => {
            findings.append(ask_which_output(answer, printed, outputs));
            None
        }
    }
}

fn ask_which_output(answer: PartialAnswer, printed: String, outputs: Vec<String>) -> Findings {
    let PartialAnswer { subject, typed, case } = answer;
    let who = match &subject {
        Subject::Script { stdin } => program_given(stdin),
        _ => shown(&case.input()),
    };
    let account = msg!("answer-and-output", subject = who, printed = shown(&printed), typed = shown(typed.trim()));
    let mut choices = Vec::new();
    for (number, output) in (1..).zip(&outputs) {
        let label = shown_in_full(output);
        let label = if number == outputs.len() { msg!("choice-only-this-output", output = label) } else { label };
        choices.push(Choice::new(label, Reply::print(output)));
    }
    let question = Question::new(msg!("question-whole-output").preceded_by(account.clone()), subject, choices);
    let diagnosis = Diagnosis::new(Verdict::Unclear, msg!("answer-ambiguous").preceded_by(account), None);
    Findings {
        questions: vec![Question { function: case.target.clone(), printed: Some(printed), ..question }],
        diagnoses: vec![Diagnosis { function: case.target, evidence: vec![case.evidence], ..diagnosis }],
        notes: Vec::new(),
    }
}

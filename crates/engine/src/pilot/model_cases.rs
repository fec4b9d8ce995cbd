//! A model's cases count only as far as independent solutions, run in the sandbox, bear them out.

use std::collections::BTreeSet;

use super::Pilot;
use crate::cases::{Case, literal_call};
use crate::diagnose::shown;
use crate::inputs::{calls_like, stdin_like};
use crate::model::{Assistant, Property, Proposal, Ruling, Task, differs_beyond_wording, same_reply};
use crate::runner::{DETAILED, QuickOutcome, SandboxInput};
use testpilot_python::{Index, Module};
use testpilot_report::{Answer, Diagnosis, Error, Evidence, Note, Origin, Outcome, Reply, Subject, Verdict};

const LEAST_WITNESSES: usize = 2;
/// Fewer confirmed cases than this can show a fault, but cannot show that there is none.
const LEAST_CASES: usize = 3;
const FRESH_INPUTS: usize = 24;

pub struct Examined {
    pub task: Task,
    /// Solutions that pass all the higher evidence. Empty unless there are enough.
    pub witnesses: Vec<SandboxInput>,
    pub properties: Vec<Property>,
    confirmed: Vec<Subject>,
    /// Enough cases were borne out for their passing to count.
    is_enough: bool,
}

/// What one text did with one input.
#[derive(Clone)]
struct Seen {
    reply: Option<Reply>,
    /// It gave another result the second time, or used chance or the clock.
    is_flaky: bool,
}

impl Pilot<'_> {
    pub(super) fn examine(
        &mut self,
        assistant: &mut Assistant,
        task: Task,
        cases: &mut Vec<Case>,
    ) -> Result<Examined, Error> {
        let (mut proposals, properties) = assistant.cases(&task, &[])?;
        proposals.retain(|it| !self.is_covered(&it.subject));
        let witnesses = if proposals.is_empty() { Vec::new() } else { self.call_witnesses(assistant, &task)? };
        let mut examined = Examined { task, witnesses, properties, confirmed: Vec::new(), is_enough: false };
        self.weigh_proposals(assistant, &mut examined, proposals, cases)?;
        if !examined.is_enough && !assistant.is_spent {
            let title = examined.task.title();
            let message = format!("Too few of the model's cases for {title} were borne out to show that it is right.");
            self.report.notes.push(Note::new(message, None));
        }
        Ok(examined)
    }

    /// Adds to `cases` the proposals that count.
    pub(super) fn weigh_proposals(
        &mut self,
        assistant: &mut Assistant,
        examined: &mut Examined,
        mut proposals: Vec<Proposal>,
        cases: &mut Vec<Case>,
    ) -> Result<(), Error> {
        let Examined { task, witnesses, .. } = &*examined;
        proposals.retain(|it| !self.is_covered(&it.subject));
        let subjects: Vec<_> = proposals.iter().map(|it| it.subject.clone()).collect();
        let (witnessed, actual) =
            (self.consensus(witnesses, &subjects)?, self.observe(&self.current.sandbox_input, &subjects)?);
        // A model that could not be checked casts no doubt on what has better evidence.
        let is_unheard = witnesses.is_empty() && !self.cases_about(task.function.as_deref()).is_empty();
        let rule = |at: usize| match is_unheard || actual[at].is_flaky {
            true => Ruling::SetAside,
            false => proposals[at].rule(witnessed[at].as_ref(), actual[at].reply.as_ref()),
        };
        let rulings: Vec<_> = (0..proposals.len()).map(rule).collect();
        let borne_out = |at: &usize| matches!(rulings[*at], Ruling::Confirmed | Ruling::Corrected(_));
        let confirmed: Vec<_> = (0..proposals.len()).filter(borne_out).collect();
        let results: Vec<_> = confirmed.iter().filter_map(|at| witnessed[*at].as_ref()).collect();
        let is_enough = examined.is_enough || is_enough(&subjects, &results);

        let (mut stated, mut sources) = (Vec::new(), Vec::new());
        for ((proposal, ruling), seen) in proposals.iter().zip(&rulings).zip(&actual) {
            let (reply, is_firm) = match ruling {
                Ruling::Confirmed => (&proposal.expected, is_beyond_wording(task, &proposal.expected, seen, &results)),
                Ruling::Corrected(reply) => (reply, true),
                Ruling::Doubtful(reply) => (reply, false),
                Ruling::SetAside => continue,
            };
            if let Some(case) = model_case(task, &proposal.subject, reply, proposal.basis.clone()) {
                stated.push(case);
                sources.push((proposal, ruling, is_firm));
            }
        }
        // A case that passes is evidence, so a weak one is kept only if pytest itself fails it.
        let before = cases.len();
        let test_results =
            self.runner.run_tests(&self.runner.prepare(&self.current.module.text, &stated), &[], &|_, _| ())?;
        for (at, (case, (proposal, ruling, is_firm))) in stated.into_iter().zip(sources).enumerate() {
            let fails = test_results.results.get(&case.node_id(at)).is_some_and(|ran| ran.outcome() == Outcome::Failed);
            if !fails && (!is_enough || matches!(ruling, Ruling::Doubtful(_))) {
                continue;
            }
            if matches!(ruling, Ruling::Corrected(_)) && !fails {
                self.report.diagnoses.extend(wrong_test(task, proposal, &case));
            }
            cases.push(Case { guessed: fails && !is_firm, ..case });
        }
        assistant.tally.cases_set_aside += (proposals.len() - (cases.len() - before)) as u32;
        examined.is_enough = is_enough;
        examined.confirmed.extend(confirmed.iter().map(|at| subjects[*at].clone()));
        Ok(())
    }

    fn call_witnesses(&self, assistant: &mut Assistant, task: &Task) -> Result<Vec<SandboxInput>, Error> {
        let higher = self.cases_about(task.function.as_deref());
        // A given test file may import every function, and must still load.
        let index = Index::new(&self.current.module);
        let others: Vec<_> = index.functions().into_iter().filter(|it| !it.is_method()).collect();
        let others = others.iter().filter(|it| task.function.as_deref().is_some_and(|own| own != it.name));
        let stand_ins: String = others.map(|it| format!("def {}(): raise NotImplementedError\n", it.name)).collect();
        let mut witnesses = Vec::new();
        for number in 0..Assistant::SOLUTIONS {
            let Some(code) = assistant.solution(task, number)? else { continue };
            let text = format!("{stand_ins}{code}");
            if self.runner.syntax_error(&text)?.is_some() || !solves(task, &Module::new(code)) {
                continue;
            }
            let sandbox_input = self.runner.prepare(&text, &self.cases);
            let test_results =
                self.unless_broken(self.runner.run_tests(&sandbox_input, &[], &|_, _| ()))?.unwrap_or_default();
            let outcome = |at: &usize| test_results.results.get(&self.cases[*at].node_id(*at)).map(|ran| ran.outcome());
            if higher.iter().all(|at| outcome(at) == Some(Outcome::Passed)) {
                witnesses.push(sandbox_input);
            }
            if witnesses.len() == LEAST_WITNESSES {
                return Ok(witnesses);
            }
        }
        Ok(Vec::new())
    }

    /// A solution that breaks its sandbox is no witness, and no reason to end the run.
    fn unless_broken<T>(&self, result: Result<T, Error>) -> Result<Option<T>, Error> {
        self.runner.cancel.check()?;
        Ok(result.ok())
    }

    fn observe(&self, sandbox_input: &SandboxInput, subjects: &[Subject]) -> Result<Vec<Seen>, Error> {
        let twice = [subjects, subjects].concat();
        let Some(results) = self.unless_broken(self.runner.evaluate(sandbox_input, &twice, DETAILED))? else {
            return Ok(vec![Seen { reply: None, is_flaky: false }; subjects.len()]);
        };

        let seen =
            |((subject, first), second): ((&Subject, &crate::runner::Evaluation), &crate::runner::Evaluation)| {
                let is_nondeterministic = first.details.as_ref().is_some_and(|it| it.is_nondeterministic());
                Seen {
                    reply: first.as_reply(subject.is_script()),
                    is_flaky: is_nondeterministic
                        || first.outcome == QuickOutcome::Passed && first.as_reply(false) != second.as_reply(false),
                }
            };
        Ok(subjects.iter().zip(&results).zip(&results[subjects.len()..]).map(seen).collect())
    }

    /// For each input, what every witness gives, if they agree.
    pub(super) fn consensus(
        &self,
        witnesses: &[SandboxInput],
        subjects: &[Subject],
    ) -> Result<Vec<Option<Reply>>, Error> {
        let all = witnesses
            .iter()
            .map(|sandbox_input| self.observe(sandbox_input, subjects))
            .collect::<Result<Vec<_>, _>>()?;
        let agreed = |at: usize| {
            let first = all.first()?[at].reply.clone()?;
            let agrees = |seen: &Seen| !seen.is_flaky && seen.reply.as_ref().is_some_and(|it| same_reply(it, &first));
            all.iter().all(|seen| agrees(&seen[at])).then_some(first)
        };
        Ok((0..subjects.len()).map(agreed).collect())
    }

    /// Code that passes a model's few cases meets the witnesses on fresh inputs. A difference there is a question.
    pub(super) fn cross_examine(&self, examined: &[Examined]) -> Result<Vec<Case>, Error> {
        let mut doubts = Vec::new();
        for Examined { task, witnesses, confirmed, .. } in examined.iter().filter(|it| !it.witnesses.is_empty()) {
            let own = self.cases_about(task.function.as_deref());
            if own.is_empty() || self.any_accuses(&own) {
                continue;
            }
            let known = self.consensus(witnesses, confirmed)?;
            let usual = confirmed.iter().zip(&known).filter(|(_, reply)| !matches!(reply, Some(Reply::Raise { .. })));
            let (mut calls, mut typed) = (Vec::new(), Vec::new());
            for (subject, _) in usual {
                match subject {
                    Subject::Call { call } => calls.extend(literal_call(call).map(|(_, arguments)| arguments)),
                    Subject::Script { stdin } => typed.push(stdin.as_str()),
                    _ => {}
                }
            }
            let mut fresh = match &task.function {
                Some(name) => calls_like(name, &calls, FRESH_INPUTS),
                None => stdin_like(&typed, FRESH_INPUTS / 2),
            };
            fresh.retain(|subject| !self.is_covered(subject));
            let (witnessed, actual) =
                (self.consensus(witnesses, &fresh)?, self.observe(&self.current.sandbox_input, &fresh)?);
            let gives_result = |reply: &&Reply| !matches!(reply, Reply::Raise { .. });
            let difference = fresh.iter().zip(&witnessed).zip(&actual).find_map(|((subject, theirs), ours)| {
                let (theirs, ours) =
                    theirs.as_ref().filter(gives_result).zip(ours.reply.as_ref().filter(gives_result))?;
                model_case(task, subject, theirs, None).filter(|_| !same_reply(theirs, ours))
            });
            doubts.extend(difference.map(|case| Case { guessed: true, ..case }));
        }
        Ok(doubts)
    }
}

fn solves(task: &Task, solution: &Module) -> bool {
    let index = Index::new(solution);
    task.function.as_ref().map_or(index.is_script(), |name| index.scope_named(name).is_some())
}

/// Code that ignores its input, or returns nothing, would pass cases that all expect the same.
fn is_enough(subjects: &[Subject], results: &[&Reply]) -> bool {
    let takes_nothing = |subject: &Subject| match subject {
        Subject::Call { call } => call.ends_with("()"),
        other => *other == Subject::Script { stdin: String::new() },
    };
    let nothing = Reply::Return { value: "None".into() };
    let telling = results.iter().filter(|it| !matches!(it, Reply::Raise { .. }));
    let different: BTreeSet<_> = telling.map(|it| format!("{it:?}")).collect();
    match subjects {
        [only] if takes_nothing(only) => results.iter().any(|it| **it != nothing),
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

pub(super) fn model_case(task: &Task, subject: &Subject, reply: &Reply, basis: Option<Evidence>) -> Option<Case> {
    let case = Case::stating(&Answer { subject: subject.clone(), reply: reply.clone() }, Origin::Model)?;
    Some(Case { target: task.function.clone(), evidence: basis.unwrap_or(case.evidence.clone()), ..case })
}

fn wrong_test(task: &Task, proposal: &Proposal, corrected: &Case) -> Option<Diagnosis> {
    let (wrong, right) =
        (model_case(task, &proposal.subject, &proposal.expected, None)?.expected()?, corrected.expected()?);
    let message = format!(
        "The test was wrong; your code is right for this input. A model expected {} from {}, but two solutions written from the \
         specification alone give {}, as your code does. The test has been corrected.",
        shown(&wrong),
        shown(&corrected.title()),
        shown(&right)
    );
    Some(Diagnosis {
        function: task.function.clone(),
        input: Some(corrected.title().into()),
        expected: Some(wrong),
        actual: Some(right.into()),
        evidence: vec![corrected.evidence.clone()],
        ..Diagnosis::new(Verdict::Test, message, None)
    })
}

//! Runs a script that has no sample run, typing what a person might, and asks about what it prints.

use std::collections::HashMap;

use super::Pilot;
use super::explore::Explored;
use super::questions::{in_full, printed, what_it_did};
use super::survey::Observation;
use crate::diagnose::{RunView, crash_in_words, program_given, shown};
use crate::inputs::{reads_to_the_end, seed_line};
use crate::runner::{DETAILED, Evaluation, QuickOutcome};
use testpilot_report::{Choice, Diagnosis, Error, Note, Question, Reply, Subject, Verdict};

const MAX_TYPED_LINES: usize = 14;
/// Errors that come from a slip in the code far more often than from its input.
const SLIPS: [&str; 4] = ["NameError", "UnboundLocalError", "TypeError", "AttributeError"];

impl Pilot<'_> {
    /// Inputs for the whole program, found by running it and answering each prompt that it reaches.
    pub(super) fn telling_runs(
        &self,
        view: &RunView,
        sandbox_input: &crate::runner::SandboxInput,
        count: usize,
    ) -> Result<Vec<(String, Evaluation)>, Error> {
        let mut open: Vec<(usize, String, HashMap<u32, usize>)> =
            (0..count).map(|turn| (turn, String::new(), HashMap::new())).collect();
        let mut finished: Vec<(usize, String, Evaluation)> = Vec::new();
        for typed in 0..=MAX_TYPED_LINES {
            let mut subjects: Vec<_> =
                open.iter().map(|(_, stdin, _)| Subject::Script { stdin: stdin.clone() }).collect();
            subjects.truncate(if typed == 0 { 1 } else { count });
            let results = self.runner.evaluate(sandbox_input, &subjects, DETAILED)?;
            for ((turn, mut stdin, mut visits), result) in
                std::mem::take(&mut open).into_iter().zip(results.iter().cycle())
            {
                let details = result.details.as_deref();
                let asked_at = details.filter(|it| it.ran_out_of_input).map(|it| {
                    it.error.as_ref().map_or(&it.stack, |error| &error.stack).last().map_or(0, |(_, line)| *line)
                });
                let reads_all = typed == 0 && view.index.reads_input() && !view.index.mentions(&["input"]);
                match asked_at
                    .or(reads_all.then_some(0))
                    .filter(|_| typed < 3 || result.outcome != QuickOutcome::Passed)
                {
                    Some(line) => {
                        let (position, visit) = (visits.len(), visits.entry(line).or_insert(0));
                        stdin += &(seed_line(view.index, line, turn, position, *visit) + "\n");
                        *visit += 1;
                        open.push((turn, stdin, visits));
                    }
                    None if finished.iter().all(|(_, other, _)| *other != stdin) => {
                        finished.push((turn, stdin, result.clone()))
                    }
                    None => {}
                }
            }
            if open.is_empty() {
                break;
            }
        }
        finished.sort_by_key(|(turn, ..)| *turn);
        Ok(finished.into_iter().map(|(_, stdin, result)| (stdin, result)).collect())
    }

    pub(super) fn ask_about_script(
        &self,
        view: &RunView,
        is_unchecked: bool,
        runs: Vec<(String, Evaluation)>,
        explored: &mut Explored,
    ) {
        let crash =
            |result: &Evaluation| result.details.as_ref()?.error.clone().filter(|it| SLIPS.contains(&it.kind.as_str()));
        let crashes: Option<Vec<_>> = runs.iter().map(|(_, result)| crash(result)).collect();
        if let Some([first, others @ ..]) = crashes.as_deref()
            && !others.is_empty()
            && others.iter().all(|it| it.stack == first.stack && it.kind == first.kind)
            && let Some(line) = first.line_in(&view.program_path())
        {
            let line = (view.original_line)(line);
            let message = format!(
                "The program crashed on every input that I typed: line {line} {}. Does it run for you?",
                crash_in_words(first)
            );
            explored.diagnoses.push(Diagnosis::new(Verdict::Unclear, message, Some(line)));
            return;
        }
        for (stdin, result) in runs {
            let details = result.details.as_deref();
            let error = details.and_then(|it| it.error.as_ref()).filter(|it| it.kind != "AssertionError");
            let place = error.and_then(|it| it.line_in(&view.program_path()));
            let line = place.map(view.original_line);
            let is_nondeterministic = details.is_some_and(|it| it.is_nondeterministic());
            if let Some(lack) = details.and_then(|it| view.lack(it)) {
                let message = format!(
                    "The program needs {lack}. TestPilot's sandbox does not have that, so it could not be run as a whole."
                );
                if is_unchecked && explored.diagnoses.is_empty() {
                    explored.diagnoses.push(Diagnosis::new(Verdict::Environment, message, line));
                }
                break;
            }
            match error.zip(line) {
                Some((error, line)) if stdin.is_empty() && !is_nondeterministic && !view.index.takes_arguments() => {
                    let message =
                        format!("The program crashes every time it is run: line {line} {}.", crash_in_words(error));
                    if SLIPS.contains(&error.kind.as_str())
                        && !view.index.module.line(place.unwrap_or(1)).contains("raise ")
                    {
                        explored.certain_crash = Some((line, message));
                    } else {
                        explored.diagnoses.push(Diagnosis::new(
                            Verdict::Unclear,
                            format!("{message} Is it meant to?"),
                            Some(line),
                        ));
                    }
                }
                Some((error, line)) => {
                    let message = format!(
                        "With {} typed, line {line} {}. Is that input allowed?",
                        shown(stdin.trim_end()),
                        crash_in_words(error)
                    );
                    explored.notes.push(Note::new(message, Some(line)));
                }
                None if !is_unchecked => {}
                None if is_nondeterministic => {
                    let message = "The program uses chance or the clock, so no single run can show that it is right.";
                    explored.notes.push(Note::new(message, None));
                    break;
                }
                None => explored.questions.extend(question(stdin, &result, result.as_reply(true))),
            }
        }
    }
}

/// `otherwise` are likely results of a corrected program. None if the run cannot be asked about.
pub(super) fn question_about_run(view: &RunView, find: &Observation, otherwise: &[Evaluation]) -> Option<Question> {
    let (stdin, details) = (find.chosen.subject.clone().into_stdin()?, find.result.details.as_deref());
    if details.is_some_and(|it| view.lack(it).is_some() || it.is_nondeterministic()) {
        return None;
    }
    if let Some(error) = details.and_then(|it| it.error.as_ref()) {
        let line = (view.original_line)(error.line_in(&view.program_path())?);
        let did = format!("crashes: line {line} {}. What should it print?", crash_in_words(error));
        return Some(Question { line: Some(line), ..asking(stdin, &did, Vec::new()) });
    }
    let is_at_the_end = details.is_some_and(|it| it.ran_out_of_input) && reads_to_the_end(view.index);
    let reply = if is_at_the_end { find.result.as_reply(true) } else { find.reply.clone() };
    let mut question = question(stdin, &find.result, reply)?;
    if let Some(reply @ Reply::Print { output, .. }) = &otherwise.first().and_then(|it| it.as_reply(true)) {
        let choice = Choice {
            is_yes: false,
            label: format!("No, it should print {}", in_full(output)).into(),
            reply: reply.clone(),
        };
        question.choices.insert(question.choices.len().min(1), choice);
    }
    Some(question)
}

fn question(stdin: String, result: &Evaluation, reply: Option<Reply>) -> Option<Question> {
    let (did, choices) = what_it_did(result, reply)?;
    Some(asking(stdin, &did, choices))
}

fn asking(stdin: String, did: &str, mut choices: Vec<Choice>) -> Question {
    if !stdin.is_empty() {
        choices.push(Choice { is_yes: false, label: "That input is not allowed".into(), reply: Reply::NotMatter });
    }
    Question {
        text: format!("{} {did}", program_given(&stdin)).into(),
        function: None,
        line: None,
        subject: Subject::Script { stdin },
        printed: printed(&choices),
        choices,
        rivals: Vec::new(),
    }
}

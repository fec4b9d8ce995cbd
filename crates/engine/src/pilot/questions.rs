//! Asks whether what a function does is right.

use super::Pilot;
use super::explore::Explored;
use super::survey::{Observation, Surveyed};
use crate::diagnose::{RunView, shown};
use crate::input_search::Role;
use crate::inputs::Target;
use crate::repair::likely_variants;
use crate::runner::{CASE_FUEL, Details, EvaluateOptions, Evaluation, QuickOutcome};
use testpilot_python::{Function, Value};
use testpilot_report::{Choice, Diagnosis, Error, Note, Question, Reply, Subject, Verdict};

const VARIANTS: usize = 24;
const MAX_OTHER_ANSWERS: usize = 3;

impl Pilot<'_> {
    /// About its typical inputs.
    pub(super) fn ask_about_function(
        &self,
        view: &RunView,
        function: &Function,
        surveyed: &Surveyed,
        explored: &mut Explored,
    ) -> Result<(), Error> {
        let finds: Vec<_> = surveyed.finds.iter().filter(|it| it.chosen.role == Role::Typical).collect();
        let calls: Vec<_> = finds.iter().map(|it| it.chosen.subject.clone()).collect();
        let variants = self.results_of_variants(view, function, &calls)?;
        let line = Some((view.original_line)(function.line));
        for (at, find) in finds.into_iter().enumerate() {
            let details = find.result.details.as_deref();
            if let Some(lack) = details.and_then(|it| view.lack(it)) {
                let message = format!(
                    "`{}` needs {lack}. TestPilot's sandbox does not have that, so it could not be tried.",
                    function.name
                );
                explored.diagnoses.push(Diagnosis {
                    function: Some(function.name.to_owned()),
                    ..Diagnosis::new(Verdict::Environment, message, line)
                });
                break;
            }
            if details.is_some_and(needs_more_than_arguments) {
                let message = format!(
                    "`{}` depends on more than its arguments (typed input, chance, the clock or a variable outside it), so it was not tried on its own.",
                    function.name
                );
                explored.notes.push(Note::new(message, line));
                break;
            }
            let others: Vec<_> = variants.iter().map(|results| &results[at]).collect();
            explored.questions.extend(question_about_call(view, function, &surveyed.target, find, &others));
        }
        Ok(())
    }

    /// For each likely correction of the function, one result for each call.
    pub(super) fn results_of_variants(
        &self,
        view: &RunView,
        function: &Function,
        calls: &[Subject],
    ) -> Result<Vec<Vec<Evaluation>>, Error> {
        let variants = likely_variants(view.index, &view.project.name, function.name, VARIANTS);
        let evaluate_options = EvaluateOptions { fuel: CASE_FUEL / 500, lines: false, details: false };
        self.runner.evaluate_variants(&self.current.sandbox_input, &variants, calls, evaluate_options)
    }
}

fn needs_more_than_arguments(details: &Details) -> bool {
    details.ran_out_of_input
        || details.is_nondeterministic()
        || details.error.as_ref().is_some_and(|it| it.kind == "NameError")
}

/// `others` are likely results of a corrected program. None if the result cannot be asked about.
pub(super) fn question_about_call(
    view: &RunView,
    function: &Function,
    target: &Target,
    find: &Observation,
    others: &[&Evaluation],
) -> Option<Question> {
    if find.result.details.as_deref().is_some_and(|it| view.lack(it).is_some() || needs_more_than_arguments(it)) {
        return None;
    }
    let (did, mut choices) = what_it_did(&find.result, find.reply.clone())?;
    let mut seen = vec![find.result.result()];
    for other in others.iter().filter(|it| it.outcome == QuickOutcome::Passed).map(|it| it.result()) {
        if seen.len() <= MAX_OTHER_ANSWERS
            && other != "None"
            && other.len() < 60
            && Value::parse(&other).is_some()
            && !seen.iter().any(|it| Value::same_text(it, &other))
            && (function.returns_value || target.shows_state())
        {
            choices.push(Choice {
                is_yes: false,
                label: format!("No, it should be {}", shown(&other)).into(),
                reply: Reply::Return { value: other.clone() },
            });
            seen.push(other);
        }
    }
    choices.push(Choice { is_yes: false, label: "That input is not allowed".into(), reply: Reply::NotMatter });
    // An input is never cut short, since the answer depends on all of it.
    let mut steps = target.steps(&find.chosen.input).unwrap_or_default();
    if target.shows_state() && find.result.outcome != QuickOutcome::Passed {
        steps.pop();
    }
    let who = match &steps[..] {
        [before @ .., last] => format!("After `{}`, `{last}`", before.join("; ")),
        _ => format!("`{}`", find.chosen.subject.call()?),
    };
    Some(Question {
        text: format!("{who} {did}").into(),
        function: Some(function.name.to_owned()),
        line: Some((view.original_line)(function.line)),
        subject: find.chosen.subject.clone(),
        printed: printed(&choices),
        choices,
        rivals: Vec::new(),
    })
}

/// The output that the "yes" of [`what_it_did`] confirms.
pub(super) fn printed(choices: &[Choice]) -> Option<String> {
    if let Reply::Print { output, .. } = &choices.first()?.reply { Some(output.clone()) } else { None }
}

/// The end of a question, and its "yes". None if the result cannot be written down.
pub(super) fn what_it_did(result: &Evaluation, reply: Option<Reply>) -> Option<(String, Vec<Choice>)> {
    if result.outcome == QuickOutcome::Limited {
        return Some(("does not finish. What should it do?".to_owned(), Vec::new()));
    }
    let reply = reply?;
    let did = match &reply {
        Reply::Raise { exception } => format!("raises {exception}. Should it?"),
        Reply::Change { value } => format!("left its argument as {}. Is that right?", in_full(value)),
        Reply::Print { output, .. } => format!("printed {}. Is that right?", in_full(output)),
        _ => format!("gave {}. Is that right?", in_full(&result.result())),
    };
    Some((did, vec![Choice::yes("Yes".into(), reply)]))
}

/// A "yes" confirms all of a result, so all of it is shown.
pub(super) fn in_full(text: &str) -> String {
    if text.is_empty() { shown(text) } else { format!("`{}`", text.replace('\n', " ⏎ ")) }
}

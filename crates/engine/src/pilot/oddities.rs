//! What is worth a note without any example to compare with. The inputs are invented, so none of it is a verdict.

use super::Pilot;
use super::survey::{Observation, Surveyed};
use crate::diagnose::{RunView, crash_in_words, shown};
use crate::input_search::RunOutcome;
use crate::runner::{DETAILED, Evaluator, QuickOutcome};
use testpilot_python::{Annotation, Function, Value, changed_in_place, words};
use testpilot_report::{Error, Note, Subject};

struct Inspection<'a> {
    view: &'a RunView<'a>,
    function: &'a Function<'a>,
    surveyed: &'a Surveyed,
}

/// A message, and a line of the current text.
type Oddity = (String, u32);

impl Pilot<'_> {
    pub(super) fn oddities(
        &self,
        view: &RunView,
        evaluator: &mut Evaluator,
        function: &Function,
        surveyed: &Surveyed,
    ) -> Result<Vec<Note>, Error> {
        let it = Inspection { view, function, surveyed };
        let is_open = |find: &Observation| !self.is_covered(&find.chosen.subject);
        let falls_off = it.fall_off_the_end();
        let mistyped = it.result_of_another_type(falls_off.is_some());
        let found = [falls_off, mistyped, it.kept_state(evaluator)?, it.crash(&is_open)];
        let note = |(message, line): Oddity| Note::new(message, Some((view.original_line)(line)));
        Ok(it.exceptions_never_raised().into_iter().chain(found.into_iter().flatten()).map(note).collect())
    }
}

impl Inspection<'_> {
    fn returned(&self) -> impl Iterator<Item = (String, Value, &Observation)> {
        let plain = self.surveyed.finds.iter().filter(|it| it.result.outcome == QuickOutcome::Passed);
        let whole = plain.filter(|it| it.result.kind.as_deref() != Some("iterator"));
        whole.filter_map(|it| Some((call_of(it), Value::parse(it.result.value.as_ref()?)?, it)))
    }

    fn promised(&self) -> (Annotation, &str) {
        let written = self.view.index.scopes[self.function.scope].function.and_then(|def| def.returns.as_deref());
        (Annotation::of(written), written.map_or("", |it| self.view.index.module.slice(it)))
    }

    fn exceptions_never_raised(&self) -> Vec<Oddity> {
        let (index, path) = (self.view.index, self.view.program_path());
        let has_run = self.surveyed.finds.iter().any(|it| it.chosen.outcome == RunOutcome::Returns)
            || !self.surveyed.examples.is_empty();
        let was_raised = |name: &str| {
            let by_a_case = |at: usize| {
                let mut lines = self.view.ran(at).into_iter().flat_map(|ran| &ran.details.lines);
                self.view.target(at).as_deref() == Some(self.function.name)
                    && (self.view.cases[at].expected() == Some(format!("raises {name}"))
                        || lines.any(|(file, line)| {
                            *file == path && index.module.line(*line).contains(&format!("raise {name}"))
                        }))
            };
            let raised = self.surveyed.finds.iter().filter_map(|it| it.result.details.as_ref()?.error.as_ref());
            raised.into_iter().any(|it| it.kind == name || name == "Exception")
                || (0..self.view.cases.len()).any(by_a_case)
        };
        // Inputs of the wrong type are not tried, and only those would raise a TypeError.
        let is_in_reach = |name: &str| name != "TypeError" || !index.mentions(&["TypeError"]);
        let mut missing = self.function.documented_exceptions();
        missing.retain(|name| has_run && is_in_reach(name) && !was_raised(name));
        let say = |name: &str| {
            let (function, tried) = (self.function.name, self.surveyed.tried);
            format!(
                "The docstring of `{function}` says that it raises {name}, but none of the {tried} inputs that I tried made it do so."
            )
        };
        missing.into_iter().map(|name| (say(name), self.function.line)).collect()
    }

    fn fall_off_the_end(&self) -> Option<Oddity> {
        let index = self.view.index;
        let (promised, written) = self.promised();
        let allows_none = !written.is_empty() && promised.admits(&Value::None) && promised != Annotation::Any
            || words(self.function.docstring).any(|it| it == "None")
            || (0..self.view.cases.len()).any(|at| {
                self.view.cases[at].is_evidence()
                    && self.view.target(at).as_deref() == Some(self.function.name)
                    && self.view.ran(at).is_some_and(|ran| ran.details.expected.as_deref() == Some("None"))
            });
        if allows_none || !self.function.returns_value || self.function.is_generator {
            return None;
        }
        let own = index.statements_in(self.function.scope).iter().filter(|it| it.scope == self.function.scope);
        let returns: Vec<_> =
            own.filter(|it| it.node.is_return_stmt()).flat_map(|it| index.module.lines_of(it.node)).collect();
        let falls_off = |(_, value, find): &(String, Value, &Observation)| {
            *value == Value::None && !find.result.lines.iter().any(|line| returns.contains(line))
        };
        let (call, ..) = self.returned().filter(falls_off).min_by_key(|(call, ..)| call.len())?;
        let message = format!(
            "{} reaches the end of the function without a `return`, so it gives None. Should it?",
            shown(&call)
        );
        Some((message, self.function.line))
    }

    fn result_of_another_type(&self, none_is_noted: bool) -> Option<Oddity> {
        let (promised, written) = self.promised();
        let breaks_it = |(_, value, _): &(String, Value, &Observation)| {
            !(promised.admits(value) || none_is_noted && *value == Value::None)
        };
        let (call, value, _) = self.returned().filter(breaks_it).min_by_key(|(call, ..)| call.len())?;
        let message =
            format!("{} gives {}, but the function is marked `-> {written}`.", shown(&call), shown(&value.to_string()));
        Some((message, self.function.line))
    }

    fn kept_state(&self, evaluator: &mut Evaluator) -> Result<Option<Oddity>, Error> {
        let index = self.view.index;
        let is_changed = |name: &str| {
            let own = index.statements_in(self.function.scope);
            index
                .expressions_in(self.function.scope)
                .iter()
                .any(|expression| changed_in_place(expression.node) == Some(name))
                || own
                    .iter()
                    .filter_map(|it| it.node.as_aug_assign_stmt())
                    .any(|it| index.module.slice(&*it.target) == name)
        };
        let slots = self.surveyed.target.slots.iter().enumerate();
        let mut shared =
            slots.filter(|(_, it)| matches!(it.default, Some(Value::List(_) | Value::Dict(_) | Value::Set(_))));
        let Some((at, slot)) = shared.find(|(_, it)| is_changed(&it.name)) else { return Ok(None) };
        let mut plain = self.surveyed.finds.iter().filter(|it| it.chosen.outcome == RunOutcome::Returns);
        let Some(call) = plain.find(|it| it.chosen.input.get(at) == slot.default.as_ref()).map(call_of) else {
            return Ok(None);
        };
        let twice = Subject::Call { call: format!("[repr({call}), repr({call})]") };
        let results = evaluator.run(&[twice], DETAILED)?.remove(0).value.as_deref().and_then(Value::parse);
        Ok(match results.as_ref().and_then(Value::items) {
            Some([Value::Str(first), Value::Str(second)]) if first != second => {
                let message = format!(
                    "{} gives {} the first time and {} the second: the default of `{}` is made once, and every call changes it.",
                    shown(&call),
                    shown(first),
                    shown(second),
                    slot.name
                );
                Some((message, self.function.line))
            }
            _ => None,
        })
    }

    /// Without examples there are questions instead, and the types are only a guess.
    fn crash(&self, is_open: &dyn Fn(&Observation) -> bool) -> Option<Oddity> {
        let failed = self
            .surveyed
            .finds
            .iter()
            .filter(|it| it.chosen.outcome >= RunOutcome::Crashes && it.result.outcome != QuickOutcome::Passed);
        let find = failed
            .filter(|it| !self.surveyed.examples.is_empty() && !it.reaches_outside && is_open(it))
            .min_by_key(|it| call_of(it).len())?;
        let call = shown(&call_of(find));
        let error = find.result.details.as_ref().and_then(|it| it.error.as_ref());
        let Some(error) = error else {
            return Some((
                format!("{call} had not finished when I stopped it. Is that input allowed?"),
                self.function.line,
            ));
        };
        let line = error.line_in(&self.view.program_path())?;
        let (number, words) = ((self.view.original_line)(line), crash_in_words(error));
        Some((format!("{call} crashes: line {number} {words}. Is that input allowed?"), line))
    }
}

fn call_of(find: &Observation) -> String {
    find.chosen.subject.call().unwrap_or_default().to_owned()
}

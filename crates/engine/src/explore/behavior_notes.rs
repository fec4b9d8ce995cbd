//! What is worth a note without any example to compare with. The inputs are invented, so none of it is a verdict.

use testpilot_python::{Annotation, Function, Index, Value, changed_in_place, words};
use testpilot_report::{Error, Message, Note, Subject, msg};

use super::observe::{Explored, Observation};
use crate::context::Context;
use crate::diagnose::describe_crash;
use crate::input_search::RunOutcome;
use crate::phrases::shown;
use crate::runner::{DETAILED, Evaluator, QuickOutcome};
use crate::snapshot::Snapshot;
use crate::test_run::TestRun;

struct Inspection<'a> {
    run: &'a TestRun<'a>,
    function: &'a Function<'a>,
    explored: &'a Explored,
}

pub fn behavior_notes(
    context: &Context,
    snapshot: &Snapshot,
    evaluator: &mut Evaluator,
    function: &Function,
    explored: &Explored,
) -> Result<Vec<Note>, Error> {
    let inspection = Inspection { run: &snapshot.run, function, explored };
    let missing_return = inspection.missing_return();
    let other_type = inspection.result_of_another_type(missing_return.is_some());
    let mut notes = inspection.exceptions_never_raised();
    notes.extend(missing_return);
    notes.extend(other_type);
    notes.extend(inspection.changed_default(evaluator)?);
    notes.extend(inspection.crash(&|observation| !snapshot.covers(context, &observation.chosen.subject)));
    Ok(notes)
}

impl Inspection<'_> {
    fn note(&self, message: Message) -> Note {
        Note::new(message, Some(self.run.original_line(self.function.line)))
    }

    /// The shortest call whose value `is_wanted` accepts, and that value.
    fn shortest_call(&self, is_wanted: impl Fn(&Value, &Observation) -> bool) -> Option<(&str, Value)> {
        let mut found = Vec::new();
        for observation in &self.explored.observations {
            let result = &observation.result;
            if result.outcome == QuickOutcome::Passed
                && result.kind.as_deref() != Some("iterator")
                && let Some(value) = result.value.as_deref().and_then(Value::parse)
                && is_wanted(&value, observation)
            {
                found.push((call_of(observation), value));
            }
        }
        found.into_iter().min_by_key(|(call, _)| call.len())
    }

    /// What the function is marked to return, and how that is written.
    fn annotation(&self) -> (Annotation, &str) {
        let index = self.run.index();
        let written = index.scopes[self.function.scope].function.and_then(|def| def.returns.as_deref());
        (Annotation::of(written), written.map_or("", |expression| index.module.slice(expression)))
    }

    fn own_cases(&self) -> impl Iterator<Item = usize> {
        self.run.positions().filter(|at| self.run.target(*at).as_deref() == Some(self.function.name))
    }

    fn exceptions_never_raised(&self) -> Vec<Note> {
        let Explored { observations, examples, tried, .. } = self.explored;
        if examples.is_empty()
            && observations.iter().all(|observation| observation.chosen.outcome != RunOutcome::Returns)
        {
            return Vec::new();
        }
        let mut notes = Vec::new();
        for exception in self.function.documented_exceptions() {
            // Inputs of the wrong type are not tried, and only those would raise a TypeError.
            let is_in_reach = exception != "TypeError" || !self.run.index().mentions(&["TypeError"]);
            if is_in_reach && !self.was_raised(exception) {
                notes.push(self.note(msg!(
                    "note-never-raised",
                    function = self.function.name,
                    exception,
                    tried = *tried
                )));
            }
        }
        notes
    }

    fn was_raised(&self, exception: &str) -> bool {
        let (run, path, statement) = (self.run, self.run.program_path(), format!("raise {exception}"));
        let by_a_case = |at: usize| {
            let mut lines = run.details(at).into_iter().flat_map(|details| &details.lines);
            run.cases[at].expected_exception() == Some(exception)
                || lines.any(|(file, line)| *file == path && run.program.module().line(*line).contains(&statement))
        };
        let observations = self.explored.observations.iter();
        let mut errors = observations.filter_map(|observation| observation.result.details.as_ref()?.error.as_ref());
        errors.any(|error| error.kind == exception || exception == "Exception") || self.own_cases().any(by_a_case)
    }

    fn missing_return(&self) -> Option<Note> {
        let (run, index, function) = (self.run, self.run.index(), self.function);
        let (annotation, written) = self.annotation();
        let expects_none = |at: usize| {
            run.cases[at].is_evidence()
                && run.details(at).is_some_and(|details| details.expected.as_deref() == Some("None"))
        };
        let allows_none = !written.is_empty() && annotation.admits(&Value::None) && annotation != Annotation::Any
            || words(function.docstring).any(|word| word == "None")
            || self.own_cases().any(expects_none);
        if allows_none || !function.returns_value || function.is_generator {
            return None;
        }
        let mut return_lines = Vec::new();
        for statement in index.statements_in(function.scope) {
            if statement.scope == function.scope && statement.node.is_return_stmt() {
                return_lines.extend(index.module.lines_of(statement.node));
            }
        }
        let (call, _) = self.shortest_call(|value, observation| {
            *value == Value::None && !observation.result.lines.iter().any(|line| return_lines.contains(line))
        })?;
        Some(self.note(msg!("note-no-return", call = shown(call))))
    }

    fn result_of_another_type(&self, none_is_noted: bool) -> Option<Note> {
        let (annotation, written) = self.annotation();
        let (call, value) =
            self.shortest_call(|value, _| !(annotation.admits(value) || none_is_noted && *value == Value::None))?;
        Some(self.note(msg!(
            "note-other-type",
            call = shown(call),
            value = shown(&value.to_string()),
            annotation = written
        )))
    }

    fn changed_default(&self, evaluator: &mut Evaluator) -> Result<Option<Note>, Error> {
        let Some((position, slot)) = self.explored.target.slots.iter().enumerate().find(|(_, slot)| {
            let is_mutable = matches!(slot.default, Some(Value::List(_) | Value::Dict(_) | Value::Set(_)));
            is_mutable && is_changed(self.run.index(), self.function, &slot.name)
        }) else {
            return Ok(None);
        };
        let uses_default = |observation: &&Observation| {
            observation.chosen.outcome == RunOutcome::Returns
                && observation.chosen.input.get(position) == slot.default.as_ref()
        };
        let Some(call) = self.explored.observations.iter().find(uses_default).map(call_of) else { return Ok(None) };
        let twice = Subject::Call { call: format!("[repr({call}), repr({call})]") };
        let results = evaluator.run(&[twice], DETAILED)?.remove(0).value.as_deref().and_then(Value::parse);
        match results.as_ref().and_then(Value::items) {
            Some([Value::Str(first), Value::Str(second)]) if first != second => {
                let (call, first, second) = (shown(call), shown(first), shown(second));
                Ok(Some(self.note(msg!("note-changed-default", call, first, second, parameter = &slot.name))))
            }
            _ => Ok(None),
        }
    }

    fn crash(&self, is_open: &dyn Fn(&Observation) -> bool) -> Option<Note> {
        // Without examples there are questions instead, and the types are only a guess.
        if self.explored.examples.is_empty() {
            return None;
        }
        let failed = self.explored.observations.iter().filter(|observation| {
            let has_failed =
                observation.chosen.outcome >= RunOutcome::Crashes && observation.result.outcome != QuickOutcome::Passed;
            has_failed && !observation.reaches_outside && is_open(observation)
        });
        let shortest = failed.min_by_key(|observation| call_of(observation).len())?;
        let call = shown(call_of(shortest));
        let Some(error) = shortest.result.details.as_ref().and_then(|details| details.error.as_ref()) else {
            return Some(self.note(msg!("note-call-does-not-finish", call)));
        };
        let line = self.run.original_line(error.line_in(&self.run.program_path())?);
        Some(Note::new(msg!("note-call-crashes", call, line, crash = describe_crash(error)), Some(line)))
    }
}

fn is_changed(index: &Index, function: &Function, name: &str) -> bool {
    let mut updates =
        index.statements_in(function.scope).iter().filter_map(|statement| statement.node.as_aug_assign_stmt());
    index.expressions_in(function.scope).iter().any(|expression| changed_in_place(expression.node) == Some(name))
        || updates.any(|update| index.module.slice(&*update.target) == name)
}

fn call_of(observation: &Observation) -> &str {
    observation.chosen.subject.call().unwrap_or_default()
}

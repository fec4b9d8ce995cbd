//! Fits a call and its result.

use ruff_text_size::Ranged;
use testpilot_python::standard::is_builtin;
use testpilot_python::{self as python, Index, Module, name_of, quoted};

use super::{Binder, Binding, Name, Reading};
use crate::code;
use crate::cues::{self, Cue};
use crate::earlier::steps_needed_by;
use crate::example::{Call, Example, Link, Stated};

impl Binder<'_> {
    pub(super) fn call(&self, example: &Example, call: &Call) -> Binding {
        let program = self.program;
        let written = &self.without_module(&call.code, &call.earlier);
        let set_ups = self.set_ups(example, call);
        let setup = &set_ups[0].steps;
        let Some((code, has_bare_words)) = self.with_values(written, setup) else {
            return Binding::refused(example, "its arguments are not values");
        };
        if has_bare_words && call.result.link == Link::Holds {
            return Binding::refused(example, "it states a rule about a variable");
        }
        // In "the area() function raises…", the brackets only show that it is a function.
        let named = code.strip_suffix("()").and_then(|name| program.function(name));
        let rest = self.spec.document.text[example.span.clone()].split_once("()").map_or("", |(_, rest)| rest);
        let rest = rest.trim_start_matches(['`', ' ']);
        if named.is_some_and(|it| it.required > 0)
            && (cues::starts_with(rest, Cue::Definition) || rest.starts_with("to "))
        {
            return Binding::refused(example, "it only names the function");
        }
        // A program with state runs earlier calls that say nothing of what this one is about.
        let stands_alone = steps_needed_by(&call.code, &call.earlier).is_empty();
        let before = if stands_alone { String::new() } else { setup.join("\n") };
        let names = code::free_names(&[before, code.clone()].join("\n"));
        let name = python::words(&code).next().unwrap_or_default();
        let is_own = names.iter().map(String::as_str).chain([name]).any(|name| program.has_definition(name));
        let is_guess = has_bare_words || call.result.is_bare;
        // In running text, `f(2) = 3` is mathematics.
        let is_formula = || {
            let text = &self.spec.document.text[example.span.clone()];
            text.contains(") = ") || text.contains(")=") && !text.contains(")==") && !text.contains(")=>")
        };
        let is_respelt = |name: &String| matches!(self.name(example, name), Name::Respelt(_));
        let is_asked_for = names.iter().any(|name| self.spec.outline.asks_for(name) || is_respelt(name));
        if !is_own
            && (is_guess
                || code.ends_with("()") && stands_alone && !self.own_tasks.contains(&example.task)
                || names.is_empty()
                || !is_asked_for && is_formula()
                || self.spec.is_in_program && !names.iter().any(is_respelt))
        {
            let readings = self.under_another_name(&code, &names, &call.result);
            if readings.is_empty() {
                return Binding::refused(example, "it calls nothing that the program defines or should define");
            }
            return readings.into();
        }
        let Some((code, is_doubtful)) = self.fitted(example, &code, &names) else {
            return Binding::refused(example, "it needs a name that belongs to another task or a lesson");
        };
        // Code in another language, or a step of the working, is no call of something to write.
        if is_doubtful && !is_asked_for && !is_own && crate::case::literal_call(&code).is_none() {
            return Binding::refused(example, "it has no values, and calls nothing that is asked for");
        }
        let renamed = if is_doubtful { self.under_another_name(&code, &names, &call.result) } else { Vec::new() };
        if !renamed.is_empty() {
            return renamed.into();
        }
        let mut readings = Vec::new();
        for set_up in &set_ups {
            let respelt = |step: &String| self.fitted(example, step, &code::free_names(step)).map(|(step, _)| step);
            let steps: Vec<_> = set_up.steps.iter().map(|step| respelt(step).unwrap_or_else(|| step.clone())).collect();
            readings.extend(self.results(&steps, &code, &call.result).into_iter().map(|reading| Reading {
                is_guess: reading.is_guess || is_guess || is_doubtful || set_up.is_guess,
                is_partial: reading.is_partial || set_up.is_partial,
                ..reading
            }));
        }
        Binding { resumes: set_ups[0].resumes, ..readings.into() }
    }

    /// Where the examples name one function that is not asked for by name, and the program has one.
    fn under_another_name(&self, code: &str, names: &[String], result: &Stated) -> Vec<Reading> {
        let mut public = self.program.functions.iter().filter(|it| it.needs_evidence() && !it.is_method());
        let (Some(function), None, [name]) = (public.next(), public.next(), names) else { return Vec::new() };
        let count = crate::case::literal_call(code).map(|(_, values)| values.len());
        let fits = count.is_some_and(|count| (function.required..=function.parameters.len()).contains(&count));
        // `O(1)` says how fast something is.
        // On a sheet, a script's helper need not be the function that another task names.
        if !fits
            || self.spec.outline.has_several_tasks() && self.program.prompts.reads
            || name == "O"
            || self.wanted.len() > 1
            || self.spec.outline.shows(name)
            || self.spec.outline.asks_for(name)
        {
            return Vec::new();
        }
        let readings = self.results(&[], &code::renamed(code, name, function.name), result);
        readings.into_iter().map(|reading| Reading { is_guess: true, ..reading }).collect()
    }

    /// The call as Python, and whether bare words had to be taken as strings. None if it is a formula such as `f(n)`.
    fn with_values(&self, code: &str, setup: &[String]) -> Option<(String, bool)> {
        let program = self.program;
        let (module, before) = (Module::new(code), Module::new(setup.join("\n")));
        let (index, set_up) = (Index::new(&module), Index::new(&before));
        let parameters =
            program.target_in(code).and_then(|name| program.function(&name)).map_or(&[][..], |it| &it.parameters);
        let is_module = |it: &python::ExprNode| {
            name_of(it.node).is_some_and(code::is_standard_module) && it.parent.is_some_and(|it| it.is_attribute_expr())
        };
        let mut splices = Vec::new();
        for expression in &index.expressions {
            let Some(name) = name_of(expression.node) else { continue };
            let is_called = expression
                .parent
                .and_then(|it| it.as_call_expr())
                .is_some_and(|call| std::ptr::eq(&*call.func, expression.node));
            if expression.inner_variables.contains(&name) || set_up.scopes[0].bound.contains(name) || is_called {
                continue;
            }
            if parameters.contains(&name) || program.has_variable(name) {
                return None;
            }
            if !program.defines(name) && !is_builtin(name) && !is_module(expression) {
                expression.parent.filter(|parent| parent.is_call_expr())?;
                splices.push((expression.node.range(), quoted(name)));
            }
        }
        Some((python::spliced(code, &splices), !splices.is_empty()))
    }
}

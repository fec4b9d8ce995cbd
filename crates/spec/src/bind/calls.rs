//! Fits a call and its result.

use lazy_regex::regex;
use ruff_text_size::Ranged;
use testpilot_python::standard::is_builtin;
use testpilot_python::{self as python, Function, Index, Module, Value, name_of, quoted};

use super::{Binder, Binding, Name, Reading};
use crate::case::{CaseBody, Expectation, tidy};
use crate::code;
use crate::cues::{self, Cue, Words};
use crate::earlier::steps_needed_by;
use crate::example::{Call, Example, Form, Link, Stated};
use crate::literal::amount;

impl Binder<'_> {
    pub(super) fn call(&self, example: &Example, call: &Call) -> Binding {
        let program = self.program;
        let written = match call.code.strip_prefix(&format!("{}.", program.stem())) {
            Some(rest) if !program.defines(program.stem()) => rest,
            _ => &call.code,
        };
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

    /// The ways in which a stated result may come out of a call.
    pub(super) fn results(&self, setup: &[String], code: &str, result: &Stated) -> Vec<Reading> {
        let (program, terms) = (self.program, &self.spec.terms);
        let parsed = python::parse_expression(code);
        let printed_call =
            parsed.as_ref().and_then(|it| python::call_of(it.expr(), "print")).and_then(|arguments| match arguments {
                [only] if !code.contains("sep=") && !code.contains("end=") => Some(python::slice(code, only)),
                _ => None,
            });
        let is_print = code.starts_with("print(");
        let call = printed_call.unwrap_or(code);
        let lacking = python::words(call).next().filter(|name| call[name.len()..].starts_with('(') && !is_print);
        let target = program.target_in(call).or_else(|| self.method_in(call)).or(lacking.map(str::to_owned));
        let function = target.as_deref().and_then(|name| program.function(name));
        let reading = |call: &str, expect| {
            let body = CaseBody::Call { setup: setup.to_vec(), call: call.to_owned(), expect };
            Reading::new(body, target.clone(), &result.written)
        };
        let value = || Expectation::Value(result.value.clone());
        let gives_nothing = function.is_some_and(|it| !it.returns_value && !it.is_generator) && result.value != "None";
        let mut readings = match result.link {
            Link::Raises => return vec![reading(call, Expectation::Raises(result.value.clone()))],
            Link::Holds => return vec![reading(call, Expectation::Holds)],
            _ if is_print && (printed_call.is_none() || result.is_bare) => vec![reading(code, printed(&result.value))],
            _ if is_print => vec![reading(call, value()), reading(code, printed(&result.value))],
            // A sentence lists what is printed, however that is laid out.
            Link::Prints
                if let (Some(Value::Tuple(items)), false) =
                    (Value::parse(&result.value), result.written.starts_with('(')) =>
            {
                let items: Vec<_> = items.iter().map(|item| crate::literal::unquoted(&item.to_string())).collect();
                let layouts = [result.written.clone(), items.join("\n"), items.join(" ")];
                layouts.map(|text| Reading { is_guess: true, ..reading(call, Expectation::Prints(text)) }).into()
            }
            Link::Prints => vec![reading(call, printed(&result.value))],
            Link::Returns if !(gives_nothing && terms.in_place) => vec![reading(call, value())],
            _ => vec![reading(call, self.result_of(function.filter(|_| gives_nothing), &result.value))],
        };
        // After an arrow, a part of a text may have no quotes, even if it is all digits.
        let has_it =
            |it: &Value| matches!(it, Value::Str(text) if text.contains(&result.written) && *text != result.written);
        let arguments = crate::case::literal_call(call).map_or(Vec::new(), |(_, values)| values);
        if result.link == Link::Sign
            && result.written.len() > 2
            && result.written.parse::<u64>().is_ok()
            && arguments.iter().any(has_it)
        {
            let is_partial = terms.speaks_of_numbers;
            readings.push(Reading { is_partial, ..reading(call, Expectation::Value(quoted(&result.written))) });
        }
        // Without its quotes, `1/2` may be a text, and so may `7` beside `Fizz`. An amount may be a number.
        let may_be_text = regex!(r"^[0-9]+[-+/][0-9]+$").is_match(&result.written)
            || function.is_some_and(|it| self.unquoted.contains(it.name)) && result.written.parse::<f64>().is_ok();
        readings.extend(may_be_text.then(|| reading(call, Expectation::Value(quoted(&result.written)))));
        if result.link == Link::Sign {
            // It may show an object as `print` does, one part of a printed line, or only that the call fails.
            let has_own_text =
                program.functions.iter().any(|it| it.name.ends_with("__str__") || it.name.ends_with("__repr__"));
            if has_own_text && !is_print && result.written.starts_with(['(', '[', '{']) {
                readings.push(reading(&format!("print({call})"), Expectation::Prints(result.written.clone())));
            }
            readings.extend(worked_out_part(code).map(|part| reading(&part, value())));
            if result.is_bare && cues::is(result.written.trim_end_matches('!'), Cue::Error) {
                readings.push(reading(call, Expectation::Raises("Exception".to_owned())));
            }
            if result.is_bare && gives_nothing && function.is_some_and(|it| it.prints) && !terms.speaks_of_returning {
                readings.push(reading(call, printed(&result.value)));
            }
        }
        if let Some(number) = amount(&result.written).filter(|_| !is_print && !gives_nothing) {
            if function.is_some_and(|it| !self.spells_text(it)) {
                return vec![reading(call, Expectation::Value(number))];
            }
            readings.push(reading(call, Expectation::Value(number)));
        }
        // An arrow does not say that the result is returned, and this function leaves something in a global.
        if result.link == Link::Sign && gives_nothing && !terms.speaks_of_returning && self.changes_a_global(function) {
            readings.iter_mut().for_each(|reading| reading.is_guess = true);
        }
        if result.is_bare && function.is_some_and(|it| !self.may_give_text(it)) {
            return Vec::new();
        }
        // "The output is 6" does not say that a function must print it, unless the task never speaks of returning.
        if result.link == Link::Prints && function.is_some_and(|it| it.returns_value) && terms.speaks_of_returning {
            readings.push(reading(call, value()));
        }
        readings
    }

    fn changes_a_global(&self, function: Option<&Function>) -> bool {
        let (index, Some(function)) = (self.program.index, function) else { return false };
        let is_global = |expression: &python::ExprNode| {
            python::changed_in_place(expression.node)
                .is_some_and(|name| index.scope_binding(expression, name) == Some(0))
        };
        !index.scopes[function.scope].shared.is_empty() || index.expressions_in(function.scope).iter().any(is_global)
    }

    /// Whether the text, or its paragraph about this function, says to return and not to print.
    pub(super) fn must_return(&self, function: &Function) -> bool {
        let terms = &self.spec.terms;
        if !terms.speaks_of_returning || !terms.speaks_of_printing {
            return terms.speaks_of_returning;
        }
        let about = self.words_about(function);
        about.has(Cue::Returns) && !about.has(Cue::Prints)
    }

    /// The paragraphs that name it.
    fn words_about(&self, function: &Function) -> Words {
        let name = function.name.rsplit('.').next().unwrap_or(function.name);
        let paragraphs = self.spec.document.text.split("\n\n").filter(|text| !text.contains(">>>"));
        let about: Vec<_> = paragraphs.filter(|text| python::words(text).any(|word| word == name)).collect();
        Words::of(&about.join("\n"))
    }

    /// The method that the code calls last, if only one class has one of that name.
    fn method_in(&self, code: &str) -> Option<String> {
        let parsed = python::parse_expression(code)?;
        let suffix = format!(".{}", python::callee(parsed.expr())?);
        let mut methods = self.program.functions.iter().filter(|it| it.name.ends_with(&suffix));
        methods.next().filter(|_| methods.next().is_none()).map(|it| it.name.to_owned())
    }

    fn may_give_text(&self, function: &Function) -> bool {
        function.prints && !function.returns_value
            || self.spells_text(function)
            || !self.spec.is_in_program && function.returns_value
    }

    fn spells_text(&self, function: &Function) -> bool {
        let index = self.program.index;
        let returned = index.statements_in(function.scope).iter().filter(|it| it.node.is_return_stmt());
        let mut expressions = returned.flat_map(|statement| index.expressions_of(statement));
        expressions.any(|expression| expression.node.is_string_literal_expr() || expression.node.is_f_string_expr())
    }

    /// How a result comes out of a function that returns nothing: what is written about the function decides.
    fn result_of(&self, function: Option<&Function>, value: &str) -> Expectation {
        let Some(function) = function else { return Expectation::Value(value.to_owned()) };
        let (index, terms) = (self.program.index, &self.spec.terms);
        let about = Words::of(&format!("{} {}", function.name, function.docstring));
        let is_asked_to_print = || {
            let asked = self.words_about(function);
            asked.has(Cue::Prints) && !asked.has(Cue::Returns)
        };
        let returns = about.has(Cue::Returns) || terms.speaks_of_returning && !(function.prints && is_asked_to_print());
        let changes_argument = index.expressions_in(function.scope).iter().any(|expression| {
            python::changed_in_place(expression.node).is_some_and(|name| function.parameters.first() == Some(&name))
        });
        let is_in_place = about.has(Cue::InPlace) || terms.in_place || changes_argument && !returns;
        let is_several_lines = value.contains("\\n") && value.starts_with(['\'', '"']);
        // Doctests beside it would accept a printed result.
        let has_sessions = self.spec.examples.iter().any(|example| matches!(example.form, Form::Step(_)));
        let is_to_print =
            about.has(Cue::Prints) || terms.speaks_of_printing || !self.spec.is_in_program || has_sessions;
        if function.prints && (is_several_lines || is_to_print && !returns) {
            printed(value)
        } else if value.starts_with(['[', '{']) && is_in_place {
            Expectation::Argument(value.to_owned())
        } else {
            Expectation::Value(value.to_owned())
        }
    }
}

/// For a task that allows any order: the reading with both sides sorted.
pub(super) fn in_any_order(reading: &Reading) -> Vec<Reading> {
    let CaseBody::Call { setup, call, expect: Expectation::Value(value) } = &reading.body else { return Vec::new() };
    let through = |pattern: &str, is_partial: bool| {
        let (call, expect) = (pattern.replace('@', call), Expectation::Value(pattern.replace('@', value)));
        let body = CaseBody::Call { setup: setup.clone(), call, expect };
        Reading { body, is_partial: is_partial || reading.is_partial, is_in_any_order: true, ..reading.clone() }
    };
    match Value::parse(value) {
        Some(Value::List(items) | Value::Tuple(items)) if !items.is_empty() => {
            let is_nested = items.iter().all(|item| item.items().is_some());
            let nested = is_nested.then(|| through("sorted(map(sorted, @))", true));
            [through("sorted(@, key=repr)", false)].into_iter().chain(nested).collect()
        }
        Some(Value::Dict(items)) if items.iter().all(|(_, value)| matches!(value, Value::List(_))) => {
            vec![through("{key: sorted(items, key=repr) for key, items in @.items()}", false)]
        }
        _ => Vec::new(),
    }
}

/// The one expression among the words of `print("Total:", f(2))` or `print(f"Total: {f(2)}")`.
fn worked_out_part(code: &str) -> Option<String> {
    let parsed = python::parse_expression(code)?;
    let arguments = python::call_of(parsed.expr(), "print")?;
    let mut parts = Vec::new();
    for argument in arguments.iter().filter(|it| !it.is_string_literal_expr()) {
        match argument.as_f_string_expr() {
            Some(text) => {
                parts.extend(text.value.elements().filter_map(|it| Some(&*it.as_interpolation()?.expression)))
            }
            None => parts.extend((arguments.len() > 1).then_some(argument)),
        }
    }
    let [only] = parts[..] else { return None };
    Some(python::slice(code, only).to_owned())
}

fn printed(value: &str) -> Expectation {
    Expectation::Prints(match Value::parse(value) {
        Some(Value::Str(text)) => tidy(&text),
        Some(other) => other.to_string(),
        None => value.to_owned(),
    })
}

//! Turns a file's entries into cases for one program, each with the rank that its author has.

use indexmap::IndexMap;

use super::CaseFile;
use super::entry::{Action, Author, Entry, compared_with_result};
use super::errors::CaseLocation;
use super::json::Json;
use crate::cases::{Case, CaseBody, Expectation};
use crate::project::Project;
use crate::source::file_name;
use testpilot_python::standard::{is_builtin, nearest_name};
use testpilot_python::{self as python, Function, Index, Module, listed};
use testpilot_report::{Argument, CaseKind, Error, Evidence, Message, Origin, msg};

/// Modules that an assertion can use without an import.
const MODULES: [&str; 3] = ["math", "pytest", "re"];

struct Importer<'a> {
    file: &'a CaseFile,
    project: &'a Project,
    index: &'a Index<'a>,
    functions: Vec<Function<'a>>,
    /// One file marks many programs, so a name that does not fit is no fault of the file's.
    is_for_a_class: bool,
}

impl CaseFile {
    /// One for each entry. None for an entry that checks nothing.
    pub(crate) fn cases_for(
        &self,
        project: &Project,
        index: &Index,
        is_for_a_class: bool,
    ) -> Result<Vec<Option<Case>>, Error> {
        let importer = Importer { file: self, project, index, functions: index.functions(), is_for_a_class };
        self.entries.iter().map(|entry| importer.case(entry)).collect()
    }
}

impl Importer<'_> {
    fn error(&self, entry: &Entry, field: &str, cause: Message) -> Error {
        CaseLocation { file: &self.file.name, id: &entry.id }.error(field, cause)
    }

    fn case(&self, entry: &Entry) -> Result<Option<Case>, Error> {
        let function = self.function(entry);
        let target = function.map(|it| it.name.to_owned()).or(entry.target.clone());
        let body = match &entry.action {
            Action::Script(sample) => Some(CaseBody::Script(sample.clone())),
            Action::Code { setup, call } => checked(entry, setup.clone(), call.clone()),
            Action::Function { setup, instance, inputs } => {
                // An input that an assertion speaks of gets a name, and the call is given that very object.
                let is_used = |name: &str| entry.assertions.iter().any(|it| python::words(it).any(|word| word == name));
                let (mut setup, mut arguments) = (setup.clone(), inputs.clone());
                for (name, code) in
                    arguments.iter_mut().filter(|(name, _)| is_used(name) && Some(*name) != entry.target.as_ref())
                {
                    setup.push(format!("{name} = {}", std::mem::replace(code, name.clone())));
                }
                let call = self.call(entry, function, instance.as_deref(), &arguments)?;
                let awaits = function.is_some_and(|it| it.is_async) && !entry.assertions.is_empty();
                checked(entry, setup, if awaits { format!("asyncio.run({call})") } else { call })
            }
        };
        if let (Some(CaseBody::Call { setup, call, .. }), Author::User) = (&body, entry.author) {
            self.check_names(entry, &format!("{}\n({call})", setup.join("\n")))?;
        }
        Ok(body.map(|body| {
            let mut case = Case::new(
                body,
                target,
                Evidence { origin: Origin::Recorded, file: None, line: None, quote: String::new() },
            );
            (case.evidence, case.unverified) = self.evidence(entry, &case);
            Case { id: entry.id.clone(), stated_kind: Some(entry.kind), ..case }
        }))
    }

    /// A slip in a case that is evidence would blame the code, or pass it unchecked.
    fn check_names(&self, entry: &Entry, code: &str) -> Result<(), Error> {
        let field_with = |name: &str| {
            let mut fields = entry.written.as_object().into_iter().flatten().rev();
            let has_it = |(field, it): &(&String, &Json)| {
                *field != "description" && python::words(&it.laid_out(0)).any(|word| word == name)
            };
            fields.find(has_it).map_or("call", |(field, _)| field)
        };
        let module = Module::new(code);
        let own = Index::new(&module);
        for expression in &own.expressions {
            let Some(name) = python::name_of(expression.node) else { continue };
            let is_called = expression.parent.and_then(python::callee) == Some(name);
            let is_programs = self.index.scopes[0].bound.contains(name)
                || self.index.has_star_import
                || is_called && self.is_for_a_class;
            let is_own = own.scope_binding(expression, name).is_some() || expression.inner_variables.contains(&name);
            if !(is_programs || is_own || is_builtin(name) || name == "asyncio" || !self.index.module.is_valid()) {
                let cause = match nearest_name(name, own.scopes[0].variables.iter().copied()) {
                    Some(nearest) => msg!("case-file-misspelt-name", name, nearest),
                    None => msg!("case-file-unknown-name", name),
                };
                return Err(self.error(entry, field_with(name), cause));
            }
        }
        let is_about_the_call = |text: &String| {
            python::words(text).any(|word| {
                own.scopes[0].variables.contains(&word) || word == "result" || self.index.scopes[0].bound.contains(word)
            })
        };
        if entry.expected.is_none() && !entry.assertions.iter().any(is_about_the_call) {
            return Err(self.error(entry, "assertions", msg!("case-file-assertions-check-nothing")));
        }
        Ok(())
    }

    /// The name may have the module's before it, or lack its class's.
    fn function(&self, entry: &Entry) -> Option<&Function<'_>> {
        let target = entry.target.as_deref()?;
        let named = |name: &str| self.functions.iter().rfind(|it| it.name == name);
        named(target)
            .or_else(|| named(target.strip_prefix(self.project.stem())?.strip_prefix('.')?))
            .or_else(|| self.functions.iter().find(|it| it.name.ends_with(&format!(".{target}"))))
    }

    fn call(
        &self,
        entry: &Entry,
        function: Option<&Function>,
        instance: Option<&str>,
        inputs: &IndexMap<String, String>,
    ) -> Result<String, Error> {
        let target = entry.target.as_deref().unwrap_or_default();
        let Some(function) = function else {
            let constructor = self.functions.iter().find(|it| it.name == format!("{target}.__init__"));
            if self.is_for_a_class || self.index.scopes[0].bound.contains(target) || !self.index.module.is_valid() {
                let arguments =
                    constructor.map_or(Ok(listed(inputs.values())), |it| self.arguments(entry, it, inputs))?;
                return Ok(format!("{target}({arguments})"));
            }
            let program = &self.project.name;
            let cause = match nearest_name(target, self.functions.iter().map(|it| it.name)) {
                Some(nearest) => msg!("case-file-misspelt-function", program, name = target, nearest),
                None => msg!("case-file-unknown-function", program, name = target),
            };
            return Err(self.error(entry, "target", cause));
        };
        let Some((class, method)) = function.name.rsplit_once('.') else {
            return Ok(format!("{}({})", function.name, self.arguments(entry, function, inputs)?));
        };
        let mut own = inputs.clone();
        own.shift_remove("self");
        if method == "__init__" {
            return Ok(format!("{class}({})", self.arguments(entry, function, &own)?));
        }
        // Without an `instance`, the inputs that only `__init__` takes make one.
        let constructor = self.functions.iter().find(|it| it.name == format!("{class}.__init__") && instance.is_none());
        let makes_it = |name: &str| {
            constructor.is_some_and(|it| it.parameters.contains(&name)) && !function.parameters.contains(&name)
        };
        let (made_with, own): (IndexMap<_, _>, _) = own.into_iter().partition(|(name, _)| makes_it(name));
        let needed =
            constructor.and_then(|it| it.parameters[..it.required].iter().find(|name| !made_with.contains_key(**name)));
        if let (Some(name), Author::User) = (needed, entry.author) {
            return Err(self.error(entry, "instance", msg!("case-file-instance-missing", class, name = *name)));
        }
        let made = format!("{class}({})", listed(made_with.iter().map(|(name, code)| format!("{name}={code}"))));
        Ok(format!("{}.{method}({})", instance.unwrap_or(&made), self.arguments(entry, function, &own)?))
    }

    /// In order as far as none is left out, and by name from there.
    fn arguments(
        &self,
        entry: &Entry,
        function: &Function,
        inputs: &IndexMap<String, String>,
    ) -> Result<String, Error> {
        let Some(signature) = self.index.scopes[function.scope].function.map(|def| &def.parameters) else {
            return Ok(String::new());
        };
        let spread = signature.vararg.as_ref().map(|it| (it.name.as_str(), "*"));
        let spread: Vec<_> =
            spread.into_iter().chain(signature.kwarg.as_ref().map(|it| (it.name.as_str(), "**"))).collect();
        let takes = |name: &str| signature.includes(name) || signature.kwarg.is_some() && python::is_name(name);
        let unknown = inputs.keys().find(|name| !takes(name));
        let missing = function.parameters[..function.required].iter().find(|name| !inputs.contains_key(**name));
        let parameters = Argument::list(function.parameters.iter().map(|name| format!("`{name}`")));
        match (unknown, missing) {
            (Some(_), _) | (_, Some(_)) if self.is_for_a_class => return Ok(listed(inputs.values())),
            (Some(name), _)
                if entry.author >= Author::Model && entry.kind == CaseKind::Exception && python::is_name(name) => {}
            (Some(name), _) => {
                let cause = msg!("case-file-unknown-parameter", function = function.name, name, parameters);
                return Err(self.error(entry, "inputs", cause));
            }
            (_, Some(name)) if entry.kind != CaseKind::Exception => {
                let cause = msg!("case-file-argument-missing", function = function.name, name = *name, parameters);
                return Err(self.error(entry, "inputs", cause));
            }
            _ => {}
        }
        let in_order: Vec<_> = function.parameters.iter().map_while(|name| inputs.get_key_value(*name)).collect();
        let rest = inputs.iter().filter(|it| !in_order.contains(it)).map(|(name, code)| {
            spread
                .iter()
                .find(|it| it.0 == name)
                .map_or(format!("{name}={code}"), |(_, stars)| format!("{stars}{code}"))
        });
        Ok(listed(in_order.iter().map(|(_, code)| (*code).clone()).chain(rest)))
    }

    /// The evidence, and whether it is unverified.
    fn evidence(&self, entry: &Entry, case: &Case) -> (Evidence, bool) {
        let file = Some(file_name(self.file.name.as_ref()));
        let quote = format!("{} → {}", case.title(), case.expected().unwrap_or_default()).chars().take(400).collect();
        let in_the_file = |origin| Evidence { origin, file, line: None, quote };
        match (entry.author, &entry.source) {
            (Author::User, _) => (in_the_file(Origin::GivenTest), false),
            (Author::Source, Some(source)) if self.still_holds(source) => (source.clone(), false),
            (Author::Model, _) | (Author::Source, Some(Evidence { origin: Origin::Model, .. })) => {
                (in_the_file(Origin::Model), true)
            }
            _ => (in_the_file(Origin::Recorded), true),
        }
    }

    /// What rests on the program's own words, or on a model's reading, counts only while those words are there.
    fn still_holds(&self, source: &Evidence) -> bool {
        let squeezed = |text: &str| text.split_whitespace().collect::<String>();
        let texts = [self.project.source.text()].into_iter().chain(self.project.spec.iter().map(|it| it.text.as_str()));
        let quote = squeezed(&source.quote);
        match source.origin {
            Origin::Example | Origin::Assert | Origin::Model => {
                source.line.is_some() && !quote.is_empty() && texts.map(squeezed).any(|text| text.contains(&quote))
            }
            _ => true,
        }
    }
}

/// A lone `result == 5` is an expected value like any other.
fn checked(entry: &Entry, mut setup: Vec<String>, call: String) -> Option<CaseBody> {
    let expect = match (&entry.expected, &entry.assertions[..]) {
        (None, []) => return None,
        (Some(expect), []) => expect.clone(),
        (None, [only]) if only == "result" => Expectation::Holds,
        (None, [only]) if let Some(value) = compared_with_result(only) => Expectation::Value(value),
        (expected, assertions) => {
            let used = |name: &&str| assertions.iter().any(|it| it.contains(&format!("{name}.")));
            setup.splice(0..0, MODULES.into_iter().filter(used).map(|name| format!("import {name}")));
            setup.push(format!("result = {call}"));
            let equal = expected.iter().map(|it| format!("result == {}", it.shown()));
            let all: Vec<_> = equal.chain(assertions.iter().cloned()).collect();
            let call = if let [only] = &all[..] { only.clone() } else { format!("({})", all.join(") and (")) };
            return Some(CaseBody::Call { setup, call, expect: Expectation::Holds });
        }
    };
    Some(CaseBody::Call { setup, call, expect })
}

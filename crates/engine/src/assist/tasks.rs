//! Which functions and classes a model is asked about, and which words stand as the specification of each.

use std::collections::HashSet;

use ruff_python_ast::Stmt;
use testpilot_python::{self as python, Index, Module, name_of};
use testpilot_report::{Origin, Outcome, Reply, Subject, Trust};

use crate::context::Context;
use crate::diagnose::CaseVerdict;
use crate::explore::{example_arguments, search_in_function, search_in_script};
use crate::input_search::InputSearch;
use crate::model::{CodeView, Outline, Passage, Task};
use crate::repair::is_about;
use crate::snapshot::Snapshot;

pub const MAX_TARGETS: usize = 25;
/// In one request, where a class or the script counts twice. More would not fit a free tier's minute.
const MAX_WEIGHT: usize = 4;
const MAX_GIVEN_TESTS: usize = 3;
const MAX_KNOWN_INPUTS: usize = 12;
const MAX_EXAMPLE_CHARS: usize = 500;

/// A function or class, or with None the script; and the passages about it.
pub type Described = (Option<String>, Vec<Passage>);

/// Where the assignment speaks of something, the student's own words about it are not shown.
pub fn specified_tasks(context: &Context, snapshot: &Snapshot) -> Vec<Task> {
    let (project, run, index) = (context.project, &snapshot.run, snapshot.run.index());
    let examples: HashSet<_> = run.cases.iter().flat_map(|case| case.evidence.quote.lines()).map(str::trim).collect();
    let mut docstrings = Passage::docstrings(index, &project.name, &examples);
    for docstring in &mut docstrings {
        docstring.first_line = docstring.first_line.map(|line| run.original_line(line));
    }
    let given = project.spec.as_deref().map(Passage::of_assignment).or_else(|| stated_purpose(context, None));
    let overall = given.clone().or_else(|| docstrings.iter().find(|it| it.owner.is_none()).cloned());
    let names = definitions(context, index);
    let is_whole = is_tested_whole(context, index, &names);
    let is_named = |name: &str| overall.as_ref().is_some_and(|passage| names_it(&passage.text, index, name));
    let names_none = !names.iter().any(|name| is_named(name));

    let mut described: Vec<Described> = Vec::new();
    for &name in &names {
        let mut passages: Vec<_> =
            docstrings.iter().filter(|it| is_about(it.owner.as_deref(), Some(name))).cloned().collect();
        // A task may describe a function and leave its name to the student.
        let is_described = given.is_some() && names_none && !is_whole && !is_helper(index, name, false);
        if is_named(name) || is_described {
            passages.retain(|_| given.is_none());
            passages.extend(overall.clone());
        }
        passages.extend(stated_purpose(context, Some(name)));
        described.push((Some(name.to_owned()), passages));
    }
    if is_whole {
        described.push((None, overall.into_iter().collect()));
    }
    described.retain(|(_, passages)| !passages.is_empty());
    described.truncate(MAX_TARGETS);
    tasks_of(context, snapshot, described)
}

fn stated_purpose(context: &Context, function: Option<&str>) -> Option<Passage> {
    let subject = Subject::Purpose { function: function.map(str::to_owned) };
    let answer = context.request.answers.iter().rfind(|answer| answer.subject == subject)?;
    let Reply::Mean { sentence } = &answer.reply else { return None };
    Some(Passage { owner: function.map(str::to_owned), ..Passage::of_text(sentence) })
}

/// As few as they fit in, since each costs three requests.
pub fn tasks_of(context: &Context, snapshot: &Snapshot, described: Vec<Described>) -> Vec<Task> {
    let (run, project) = (&snapshot.run, context.project);
    let modules: Vec<&str> = project.siblings.values().map(String::as_str).collect();
    let outline = Outline::new(run.program.module(), &modules);
    let (mut tasks, mut weight) = (Vec::<Task>::new(), MAX_WEIGHT);
    for (target, passages) in described {
        let own = if target.as_deref().is_some_and(|name| !is_class(run.index(), name)) { 1 } else { 2 };
        if weight + own > MAX_WEIGHT {
            let outline = outline.clone();
            tasks.push(Task { targets: vec![], passages: vec![], outline, given_tests: vec![], known_inputs: vec![] });
            weight = 0;
        }
        weight += own;
        let Some(task) = tasks.last_mut() else { continue };
        add_examples(task, snapshot, target.as_deref());
        task.targets.push(target);
        for passage in passages {
            if !task.passages.contains(&passage) {
                task.passages.push(passage);
            }
        }
    }
    tasks
}

fn add_examples(task: &mut Task, snapshot: &Snapshot, target: Option<&str>) {
    let run = &snapshot.run;
    // An example that may be misread must not keep the model from testing its input.
    let is_read = |at: &usize| matches!(snapshot.verdicts[*at], CaseVerdict::Passed | CaseVerdict::CodeWrong);
    for case in run
        .positions()
        .filter(is_read)
        .filter(|at| is_about(run.target(*at).as_deref(), target))
        .map(|at| &run.cases[at])
    {
        let is_in_prose = task.known_inputs.len() < MAX_KNOWN_INPUTS
            && (case.evidence.origin == Origin::Assignment || case.doctest.is_some());
        if is_in_prose && case.input().len() <= MAX_EXAMPLE_CHARS {
            task.known_inputs.push(case.input());
        } else if case.evidence.origin == Origin::GivenTest && task.given_tests.len() < MAX_GIVEN_TESTS {
            let test = match case.expected() {
                Some(expected) => format!("{} → {expected}", case.input()),
                None => CodeView::new(&Module::new(case.source())).text(),
            };
            task.given_tests.extend(Some(test).filter(|test| test.len() <= MAX_EXAMPLE_CHARS));
        }
    }
}

/// The positions of the cases about a target that rank above a model's.
pub fn higher_evidence(snapshot: &Snapshot, target: Option<&str>) -> Vec<usize> {
    use CaseVerdict::{CodeWrong, CodeWrongIfRepairable, Passed};
    let run = &snapshot.run;
    let mut positions =
        snapshot.verdicts.positions(|verdict| matches!(verdict, Passed | CodeWrong | CodeWrongIfRepairable(_)));
    positions.retain(|at| {
        let is_own =
            if target.is_some() { is_about(run.target(*at).as_deref(), target) } else { run.cases[*at].is_script() };
        is_own && run.cases[*at].trust() > Trust::Model
    });
    positions
}

pub fn failing_cases(snapshot: &Snapshot, target: Option<&str>) -> Vec<usize> {
    let mut positions = snapshot.evidence();
    positions
        .retain(|at| snapshot.outcome(*at) == Outcome::Failed && is_about(snapshot.run.target(*at).as_deref(), target));
    positions
}

/// A search for inputs to a function or the script, steered by coverage.
pub fn search_for(snapshot: &Snapshot, target: Option<&str>) -> Option<InputSearch> {
    let Some(name) = target else { return search_in_script(&snapshot.run, &[]) };
    let (index, examples) = (snapshot.run.index(), example_arguments(snapshot));
    let function =
        index.functions().into_iter().rfind(|function| function.name == name && examples.contains_key(name))?;
    Some(search_in_function(index, &function, &examples))
}

fn names_it(text: &str, index: &Index, name: &str) -> bool {
    let forms = ["{}(", "{}（", "`{}`", "function {}", "{} function", "named {}", "called {}", "函数 {}", "函数{}"];
    let is_no_plain_word = name.contains('_') || name.contains(char::is_uppercase) || is_class(index, name);
    forms.iter().any(|form| text.contains(&form.replace("{}", name)))
        || is_no_plain_word && python::words(&text.replace(|it: char| !it.is_ascii(), " ")).any(|word| word == name)
}

fn is_class(index: &Index, name: &str) -> bool {
    index
        .module
        .body()
        .iter()
        .any(|statement| matches!(statement, Stmt::ClassDef(class) if class.name.as_str() == name))
}

/// It is tested through what calls it.
pub fn is_helper(index: &Index, name: &str, is_tested_whole: bool) -> bool {
    let mut uses = index.expressions.iter().filter(|expression| name_of(expression.node) == Some(name));
    uses.any(|expression| match index.function_name(index.scope_of(expression)) {
        Some(caller) => !is_about(Some(caller), Some(name)) && (is_tested_whole || caller != "main"),
        None => is_tested_whole,
    })
}

/// The top-level functions, and the classes that have a method.
pub fn definitions<'a>(context: &Context, index: &'a Index) -> Vec<&'a str> {
    let mut names = Vec::new();
    for function in index.functions() {
        let name = function.name.split('.').next().unwrap_or_default();
        let is_special_method =
            function.is_method() && function.name.ends_with("__") && !name.starts_with('_') && !function.is_test;
        if (function.needs_evidence() || is_special_method)
            && context.is_wanted(function.name)
            && !names.contains(&name)
        {
            names.push(name);
        }
    }
    names
}

/// Whether the model is asked about the script as a whole.
pub fn is_tested_whole(context: &Context, index: &Index, definitions: &[&str]) -> bool {
    let is_testable = index.is_script() && context.wants_whole_file() && !context.request.strict_output;
    is_testable && (index.reads_input() || definitions.is_empty())
}

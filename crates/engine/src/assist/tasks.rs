//! Which functions a model is asked about, and which words stand as the specification of each.

use std::collections::BTreeSet;

use testpilot_python::{Function, Index, Module, is_docstring, name_of};
use testpilot_report::{Choice, Error, Note, Origin, Question, Reply, Subject, msg};

use crate::context::Context;
use crate::diagnose::CaseVerdict;
use crate::findings::Findings;
use crate::model::{Assistant, ModelOptions, Passage, Task, without_comments};
use crate::phrases::target_name;
use crate::snapshot::Snapshot;
use crate::unchecked::unchecked;

const MAX_TASKS: usize = 25;

/// Where the assignment speaks of something, the student's own words about it are not shown.
pub fn specified_tasks(context: &Context, snapshot: &Snapshot, options: &ModelOptions) -> Vec<Task> {
    let (project, program) = (context.project, &snapshot.run.program);
    let module = without_comments(program.module());
    let index = Index::new(&module);
    let (functions, docstrings) = (testable(context, &index), Passage::all_in(&module, &project.name));
    let docstring = |owner: Option<&str>| {
        let found = docstrings.iter().find(|passage| passage.owner.as_deref() == owner)?;
        Some(Passage { first_line: found.first_line.map(|line| program.original_line(line)), ..found.clone() })
    };
    let overall = match &project.spec {
        Some(assignment) => Some(Passage::of_assignment(assignment)),
        None if has_docstring(&module) => docstring(None),
        None => None,
    };
    let has_assignment = project.spec.is_some();
    let is_whole = is_tested_whole(context, &index, &functions);
    let is_only_one = !is_whole && index.functions().iter().filter(|function| function.needs_evidence()).count() == 1;
    let is_named = |function: &Function| overall.as_ref().is_some_and(|passage| names(&passage.text, function.name));

    let mut tasks = Vec::new();
    for function in &functions {
        let own = if function.docstring.is_empty() { None } else { docstring(Some(function.name)) };
        let shared = if is_named(function) || is_only_one && has_assignment { overall.clone() } else { None };
        if let Some(specification) = if has_assignment { shared.or(own) } else { own.or(shared) } {
            tasks.push(Task::new(&index, Some(function), specification));
        }
    }
    if is_whole && !functions.iter().any(is_named) {
        tasks.extend(overall.map(|specification| Task::new(&index, None, specification)));
    }
    if options.instructions.is_none() && options.strategies.is_empty() {
        let unchecked = unchecked(context, snapshot, &BTreeSet::new());
        tasks.retain(|task| is_open(snapshot, task.function.as_deref(), &unchecked));
    }
    tasks.truncate(MAX_TASKS);
    tasks
}

/// For code that nothing describes, the user's word on its purpose stands in for a specification.
pub fn intended_tasks(
    context: &Context,
    snapshot: &Snapshot,
    assistant: &mut Assistant,
) -> Result<(Vec<Task>, Findings), Error> {
    let (project, program) = (context.project, &snapshot.run.program);
    let module = without_comments(program.module());
    let index = Index::new(&module);
    let (functions, unchecked) = (testable(context, &index), unchecked(context, snapshot, &BTreeSet::new()));
    let is_whole = is_tested_whole(context, &index, &functions);
    let mut targets: Vec<_> =
        functions.iter().filter(|function| !is_helper(&index, function, is_whole)).map(Some).collect();
    if is_whole {
        targets.push(None);
    }

    let (mut tasks, mut findings) = (Vec::new(), Findings::default());
    for function in targets.into_iter().take(MAX_TASKS) {
        let name = function.map(|function| function.name);
        let subject = Subject::Purpose { function: name.map(str::to_owned) };
        if let Some(answer) = context.request.answers.iter().find(|answer| answer.subject == subject) {
            if let Reply::Mean { sentence } = &answer.reply {
                tasks.push(Task::new(&index, function, Passage::of_text(sentence)));
            }
            continue;
        }
        let is_described = project.spec.is_some()
            || function.map_or(has_docstring(&module), |function| !function.docstring.is_empty());
        if is_described || !unchecked.iter().any(|other| other == name.unwrap_or(&project.name)) {
            continue;
        }
        let def = function.and_then(|function| index.scopes[function.scope].function);
        let code = def.map_or(module.text.as_str(), |def| module.slice(def));
        let target = target_name(name);
        let Some(sentence) = assistant.purpose(&target, code)? else { continue };
        let line = function.map(|function| program.original_line(function.line));
        if assistant.options.assume_intent {
            findings.notes.push(Note::new(msg!("note-purpose-assumed", target, sentence = &sentence), line));
            tasks.push(Task::new(&index, function, Passage::of_text(&sentence)));
        } else {
            let text = msg!("question-purpose", target, sentence = &sentence);
            let question =
                Question::new(text, subject, vec![Choice::yes(msg!("choice-yes"), Reply::Mean { sentence })]);
            findings.questions.push(Question { function: name.map(str::to_owned), line, ..question });
        }
    }
    Ok((tasks, findings))
}

/// The positions of the cases about a function, or with None about the script.
pub fn cases_about(snapshot: &Snapshot, function: Option<&str>) -> Vec<usize> {
    use CaseVerdict::{CodeWrong, CodeWrongIfRepairable, Contradicted, Passed};
    let mut positions = snapshot
        .verdicts
        .positions(|verdict| matches!(verdict, Passed | CodeWrong | CodeWrongIfRepairable(_) | Contradicted(_)));
    positions.retain(|at| match function {
        Some(_) => snapshot.run.target(*at).as_deref() == function,
        None => snapshot.run.cases[*at].is_script(),
    });
    positions
}

pub fn any_fails(snapshot: &Snapshot, positions: &[usize]) -> bool {
    snapshot.verdicts.failing().iter().any(|at| positions.contains(at))
}

/// Whether no evidence reached it, it is still blamed, or it rests on a few answers alone.
fn is_open(snapshot: &Snapshot, function: Option<&str>, unchecked: &[String]) -> bool {
    let own = cases_about(snapshot, function);
    unchecked.iter().any(|name| name == function.unwrap_or(&snapshot.run.project.name))
        || any_fails(snapshot, &own)
        || !own.is_empty() && own.iter().all(|at| snapshot.run.cases[*at].evidence.origin == Origin::Answer)
}

fn names(text: &str, function: &str) -> bool {
    let forms = ["{}(", "`{}`", "function {}", "{} function", "named {}", "called {}"];
    forms.iter().any(|form| text.contains(&form.replace("{}", function)))
        || function.contains('_') && text.contains(function)
}

fn has_docstring(module: &Module) -> bool {
    module.body().first().is_some_and(is_docstring)
}

/// It is tested through what calls it.
fn is_helper(index: &Index, function: &Function, is_tested_whole: bool) -> bool {
    let mut uses = index.expressions.iter().filter(|expression| name_of(expression.node) == Some(function.name));
    uses.any(|expression| match index.function_name(index.scope_of(expression)) {
        Some(caller) => caller != function.name && (is_tested_whole || caller != "main"),
        None => is_tested_whole,
    })
}

fn testable<'a>(context: &Context, index: &'a Index) -> Vec<Function<'a>> {
    let mut functions = index.functions();
    functions.retain(|function| {
        function.needs_evidence() && !function.is_method() && !function.is_generator && context.is_wanted(function.name)
    });
    functions
}

/// Whether the model is asked about the script as a whole.
fn is_tested_whole(context: &Context, index: &Index, functions: &[Function]) -> bool {
    let is_testable = index.is_script() && context.wants_whole_file() && !context.request.strict_output;
    is_testable && (index.reads_input() || functions.is_empty())
}

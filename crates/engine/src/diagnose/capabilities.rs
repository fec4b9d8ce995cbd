//! What the sandbox lacks, where that is why something failed: the verdict `environment`.

use crate::runner::{Details, MissingCapability, Raised};
use crate::test_run::TestRun;
use testpilot_python::{self as python, imported_names};

/// What the sandbox lacks, if that is why the case failed.
pub fn missing_capability(run: &TestRun, details: &Details) -> Option<MissingCapability> {
    if let Some(capability) = details.error.as_ref().and_then(|error| behind_error(run, error)) {
        return Some(capability);
    }
    // A program may catch the error, and fail some other way.
    if let Some(caught) = details.missing_capabilities().into_iter().next() {
        return Some(caught);
    }
    for capability in run.test_results.loading.details.missing_capabilities() {
        if matches!(&capability, MissingCapability::Module(name) if is_imported_with_a_fallback(run, name, details)) {
            return Some(capability);
        }
    }
    behind_result(run, details)
}

fn behind_error(run: &TestRun, error: &Raised) -> Option<MissingCapability> {
    if let Some(capability) = error.missing_capability() {
        return Some(capability);
    }
    match error.kind.as_str() {
        "KeyError" if line_that_raised(run, error).contains("environ[") => {
            Some(MissingCapability::EnvironmentVariable(error.message.clone()))
        }
        "NameError" | "AttributeError" => load_error_for(run, error.name.as_deref()?)?.missing_capability(),
        _ => None,
    }
}

/// What would make the result another on the user's own computer.
fn behind_result(run: &TestRun, details: &Details) -> Option<MissingCapability> {
    let (actual, expected) = details.actual.as_deref().zip(details.expected.as_deref()).unzip();
    let has_other_slashes = actual.zip(expected).is_some_and(|(actual, expected)| {
        actual != expected && actual.replace('/', "\\\\") == expected.replace('/', "\\\\")
    });
    if run.index().mentions(&["setlocale"]) {
        Some(MissingCapability::RegionalSettings)
    } else if has_other_slashes && run.index().mentions(&["os", "Path", "pathlib", "glob"]) {
        Some(MissingCapability::WindowsPaths)
    } else {
        None
    }
}

/// Empty if the error did not pass through the program.
pub fn line_that_raised<'a>(run: &'a TestRun, error: &Raised) -> &'a str {
    error.line_in(&run.program_path()).map_or("", |line| run.index().module.line(line))
}

fn is_imported_with_a_fallback(run: &TestRun, module: &str, details: &Details) -> bool {
    let in_try = run
        .index()
        .statements
        .iter()
        .filter(|it| it.parent.is_some() && run.index().module.slice(it.node).contains(module));
    let names: Vec<_> = in_try.flat_map(|it| imported_names(it.node)).collect();
    let functions = details.entered.iter().filter_map(|(_, name)| run.index().scope_named(name));
    functions
        .flat_map(|scope| run.index().expressions_in(scope))
        .any(|expression| python::name_of(expression.node).is_some_and(|name| names.contains(&name)))
}

/// The error that kept a top-level name from being set, following `a = np.zeros(3)` back to the import.
fn load_error_for<'a>(run: &'a TestRun, name: &str) -> Option<&'a Raised> {
    let path = run.program_path();
    let binds = |error: &Raised, name: &str| {
        let line = error.stack.iter().find(|(file, _)| *file == path).map(|(_, line)| *line);
        let top = line.and_then(|line| run.index().ancestors(run.index().statement_at(line)?).last());
        top.is_some_and(|at| {
            let statement = run.index().statements[at].node;
            let text = run.index().module.slice(statement);
            python::words(text.lines().next().unwrap_or_default()).any(|it| it == name)
                || imported_names(statement).contains(&"*") && !run.index().scopes[0].bound.contains(name)
                || !statement.is_class_def_stmt() && python::words(text).any(|it| it == name)
        })
    };
    let first = |name: &str| {
        let only_misses_it = |error: &Raised| error.kind == "NameError" && error.name.as_deref() == Some(name);
        run.test_results.load_errors.iter().find(|error| !only_misses_it(error) && binds(error, name))
    };
    let cause = |error: &&Raised| if error.kind == "NameError" { first(error.name.as_deref()?) } else { None };
    std::iter::successors(first(name), cause).take(10).last()
}

pub fn failed_to_load(run: &TestRun, name: &str) -> bool {
    load_error_for(run, name).is_some_and(|error| {
        error.kind != "NameError" || error.name.as_deref().is_none_or(|it| !run.index().scopes[0].bound.contains(it))
    })
}

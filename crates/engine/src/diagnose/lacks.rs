//! What the sandbox lacks, where that is why something failed: the verdict `environment`.

use super::RunView;
use crate::runner::{Details, Raised};
use testpilot_python::{self as python, imported_names};

impl RunView<'_> {
    /// Names what the sandbox lacks, if that is why the case failed.
    pub fn lack(&self, details: &Details) -> Option<String> {
        let error = details.error.as_ref();
        let name = error
            .and_then(|it| it.name.as_deref())
            .filter(|_| error.is_some_and(|it| it.kind == "NameError" || it.kind == "AttributeError"));
        let at_load = name.and_then(|name| self.load_error_for(name)).and_then(lack_behind);
        // A program may catch the error, and fail some other way.
        let while_loading = &self.test_results.loading.details.lacked;
        let swallowed =
            details.lacked.first().or(while_loading.iter().find(|it| self.is_imported_with_a_fallback(it, details)));
        let in_words =
            |it: &String| if it.contains(' ') || it == "threads" { it.clone() } else { format!("the module `{it}`") };
        let reads_environment =
            |error: &&Raised| error.kind == "KeyError" && self.line_that_raised(error).contains("environ[");
        let variable = error.filter(reads_environment).map(|it| format!("the environment variable {}", it.message));
        error
            .and_then(lack_behind)
            .or(variable)
            .or(at_load)
            .or(swallowed.map(in_words))
            .or_else(|| self.lack_in_result(details))
    }

    /// What would make the result another on the user's own computer.
    fn lack_in_result(&self, details: &Details) -> Option<String> {
        let (actual, expected) = details.actual.as_deref().zip(details.expected.as_deref()).unzip();
        let has_other_slashes = actual.zip(expected).is_some_and(|(actual, expected)| {
            actual != expected && actual.replace('/', "\\\\") == expected.replace('/', "\\\\")
        });
        if self.index.mentions(&["setlocale"]) {
            Some("the computer's regional settings".to_owned())
        } else if has_other_slashes && self.index.mentions(&["os", "Path", "pathlib", "glob"]) {
            Some("the paths of Windows".to_owned())
        } else {
            None
        }
    }

    /// Empty if the error did not pass through the program.
    pub(super) fn line_that_raised(&self, error: &Raised) -> &str {
        error.line_in(&self.program_path()).map_or("", |line| self.index.module.line(line))
    }

    fn is_imported_with_a_fallback(&self, module: &str, details: &Details) -> bool {
        let in_try = self
            .index
            .statements
            .iter()
            .filter(|it| it.parent.is_some() && self.index.module.slice(it.node).contains(module));
        let names: Vec<_> = in_try.flat_map(|it| imported_names(it.node)).collect();
        let functions = details.entered.iter().filter_map(|(_, name)| self.index.scope_named(name));
        functions
            .flat_map(|scope| self.index.expressions_in(scope))
            .any(|expression| python::name_of(expression.node).is_some_and(|name| names.contains(&name)))
    }

    /// The error that kept a top-level name from being set, following `a = np.zeros(3)` back to the import.
    fn load_error_for(&self, name: &str) -> Option<&Raised> {
        let path = self.program_path();
        let binds = |error: &Raised, name: &str| {
            let line = error.stack.iter().find(|(file, _)| *file == path).map(|(_, line)| *line);
            let top = line.and_then(|line| self.index.ancestors(self.index.statement_at(line)?).last());
            top.is_some_and(|at| {
                let statement = self.index.statements[at].node;
                let text = self.index.module.slice(statement);
                python::words(text.lines().next().unwrap_or_default()).any(|it| it == name)
                    || imported_names(statement).contains(&"*") && !self.index.scopes[0].bound.contains(name)
                    || !statement.is_class_def_stmt() && python::words(text).any(|it| it == name)
            })
        };
        let first = |name: &str| {
            let only_misses_it = |error: &Raised| error.kind == "NameError" && error.name.as_deref() == Some(name);
            self.test_results.load_errors.iter().find(|error| !only_misses_it(error) && binds(error, name))
        };
        std::iter::successors(first(name), |error| first(error.name.as_deref().filter(|_| error.kind == "NameError")?))
            .take(10)
            .last()
    }

    pub(super) fn failed_to_load(&self, name: &str) -> bool {
        self.load_error_for(name).is_some_and(|error| {
            error.kind != "NameError" || error.name.as_deref().is_none_or(|it| !self.index.scopes[0].bound.contains(it))
        })
    }
}

pub(super) fn file_not_given(name: &str) -> String {
    format!("the file `{name}`, which is not among its own files and was not given with `--data`")
}

/// What the sandbox lacks, if the error comes from that.
pub fn lack_behind(error: &Raised) -> Option<String> {
    let name = error.name.as_deref().unwrap_or_default();
    let message = &error.message;
    match error.kind.as_str() {
        "ModuleNotFoundError" => {
            Some(format!("the module `{}`", name.trim_start_matches('_').split('.').next().unwrap_or(name)))
        }
        "ImportError" if message.contains("relative import") => Some("the package that it belongs to".to_owned()),
        "NotInSandboxError" => message.strip_prefix("TestPilot's sandbox does not have ").map(str::to_owned),
        "FileNotFoundError" if !error.stack.is_empty() => Some(file_not_given(name)),
        "UnicodeDecodeError" if !error.stack.is_empty() => {
            Some("a data file in an encoding other than UTF-8".to_owned())
        }
        "OverflowError"
            if ["ssize_t", "C long", "C int", "index-sized", "time_t"].iter().any(|it| message.contains(it)) =>
        {
            Some("a 64-bit Python".to_owned())
        }
        "AttributeError"
            if ["module 'os' ", "module 'signal' ", "module 'time' has no attribute 'tz"]
                .iter()
                .any(|it| message.starts_with(it)) =>
        {
            Some(format!("`{name}` from the operating system"))
        }
        "RuntimeError" if message.contains("thread") => Some("threads".to_owned()),
        "RuntimeError" if message.contains("home directory") => Some("a home folder".to_owned()),
        "FixtureLookupError" => {
            message.split('\'').nth(1).map(|name| format!("the fixture `{name}`, from a plugin or a conftest.py"))
        }
        "URLError" => Some("the network".to_owned()),
        "ZoneInfoNotFoundError" => Some("time zones".to_owned()),
        "SandboxError" => Some("something that made the sandbox's Python stop".to_owned()),
        _ => None,
    }
}

//! The functions that run while the program is imported, and whose work the evidence then depends on.

use std::collections::HashSet;

use crate::test_run::TestRun;
use testpilot_python::{self as python, Index};

/// `reached` is the functions that the cases at `positions` entered themselves.
pub fn checked_at_import<'a>(run: &'a TestRun, positions: &[usize], reached: &HashSet<&str>) -> Vec<&'a str> {
    let (index, path) = (run.index(), run.program_path());
    let entered = run.test_results.loading.details.entered.iter().filter(|(file, _)| *file == path);
    let mut ran: Vec<_> = entered.map(|(_, name)| name.as_str()).filter(|name| !reached.contains(name)).collect();
    ran.retain(|name| index.scope_named(name).is_some());
    if ran.is_empty() || positions.is_empty() {
        return Vec::new();
    }
    let quotes = positions.iter().flat_map(|at| python::words(&run.cases[*at].evidence.quote));
    let mut used: HashSet<_> = quotes.chain(reached.iter().flat_map(|name| words_of(index, name))).collect();
    // A test file's own top level may call the program, and assert on the result later.
    let test_files = positions.iter().filter(|at| run.cases[**at].is_user_test());
    let test_files: HashSet<_> = test_files.filter_map(|at| run.cases[*at].evidence.file.as_deref()).collect();
    used.extend(test_files.into_iter().filter_map(|file| run.project.text_of(file)).flat_map(python::words));
    let assignments: Vec<_> = index.statements.iter().filter(|it| it.scope == 0).map(|it| it.node).collect();
    let is_used = |used: &HashSet<&str>, name: &str| name.rsplit('.').any(|part| used.contains(part));
    let mut known = 0;
    while used.len() > known {
        known = used.len();
        for statement in assignments.iter().filter(|it| it.is_assign_stmt() || it.is_ann_assign_stmt()) {
            let (targets, value) = index.module.slice(*statement).split_once('=').unwrap_or_default();
            if python::words(targets).any(|name| used.contains(name)) {
                used.extend(python::words(value));
            }
        }
        let called: Vec<_> = ran.iter().filter(|name| is_used(&used, name)).collect();
        used.extend(called.into_iter().flat_map(|name| words_of(index, name)));
    }
    ran.retain(|name| is_used(&used, name));
    ran
}

/// With its decorators, which run at import too.
fn words_of<'a>(index: &'a Index, function: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    let def = index.scope_named(function).and_then(|scope| index.scopes[scope].function);
    python::words(def.map_or("", |def| index.module.slice(def)))
}

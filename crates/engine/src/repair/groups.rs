//! Failing cases are repaired a function at a time. A group is the positions of one function's cases.

use std::collections::{BTreeMap, BTreeSet};

use crate::diagnose::failure;
use crate::export::runs_script;
use crate::runner::guest_path;
use crate::snapshot::Snapshot;
use crate::test_run::TestRun;

/// Those that reach the fewest functions come first, so that a helper is repaired before its caller.
pub fn failing_groups(snapshot: &Snapshot) -> Vec<Vec<usize>> {
    by_function(&snapshot.run, snapshot.verdicts.failing())
}

/// The doubted cases of functions that fail no other case.
pub fn doubted_groups(snapshot: &Snapshot) -> Vec<Vec<usize>> {
    let run = &snapshot.run;
    let failing: BTreeSet<_> = snapshot.verdicts.failing().into_iter().map(|at| run.target(at)).collect();
    let mut doubted = snapshot.verdicts.doubted();
    doubted.retain(|at| !failing.contains(&run.target(*at)));
    by_function(run, doubted)
}

/// A diagnosis shows its first case, and a short one is the easiest to follow.
pub fn shortest_input_first(run: &TestRun, group: &[usize]) -> Vec<usize> {
    let mut group = group.to_vec();
    group.sort_by_cached_key(|at| failure(run, *at).input.len());
    group
}

fn by_function(run: &TestRun, positions: Vec<usize>) -> Vec<Vec<usize>> {
    let mut by_target: BTreeMap<Option<String>, Vec<usize>> = BTreeMap::new();
    for at in positions {
        by_target.entry(run.target(at)).or_default().push(at);
    }
    let mut groups: Vec<_> = by_target.into_values().collect();
    groups.sort_by_cached_key(|group| {
        (run.target(group[0]).is_none(), scopes_run(run, group, &run.project.name).len(), group[0])
    });
    groups
}

/// The scopes of one file that the cases run. The empty name is the top level.
pub fn scopes_run(run: &TestRun, group: &[usize], file: &str) -> BTreeSet<String> {
    let path = guest_path(file);
    let mut scopes = BTreeSet::new();
    for &at in group {
        let Some(result) = run.result(at) else { continue };
        let is_script = run.cases[at].is_script() || runs_script(run.project, &run.cases[at]);
        for (_, name) in result.details.entered.iter().filter(|(entered_file, _)| *entered_file == path) {
            if name == "<module>" && is_script {
                scopes.insert(String::new());
            } else if !name.ends_with('>') {
                scopes.insert(name.clone());
            }
        }
        // A case that killed its instance leaves only the lines that it reached.
        if result.trapped && file == run.project.name {
            for (_, line) in &result.details.lines {
                let function = run.index().function_at(*line);
                if function.is_some() || is_script {
                    scopes.insert(function.unwrap_or_default().to_owned());
                }
            }
        }
    }
    scopes
}

/// The passing cases that a repair of `group` may not lose. A model's cannot stand in the way of better evidence.
pub fn cases_to_keep(snapshot: &Snapshot, group: &[usize]) -> Vec<usize> {
    let is_models = |at: &usize| snapshot.run.cases[*at].is_only_a_models();
    let mut passing = snapshot.verdicts.passing();
    if !group.is_empty() && !group.iter().any(is_models) {
        passing.retain(|at| !is_models(at));
    }
    passing
}

/// Passing cases that run any of the same code, and so could be broken by a repair.
pub fn related_cases(snapshot: &Snapshot, group: &[usize]) -> Vec<usize> {
    let run = &snapshot.run;
    let entered = |at: usize| run.details(at).into_iter().flat_map(|details| &details.entered);
    let shared: BTreeSet<_> = group.iter().flat_map(|at| entered(*at)).filter(|(_, name)| name != "<module>").collect();
    let target = run.target(group[0]);
    let mut related = cases_to_keep(snapshot, group);
    related.retain(|at| entered(*at).any(|function| shared.contains(function)) || run.target(*at) == target);
    related
}

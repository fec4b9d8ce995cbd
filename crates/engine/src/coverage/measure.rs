//! Measures what the cases of a snapshot reached.

use std::collections::{BTreeSet, HashMap};

use testpilot_report::{CaseKind, Coverage, FunctionCoverage, MissedBranch, Outcome, Share};

use super::map::{Map, Reach};
use crate::context::Context;
use crate::diagnose::CaseVerdict;
use crate::runner::Details;
use crate::snapshot::Snapshot;
use crate::test_run::TestRun;

#[derive(Clone, Default)]
struct CaseCounts {
    passed: u32,
    failed: u32,
    kinds: BTreeSet<CaseKind>,
}

/// None for a program that does not parse.
pub fn measure_coverage(context: &Context, snapshot: &Snapshot) -> Option<Coverage> {
    let (run, index) = (&snapshot.run, snapshot.run.index());
    if !index.module.is_valid() {
        return None;
    }
    let map = Map::new(index);
    let reach = reach_of_evidence(snapshot, &map);

    let counts = counts_by_function(snapshot);
    let (mut by_function, mut has_passing_case) = (Vec::new(), Vec::new());
    for function in index.functions().iter().filter(|function| context.is_wanted(function.name)) {
        let CaseCounts { passed, failed, kinds } = counts.get(function.name).cloned().unwrap_or_default();
        let shares = map.shares(Some(function.name), &reach);
        by_function.push(FunctionCoverage {
            name: function.name.to_owned(),
            line: run.original_line(function.line),
            kinds: kinds.into_iter().collect(),
            lines: shares.lines,
            branches: shares.branches,
            passed,
            failed,
        });
        if function.needs_evidence() {
            has_passing_case.push(passed > 0);
        }
    }

    let (mut covered, mut missed) = (BTreeSet::new(), BTreeSet::new());
    for (line, is_reached) in map.lines(None, &reach) {
        let lines = if is_reached { &mut covered } else { &mut missed };
        lines.insert(run.original_line(line));
    }
    let mut missed_branches = Vec::new();
    for arm in map.arms(None).into_iter().filter(|arm| !reach.arms.contains(arm)) {
        let (line, message) = map.describe(arm);
        if covered.contains(&run.original_line(line)) {
            missed_branches.push(MissedBranch { line: run.original_line(line), message });
        }
    }

    let counted = counted_cases(snapshot);
    let mut with_recorded = None;
    if counted.iter().any(|at| !run.cases[*at].is_evidence()) {
        with_recorded = Some(map.shares(None, &reach_of(run, &map, &counted)));
    }
    let whole = map.shares(None, &reach);
    Some(Coverage {
        lines: whole.lines,
        branches: whole.branches,
        functions: Share::of(has_passing_case),
        missed_branches,
        // A line that the repair adds has the number of its neighbour.
        missed_lines: missed.difference(&covered).copied().collect(),
        covered_lines: covered.into_iter().collect(),
        by_function,
        with_recorded,
    })
}

fn reach_of_evidence(snapshot: &Snapshot, map: &Map) -> Reach {
    reach_of(&snapshot.run, map, &counted_evidence(snapshot))
}

pub fn reach_of(run: &TestRun, map: &Map, positions: &[usize]) -> Reach {
    let path = run.program_path();
    let reach_of_one = |details: &Details| {
        let lines = details.lines.iter().filter(|(file, _)| *file == path).map(|(_, line)| *line);
        map.reach(lines, &details.branch_traces)
    };
    let mut reach = Reach::default();
    for details in positions.iter().filter_map(|at| run.details(*at)) {
        reach.add(&reach_of_one(details));
    }
    if positions.iter().any(|at| !run.cases[*at].is_script()) {
        reach.add(&reach_of_one(&run.test_results.loading.details));
        map.pass_main_guard(&mut reach);
    }
    reach
}

/// The cases that ran and were not set aside, whether or not they are evidence.
fn counted_cases(snapshot: &Snapshot) -> Vec<usize> {
    let mut positions = snapshot.verdicts.positions(|verdict| !matches!(verdict, CaseVerdict::MissingName(_)));
    positions.retain(|at| snapshot.outcome(*at) != Outcome::Skipped);
    positions
}

fn counted_evidence(snapshot: &Snapshot) -> Vec<usize> {
    let mut positions = counted_cases(snapshot);
    positions.retain(|at| snapshot.run.cases[*at].is_evidence());
    positions
}

fn counts_by_function<'a>(snapshot: &'a Snapshot) -> HashMap<&'a str, CaseCounts> {
    let mut by_function: HashMap<_, CaseCounts> = HashMap::new();
    for at in counted_evidence(snapshot) {
        let kind = snapshot.run.kind(at);
        for name in snapshot.run.entered(at) {
            let counts = by_function.entry(name).or_default();
            counts.kinds.insert(kind);
            if snapshot.outcome(at) == Outcome::Passed {
                counts.passed += 1;
            } else {
                counts.failed += 1;
            }
        }
    }
    by_function
}

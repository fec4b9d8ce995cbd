//! Measures what the cases reached in the last run.

use std::collections::{BTreeSet, HashMap};

use super::Pilot;
use crate::coverage::{Map, Reach};
use crate::diagnose::{CaseVerdict, RunView};
use crate::runner::Details;
use testpilot_report::{CaseKind, Coverage, FunctionCoverage, MissedBranch, Outcome, Share};

#[derive(Clone, Default)]
struct Tally {
    passed: u32,
    failed: u32,
    kinds: BTreeSet<CaseKind>,
}

impl Pilot<'_> {
    /// The cases that ran and were not set aside, whether or not they are evidence.
    fn standing_cases(&self) -> Vec<usize> {
        let mut found = self.judgement.positions(|it| !matches!(it, CaseVerdict::Missing(_)));
        found.retain(|at| self.outcome_now(*at) != Outcome::Skipped);
        found
    }

    pub(super) fn reach_of_evidence(&self, view: &RunView, map: &Map) -> Reach {
        let evidence: Vec<_> = self.standing_cases().into_iter().filter(|at| self.cases[*at].is_evidence()).collect();
        reach_of(view, map, &evidence)
    }

    pub(super) fn coverage(&self, view: &RunView) -> Option<Coverage> {
        if self.judgement.standings.len() != self.cases.len() || !view.index.module.is_valid() {
            return None;
        }
        let (map, standing) = (Map::new(view.index), self.standing_cases());
        let reach = self.reach_of_evidence(view, &map);
        let tallies = self.tallies(view, &standing);
        let tally = |name: &str| tallies.get(name).cloned().unwrap_or_default();
        let mut functions = view.index.functions();
        functions.retain(|it| self.is_wanted(it.name));
        let by_function = functions.iter().map(|function| {
            let (Tally { passed, failed, kinds }, shares) =
                (tally(function.name), map.shares(Some(function.name), &reach));
            FunctionCoverage {
                name: function.name.to_owned(),
                line: (view.original_line)(function.line),
                kinds: kinds.into_iter().collect(),
                lines: shares.lines,
                branches: shares.branches,
                passed,
                failed,
            }
        });

        let lines = map.lines(None, &reach);
        let original_lines = |wanted: bool| -> BTreeSet<u32> {
            lines.iter().filter(|(_, is_reached)| *is_reached == wanted).map(|it| (view.original_line)(it.0)).collect()
        };
        let (covered, missed) = (original_lines(true), original_lines(false));
        let missed_branches = (map.arms(None).into_iter())
            .filter(|arm| !reach.arms.contains(arm))
            .map(|arm| map.describe(arm))
            .map(|(line, message)| MissedBranch {
                line: (view.original_line)(line),
                message: message.to_owned().into(),
            })
            .filter(|it| covered.contains(&it.line));
        let has_hearsay = standing.iter().any(|at| !self.cases[*at].is_evidence());
        let whole = map.shares(None, &reach);
        Some(Coverage {
            lines: whole.lines,
            branches: whole.branches,
            functions: Share::of(functions.iter().filter(|it| it.needs_evidence()).map(|it| tally(it.name).passed > 0)),
            missed_branches: missed_branches.collect(),
            // A line that the repair adds has the number of its neighbour.
            missed_lines: missed.difference(&covered).copied().collect(),
            covered_lines: covered.into_iter().collect(),
            by_function: by_function.collect(),
            with_recorded: has_hearsay.then(|| map.shares(None, &reach_of(view, &map, &standing))),
        })
    }

    fn tallies<'s>(&self, view: &RunView<'s>, standing: &[usize]) -> HashMap<&'s str, Tally> {
        let mut tallies: HashMap<_, Tally> = HashMap::new();
        for &at in standing.iter().filter(|at| self.cases[**at].is_evidence()) {
            let kind = view.kind(at);
            for name in view.entered(at) {
                let tally = tallies.entry(name).or_default();
                *if self.outcome_now(at) == Outcome::Passed { &mut tally.passed } else { &mut tally.failed } += 1;
                tally.kinds.insert(kind);
            }
        }
        tallies
    }
}

pub(super) fn reach_of(view: &RunView, map: &Map, positions: &[usize]) -> Reach {
    let path = view.program_path();
    let of_run = |details: &Details| {
        map.reach(details.lines.iter().filter(|(file, _)| *file == path).map(|(_, line)| *line), &details.trails)
    };
    let mut reach = Reach::default();
    positions.iter().filter_map(|at| view.ran(*at)).for_each(|ran| reach.add(&of_run(&ran.details)));
    if positions.iter().any(|at| !view.cases[*at].is_script()) {
        reach.add(&of_run(&view.test_results.loading.details));
        map.pass_main_guard(&mut reach);
    }
    reach
}

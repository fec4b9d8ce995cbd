//! Runs many versions of the program against the cases, sharing a few instances between them.

use std::sync::Mutex;

use serde::Serialize;
use serde_json::json;
use testpilot_sandbox::{Instance, Streams};

use super::events::HarnessEvent;
use super::{QuickOutcome, Runner, SandboxInput, run_job};
use testpilot_report::Error;

/// Versions are dealt to lanes by their number alone, so the results do not depend on how many threads there are.
const MAX_LANES: usize = 8;
const VERSIONS_PER_LANE: usize = 250;
/// Below this, a second instance costs more than it saves.
const VERSIONS_FOR_TWO_LANES: usize = 80;

#[derive(Clone, Debug, Default, Serialize)]
pub struct Variant {
    /// Whole files, by relative path.
    #[serde(skip_serializing_if = "std::collections::BTreeMap::is_empty")]
    pub files: std::collections::BTreeMap<String, String>,
    /// New text for top-level definitions, with their first and last lines, in order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub patches: Vec<(u32, u32, String)>,
}

/// Which tests to run for each version.
#[derive(Clone)]
pub struct TestPlan {
    /// Node ids, with the fuel for each. The first `targets` are the ones that fail now.
    pub tests: Vec<(String, u64)>,
    pub targets: usize,
    /// Run the rest even when no target passes.
    pub exhaustive: bool,
}

pub struct CandidateRunner<'a> {
    runner: &'a Runner<'a>,
    sandbox_input: &'a SandboxInput,
    threads: usize,
    lanes: Vec<Mutex<Option<Instance>>>,
}

impl<'a> CandidateRunner<'a> {
    pub fn new(runner: &'a Runner<'a>, sandbox_input: &'a SandboxInput, threads: usize) -> Self {
        Self {
            runner,
            sandbox_input,
            threads: threads.max(1),
            lanes: (0..MAX_LANES).map(|_| Mutex::default()).collect(),
        }
    }

    /// For each version, the outcomes of the tests that were run. A limit ends a version's turn.
    pub fn run(&self, versions: &[Variant], order: &TestPlan) -> Result<Vec<Vec<QuickOutcome>>, Error> {
        let lanes = (versions.len() / VERSIONS_PER_LANE)
            .clamp(1 + usize::from(versions.len() >= VERSIONS_FOR_TWO_LANES), MAX_LANES);
        let lanes = 1 << lanes.ilog2();
        let run_lane =
            |lane: usize| self.run_lane(lane, &versions.iter().skip(lane).step_by(lanes).collect::<Vec<_>>(), order);
        let threads = self.threads.min(lanes);
        let share = |thread: usize| {
            (thread..lanes).step_by(threads).map(|lane| Ok((lane, run_lane(lane)?))).collect::<Result<Vec<_>, Error>>()
        };
        let shares: Vec<_> = std::thread::scope(|scope| {
            let others: Vec<_> = (1..threads).map(|thread| scope.spawn(move || share(thread))).collect();
            let own = share(0);
            others
                .into_iter()
                .map(|it| it.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
                .chain([own])
                .collect()
        });
        let mut outcomes = vec![Vec::new(); versions.len()];
        for (lane, results) in shares.into_iter().collect::<Result<Vec<_>, _>>()?.into_iter().flatten() {
            outcomes.iter_mut().skip(lane).step_by(lanes).zip(results).for_each(|(slot, result)| *slot = result);
        }
        Ok(outcomes)
    }

    fn run_lane(&self, lane: usize, versions: &[&Variant], order: &TestPlan) -> Result<Vec<Vec<QuickOutcome>>, Error> {
        let mut kept = self.lanes[lane].lock().unwrap_or_else(std::sync::PoisonError::into_inner);
        let mut results = Vec::new();
        let most_fuel = order.tests.iter().map(|(_, fuel)| *fuel).max().unwrap_or(0);
        while results.len() < versions.len() {
            // An instance collects the tests once.
            let tests = if kept.is_some() { &json!([]) } else { &self.sandbox_input.tests };
            let mut instance =
                kept.take().map_or_else(|| self.runner.start(&self.sandbox_input.files, Streams::Closed), Ok)?;
            let job = self.sandbox_input.job(json!({
                "job": "trial",
                "tests": tests,
                "versions": versions[results.len()..],
                "order": order.tests,
                "targets": order.targets,
                "exhaustive": order.exhaustive,
                "fuel": most_fuel.max(self.runner.fuel / 4),
            }));
            let mut ready = false;
            let halt = run_job(&mut instance, &job, |message| match message {
                HarnessEvent::Ready => ready = true,
                HarnessEvent::Tried { outcomes } => results.push(outcomes),
                _ => {}
            })?;
            match halt {
                None => *kept = Some(instance),
                Some(_) if ready => results.push(vec![QuickOutcome::Limited]),
                Some(_) => results.resize(versions.len(), vec![QuickOutcome::Limited]),
            }
        }
        Ok(results)
    }
}

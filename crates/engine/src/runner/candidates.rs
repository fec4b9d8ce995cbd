//! Runs many variants of the program against the cases, sharing a few instances between them.

use std::sync::{Mutex, PoisonError};

use testpilot_report::Error;
use testpilot_sandbox::Instance;

use super::budget::CASE_OUTPUT_BYTES;
use super::events::{HarnessEvent, QuickOutcome};
use super::job::{Job, Variant};
use super::project_runner::Runner;
use super::run_job::run_job;
use super::sandbox_input::SandboxInput;

/// Variants are dealt to workers by their number alone, so the results do not depend on how many threads there are.
const MAX_WORKERS: usize = 8;
const VARIANTS_PER_WORKER: usize = 250;
/// Below this, a second instance costs more than it saves.
const VARIANTS_FOR_TWO_WORKERS: usize = 80;

/// Which tests to run for each variant.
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
    /// The instance that each worker keeps between runs.
    instances: Vec<Mutex<Option<Instance>>>,
}

impl<'a> CandidateRunner<'a> {
    pub fn new(runner: &'a Runner<'a>, sandbox_input: &'a SandboxInput, threads: usize) -> Self {
        let instances = (0..MAX_WORKERS).map(|_| Mutex::default()).collect();
        Self { runner, sandbox_input, threads: threads.max(1), instances }
    }

    /// For each variant, the outcomes of the tests that were run. None is run after one that reaches a limit.
    pub fn run(&self, variants: &[Variant], plan: &TestPlan) -> Result<Vec<Vec<QuickOutcome>>, Error> {
        let workers = worker_count(variants.len());
        let threads = self.threads.min(workers);
        let run_thread = |thread: usize| {
            let mut results = Vec::new();
            for worker in (thread..workers).step_by(threads) {
                let positions = (worker..variants.len()).step_by(workers);
                let share: Vec<_> = positions.clone().map(|position| &variants[position]).collect();
                results.extend(positions.zip(self.run_worker(worker, &share, plan)?));
            }
            Ok::<_, Error>(results)
        };
        std::thread::scope(|scope| {
            let others: Vec<_> = (1..threads).map(|thread| scope.spawn(move || run_thread(thread))).collect();
            let mut results = run_thread(0)?;
            for other in others {
                results.extend(other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?);
            }
            let mut outcomes = vec![Vec::new(); variants.len()];
            for (position, result) in results {
                outcomes[position] = result;
            }
            Ok(outcomes)
        })
    }

    fn run_worker(
        &self,
        worker: usize,
        variants: &[&Variant],
        plan: &TestPlan,
    ) -> Result<Vec<Vec<QuickOutcome>>, Error> {
        let mut kept = self.instances[worker].lock().unwrap_or_else(PoisonError::into_inner);
        let mut results = Vec::new();
        let most_fuel = plan.tests.iter().map(|(_, fuel)| *fuel).max().unwrap_or(0);
        while results.len() < variants.len() {
            let job = Job::RunCandidates {
                settings: &self.sandbox_input.settings,
                // An instance collects the tests once.
                tests: if kept.is_some() { &[] } else { &self.sandbox_input.tests },
                variants: &variants[results.len()..],
                plan: &plan.tests,
                targets: plan.targets,
                exhaustive: plan.exhaustive,
                fuel: most_fuel.max(self.runner.fuel / 4),
                output: CASE_OUTPUT_BYTES,
            };
            let mut instance = self.runner.reuse_or_start(kept.take(), &self.sandbox_input.files)?;
            let mut ready = false;
            let halt = run_job(&mut instance, &job, |event| match event {
                HarnessEvent::Ready => ready = true,
                HarnessEvent::CandidateEnded { outcomes } => results.push(outcomes),
                _ => {}
            })?;
            match halt {
                None => *kept = Some(instance),
                Some(_) if ready => results.push(vec![QuickOutcome::Limited]),
                Some(_) => results.resize(variants.len(), vec![QuickOutcome::Limited]),
            }
        }
        Ok(results)
    }
}

/// A power of two, so that 2, 4 or 8 threads get even shares.
fn worker_count(variants: usize) -> usize {
    let least = if variants >= VARIANTS_FOR_TWO_WORKERS { 2 } else { 1 };
    1 << (variants / VARIANTS_PER_WORKER).clamp(least, MAX_WORKERS).ilog2()
}

//! Runs many variants of the program against the cases, sharing a few instances between them.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

use testpilot_report::Error;
use testpilot_sandbox::Instance;

use super::budget::CASE_OUTPUT_BYTES;
use super::events::{HarnessEvent, QuickOutcome, Trace};
use super::job::{Job, Planned, Variant};
use super::project_runner::Runner;
use super::run_job::run_job;
use super::sandbox_input::SandboxInput;
use super::steps::LineStep;

/// Variants are dealt to workers by their number alone, so the results do not depend on how many threads there are.
const MAX_WORKERS: usize = 4;
const VARIANTS_PER_WORKER: usize = 120;
/// Below this, a second instance costs more than it saves.
const VARIANTS_FOR_TWO_WORKERS: usize = 48;

/// Which tests to run for each variant.
#[derive(Clone)]
pub struct TestPlan {
    /// Node ids, with the fuel for each.
    pub tests: Vec<(String, u64)>,
    /// A variant that passes none of the first so many is not run further.
    pub targets: usize,
    /// After so many, it is run only for as long as it has passed them all.
    pub screen: usize,
    /// The tests run the whole program, of which only the changed part is then compiled again.
    pub is_script: bool,
}

pub struct TraceOptions<'a> {
    pub variant: &'a Variant,
    pub file: &'a str,
    /// For each line, the variables to record there, on its first `visits`.
    pub names: &'a BTreeMap<u32, Vec<String>>,
    pub visits: usize,
}

pub struct CandidateRunner<'a> {
    runner: &'a Runner<'a>,
    sandbox_input: &'a SandboxInput,
    threads: usize,
    /// The instance that each worker keeps between runs.
    instances: Vec<Mutex<Option<Instance>>>,
    fuel_spent: AtomicU64,
}

impl<'a> CandidateRunner<'a> {
    pub fn new(runner: &'a Runner<'a>, sandbox_input: &'a SandboxInput, threads: usize) -> Self {
        let instances = (0..MAX_WORKERS).map(|_| Mutex::default()).collect();
        Self { runner, sandbox_input, threads: threads.max(1), instances, fuel_spent: AtomicU64::new(0) }
    }

    /// By all its jobs so far.
    pub fn fuel_spent(&self) -> u64 {
        self.fuel_spent.load(Ordering::Relaxed)
    }

    /// One for each test of the plan.
    pub fn trace(&self, plan: &TestPlan, options: TraceOptions) -> Result<Vec<Trace>, Error> {
        let (TraceOptions { variant, file, names, visits }, mut traces) = (options, Vec::new());
        self.run_on(
            0,
            plan,
            |planned| Job::Trace { planned, variant, file, variables: names, visits },
            |event| {
                if let HarnessEvent::Traced(trace) = event {
                    traces.push(trace);
                }
            },
        )?;
        traces.resize_with(plan.tests.len(), Trace::default);
        Ok(traces)
    }

    /// The lines that the plan's one test runs, and whether it ended within the limit.
    pub fn record_steps(&self, plan: &TestPlan, limit: usize) -> Result<(Vec<LineStep>, bool), Error> {
        let (mut all, mut is_complete) = (Vec::new(), false);
        self.run_on(
            0,
            plan,
            |planned| Job::Steps { planned, limit },
            |event| match event {
                HarnessEvent::Stepped { steps } => all.extend(steps.into_iter().take(limit - all.len())),
                HarnessEvent::Traced(trace) => is_complete = trace.is_complete,
                _ => {}
            },
        )?;
        Ok((all, is_complete))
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
        let mut results = Vec::new();
        while results.len() < variants.len() {
            let (left, mut ready) = (&variants[results.len()..], false);
            let job =
                |planned| Job::RunCandidates { planned, variants: left, targets: plan.targets, screen: plan.screen };
            self.run_on(worker, plan, job, |event| match event {
                HarnessEvent::Ready => ready = true,
                HarnessEvent::CandidateEnded { outcomes } => results.push(outcomes),
                _ => {}
            })?;
            // The one that was running ended the job.
            results.resize(
                if ready { variants.len().min(results.len() + 1) } else { variants.len() },
                vec![QuickOutcome::Limited],
            );
        }
        results.truncate(variants.len());
        Ok(results)
    }

    fn run_on<'j>(
        &'j self,
        worker: usize,
        plan: &'j TestPlan,
        job: impl FnOnce(Planned<'j>) -> Job<'j>,
        on_event: impl FnMut(HarnessEvent),
    ) -> Result<(), Error> {
        let mut kept = self.instances[worker].lock().unwrap_or_else(PoisonError::into_inner);
        let most_fuel = plan.tests.iter().map(|(_, fuel)| *fuel).max().unwrap_or(0);
        let job = job(Planned {
            settings: &self.sandbox_input.settings,
            // An instance collects the tests once.
            tests: if kept.is_some() { &[] } else { &self.sandbox_input.tests },
            plan: &plan.tests,
            is_script: plan.is_script,
            fuel: most_fuel.max(self.runner.fuel / 4),
            output: CASE_OUTPUT_BYTES,
        });
        let mut instance = self.runner.reuse_or_start(kept.take(), &self.sandbox_input.files)?;
        let before = instance.fuel_spent();
        let halt = run_job(&mut instance, &job, on_event)?;
        self.fuel_spent.fetch_add(instance.fuel_spent().saturating_sub(before), Ordering::Relaxed);
        if halt.is_none() {
            *kept = Some(instance);
        }
        Ok(())
    }
}

/// A power of two, so that 2 or 4 threads get even shares.
fn worker_count(variants: usize) -> usize {
    let least = if variants >= VARIANTS_FOR_TWO_WORKERS { 2 } else { 1 };
    1 << (variants / VARIANTS_PER_WORKER).clamp(least, MAX_WORKERS).ilog2()
}

//! Runs versions of the program on inputs for which nobody has said what should happen.

use serde_json::json;
use testpilot_sandbox::{Instance, Streams};

use super::events::HarnessEvent;
use super::{BranchTrace, Details, QuickOutcome, Runner, SandboxInput, Variant, run_job};
use testpilot_python::Value;
use testpilot_report::{Error, Reply, Subject};

#[derive(Clone, Debug)]
pub struct Evaluation {
    pub outcome: QuickOutcome,
    /// The value as Python shows it; for a script, or a function that only prints, the output.
    pub value: Option<String>,
    /// The name of the value's type, or `iterator`, in which case `value` is a list of its first items.
    pub kind: Option<String>,
    pub lines: Vec<u32>,
    /// Only from a [`Evaluator`].
    pub trails: Vec<BranchTrace>,
    pub details: Option<Box<Details>>,
}

#[derive(Clone, Copy)]
pub struct EvaluateOptions {
    pub fuel: u64,
    /// Note the lines that each input reaches.
    pub lines: bool,
    /// Keep everything that a case would. Several times slower.
    pub details: bool,
}

pub const DETAILED: EvaluateOptions = EvaluateOptions { fuel: super::CASE_FUEL / 10, lines: true, details: true };

/// Probes one text in round after round, in one instance for as long as that lasts.
pub struct Evaluator<'a> {
    runner: &'a Runner<'a>,
    sandbox_input: &'a SandboxInput,
    instance: Option<Instance>,
    follows_branches: bool,
    /// Above 0, the program's sets are walked in another order.
    pub set_order: u32,
}

impl Evaluation {
    const LIMITED: Self =
        Self { outcome: QuickOutcome::Limited, value: None, kind: None, lines: vec![], trails: vec![], details: None };

    /// What the run did, as the reply that would call it right.
    pub fn as_reply(&self, is_script: bool) -> Option<Reply> {
        let printed = self.details.as_ref().map_or(String::new(), |it| crate::cases::tidy(&it.printed));
        match (&self.outcome, self.value.clone()) {
            (QuickOutcome::Passed, Some(output)) if is_script => {
                (!output.ends_with('…')).then_some(Reply::print(output))
            }
            (QuickOutcome::Passed, Some(value)) if value == "None" && !printed.is_empty() => {
                Some(Reply::print(printed))
            }
            (QuickOutcome::Passed, Some(value)) => Value::parse(&value).map(|_| Reply::Return { value }),
            (QuickOutcome::Limited, _) => None,
            _ => self
                .result()
                .strip_prefix("raises ")
                .filter(|_| !is_script)
                .map(|it| Reply::Raise { exception: it.to_owned() }),
        }
    }

    /// What happened, in a form that two versions can be compared by.
    pub fn result(&self) -> String {
        match &self.outcome {
            QuickOutcome::Passed => self.value.clone().unwrap_or_default(),
            QuickOutcome::Wrong { .. } => "raises AssertionError".to_owned(),
            QuickOutcome::Crashed { error, .. } => format!("raises {}", error.split(' ').next().unwrap_or_default()),
            QuickOutcome::Limited => "does not finish".to_owned(),
        }
    }
}

impl Runner<'_> {
    /// For each version, one result for each subject.
    pub fn evaluate_variants(
        &self,
        sandbox_input: &SandboxInput,
        versions: &[Variant],
        subjects: &[Subject],
        how: EvaluateOptions,
    ) -> Result<Vec<Vec<Evaluation>>, Error> {
        Evaluator { follows_branches: false, ..Evaluator::new(self, sandbox_input) }
            .run_versions(versions, subjects, how)
    }

    /// One result for each subject, from the bench's own text.
    pub fn evaluate(
        &self,
        sandbox_input: &SandboxInput,
        subjects: &[Subject],
        how: EvaluateOptions,
    ) -> Result<Vec<Evaluation>, Error> {
        Ok(self.evaluate_variants(sandbox_input, &[Variant::default()], subjects, how)?.remove(0))
    }
}

impl<'a> Evaluator<'a> {
    pub fn new(runner: &'a Runner<'a>, sandbox_input: &'a SandboxInput) -> Self {
        Self { runner, sandbox_input, instance: None, follows_branches: true, set_order: 0 }
    }

    pub fn run(&mut self, subjects: &[Subject], how: EvaluateOptions) -> Result<Vec<Evaluation>, Error> {
        Ok(self.run_versions(&[Variant::default()], subjects, how)?.remove(0))
    }

    fn run_versions(
        &mut self,
        versions: &[Variant],
        subjects: &[Subject],
        how: EvaluateOptions,
    ) -> Result<Vec<Vec<Evaluation>>, Error> {
        let Self { runner, sandbox_input, .. } = *self;
        let probes: Vec<_> =
            subjects.iter().map(|subject| sandbox_input.renderer.probe(subject).unwrap_or("None".into())).collect();
        let (mut results, total) = (Vec::new(), versions.len() * probes.len());
        while results.len() < total {
            let job = sandbox_input.job(json!({
                "job": "probe",
                "probes": probes,
                "versions": versions[results.len() / probes.len()..],
                "skip": results.len() % probes.len(),
                "fuel": how.fuel,
                "load_fuel": runner.fuel,
                "record": how.lines || how.details,
                "detailed": how.details,
                "branches": self.follows_branches,
                "set_order": self.set_order,
                "again": self.instance.is_some(),
            }));
            let mut instance =
                self.instance.take().map_or_else(|| runner.start(&sandbox_input.files, Streams::Closed), Ok)?;
            let mut ready = false;
            let halt = run_job(&mut instance, &job, |message| match message {
                HarnessEvent::Ready => ready = true,
                HarnessEvent::Evaluation { outcome, value, kind, lines, trails, details } => {
                    results.push(Evaluation { outcome, value, kind, lines, trails, details })
                }
                _ => {}
            })?;
            match halt {
                Some(halt) if !ready => return Err(halt.into()),
                Some(_) => results.push(Evaluation::LIMITED),
                None => {
                    self.instance = Some(instance);
                    break;
                }
            }
        }
        results.resize(total, Evaluation::LIMITED);
        let mut results = results.into_iter();
        Ok(versions.iter().map(|_| results.by_ref().take(probes.len()).collect()).collect())
    }
}

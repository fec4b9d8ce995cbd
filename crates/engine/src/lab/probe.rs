//! Runs versions of the program on inputs for which nobody has said what should happen.

use serde_json::json;
use testpilot_sandbox::{Instance, Streams};

use super::messages::Message;
use super::{Bench, Brief, Details, Lab, Trail, Version, run_job};
use crate::python::Value;
use crate::{Problem, Reply, Subject};

#[derive(Clone, Debug)]
pub struct Probed {
    pub outcome: Brief,
    /// The value as Python shows it; for a script, or a function that only prints, the output.
    pub value: Option<String>,
    /// The name of the value's type, or `iterator`, in which case `value` is a list of its first items.
    pub kind: Option<String>,
    pub lines: Vec<u32>,
    /// Only from a [`Prober`].
    pub trails: Vec<Trail>,
    pub details: Option<Box<Details>>,
}

#[derive(Clone, Copy)]
pub struct Probing {
    pub fuel: u64,
    /// Note the lines that each input reaches.
    pub lines: bool,
    /// Keep everything that a case would. Several times slower.
    pub details: bool,
}

pub const DETAILED: Probing = Probing { fuel: super::CASE_FUEL / 10, lines: true, details: true };

/// Probes one text in round after round, in one instance for as long as that lasts.
pub struct Prober<'a> {
    lab: &'a Lab<'a>,
    bench: &'a Bench,
    instance: Option<Instance>,
    follows_branches: bool,
    /// Above 0, the program's sets are walked in another order.
    pub set_order: u32,
}

impl Probed {
    const LIMITED: Self =
        Self { outcome: Brief::Limited, value: None, kind: None, lines: vec![], trails: vec![], details: None };

    /// What the run did, as the reply that would call it right.
    pub fn as_reply(&self, is_script: bool) -> Option<Reply> {
        let printed = self.details.as_ref().map_or(String::new(), |it| crate::cases::tidy(&it.printed));
        match (&self.outcome, self.value.clone()) {
            (Brief::Passed, Some(output)) if is_script => (!output.ends_with('…')).then_some(Reply::print(output)),
            (Brief::Passed, Some(value)) if value == "None" && !printed.is_empty() => Some(Reply::print(printed)),
            (Brief::Passed, Some(value)) => Value::parse(&value).map(|_| Reply::Return { value }),
            (Brief::Limited, _) => None,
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
            Brief::Passed => self.value.clone().unwrap_or_default(),
            Brief::Wrong { .. } => "raises AssertionError".to_owned(),
            Brief::Crashed { error, .. } => format!("raises {}", error.split(' ').next().unwrap_or_default()),
            Brief::Limited => "does not finish".to_owned(),
        }
    }
}

impl Lab<'_> {
    /// For each version, one result for each subject.
    pub fn probe(
        &self,
        bench: &Bench,
        versions: &[Version],
        subjects: &[Subject],
        how: Probing,
    ) -> Result<Vec<Vec<Probed>>, Problem> {
        Prober { follows_branches: false, ..Prober::new(self, bench) }.run_versions(versions, subjects, how)
    }

    /// One result for each subject, from the bench's own text.
    pub fn probe_unchanged(&self, bench: &Bench, subjects: &[Subject], how: Probing) -> Result<Vec<Probed>, Problem> {
        Ok(self.probe(bench, &[Version::default()], subjects, how)?.remove(0))
    }
}

impl<'a> Prober<'a> {
    pub fn new(lab: &'a Lab<'a>, bench: &'a Bench) -> Self {
        Self { lab, bench, instance: None, follows_branches: true, set_order: 0 }
    }

    pub fn run(&mut self, subjects: &[Subject], how: Probing) -> Result<Vec<Probed>, Problem> {
        Ok(self.run_versions(&[Version::default()], subjects, how)?.remove(0))
    }

    fn run_versions(
        &mut self,
        versions: &[Version],
        subjects: &[Subject],
        how: Probing,
    ) -> Result<Vec<Vec<Probed>>, Problem> {
        let Self { lab, bench, .. } = *self;
        let probes: Vec<_> =
            subjects.iter().map(|subject| bench.renderer.probe(subject).unwrap_or("None".into())).collect();
        let (mut results, total) = (Vec::new(), versions.len() * probes.len());
        while results.len() < total {
            let job = bench.job(json!({
                "job": "probe",
                "probes": probes,
                "versions": versions[results.len() / probes.len()..],
                "skip": results.len() % probes.len(),
                "fuel": how.fuel,
                "load_fuel": lab.fuel,
                "record": how.lines || how.details,
                "detailed": how.details,
                "branches": self.follows_branches,
                "set_order": self.set_order,
                "again": self.instance.is_some(),
            }));
            let mut instance = self.instance.take().map_or_else(|| lab.start(&bench.files, Streams::Closed), Ok)?;
            let mut ready = false;
            let halt = run_job(&mut instance, &job, |message| match message {
                Message::Ready => ready = true,
                Message::Probed { outcome, value, kind, lines, trails, details } => {
                    results.push(Probed { outcome, value, kind, lines, trails, details })
                }
                _ => {}
            })?;
            match halt {
                Some(halt) if !ready => return Err(halt.into()),
                Some(_) => results.push(Probed::LIMITED),
                None => {
                    self.instance = Some(instance);
                    break;
                }
            }
        }
        results.resize(total, Probed::LIMITED);
        let mut results = results.into_iter();
        Ok(versions.iter().map(|_| results.by_ref().take(probes.len()).collect()).collect())
    }
}

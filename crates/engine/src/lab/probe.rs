//! Runs versions of the program on inputs for which nobody has said what should happen.

use serde_json::json;
use testpilot_sandbox::Streams;

use super::messages::Message;
use super::{Bench, Brief, Details, Lab, Version, run_job};
use crate::{Problem, Subject};

#[derive(Clone, Debug)]
pub struct Probed {
    pub outcome: Brief,
    /// The value as Python shows it; for a script, or a function that only prints, the output.
    pub value: Option<String>,
    pub lines: Vec<u32>,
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

impl Probed {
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
                "load_fuel": self.fuel,
                "record": how.lines || how.details,
                "detailed": how.details,
            }));
            let mut ready = false;
            let halt = run_job(&mut self.start(&bench.files, Streams::Closed)?, &job, |message| match message {
                Message::Ready => ready = true,
                Message::Probed { outcome, value, lines, details } => {
                    results.push(Probed { outcome, value, lines, details })
                }
                _ => {}
            })?;
            match halt {
                Some(halt) if !ready => return Err(halt.into()),
                Some(_) => results.push(Probed { outcome: Brief::Limited, value: None, lines: vec![], details: None }),
                None => break,
            }
        }
        results.resize(total, Probed { outcome: Brief::Limited, value: None, lines: vec![], details: None });
        let mut results = results.into_iter();
        Ok(versions.iter().map(|_| results.by_ref().take(probes.len()).collect()).collect())
    }
}

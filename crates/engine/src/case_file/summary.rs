//! What a case file holds, by function and kind, and what it lacks.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Serialize;

use super::CaseFile;
use super::entry::{Author, Entry};
use crate::cases::Expectation;
use crate::inspect::{FunctionOutline, Outline};
use testpilot_report::{CaseKind, Message, msg};

/// What a case file holds, and what it lacks.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct CaseSummary {
    /// How many there are in all.
    pub cases: usize,
    pub targets: Vec<TargetSummary>,
}

/// The cases for one function, counted by kind.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
pub struct TargetSummary {
    /// Null for the whole script.
    pub target: Option<String>,
    pub normal: usize,
    pub boundary: usize,
    pub exception: usize,
    /// How many of them are more than recorded behaviour or a model's bare word.
    pub evidence: usize,
    /// What it lacks, such as "a boundary case".
    pub missing: Vec<String>,
}

impl CaseFile {
    /// With the program's outline, it also knows of functions and documented exceptions that have no case.
    pub fn summary(&self, outline: Option<&Outline>) -> CaseSummary {
        let functions = outline.map_or(&[][..], |it| &it.functions);
        let mut groups: IndexMap<Option<&str>, Vec<&Entry>> = IndexMap::new();
        for function in functions.iter().filter(|function| function.needs_evidence) {
            groups.insert(Some(&function.name), Vec::new());
        }
        if outline.is_some_and(|outline| outline.is_script) {
            groups.insert(None, Vec::new());
        }
        for entry in &self.entries {
            groups.entry(entry.target.as_deref()).or_default().push(entry);
        }
        let mut targets = Vec::new();
        for (target, entries) in groups {
            let function = functions.iter().find(|function| Some(function.name.as_str()) == target);
            let count = |kind: CaseKind| entries.iter().filter(|entry| entry.kind == kind).count();
            let mut summary = TargetSummary {
                target: target.map(str::to_owned),
                normal: count(CaseKind::Normal),
                boundary: count(CaseKind::Boundary),
                exception: count(CaseKind::Exception),
                evidence: entries.iter().filter(|entry| entry.author <= Author::Source).count(),
                missing: Vec::new(),
            };
            summary.missing = missing_cases(&summary, &entries, function).iter().map(Message::to_string).collect();
            targets.push(summary);
        }
        CaseSummary { cases: self.entries.len(), targets }
    }
}

fn missing_cases(summary: &TargetSummary, entries: &[&Entry], function: Option<&FunctionOutline>) -> Vec<Message> {
    let takes_input = function.map_or(summary.target.is_some(), |function| !function.parameters.is_empty());
    let mut missing = Vec::new();
    if entries.is_empty() {
        missing.push(msg!("case-file-lacks-any"));
    } else {
        if summary.normal == 0 {
            missing.push(msg!("case-file-lacks-normal"));
        }
        if summary.boundary == 0 && takes_input {
            missing.push(msg!("case-file-lacks-boundary"));
        }
        if summary.exception == 0 && takes_input && function.is_none() {
            missing.push(msg!("case-file-lacks-exception"));
        }
        if summary.evidence == 0 {
            missing.push(msg!("case-file-lacks-evidence"));
        }
    }
    for exception in function.iter().flat_map(|function| &function.raises) {
        let raises_it = Some(Expectation::Raises(exception.clone()));
        if !entries.iter().any(|entry| entry.expected == raises_it) {
            missing.push(msg!("case-file-lacks-documented", exception));
        }
    }
    missing
}

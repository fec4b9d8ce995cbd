//! What a case file holds, by function and kind, and what it lacks.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Serialize;

use super::{Author, CaseFile, Entry};
use crate::cases::Expectation;
use crate::inspect::Outline;
use testpilot_report::CaseKind;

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
        groups.extend(functions.iter().filter(|it| it.needs_evidence).map(|it| (Some(it.name.as_str()), Vec::new())));
        groups.extend(outline.filter(|it| it.is_script).map(|_| (None, Vec::new())));
        self.entries.iter().for_each(|entry| groups.entry(entry.target.as_deref()).or_default().push(entry));
        let summarise = |(target, entries): (Option<&str>, Vec<&Entry>)| {
            let count = |kind: CaseKind| entries.iter().filter(|it| it.kind == kind).count();
            let evidence = entries.iter().filter(|it| it.author <= Author::Source).count();
            let function = functions.iter().find(|it| Some(it.name.as_str()) == target);
            let takes_input = function.map_or(target.is_some(), |it| !it.parameters.is_empty());
            let is_tested =
                |name: &&String| entries.iter().any(|it| it.expected == Some(Expectation::Raises((*name).clone())));
            let gaps = [
                (count(CaseKind::Normal) == 0, "a normal case"),
                (count(CaseKind::Boundary) == 0 && takes_input, "a boundary case"),
                (count(CaseKind::Exception) == 0 && takes_input && function.is_none(), "an exception case"),
                (evidence == 0, "a case that is evidence"),
            ];
            let gaps = if entries.is_empty() { &[(true, "any case")][..] } else { &gaps };
            let untested = function.iter().flat_map(|it| &it.raises).filter(|it| !is_tested(it));
            TargetSummary {
                target: target.map(str::to_owned),
                normal: count(CaseKind::Normal),
                boundary: count(CaseKind::Boundary),
                exception: count(CaseKind::Exception),
                missing: (gaps.iter().filter(|it| it.0).map(|it| it.1.to_owned()))
                    .chain(untested.map(|name| format!("a case for the documented {name}")))
                    .collect(),
                evidence,
            }
        };
        CaseSummary { cases: self.entries.len(), targets: groups.into_iter().map(summarise).collect() }
    }
}

//! Finds cases that cannot both hold. The one with more trust wins; between equals, nobody is blamed.

use std::collections::HashMap;

use testpilot_spec::Confidence;

use crate::cases::{CaseBody, Expectation, normal_call};
use crate::test_run::TestRun;
use testpilot_python::Value;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Conflict {
    OverruledBy(usize),
    ContradictedBy(usize),
}

/// What a case says about one input.
struct Claim {
    position: usize,
    expect: Expectation,
    /// What the program gave. In a program with state, two claims are about the same situation only if this agrees.
    actual: Option<String>,
    is_opaque: bool,
}

fn claim(run: &TestRun, position: usize) -> Option<(String, Claim)> {
    let details = run.result(position).map(|result| &result.details);
    if run.result(position).is_some_and(|result| result.skipped || result.details.is_nondeterministic()) {
        return None;
    }
    let actual = details.and_then(|it| it.actual.clone());
    let (input, expect, is_opaque) = match &run.cases[position].body {
        CaseBody::Call { setup, call, expect } => {
            (format!("{}{}", setup.join("\n"), normal_call(call)), expect.clone(), false)
        }
        CaseBody::Script(sample) if sample.files_out.is_empty() => {
            let lines: Vec<_> = sample.output.lines().filter(|line| !line.is_empty()).collect();
            (
                format!("{:?}", (&sample.stdin, &sample.start, &sample.files_in)),
                Expectation::Prints(lines.join("\n")),
                false,
            )
        }
        CaseBody::Script(_) => return None,
        CaseBody::UserTest { .. } => {
            let details = details?;
            (normal_call(&details.calls.last()?.text()?), Expectation::Value(details.expected.clone()?), true)
        }
    };
    Some((input, Claim { position, expect, actual, is_opaque }))
}

pub fn conflicts(run: &TestRun, ignored: &dyn Fn(usize) -> bool) -> HashMap<usize, Conflict> {
    let mut by_input: HashMap<String, Vec<Claim>> = HashMap::new();
    for (input, claim) in (0..run.cases.len())
        .filter(|at| !ignored(*at) && !run.cases[*at].guessed && run.cases[*at].confidence != Confidence::Tentative)
        .filter_map(|at| claim(run, at))
    {
        by_input.entry(input).or_default().push(claim);
    }
    let trust = |claim: &Claim| run.cases[claim.position].trust();
    let mut found = HashMap::new();
    for claims in by_input.values_mut() {
        claims.sort_by_key(|claim| std::cmp::Reverse(trust(claim)));
        for claim in claims.iter() {
            let opposes = |other: &&Claim| {
                // An opaque test may compare something made from the result, such as its length.
                let same_subject = claim
                    .actual
                    .as_ref()
                    .zip(other.actual.as_ref())
                    .is_some_and(|(one, two)| Value::same_text(one, two));
                let stands = !matches!(found.get(&other.position), Some(Conflict::OverruledBy(_)));
                stands
                    && run.cases[other.position].is_evidence()
                    && claim.expect.excludes(&other.expect)
                    && (same_subject || !(claim.is_opaque || other.is_opaque))
            };
            let conflict = claims.iter().filter(|other| trust(other) >= trust(claim)).find(opposes).map(|other| {
                if trust(other) > trust(claim) {
                    Conflict::OverruledBy(other.position)
                } else {
                    Conflict::ContradictedBy(other.position)
                }
            });
            found.extend(conflict.map(|conflict| (claim.position, conflict)));
        }
    }
    found
}

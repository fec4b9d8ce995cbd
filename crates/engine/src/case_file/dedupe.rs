//! Drops cases that say what another already says.

use lazy_regex::regex;
use std::collections::{BTreeSet, HashMap};
use std::hash::Hash;

use super::CaseFile;
use super::entry::{Action, Entry, compared_with_result};
use crate::cases::{Expectation, normal_call};

use testpilot_python::{Module, Value};

/// Longer texts are alike only if they are equal.
const MAX_COMPARED_CHARS: usize = 500;
/// How many of the cases that were kept each new one is compared with.
const MAX_COMPARISONS: usize = 200;

impl CaseFile {
    /// Of two alike, the one of higher rank stays, and else the first. `behaviours` has one for each case, or is empty.
    ///
    /// With `similar` of None, only cases with the same inputs merge.
    pub(crate) fn deduplicated<Behaviour: Eq + Hash>(&self, similar: Option<f64>, behaviours: &[Behaviour]) -> Self {
        let mut order: Vec<_> = (0..self.entries.len()).collect();
        order.sort_by_key(|at| self.entries[*at].author);
        let inputs: Vec<_> = self.entries.iter().map(inputs).collect();
        let (mut groups, mut seen, mut kept) = (HashMap::<_, Vec<usize>>::new(), BTreeSet::new(), BTreeSet::new());
        for at in order {
            let entry = &self.entries[at];
            let (about, expected_results) = (entry.target.clone(), expected_results(entry));
            if !seen.insert((about.clone(), expected_results.clone(), format!("{:?}", inputs[at]))) {
                continue;
            }
            let group = groups.entry((about, expected_results, entry.kind as u8, behaviours.get(at))).or_default();
            let is_near =
                |other: &usize| similar.is_some_and(|least| least_similarity(&inputs[at], &inputs[*other]) >= least);
            if !group.iter().rev().take(MAX_COMPARISONS).any(is_near) {
                group.push(at);
                kept.insert(at);
            }
        }
        let entries = kept.into_iter().map(|at| self.entries[at].clone()).collect();
        let mut file = Self { entries, name: self.name.clone(), head: self.head.clone() };
        if self.is_as_generated() {
            file.mark_as_generated();
        }
        file
    }
}

/// What should happen, in one spelling.
fn expected_results(entry: &Entry) -> BTreeSet<String> {
    let value = |code: &str| format!("gives {}", Value::parse(code).map_or(code.to_owned(), |it| it.to_string()));
    let tokens = |code: &str| {
        let module = Module::new(code);
        module.parsed.tokens().iter().map(|token| module.slice(token).replace('"', "'")).collect::<Vec<_>>().join(" ")
    };
    let expected =
        entry.expected.iter().map(|it| if let Expectation::Value(code) = it { value(code) } else { format!("{it:?}") });
    let assertions =
        entry.assertions.iter().map(|it| compared_with_result(it).map_or_else(|| tokens(it), |it| value(&it)));
    let files = if let Action::Script(sample) = &entry.action { Some(format!("{:?}", sample.files_out)) } else { None };
    let mut all: BTreeSet<_> = expected.chain(assertions).chain(files).collect();
    if all.is_empty() {
        all.extend(entry.written.as_object().and_then(|it| it.get("expected")).map(|prose| prose.laid_out(0)));
    }
    all
}

/// By name, in the order of the names. What is no literal must be equal.
fn inputs(entry: &Entry) -> Vec<(String, Value)> {
    let value = |code: &str| Value::parse(code).unwrap_or(Value::Other(code.to_owned()));
    let mut found: Vec<_> = match &entry.action {
        Action::Function { setup, instance, inputs } => {
            let instance = instance.iter().map(|it| ("self".to_owned(), Value::Other(normal_call(it))));
            let instance = instance.chain([(String::new(), Value::Other(setup.join("\n")))]);
            inputs.iter().map(|(name, code)| (name.clone(), value(code))).chain(instance).collect()
        }
        Action::Code { setup, call } => vec![(setup.join("\n"), Value::Other(normal_call(call)))],
        Action::Script(sample) => {
            vec![(format!("{:?}", sample.files_in), Value::List(crate::inputs::typed_lines(&sample.stdin)))]
        }
    };
    found.sort_by(|one, other| one.0.cmp(&other.0));
    found
}

fn least_similarity(one: &[(String, Value)], other: &[(String, Value)]) -> f64 {
    let each =
        one.iter().zip(other).map(|(one, other)| if one.0 == other.0 { similarity(&one.1, &other.1) } else { -1.0 });
    if one.len() == other.len() { each.fold(1.0, f64::min) } else { -1.0 }
}

/// From 0 to 1, or -1 for values that must never merge: those of another type or sign, and empty against full.
fn similarity(one: &Value, other: &Value) -> f64 {
    match (one, other) {
        _ if one == other => 1.0,
        _ if std::mem::discriminant(one) != std::mem::discriminant(other) || signs(one) != signs(other) => -1.0,
        _ if one.length() == Some(0) || other.length() == Some(0) => -1.0,
        (Value::Str(one), Value::Str(other)) if one.len().max(other.len()) <= MAX_COMPARED_CHARS => {
            strsim::normalized_levenshtein(one, other)
        }
        (Value::Dict(one), Value::Dict(other)) => {
            let flat = |pairs: &[(Value, Value)]| pairs.iter().flat_map(|it| [it.0.clone(), it.1.clone()]).collect();
            similarity(&Value::List(flat(one)), &Value::List(flat(other)))
        }
        _ => match (one.number().zip(other.number()), one.items().zip(other.items())) {
            (Some((one, other)), _) => (one / other).min(other / one).min(1.0 - f64::EPSILON),
            (_, Some((one, other))) => {
                let each: Vec<_> = one.iter().zip(other).map(|(one, other)| similarity(one, other)).collect();
                if each.contains(&-1.0) { -1.0 } else { each.iter().sum::<f64>() / one.len().max(other.len()) as f64 }
            }
            _ => -1.0,
        },
    }
}

/// The signs of the numbers in a value, even of those written in a text.
fn signs(value: &Value) -> BTreeSet<i8> {
    match (value, value.number()) {
        (_, Some(number)) => [i8::from(number > 0.0) - i8::from(number < 0.0)].into(),
        (Value::Str(text), _) => regex!("-[0-9]").is_match(text).then_some(-1).into_iter().collect(),
        (Value::Dict(pairs), _) => pairs.iter().flat_map(|it| &signs(&it.0) | &signs(&it.1)).collect(),
        _ => value.items().into_iter().flatten().flat_map(signs).collect(),
    }
}

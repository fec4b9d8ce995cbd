//! Where two runs first part. They are compared by what they do, since a repair moves, adds and removes lines.

use std::collections::HashSet;

use schemars::JsonSchema;
use serde::Serialize;
use testpilot_report::ScreenPartKind;

use crate::runner::LineStep;

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Parting {
    /// Its position among the steps of the program as it was submitted.
    pub step: usize,
    pub differences: Vec<Difference>,
}

/// A side is null where that program has no such value.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Difference {
    pub of: Aspect,
    pub submitted: Option<String>,
    pub repaired: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, JsonSchema)]
#[serde(tag = "is", rename_all = "snake_case")]
pub enum Aspect {
    NextLine,
    Variable { name: String },
    Output,
    Result,
    Error,
}

struct Effect<'a> {
    step: usize,
    of: Aspect,
    value: &'a str,
}

/// The steps, and whether the run ended with the last.
type Run<'a> = (&'a [LineStep], bool);

/// `line_of` gives the submitted line for a step of the repaired program.
pub fn first_parting(submitted: Run, repaired: Run, line_of: &dyn Fn(&LineStep) -> u32) -> Option<Parting> {
    let (own, mut other) = (effects(submitted.0), effects(repaired.0));
    // A variable that the repair brings in has nothing to be compared with.
    let known: HashSet<_> = own.iter().map(|effect| &effect.of).collect();
    other.retain(|effect| !matches!(effect.of, Aspect::Variable { .. }) || known.contains(&effect.of));

    let shared = own.iter().zip(&other).take_while(|(one, two)| (&one.of, one.value) == (&two.of, two.value)).count();
    let (next, other_next) = (own.get(shared), other.get(shared));
    let is_cut_short = other_next.is_none() && !repaired.1 || next.is_none() && !submitted.1 && !repaired.1;
    if is_cut_short || next.is_none() && other_next.is_none() && submitted.1 {
        return None;
    }

    let mut parting = Parting { step: next.map_or(submitted.0.len() - 1, |it| it.step), differences: Vec::new() };
    let since = |effects: &[Effect]| shared.checked_sub(1).map_or(0, |last| effects[last].step);
    let other_end = other_next.map_or(repaired.0.len(), |it| it.step + 1);
    let mut paths = (since(&own)..=parting.step).zip(&repaired.0[since(&other)..other_end]).skip(1);
    if let Some((at, step)) = paths.find(|(at, step)| submitted.0[*at].line != line_of(step))
        && (at < parting.step || next.map(|it| &it.of) != other_next.map(|it| &it.of))
    {
        let line = |step: &LineStep, line: u32| (!step.ends && step.raised.is_none()).then(|| line.to_string());
        let lines = (line(&submitted.0[at], submitted.0[at].line), line(step, line_of(step)));
        parting.step = at;
        parting.differences.push(Difference { of: Aspect::NextLine, submitted: lines.0, repaired: lines.1 });
    }

    for Effect { of, .. } in next.into_iter().chain(other_next) {
        // A variable keeps its value where a run does something else next.
        let value = |effects: &[Effect]| {
            let first = if matches!(of, Aspect::Variable { .. }) { 0 } else { shared };
            let mut so_far = effects.iter().take(shared + 1).skip(first);
            so_far.rfind(|effect| effect.of == *of).map(|effect| effect.value.to_owned())
        };
        let difference = Difference { of: of.clone(), submitted: value(&own), repaired: value(&other) };
        if difference.submitted != difference.repaired && !parting.differences.contains(&difference) {
            parting.differences.push(difference);
        }
    }
    Some(parting).filter(|parting| !parting.differences.is_empty())
}

fn effects(steps: &[LineStep]) -> Vec<Effect<'_>> {
    let mut effects = Vec::new();
    for (step, line) in steps.iter().enumerate() {
        let shown = line.screen.iter().filter(|part| part.kind != ScreenPartKind::Typed);
        effects.extend(shown.map(|part| Effect { step, of: Aspect::Output, value: part.text.trim_end() }));
        for (name, value) in line.globals.iter().chain(&line.locals) {
            let of = Aspect::Variable { name: name.clone() };
            effects.extend(value.as_deref().map(|value| Effect { step, of, value }));
        }
        effects.extend(line.returned.as_deref().map(|value| Effect { step, of: Aspect::Result, value }));
        effects.extend(line.raised.as_deref().map(|value| Effect { step, of: Aspect::Error, value }));
    }
    effects
}

//! The words for a test that is wrong, contradicted or blocked, or that wants a function which is not there.

use super::{RunView, shown};
use crate::source::unified_diff;
use testpilot_python::standard::nearest_name;
use testpilot_report::{Diagnosis, Origin, Verdict};

pub fn blocked(lack: &str, count: usize) -> String {
    let cases = if count == 1 { "One case".to_owned() } else { format!("{count} cases") };
    format!("{cases} could not run here: the program needs {lack}. That says nothing about your code.")
}

pub fn missing(view: &RunView, name: &str, group: &[usize]) -> Diagnosis {
    let functions = view.index.functions();
    let top_level = || functions.iter().filter(|it| !it.is_method());
    let likeness = |other: &str| strsim::jaro_winkler(&name.to_lowercase(), &other.to_lowercase());
    let near = nearest_name(name, top_level().map(|it| it.name))
        .or(top_level().map(|it| it.name).max_by(|one, other| likeness(one).total_cmp(&likeness(other))));
    let near = top_level().find(|it| Some(it.name) == near);
    let advice = near.map_or(String::new(), |it| {
        format!(
            " The nearest is `{}`.{}",
            it.name,
            if likeness(it.name) > 0.7 { " Should it have that name?" } else { "" }
        )
    });
    let message = format!("The tests call `{name}`, but the file has nothing with that name.{advice}");
    Diagnosis {
        line: near.map(|it| (view.original_line)(it.line)),
        function: Some(name.to_owned()),
        actual: None,
        ..view.diagnosis(Verdict::Code, message, group)
    }
}

fn source_of(view: &RunView, position: usize) -> String {
    let evidence = &view.cases[position].evidence;
    match (evidence.origin, &evidence.file, evidence.line) {
        (Origin::Answer, ..) => "your answer".to_owned(),
        (Origin::Reference, ..) => "the reference solution".to_owned(),
        (Origin::Assignment, _, Some(line)) => format!("line {line} of the assignment"),
        (_, Some(file), Some(line)) if *file != view.project.name => format!("line {line} of {file}"),
        (_, _, Some(line)) => format!("line {line}"),
        (_, file, None) => file.clone().unwrap_or("another case".into()),
    }
}

pub(super) fn expected_by(view: &RunView, position: usize) -> String {
    view.cases[position]
        .expected()
        .or(view.ran(position).and_then(|ran| ran.details.expected.clone()))
        .unwrap_or_default()
}

pub fn overruled(view: &RunView, loser: usize, winner: Option<usize>, original: &str) -> Diagnosis {
    let (case, wrong) = (&view.cases[loser], expected_by(view, loser));
    let file = case.evidence.file.clone().filter(|file| *file != view.project.name);
    let message = winner.map_or(
        format!("You marked this test as wrong, so it was left out: {}", shown(&case.title())),
        |winner| {
            let (input, right) = (shown(&view.failure(loser).input), shown(&expected_by(view, winner)));
            format!(
                "This test is wrong: it expects {} from {input}, but {} says {right}.",
                shown(&wrong),
                source_of(view, winner)
            )
        },
    );
    let line = view
        .ran(loser)
        .and_then(|ran| ran.details.error.as_ref()?.test_line)
        .filter(|_| case.is_user_test())
        .or(case.evidence.line);
    let correction = winner.zip(line).and_then(|(winner, line)| {
        let text = file.as_ref().map_or(Some(original), |file| view.project.text_of(file))?;
        let (written, right) = (case.written.as_ref().unwrap_or(&wrong), expected_by(view, winner));
        let start: usize = text.split_inclusive('\n').take(line as usize - 1).map(str::len).sum();
        let height = if case.is_user_test() { 1 } else { case.evidence.quote.lines().count().max(1) };
        let length: usize = text[start..].split_inclusive('\n').take(height).map(str::len).sum();
        let at = start
            + text[start..start + length]
                .rfind(written.as_str())
                .filter(|_| !written.is_empty() && !right.starts_with("raises "))?;
        Some(unified_diff(
            case.evidence.file.as_ref()?,
            text,
            &format!("{}{right}{}", &text[..at], &text[at + written.len()..]),
        ))
    });
    let evidence = [Some(loser), winner].into_iter().flatten().map(|at| view.cases[at].evidence.clone()).collect();
    Diagnosis { file, line, correction, evidence, limit: None, ..view.diagnosis(Verdict::Test, message, &[loser]) }
}

pub fn contradiction(view: &RunView, one: usize, other: usize, group: &[usize]) -> Diagnosis {
    let says = |at: usize| {
        let is_repeat = at == other && source_of(view, one) == source_of(view, other);
        format!(
            "{} says {}",
            if is_repeat { "also".to_owned() } else { source_of(view, at) },
            shown(&expected_by(view, at))
        )
    };
    let message = format!(
        "These cannot both hold: for {}, {} and {}. No code could satisfy both, so nothing in it is blamed.",
        shown(&view.failure(one).input),
        says(one),
        says(other)
    );
    let evidence = [one, other].map(|at| view.cases[at].evidence.clone()).into();
    let cases = group.iter().map(|at| view.cases[*at].id.clone()).collect();
    Diagnosis { evidence, cases, expected: None, ..view.diagnosis(Verdict::Unclear, message, &[one]) }
}

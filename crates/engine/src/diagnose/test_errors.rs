//! The diagnosis of a test that is wrong or contradicted, or that calls a function which is not there.

use testpilot_python::standard::nearest_name;
use testpilot_report::{Diagnosis, Message, Origin, Verdict, msg};

use super::failure::{diagnosis, failure};
use crate::phrases::{shown, shown_message};
use crate::source::unified_diff;
use crate::test_run::TestRun;

/// By Jaro-Winkler, from 0 to 1.
const LIKELY_SAME_NAME: f64 = 0.7;

pub fn missing_name(run: &TestRun, name: &str, group: &[usize]) -> Diagnosis {
    let mut functions = run.index().functions();
    functions.retain(|function| !function.is_method());
    let names = || functions.iter().map(|function| function.name);
    let likeness = |other: &str| strsim::jaro_winkler(&name.to_lowercase(), &other.to_lowercase());
    let nearest =
        nearest_name(name, names()).or(names().max_by(|one, other| likeness(one).total_cmp(&likeness(other))));
    let message = match nearest {
        Some(nearest) if likeness(nearest) > LIKELY_SAME_NAME => msg!("missing-name-misspelt", name, nearest),
        Some(nearest) => msg!("missing-name-nearest", name, nearest),
        None => msg!("missing-name", name),
    };
    let nearest = functions.iter().find(|function| Some(function.name) == nearest);
    Diagnosis {
        line: nearest.map(|function| run.original_line(function.line)),
        function: Some(name.to_owned()),
        actual: None,
        ..diagnosis(run, Verdict::Code, message, group)
    }
}

fn source_of(run: &TestRun, position: usize) -> Message {
    let evidence = &run.cases[position].evidence;
    match (evidence.origin, &evidence.file, evidence.line) {
        (Origin::Answer, ..) => msg!("source-answer"),
        (Origin::Reference, ..) => msg!("source-reference"),
        (Origin::Assignment, _, Some(line)) => msg!("source-assignment", line),
        (_, Some(file), Some(line)) if *file != run.project.name => msg!("place-line-of-file", line, file),
        (_, _, Some(line)) => msg!("place-line", line),
        (_, Some(file), None) => Message::verbatim(file),
        (_, None, None) => msg!("source-another-case"),
    }
}

fn shown_expected(run: &TestRun, position: usize) -> Message {
    shown(&run.expected(position).unwrap_or_default())
}

pub fn discarded(run: &TestRun, position: usize) -> Diagnosis {
    wrong_test(run, position, msg!("test-discarded", test = shown_message(&run.cases[position].label())))
}

pub fn overruled(run: &TestRun, loser: usize, winner: usize) -> Diagnosis {
    let message = msg!(
        "test-overruled",
        wrong = shown_expected(run, loser),
        input = shown_message(&failure(run, loser).label),
        source = source_of(run, winner),
        right = shown_expected(run, winner),
    );
    let mut diagnosis = wrong_test(run, loser, message);
    diagnosis.correction = correction(run, &diagnosis, loser, winner);
    diagnosis.evidence.push(run.cases[winner].evidence.clone());
    diagnosis
}

fn wrong_test(run: &TestRun, position: usize, message: Message) -> Diagnosis {
    let case = &run.cases[position];
    let file = case.evidence.file.clone().filter(|file| *file != run.project.name);
    let line = match run.details(position).and_then(|details| details.error.as_ref()?.test_line) {
        Some(failed_line) if case.is_user_test() => Some(failed_line),
        _ => case.evidence.line,
    };
    Diagnosis { file, line, limit: None, ..diagnosis(run, Verdict::Test, message, &[position]) }
}

/// A diff that puts the winner's value in the place of the loser's.
fn correction(run: &TestRun, diagnosis: &Diagnosis, loser: usize, winner: usize) -> Option<String> {
    let case = &run.cases[loser];
    let text = match &diagnosis.file {
        Some(file) => run.project.text_of(file)?,
        None => run.project.source.text(),
    };
    let written = case.written.clone().or_else(|| run.expected(loser))?;
    if written.is_empty() || run.cases[winner].expected_exception().is_some() {
        return None;
    }
    let start: usize = text.split_inclusive('\n').take(diagnosis.line? as usize - 1).map(str::len).sum();
    let height = if case.is_user_test() { 1 } else { case.evidence.quote.lines().count().max(1) };
    let length: usize = text[start..].split_inclusive('\n').take(height).map(str::len).sum();
    let at = start + text[start..start + length].rfind(&written)?;
    let mut corrected = text.to_owned();
    corrected.replace_range(at..at + written.len(), &run.expected(winner).unwrap_or_default());
    Some(unified_diff(case.evidence.file.as_ref()?, text, &corrected))
}

pub fn contradiction(run: &TestRun, one: usize, other: usize, group: &[usize]) -> Diagnosis {
    let input = shown_message(&failure(run, one).label);
    let (source, other_source) = (source_of(run, one), source_of(run, other));
    let (value, other_value) = (shown_expected(run, one), shown_expected(run, other));
    let message = if source == other_source {
        msg!("contradiction-in-one-place", input, source, value, other_value)
    } else {
        msg!("contradiction", input, source, value, other_source, other_value)
    };
    let evidence = [one, other].map(|at| run.cases[at].evidence.clone()).into();
    let cases = group.iter().map(|at| run.cases[*at].id.clone()).collect();
    Diagnosis { evidence, cases, expected: None, ..diagnosis(run, Verdict::Unclear, message, &[one]) }
}

//! Compares a report, and the folder that it was made in, with a row.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use serde_json::Value;
use testpilot_report::{Diagnosis, Message, Outcome, Report, Status, Verdict, with_message_ids};

use crate::row::Row;

/// The fields of the row that do not hold.
pub fn differences(row: &Row, report: &Report, folder: &Path) -> Vec<&'static str> {
    let diagnoses = &report.diagnoses;
    let codes: BTreeSet<String> = diagnoses.iter().map(|one| one.message.code().to_owned()).collect();
    let arguments: Vec<String> = diagnoses.iter().flat_map(|one| text_arguments(&one.message)).collect();
    let passing = report.cases.iter().filter(|case| case.before == Outcome::Passed).count();
    let repaired = repaired(&row.program, report);
    let read = |name: &str| fs::read_to_string(folder.join(name)).ok();
    let originals = row.originals();
    let is_in_a_file = |name: &String| originals.values().any(|text| text.contains(name));
    let checks = [
        ("status", report.status == row.status),
        ("verdicts", has_the_verdicts(row, diagnoses)),
        ("headline", row.headline.as_ref().is_none_or(|code| code == report.headline.code())),
        ("codes", row.codes.as_ref().is_none_or(|wanted| *wanted == codes)),
        ("notes", row.notes.iter().all(|code| report.notes.iter().any(|note| note.message.code() == code))),
        ("parts", row.parts.iter().all(|id| diagnoses.iter().any(|one| one.message.ids().contains(&id.as_str())))),
        ("names", row.names.iter().all(|name| arguments.iter().any(|argument| has_name(argument, name)))),
        ("names, which must come from the row's files", row.names.iter().all(is_in_a_file)),
        ("line", row.line.is_none() || diagnoses.iter().any(|one| one.line == row.line && one.file == row.file)),
        ("expected and actual", has_the_values(row, diagnoses)),
        ("fix", row.fix.as_ref().is_none_or(|(old, new)| repaired == row.program.replace(old, new))),
        ("limit", row.limit.is_none() || diagnoses.iter().any(|one| one.limit == row.limit)),
        ("cases", row.cases.is_none_or(|count| count == report.cases.len())),
        ("passing", row.passing.is_none_or(|count| count == passing)),
        ("unchecked", row.unchecked.as_ref().is_none_or(|names| *names == report.unchecked)),
        ("asks", row.asks.is_none_or(|asks| asks != report.questions.is_empty())),
        ("teaches", row.teaches.is_none_or(|teaches| teaches == diagnoses.iter().any(|one| one.lesson.is_some()))),
        (
            "the written fix",
            read("lab.fixed.py") == (report.status == Status::Fixed && report.modules.is_empty()).then_some(repaired),
        ),
        ("the originals", originals.iter().all(|(name, text)| read(name).as_deref() == Some(text))),
    ];
    checks.into_iter().filter(|(_, holds)| !holds).map(|(field, _)| field).collect()
}

fn has_the_verdicts(row: &Row, diagnoses: &[Diagnosis]) -> bool {
    let wanted = match (&row.verdicts, row.status) {
        (Some(verdicts), _) => verdicts.as_slice(),
        (None, Status::Fixed | Status::Unfixed) => &[Verdict::Code],
        (None, _) => &[],
    };
    let given: Vec<Verdict> = diagnoses.iter().map(|one| one.verdict).collect();
    wanted.iter().all(|verdict| given.contains(verdict)) && given.iter().all(|verdict| wanted.contains(verdict))
}

fn has_the_values(row: &Row, diagnoses: &[Diagnosis]) -> bool {
    if row.expected.is_none() && row.actual.is_none() {
        return true;
    }
    diagnoses.iter().any(|one| one.expected == row.expected && one.actual.as_ref().map(Message::english) == row.actual)
}

/// `count_vowels` does not have the name `count_vowel`.
fn has_name(text: &str, name: &str) -> bool {
    let is_in_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    text.match_indices(name)
        .any(|(start, _)| !text[..start].ends_with(is_in_word) && !text[start + name.len()..].starts_with(is_in_word))
}

/// Those of the messages inside it too.
fn text_arguments(message: &Message) -> Vec<String> {
    let mut texts = Vec::new();
    let mut pending = vec![with_message_ids(|| serde_json::json!(message))];
    while let Some(value) = pending.pop() {
        match value {
            Value::String(text) => texts.push(text),
            Value::Array(items) => pending.extend(items),
            Value::Object(stored) => pending.extend(stored["args"].as_object().unwrap().values().cloned()),
            _ => {}
        }
    }
    texts
}

fn repaired(program: &str, report: &Report) -> String {
    let mut lines: Vec<&str> = program.lines().collect();
    for change in report.changes.iter().rev() {
        let start = change.line as usize - 1;
        lines.splice(start..start + change.removed.len(), change.added.iter().map(String::as_str));
    }
    lines.join("\n") + "\n"
}

//! One diagnosis, whole or a hint at a time.

use anstyle::Style;
use clap::ValueEnum;
use testpilot_report::{Diagnosis, Evidence, Origin, Verdict};
use testpilot_workspace::text::labels::{aside, place, verdict_name};
use testpilot_workspace::text::{count, shorten};

use super::diff;
use super::page::{BOLD, CYAN, DIM, GREEN, PLAIN, Page, RED, YELLOW};

const INDENT: usize = 3;
const MOST_QUOTES: usize = 4;

/// How much of a bug is given away. Each includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, ValueEnum)]
pub enum Hint {
    Input,
    Line,
    Idea,
    Fix,
}

impl Hint {
    /// The hints that this diagnosis has, in order.
    pub fn available(diagnosis: &Diagnosis) -> impl Iterator<Item = Self> {
        let (line, idea) = (diagnosis.line.map(|_| Self::Line), diagnosis.idea.as_ref().map(|_| Self::Idea));
        [Some(Self::Input), line, idea, Some(Self::Fix)].into_iter().flatten()
    }
}

pub fn verdict_label(verdict: Verdict) -> (Style, &'static str) {
    let style = match verdict {
        Verdict::Code => RED,
        Verdict::Test => CYAN,
        Verdict::Unclear | Verdict::Environment => YELLOW,
    };
    (style, verdict_name(verdict))
}

/// `program` is the text that was checked, if it is still at hand.
pub fn draw(page: &mut Page, number: usize, diagnosis: &Diagnosis, program: Option<&str>) {
    let outcome = match (diagnosis.verdict, diagnosis.fixed) {
        (_, true) => (GREEN, " (fixed)"),
        (Verdict::Code, false) => (RED, " (not fixed)"),
        _ => (PLAIN, ""),
    };
    title(page, number, diagnosis, place(diagnosis.file.as_deref(), diagnosis.line), outcome);
    page.prose(INDENT, &diagnosis.message.to_string());
    if let (Some(line), Some(code)) = (diagnosis.line, code(diagnosis, program)) {
        page.field(INDENT, &format!("line {line}"), code);
    }
    failure(page, diagnosis);
    for evidence in diagnosis.evidence.iter().take(MOST_QUOTES) {
        quote(page, evidence);
    }
    if let more @ 1.. = diagnosis.evidence.len().saturating_sub(MOST_QUOTES) {
        page.remark(INDENT, "", &format!("... and {}", count(more, "more source")));
    }
    support(page, diagnosis);
}

/// Only what this hint adds to those before it.
pub fn draw_hint(page: &mut Page, number: usize, diagnosis: &Diagnosis, program: Option<&str>, hint: Hint) {
    match hint {
        Hint::Input => {
            title(page, number, diagnosis, None, (PLAIN, ""));
            failure(page, diagnosis);
            if diagnosis.input.is_none() && diagnosis.actual.is_none() {
                page.prose(INDENT, "This one does not depend on the input.");
            }
        }
        Hint::Line => {
            let place = place(diagnosis.file.as_deref(), diagnosis.line).unwrap_or_default();
            let code = code(diagnosis, program).map(|code| format!(": {code}")).unwrap_or_default();
            page.field(INDENT, "look at", &(place + &code));
        }
        Hint::Idea => {
            page.remark(INDENT, "idea", &diagnosis.idea.as_ref().map(ToString::to_string).unwrap_or_default())
        }
        Hint::Fix => {
            page.remark(INDENT, if diagnosis.fixed { "fix" } else { "cause" }, &diagnosis.message.to_string());
            support(page, diagnosis);
        }
    }
}

fn origin_name(origin: Origin) -> &'static str {
    match origin {
        Origin::Answer => "your answer",
        Origin::Assignment => "the assignment",
        Origin::GivenTest => "a given test",
        Origin::Reference => "the reference solution",
        Origin::Example => "an example",
        Origin::Assert => "an assert",
        Origin::TestBeside => "a test beside the program",
        Origin::Recorded => "what the code once did",
        Origin::Python => "Python itself",
        Origin::Model => "a model's case",
    }
}

pub fn source_name(evidence: &Evidence) -> String {
    format!("{}{}", origin_name(evidence.origin), aside(evidence.file.as_deref(), evidence.line))
}

fn title(page: &mut Page, number: usize, diagnosis: &Diagnosis, place: Option<String>, outcome: (Style, &str)) {
    let (style, label) = verdict_label(diagnosis.verdict);
    let parts: Vec<String> =
        place.into_iter().chain(diagnosis.function.as_ref().map(|name| format!("in {name}"))).collect();
    let place = if parts.is_empty() { String::new() } else { format!(": {}", parts.join(", ")) };
    page.newline();
    page.line(0, &[(BOLD, &format!("{number}. ")), (style.bold(), label), (BOLD, &place), outcome]);
}

fn code<'a>(diagnosis: &Diagnosis, program: Option<&'a str>) -> Option<&'a str> {
    let index = diagnosis.line.filter(|_| diagnosis.file.is_none())?.checked_sub(1)?;
    program?.lines().nth(index as usize).map(str::trim).filter(|code| !code.is_empty())
}

fn failure(page: &mut Page, diagnosis: &Diagnosis) {
    let [input, actual] = [&diagnosis.input, &diagnosis.actual].map(|it| it.as_ref().map(ToString::to_string));
    for (label, value) in [("input", &input), ("expected", &diagnosis.expected), ("got", &actual)] {
        if let Some(value) = value {
            page.field(INDENT, label, value);
        }
    }
}

fn quote(page: &mut Page, evidence: &Evidence) {
    page.remark(INDENT, "from", &source_name(evidence));
    let mut lines = evidence.quote.lines();
    for line in lines.by_ref().take(8) {
        page.line(INDENT + 10, &[(DIM, "| "), (PLAIN, &shorten(line, 200))]);
    }
    if lines.next().is_some() {
        page.line(INDENT + 10, &[(DIM, "| ...")]);
    }
}

fn support(page: &mut Page, diagnosis: &Diagnosis) {
    if let Some(support) = &diagnosis.support {
        page.remark(INDENT, "checked", &support.to_string());
    }
    if let Some(correction) = &diagnosis.correction {
        page.prose(INDENT, "Suggested correction (not applied):");
        diff::draw(page, INDENT + 2, correction);
    }
}

//! A transcript that no label set off, or that another layout cut to pieces. Its prompts give it away.

use lazy_regex::regex;

use super::{Extraction, labels, screens};
use crate::cues::{self, Cue, Words};
use crate::document::Role;
use crate::example::{Confidence, Example, Form, Run};

const MAX_LINES: usize = 300;
const MAX_PROMPT_BYTES: usize = 300;

pub fn extract(it: &mut Extraction) {
    let document = it.document;
    let is_whole = |example: &Example| match &example.form {
        Form::Run(run) if run.input.is_none() => !run.is_sentence,
        Form::Run(run) => example.confidence != Confidence::Tentative && !run.is_sentence,
        _ => example.confidence != Confidence::Tentative,
    };
    let mut is_read = vec![false; it.len()];
    for example in it.examples.iter().filter(|example| is_whole(example)) {
        is_read[document.position_of(example.span.start)..=document.position_of(example.span.end)].fill(true);
    }
    let mut at = 0;
    let mut found = Vec::new();
    while at < it.len() {
        if is_read[at] || !is_answered_prompt(it, at) || !it.count_candidate() {
            at += 1;
            continue;
        }
        let limit = it.len().min(at + MAX_LINES);
        let is_over = |line: &usize| document.role(*line) == Role::Heading || it.outline.starts_task(*line);
        let screen = screens::unbounded(document, at..(at + 1..limit).find(is_over).unwrap_or(limit), None);
        let lines = at..at + screen.length;
        let is_sure = screens::may_be_prompt(document.line(at));
        at = lines.end.max(at + 1);
        let is_free = !is_read[lines.clone()].contains(&true) && it.claimed[lines.clone()].contains(&false);
        if screen.length > 1 && (is_sure || is_free) {
            found.push((document.span_of(lines), is_sure, Run { screen, ..Run::default() }));
        }
    }
    it.examples.retain(|example| {
        let around = found.partition_point(|(span, ..)| span.start <= example.span.start);
        let is_inside =
            found[..around].last().is_some_and(|(span, is_sure, _)| *is_sure && example.span.end <= span.end);
        !is_inside || example.confidence == Confidence::Explicit
    });
    let claimed = it.claimed.clone();
    for (span, _, run) in found {
        it.add(span, Confidence::Tentative, Form::Run(run));
    }
    // It may be prose with an example in it after all.
    it.claimed = claimed;
}

/// As in `Enter your age: 12`, or in `Word => Hello` where a paragraph starts. Only a program can tell for sure.
fn is_answered_prompt(it: &Extraction, at: usize) -> bool {
    let line = cues::head(it.document.line(at), MAX_PROMPT_BYTES);
    let is_item = super::list_marker(line) > crate::code::indent_of(line);
    if is_item || line.contains("input(") || labels::label(line).is_some() || it.document.role(at) == Role::Heading {
        return false;
    }
    let is_answered = regex!(r"[:?：？>] *[^ :?：？>]{1,24}(?: [^ :?：？>]{1,24}){0,3} *$").is_match(line);
    let is_field = regex!(r"^ *[^ :?：？>()]+(?: [^ :?：？>()]+){0,4} ?(?:[:?] |[：？]|=> )").is_match(line);
    let above = (at.saturating_sub(4)..at).map(|line| it.document.line(line)).rfind(|line| !line.trim().is_empty());
    let is_announced = above.is_some_and(|line| {
        let words = Words::of(cues::tail(line, MAX_PROMPT_BYTES));
        let leads_in = line.trim_end().ends_with([':', '：']) || it.document.is_blank(at - 1);
        leads_in && [Cue::Run, Cue::Sample, Cue::Instruction].into_iter().any(|cue| words.has(cue))
    });
    is_answered && screens::may_be_prompt(line) && !screens::is_prose(line) || is_field && is_announced
}

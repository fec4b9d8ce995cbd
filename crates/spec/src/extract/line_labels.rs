//! Decides which lines of a document are labels. A program's prompts and output can look like one.

use lazy_regex::regex;

use super::labels::{self, Label, LabelKind};
use super::{Extraction, screens};
use crate::code::{self, indent_of};
use crate::cues::{self, Cue};
use crate::document::{Role, Span};

/// How far past its likely end a block is kept, and how far an output's label may be from its input's.
pub const MAX_LOOKAHEAD: usize = 60;

/// The label on each line.
pub fn line_labels(it: &Extraction) -> Vec<Option<Label>> {
    let mut all: Vec<_> = (0..it.len()).map(|at| label_of(it, at)).collect();
    add_sentences_with_values(it, &mut all);
    drop_prompts(it, &mut all);
    drop_numbered_results(it, &mut all);
    drop_labels_in_data(it, &mut all);
    all
}

/// "Suppose that this is typed: 5", and under it "Then the output should be: 25". Either alone may be on a screen.
fn add_sentences_with_values(it: &Extraction, all: &mut [Option<Label>]) {
    let lead_in = |at: usize, kind: LabelKind| {
        let line = Some(it.document.line(at)).filter(|_| it.document.role(at) == Role::Text && !it.claimed[at])?;
        let (sentence, value) =
            line.split_once(": ").filter(|(_, value)| !value.trim().is_empty() && !screens::is_prose(value))?;
        let is_supposed = kind == LabelKind::Output || cues::has(sentence, Cue::Condition);
        let label = labels::lead_in(sentence).filter(|label| label.kind == kind && is_supposed)?;
        Some(Label { inline: Some(line.len() - value.trim_start().len()), is_sentence: false, ..label })
    };
    for at in 0..all.len().saturating_sub(1) {
        if all[at].is_none()
            && let Some(input) = lead_in(at, LabelKind::Input)
            && let Some(output) = lead_in(at + 1, LabelKind::Output)
        {
            (all[at], all[at + 1]) = (Some(input), Some(output));
        }
    }
}

/// "Input a number: 5" with no output label after it is a prompt.
fn drop_prompts(it: &Extraction, all: &mut [Option<Label>]) {
    let mut next_output = None;
    for at in (0..all.len()).rev() {
        let Some(label) = &all[at] else { continue };
        let has_output = next_output.is_some_and(|next| next - at <= MAX_LOOKAHEAD);
        let is_whole = label.inline.is_some() && labels::output_within(it.document.line(at)).is_some();
        let may_be_prompt = label.inline.is_some() && !is_whole || label.is_sentence && label.is_weak;
        match label.kind {
            LabelKind::Output if !(label.is_sentence && label.is_weak) || it.document.line(at).len() < 30 => {
                next_output = Some(at);
            }
            LabelKind::Input if may_be_prompt && !label.is_sample && label.file.is_none() && !has_output => {
                all[at] = None;
            }
            LabelKind::Example | LabelKind::Run if !label.is_weak => next_output = None,
            _ => {}
        }
    }
}

/// A program may print `Case #1: 5`. That is a label only if the inputs are listed so too.
fn drop_numbered_results(it: &Extraction, all: &mut [Option<Label>]) {
    let (mut section, mut are_inputs_listed) = (None, true);
    for (at, slot) in all.iter_mut().enumerate() {
        let Some(label) = slot else { continue };
        let is_item = label.kind == LabelKind::Example && label.inline.is_some();
        match section {
            Some(LabelKind::Input) if is_item => are_inputs_listed = true,
            Some(LabelKind::Output)
                if is_item && !are_inputs_listed && it.document.line(at).trim_start().starts_with("Case") =>
            {
                *slot = None
            }
            _ => {
                section = Some(label.kind);
                are_inputs_listed &= label.kind != LabelKind::Input;
            }
        }
    }
}

/// Inside a code block or a cell, labels count only if one opens it, or if it has both an input and an output.
fn drop_labels_in_data(it: &Extraction, all: &mut [Option<Label>]) {
    let (mut at, mut before) = (0, None);
    while at < all.len() {
        if matches!(it.document.role(at), Role::Text | Role::Heading) {
            if !it.document.is_blank(at) {
                before = all[at].as_ref().map(|label| label.kind);
            }
            at += 1;
            continue;
        }
        let end = it.end_of_unit(at);
        let labels = &mut all[at..end];
        let has = |kind: LabelKind| labels.iter().flatten().any(|label| label.kind == kind && !label.is_weak);
        let first = it.next_filled(at).and_then(|first| labels.get(first - at)?.as_ref());
        let is_opened = first.is_some_and(|label| !label.is_weak && label.kind != LabelKind::Aside);
        let is_data =
            matches!(before, Some(LabelKind::Input | LabelKind::Output)) && first.is_none_or(|it| !it.is_sample);
        let ends_in_output =
            labels.iter().flatten().any(|it| it.kind == LabelKind::Output && !it.is_weak && it.inline.is_none());
        if is_data || !(is_opened || has(LabelKind::Input) && has(LabelKind::Output) || ends_in_output) {
            labels.fill(None);
        }
        (at, before) = (end, None);
    }
}

fn label_of(it: &Extraction, at: usize) -> Option<Label> {
    let (document, line) = (it.document, it.document.line(at));
    if it.claimed[at] || line.trim().is_empty() {
        return None;
    }
    let is_set_off = line.contains([':', '：']) || document.role(at) != Role::Text;
    let label = labels::label(line)
        .filter(|label| label.kind != LabelKind::WrongOutput || line.contains([':', '：']))
        .filter(|label| {
            // One word alone on a line, such as `test` or `data.txt`, is as likely data.
            is_set_off
                || !label.is_weak && (label.kind != LabelKind::Example || line.trim().starts_with(char::is_uppercase))
                || label.kind == LabelKind::Aside && line.trim().starts_with(|it: char| !it.is_lowercase())
                || label.inline.is_some()
                || label.is_sample
                || it.next_filled(at + 1).is_some_and(|next| document.role(next) != Role::Text)
                || label.kind == LabelKind::Output && cues::is(line.trim(), Cue::Result)
        });
    // In the body of a table, `ex01` or `test` is a value.
    let is_in_body = matches!(document.role(at), Role::Cell { row: 1.., column: 1.., .. });
    let label = label.filter(|it| !(is_in_body && it.kind == LabelKind::Example) || line.contains([':', '：']));
    // "For example, if the input is: 5" has a label, and "Example: if 5 is typed, it prints:" leads on.
    let leads_on = line.trim_end().ends_with([':', '：']);
    if label.as_ref().is_some_and(|label| label.inline.is_none() || !leads_on || label.kind != LabelKind::Example) {
        return label;
    }
    let next = it.next_filled(at + 1)?;
    let is_before_block = matches!(document.role(next), Role::Code(_)) && document.role(at) == Role::Text;
    let is_before_label =
        || labels::label(document.line(next)).is_some_and(|it| it.kind == LabelKind::Output && it.is_sample);
    let last_words = cues::Words::of(cues::tail(line, 40));
    let ends_in_verb = last_words.find(&[Cue::Prints]).last().is_some_and(|(_, verb)| verb.end == last_words.len())
        && line.trim_end().ends_with(char::is_alphabetic)
        && (last_words.has(Cue::Instruction) && document.is_blank(at + 1)
            || regex!(r"[A-Za-z_]\([^)]+\)(?: [a-z]+){1,3} *$").is_match(line));
    let calls_before_label = line.contains('(') && cues::has(line, Cue::Prints) && is_before_label();
    // After a full stop, a picture is as likely an ornament.
    let leads_to_picture = document.lines[at].is_above_picture
        && (!line.trim_end().ends_with(['.', '。']) || cues::has(line, Cue::Sample));
    if !(leads_on || is_before_block || ends_in_verb || calls_before_label || leads_to_picture) {
        return None;
    }
    let sentence = &document.text[sentence_ending_at(it, at)];
    let opens_a_suite = regex!(r"^[ \t]*(?:if|elif|else|for|while|def|class|try|except|with)(?:$|:| .*[_(<>=\[])")
        .is_match(line)
        && !screens::is_prose(line);
    let is_python = opens_a_suite || line.trim_start().starts_with(['#', '>']) || code::is_python(line.trim());
    labels::lead_in(sentence).filter(|_| !is_python && !matches!(document.role(at), Role::Code(_))).or(label)
}

/// The line, with those before it that run on into it.
pub fn sentence_ending_at(it: &Extraction, at: usize) -> Span {
    let document = it.document;
    let mut first = at;
    while first > 0 && at - first < 3 {
        let (line, before) = (document.line(first), document.line(first - 1));
        let starts_item = super::list_marker(line) > indent_of(line);
        let runs_on = before.len() >= 50 && document.role(first - 1) == Role::Text && !it.claimed[first - 1];
        if starts_item || !runs_on {
            break;
        }
        first -= 1;
    }
    document.span_of(first..at + 1)
}

//! Examples that are described over several lines, in no layout at all: some values, a word such as "returns", and a value.
//! Which values are the input is left to the program to show.

use lazy_regex::regex;

use super::sentence_inputs::value_at;
use super::{Extraction, list_marker};
use crate::cues::{self, Cue, Words};
use crate::document::{Document, Role, Span};
use crate::example::{Confidence, Form, Run, Screen};
use crate::literal::{ends_a_result, in_python_spelling, leading_constant};

/// How far below the word "example" one may stand.
const MAX_LINES_BELOW: usize = 16;
const MAX_BYTES: usize = 3_000;
const MAX_VALUES: usize = 80;
const MAX_INPUTS: usize = 8;
/// Between a word such as "returns" and the result.
const MOST_WORDS_BEFORE_RESULT: usize = 4;

struct Value {
    span: Span,
    code: String,
}

pub fn extract(it: &mut Extraction) {
    let read = it.tasks_with_sure_examples();
    let mut at = 0;
    while at < it.len() {
        let document = it.document;
        let is_free = |line: usize| !it.claimed[line] && !read.contains(&it.outline.task_at(line));
        let line = cues::head(document.line(at), MAX_BYTES);
        let starts_with_a_list = line[list_marker(line)..].starts_with('[');
        if !is_free(at) || !(cues::has(line, Cue::Sample) || starts_with_a_list) {
            at += 1;
            continue;
        }
        let limit = it.len().min(at + if starts_with_a_list { 1 } else { MAX_LINES_BELOW });
        let ends = |line: &usize| {
            !is_free(*line) || document.role(*line) == Role::Heading || document.line(*line).starts_with("def ")
        };
        let end = (at + 1..limit).find(ends).unwrap_or(limit);
        let span = document.span_of(at..end);
        if !it.count_candidate() {
            return;
        }
        let text = cues::head(&document.text[span.clone()], MAX_BYTES);
        // Where nothing is found, a later line may still announce an example that goes on beyond these.
        at = match read_story(it, span.start..span.start + text.len()) {
            true => end,
            false => at + 1,
        };
    }
}

fn read_story(it: &mut Extraction, span: Span) -> bool {
    let (document, count) = (it.document, it.examples.len());
    let words = Words::of(&document.text[span.clone()]);
    let announced = words.find(&[Cue::Sample]).first().map_or(0, |(_, cue)| words.span_of(cue).end);
    let (mut inputs, mut done) = (Vec::<Value>::new(), span.start + announced);
    // The rest of a result's line explains it.
    let mut explained_until = 0;
    for value in values(document, done..span.end) {
        let gap = &document.text[done..value.span.start];
        done = value.span.end;
        if cues::has(gap, Cue::Sample) {
            inputs.clear();
        } else if value.span.start < explained_until || regex!(r"(?i)(?:example|例) *$").is_match(gap) {
            continue;
        }
        let rest = &document.text[value.span.end..];
        let Some(first) = inputs.first().filter(|_| leads_to_result(gap) && ends_a_result(rest)) else {
            inputs.push(value);
            continue;
        };
        if inputs.len() <= MAX_INPUTS {
            let input = Some(inputs.iter().flat_map(|input| [&input.code, "\n"]).collect());
            let screen = Screen::of(&value.code);
            let run =
                Run { input, screen, is_inline: true, is_sentence: true, has_spare_values: true, ..Run::default() };
            it.add(first.span.start..value.span.end, Confidence::Tentative, Form::Run(run));
        }
        inputs.clear();
        explained_until = value.span.end + rest.find(['\n', ';', '；', '。']).unwrap_or(rest.len());
    }
    it.examples.len() > count
}

fn leads_to_result(gap: &str) -> bool {
    if regex!(r"^[ \n]*(?:=|=+>|-+>|→)[ \n]*$").is_match(gap) {
        return true;
    }
    let clause = gap.rsplit(['.', '。']).next().unwrap_or(gap);
    let words = Words::of(clause);
    let verbs = words.find(&[Cue::Returns, Cue::Prints, Cue::Result]);
    let is_near = verbs.last().is_some_and(|(_, verb)| words.len() - verb.end <= MOST_WORDS_BEFORE_RESULT);
    is_near && !words.has(Cue::Denial) && !clause.trim_end().ends_with('=')
}

/// Each literal, on one line. `A[0] = 3  A[1] = 5` is one list.
fn values(document: &Document, span: Span) -> Vec<Value> {
    let text = &document.text[span.clone()];
    let starts = regex!(r#"[A-Za-z]+\[([0-9]+)\] *= *|(?i:true|false)(?-u:\b)|[A-Za-z_][A-Za-z0-9_']*|[-0-9"'\[({]"#);
    let (mut found, mut done) = (Vec::<Value>::new(), 0);
    while found.len() < MAX_VALUES
        && let Some(start) = starts.captures_at(text, done)
    {
        let (whole, index) = (start.get(0).map_or(0..0, |it| it.range()), start.get(1));
        done = whole.end;
        let line = text[..whole.start].rfind('\n').map_or(0, |at| at + 1);
        let at = span.start + if index.is_some() { whole.end } else { whole.start };
        let Some(value) = value_at(document, at..span.end, first_constant) else { continue };
        if whole.start < line + list_marker(&text[line..]) {
            continue;
        }
        done = done.max(value.end - span.start);
        let code = in_python_spelling(&document.text[value.clone()]).lines().map(str::trim).collect::<String>();
        match (index.map(|it| it.as_str()), found.last_mut()) {
            (Some("0"), _) => {
                found.push(Value { span: span.start + whole.start..value.end, code: format!("[{code}]") })
            }
            (Some(_), Some(list)) if list.code.ends_with(']') => {
                list.code.insert_str(list.code.len() - 1, &format!(", {code}"));
                list.span.end = value.end;
            }
            _ => found.push(Value { span: value, code }),
        }
    }
    found
}

/// Of `2, 3`, only the first.
pub fn first_constant(text: &str) -> Option<(String, usize)> {
    match crate::literal::bracketed(text) {
        Some(length) if text.starts_with(['[', '(', '{', '"', '\'']) => leading_constant(&text[..length]),
        _ => leading_constant(text.split([',', '\n']).next()?),
    }
}

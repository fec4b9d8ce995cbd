//! A table that has lost its columns: a heading that ends in "result", over rows that are nothing but values.

use super::Extraction;
use super::paragraphs::first_constant;
use crate::cues::{Cue, Words};
use crate::example::{Confidence, Form, Run, Screen};

const MAX_HEADING_WORDS: usize = 8;
const MAX_COLUMNS: usize = 8;

pub fn extract(it: &mut Extraction) {
    let document = it.document;
    for heading in 0..it.len() {
        let line = document.line(heading);
        if it.claimed[heading] || line.len() > 100 || line.contains([':', '：', '.']) {
            continue;
        }
        let words = Words::of(line);
        let last = words.find(&[Cue::Result, Cue::Output]).pop().filter(|(_, cue)| cue.end == words.len());
        if !last.is_some_and(|(_, cue)| cue.start > 0 && words.len() <= MAX_HEADING_WORDS) {
            continue;
        }
        // A first column of "Test" or "#" only counts the rows.
        if line.contains('#') || words.phrase_at(0, &[Cue::Sample]).is_some() {
            continue;
        }
        let rows = (heading + 1..it.len()).take_while(|at| !it.claimed[*at]);
        let rows: Vec<_> = rows.map_while(|at| values_of(document.line(at))).collect();
        // Rows of plain numbers may as well be one sample's input.
        let is_data = rows.iter().flatten().all(|value| value.parse::<f64>().is_ok());
        if rows.len() < 2 || is_data || rows.iter().any(|row| row.len() != rows[0].len()) {
            continue;
        }
        for (at, row) in (heading + 1..).zip(rows) {
            let Some((result, inputs)) = row.split_last().filter(|_| it.count_candidate()) else { return };
            let input = Some(inputs.iter().flat_map(|value| [value, "\n"]).collect());
            let run = Run { input, is_inline: true, screen: Screen::of(result), ..Run::default() };
            it.add(document.span_of(at..at + 1), Confidence::Inferred, Form::Run(run));
        }
    }
}

fn values_of(line: &str) -> Option<Vec<String>> {
    let (mut values, mut rest) = (Vec::new(), line.trim());
    while !rest.is_empty() && values.len() < MAX_COLUMNS {
        let word = if rest.starts_with(['[', '(', '{', '"', '\'']) { rest } else { rest.split_whitespace().next()? };
        let (value, length) = first_constant(word)?;
        values.push(value);
        rest = rest[length..].trim_start();
    }
    (rest.is_empty() && values.len() > 1).then_some(values)
}

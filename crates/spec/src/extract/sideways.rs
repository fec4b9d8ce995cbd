//! A table on its side: a row for each input, and under them a row of results.

use super::labels::{self, LabelKind};
use super::{Extraction, list_marker};
use crate::document::{Role, Span};
use crate::example::{Confidence, Form, Run, Screen};
use crate::literal::constant;

const MAX_INPUT_ROWS: usize = 4;
const LEAST_COLUMNS: usize = 3;

struct Row {
    /// Its first line.
    start: usize,
    end: usize,
    heading: String,
    values: Vec<Span>,
}

pub fn extract(it: &mut Extraction) {
    let (mut above, mut at) = (Vec::<Row>::new(), 0);
    while at < it.len() {
        let Some(row) = row_at(it, at) else {
            above.clear();
            at += 1;
            continue;
        };
        at = row.end;
        above.retain(|other| other.values.len() == row.values.len());
        let is_labelled = labels::heading(&row.heading).is_some_and(|label| label.kind == LabelKind::Output);
        let is_last_of_two = above.len() == 1
            && matches!(it.document.role(row.start), Role::Cell { row: 1, .. })
            && (at == it.len() || row_at(it, at).is_none());
        if !is_labelled && !is_last_of_two {
            above.push(row);
            continue;
        }
        let inputs = std::mem::take(&mut above);
        if !(1..=MAX_INPUT_ROWS).contains(&inputs.len()) {
            continue;
        }
        let text = &it.document.text;
        for (column, result) in row.values.iter().enumerate() {
            if !it.count_candidate() {
                return;
            }
            let input = Some(inputs.iter().flat_map(|row| [&text[row.values[column].clone()], "\n"]).collect());
            // With no label, only a program that gives some of these results shows that they are any.
            let screen = Screen::of(&text[result.clone()]);
            let run = Run { input, is_inline: true, has_spare_values: !is_labelled, screen, ..Run::default() };
            let confidence = if is_labelled { Confidence::Inferred } else { Confidence::Tentative };
            it.add(it.document.span_of(inputs[0].start..row.end), confidence, Form::Run(run));
        }
    }
}

/// A heading and then values, in cells of one line each or with gaps between. A result may be any word.
fn row_at(it: &Extraction, start: usize) -> Option<Row> {
    let (document, line) = (it.document, it.document.line(start));
    let (cells, end): (Vec<Span>, _) = match document.role(start) {
        _ if it.claimed[start] => return None,
        Role::Cell { table, row, column: 0 } => {
            let is_in_row = |at: &usize| {
                document.role(*at) == Role::Cell { table, row, column: u32::try_from(at - start).unwrap_or(0) }
            };
            let cells: Vec<_> =
                (start..it.len()).take_while(is_in_row).map(|at| document.lines[at].span.clone()).collect();
            let end = start + cells.len();
            (cells, end)
        }
        _ if line.len() > 400 || list_marker(line) > crate::code::indent_of(line) => return None,
        _ => {
            let offset = document.lines[start].span.start;
            let cells = lazy_regex::regex!(r"[^\s|]+(?: [^\s|]+)*").find_iter(line);
            (cells.map(|cell| offset + cell.start()..offset + cell.end()).collect(), start + 1)
        }
    };
    let (heading, values) = cells.split_first().filter(|(_, values)| values.len() >= LEAST_COLUMNS)?;
    let heading = document.text[heading.clone()].trim_end_matches([':', '：']).to_owned();
    let is_result = labels::heading(&heading).is_some_and(|label| label.kind == LabelKind::Output);
    let has_values = is_result || values.iter().all(|cell| constant(&document.text[cell.clone()]).is_some());
    (has_values && constant(&heading).is_none()).then(|| Row { start, end, heading, values: values.to_vec() })
}

//! Tables with an example in each row, in cells or with tabs between the columns.

use std::ops::Range;

use lazy_regex::regex;
use testpilot_python::is_name;

use super::labels::{self, LabelKind};
use super::{Extraction, screens, shell};
use crate::code;
use crate::cues::{self, Cue};
use crate::document::Role;
use crate::example::{Confidence, Form, Run, Screen};
use crate::literal::{amount, constant, is_exception};

const MAX_CELL_LINES: usize = 30;

struct Row {
    lines: Range<usize>,
    cells: Vec<Screen>,
    /// Only spaces show which cell some line is in.
    is_ragged: bool,
}

#[derive(Clone, Debug, PartialEq)]
enum Column {
    Input,
    Output,
    /// It says which function each row calls.
    Function,
    /// Its heading says nothing, so it may name a parameter.
    Named(String),
    Ignored,
}

pub fn extract(it: &mut Extraction) {
    let mut at = 0;
    while at < it.len() {
        let rows = match it.document.role(at) {
            _ if it.claimed[at] => Vec::new(),
            Role::Cell { table, .. } => rows_of_cells(it, at, table),
            _ => rows_with_tabs(it, at),
        };
        at = rows.last().map_or(at + 1, |row| row.lines.end);
        if rows.len() > 1 {
            read_table(it, &with_whole_samples(it, rows));
        }
    }
}

/// Under `Sample input 1` and `Sample output 1`, each row is only a line of that sample.
fn with_whole_samples(it: &Extraction, rows: Vec<Row>) -> Vec<Row> {
    let is_numbered = |row: &Row| {
        let is_a_label = |cell: &Screen| cell.length == 1 && labels::announces(&cell.text());
        row.cells.iter().all(|cell| is_a_label(cell) && cell.text().contains(char::is_numeric))
    };
    // With a row for each sample, no input would go on below the last output.
    let is_one_sample = rows.len() > 2
        && rows[0].cells.iter().all(|cell| cues::has(&cell.text(), Cue::Sample))
        && rows.iter().position(|row| row.is_ragged) == Some(rows.len() - 1);
    if rows[0].cells.len() != 2
        || !(is_numbered(&rows[0]) || is_one_sample)
        || matches!(it.document.role(rows[0].lines.start), Role::Cell { .. })
    {
        return rows;
    }
    let mut joined: Vec<Row> = Vec::new();
    for row in rows {
        let has_a_sample = joined.len() > 1;
        match joined.last_mut().filter(|last| has_a_sample && !is_numbered(last) && !is_numbered(&row)) {
            Some(last) => {
                for (cell, more) in last.cells.iter_mut().zip(row.cells) {
                    cell.lines.extend(more.lines);
                    cell.length = cell.lines.len();
                }
                (last.lines.end, last.is_ragged) = (row.lines.end, true);
            }
            None => joined.push(row),
        }
    }
    joined
}

fn rows_of_cells(it: &Extraction, mut at: usize, wanted: u32) -> Vec<Row> {
    let mut rows: Vec<Row> = Vec::new();
    let mut last_row = None;
    while at < it.len()
        && let Role::Cell { table, row, .. } = it.document.role(at)
        && table == wanted
    {
        let end = it.end_of_unit(at);
        let cell = screens::bounded(it.document, at..end, None, 0);
        match rows.last_mut().filter(|_| last_row == Some(row)) {
            Some(current) => {
                current.cells.push(cell);
                current.lines.end = end;
            }
            None => rows.push(Row { lines: at..end, cells: vec![cell], is_ragged: false }),
        }
        (at, last_row) = (end, Some(row));
    }
    rows
}

/// Columns that are parted by tabs, bars or wide gaps, under a line of labels.
fn rows_with_tabs(it: &Extraction, first: usize) -> Vec<Row> {
    let heading = it.document.line(first).trim();
    if heading.len() > 200 {
        return Vec::new();
    }
    let cells_of = |line: &str| {
        let gap = match line.trim() {
            _ if heading.contains('|') => regex!(r" *\| *"),
            line if line.contains('\t') => regex!(r" *\t[ \t]*"),
            _ => regex!(r" {2,}"),
        };
        gap.split(line.trim().trim_matches('|').trim()).map(Screen::of).collect::<Vec<_>>()
    };
    // Narrow columns leave only a space between their headings.
    let is_narrow = heading.split_once(' ').is_some_and(|(input, output)| {
        cues::is(input, Cue::Input) && cues::is(output, Cue::Result) && !heading.contains(':')
    });
    let headings = cells_of(&if is_narrow { heading.replace(' ', "\t") } else { heading.to_owned() });
    let mut rows = vec![Row { lines: first..first + 1, cells: headings, is_ragged: false }];
    let width = rows[0].cells.len();
    // In a listing with line numbers, `6  return 1` heads no table.
    let is_numbered = rows[0].cells[0].text().trim().parse::<u32>().is_ok();
    if width < 2 || is_numbered || !rows[0].cells[1..].iter().any(|cell| column(cell) == Column::Output) {
        return Vec::new();
    }
    let is_labelled = rows[0].cells.iter().any(|cell| column(cell) == Column::Input);
    if let Some(row) = block_in_columns(it, first + 1).filter(|_| is_labelled && width == 2) {
        rows.push(row);
        return rows;
    }
    let mut above = String::new();
    for at in
        (first + 1..it.len()).take_while(|at| it.document.role(*at) == it.document.role(first) && !it.claimed[*at])
    {
        let line = it.document.line(at);
        if line.chars().all(|it| "-=+|: \t".contains(it)) && at <= rows[rows.len() - 1].lines.end + 1 {
            continue;
        }
        let mut cells = cells_of(line);
        // A browser copies a cell's lines one under another, with the tab after the last.
        let first_line = rows[rows.len() - 1].lines.end;
        if rows.len() == 1
            && cells.len() == 1
            && is_labelled
            && at - first_line < MAX_CELL_LINES
            && !line.trim().is_empty()
        {
            above.push_str(&cells[0].text());
            continue;
        }
        let is_ragged = !above.is_empty();
        cells[0] = Screen::of(&(std::mem::take(&mut above) + &cells[0].text()));
        // A cell of several lines goes on under its own column.
        if let ([_, .., row], [cell]) = (&mut rows[..], &cells[..])
            && row.lines.end == at
            && cell.length == 1
            && !screens::is_prose(line)
            && labels::label(line).is_none()
        {
            let continued =
                if code::indent_of(line) > code::indent_of(it.document.line(first)) { row.cells.len() - 1 } else { 0 };
            row.cells[continued] = Screen::of(&(row.cells[continued].text() + &cell.text()));
            (row.lines.end, row.is_ragged) = (at + 1, true);
            continue;
        }
        // A remark may be left out, and a program's own table has no column of inputs.
        if cells.len() < 2 || cells.len() > width || !is_labelled && !line.contains('\t') {
            break;
        }
        rows.push(Row { lines: if is_ragged { first_line } else { at }..at + 1, cells, is_ragged });
    }
    rows
}

/// A code block that is one example, with its input on the left and its output on the right.
fn block_in_columns(it: &Extraction, start: usize) -> Option<Row> {
    let first = it.next_filled(start).filter(|first| matches!(it.document.role(*first), Role::Code(_)))?;
    let lines = first..it.end_of_unit(first);
    // Where rows start with calls of one function, each call has its own result.
    let callee = |at: usize| regex!(r"^ *[A-Za-z_][A-Za-z0-9_]*\(").find(it.document.line(at)).map(|it| it.as_str());
    if callee(first)
        .is_some_and(|name| name.trim() != "print(" && lines.clone().skip(1).any(|at| callee(at) == Some(name)))
    {
        return None;
    }
    let gap = regex!(r"\t+| {4,}");
    let column = gap.find_iter(it.document.line(first)).max_by_key(|gap| gap.len())?.end();
    let (mut left, mut right) = (String::new(), String::new());
    for line in lines.clone().map(|at| it.document.line(at)) {
        let nearest = gap.find_iter(line).min_by_key(|gap| gap.end().abs_diff(column));
        let (input, output) = nearest.map_or((line, ""), |gap| (&line[..gap.start()], &line[gap.end()..]));
        left.extend([input, "\n"]);
        right.extend([output, "\n"]);
    }
    let is_own_block = it.document.role(first) != it.document.role(start - 1) && !it.claimed[first];
    is_own_block.then(|| Row {
        lines,
        cells: vec![Screen::of(left.trim_end()), Screen::of(right.trim_end())],
        is_ragged: true,
    })
}

fn column(heading: &Screen) -> Column {
    let text = heading.text().trim().replace('\n', " ");
    let words = cues::Words::of(&text);
    match labels::heading(&text).map(|label| label.kind) {
        Some(LabelKind::Input | LabelKind::Code) => Column::Input,
        Some(LabelKind::Output) => Column::Output,
        Some(LabelKind::Example | LabelKind::Run) => Column::Named(String::new()),
        Some(LabelKind::Aside | LabelKind::WrongOutput) => Column::Ignored,
        None if words.len() > 6 || words.has(Cue::Aside) || words.is_empty() => Column::Ignored,
        None if words.has(Cue::Output) || words.has(Cue::Result) || words.has(Cue::Prints) => Column::Output,
        None if words.has(Cue::Input) || words.has(Cue::Code) || words.has(Cue::Types) => Column::Input,
        None => Column::Named(text),
    }
}

fn read_table(it: &mut Extraction, rows: &[Row]) {
    let mut columns: Vec<_> = rows[0].cells.iter().map(column).collect();
    let cell = |row: &Row, position: usize| row.cells.get(position).map(Screen::text).unwrap_or_default();
    let heads = |position: usize, cue: Cue| cues::is(cell(&rows[0], position).trim(), cue);
    if heads(0, Cue::Criterion) && heads(columns.len() - 1, Cue::Marks) {
        it.claim(rows[0].lines.start..rows[rows.len() - 1].lines.end);
        return;
    }
    // Labels down the side are read as any others are.
    if matches!(labels::heading(&cell(&rows[1], 0)), Some(label) if matches!(label.kind, LabelKind::Input | LabelKind::Output))
    {
        return;
    }
    if heads(0, Cue::Definition) && rows[1..].iter().all(|row| is_name(cell(row, 0).lines().next().unwrap_or_default()))
    {
        columns[0] = Column::Function;
    }
    let width = columns.len();
    // A column of sums of money is no remark, even under "Tip".
    for (position, column) in columns.iter_mut().enumerate().filter(|(_, column)| **column == Column::Ignored) {
        if rows[1..].iter().all(|row| cell(row, position).starts_with('$') && amount(&cell(row, position)).is_some()) {
            *column = Column::Named(cell(&rows[0], position).trim().to_owned());
        }
    }
    let has_inputs = columns.contains(&Column::Input);
    for (position, column) in columns.iter_mut().enumerate() {
        let Column::Named(name) = column else { continue };
        let counts = |(number, row): (usize, &Row)| {
            cell(row, position).trim().trim_matches(['#', '.']) == (number + 1).to_string()
        };
        let is_code = |text: String| code::is_python(&text) || shell::command(text.trim()).is_some();
        let has_code = rows[1..].iter().all(|row| is_code(cell(row, position)));
        let has_words = rows[1..].iter().any(|row| screens::is_prose(&cell(row, position)));
        if has_code {
            *column = Column::Input;
        } else if has_inputs
            || has_words
            || name.is_empty() && width > 2
            || !is_name(name) && position == 0 && rows[1..].iter().enumerate().all(counts)
        {
            *column = Column::Ignored;
        }
    }
    if !columns.contains(&Column::Output) && heads(width - 1, Cue::Message) {
        columns[width - 1] = Column::Output;
    }
    let mut confidence = if columns.contains(&Column::Input) { Confidence::Explicit } else { Confidence::Inferred };
    if !columns.contains(&Column::Output) {
        // Remarks may stand to the right of the results.
        let all_are = |position: usize, is_wanted: &dyn Fn(&str) -> bool| {
            rows[1..].iter().all(|row| is_wanted(cell(row, position).trim()))
        };
        let is_value = |text: &str| constant(text).or(amount(text)).is_some();
        let has_values = |position: &usize| all_are(*position, &|text| is_value(text) || is_exception(text));
        let has_words = all_are(0, &is_value) && all_are(width - 1, &|text| text.split(' ').count() <= 2);
        let last = (1..width).rev().take(if width > 3 { 2 } else { 1 }).find(has_values);
        let Some(last) = last.or((has_words && width == 2).then_some(1)) else { return };
        columns[last + 1..].fill(Column::Ignored);
        (columns[last], confidence) = (Column::Output, Confidence::Tentative);
    }
    if columns.iter().all(|column| matches!(column, Column::Output | Column::Ignored)) {
        return;
    }
    it.claim(rows[0].lines.clone());
    let is_of_a_screen =
        |position: usize| [Cue::Output, Cue::Prints].iter().any(|cue| cues::has(&cell(&rows[0], position), *cue));
    let has_bare_results = !(0..width).any(is_of_a_screen);
    let words = |row: &Row| Vec::from_iter(row.cells.iter().map(|cell| cell.text().replace(char::is_numeric, "")));
    let headings = words(&rows[0]);
    for row in &rows[1..] {
        // The headings may come again, with the next sample's number.
        if words(row) == headings && cell(row, 0).contains(char::is_alphabetic) || row.cells == rows[0].cells {
            it.claim(row.lines.clone());
            continue;
        }
        let mut run = Run::default();
        for (column, cell) in columns.iter().zip(&row.cells) {
            if *column != Column::Output {
                add_input(&mut run, column, cell);
                continue;
            }
            // "(any message)" stands for a result, and is none.
            if regex!(r"^\(\p{L}+(?: \p{L}+)+\)$").is_match(cell.text().trim()) && !cues::says_nothing(&cell.text()) {
                it.add_unread(row.lines.clone(), "it only describes its result");
                continue;
            }
            let mut run = Run { screen: cell.clone(), has_bare_results, ..std::mem::take(&mut run) };
            if let Some(name) = row.cells[0].lines.first().filter(|_| columns[0] == Column::Function) {
                let arguments = run.input.take().unwrap_or_default().trim().replace('\n', ", ");
                run.driver = Some(format!("{}({arguments})\n", name.text)).filter(|call| code::is_python(call));
                if run.driver.is_none() {
                    it.add_unread(row.lines.clone(), "its arguments are not values");
                }
            }
            let has_input = run.input.is_some() || run.driver.is_some() || !run.command.is_empty();
            let input = run.input.clone().unwrap_or_default();
            let (name, choices) = input.split_at(regex!(r"^\w+ = ").find(&input).map_or(0, |name| name.end()));
            let values: Option<Vec<_>> = choices.split(" or ").map(constant).collect();
            if let Some(values) = values.filter(|values| values.len() > 1 && !cell.lines.is_empty()) {
                for value in values.iter().take(MAX_CELL_LINES) {
                    let run = Run { input: Some(format!("{name}{value}\n")), ..run.clone() };
                    it.add(
                        it.document.span_of(row.lines.clone()),
                        confidence.max(Confidence::Inferred),
                        Form::Run(run),
                    );
                }
                continue;
            }
            // A table of rules has ranges where an example has values.
            let is_rule = !has_inputs && crate::literal::bindings(&input).1 < input.trim_end().len()
                || cues::has(&input, Cue::Comparison) && input.contains(' ') && run.is_inline;
            let describes = run.driver.is_none() && is_rule
                || screens::is_description(&input) && screens::is_description(&cell.text());
            if has_input && !cell.lines.is_empty() && it.count_candidate() {
                // A cell has no room for lines, so its spaces may stand for them.
                let is_flat = cell.lines.len() == 1 && input.lines().count() <= 1;
                let least = if row.is_ragged || is_flat && run.driver.is_none() {
                    Confidence::Inferred
                } else {
                    Confidence::Explicit
                };
                let confidence = if describes { Confidence::Tentative } else { confidence.max(least) };
                it.add(it.document.span_of(row.lines.clone()), confidence, Form::Run(run));
            }
        }
    }
}

fn add_input(run: &mut Run, column: &Column, cell: &Screen) {
    let text = cell.text();
    match column {
        Column::Input if let Some(command) = shell::command(text.trim()) => run.command = command,
        Column::Input if code::is_python(&text) && !code::free_names(&text).is_empty() => run.driver = Some(text),
        Column::Input | Column::Named(_) => {
            let input = run.input.get_or_insert_default();
            if let Column::Named(name) = column
                && is_name(name)
            {
                input.extend([name, " = "]);
            }
            input.push_str(if cues::says_nothing(&text) { "" } else { &text });
            run.is_inline = cell.lines.len() == 1;
        }
        Column::Output | Column::Function | Column::Ignored => {}
    }
}

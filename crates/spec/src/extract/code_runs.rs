//! Code with what it prints in the same block: in its comments, or just under it.

use super::Extraction;
use super::annotations::printed_in;
use super::labels;
use crate::code;
use crate::document::Role;
use crate::example::{Confidence, Form, Run, Screen};

const MAX_LINES: usize = 60;
/// How many lines of code may stand above bare output.
const MAX_CODE_LINES: usize = 12;

pub fn extract(it: &mut Extraction) {
    let mut at = 0;
    while at < it.len() {
        if it.document.is_blank(at) || it.document.role(at) == Role::Heading {
            at += 1;
            continue;
        }
        let end = it.end_of_unit(at);
        let start = at + usize::from(labels::label(it.document.line(at)).is_some_and(|it| it.inline.is_none()));
        at = end;
        if end - start > MAX_LINES || start == end || it.claimed[start..end].contains(&true) {
            continue;
        }
        let text = code::dedented(it.text_of(start..end));
        if !text.contains('(') || !it.count_candidate() {
            continue;
        }
        let found = if code::is_python(&text) { in_comments(&text) } else { under_code(&text) };
        if let Some((driver, output)) = found.filter(|(driver, _)| !code::free_names(driver).is_empty()) {
            let run = Run { driver: Some(driver), screen: Screen::of(&output), ..Run::default() };
            it.add(it.document.span_of(start..end), Confidence::Tentative, Form::Run(run));
        }
    }
}

/// The comments beside or under each top-level call.
fn in_comments(text: &str) -> Option<(String, String)> {
    let module = code::parse(text)?;
    let is_call =
        |statement: &&ruff_python_ast::Stmt| statement.as_expr_stmt().is_some_and(|it| it.value.is_call_expr());
    let calls: Vec<_> = module.body().iter().filter(is_call).map(|it| *module.lines_of(it).end()).collect();
    let (mut output, mut last_line) = (String::new(), 0);
    for comment in module.comments() {
        let line = module.line_of(comment.start());
        let stands_alone = module.line(line).trim_start().starts_with('#');
        let is_beside_print = calls.contains(&line) && module.line(line).starts_with("print");
        if !(is_beside_print || stands_alone && (calls.contains(&(line - 1)) || last_line == line - 1 && last_line > 0))
        {
            continue;
        }
        last_line = line;
        output.extend(printed_in(&module.slice(comment)[1..]).into_iter().flat_map(|shown| [shown, "\n"]));
    }
    (!output.trim().is_empty()).then(|| (text.to_owned(), output))
}

/// The first lines, if they end in a call, and the rest.
fn under_code(text: &str) -> Option<(String, String)> {
    let lines: Vec<_> = text.split_inclusive('\n').collect();
    let ends_in_call =
        |count: &usize| lines[count - 1].trim_end().ends_with(')') && code::is_python(&lines[..*count].concat());
    let count = (1..lines.len().min(MAX_CODE_LINES)).rfind(ends_in_call)?;
    let rest = lines[count..].concat();
    (!rest.trim().is_empty() && !super::is_prose(lines[count])).then(|| (lines[..count].concat(), rest))
}

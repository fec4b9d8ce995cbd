//! A `print` with the right values in the wrong layout. The expected line, with each value's place as a field, is its
//! f-string.

use ruff_python_ast::{Expr, Operator};
use ruff_text_size::Ranged;
use testpilot_python::{Value, call_of};

use super::evaluate::Evaluator;
use super::operations::text_of;
use super::recording::Recording;
use crate::editor::Editor;
use crate::table::*;

/// What the print shows that is not fixed text, without `str` and `round`.
fn shown_values<'a>(expr: &'a Expr, found: &mut Vec<&'a Expr>) {
    match expr {
        Expr::StringLiteral(_) => {}
        Expr::FString(text) => {
            found.extend(text.value.elements().filter_map(|it| Some(&*it.as_interpolation()?.expression)))
        }
        Expr::BinOp(it) if it.op == Operator::Add && [&it.left, &it.right].iter().any(|side| is_text(side)) => {
            shown_values(&it.left, found);
            shown_values(&it.right, found);
        }
        _ if let Some([inner, ..]) = call_of(expr, "str").or(call_of(expr, "round")) => shown_values(inner, found),
        other => found.push(other),
    }
}

fn is_text(expr: &Expr) -> bool {
    expr.is_string_literal_expr()
        || call_of(expr, "str").is_some()
        || expr.as_bin_op_expr().is_some_and(|it| is_text(&it.left) || is_text(&it.right))
}

pub fn layout(editor: &mut Editor, recording: &Recording) {
    let (index, statement) = (editor.index, editor.statement().node);
    let Some(call) = statement
        .as_expr_stmt()
        .and_then(|it| it.value.as_call_expr().filter(|_| call_of(&it.value, "print").is_some()))
    else {
        return;
    };
    let mut shown = Vec::new();
    for argument in &call.arguments.args {
        shown_values(argument, &mut shown);
    }
    let visits = recording.cases.iter().flat_map(|case| case.visits_to(index.module.line_of(statement.start())));
    for visit in visits.filter(|visit| visit.wanted.is_some() && !shown.is_empty()).take(3) {
        let (Some(values), Some(Value::Str(wanted))) = (&visit.values, &visit.wanted) else { continue };
        let value = |expr: &Expr| Evaluator::new(&index.module.text, index, values).value(expr).ok();
        let fields: Option<Vec<_>> = shown.iter().map(|it| Some((editor.text(*it), value(it)?))).collect();
        if visit.printed.trim() != wanted
            && let Some(new) = fields.and_then(|fields| template(wanted, &fields, editor.text(call)))
        {
            editor.swap(&LAYOUT, USUAL, call, &format!("print(f\"{new}\")"));
        }
    }
}

/// None unless each value is there in its turn, and any other number is in the old code too.
fn template(wanted: &str, fields: &[(&str, Value)], old: &str) -> Option<String> {
    let number = lazy_regex::regex!(r"-?[0-9]+(?:\.[0-9]+)?");
    let (mut rest, mut template) = (wanted, String::new());
    let mut add_text = |text: &str, field: &str| {
        let is_plain = !text.contains(['"', '{', '}', '\\']) && !field.contains(['"', '\n']);
        template += &format!("{text}{field}");
        is_plain && number.find_iter(text).all(|it| old.contains(it.as_str()))
    };
    for (code, value) in fields {
        let plain = text_of(value).ok().filter(|it| !it.is_empty())?;
        let (found, format) = match value.number() {
            None => (rest.find(&plain).map(|start| start..start + plain.len())?, String::new()),
            Some(real) => number.find_iter(rest).find_map(|it| {
                let (text, places) =
                    (it.as_str(), it.as_str().split_once('.').map_or(0, |(_, decimals)| decimals.len()));
                let format = match text {
                    _ if text == plain && (places == 0 || real.fract() == 0.0) => String::new(),
                    _ if text == format!("{plain:0>0$}", text.len()) && text != plain => format!(":0{}", text.len()),
                    _ if text == format!("{real:.places$}") && (places > 0 || real.fract() == 0.0) => {
                        format!(":.{places}f")
                    }
                    _ => return None,
                };
                Some((it.range(), format))
            })?,
        };
        if !add_text(&rest[..found.start], &format!("{{{code}{format}}}")) {
            return None;
        }
        rest = &rest[found.end..];
    }
    if add_text(rest, "") { Some(template) } else { None }
}

//! Edits that are read off the difference between what a case gave and what it should.

use lazy_regex::regex;
use ruff_python_ast::{Expr, OperatorPrecedence, Stmt};
use ruff_text_size::{Ranged, TextRange};
use testpilot_python::{ExprNode, Statement, Type, Value, call_of, name_of, words};

use super::literals::{is_in_table, quoted_like};
use crate::context::Mismatch;
use crate::editor::Editor;
use crate::table::*;
use crate::usage::is_trivial_value;

/// The smallest parts in which the two sides differ: items, keys, lines, or else the whole.
fn differences(actual: &Value, expected: &Value) -> Vec<(Value, Value)> {
    let parts = |value: &Value| match value {
        Value::Dict(pairs) => pairs.iter().flat_map(|(key, value)| [key.clone(), value.clone()]).collect(),
        Value::Str(text) if text.contains('\n') => text.lines().map(|line| Value::Str(line.to_owned())).collect(),
        other => other.items().unwrap_or_default().to_vec(),
    };
    let (got, wanted) = (parts(actual), parts(expected));
    if actual.equals(expected) {
        Vec::new()
    } else if !got.is_empty() && got.len() == wanted.len()
        || matches!(actual, Value::Str(_)) && got.len().min(wanted.len()) > 1
    {
        got.iter().zip(&wanted).flat_map(|(got, wanted)| differences(got, wanted)).take(8).collect()
    } else {
        vec![(actual.clone(), expected.clone())]
    }
}

/// The numbers that differ, also where they stand in lines of text.
fn number_pairs(mismatch: &Mismatch) -> Vec<(f64, f64)> {
    let numbers = |value: &Value| match value {
        Value::Str(text) => {
            regex!(r"-?[0-9]+(?:\.[0-9]+)?").find_iter(text).filter_map(|it| it.as_str().parse().ok()).collect()
        }
        other => Vec::from_iter(other.number()),
    };
    let mut pairs = Vec::new();
    for (actual, expected) in differences(&mismatch.actual, &mismatch.expected) {
        let (got, wanted) = (numbers(&actual), numbers(&expected));
        if got.len() == wanted.len() {
            pairs.extend(got.into_iter().zip(wanted).filter(|(got, wanted)| got != wanted));
        }
    }
    pairs
}

/// What `old` would have to be for a line that holds it to come out right.
fn wanted_instead(editor: &Editor, old: &str) -> Option<String> {
    for mismatch in editor.context.mismatches.iter().filter(|_| !old.trim().is_empty()) {
        for pair in differences(&mismatch.actual, &mismatch.expected) {
            let (Value::Str(actual), Value::Str(expected)) = pair else { continue };
            for (start, _) in actual.match_indices(old).take(20) {
                let Some(new) = expected
                    .strip_prefix(&actual[..start])
                    .and_then(|it| it.strip_suffix(&actual[start + old.len()..]))
                else {
                    continue;
                };
                // A value of the example must be worked out, and never be written into the program.
                let is_new = |part: &str| !old.to_lowercase().contains(&part.to_lowercase());
                let copies_a_value = regex!(r"[0-9]+").find_iter(new).any(|it| is_new(it.as_str()))
                    || words(new)
                        .any(|word| is_new(word) && words(&mismatch.input).any(|it| it.eq_ignore_ascii_case(word)));
                if !copies_a_value && !new.contains('\n') && new.len() <= 3 * old.len() + 12 {
                    return Some(new.to_owned());
                }
            }
        }
    }
    None
}

/// The fixed text of one expression, as it would have to be.
fn reworded(editor: &Editor, expression: &ExprNode) -> Vec<(TextRange, String)> {
    let code = editor.text(expression.node);
    let is_tested = expression.parent.is_some_and(|it| it.is_compare_expr() || call_of(it, "input").is_some());
    match expression.node {
        _ if is_tested || testpilot_python::is_docstring(editor.index.statements[expression.statement].node) => {
            Vec::new()
        }
        Expr::StringLiteral(literal) if !expression.in_f_string => {
            let is_another_answer = |new: &String| {
                editor
                    .index
                    .expressions
                    .iter()
                    .any(|it| it.node.as_string_literal_expr().is_some_and(|it| it.value.to_str() == new))
            };
            let new = wanted_instead(editor, literal.value.to_str())
                .filter(|new| !is_another_answer(new) || new.eq_ignore_ascii_case(literal.value.to_str()));
            Vec::from_iter(new.map(|new| (literal.range(), quoted_like(code, &new))))
        }
        Expr::BooleanLiteral(_) if editor.context.wants_output => {
            let new = wanted_instead(editor, code).filter(|new| !["True", "False"].contains(&new.as_str()));
            Vec::from_iter(new.map(|new| (expression.node.range(), quoted_like("\"", &new))))
        }
        Expr::FString(text) => {
            let parts = text.value.elements().filter_map(|it| it.as_literal());
            let new = parts.filter_map(|part| Some((part.range(), wanted_instead(editor, &part.value)?)));
            new.filter(|(_, new)| !new.contains(['"', '\'', '{', '}', '\\'])).collect()
        }
        _ => Vec::new(),
    }
}

/// One text, and also it with the others of its function.
pub fn expected_text(editor: &mut Editor, expression: &ExprNode) {
    for (range, new) in reworded(editor, expression) {
        let old = editor.text(range);
        let is_a_slip = strsim::normalized_damerau_levenshtein(&old.to_lowercase(), &new.to_lowercase()) >= 0.7;
        let rarity = UNUSUAL.when(!is_a_slip && !editor.context.quoted.contains(new.trim_matches(['"', '\''])));
        editor.swap(&EXPECTED_TEXT, rarity, range, &new);
        let later =
            editor.index.expressions_in(editor.scope).iter().filter(|it| it.node.start() >= expression.node.end());
        let others: Vec<_> = later.take(300).filter_map(|it| reworded(editor, it).into_iter().next()).collect();
        if !others.is_empty() {
            editor.add(&EXPECTED_TEXT, rarity + LESS_USUAL, [vec![(range, new.clone())], others].concat(), old, &new);
        }
    }
}

pub fn expected_error(editor: &mut Editor, statement: &Statement) {
    for error in &editor.context.errors {
        let whole = error.raise_statement();
        match statement.node {
            Stmt::Raise(raise) if let Some(raised) = raise.exc.as_deref() => {
                let call = raised.as_call_expr();
                editor.swap(&EXPECTED_ERROR, USUAL, call.map_or(raised, |it| &it.func), &error.exception);
                match (call.and_then(|it| it.arguments.args.first()), &error.message) {
                    (Some(old), Some(new)) => {
                        editor.swap(&EXPECTED_TEXT, USUAL, old, &quoted_like(editor.text(old), new))
                    }
                    (None, Some(_)) => editor.swap(&EXPECTED_ERROR, USUAL, raise, &whole),
                    _ => {}
                }
            }
            // An error that is returned or printed, and not raised.
            Stmt::Return(answer)
                if answer.value.as_deref().is_none_or(|it| {
                    it.is_literal_expr() || editor.text(it) == "-1" || editor.text(it).contains("Error")
                }) =>
            {
                editor.swap(&EXPECTED_ERROR, LESS_USUAL, answer, &whole);
            }
            Stmt::Expr(alone)
                if call_of(&alone.value, "print").or(call_of(&alone.value, &error.exception)).is_some() =>
            {
                editor.swap(&EXPECTED_ERROR, LESS_USUAL, alone, &whole);
            }
            _ => {}
        }
    }
}

/// A number of a table that is out by as much as the result is.
pub fn table_entry(editor: &mut Editor, expression: &ExprNode) {
    let Some(old) = Value::of(expression.node, &editor.index.module.text) else { return };
    let is_entry =
        is_in_table(editor, expression) || expression.parent.is_some_and(|it| it.is_tuple_expr() || it.is_dict_expr());
    let Some(number) = old.number().filter(|_| is_entry) else { return };
    for (actual, expected) in editor.context.mismatches.iter().flat_map(number_pairs).take(4) {
        let new = ((number + expected - actual) * 1e9).round() / 1e9;
        let new =
            if matches!(old, Value::Int(_)) && new.fract() == 0.0 { Value::Int(new as i64) } else { Value::Float(new) };
        let is_near = (expected - actual).abs() <= 2.0 || editor.context.numbers.contains(&new);
        editor.swap(&TABLE_ENTRY, RARE.when(!is_near), expression.node, &new.to_string());
    }
}

/// Every failing case is out by the same factor, which is a power of ten or a number of the assignment.
pub fn scale(editor: &mut Editor, expression: &ExprNode) {
    let is_result = match expression.parent {
        None => {
            matches!(editor.statement().node, Stmt::Return(_) | Stmt::Assign(_)) && crate::usage::is_value(expression)
        }
        Some(parent) => {
            (parent.is_f_string_expr() || call_of(parent, "print").is_some())
                && name_of(expression.node) != Some("print")
        }
    };
    if !is_result || !editor.type_of(expression.node).may_be_number() || expression.node.is_literal_expr() {
        return;
    }
    let ratios: Vec<_> = editor
        .context
        .mismatches
        .iter()
        .filter_map(|it| number_pairs(it).first().map(|(actual, expected)| expected / actual))
        .collect();
    let stated = editor.context.numbers.iter().filter(|it| it.number() > Some(1.0)).cloned();
    let operand = editor.operand(expression.node, OperatorPrecedence::MulDivRemain);
    for factor in [2, 10, 60, 100, 1000].map(Value::Int).into_iter().chain(stated) {
        let size = factor.number().unwrap_or(1.0);
        for (sign, wanted) in [("*", size), ("/", 1.0 / size)] {
            if !ratios.is_empty() && ratios.iter().all(|ratio| (ratio / wanted - 1.0).abs() < 0.01) {
                let rarity = UNUSUAL.when(ratios.len() == 1) + LESS_USUAL.when(expression.parent.is_some());
                editor.replace(&SCALE, rarity, expression, &format!("{operand} {sign} {factor}"));
            }
        }
    }
}

/// Every branch answers, and a case that fits none of them gets no answer.
pub fn missing_else(editor: &mut Editor, statement: &Statement) {
    let Some(chain) = statement.node.as_if_stmt().filter(|it| it.elif_else_clauses.iter().all(|it| it.test.is_some()))
    else {
        return;
    };
    let Some(last) = chain.body.last().filter(|_| !editor.is_in_loop()) else { return };
    let is_print = last.as_expr_stmt().is_some_and(|it| call_of(&it.value, "print").is_some());
    if !is_print && !last.is_return_stmt() {
        return;
    }
    for mismatch in
        editor.context.mismatches.iter().filter(|it| it.actual == Value::None || it.actual.length() == Some(0))
    {
        let answer = match &mismatch.expected {
            Value::Str(text) if !text.contains(|it: char| it == '\n' || it.is_ascii_digit()) => {
                quoted_like(editor.text(last).trim_end_matches(')'), text)
            }
            other if is_trivial_value(other) && Type::of_value(other) != Type::Text => other.to_string(),
            _ => continue,
        };
        let answer = if is_print { format!("print({answer})") } else { format!("return {answer}") };
        editor.add(
            &MISSING_ELSE,
            USUAL,
            vec![editor.after(statement.node, &format!("else:\n\t{answer}"))],
            "",
            &format!("else: {answer}"),
        );
        editor.report_last_edit_at(&MISSING_ELSE, statement.node.start());
    }
}

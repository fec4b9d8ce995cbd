//! The small expressions that could stand at one place, each with the values that it would have had there.

use std::collections::HashSet;

use ruff_python_ast::{Expr, OperatorPrecedence};
use ruff_text_size::Ranged;
use testpilot_python::{Value, parse_expression, quoted, words};

use super::evaluate::Evaluator;
use super::recording::Values;
use crate::editor::Editor;
use crate::precedence::precedence;
use crate::usage::is_value;

const MAX_CONSTANTS: usize = 14;
const MAX_OWN_EXPRESSIONS: usize = 14;
const MAX_TERMS: usize = 110;

pub struct Term {
    pub text: String,
    pub precedence: OperatorPrecedence,
    /// How many parts it has that the program does not already put together.
    pub size: usize,
    pub is_constant: bool,
    /// For each point. None where it has no value.
    pub values: Vec<Option<Value>>,
}

impl Term {
    /// In brackets if it binds more loosely than `needed`.
    pub fn operand(&self, needed: OperatorPrecedence) -> String {
        if self.precedence < needed { format!("({})", self.text) } else { self.text.clone() }
    }

    pub fn sample(&self) -> Option<&Value> {
        self.values.iter().flatten().next()
    }

    pub fn is_number(&self) -> bool {
        self.sample().and_then(Value::number).is_some()
    }

    pub fn is_text(&self) -> bool {
        matches!(self.sample(), Some(Value::Str(_)))
    }

    pub fn is_sized(&self) -> bool {
        self.sample().and_then(Value::length).is_some()
    }
}

/// None if it has a value at no point, or uses a name that the assignment forbids.
pub fn term(editor: &Editor, points: &[&Values], text: String, size: usize) -> Option<Term> {
    let parsed =
        parse_expression(&text).filter(|_| !words(&text).any(|word| editor.context.forbidden.contains(word)))?;
    let values: Vec<_> =
        points.iter().map(|values| Evaluator::new(&text, editor.index, values).value(parsed.expr()).ok()).collect();
    values.iter().flatten().next()?;
    let is_constant = Value::of(parsed.expr(), &text).is_some();
    Some(Term { precedence: precedence(parsed.expr()), text, size, is_constant, values })
}

/// The smallest first. Of those that always have the same value, one is kept, unless they are variables.
pub fn terms(editor: &Editor, points: &[&Values]) -> Vec<Term> {
    let names = points.iter().take(1).flat_map(|values| values.keys());
    let variables: Vec<_> = names.filter_map(|name| term(editor, points, name.clone(), 1)).collect();
    let mut texts = constants(editor);
    let is_small = |it: &Expr| {
        (it.is_subscript_expr() || it.is_call_expr() || it.is_bin_op_expr()) && it.range().len() <= 28.into()
    };
    let mut own: Vec<_> =
        editor.index.expressions_in(editor.scope).iter().filter(|it| is_value(it) && is_small(it.node)).collect();
    own.sort_by_key(|it| it.statement.abs_diff(editor.at));
    texts.extend(
        own.iter()
            .take(MAX_OWN_EXPRESSIONS)
            .map(|it| (editor.text(it.node).to_owned(), if it.statement == editor.at { 1 } else { 2 })),
    );
    for variable in &variables {
        let name = &variable.text;
        let forms: &[(&str, usize)] = match variable.sample() {
            Some(Value::Int(_)) => {
                &[("@ + 1", 3), ("@ - 1", 3), ("abs(@)", 3), ("@ % 2", 4), ("@ % 10", 4), ("@ // 10", 4)]
            }
            Some(Value::Float(_)) => &[("abs(@)", 3), ("int(@)", 3)],
            Some(Value::Str(_)) => &[
                ("len(@)", 1),
                ("@[0]", 3),
                ("@[-1]", 3),
                ("@.lower()", 3),
                ("@.strip()", 3),
                ("@[::-1]", 4),
                ("len(@) - 1", 3),
            ],
            Some(Value::List(_) | Value::Tuple(_)) => &[
                ("len(@)", 1),
                ("@[0]", 3),
                ("@[-1]", 3),
                ("sum(@)", 3),
                ("max(@)", 3),
                ("min(@)", 3),
                ("sorted(@)", 3),
                ("len(@) - 1", 3),
                ("len(set(@))", 4),
            ],
            Some(Value::Set(_) | Value::Dict(_)) => &[("len(@)", 1)],
            _ => &[],
        };
        texts.extend(forms.iter().map(|(form, size)| (form.replace('@', name), *size)));
        for other in variables.iter().filter(|other| variable.is_sized() && other.text != *name) {
            texts.extend([(format!("{name}[{}]", other.text), 3), (format!("{name}.count({})", other.text), 5)]);
        }
    }
    texts.sort_by_key(|(_, size)| *size);
    let (mut all, mut seen) = (variables, HashSet::new());
    for (text, size) in texts {
        if all.len() < MAX_TERMS
            && seen.insert(text.clone())
            && let Some(new) = term(editor, points, text, size)
        {
            let is_repeat = new.size > 2 && all.iter().any(|known| !known.is_constant && known.values == new.values);
            if !is_repeat {
                all.push(new);
            }
        }
    }
    all
}

/// From the program and the assignment's sentences. A value that only an example has is never one of them.
fn constants(editor: &Editor) -> Vec<(String, usize)> {
    let own = editor.index.expressions_in(editor.scope).iter().filter_map(|it| {
        match Value::of(it.node, &editor.index.module.text)? {
            value if value.number().is_some() => Some(value.to_string()),
            Value::Str(text) if text.chars().count() <= 2 || it.parent.is_some_and(Expr::is_compare_expr) => {
                Some(quoted(&text))
            }
            _ => None,
        }
    });
    let stated = editor.context.numbers.iter().map(ToString::to_string);
    let short = editor.context.quoted.iter().filter(|it| it.chars().count() == 1).take(4).map(|it| quoted(it));
    let mut seen = HashSet::from(["0".to_owned(), "1".to_owned()]);
    let others =
        stated.chain(own).chain(short).filter(|it| seen.insert(it.clone())).take(MAX_CONSTANTS).map(|it| (it, 2));
    [("0".to_owned(), 1), ("1".to_owned(), 2)].into_iter().chain(others).chain([("2".to_owned(), 3)]).collect()
}

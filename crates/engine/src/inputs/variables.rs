//! The numbers in an input that a search can move one at a time: values, lengths, and numbers inside text.

use super::target::Input;
use lazy_regex::regex;
use testpilot_python::Value;

const MAX_VARIABLES: usize = 10;
const MAX_LENGTH: f64 = 200.0;
const MAX_NUMBER: f64 = 1e12;

#[derive(Clone)]
pub struct Variable {
    /// The position of a value in the input, then of an item in that value, and so on.
    path: Vec<usize>,
    kind: VariableKind,
    pub value: f64,
}

#[derive(Clone)]
enum VariableKind {
    Number,
    Length,
    /// All the items of a list of numbers, as one.
    EveryItem,
    /// These bytes of a text.
    Digits(std::ops::Range<usize>),
}

/// The outermost first.
pub fn variables(input: &[Value]) -> Vec<Variable> {
    let mut found = Vec::new();
    for (path, value) in parts(input) {
        let mut add = |kind, value| found.push(Variable { path: path.clone(), kind, value });
        if let Some(number) = value.number() {
            add(VariableKind::Number, number);
        }
        if let Value::Str(text) = value {
            for digits in regex!(r"[0-9]+(?:\.[0-9]+)?").find_iter(text) {
                add(VariableKind::Digits(digits.range()), digits.as_str().parse().unwrap_or(0.0));
            }
        }
        if let Some(length) = value.length().filter(|_| !matches!(value, Value::Tuple(_))) {
            add(VariableKind::Length, length as f64);
        }
        if let Value::List(items) = value
            && let Some(first) = items.first().and_then(Value::number)
        {
            add(VariableKind::EveryItem, first);
        }
    }
    found.truncate(MAX_VARIABLES);
    found
}

/// `input` with `text` in place of each of its texts in turn. With `anywhere`, of its other values too.
pub fn with_text(input: &[Value], text: &str, anywhere: bool) -> Vec<Input> {
    let texts = parts(input).into_iter().filter(|(_, value)| anywhere || matches!(value, Value::Str(_)));
    let replace = |(path, _): (Vec<usize>, _)| replaced(input, &path, &|_| Some(Value::Str(text.to_owned())));
    texts.take(MAX_VARIABLES).filter_map(replace).collect()
}

impl Variable {
    /// None if it cannot have that value.
    pub fn set(&self, input: &[Value], new: f64) -> Option<Input> {
        if !new.is_finite() || new.abs() > MAX_NUMBER {
            return None;
        }
        let number = |old: &Value| match old {
            Value::Int(_) if new.fract() == 0.0 => Value::Int(new as i64),
            // Adding zero turns -0.0 into 0.0.
            _ => Value::Float(new + 0.0),
        };
        replaced(input, &self.path, &|old| match (&self.kind, old) {
            (VariableKind::Number, _) => Some(number(old)),
            (VariableKind::EveryItem, _) => Some(Value::List(old.items()?.iter().map(number).collect())),
            (VariableKind::Digits(range), Value::Str(text)) => {
                Some(Value::Str(format!("{}{}{}", text.get(..range.start)?, new + 0.0, text.get(range.end..)?)))
            }
            (VariableKind::Length, _) if new.fract() == 0.0 && (0.0..=MAX_LENGTH).contains(&new) => {
                resized(old, new as usize)
            }
            _ => None,
        })
    }
}

fn resized(value: &Value, length: usize) -> Option<Value> {
    let new_key = |like: Option<&Value>, at: usize| match like {
        Some(Value::Str(_)) => Value::Str(format!("k{at}")),
        _ => Value::Int(1000 + at as i64),
    };
    Some(match value {
        Value::Str(text) if text.is_empty() => Value::Str("a".repeat(length)),
        Value::Str(text) => Value::Str(text.chars().cycle().take(length).collect()),
        Value::List(items) => Value::List(items.iter().cycle().take(length).cloned().collect()),
        Value::Set(items) => {
            let more = (items.len()..).map(|at| new_key(items.first(), at));
            Value::Set(items.iter().cloned().chain(more).take(length).collect())
        }
        Value::Dict(pairs) => {
            let (key, item) = pairs.first()?;
            let more = (pairs.len()..).map(|at| (new_key(Some(key), at), item.clone()));
            Value::Dict(pairs.iter().cloned().chain(more).take(length).collect())
        }
        _ => return None,
    })
}

/// Each value with its path, level by level.
fn parts(input: &[Value]) -> Vec<(Vec<usize>, &Value)> {
    let mut found: Vec<_> = input.iter().enumerate().map(|(at, value)| (vec![at], value)).collect();
    let mut next = 0;
    while let Some((path, value)) = found.get(next).cloned() {
        let inner: Vec<_> = match value {
            Value::List(items) | Value::Tuple(items) => items.iter().collect(),
            Value::Dict(pairs) => pairs.iter().map(|(_, item)| item).collect(),
            _ => Vec::new(),
        };
        found.extend(inner.into_iter().enumerate().map(|(at, item)| ([&path[..], &[at]].concat(), item)));
        next += 1;
    }
    found
}

fn replaced(input: &[Value], path: &[usize], change: &dyn Fn(&Value) -> Option<Value>) -> Option<Input> {
    let mut input = input.to_vec();
    let (first, rest) = path.split_first()?;
    let mut value = input.get_mut(*first)?;
    for at in rest {
        value = match value {
            Value::List(items) | Value::Tuple(items) => items.get_mut(*at)?,
            Value::Dict(pairs) => &mut pairs.get_mut(*at)?.1,
            _ => return None,
        };
    }
    *value = change(value)?;
    Some(input)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use testpilot_python::{any_value, listed};

    #[test]
    fn each_number_can_be_moved() {
        let input = ["'at 12'", "[1.5, 2]"].map(|it| Value::parse(it).unwrap());
        let moved: Vec<_> = variables(&input).iter().map(|it| listed(it.set(&input, 3.0).unwrap())).collect();
        let expected = [
            "'at 3', [1.5, 2]",
            "'at ', [1.5, 2]",
            "'at 12', [1.5, 2, 1.5]",
            "'at 12', [3.0, 3]",
            "'at 12', [3.0, 2]",
            "'at 12', [1.5, 3]",
        ];
        assert_eq!(moved, expected);
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn a_moved_value_is_still_a_literal(value in any_value(), new in -20..20, half in any::<bool>()) {
            let (input, new) = ([value], f64::from(new) / if half { 2.0 } else { 1.0 });
            for moved in variables(&input).iter().filter_map(|it| it.set(&input, new)) {
                prop_assert_eq!(Value::parse(&moved[0].to_string()), Some(moved[0].clone()));
            }
        }
    }
}

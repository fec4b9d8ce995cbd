//! Python literals as data: read from examples, varied to make new inputs, and written back as `repr` would.

use std::fmt::{self, Display, Write};

use ruff_python_ast::{Expr, Number, UnaryOp};

use crate::parse::parse_expression;
use crate::text::slice;

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    None,
    Bool(bool),
    Int(i64),
    Float(f64),
    Str(String),
    List(Vec<Value>),
    Tuple(Vec<Value>),
    Set(Vec<Value>),
    Dict(Vec<(Value, Value)>),
    /// Kept as it was written: bytes, complex numbers, very large integers.
    Other(String),
}

impl Value {
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        Self::of(parse_expression(text)?.expr(), text)
    }

    /// `text` is what `expr` was parsed from.
    pub fn of(expr: &Expr, text: &str) -> Option<Self> {
        let all = |items: &[Expr]| items.iter().map(|item| Self::of(item, text)).collect::<Option<Vec<_>>>();
        let as_written = || Self::Other(slice(text, expr).to_owned());
        Some(match expr {
            Expr::NoneLiteral(_) => Self::None,
            Expr::BooleanLiteral(literal) => Self::Bool(literal.value),
            Expr::NumberLiteral(literal) => match &literal.value {
                Number::Int(whole) => whole.as_i64().map_or_else(as_written, Self::Int),
                Number::Float(real) if real.is_finite() => Self::Float(*real),
                _ => as_written(),
            },
            Expr::StringLiteral(literal) => Self::Str(literal.value.to_str().to_owned()),
            Expr::BytesLiteral(_) => as_written(),
            Expr::UnaryOp(sign) if sign.operand.is_number_literal_expr() => {
                match (sign.op, Self::of(&sign.operand, text)?) {
                    (UnaryOp::USub, Self::Int(whole)) => Self::Int(-whole),
                    (UnaryOp::USub, Self::Float(real)) => Self::Float(-real),
                    (UnaryOp::USub, _) => as_written(),
                    (UnaryOp::UAdd, number) => number,
                    _ => return None,
                }
            }
            Expr::List(list) => Self::List(all(&list.elts)?),
            Expr::Tuple(tuple) => Self::Tuple(all(&tuple.elts)?),
            Expr::Set(set) => Self::Set(all(&set.elts)?),
            Expr::Dict(dict) => {
                let pairs =
                    dict.items.iter().map(|item| Self::of(item.key.as_ref()?, text).zip(Self::of(&item.value, text)));
                Self::Dict(pairs.collect::<Option<_>>()?)
            }
            Expr::Call(_) if slice(text, expr) == "set()" => Self::Set(Vec::new()),
            _ => return None,
        })
    }

    pub fn number(&self) -> Option<f64> {
        match self {
            Self::Int(whole) => Some(*whole as f64),
            Self::Float(real) => Some(*real),
            _ => None,
        }
    }

    pub fn items(&self) -> Option<&[Self]> {
        match self {
            Self::List(items) | Self::Tuple(items) | Self::Set(items) => Some(items),
            _ => None,
        }
    }

    pub fn length(&self) -> Option<usize> {
        match self {
            Self::Str(text) => Some(text.chars().count()),
            Self::Dict(pairs) => Some(pairs.len()),
            other => other.items().map(<[Self]>::len),
        }
    }

    /// An empty list is like any list.
    pub fn has_type_of(&self, other: &Self) -> bool {
        let first_items = self.items().and_then(<[Self]>::first).zip(other.items().and_then(<[Self]>::first));
        let is_same = std::mem::discriminant(self) == std::mem::discriminant(other);
        (is_same || self.number().and(other.number()).is_some()) && first_items.is_none_or(|(a, b)| a.has_type_of(b))
    }

    /// Python's `==`, with a little room for floats.
    pub fn equals(&self, other: &Self) -> bool {
        let numeric = |value: &Self| if let Self::Bool(flag) = value { Some(f64::from(*flag)) } else { value.number() };
        match (self, other) {
            (Self::Int(one), Self::Int(two)) => one == two,
            (Self::List(one), Self::List(two)) | (Self::Tuple(one), Self::Tuple(two)) => {
                one.len() == two.len() && one.iter().zip(two).all(|(one, two)| one.equals(two))
            }
            (Self::Set(one), Self::Set(two)) => {
                let within = |some: &[Self], all: &[Self]| some.iter().all(|item| all.iter().any(|it| it.equals(item)));
                within(one, two) && within(two, one)
            }
            (Self::Dict(one), Self::Dict(two)) => {
                one.len() == two.len()
                    && one.iter().all(|(key, value)| two.iter().any(|pair| pair.0.equals(key) && pair.1.equals(value)))
            }
            _ => match numeric(self).zip(numeric(other)) {
                Some((one, two)) => (one - two).abs() <= (1e-6 * one.abs().max(two.abs())).max(1e-12),
                None => self == other,
            },
        }
    }

    /// Whether two results, as Python showed them, are the same value.
    pub fn same_text(one: &str, other: &str) -> bool {
        one == other || Self::parse(one).zip(Self::parse(other)).is_some_and(|(one, other)| one.equals(&other))
    }
}

pub fn quoted(text: &str) -> String {
    let quote = if text.contains('\'') && !text.contains('"') { '"' } else { '\'' };
    let mut literal = String::from(quote);
    for letter in text.chars() {
        match letter {
            '\n' => literal.push_str("\\n"),
            '\t' => literal.push_str("\\t"),
            '\r' => literal.push_str("\\r"),
            _ if letter == quote || letter == '\\' => literal.extend(['\\', letter]),
            _ if letter.is_control() => drop(write!(literal, "\\x{:02x}", u32::from(letter))),
            _ => literal.push(letter),
        }
    }
    literal.push(quote);
    literal
}

pub fn listed(items: impl IntoIterator<Item = impl Display>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

impl Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::None => out.write_str("None"),
            Self::Bool(flag) => out.write_str(if *flag { "True" } else { "False" }),
            Self::Int(whole) => write!(out, "{whole}"),
            Self::Float(real) => write!(out, "{real:?}"),
            Self::Str(text) => out.write_str(&quoted(text)),
            Self::List(items) => write!(out, "[{}]", listed(items)),
            Self::Tuple(items) if items.len() == 1 => write!(out, "({},)", items[0]),
            Self::Tuple(items) => write!(out, "({})", listed(items)),
            Self::Set(items) if items.is_empty() => out.write_str("set()"),
            Self::Set(items) => write!(out, "{{{}}}", listed(items)),
            Self::Dict(pairs) => {
                write!(out, "{{{}}}", listed(pairs.iter().map(|(key, value)| format!("{key}: {value}"))))
            }
            Self::Other(text) => out.write_str(text),
        }
    }
}

#[cfg(any(test, feature = "proptest"))]
pub fn any_value() -> impl proptest::strategy::Strategy<Value = Value> {
    use proptest::prelude::*;

    let simple = prop_oneof![
        Just(Value::None),
        any::<bool>().prop_map(Value::Bool),
        (-i64::MAX..i64::MAX).prop_map(Value::Int),
        (-1e20..1e20).prop_map(Value::Float),
        any::<String>().prop_map(Value::Str),
        "['\"\\\\\n\r\0a]{0,5}".prop_map(Value::Str),
    ];
    simple.prop_recursive(3, 12, 3, |inner| {
        let items = prop::collection::vec(inner.clone(), 0..3);
        let pairs = prop::collection::vec((inner.clone(), inner), 0..3);
        prop_oneof![items.clone().prop_map(Value::List), items.prop_map(Value::Tuple), pairs.prop_map(Value::Dict)]
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn a_value_reads_back_as_written(value in any_value()) {
            prop_assert_eq!(Value::parse(&value.to_string()), Some(value));
        }
    }

    #[test]
    fn equality_is_pythons() {
        assert!(Value::same_text("{1: 2.0, 'a': {3, 4}}", "{\"a\": {4, 3}, 1: 2}"));
        assert!(Value::same_text("0.30000000000000004", "0.3"));
        assert!(!Value::same_text("[1, 2]", "(1, 2)"));
        assert!(!Value::same_text("10000001", "10000000"));
    }
}

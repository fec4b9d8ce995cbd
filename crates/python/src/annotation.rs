//! What an annotation promises, where that can be checked on a literal.

use ruff_python_ast::{Expr, Operator};

use crate::module::name_of;
use crate::parse::parse_expression;
use crate::value::Value;

const MAX_DEPTH: usize = 6;

#[derive(Clone, Debug, PartialEq)]
pub enum Annotation {
    /// None was written, or it is not understood.
    Any,
    None,
    Bool,
    Int,
    Float,
    Str,
    List(Box<Self>),
    Set(Box<Self>),
    /// `tuple[int, ...]`
    Tuple(Box<Self>),
    /// `tuple[str, int]`
    Record(Vec<Self>),
    Dict(Box<Self>, Box<Self>),
    OneOf(Vec<Self>),
}

impl Annotation {
    pub fn of(written: Option<&Expr>) -> Self {
        written.map_or(Self::Any, |it| Self::read(it, 0))
    }

    fn read(written: &Expr, depth: usize) -> Self {
        let inner = |it: &Expr| Self::read(it, depth + 1);
        let (head, parts): (&Expr, &[Expr]) = match written {
            _ if depth > MAX_DEPTH => return Self::Any,
            Expr::NoneLiteral(_) => return Self::None,
            Expr::StringLiteral(text) => {
                return parse_expression(text.value.to_str()).map_or(Self::Any, |it| inner(it.expr()));
            }
            Expr::BinOp(it) if it.op == Operator::BitOr => return Self::OneOf(vec![inner(&it.left), inner(&it.right)]),
            Expr::Subscript(it) => {
                (&it.value, it.slice.as_tuple_expr().map_or(std::slice::from_ref(&it.slice), |it| &it.elts))
            }
            other => (other, &[]),
        };
        let part = |at: usize| Box::new(parts.get(at).map_or(Self::Any, inner));
        match head.as_attribute_expr().map(|it| it.attr.as_str()).or(name_of(head)).unwrap_or_default() {
            "bool" => Self::Bool,
            "int" => Self::Int,
            "float" => Self::Float,
            "str" => Self::Str,
            "list" | "List" => Self::List(part(0)),
            "set" | "Set" => Self::Set(part(0)),
            "tuple" | "Tuple" if parts.last().is_none_or(Expr::is_ellipsis_literal_expr) => Self::Tuple(part(0)),
            "tuple" | "Tuple" => Self::Record(parts.iter().map(inner).collect()),
            "dict" | "Dict" => Self::Dict(part(0), part(1)),
            "Optional" => Self::OneOf(vec![*part(0), Self::None]),
            "Union" if !parts.is_empty() => Self::OneOf(parts.iter().map(inner).collect()),
            _ => Self::Any,
        }
    }

    /// As type checkers have it, an int will do for a float, and a bool for an int.
    pub fn admits(&self, value: &Value) -> bool {
        match (self, value) {
            (Self::Any, _) | (_, Value::Other(_)) | (Self::None, Value::None) | (Self::Str, Value::Str(_)) => true,
            (Self::Bool | Self::Int | Self::Float, Value::Bool(_))
            | (Self::Int | Self::Float, Value::Int(_))
            | (Self::Float, Value::Float(_)) => true,
            (Self::List(item), Value::List(items))
            | (Self::Set(item), Value::Set(items))
            | (Self::Tuple(item), Value::Tuple(items)) => items.iter().all(|it| item.admits(it)),
            (Self::Record(fields), Value::Tuple(items)) => {
                fields.len() == items.len() && fields.iter().zip(items).all(|(field, it)| field.admits(it))
            }
            (Self::Dict(key, item), Value::Dict(pairs)) => {
                pairs.iter().all(|it| key.admits(&it.0) && item.admits(&it.1))
            }
            (Self::OneOf(choices), _) => choices.iter().any(|it| it.admits(value)),
            _ => false,
        }
    }

    /// A value that it admits. Another `turn` gives another.
    pub fn sample(&self, turn: usize) -> Value {
        let several = |item: &Self| (0..3 - turn % 3).map(|at| item.sample(turn + at)).collect::<Vec<_>>();
        match self {
            Self::Any | Self::Int => Value::Int([3, 1, 2, 7, 10][turn % 5]),
            Self::None => Value::None,
            Self::Bool => Value::Bool(turn.is_multiple_of(2)),
            Self::Float => Value::Float([2.5, 1.0, 4.0, 7.5, 10.0][turn % 5]),
            Self::Str => Value::Str(["apple", "Bo", "cherry", "a b", "level"][turn % 5].into()),
            Self::List(item) => Value::List(several(item)),
            Self::Set(item) => Value::Set(several(item)),
            Self::Tuple(item) => Value::Tuple(several(item)),
            Self::Record(fields) => Value::Tuple(fields.iter().zip(turn..).map(|(it, turn)| it.sample(turn)).collect()),
            Self::Dict(key, item) if **key == Self::Any => Self::Dict(Box::new(Self::Str), item.clone()).sample(turn),
            Self::Dict(key, item) => Value::Dict(several(key).into_iter().zip(several(item)).collect()),
            Self::OneOf(choices) => choices[turn % choices.len()].sample(turn / choices.len()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Annotation {
        Annotation::of(Some(parse_expression(text).unwrap().expr()))
    }

    #[test]
    fn it_admits_its_own_samples_and_refuses_other_types() {
        for (text, wrong) in [
            ("int", "2.5"),
            ("typing.List[str]", "['a', 1]"),
            ("'dict[str, list[float]]'", "{'a': 1}"),
            ("tuple[int, str]", "(1, 'a', 2)"),
            ("Tuple[int, ...]", "[1]"),
            ("Optional[set[int]]", "0"),
            ("str | None", "False"),
        ] {
            assert!((0..6).all(|turn| read(text).admits(&read(text).sample(turn))), "{text}");
            assert!(!read(text).admits(&Value::parse(wrong).unwrap()), "{text}");
        }
        assert!(read("float").admits(&Value::Int(2)) && read("Node").admits(&Value::None));
    }
}

//! JSON that keeps the order of its keys, as a Python dict does, and the Python that it stands for.
//!
//! serde_json's `preserve_order` would apply to every crate: it would reorder prompts, and so miss every cached reply.

use indexmap::IndexMap;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use testpilot_python::{self as python, Value, listed, quoted};

/// The one key of an object that holds Python which JSON has no form for: `{"python": "(1, 2)"}`.
const ESCAPE: &str = "python";

pub type Fields = IndexMap<String, Json>;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Json {
    Null,
    Bool(bool),
    Number(serde_json::Number),
    Text(String),
    List(Vec<Self>),
    Object(Fields),
}

/// The derived one copies all that is below each level, so a deep file would take gigabytes.
impl<'de> Deserialize<'de> for Json {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(AnyJson)
    }
}

struct AnyJson;

impl<'de> Visitor<'de> for AnyJson {
    type Value = Json;

    fn expecting(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str("JSON")
    }

    fn visit_unit<E: Error>(self) -> Result<Json, E> {
        Ok(Json::Null)
    }

    fn visit_bool<E: Error>(self, flag: bool) -> Result<Json, E> {
        Ok(Json::Bool(flag))
    }

    fn visit_i64<E: Error>(self, whole: i64) -> Result<Json, E> {
        Ok(Json::Number(whole.into()))
    }

    fn visit_u64<E: Error>(self, whole: u64) -> Result<Json, E> {
        Ok(Json::Number(whole.into()))
    }

    fn visit_f64<E: Error>(self, real: f64) -> Result<Json, E> {
        serde_json::Number::from_f64(real).map(Json::Number).ok_or_else(|| E::custom("that is not a JSON number"))
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Json, E> {
        Ok(Json::Text(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Json, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(items)).map(Json::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<Json, A::Error> {
        IndexMap::deserialize(MapAccessDeserializer::new(fields)).map(Json::Object)
    }
}

impl Json {
    pub fn as_text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    pub fn as_object(&self) -> Option<&Fields> {
        if let Self::Object(fields) = self { Some(fields) } else { None }
    }

    /// Stands for the code itself.
    pub fn python(code: String) -> Self {
        Self::Object([(ESCAPE.to_owned(), Self::Text(code))].into())
    }

    pub fn from_python(code: &str) -> Self {
        let plain = Value::parse(code).and_then(|value| Self::from_value(&value));
        plain.unwrap_or_else(|| Self::python(code.to_owned()))
    }

    fn from_value(value: &Value) -> Option<Self> {
        Some(match value {
            Value::None => Self::Null,
            Value::Bool(flag) => Self::Bool(*flag),
            Value::Int(whole) => Self::Number((*whole).into()),
            // A longer one might not be read back digit for digit.
            Value::Float(real) if format!("{real:?}").len() < 12 => Self::Number(serde_json::Number::from_f64(*real)?),
            Value::Str(text) => Self::Text(text.clone()),
            Value::List(items) => Self::List(items.iter().map(Self::from_value).collect::<Option<_>>()?),
            Value::Dict(pairs) => {
                let field = |(key, item): &(Value, Value)| match key {
                    Value::Str(key) if key != ESCAPE => Some((key.clone(), Self::from_value(item)?)),
                    _ => None,
                };
                Self::Object(pairs.iter().map(field).collect::<Option<_>>()?)
            }
            _ => return None,
        })
    }

    /// An error holds the text that is no Python expression.
    pub fn to_python(&self) -> Result<String, String> {
        self.as_code(true)
    }

    /// For another generator's values, in which `python` is a key like any other.
    pub fn to_python_literal(&self) -> String {
        // Only an escape can fail.
        self.as_code(false).unwrap_or_default()
    }

    fn as_code(&self, has_escapes: bool) -> Result<String, String> {
        Ok(match self {
            Self::Null => Value::None.to_string(),
            Self::Bool(flag) => Value::Bool(*flag).to_string(),
            Self::Number(number) => number.to_string(),
            Self::Text(text) => quoted(text),
            Self::List(items) => {
                format!("[{}]", listed(items.iter().map(|it| it.as_code(has_escapes)).collect::<Result<Vec<_>, _>>()?))
            }
            Self::Object(fields) => match fields.get(ESCAPE).and_then(Self::as_text) {
                Some(code) if has_escapes && fields.len() == 1 => expression(code).ok_or(code)?,
                _ => {
                    let pair =
                        |(key, it): (&String, &Self)| Ok(format!("{}: {}", quoted(key), it.as_code(has_escapes)?));
                    format!("{{{}}}", listed(fields.iter().map(pair).collect::<Result<Vec<_>, String>>()?))
                }
            },
        })
    }

    /// Indented for `depth` levels, and on one line below that.
    pub fn laid_out(&self, depth: usize) -> String {
        self.written(depth, "") + "\n"
    }

    fn written(&self, depth: usize, indent: &str) -> String {
        let inner = format!("{indent}  ");
        let write = |it: &Self| it.written(depth.saturating_sub(1), &inner);
        let (open, parts, close): (_, Vec<_>, _) = match self {
            Self::List(items) => ('[', items.iter().map(write).collect(), ']'),
            Self::Object(fields) => (
                '{',
                fields.iter().map(|(key, it)| format!("{}: {}", serde_json::json!(key), write(it))).collect(),
                '}',
            ),
            plain => return serde_json::json!(plain).to_string(),
        };
        if depth == 0 || parts.is_empty() {
            format!("{open}{}{close}", parts.join(", "))
        } else {
            format!("{open}\n{inner}{}\n{indent}{close}", parts.join(&format!(",\n{inner}")))
        }
    }
}

/// The code without any comment, in a form that can stand as an argument. None if it is no expression.
pub fn expression(code: &str) -> Option<String> {
    let code = code.trim();
    let fits = || !(code.starts_with('*') || code.contains("yield")) || python::is_step(code);
    let parsed = python::parse_expression(code).filter(|_| fits())?;
    let (expr, bare) = (parsed.expr(), python::slice(code, parsed.expr()));
    let is_loose = expr.as_tuple_expr().is_some_and(|it| !it.parenthesized)
        || expr.is_named_expr()
        || bare.contains('\n') && Value::parse(bare).is_none();
    Some(if is_loose { format!("({bare})") } else { bare.to_owned() })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// JSON has each key once, as the dict would.
    fn repeats_a_key(value: &Value) -> bool {
        let Value::Dict(pairs) = value else { return value.items().into_iter().flatten().any(repeats_a_key) };
        let is_repeated = |key: &Value| pairs.iter().filter(|(other, _)| other == key).count() > 1;
        pairs.iter().any(|(key, item)| is_repeated(key) || repeats_a_key(item))
    }

    proptest::proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn a_value_comes_back_from_json_as_it_was(value in python::any_value()) {
            let text = Json::from_python(&value.to_string()).laid_out(1);
            let code = serde_json::from_str::<Json>(&text).unwrap().to_python().unwrap();
            proptest::prop_assume!(!repeats_a_key(&value));
            proptest::prop_assert_eq!(Value::parse(&code), Some(value));
        }
    }

    #[test]
    fn a_dict_keeps_its_order() {
        let json: Json = serde_json::from_str(r#"{"b": [1.0, null], "a": {"python": "1, 2 # pair"}}"#).unwrap();
        assert_eq!(json.to_python().unwrap(), "{'b': [1.0, None], 'a': (1, 2)}");
    }
}

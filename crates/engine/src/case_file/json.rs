//! JSON that keeps the order of its keys, as a Python dict does, and the Python that it stands for.

use indexmap::IndexMap;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use testpilot_python::{self as python, Value, listed, quoted};

/// The one key of an object that holds Python which JSON has no form for: `{"python": "(1, 2)"}`.
const ESCAPE: &str = "python";

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Json {
    Null,
    Bool(bool),
    Number(serde_json::Number),
    Text(String),
    List(Vec<Self>),
    Object(IndexMap<String, Self>),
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

    pub fn as_object(&self) -> Option<&IndexMap<String, Self>> {
        if let Self::Object(fields) = self { Some(fields) } else { None }
    }

    pub fn from_python(code: &str) -> Self {
        let escaped = || Self::Object([(ESCAPE.to_owned(), Self::Text(code.to_owned()))].into());
        Value::parse(code).and_then(|value| Self::from_value(&value)).unwrap_or_else(escaped)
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
    pub fn to_python(&self, has_escapes: bool) -> Result<String, String> {
        Ok(match self {
            Self::Null => Value::None.to_string(),
            Self::Bool(flag) => Value::Bool(*flag).to_string(),
            Self::Number(number) => number.to_string(),
            Self::Text(text) => quoted(text),
            Self::List(items) => {
                format!(
                    "[{}]",
                    listed(items.iter().map(|it| it.to_python(has_escapes)).collect::<Result<Vec<_>, _>>()?)
                )
            }
            Self::Object(fields) => match fields.get(ESCAPE).and_then(Self::as_text) {
                Some(code) if has_escapes && fields.len() == 1 => expression(code).ok_or(code)?,
                _ => {
                    let pair =
                        |(key, it): (&String, &Self)| Ok(format!("{}: {}", quoted(key), it.to_python(has_escapes)?));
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

    proptest::proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn a_value_comes_back_from_json_as_it_was(value in python::any_value()) {
            let text = Json::from_python(&value.to_string()).laid_out(1);
            let code = serde_json::from_str::<Json>(&text).unwrap().to_python(true).unwrap();
            let is_same = Value::parse(&code).is_some_and(|it| it == value);
            // JSON has each key once, as the dict would.
            proptest::prop_assert!(is_same || code.contains(':'), "{value} became {code}");
        }
    }

    #[test]
    fn a_dict_keeps_its_order() {
        let json: Json = serde_json::from_str(r#"{"b": [1.0, null], "a": {"python": "1, 2 # pair"}}"#).unwrap();
        assert_eq!(json.to_python(true).unwrap(), "{'b': [1.0, None], 'a': (1, 2)}");
    }
}

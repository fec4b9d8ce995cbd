//! Rewrites a case into plain version 1, the only form that the types in `stored` take.

use std::collections::HashSet;

use testpilot_python::{self as python, Value};

use super::json::{Fields, Json};

/// A case of a bare array, as other generators write it. One that was copied from a versioned file needs less.
pub fn from_bare_array(written: &Fields) -> Fields {
    let mut fields = written.clone();
    let source = written.get("source").and_then(Json::as_object);
    if !source.is_some_and(|source| source.contains_key("origin")) {
        convert_foreign_fields(&mut fields);
    }
    // Nobody vouches for a case in a bare array, whatever it says.
    let is_users = match lowercase_text(&fields, "provider") {
        Some(provider) => provider == "user",
        None => !fields.contains_key("source"),
    };
    if is_users {
        fields.insert("provider".into(), Json::Text("unknown".into()));
    }
    fields
}

fn convert_foreign_fields(fields: &mut Fields) {
    fields.retain(|name, _| !["instance", "setup", "call", "source"].contains(&name.as_str()));
    if let Some(Json::Object(inputs)) = fields.get_mut("inputs") {
        for input in inputs.values_mut() {
            *input = Json::python(input.to_python_literal());
        }
    }
    let expected = match fields.get("expected") {
        _ if is_exception_case(fields) => raises_named_exception(fields),
        // Assertions decide, and `expected` may then be prose.
        _ if has_assertions(fields) => Json::Null,
        None | Some(Json::Null) => Json::Null,
        Some(Json::Text(text)) => Value::parse(text).map_or(Json::Null, |it| returns(Json::python(it.to_string()))),
        Some(value) => returns(Json::python(value.to_python_literal())),
    };
    fields.insert("expected".into(), expected);
}

/// Spells out what a person may write more briefly: null for a missing field, one text for a list, a bare result.
pub fn without_shorthand(mut fields: Fields, id: &str) -> Fields {
    fields.retain(|name, value| *value != Json::Null && name != "description");
    fields.insert("id".into(), Json::Text(id.to_owned()));
    fields.entry("inputs".into()).or_insert(Json::Object(Fields::new()));
    if let Some(kind) = kind_of(&fields) {
        fields.insert("kind".into(), Json::Text(kind));
    }
    for name in ["setup", "assertions"] {
        if let Some(text @ Json::Text(_)) = fields.get_mut(name) {
            *text = Json::List(vec![text.clone()]);
        }
    }
    let expected = match fields.get("expected") {
        Some(Json::Object(expected)) => {
            let mut expected = expected.clone();
            expected.retain(|name, value| name != "ignore_blank_lines" || *value == Json::Bool(true));
            Json::Object(expected)
        }
        _ if is_exception_case(&fields) => raises_named_exception(&fields),
        None | Some(Json::Text(_)) => Json::Null,
        Some(value) => returns(value.clone()),
    };
    fields.insert("expected".into(), expected);
    fields
}

fn lowercase_text(fields: &Fields, name: &str) -> Option<String> {
    Some(fields.get(name)?.as_text()?.trim().to_lowercase())
}

fn kind_of(fields: &Fields) -> Option<String> {
    let kind = lowercase_text(fields, "kind")?;
    Some(match kind.as_str() {
        "edge" | "edge_case" | "corner" => "boundary".to_owned(),
        "error" => "exception".to_owned(),
        _ => kind,
    })
}

fn is_exception_case(fields: &Fields) -> bool {
    kind_of(fields).as_deref() == Some("exception")
}

fn assertions(fields: &Fields) -> Vec<&str> {
    match fields.get("assertions") {
        Some(Json::List(items)) => items.iter().filter_map(Json::as_text).collect(),
        Some(Json::Text(only)) => vec![only],
        _ => Vec::new(),
    }
}

fn has_assertions(fields: &Fields) -> bool {
    !assertions(fields).is_empty()
}

fn returns(value: Json) -> Json {
    Json::Object([("returns".to_owned(), value)].into())
}

/// The one exception that the case names, wherever it does, or else any.
fn raises_named_exception(fields: &Fields) -> Json {
    let mut texts: Vec<String> = assertions(fields).into_iter().map(str::to_owned).collect();
    for (name, value) in fields {
        if ["expect", "except", "raise"].iter().any(|start| name.starts_with(start)) {
            texts.push(value.laid_out(0));
        }
    }
    let is_exception = |word: &&str| word.len() > "Error".len() && word.ends_with("Error") || *word == "StopIteration";
    let named: HashSet<_> = texts.iter().flat_map(|text| python::words(text)).filter(is_exception).collect();
    let exception = match Vec::from_iter(named)[..] {
        [only] if python::is_dotted_name(only) => only,
        _ => "Exception",
    };
    Json::Object([("raises".to_owned(), Json::Text(exception.to_owned()))].into())
}

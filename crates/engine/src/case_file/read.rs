//! Reads a case file into the types that it is written from. An error names the case and the field.

use std::collections::HashSet;

use testpilot_python::standard::nearest_name;
use testpilot_report::{Error, ErrorCode, Message, msg};
use testpilot_spec::MAX_EXAMPLES;

use super::entry::Entry;
use super::errors::{CaseLocation, file_error};
use super::json::{Fields, Json};
use super::{CaseFile, VERSION, convert, stored};

impl CaseFile {
    /// `name` is for errors.
    pub fn parse(name: &str, text: &str) -> Result<Self, Error> {
        crate::stack::on_large_stack(|| parse(name, text))
    }
}

fn parse(name: &str, text: &str) -> Result<CaseFile, Error> {
    let (head, cases) = head_and_cases(text).map_err(|cause| file_error(name, cause))?;
    if cases.len() > MAX_EXAMPLES {
        let message = msg!("case-file-too-many-cases", path = name, count = cases.len(), limit = MAX_EXAMPLES);
        return Err(Error::of(ErrorCode::TooLarge, message));
    }
    let is_versioned = head.is_some();
    let mut entries = Vec::new();
    let mut ids = HashSet::new();
    for (number, written) in (1_usize..).zip(cases) {
        let Some(fields) = written.as_object() else {
            return Err(file_error(name, msg!("case-file-case-not-object", number)));
        };
        let id = id_of(fields, number);
        let location = CaseLocation { file: name, id: &id };
        let fields = if is_versioned {
            check_field_names(fields, location)?;
            fields.clone()
        } else {
            convert::from_bare_array(fields)
        };
        let case = deserialize(convert::without_shorthand(fields, &id), location)?;
        // Another generator's case may hold only prose. It is kept, and checks nothing.
        let is_own = is_versioned || case.source.is_some();
        if is_own && case.expected.is_none() && case.assertions.is_empty() {
            return Err(location.error("expected", msg!("case-file-expected-missing")));
        }
        let mut entry = Entry::checked(case, written, location)?;
        if !ids.insert(id.clone()) {
            if is_versioned {
                return Err(location.error("id", msg!("case-file-repeated-id")));
            }
            entry.id = format!("{id}-{number}");
        }
        entries.push(entry);
    }
    Ok(CaseFile { name: name.to_owned(), head, entries })
}

/// The fields beside `cases`, which a bare array lacks, and the cases.
fn head_and_cases(text: &str) -> Result<(Option<Fields>, Vec<Json>), Message> {
    let json = serde_json::from_str(text).map_err(|error| msg!("case-file-not-json", cause = error.to_string()))?;
    let mut head = match json {
        Json::List(cases) => return Ok((None, cases)),
        Json::Object(head) => head,
        _ => return Err(msg!("case-file-no-cases")),
    };
    let version = match head.get("version") {
        Some(Json::Number(number)) => number.as_f64(),
        _ => None,
    };
    match (version, head.shift_remove("cases")) {
        (Some(version), _) if version > VERSION.into() => Err(msg!("input-from-newer-version")),
        (Some(1.0), Some(Json::List(cases))) => Ok((Some(head), cases)),
        (Some(1.0), _) => Err(msg!("case-file-cases-missing")),
        _ => Err(msg!("case-file-version-missing")),
    }
}

fn id_of(fields: &Fields, number: usize) -> String {
    match fields.get("id") {
        Some(Json::Text(id)) if !id.trim().is_empty() => id.clone(),
        Some(Json::Number(id)) => id.to_string(),
        _ => format!("case-{number}"),
    }
}

/// A case may have fields of its author's own, but a misspelt one would be ignored in silence.
fn check_field_names(fields: &Fields, location: CaseLocation) -> Result<(), Error> {
    for name in fields.keys() {
        if !stored::Case::FIELDS.contains(&name.as_str())
            && let Some(nearest) = nearest_name(name, stored::Case::FIELDS)
            && !fields.contains_key(nearest)
        {
            return Err(location.error(name, msg!("case-file-misspelt-field", nearest)));
        }
    }
    Ok(())
}

fn deserialize(fields: Fields, location: CaseLocation) -> Result<stored::Case, Error> {
    let kind = fields.get("kind").and_then(Json::as_text).map(str::to_owned);
    let text = Json::Object(fields).laid_out(0);
    serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(&text)).map_err(|error| {
        // serde's own words are English, and speak of Rust's types.
        let mut path = error.path().iter().map(ToString::to_string);
        let field = path.next().unwrap_or_default();
        let cause = match field.as_str() {
            "kind" if let Some(kind) = kind => msg!("case-file-bad-kind", kind),
            "inputs" => msg!("case-file-bad-inputs"),
            "setup" | "assertions" => msg!("case-file-not-texts"),
            "expected" => msg!("case-file-bad-expected", key = path.next().unwrap_or_default()),
            "source" => msg!("case-file-bad-source"),
            _ => msg!("case-file-not-text"),
        };
        location.error(&field, cause)
    })
}

#[cfg(test)]
mod tests {
    use testpilot_report::CaseKind;

    use super::super::entry::{Action, Author};
    use super::*;
    use crate::cases::Expectation;

    fn only_entry(text: &str) -> Entry {
        CaseFile::parse("c.json", text).unwrap().entries.remove(0)
    }

    fn versioned(fields: &str) -> Entry {
        only_entry(&format!(r#"{{"version": 1.0, "cases": [{{{fields}}}]}}"#))
    }

    fn bare(fields: &str) -> Entry {
        only_entry(&format!(r#"[{{"target": "f", {fields}}}]"#))
    }

    fn value(code: &str) -> Option<Expectation> {
        Some(Expectation::Value(code.to_owned()))
    }

    #[test]
    fn shorthand_is_understood() {
        let entry = versioned(r#""id": 7, "target": "f", "kind": " Edge", "description": 1, "expected": [1]"#);
        assert_eq!((entry.id.as_str(), entry.kind, entry.author), ("7", CaseKind::Boundary, Author::User));
        assert_eq!(entry.expected, value("[1]"));
        let entry = versioned(r#""target": "f", "setup": null, "expected": "big", "assertions": "assert result > 9""#);
        assert_eq!((entry.expected, entry.assertions), (None, vec!["result > 9".to_owned()]));
        assert_eq!(versioned(r#""target": "f", "expected": {"returns": null}"#).expected, value("None"));
    }

    #[test]
    fn a_bare_array_holds_plain_values_and_nobodys_word() {
        let entry = bare(r#""inputs": {"a": {"python": "x"}}, "expected": {"returns": 1}, "call": "g()""#);
        assert_eq!((entry.expected, entry.author), (value("{'returns': 1}"), Author::Model));
        let inputs = [("a".to_owned(), "{'python': 'x'}".to_owned())].into();
        assert_eq!(entry.action, Action::Function { setup: Vec::new(), instance: None, inputs });
        assert_eq!(bare(r#""provider": "user", "expected": "(1, 2)""#).author, Author::Model);
        assert_eq!(bare(r#""expected": "(1, 2)""#).expected, value("(1, 2)"));
        assert_eq!(bare(r#""expected": "the sum of both""#).expected, None);
        assert_eq!(bare(r#""expected": 3, "assertions": ["result"]"#).expected, None);
        let raises = bare(r#""kind": "error", "exception": "a KeyError", "assertions": ["it fails ("]"#);
        assert_eq!(raises.expected, Some(Expectation::Raises("KeyError".to_owned())));
    }

    #[test]
    fn a_script_may_have_a_tolerance() {
        let entry = versioned(r#""inputs": {"stdin": "1\n"}, "expected": {"prints": "0.33", "tolerance": 0.01}"#);
        assert!(matches!(entry.action, Action::Script(script) if script.tolerance == Some(0.01)));
    }
}

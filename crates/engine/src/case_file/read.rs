//! Reads a case file field by field, so that an error can name the case and the field.

use std::collections::HashSet;

use indexmap::IndexMap;

use testpilot_spec::MAX_EXAMPLES;

use super::json::{Json, expression};
use super::{Action, Author, CaseFile, Entry, VERSION, fault};
use crate::cases::{Expectation, ScriptRun, Start, tidy};
use testpilot_python::standard::nearest_name;
use testpilot_python::{self as python, Value};
use testpilot_report::{CaseKind, Error, ErrorCode, Evidence, Origin};

const FIELDS: [&str; 12] = [
    "id",
    "target",
    "kind",
    "description",
    "inputs",
    "instance",
    "setup",
    "call",
    "expected",
    "assertions",
    "provider",
    "source",
];
const EXPECTED: &str = r#"write one of {"returns": 5}, {"raises": "ValueError"} and {"prints": "Hello"}"#;
const PYTHON: &str = "write one Python expression";

impl CaseFile {
    /// `name` is for errors.
    pub fn parse(name: &str, text: &str) -> Result<Self, Error> {
        crate::stack::on_large_stack(|| parse(name, text))
    }
}

fn parse(name: &str, text: &str) -> Result<CaseFile, Error> {
    let refuse =
        |cause: &str, hint: &str| Error::new(ErrorCode::Configuration, format!("cannot use {name}: {cause}"), hint);
    let json = serde_json::from_str(text).map_err(|error| refuse(&error.to_string(), "mend the JSON at that place"))?;
    let shape = r#"a case file is {"version": 1, "cases": [...]}, or an array of cases"#;
    let (head, cases) = match json {
        Json::List(cases) => (None, cases),
        Json::Object(mut head) => {
            let version =
                head.get("version").and_then(|it| if let Json::Number(number) = it { number.as_f64() } else { None });
            match (version, head.shift_remove("cases")) {
                (Some(version), _) if version > VERSION.into() => {
                    return Err(refuse("a newer TestPilot wrote it", "update TestPilot"));
                }
                (Some(1.0), Some(Json::List(cases))) => (Some(head), cases),
                (Some(1.0), _) => return Err(refuse("field `cases` is missing, or is no array", shape)),
                _ => return Err(refuse("field `version` is missing, or is not 1", shape)),
            }
        }
        _ => return Err(refuse("it holds no cases", shape)),
    };
    if cases.len() > MAX_EXAMPLES {
        let message = format!("{name} has {} cases, and the limit is {MAX_EXAMPLES}", cases.len());
        return Err(Error::new(ErrorCode::TooLarge, message, "split the file"));
    }
    let (mut entries, mut ids) = (Vec::new(), HashSet::new());
    for (number, written) in (1..).zip(&cases) {
        let fields = written.as_object().ok_or_else(|| refuse(&format!("case {number} is not an object"), shape))?;
        let id = match fields.get("id") {
            Some(Json::Text(id)) if !id.trim().is_empty() => id.clone(),
            Some(Json::Number(id)) => id.to_string(),
            _ => format!("case-{number}"),
        };
        let is_copied = fields.get("source").and_then(Json::as_object).is_some_and(|it| it.contains_key("origin"));
        let reader =
            Reader { file: name, id: &id, fields, is_versioned: head.is_some(), is_own: head.is_some() || is_copied };
        let mut entry = reader.entry(written)?;
        if !ids.insert(id.clone()) {
            if head.is_some() {
                return Err(reader.fault("id", "an earlier case has the same id", "give each case its own"));
            }
            entry.id = format!("{id}-{number}");
        }
        entries.push(entry);
    }
    Ok(CaseFile { name: name.to_owned(), head, entries })
}

struct Reader<'a> {
    file: &'a str,
    id: &'a str,
    fields: &'a IndexMap<String, Json>,
    is_versioned: bool,
    /// It has TestPilot's forms of `expected` and of values, if only because it was copied from a versioned file.
    is_own: bool,
}

impl Reader<'_> {
    fn entry(&self, written: &Json) -> Result<Entry, Error> {
        for unknown in self.fields.keys().filter(|it| self.is_versioned && !FIELDS.contains(&it.as_str())) {
            if let Some(meant) = nearest_name(unknown, FIELDS).filter(|it| !self.fields.contains_key(*it)) {
                return Err(self.fault(unknown, "there is no such field", &format!("did you mean `{meant}`?")));
            }
        }
        let target = self.text("target")?.map(|it| it.trim().to_owned());
        if target.as_deref().is_some_and(|it| !python::is_dotted_name(it)) {
            return Err(self.fault(
                "target",
                "that is not the name of a function",
                "write one such as add or Stack.push",
            ));
        }
        let (stated_kind, source) = (self.kind()?, self.source()?);
        let assertions = self.texts("assertions")?;
        let expected = match self.field("expected") {
            Some(Json::Object(fields)) if self.is_own => Some(self.expectation(fields)?),
            _ if stated_kind == CaseKind::Exception => Some(Expectation::Raises(self.exception_named(&assertions))),
            _ => self.loose_expectation(assertions.is_empty())?,
        };
        let raises = matches!(expected, Some(Expectation::Raises(_)));
        let is_value = matches!(expected, None | Some(Expectation::Value(_)));
        if self.is_own && !assertions.is_empty() && !is_value && !raises {
            return Err(self.fault("assertions", "they go only with a value that is returned", "leave them out"));
        }
        let assertions =
            assertions.iter().filter(|_| !raises).map(|it| self.condition(it)).collect::<Result<_, _>>()?;
        Ok(Entry {
            id: self.id.to_owned(),
            kind: if raises { CaseKind::Exception } else { stated_kind },
            action: self.action(target.is_some(), expected.as_ref())?,
            author: self.author(source.as_ref())?,
            written: written.clone(),
            target,
            expected,
            assertions,
            source,
        })
    }

    fn fault(&self, field: &str, cause: &str, hint: &str) -> Error {
        fault(self.file, self.id, field, cause, hint)
    }

    fn field(&self, name: &str) -> Option<&Json> {
        self.fields.get(name).filter(|it| **it != Json::Null)
    }

    fn text(&self, name: &str) -> Result<Option<&str>, Error> {
        let text = self
            .field(name)
            .map(|it| it.as_text().ok_or_else(|| self.fault(name, "it is not text", "put it in double quotes")));
        text.transpose()
    }

    fn texts(&self, name: &str) -> Result<Vec<&str>, Error> {
        let found = match self.field(name) {
            None => Some(Vec::new()),
            Some(Json::List(items)) => items.iter().map(Json::as_text).collect(),
            Some(other) => other.as_text().map(|it| vec![it]),
        };
        found.ok_or_else(|| self.fault(name, "it is not an array of texts", r#"write it as ["result > 0"]"#))
    }

    fn python(&self, field: &str, json: &Json) -> Result<String, Error> {
        let code = json.to_python(self.is_own).map_err(|code| self.not_python(field, &code))?;
        expression(&code).ok_or_else(|| self.fault(field, "it is nested too deeply", "use a simpler value"))
    }

    fn not_python(&self, field: &str, code: &str) -> Error {
        self.fault(field, &format!("{} is not valid Python", crate::diagnose::shown(code)), PYTHON)
    }

    fn code(&self, field: &str) -> Result<Option<String>, Error> {
        let code = self.text(field)?.filter(|_| self.is_own);
        code.map(|it| expression(it).ok_or_else(|| self.not_python(field, it))).transpose()
    }

    fn kind(&self) -> Result<CaseKind, Error> {
        match self.text("kind")?.map(|it| it.trim().to_lowercase()).as_deref() {
            None | Some("normal") => Ok(CaseKind::Normal),
            Some("boundary" | "edge" | "edge_case" | "corner") => Ok(CaseKind::Boundary),
            Some("exception" | "error") => Ok(CaseKind::Exception),
            Some(other) => {
                Err(self.fault("kind", &format!("`{other}` is no kind of case"), "write normal, boundary or exception"))
            }
        }
    }

    fn source(&self) -> Result<Option<Evidence>, Error> {
        let source =
            self.field("source").filter(|_| self.is_own).map(|it| serde_json::from_value(serde_json::json!(it)));
        source
            .transpose()
            .map_err(|error| self.fault("source", &error.to_string(), "leave it out of a case of your own"))
    }

    fn author(&self, source: Option<&Evidence>) -> Result<Author, Error> {
        let provider = self.text("provider")?.map(|it| it.trim().to_lowercase());
        Ok(match (provider.as_deref(), source.map(|it| it.origin)) {
            (Some("user"), _) | (None, None) if self.is_versioned => Author::User,
            (Some("mock"), _) | (Some("offline"), None) | (_, Some(Origin::Recorded | Origin::Python)) => {
                Author::Recording
            }
            (None | Some("offline"), Some(_)) | (_, Some(Origin::Model)) => Author::Source,
            _ => Author::Model,
        })
    }

    fn expectation(&self, fields: &IndexMap<String, Json>) -> Result<Expectation, Error> {
        let main: Vec<_> =
            fields.iter().filter(|(key, _)| !["files", "ignore_blank_lines"].contains(&key.as_str())).collect();
        match main[..] {
            [(key, value)] => match (key.as_str(), value.as_text()) {
                ("returns", _) => Ok(Expectation::Value(self.python("expected", value)?)),
                ("becomes", _) => Ok(Expectation::Argument(self.python("expected", value)?)),
                ("raises", Some(name)) if python::is_dotted_name(name) => Ok(Expectation::Raises(name.to_owned())),
                ("prints", Some(text)) => Ok(Expectation::Prints(tidy(text))),
                ("shows", Some(text)) => Ok(Expectation::Shows(tidy(text))),
                _ => Err(self.fault("expected", &format!("`{key}` with that value is not understood"), EXPECTED)),
            },
            _ => Err(self.fault("expected", "it must say exactly one thing", EXPECTED)),
        }
    }

    /// Where there are assertions, they decide, and `expected` may be prose.
    fn loose_expectation(&self, is_needed: bool) -> Result<Option<Expectation>, Error> {
        match self.field("expected") {
            None | Some(Json::Text(_)) if self.is_own && is_needed => {
                Err(self.fault("expected", "it does not say what should happen, and there are no assertions", EXPECTED))
            }
            Some(Json::Text(text)) if is_needed => Ok(Value::parse(text).map(|it| Expectation::Value(it.to_string()))),
            None | Some(Json::Text(_)) => Ok(None),
            Some(value) if is_needed || self.is_own => Ok(Some(Expectation::Value(self.python("expected", value)?))),
            Some(_) => Ok(None),
        }
    }

    /// The one exception that the case names, wherever it does, or else any.
    fn exception_named(&self, assertions: &[&str]) -> String {
        let fields =
            self.fields.iter().filter(|(key, _)| ["expect", "except", "raise"].iter().any(|it| key.starts_with(it)));
        let texts: Vec<_> =
            fields.map(|(_, it)| it.laid_out(0)).chain(assertions.iter().map(ToString::to_string)).collect();
        let is_exception =
            |word: &&str| word.len() > "Error".len() && word.ends_with("Error") || *word == "StopIteration";
        let named: HashSet<_> = texts.iter().flat_map(|it| python::words(it)).filter(is_exception).collect();
        named.iter().next().filter(|_| named.len() == 1).unwrap_or(&"Exception").to_string()
    }

    /// `result == 5`, with or without `assert` and a message. A tuple would always be true.
    fn condition(&self, text: &str) -> Result<String, Error> {
        let code = text.trim();
        let code = code.strip_prefix("assert").filter(|it| it.starts_with([' ', '('])).unwrap_or(code).trim();
        let parsed = python::parse_expression(code).ok_or_else(|| self.not_python("assertions", text))?;
        let test = parsed.expr().as_tuple_expr().and_then(|it| it.elts.first()).unwrap_or(parsed.expr());
        expression(&format!("({})", python::slice(code, test))).ok_or_else(|| self.not_python("assertions", text))
    }

    fn action(&self, has_target: bool, expected: Option<&Expectation>) -> Result<Action, Error> {
        let blank = IndexMap::new();
        let inputs = self.field("inputs").map_or(Some(&blank), Json::as_object);
        let inputs = inputs.ok_or_else(|| {
            self.fault("inputs", "it is not an object", r#"write it by parameter name: {"a": 2, "b": 3}"#)
        })?;
        let setup: Vec<_> = self.texts("setup")?.into_iter().filter(|_| self.is_own).map(str::to_owned).collect();
        if let Some(wrong) = setup.iter().find(|it| !python::is_step(it)) {
            return Err(self.not_python("setup", wrong));
        }
        if let Some(call) = self.code("call")? {
            return Ok(Action::Code { setup, call });
        }
        if has_target {
            let input = |(name, it): (&String, &Json)| Ok((name.clone(), self.python(&format!("inputs.{name}"), it)?));
            let inputs = inputs.iter().map(input).collect::<Result<_, Error>>()?;
            return Ok(Action::Function { setup, instance: self.code("instance")?, inputs });
        }
        if !inputs.contains_key("stdin") && !matches!(expected, Some(Expectation::Prints(_)))
            || inputs.keys().any(|it| !["stdin", "files", "arguments", "driver", "restarts"].contains(&it.as_str()))
        {
            return Err(self.fault(
                "target",
                "it is missing",
                "name the function; a script's only inputs are `stdin`, `files`, `arguments`, `driver` and `restarts`",
            ));
        }
        let (Some(Expectation::Prints(output)), []) = (expected, &setup[..]) else {
            let field = if setup.is_empty() { "expected" } else { "setup" };
            return Err(self.fault(
                field,
                "a script's case can say only what it prints",
                r#"write {"prints": "Hello"}"#,
            ));
        };
        let stdin = inputs.get("stdin").map_or(Some(""), Json::as_text);
        let more = |key: &str| self.field("expected")?.as_object()?.get(key);
        Ok(Action::Script(ScriptRun {
            stdin: stdin
                .ok_or_else(|| self.fault("inputs.stdin", "it is not text", r#"write the typed lines as "3\n4\n""#))?
                .into(),
            start: self.start(inputs)?,
            tolerance: more("tolerance")
                .and_then(|it| Value::parse(&it.laid_out(0))?.number())
                .filter(|it| it.is_finite()),
            output: output.clone(),
            exact: more("prints").and_then(Json::as_text).unwrap_or(output).to_owned(),
            lacks_prompts: self.field("source").is_some(),
            is_transcript: more("ignore_blank_lines") == Some(&Json::Bool(true)),
            files_in: self.files("inputs.files", inputs.get("files"))?,
            files_out: self.files("expected.files", more("files"))?,
        }))
    }

    fn start(&self, inputs: &IndexMap<String, Json>) -> Result<Start, Error> {
        const MAX_RESTARTS: i64 = 1_000;
        let mut start = Start::default();
        let value =
            |key: &str| inputs.get(key).map(|it| self.python(key, it).map(|code| Value::parse(&code))).transpose();
        let wrong = |key: &str, hint: &str| self.fault(&format!("inputs.{key}"), "it is not understood", hint);
        if let Some(arguments) = value("arguments")? {
            let text = |item: &Value| if let Value::Str(text) = item { Some(text.clone()) } else { None };
            let texts = arguments.and_then(|it| it.items()?.iter().map(text).collect());
            start.arguments = texts.ok_or_else(|| wrong("arguments", r#"write them as ["3", "--loud"]"#))?;
        }
        match value("restarts")? {
            Some(Some(Value::Int(count @ 0..=MAX_RESTARTS))) => start.restarts = count as usize,
            Some(_) => return Err(wrong("restarts", "write a whole number, up to 1000")),
            None => {}
        }
        if let Some(driver) = inputs.get("driver") {
            let code = driver.as_text().filter(|code| python::is_step(code));
            start.driver = Some(code.ok_or_else(|| wrong("driver", "write Python statements, as text"))?.to_owned());
        }
        Ok(start)
    }

    fn files(&self, field: &str, files: Option<&Json>) -> Result<Vec<(String, String)>, Error> {
        let file = |(name, text): (&String, &Json)| {
            let is_plain = !name.contains(['/', '\\', ':']) && !name.starts_with('.') && !name.is_empty();
            Some((name.clone(), text.as_text().filter(|_| is_plain)?.to_owned()))
        };
        let found = files.map_or(Some(Vec::new()), |it| it.as_object()?.iter().map(file).collect());
        found.ok_or_else(|| {
            self.fault(field, "it is not texts by file name", r#"write it as {"data.txt": "1 2"}, with no folder"#)
        })
    }
}

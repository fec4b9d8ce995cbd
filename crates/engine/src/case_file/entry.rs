//! One case of a file, checked as far as it can be without the program.

use indexmap::IndexMap;
use testpilot_python::{self as python, Value};
use testpilot_report::{CaseKind, Error, Evidence, Origin, msg};

use super::errors::CaseLocation;
use super::json::{Fields, Json, expression};
use super::stored;
use crate::cases::{Expectation, ScriptRun, Start, tidy};

const SCRIPT_INPUTS: [&str; 5] = ["stdin", "files", "arguments", "driver", "restarts"];
const MAX_RESTARTS: i64 = 1_000;

/// Its code is text until it reaches the sandbox.
#[derive(Clone, Debug)]
pub struct Entry {
    pub id: String,
    /// None for the whole script.
    pub target: Option<String>,
    pub kind: CaseKind,
    pub action: Action,
    pub expected: Option<Expectation>,
    /// Conditions over `result` and the inputs.
    pub assertions: Vec<String>,
    pub author: Author,
    pub source: Option<Evidence>,
    /// As it was written, so that a copy loses nothing.
    pub written: Json,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// `inputs` are Python expressions, by parameter. `instance` makes the object that a method is called on.
    Function {
        setup: Vec<String>,
        instance: Option<String>,
        inputs: IndexMap<String, String>,
    },
    Code {
        setup: Vec<String>,
        call: String,
    },
    Script(ScriptRun),
}

/// The most trusted first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Author {
    User,
    /// TestPilot copied it from where `source` says.
    Source,
    Model,
    Recording,
}

impl Entry {
    pub fn checked(case: stored::Case, written: Json, location: CaseLocation) -> Result<Self, Error> {
        let target = case.target.as_deref().map(|target| target.trim().to_owned());
        if target.as_deref().is_some_and(|target| !python::is_dotted_name(target)) {
            return Err(location.error("target", msg!("case-file-bad-target")));
        }
        let expected = case.expected.as_ref().map(|expected| expectation(expected, location)).transpose()?;
        let mut kind = case.kind.unwrap_or(CaseKind::Normal);
        let mut assertions = Vec::new();
        match expected {
            Some(Expectation::Raises(_)) => kind = CaseKind::Exception,
            None | Some(Expectation::Value(_)) => {
                for text in &case.assertions {
                    assertions.push(condition(text).ok_or_else(|| location.not_python("assertions", text))?);
                }
            }
            _ if case.assertions.is_empty() => {}
            _ => return Err(location.error("assertions", msg!("case-file-assertions-need-value"))),
        }
        let action = action(&case, location)?;
        let author = author(&case);
        Ok(Self { id: case.id, target, kind, action, expected, assertions, author, source: case.source, written })
    }
}

fn author(case: &stored::Case) -> Author {
    let provider = case.provider.as_deref().map(|provider| provider.trim().to_lowercase());
    match (provider.as_deref(), case.source.as_ref().map(|source| source.origin)) {
        (Some("user"), _) | (None, None) => Author::User,
        (Some("mock"), _) | (Some("offline"), None) | (_, Some(Origin::Recorded | Origin::Python)) => Author::Recording,
        (None | Some("offline"), Some(_)) | (_, Some(Origin::Model)) => Author::Source,
        _ => Author::Model,
    }
}

fn expectation(expected: &stored::Expected, location: CaseLocation) -> Result<Expectation, Error> {
    let stored::Expected { returns, becomes, raises, prints, shows, .. } = expected;
    match (returns, becomes, raises, prints, shows) {
        (Some(value), None, None, None, None) => Ok(Expectation::Value(python_value("expected", value, location)?)),
        (None, Some(value), None, None, None) => Ok(Expectation::Argument(python_value("expected", value, location)?)),
        (None, None, Some(name), None, None) if python::is_dotted_name(name) => Ok(Expectation::Raises(name.clone())),
        (None, None, Some(_), None, None) => {
            Err(location.error("expected", msg!("case-file-bad-expected", key = "raises")))
        }
        (None, None, None, Some(text), None) => Ok(Expectation::Prints(tidy(text))),
        (None, None, None, None, Some(text)) => Ok(Expectation::Shows(tidy(text))),
        _ => Err(location.error("expected", msg!("case-file-expected-not-one"))),
    }
}

fn python_value(field: &str, json: &Json, location: CaseLocation) -> Result<String, Error> {
    let code = json.to_python().map_err(|code| location.not_python(field, &code))?;
    expression(&code).ok_or_else(|| location.error(field, msg!("case-file-too-deep")))
}

/// `result == 5`, with or without `assert` and a message. A tuple would always be true.
fn condition(text: &str) -> Option<String> {
    let code = text.trim();
    let code = code.strip_prefix("assert").filter(|rest| rest.starts_with([' ', '('])).unwrap_or(code).trim();
    let parsed = python::parse_expression(code)?;
    let test = parsed.expr().as_tuple_expr().and_then(|tuple| tuple.elts.first()).unwrap_or(parsed.expr());
    expression(&format!("({})", python::slice(code, test)))
}

/// The value in a lone `result == 5` or `result is None`.
pub fn compared_with_result(assertion: &str) -> Option<String> {
    let rest = assertion.strip_prefix("result")?.trim_start();
    let value = rest.strip_prefix("==").or(rest.strip_prefix("is ").filter(|it| it.trim() == "None"))?;
    Some(Value::parse(value).filter(|it| !matches!(it, Value::Tuple(_)) || value.trim().starts_with('('))?.to_string())
}

fn action(case: &stored::Case, location: CaseLocation) -> Result<Action, Error> {
    let checked = |field: &str, code: &str| expression(code).ok_or_else(|| location.not_python(field, code));
    let setup = case.setup.clone();
    if let Some(wrong) = setup.iter().find(|statement| !python::is_step(statement)) {
        return Err(location.not_python("setup", wrong));
    }
    if let Some(call) = &case.call {
        return Ok(Action::Code { setup, call: checked("call", call)? });
    }
    if case.target.is_none() {
        return script_run(case, location).map(Action::Script);
    }
    let mut inputs = IndexMap::new();
    for (name, value) in &case.inputs {
        inputs.insert(name.clone(), python_value(&format!("inputs.{name}"), value, location)?);
    }
    let instance = case.instance.as_deref().map(|code| checked("instance", code)).transpose()?;
    Ok(Action::Function { setup, instance, inputs })
}

fn script_run(case: &stored::Case, location: CaseLocation) -> Result<ScriptRun, Error> {
    let inputs = &case.inputs;
    let printed = case.expected.as_ref().and_then(|expected| expected.prints.as_ref());
    let has_other_inputs = inputs.keys().any(|name| !SCRIPT_INPUTS.contains(&name.as_str()));
    if has_other_inputs || !inputs.contains_key("stdin") && printed.is_none() {
        return Err(location.error("target", msg!("case-file-target-missing")));
    }
    if !case.setup.is_empty() {
        return Err(location.error("setup", msg!("case-file-script-must-print")));
    }
    let (Some(expected), Some(printed)) = (&case.expected, printed) else {
        return Err(location.error("expected", msg!("case-file-script-must-print")));
    };
    let Some(stdin) = inputs.get("stdin").map_or(Some(""), Json::as_text) else {
        return Err(location.error("inputs.stdin", msg!("case-file-bad-stdin")));
    };
    let bad_files = |field| location.error(field, msg!("case-file-bad-files"));
    Ok(ScriptRun {
        stdin: stdin.to_owned(),
        start: start(inputs, location)?,
        tolerance: expected.tolerance,
        drawing: None,
        output: tidy(printed),
        exact: printed.clone(),
        lacks_prompts: case.source.is_some(),
        is_transcript: expected.ignore_blank_lines,
        files_in: files(inputs.get("files")).ok_or_else(|| bad_files("inputs.files"))?,
        files_out: files(expected.files.as_ref()).ok_or_else(|| bad_files("expected.files"))?,
    })
}

fn start(inputs: &Fields, location: CaseLocation) -> Result<Start, Error> {
    let mut start = Start::default();
    if let Some(arguments) = inputs.get("arguments") {
        let code = python_value("inputs.arguments", arguments, location)?;
        start.arguments =
            texts(&code).ok_or_else(|| location.error("inputs.arguments", msg!("case-file-bad-arguments")))?;
    }
    if let Some(restarts) = inputs.get("restarts") {
        let code = python_value("inputs.restarts", restarts, location)?;
        let Some(Value::Int(count @ 0..=MAX_RESTARTS)) = Value::parse(&code) else {
            return Err(location.error("inputs.restarts", msg!("case-file-bad-restarts", limit = MAX_RESTARTS)));
        };
        start.restarts = count as usize;
    }
    match inputs.get("driver") {
        Some(Json::Text(code)) if python::is_step(code) => start.driver = Some(code.clone()),
        Some(_) => return Err(location.error("inputs.driver", msg!("case-file-bad-driver"))),
        None => {}
    }
    Ok(start)
}

/// The items of a Python literal, if all are strings.
fn texts(code: &str) -> Option<Vec<String>> {
    let text = |item: &Value| if let Value::Str(text) = item { Some(text.clone()) } else { None };
    Value::parse(code)?.items()?.iter().map(text).collect()
}

/// None unless they are texts by plain file names.
fn files(files: Option<&Json>) -> Option<Vec<(String, String)>> {
    let Some(files) = files else { return Some(Vec::new()) };
    let mut found = Vec::new();
    for (name, text) in files.as_object()? {
        if name.is_empty() || name.starts_with('.') || name.contains(['/', '\\', ':']) {
            return None;
        }
        found.push((name.clone(), text.as_text()?.to_owned()));
    }
    Some(found)
}

//! The versioned format, as it is written. The published schema is made from these types and their comments.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use ruff_python_ast::Expr;
use schemars::JsonSchema;
use serde::Serialize;

use super::json::Json;
use super::{CaseFile, VERSION};
use crate::cases::{self, CaseBody, Expectation, ScriptRun, Start};
use testpilot_python::{self as python, Index, Value, name_of};
use testpilot_report::{CaseKind, Error, Evidence, Origin};

/// Test cases for one Python program.
#[derive(Serialize, JsonSchema)]
#[schemars(title = "TestPilot case file")]
pub struct File {
    /// The version of this format.
    #[schemars(range(min = 1, max = 1))]
    version: u32,
    /// The program's path, from this file's folder.
    program: Option<String>,
    /// Tells `gen` that no case was edited, so that it may replace the file.
    digest: Option<String>,
    cases: Vec<Case>,
}

#[derive(Default, Serialize, JsonSchema)]
struct Case {
    /// Unique in the file. Errors and reports call the case by it.
    id: String,
    /// A function or `Class.method`. Null is the whole script.
    target: Option<String>,
    /// Normal if it is left out.
    kind: Option<CaseKind>,
    /// For people. Nothing reads it.
    description: Option<String>,
    /// Arguments by parameter name: JSON values, or `{"python": "(1, 2)"}`. A script has `stdin`, and may have `files`,
    /// `arguments`, `restarts` (further runs on the rest of `stdin`) and `driver` (code to run in place of its main block).
    #[schemars(with = "Option<BTreeMap<String, serde_json::Value>>")]
    inputs: IndexMap<String, Json>,
    /// Python that makes the object on which a method is called.
    #[serde(skip_serializing_if = "Option::is_none")]
    instance: Option<String>,
    /// Python statements to run first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    setup: Vec<String>,
    /// A Python expression to run, where `target` and `inputs` cannot say it.
    #[serde(skip_serializing_if = "Option::is_none")]
    call: Option<String>,
    /// Null if only the assertions decide.
    expected: Option<Expected>,
    /// Python conditions over `result` and the inputs, all of which must hold.
    #[serde(default)]
    assertions: Vec<String>,
    /// `offline`, a model's provider, or `user` for a case that a person vouches for.
    provider: Option<String>,
    /// Where the case comes from, which gives its rank.
    source: Option<Evidence>,
}

/// One of `returns`, `raises`, `prints`, `shows` and `becomes`.
#[derive(Default, Serialize, JsonSchema)]
struct Expected {
    /// A JSON value, or `{"python": "(1, 2)"}`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<serde_json::Value>")]
    returns: Option<Json>,
    /// The name of an exception. `Exception` is any but NameError.
    #[serde(skip_serializing_if = "Option::is_none")]
    raises: Option<String>,
    /// The output, without prompts.
    #[serde(skip_serializing_if = "Option::is_none")]
    prints: Option<String>,
    /// What `>>>` would show: the output, then the value.
    #[serde(skip_serializing_if = "Option::is_none")]
    shows: Option<String>,
    /// What the call changes its first argument to.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<serde_json::Value>")]
    becomes: Option<Json>,
    /// For a script: the files that it writes, by name.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    files: BTreeMap<String, String>,
    /// For a script: by how much a number in its output may be off.
    #[serde(skip_serializing_if = "Option::is_none")]
    tolerance: Option<f64>,
    /// For a script: its output was taken from a whole screen.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    ignore_blank_lines: bool,
}

impl CaseFile {
    /// Given tests are files already, and are left out. `provider` is that of any model's cases.
    pub(crate) fn of_cases<'c>(
        index: &Index,
        cases: impl IntoIterator<Item = &'c cases::Case>,
        provider: &str,
    ) -> Result<Self, Error> {
        let cases = cases.into_iter().filter_map(|case| stored(index, case, provider)).collect();
        let text = serde_json::to_string(&File { version: VERSION, program: None, digest: None, cases })
            .map_err(Error::sandbox)?;
        let mut file = Self::parse("the generated cases", &text)?;
        file.mark_as_generated();
        Ok(file)
    }
}

fn stored(index: &Index, case: &cases::Case, provider: &str) -> Option<Case> {
    let (mut stored, outcome) = match &case.check {
        CaseBody::UserTest { .. } => return None,
        _ if case.is_statement() => return None,
        CaseBody::Script(sample) => (script(sample), format!("prints {}", sample.output)),
        CaseBody::Call { setup, call, expect } => {
            let by_name = case.target.as_deref().filter(|_| setup.is_empty()).and_then(|it| by_name(index, it, call));
            let code = Case { setup: setup.clone(), call: Some(call.clone()), ..Case::default() };
            let (expected, verb) = expected(expect);
            let assertions = Vec::from_iter(expected.is_none().then(|| "result".to_owned()));
            (Case { expected, assertions, ..by_name.unwrap_or(code) }, format!("{verb}{}", expect.shown()))
        }
    };
    stored.description = Some(format!("{} {outcome}", case.title()).replace('\n', " / ").chars().take(160).collect());
    stored.provider = Some(if case.evidence.origin == Origin::Model { provider } else { "offline" }.to_owned());
    let mut source = case.evidence.clone();
    if source.origin == Origin::Recorded {
        source.quote.clear();
    }
    Some(Case {
        id: case.id.clone(),
        target: case.target.clone().filter(|_| !case.has_driver()),
        kind: Some(case.kind()),
        source: Some(source),
        ..stored
    })
}

fn expected(expect: &Expectation) -> (Option<Expected>, &'static str) {
    let blank = Expected::default();
    let (expected, verb) = match expect.clone() {
        Expectation::Value(code) => (Expected { returns: Some(Json::from_python(&code)), ..blank }, "gives "),
        Expectation::Argument(code) => (Expected { becomes: Some(Json::from_python(&code)), ..blank }, "leaves "),
        Expectation::Raises(name) => (Expected { raises: Some(name), ..blank }, ""),
        Expectation::Prints(text) => (Expected { prints: Some(text), ..blank }, "prints "),
        Expectation::Shows(text) => (Expected { shows: Some(text), ..blank }, "shows "),
        Expectation::Holds => return (None, "is "),
    };
    (Some(expected), verb)
}

fn script(sample: &ScriptRun) -> Case {
    let files = sample.files_in.iter().map(|(name, text)| (name.clone(), Json::Text(text.clone())));
    let mut inputs = IndexMap::from([("stdin".to_owned(), Json::Text(sample.stdin.clone()))]);
    inputs.extend((!sample.files_in.is_empty()).then(|| ("files".to_owned(), Json::Object(files.collect()))));
    let Start { arguments, driver, restarts } = &sample.start;
    let listed = Json::from_python(&format!("[{}]", python::listed(arguments.iter().map(|it| python::quoted(it)))));
    inputs.extend((!arguments.is_empty()).then(|| ("arguments".to_owned(), listed)));
    inputs.extend(driver.clone().map(|code| ("driver".to_owned(), Json::Text(code))));
    inputs.extend((*restarts > 0).then(|| ("restarts".to_owned(), Json::from_python(&restarts.to_string()))));
    let expected = Expected {
        tolerance: sample.tolerance,
        prints: Some(sample.output.clone()),
        files: sample.files_out.iter().cloned().collect(),
        ignore_blank_lines: sample.is_transcript,
        ..Expected::default()
    };
    Case { inputs, expected: Some(expected), ..Case::default() }
}

/// The inputs of a plain call of the target with literals.
fn by_name(index: &Index, target: &str, code: &str) -> Option<Case> {
    let parsed = python::parse_expression(code)?;
    let call = parsed.expr().as_call_expr()?;
    let instance = match (target.rsplit_once('.'), &*call.func) {
        (Some((_, method)), Expr::Attribute(it)) if it.attr.as_str() == method && it.value.is_call_expr() => {
            Some(python::slice(code, &*it.value).to_owned())
        }
        (None, callee) if name_of(callee) == Some(target) => None,
        _ => return None,
    };
    let names = index.functions().into_iter().rfind(|it| it.name == target)?.parameters;
    let in_order = call.arguments.args.iter().enumerate().map(|(at, it)| (names.get(at).copied(), it));
    let named = call.arguments.keywords.iter().map(|it| (it.arg.as_ref().map(|name| name.as_str()), &it.value));
    let input = |(name, value): (Option<&str>, &Expr)| {
        Some((name?.to_owned(), Json::from_python(&Value::of(value, code)?.to_string())))
    };
    Some(Case { instance, inputs: in_order.chain(named).map(input).collect::<Option<_>>()?, ..Case::default() })
}

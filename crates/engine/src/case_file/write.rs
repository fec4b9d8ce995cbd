//! Makes a case file of a run's cases.

use ruff_python_ast::Expr;
use testpilot_python::{self as python, Index, Value, name_of};
use testpilot_report::{Error, Origin};

use super::json::{Fields, Json};
use super::stored::{Case, Expected, File};
use super::{CaseFile, VERSION};
use crate::cases::{self, CaseBody, Expectation, ScriptRun, Start};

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
    let (mut stored, outcome) = match &case.body {
        CaseBody::UserTest { .. } => return None,
        _ if case.is_statement() => return None,
        CaseBody::Script(sample) => (script(sample), format!("prints {}", sample.output)),
        CaseBody::Call { setup, call, expect } => {
            let by_name = case.target.as_deref().filter(|_| setup.is_empty()).and_then(|it| by_name(index, it, call));
            let code = Case { setup: setup.clone(), call: Some(call.clone()), ..Case::default() };
            let (expected, verb) = expected(expect);
            let assertions = if expected.is_none() { vec!["result".to_owned()] } else { Vec::new() };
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
    let Start { arguments, driver, restarts } = &sample.start;
    let mut inputs = Fields::from([("stdin".to_owned(), Json::Text(sample.stdin.clone()))]);
    if let Some(files) = files(&sample.files_in) {
        inputs.insert("files".to_owned(), files);
    }
    if !arguments.is_empty() {
        inputs.insert("arguments".to_owned(), Json::List(arguments.iter().cloned().map(Json::Text).collect()));
    }
    if let Some(code) = driver {
        inputs.insert("driver".to_owned(), Json::Text(code.clone()));
    }
    if *restarts > 0 {
        inputs.insert("restarts".to_owned(), Json::Number((*restarts).into()));
    }
    let mut files_out = sample.files_out.clone();
    files_out.sort_by(|one, other| one.0.cmp(&other.0));
    let expected = Expected {
        tolerance: sample.tolerance,
        prints: Some(sample.output.clone()),
        files: files(&files_out),
        ignore_blank_lines: sample.is_transcript,
        ..Expected::default()
    };
    Case { inputs, expected: Some(expected), ..Case::default() }
}

fn files(texts_by_name: &[(String, String)]) -> Option<Json> {
    if texts_by_name.is_empty() {
        return None;
    }
    Some(Json::Object(texts_by_name.iter().map(|(name, text)| (name.clone(), Json::Text(text.clone()))).collect()))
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

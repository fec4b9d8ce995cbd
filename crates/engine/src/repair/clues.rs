//! What the cases suggest to the edit rules: their arguments, and what the failing ones gave and wanted.

use lazy_regex::regex;
use testpilot_edits::{EditContext, ExpectedError, Mismatch};
use testpilot_python::{Index, Module, Value};
use testpilot_report::CaseKind;

use crate::diagnose::failure;
use crate::test_run::TestRun;

const MAX_KNOWN_ARGUMENTS: usize = 40;
const MAX_MISMATCHES: usize = 6;

/// A case that crashed compared nothing, so its source has to say.
pub fn expected(run: &TestRun, position: usize) -> Option<String> {
    let case = &run.cases[position];
    let compared = run.details(position).and_then(|details| details.expected.clone());
    compared.or_else(|| case.expected()).or_else(|| case.test_facts.as_ref()?.expected.clone())
}

pub fn expected_value(run: &TestRun, position: usize) -> Option<Value> {
    Value::parse(&expected(run, position)?)
}

pub fn expected_error(run: &TestRun, position: usize) -> Option<ExpectedError> {
    let case = &run.cases[position];
    if case.kind() != CaseKind::Exception {
        return None;
    }
    let source = case.source();
    let in_test = || Some(regex!(r"(?:raises|assertRaises\w*)\(\s*(?:\w+\.)*(\w+)").captures(source)?.get(1)?.as_str());
    let exception = case.expected_exception().or_else(in_test)?;
    let message = match regex!(r"(?m)^\s*[\w.]*(?:Error|Exception): (.+)$").captures(source) {
        Some(shown) if !case.is_user_test() => Some(shown[1].trim().to_owned()),
        _ if case.is_user_test() => message_in_test(source),
        _ => None,
    };
    Some(ExpectedError { exception: exception.to_owned(), message })
}

/// The text that a test matches the error against, or compares it with afterwards.
fn message_in_test(source: &str) -> Option<String> {
    let literal = regex!(
        r#"(?:match\s*=|Regex\w*\(\s*[\w.]+\s*,|(?:args\[0\]|\.(?:value|exception)\))\s*(?:==|,))\s*r?("(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')"#
    );
    let module = Module::new(literal.captures(source)?.get(1)?.as_str());
    let index = Index::new(&module);
    let text = index.expressions.first()?.node.as_string_literal_expr()?.value.to_str();
    if text.contains(".+") || text.contains(".*") { None } else { Some(text.trim_matches(['^', '$']).to_owned()) }
}

fn mismatch(run: &TestRun, position: usize) -> Option<Mismatch> {
    let failure = failure(run, position);
    run.details(position)?.actual.as_ref()?;
    let side = |text: &str| if failure.is_output { Some(Value::Str(text.to_owned())) } else { Value::parse(text) };
    Some(Mismatch {
        actual: side(&failure.actual)?,
        expected: side(failure.expected.as_deref()?)?,
        input: failure.input,
    })
}

pub fn with_clues(mut context: EditContext, run: &TestRun, failing: &[usize], all: &[usize]) -> EditContext {
    for &at in all {
        let expected = expected_value(run, at);
        for (function, arguments) in run.literal_calls(at) {
            for value in arguments.iter().chain(&expected) {
                if let Value::Str(text) = value {
                    context.words.extend(text.chars().filter(char::is_ascii_punctuation).map(String::from));
                }
            }
            if failing.contains(&at) {
                context.failures.push((function.clone(), arguments.clone(), expected.clone()));
            }
            let known = context.arguments.entry(function).or_default();
            let is_valid = run.cases[at].kind() != CaseKind::Exception;
            if is_valid && !known.contains(&arguments) && known.len() < MAX_KNOWN_ARGUMENTS {
                known.push(arguments);
            }
        }
    }
    for &at in failing {
        if let Some(error) = expected_error(run, at).filter(|error| !context.errors.contains(error)) {
            context.errors.push(error);
        }
        if context.mismatches.len() < MAX_MISMATCHES {
            context.mismatches.extend(mismatch(run, at).filter(|new| !context.mismatches.contains(new)));
        }
        if run.cases[at].is_user_test()
            && let Some(Value::Str(text)) = expected_value(run, at)
        {
            // One result that several tests share is a fixed answer, and no worked-out value.
            let sharing =
                failing.iter().filter(|other| expected_value(run, **other).as_ref() == Some(&Value::Str(text.clone())));
            if failing.len() <= MAX_KNOWN_ARGUMENTS && sharing.count() > 1 {
                context.quoted.insert(text);
            }
        }
    }
    context.wants_output = failing.iter().any(|at| failure(run, *at).is_output);
    context
}

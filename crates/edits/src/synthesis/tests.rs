//! What recorded values rule out, and what they lead to. The tables of programs try synthesis on real runs.

use testpilot_python::{Index, Module, Value, spliced};

use super::{RecordedCase, Recording, Visit, Wanted, is_ruled_out, synthesize};
use crate::context::{EditContext, ExpectedError};
use crate::rules::all_edits;

/// A call of `f(n)` that reaches line 2, and no further.
fn call(n: i64, passes: bool, wanted: Wanted) -> RecordedCase {
    let visit = Visit { line: 2, values: Some([("n".to_owned(), Value::Int(n))].into()), ..Visit::default() };
    RecordedCase { passes, wanted, visits: vec![visit], is_complete: true }
}

fn survivors(text: &str, recording: &Recording) -> Vec<String> {
    let module = Module::new(text);
    let index = Index::new(&module);
    let edits = all_edits(&index, &EditContext::default(), &|_| Some(0));
    let kept = edits.iter().filter(|edit| !is_ruled_out(&index, recording, edit));
    kept.map(|edit| spliced(text, &edit.splices)).collect()
}

#[test]
fn an_edit_that_changes_nothing_in_a_failing_case_is_ruled_out() {
    let text = "def f(n):\n    return n > 18\n";
    let mut recording = Recording { cases: vec![call(18, false, Wanted::Value(Value::Bool(true)))] };
    let kept = survivors(text, &recording);
    assert!(kept.contains(&text.replace('>', ">=")) && !kept.contains(&text.replace('>', "<")));

    // The rest of a run that was cut short may differ.
    recording.cases[0].is_complete = false;
    assert!(survivors(text, &recording).contains(&text.replace('>', "<")));
}

#[test]
fn an_edit_that_would_crash_a_case_is_ruled_out() {
    let text = "def f(n):\n    return 6 * n\n";
    let failing = || call(2, false, Wanted::Value(Value::Float(3.0)));
    let divided = text.replace('*', "/");
    assert!(survivors(text, &Recording { cases: vec![failing()] }).contains(&divided));
    assert!(!survivors(text, &Recording { cases: vec![failing(), call(0, true, Wanted::Unknown)] }).contains(&divided));
}

#[test]
fn a_guard_parts_the_cases_that_must_raise_from_the_others() {
    let module = Module::new("def f(n):\n    return n * 2\n");
    let error = || Wanted::Error(ExpectedError { exception: "ValueError".into(), message: None });
    let cases = vec![
        call(-1, false, error()),
        call(-7, false, error()),
        call(0, true, Wanted::Unknown),
        call(5, true, Wanted::Unknown),
    ];
    let found = synthesize(&Index::new(&module), &EditContext::default(), &Recording { cases }, &|_| Some(0));
    let cheapest = found.edits.iter().min_by_key(|edit| edit.cost).unwrap();
    assert_eq!((cheapest.rule.id, cheapest.old.as_str()), ("edit-missing-raise", "n < 0"));
    assert!(found.ruled_out > found.edits.len());
}

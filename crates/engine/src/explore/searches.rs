//! Sets up a search for inputs, starting from those that the cases and the program itself have.

use std::collections::HashMap;

use testpilot_python::{ExprNode, Function, Index, Value, call_of};
use testpilot_report::{CaseKind, Subject};

use crate::cases::CaseBody;
use crate::diagnose::CaseVerdict;
use crate::input_search::InputSearch;
use crate::inputs::{Input, Target, stdin_like, typed_lines};
use crate::snapshot::Snapshot;
use crate::test_run::TestRun;

const MAX_OWN_CALLS: usize = 2;
const RUNS_LIKE_SAMPLES: usize = 4;

/// The literal arguments of the calls that cases made, by function. An input that is to be refused is no example.
pub fn example_arguments(snapshot: &Snapshot) -> HashMap<String, Vec<Input>> {
    let run = &snapshot.run;
    let mut by_function: HashMap<_, Vec<_>> = HashMap::new();
    for at in
        snapshot.verdicts.positions(|verdict| !matches!(verdict, CaseVerdict::Discarded | CaseVerdict::Overruled(_)))
    {
        if run.cases[at].is_evidence() && run.kind(at) != CaseKind::Exception {
            for (function, arguments) in run.literal_calls(at) {
                by_function.entry(function).or_default().push(arguments);
            }
        }
    }
    by_function
}

pub fn search_in_function(index: &Index, function: &Function, examples: &HashMap<String, Vec<Input>>) -> InputSearch {
    let target = Target::function(index, function);
    let given = examples.get(function.name).into_iter().flatten().filter_map(|input| target.completed(input)).collect();
    let literal_arguments = |expression: &ExprNode| {
        let arguments = call_of(expression.node, function.name)?.iter();
        let values: Option<Vec<_>> = arguments.map(|argument| Value::of(argument, &index.module.text)).collect();
        target.completed(&values?)
    };
    let outside = index.expressions.iter().filter(|expression| index.scope_of(expression) != function.scope);
    let own_calls = outside.filter_map(literal_arguments).take(MAX_OWN_CALLS).collect();
    InputSearch::new(target, given, own_calls)
}

/// `typed` are inputs that are known to take the script to its end. None if there is nothing to start from.
pub fn search_in_script(run: &TestRun, typed: &[String]) -> Option<InputSearch> {
    let mut samples = Vec::new();
    for case in run.cases.iter().filter(|case| case.is_evidence()) {
        if let CaseBody::Script(sample) = &case.body
            && sample.files_in.is_empty()
            && sample.start.is_plain()
        {
            samples.push(sample.stdin.as_str());
        }
    }
    let mut typical = typed.to_vec();
    typical.extend(stdin_like(&samples, RUNS_LIKE_SAMPLES).into_iter().filter_map(Subject::into_stdin));
    if samples.is_empty() && typical.is_empty() {
        return None;
    }
    let examples = samples.into_iter().map(typed_lines).collect();
    Some(InputSearch::new(Target::script(run.index(), &typical), examples, Vec::new()))
}

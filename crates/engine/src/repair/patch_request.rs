//! What a model is told when it is asked for a patch, and the rules that its patch is held to.

use std::collections::{BTreeMap, HashSet};
use std::ops::RangeInclusive;

use ruff_python_ast::Stmt;
use serde_json::{Value as Json, json};
use testpilot_python::{self as python, Module, Value};
use testpilot_report::Origin;

use super::comparison::{Consensus, is_about};
use super::groups::{related_cases, scopes_run};
use super::prose::prose;
use crate::cases::CaseBody;
use crate::context::Context;
use crate::diagnose::failure;
use crate::model::{CodeView, KnownValues, MAX_NEW_LINES, Passage, Rules, literals, numbers_in};
use crate::snapshot::Snapshot;
use crate::test_run::TestRun;

const MAX_FAILURES_SHOWN: usize = 4;
const MAX_PASSING_SHOWN: usize = 3;
const MAX_VALUE_CHARS: usize = 600;

/// The group, and the model's own failing cases of the same function or class.
pub fn failures_to_mend(snapshot: &Snapshot, group: &[usize]) -> Vec<usize> {
    let (run, target) = (&snapshot.run, snapshot.run.target(group[0]));
    let mut failures = group.to_vec();
    failures.extend(snapshot.verdicts.doubted().into_iter().filter(|at| {
        run.cases[*at].is_only_a_models()
            && !group.contains(at)
            && is_about(run.target(*at).as_deref(), target.as_deref())
    }));
    // An answer stands where the model's case stood, so that the reply to the same request comes from the cache.
    let is_asked_about = |at: usize| matches!(run.cases[at].evidence.origin, Origin::Model | Origin::Answer);
    failures.sort_by_cached_key(|at| (is_asked_about(*at), run.cases[*at].input().len(), run.cases[*at].input()));
    failures
}

/// Of one file: the imports and variables, the definitions that the cases run, and those that they name.
pub fn view_of<'a>(run: &TestRun, failures: &[usize], file: &str, module: &'a Module) -> CodeView<'a> {
    let scopes = scopes_run(run, failures, file);
    let name_of = |statement: &'a Stmt| match statement {
        Stmt::FunctionDef(def) => Some(def.name.as_str()),
        Stmt::ClassDef(class) => Some(class.name.as_str()),
        _ => None,
    };
    let targets: Vec<_> = failures.iter().filter_map(|at| run.target(*at)).collect();
    let is_run = |name: &str| scopes.iter().chain(&targets).any(|scope| is_about(Some(scope), Some(name)));
    let ran = module.body().iter().filter(|it| name_of(it).is_some_and(is_run));
    let named: HashSet<&str> = ran.flat_map(|it| python::words(module.slice(it))).collect();
    let is_shown = |statement: &&'a Stmt| match name_of(statement) {
        Some(name) => named.contains(name),
        None => matches!(statement, Stmt::Import(_) | Stmt::ImportFrom(_) | Stmt::Assign(_) | Stmt::AnnAssign(_)),
    };
    let lines: Vec<RangeInclusive<u32>> = module.body().iter().filter(is_shown).map(|it| module.lines_of(it)).collect();
    if scopes.contains("") { CodeView::new(module) } else { CodeView::new(module).only(&lines) }
}

pub fn rules_for(context: &Context, run: &TestRun, failures: &[usize], consensus: Option<&Consensus>) -> Rules {
    let overall = || {
        let of_file =
            || Passage::docstrings(run.index(), "", &HashSet::new()).into_iter().find(|it| it.owner.is_none());
        run.project.spec.as_deref().map(Passage::of_assignment).or_else(of_file).unwrap_or_default().text
    };
    let specification = consensus.map_or_else(overall, |it| it.specification.clone());
    let takes_other_arguments = |at: &usize| {
        let error = run.details(*at).and_then(|details| details.error.as_ref());
        error.is_some_and(|error| error.kind == "TypeError" && error.message.contains("argument"))
    };
    Rules {
        known: known_values(
            run,
            failures,
            &[specification.clone(), prose(run, &scopes_run(run, failures, &run.project.name))].join("\n"),
            consensus.map_or(&[], |it| &it.values),
        ),
        may_write: context.request.model.as_ref().is_some_and(|it| it.may_write) && !run.project.is_in_class,
        may_change_parameters: failures.iter().any(takes_other_arguments),
        specification,
        ..Rules::default()
    }
}

fn known_values(run: &TestRun, failures: &[usize], specification: &str, in_solutions: &[Value]) -> KnownValues {
    let examples = run.cases.iter().filter(|case| case.evidence.origin != Origin::Model);
    let examples: HashSet<_> = examples.flat_map(|case| case.evidence.quote.lines()).map(str::trim).collect();
    let prose = specification.lines().filter(|line| !examples.contains(line.trim())).collect::<Vec<_>>().join("\n");
    let mut numbers = numbers_in(&prose);
    let is_only_in_tests = |value: &Value| {
        let is_in_prose = match value {
            Value::Str(text) => prose.contains(text.as_str()),
            other => {
                other.number().map_or_else(|| prose.contains(&other.to_string()), |it| numbers.contains(&it.abs()))
            }
        };
        !is_in_prose && !in_solutions.iter().any(|it| it.equals(value))
    };
    let as_value_and_text = |text: &str| Value::parse(text).into_iter().chain([Value::Str(text.to_owned())]);
    let (mut inputs, mut results) = (Vec::new(), Vec::new());
    for &at in failures {
        let case = &run.cases[at];
        match &case.body {
            CaseBody::Script(sample) => inputs.extend(sample.stdin.lines().flat_map(as_value_and_text)),
            CaseBody::Call { setup, call, .. } => inputs.extend(setup.iter().chain([call]).flat_map(|it| literals(it))),
            CaseBody::UserTest { .. } => {}
        }
        let calls = run.details(at).into_iter().flat_map(|details| &details.calls).filter(|_| case.is_user_test());
        inputs.extend(calls.flat_map(|call| &call.arguments).flatten().flat_map(|argument| literals(argument)));
        results.extend(failure(run, at).expected.iter().flat_map(|expected| as_value_and_text(expected)));
    }
    inputs.retain(is_only_in_tests);
    results.retain(is_only_in_tests);
    numbers.extend(in_solutions.iter().filter_map(Value::number));
    let has_witness = !in_solutions.is_empty() || prose.contains(char::is_alphabetic);
    KnownValues { inputs, results, numbers: has_witness.then_some(numbers) }
}

/// `views` is by file. The program's own name is left out, since students put theirs in it.
pub fn request(snapshot: &Snapshot, failures: &[usize], views: &BTreeMap<&str, CodeView>, rules: &Rules) -> Json {
    let run = &snapshot.run;
    let mut modules: BTreeMap<_, _> = views.iter().map(|(file, view)| (*file, view.numbered())).collect();
    let code = modules.remove(run.project.name.as_str());
    modules.retain(|_, code| !code.is_empty());
    let mut passing = related_cases(snapshot, failures);
    passing.retain(|at| !matches!(run.cases[*at].evidence.origin, Origin::Model | Origin::Answer));
    let describe = |positions: &[usize], most: usize| {
        positions.iter().take(most).map(|at| describe_case(run, *at)).collect::<Vec<_>>()
    };
    json!({
        "specification": Some(&rules.specification).filter(|text| !text.is_empty()),
        "code": code,
        "modules": modules,
        "failures": describe(failures, MAX_FAILURES_SHOWN),
        "passing": describe(&passing, MAX_PASSING_SHOWN),
        "forbidden": rules.forbidden,
        "max_new_lines": MAX_NEW_LINES,
        "may_write": rules.may_write,
    })
}

fn describe_case(run: &TestRun, position: usize) -> Json {
    let (case, failure) = (&run.cases[position], failure(run, position));
    let short = |text: &str| text.chars().take(MAX_VALUE_CHARS).collect::<String>();
    let mut described = match &case.body {
        CaseBody::UserTest { .. } => json!({"test": short(&CodeView::new(&Module::new(case.source())).text())}),
        CaseBody::Script(sample) if sample.start.is_plain() => json!({"typed": short(&sample.stdin)}),
        _ => json!({"input": short(&case.whole_input().map_or(case.input(), |input| input.text().to_owned()))}),
    };
    if let CaseBody::Script(sample) = &case.body
        && !sample.files_in.is_empty()
    {
        described["files"] =
            sample.files_in.iter().map(|(name, text)| json!({"name": name, "text": short(text)})).collect();
    }
    if let Some(expected) = &failure.expected {
        described["expected"] = json!(short(expected));
    }
    if run.outcome(position) == testpilot_report::Outcome::Failed {
        let is_compared = failure.place.is_none() && failure.limit.is_none() && !case.is_user_test();
        described["problem"] = json!(short(&if is_compared {
            format!("it gives: {}", failure.result.english())
        } else {
            failure.sentence.english()
        }));
    }
    described
}

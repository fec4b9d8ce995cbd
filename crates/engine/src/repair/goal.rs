//! What a repair of one group has to achieve, and how much evidence its cases give.

use std::collections::{BTreeMap, HashSet};
use std::mem::{Discriminant, discriminant};
use std::rc::Rc;

use lazy_regex::regex;
use testpilot_edits::EditContext;
use testpilot_python::{self as python, Index, Value};
use testpilot_report::{Answer, CaseKind, Origin, Reply, Subject, Trust};
use testpilot_spec::Confidence;

use super::clues::{expected, expected_error, expected_value, with_clues};
use super::comparison::Consensus;
use super::groups::related_cases;
use super::localization::FaultLocalization;
use crate::cases::{Case, CaseBody, Expectation};
use crate::diagnose::{CaseVerdict, failure};
use crate::inputs::{AllowedInput, calls_like, stdin_crossed, stdin_mixed, stdin_near};
use crate::runner::Behavior;
use crate::snapshot::Snapshot;
use crate::test_run::TestRun;

const FRESH_CALLS: usize = 36;
const FRESH_RUNS: usize = 24;
const MAX_SEEDS: usize = 40;
const MAX_CUT_SHORT: usize = 4;
/// Of the failing cases, and of the passing ones. The gate then runs all.
const MAX_TESTS_SEARCHED: usize = 150;
/// A candidate meets the other cases only if it passes these, so more examples do not make a search dearer.
const FAILING_IN_SCREEN: usize = 5;
const PASSING_IN_SCREEN: usize = 4;
/// A case that needs this much more fuel than the cheapest is left out of the screen.
const SLOW_CASE_FUEL: u64 = 20_000_000;
/// The costliest repair that is worth suggesting with no evidence to speak of, and with any amount.
const MAX_COST_WITHOUT_EVIDENCE: f64 = 19.0;
const MAX_COST: f64 = 70.0;
const COST_PER_BIT: f64 = 1.5;
/// Where the case itself is in doubt, only an everyday slip shows that the code is at fault.
const MAX_COST_IN_DOUBT: i32 = 24;
/// Where its very reading is, no repair may add or remove a statement to fit it.
const MAX_COST_UNCONFIRMED: i32 = 17;

pub struct Test {
    pub position: usize,
    pub passes: bool,
    pub node_id: String,
    /// What it used, if it finished.
    pub fuel: Option<u64>,
    pub expected: Option<String>,
}

pub struct Goal {
    /// The program's name, or that of one of its modules.
    pub file: String,
    /// In the order to run them: the screen's failing cases, the cheapest first; its passing ones; and the rest.
    pub tests: Vec<Test>,
    pub failing_in_screen: usize,
    pub screen: usize,
    pub is_script: bool,
    pub localization: FaultLocalization,
    pub edit_context: EditContext,
    /// Roughly how unlikely a wrong program is to give all the expected results.
    pub evidence_bits: f64,
    /// How many different cases fail.
    pub failures: usize,

    /// The costliest repair that is worth trying.
    pub max_cost: i32,
    /// The user has answered a question about one of the fresh inputs.
    pub is_confirmed: bool,
    /// The evidence is answers about a script.
    pub rests_on_answered_runs: bool,
    pub allowed: AllowedInput,
    /// Inputs that no case has, for validation.
    pub fresh_inputs: Vec<Subject>,
    /// Sample inputs without their last line. A repair that finishes on one has stopped reading too soon.
    pub cut_short: Vec<Subject>,
    /// The examples show that these calls always give a value.
    pub never_none: bool,
    /// Of the examples' results, since `==` lets 1 pass for 1.0. Empty if one of them is not known.
    pub result_types: Vec<Discriminant<Value>>,
    /// The errors that a case expects, or a model's solutions raise.
    pub allowed_errors: Vec<String>,
    /// Only if a model's solutions agree on some inputs.
    pub consensus: Option<Rc<Consensus>>,
    /// The model could not solve this task twice over, or the user has turned a change down.
    pub model_has_failed: bool,
}

impl Goal {
    /// For a repair in `file`. `from_prose` is what the documentation suggests.
    pub fn new(snapshot: &Snapshot, group: &[usize], file: &str, from_prose: &EditContext) -> Self {
        let run = &snapshot.run;
        let passing = related_cases(snapshot, group);
        let mut all = [group, &passing].concat();
        all.sort_unstable();
        let edit_context = with_clues(from_prose.clone(), run, group, &all);
        let target = run.target(group[0]).unwrap_or_default();
        let distinct = distinct_cases(run, &all);
        let compares_results = !edit_context.wants_output;
        let own_words: HashSet<String> = run.index().strings().iter().flat_map(|text| tokens(text)).collect();
        let evidence_bits = distinct.iter().map(|at| evidence_bits(run, *at, &own_words)).sum();

        let (failing_screen, other_failing) = screen(run, group, false, FAILING_IN_SCREEN);
        let (passing_screen, other_passing) = screen(run, &passing, true, PASSING_IN_SCREEN);
        let rests_on_answered_runs = all.iter().all(|at| run.cases[*at].is_answered_run());
        let typed = all.iter().filter_map(|at| run.cases[*at].subject()?.into_stdin());
        Self {
            file: file.to_owned(),
            consensus: None,
            model_has_failed: false,
            failing_in_screen: failing_screen.len(),
            screen: failing_screen.len() + passing_screen.len(),
            tests: [failing_screen, passing_screen, other_failing, other_passing].into_iter().flatten().collect(),
            is_script: group.iter().any(|at| run.cases[*at].is_script()),
            localization: FaultLocalization::new(run, group, &passing, file),
            max_cost: max_cost(snapshot, group, evidence_bits, passing.is_empty()),
            failures: distinct_cases(run, group).len(),
            // Once one of a script's runs is wrong, each later question is about a repair.
            is_confirmed: if rests_on_answered_runs {
                group.iter().min() < all.last()
            } else {
                is_confirmed(run, &target, &all)
            },
            rests_on_answered_runs,
            allowed: AllowedInput::default(),
            fresh_inputs: fresh_inputs(run, &target, &all),
            cut_short: typed.take(MAX_CUT_SHORT).filter_map(|stdin| without_last_line(&stdin)).collect(),
            never_none: compares_results && always_gives_a_value(run, &target, &all),
            result_types: result_types(run, &target, &distinct).filter(|_| compares_results).unwrap_or_default(),
            allowed_errors: all.iter().filter_map(|at| Some(expected_error(run, *at)?.exception)).collect(),
            evidence_bits,

            edit_context,
        }
    }

    /// A few answers show little of what the input may be, so the script's everyday inputs validate too.
    pub fn with_everyday_inputs(mut self, run: &TestRun, everyday: &[String], answers: &[Answer]) -> Self {
        if self.rests_on_answered_runs {
            let mut more: Vec<_> = everyday.iter().map(|stdin| Subject::Script { stdin: stdin.clone() }).collect();
            more.extend(stdin_mixed(run.index(), everyday, FRESH_RUNS / 2));
            more.retain(|it| !self.fresh_inputs.contains(it) && answers.iter().all(|answer| answer.subject != *it));
            self.fresh_inputs.splice(..0, more);
            // Without these, a branch that only they reach would look dead.
            let passing = self.tests.iter().filter(|test| test.passes);
            self.fresh_inputs.extend(passing.filter_map(|test| run.cases[test.position].subject()));
            self.allowed = AllowedInput::new(run.index(), answers, everyday);
        }
        self
    }

    /// Inputs on which the solutions agree are likelier to be in the task than any others, so they validate too.
    pub fn with_consensus(mut self, run: &TestRun, consensus: Option<&Rc<Consensus>>, answers: &[Answer]) -> Self {
        let Some(consensus) = consensus else { return self };
        let turns_a_change_down = |answer: &Answer| answer.subject.is_a_change() && answer.reply == Reply::Discard;
        self.model_has_failed = consensus.agreed.is_empty() || answers.iter().any(turns_a_change_down);
        if consensus.agreed.is_empty() {
            return self;
        }
        let known: HashSet<_> = run.cases.iter().filter_map(Case::whole_input).collect();
        let mut fresh = Vec::new();
        for (input, behavior) in &consensus.agreed {
            if let Behavior::Raises(exception) = behavior
                && !self.allowed_errors.contains(exception)
            {
                self.allowed_errors.push(exception.clone());
            }
            self.never_none &= *behavior != Behavior::Gives("None".into());
            if input.files.is_empty() && !known.contains(input) {
                fresh.push(input.subject.clone());
            }
        }
        if fresh.len() > self.fresh_inputs.len() / 2 {
            let step = fresh.len().div_ceil(FRESH_CALLS);
            (self.fresh_inputs, self.result_types) = (fresh.into_iter().step_by(step).collect(), Vec::new());
        }
        self.is_confirmed |= self.tests.iter().any(|test| run.cases[test.position].trust() == Trust::Answer);
        Self { consensus: Some(consensus.clone()), ..self }
    }
}

/// Some of the cases, from the cheapest on and spread over the quick ones; and the others.
fn screen(run: &TestRun, positions: &[usize], passes: bool, count: usize) -> (Vec<Test>, Vec<Test>) {
    let test = |&position: &usize| Test {
        node_id: run.node_id(position),
        fuel: run.details(position).filter(|details| details.limit.is_none()).map(|details| details.fuel),
        expected: expected(run, position),
        position,
        passes,
    };
    let mut tests: Vec<Test> = positions.iter().map(test).collect();
    tests.sort_by_key(|test| test.fuel.unwrap_or(u64::MAX));
    tests.truncate(MAX_TESTS_SEARCHED);
    let limit = tests.first().and_then(|test| test.fuel).map_or(u64::MAX, |least| least + SLOW_CASE_FUEL);
    let quick = tests.iter().take_while(|test| test.fuel.unwrap_or(u64::MAX) <= limit).count();
    let (mut screen, mut others) = (Vec::new(), Vec::new());
    for (at, test) in tests.into_iter().enumerate() {
        if at < quick && at * count >= screen.len() * quick { screen.push(test) } else { others.push(test) }
    }
    (screen, others)
}

/// Inputs like those of the cases at these positions. `function` is empty for a script.
pub fn fresh_inputs(run: &TestRun, function: &str, positions: &[usize]) -> Vec<Subject> {
    let (mut valid, mut refused, mut typed) = (Vec::new(), Vec::new(), Vec::new());
    for &at in positions {
        let seeds = if run.cases[at].kind() == CaseKind::Exception { &mut refused } else { &mut valid };
        for (_, arguments) in run.literal_calls(at).into_iter().filter(|(called, _)| called == function) {
            if !seeds.contains(&arguments) && seeds.len() < MAX_SEEDS {
                seeds.push(arguments);
            }
        }
        typed.extend(run.cases[at].subject().and_then(Subject::into_stdin));
    }
    let mut inputs = calls_like(function, &valid, FRESH_CALLS);
    let fits = |arguments: &Vec<Value>| {
        valid.iter().any(|known| known.iter().zip(arguments).all(|(one, other)| one.has_type_of(other)))
    };
    refused.retain(fits);
    if !refused.is_empty() {
        inputs.extend(calls_like(function, &[refused, valid.clone()].concat(), FRESH_CALLS / 2));
    }
    let limits = limits_in(run.index());
    inputs.extend(calls_at_limits(function, &valid, &limits));
    inputs.extend(stdin_near(&typed, &limits, FRESH_RUNS));
    inputs.extend(stdin_crossed(&typed, FRESH_RUNS));
    // Answers show less of what the input may be than an assignment's samples do.
    if positions.iter().all(|at| run.cases[*at].evidence.origin == Origin::Answer) {
        inputs.extend(stdin_mixed(run.index(), &typed, FRESH_RUNS));
    }
    inputs
}

/// The numbers that the program compares with or divides by, where rival conditions part.
fn limits_in(index: &Index) -> Vec<i64> {
    const MAX_LIMITS: usize = 8;
    let mut limits = Vec::new();
    for expression in &index.expressions {
        let is_limit = expression
            .parent
            .is_some_and(|it| it.is_compare_expr() || it.as_bin_op_expr().is_some_and(|it| it.op.is_mod()));
        if let Some(Value::Int(limit @ 3..1_000_000)) = Value::of(expression.node, &index.module.text)
            && is_limit
            && !limits.contains(&limit)
        {
            limits.push(limit);
        }
    }
    limits.truncate(MAX_LIMITS);
    limits
}

/// For a function of one number.
fn calls_at_limits(function: &str, examples: &[Vec<Value>], limits: &[i64]) -> Vec<Subject> {
    let takes_a_number = !examples.is_empty()
        && examples.iter().all(|arguments| matches!(arguments[..], [Value::Int(_) | Value::Float(_)]));
    let is_new = |number: &&i64| {
        takes_a_number && examples.iter().all(|arguments| arguments[0].number() != Some(**number as f64))
    };
    limits.iter().filter(is_new).map(|number| Subject::Call { call: format!("{function}({number})") }).collect()
}

/// Whether an answer is about an input that could have been asked before it was given.
fn is_confirmed(run: &TestRun, function: &str, positions: &[usize]) -> bool {
    const LATEST_ANSWERS: usize = 4;
    let is_answer = |at: usize| run.cases[at].evidence.origin == Origin::Answer;
    positions.iter().rev().filter(|at| is_answer(**at)).take(LATEST_ANSWERS).any(|&answer| {
        let earlier: Vec<usize> = positions.iter().copied().filter(|at| *at < answer || !is_answer(*at)).collect();
        run.cases[answer].subject().is_some_and(|subject| fresh_inputs(run, function, &earlier).contains(&subject))
    })
}

/// One for each input and expected result, since a copy is no more evidence.
fn distinct_cases(run: &TestRun, positions: &[usize]) -> Vec<usize> {
    let mut distinct = BTreeMap::new();
    for &at in positions {
        distinct.insert(failure(run, at).input + &expected(run, at).unwrap_or_default(), at);
    }
    distinct.into_values().collect()
}

fn max_cost(snapshot: &Snapshot, group: &[usize], bits: f64, none_passes: bool) -> i32 {
    let supported = (MAX_COST_WITHOUT_EVIDENCE + COST_PER_BIT * bits).min(MAX_COST) as i32;
    if group.iter().any(|at| snapshot.verdicts[*at] == CaseVerdict::CodeWrong) {
        return supported;
    }
    let is_unconfirmed =
        none_passes && group.iter().all(|at| snapshot.run.cases[*at].confidence != Confidence::Explicit);
    supported.min(if is_unconfirmed { MAX_COST_UNCONFIRMED } else { MAX_COST_IN_DOUBT })
}

pub fn tokens(text: &str) -> Vec<String> {
    regex!(r"-?[0-9]+(?:\.[0-9]+)?|\p{Han}|\p{L}+|[^\w\s]{2,}")
        .find_iter(text)
        .map(|it| it.as_str().to_lowercase())
        .collect()
}

/// `own_words` are those of the program's strings. One of its fixed answers is no more than a yes or a no.
fn evidence_bits(run: &TestRun, position: usize, own_words: &HashSet<String>) -> f64 {
    const MOST: f64 = 9.0;
    let assertions = run.cases[position].test_facts.as_ref().map_or(1, |facts| facts.assertions.clamp(1, 4));
    let of_number = |number: f64| {
        if (-1.0..=2.0).contains(&number) { 2.0 } else { (2.0 + number.abs().log2() / 2.0).clamp(3.0, MOST) }
    };
    let bits = match expected_value(run, position) {
        Some(Value::Bool(_) | Value::None) => 1.0,
        Some(Value::Int(number)) => of_number(number as f64),
        Some(Value::Float(number)) => of_number(number) + if number.fract() == 0.0 { 1.0 } else { 3.0 },
        Some(Value::Str(text)) => {
            let mut worked_out = tokens(&text);
            worked_out.retain(|token| !own_words.contains(token));
            let echoed =
                if run.cases[position].is_script() { tokens(&run.cases[position].input()) } else { Vec::new() };
            let bits = |token: &String| match token.parse::<f64>() {
                _ if echoed.contains(token) => 1.5,
                Ok(number) => of_number(number) + if number.fract() == 0.0 { 0.0 } else { 3.0 },
                Err(_) => 1.5 * token.chars().count() as f64,
            };
            (worked_out.iter().map(bits).sum::<f64>() + text.lines().count() as f64 / 2.0).clamp(1.0, MOST)
        }
        Some(other) => other.length().map_or(5.0, |length| 1.5 + 1.5 * length.min(5) as f64),
        None => 4.0,
    };
    bits * assertions as f64
}

/// Otherwise it compares something made from the result, or an argument afterwards.
fn compares_the_call(run: &TestRun, position: usize, function: &str) -> bool {
    match &run.cases[position].body {
        CaseBody::Call { call, expect, .. } => {
            call.starts_with(function) && !matches!(expect, Expectation::Argument(_))
        }
        _ => true,
    }
}

fn always_gives_a_value(run: &TestRun, function: &str, positions: &[usize]) -> bool {
    let functions = run.index().functions();
    let docstring_allows_none = |docstring: &str| python::words(docstring).any(|word| word == "None");
    if !functions.iter().any(|known| known.name == function && !docstring_allows_none(known.docstring)) {
        return false;
    }
    positions.iter().all(|&at| {
        let is_own = run.target(at).as_deref() == Some(function);
        let gives_a_value = expected_value(run, at).is_some_and(|value| value != Value::None);
        compares_the_call(run, at, function) && (gives_a_value || !is_own)
    })
}

fn result_types(run: &TestRun, function: &str, positions: &[usize]) -> Option<Vec<Discriminant<Value>>> {
    let mut types = Vec::new();
    for &at in positions.iter().filter(|at| run.cases[**at].kind() != CaseKind::Exception) {
        let [(called, _)] = run.literal_calls(at).try_into().ok()?;
        if called != function || !compares_the_call(run, at, function) {
            return None;
        }
        types.push(discriminant(&expected_value(run, at)?));
    }
    Some(types)
}

fn without_last_line(stdin: &str) -> Option<Subject> {
    let last = stdin.split_inclusive('\n').next_back()?;
    Some(Subject::Script { stdin: stdin[..stdin.len() - last.len()].to_owned() })
}

//! Tries each function, and the script, on invented inputs, and records what it does.

use std::collections::{HashMap, HashSet};

use super::Pilot;
use super::goals::calls;
use crate::cases::{Case, CaseBody};
use crate::diagnose::{CaseVerdict, RunView};
use crate::input_search::{ChosenInput, Effort, InputSearch, Role, RunOutcome, search_inputs};
use crate::inputs::{Input, Target, stdin_like, typed_lines};
use crate::runner::{DETAILED, Evaluation, Evaluator};
use testpilot_python::{Function, Index, Module, Value, call_of};
use testpilot_report::{Answer, CaseKind, Error, Origin, Recorded, Reply, Subject};

/// An iterator may be endless, so the harness shows no more of one than this.
const MOST_ITEMS_SHOWN: usize = 50;

pub struct Surveyed {
    pub target: Target,
    /// How many inputs were tried.
    pub tried: usize,
    /// The inputs of its cases.
    pub examples: Vec<Input>,
    pub finds: Vec<Observation>,
}

impl Surveyed {
    pub fn inputs(&self) -> Vec<Input> {
        self.finds.iter().map(|it| it.chosen.input.clone()).chain(self.examples.iter().cloned()).collect()
    }
}

pub struct Observation {
    pub chosen: ChosenInput,
    pub result: Evaluation,
    /// What it did, if that can be written down and would happen again.
    pub reply: Option<Reply>,
    /// An export runs outside the sandbox, where this could give another result, or harm a file.
    pub reaches_outside: bool,
}

impl Pilot<'_> {
    /// The literal arguments of the calls that cases made, by function. An input that is to be refused is no example.
    pub(super) fn example_arguments(&self, view: &RunView) -> HashMap<String, Vec<Vec<Value>>> {
        let standing = self.judgement.positions(|it| !matches!(it, CaseVerdict::Discarded | CaseVerdict::Overruled(_)));
        let mut found: HashMap<_, Vec<_>> = HashMap::new();
        for at in
            standing.into_iter().filter(|at| self.cases[*at].is_evidence() && view.kind(*at) != CaseKind::Exception)
        {
            calls(view, at).into_iter().for_each(|(name, arguments)| found.entry(name).or_default().push(arguments));
        }
        found
    }

    pub(super) fn hunt_in(
        view: &RunView,
        function: &Function,
        examples: &HashMap<String, Vec<Vec<Value>>>,
    ) -> InputSearch {
        let target = Target::function(view.index, function);
        let given = examples.get(function.name).into_iter().flatten().filter_map(|it| target.completed(it)).collect();
        let literals = |expression: &testpilot_python::ExprNode| {
            let arguments = call_of(expression.node, function.name)?.iter();
            target.completed(&arguments.map(|it| Value::of(it, &view.index.module.text)).collect::<Option<Vec<_>>>()?)
        };
        let outside =
            view.index.expressions.iter().filter(|expression| view.index.scope_of(expression) != function.scope);
        let own_calls = outside.filter_map(literals).take(2).collect();
        InputSearch::new(target, given, own_calls)
    }

    /// `typed` are inputs that are known to take the script to its end.
    pub(super) fn hunt_in_script(&self, view: &RunView, typed: &[String]) -> Option<InputSearch> {
        let samples = self.cases.iter().filter_map(|case| match &case.check {
            CaseBody::Script(sample) if sample.files_in.is_empty() && sample.start.is_plain() && case.is_evidence() => {
                Some(sample.stdin.as_str())
            }
            _ => None,
        });
        let samples: Vec<_> = samples.collect();
        let alike = stdin_like(&samples, 4).into_iter().filter_map(Subject::into_stdin);
        let typical: Vec<_> = typed.iter().cloned().chain(alike).collect();
        let examples: Vec<Input> = samples.iter().map(|it| typed_lines(it)).collect();
        (examples.len() + typical.len() > 0)
            .then(|| InputSearch::new(Target::script(view.index, &typical), examples, vec![]))
    }

    pub(super) fn survey(
        &self,
        view: &RunView,
        evaluator: &mut Evaluator,
        mut searches: Vec<InputSearch>,
        effort: Effort,
    ) -> Result<Vec<Surveyed>, Error> {
        let mut picked = search_inputs(view.index, evaluator, &mut searches, effort)?;
        for picks in &mut picked {
            // Each is run again with more fuel, and one says as much as several.
            let mut stuck = 0;
            picks.retain(|it| it.outcome != RunOutcome::Stuck || std::mem::replace(&mut stuck, 1) == 0);
        }
        let counts: Vec<_> = picked.iter().map(Vec::len).collect();
        let picks =
            searches.iter().zip(picked).flat_map(|(search, picks)| picks.into_iter().map(|it| (&search.target, it)));
        let mut finds = self.finds_of(view, evaluator, picks.collect())?.into_iter();
        let mut all = Vec::new();
        for (search, count) in searches.into_iter().zip(counts) {
            let (tried, examples) = (search.tried(), search.examples().to_vec());
            all.push(Surveyed { tried, examples, target: search.target, finds: finds.by_ref().take(count).collect() });
        }
        Ok(all)
    }

    /// Runs each pick again, for all that it does.
    pub(super) fn finds_of(
        &self,
        view: &RunView,
        evaluator: &mut Evaluator,
        picks: Vec<(&Target, ChosenInput)>,
    ) -> Result<Vec<Observation>, Error> {
        let subjects: Vec<_> = picks.iter().map(|(_, it)| it.subject.clone()).collect();
        let results = evaluator.run(&subjects, DETAILED)?;
        let mut is_steady: Vec<_> = results.iter().map(is_repeatable).collect();
        // The first order is sorted and the second reversed, so one of them differs from Python's own.
        for order in (1..=2).filter(|_| view.index.uses_sets()) {
            evaluator.set_order = order;
            for (at, again) in evaluator.run(&subjects, DETAILED)?.iter().enumerate() {
                is_steady[at] &= Value::same_text(&results[at].result(), &again.result());
            }
        }
        evaluator.set_order = 0;
        let outward = outward_functions(view);
        let mut finds = Vec::new();
        for ((target, mut chosen), (result, is_steady)) in picks.into_iter().zip(results.into_iter().zip(is_steady)) {
            let entered =
                result.details.iter().flat_map(|it| &it.entered).map(|(_, name)| name.split(".<locals>").next());
            let top_level = target.name.is_none().then_some(Some(""));
            let reaches_outside = entered.chain(top_level).flatten().any(|name| outward.contains(name));
            let is_safe = !reaches_outside || !chosen.input.iter().any(could_be_a_path);
            let reply =
                if is_steady && is_safe { what_it_does(evaluator, target, &mut chosen, &result)? } else { None };
            finds.push(Observation { chosen, result, reply, reaches_outside });
        }
        Ok(finds)
    }

    pub(super) fn recorded(&self, surveyed: &Surveyed) -> Vec<Recorded> {
        let record = |Observation { chosen, reply, .. }: &Observation| {
            let answer = Answer {
                subject: chosen.subject.clone(),
                reply: reply.clone().filter(|_| chosen.outcome != RunOutcome::WrongType)?,
            };
            let case = Case::stating(&answer, Origin::Recorded).filter(|_| !self.is_covered(&answer.subject))?;
            let result = match &answer.reply {
                Reply::Change { value } => format!("leaves its argument as {value}"),
                _ => case.expected()?,
            };
            Some(Recorded {
                kind: if (case.kind(), chosen.role) == (CaseKind::Normal, Role::Edge) {
                    CaseKind::Boundary
                } else {
                    case.kind()
                },
                title: case.title().into(),
                target: surveyed.target.name.clone(),
                subject: answer.subject,
                reply: answer.reply,
                result: result.into(),
            })
        };
        surveyed.finds.iter().filter(|it| !it.reaches_outside).filter_map(record).collect()
    }

    /// Whether a case or an answer already speaks of this input.
    pub(super) fn is_covered(&self, subject: &Subject) -> bool {
        self.cases.iter().any(|case| case.subject().as_ref() == Some(subject))
            || self.request.answers.iter().any(|answer| answer.subject == *subject)
    }
}

fn outward_functions<'i>(view: &RunView<'i>) -> HashSet<&'i str> {
    let siblings = &view.project.siblings;
    let any_can =
        siblings.values().any(|text| !Index::new(&Module::new(text.as_str())).reaching_outside(&[]).is_empty());
    let modules: Vec<_> =
        siblings.keys().filter(|_| any_can).filter_map(|path| path.split(['/', '.']).next()).collect();
    view.index.reaching_outside(&modules)
}

fn could_be_a_path(value: &Value) -> bool {
    value.number().is_none() && value.to_string().contains(['/', '\\', '.', '~', '*'])
}

fn is_repeatable(result: &Evaluation) -> bool {
    result.details.as_ref().is_some_and(|it| it.notes.is_empty() && it.lacked.is_empty() && !it.ran_out_of_input)
}

/// An iterator is recorded as a list, and a function that returns nothing by what it does to its argument.
fn what_it_does(
    evaluator: &mut Evaluator,
    target: &Target,
    chosen: &mut ChosenInput,
    result: &Evaluation,
) -> Result<Option<Reply>, Error> {
    let reply = result.as_reply(target.name.is_none());
    let (Some(Reply::Return { value }), Subject::Call { call }) = (&reply, &chosen.subject) else { return Ok(reply) };
    if result.kind.as_deref() == Some("iterator") {
        chosen.subject = Subject::Call { call: format!("list({call})") };
        let is_whole = Value::parse(value).and_then(|it| it.length()) < Some(MOST_ITEMS_SHOWN);
        return Ok(reply.filter(|_| is_whole));
    }
    let Some(first @ (Value::List(_) | Value::Dict(_) | Value::Set(_))) = chosen.input.first() else {
        return Ok(reply);
    };
    if value != "None" || target.is_method() || target.slots[0].default.is_some() {
        return Ok(reply);
    }
    let by_name = [&[Value::Other("argument".into())], &chosen.input[1..]].concat();
    let Subject::Call { call } = target.subject(&by_name) else { return Ok(reply) };
    let afterwards = Subject::Call { call: format!("(lambda argument: [{call}, argument][1])({first})") };
    let changed = evaluator.run(&[afterwards], DETAILED)?.remove(0).value.as_deref().and_then(Value::parse);
    Ok(changed
        .filter(|it| it != first || !target.returns_value)
        .map(|it| Reply::Change { value: it.to_string() })
        .or(reply))
}

//! Where answers are the only evidence, asks about each branch and each boundary that they do not cover.

use std::collections::{BTreeSet, HashMap, HashSet};

use ruff_python_ast::Stmt;

use super::Pilot;
use super::explore::Explored;
use super::questions::question_about_call;
use super::script_runs::question_about_run;
use super::survey::{Observation, Surveyed};
use crate::diagnose::{CaseVerdict, RunView};
use crate::input_search::{ChosenInput, Instrumented, Requirement, Role, Runs};
use crate::inputs::{Input, TURNS, Target, typed_lines};
use crate::runner::{Evaluation, Evaluator};
use testpilot_python::{Function, Index, listed};
use testpilot_report::{Error, Note, Origin, Question, Reply, Subject};

/// Of the search for inputs. Before any answer, it only has to find good first questions.
const ROUNDS: usize = 8;
const FIRST_ROUNDS: usize = 2;
/// Choices of inputs, where the result of some cannot be put in a question.
const ATTEMPTS: usize = 4;
const MAX_NAMED_LINES: usize = 6;

/// Which code rests on answers alone.
pub(super) struct Reliance<'a> {
    /// The functions that an answer has entered.
    answered: HashSet<&'a str>,
    /// Those that other evidence has.
    checked: HashSet<&'a str>,
    /// The top level reads input, and nothing but answers says what it should do.
    pub script: bool,
    subjects: Vec<Subject>,
}

impl Reliance<'_> {
    pub fn on_answers(&self, function: &str) -> bool {
        self.answered.contains(function) && !self.checked.contains(function)
    }

    /// Whether `passed` would rest on answers alone for any of the code.
    pub fn is_at_stake(&self) -> bool {
        self.script && !self.subjects.is_empty() || self.answered.iter().any(|it| self.on_answers(it))
    }
}

/// The targets, each with its function and the inputs to start from.
#[derive(Default)]
pub(super) struct Start<'a> {
    targets: Vec<Target>,
    functions: Vec<Option<&'a Function<'a>>>,
    seeds: Vec<(usize, Input)>,
}

impl<'a> Start<'a> {
    pub fn add_function(&mut self, view: &RunView, function: &'a Function<'a>, surveyed: &Surveyed) {
        let seeds = surveyed.inputs();
        for target in Target::with_state(view.index, function) {
            let own = seeds.iter().take(if target.has_earlier_call() { TURNS } else { usize::MAX });
            let completed: Vec<_> =
                own.enumerate().map(|(turn, input)| target.with_earlier_arguments(input, turn)).collect();
            self.add(target, Some(function), completed);
        }
    }

    /// Where no input is known to take it to its end, the search starts from none.
    pub fn add_script(&mut self, view: &RunView, typed: &[String], surveyed: Option<&Surveyed>) {
        let seeds = typed.iter().map(|it| typed_lines(it)).chain(surveyed.into_iter().flat_map(Surveyed::inputs));
        self.add(Target::script(view.index, typed), None, seeds.chain([Vec::new()]).collect());
    }

    fn add(&mut self, target: Target, function: Option<&'a Function<'a>>, seeds: Vec<Input>) {
        self.seeds.extend(seeds.into_iter().map(|it| (self.targets.len(), it)));
        self.targets.push(target);
        self.functions.push(function);
    }
}

impl Pilot<'_> {
    pub(super) fn reliance<'s>(&self, view: &RunView<'s>) -> Reliance<'s> {
        let is_answer = |at: &usize| matches!(self.cases[*at].evidence.origin, Origin::Answer | Origin::Recorded);
        let (answers, others): (Vec<_>, Vec<_>) = self.evidence().into_iter().partition(is_answer);
        let entered = |cases: &[usize]| cases.iter().flat_map(|at| view.entered(*at)).collect();
        let runs_script = |cases: &[usize]| cases.iter().any(|at| self.cases[*at].is_script());
        let reads_input = view.index.is_script() && view.index.reads_input() && self.request.function.is_none();
        let agreeing = answers.iter().filter(|at| self.judgement.standings[**at] == CaseVerdict::Passed);
        Reliance {
            answered: entered(&answers),
            checked: entered(&others),
            script: reads_input && (others.is_empty() || runs_script(&answers) && !runs_script(&others)),
            subjects: agreeing.filter_map(|at| self.cases[*at].subject()).collect(),
        }
    }

    /// Puts its questions before those that `explored` has.
    pub(super) fn ask_what_is_open(
        &self,
        view: &RunView,
        reliance: &Reliance,
        start: Start,
        explored: &mut Explored,
    ) -> Result<(), Error> {
        if start.targets.is_empty() {
            return Ok(());
        }
        let is_open = |line| view.index.function_at(line).map_or(reliance.script, |it| !reliance.checked.contains(it));
        let program = Instrumented::new(&self.runner, view.index);
        let index = Index::new(&program.module);
        let mut runs = Runs::new(&self.runner, &program, &index, &start.targets, &is_open);
        let mut answered = runs.run(&reliance.subjects, self.runner.fuel)?;
        let dismissed = self.request.answers.iter().filter(|it| it.reply == Reply::NotMatter);
        let dismissed = runs.run(&dismissed.map(|it| it.subject.clone()).collect::<Vec<_>>(), self.runner.fuel / 10)?;
        runs.add(start.seeds, true)?;
        runs.search(view.index, if reliance.is_at_stake() { ROUNDS } else { FIRST_ROUNDS })?;
        runs.mark_decisive_boundaries(
            &self.runner,
            &view.index.module.text,
            &self.current.sandbox_input,
            &mut answered,
        )?;

        let mut open = runs.open_requirements(&answered, &dismissed);
        let questions = self.questions_to_cover(view, &mut runs, &start.functions, &mut open)?;
        if reliance.is_at_stake() {
            explored.needs_answers = !questions.is_empty() || !open.is_empty();
            let (lines, why) = if explored.needs_answers {
                let why = "what the program does there cannot be put in a question. Add an example or a test for it";
                (open.iter().map(|it| runs.line_of(it)).collect(), why)
            } else {
                (runs.lines_out_of_reach(&answered), "none of the inputs that I tried goes that way")
            };
            let is_at_stake = |line: &u32| view.index.function_at(*line).is_none_or(|it| reliance.on_answers(it));
            explored.notes.extend(note_on_lines(view, lines.into_iter().filter(is_at_stake), why));
        }
        let typical = std::mem::replace(&mut explored.questions, questions);
        for question in typical {
            let siblings = || explored.questions.iter().filter(|it| it.function == question.function);
            // That a method gave None says nothing of what it did.
            let shows_state = start.targets.iter().any(|it| it.name == question.function && it.shows_state());
            let is_spare = siblings().count() >= TURNS || shows_state && siblings().next().is_some();
            if !is_spare && siblings().all(|it| it.subject != question.subject) {
                explored.questions.push(question);
            }
        }
        Ok(())
    }

    /// Leaves in `open` what no question can cover.
    fn questions_to_cover(
        &self,
        view: &RunView,
        runs: &mut Runs,
        functions: &[Option<&Function>],
        open: &mut BTreeSet<Requirement>,
    ) -> Result<Vec<Question>, Error> {
        let mut evaluator = Evaluator::new(&self.runner, &self.current.sandbox_input);
        let is_taken =
            |at: &usize| self.request.answers.iter().any(|it| it.subject == runs.candidates[*at].run.subject);
        let mut excluded: HashSet<_> = (0..runs.candidates.len()).filter(is_taken).collect();
        let mut questions = Vec::new();
        for _ in 0..ATTEMPTS {
            let (selected, mut picks) = (runs.select(open, &excluded), Vec::new());
            for at in selected.iter().map(|it| it.candidate) {
                runs.drop_unread_lines(at)?;
                let it = &runs.candidates[at];
                let (input, subject, outcome) = (it.input.clone(), it.run.subject.clone(), it.run.outcome);
                let chosen = ChosenInput { input, subject, role: Role::Found, outcome, adds_coverage: true };
                picks.push((&runs.targets[it.target], chosen));
            }
            let finds: Vec<Observation> = self.finds_of(view, &mut evaluator, picks)?;
            let owners = selected.iter().map(|it| functions[runs.candidates[it.candidate].target]);
            let variants = self.variants_by_call(view, owners.zip(&finds).collect())?;
            for (selected, find) in selected.iter().zip(&finds) {
                let candidate = &runs.candidates[selected.candidate];
                let (target, otherwise) = (&runs.targets[candidate.target], &candidate.run.otherwise);
                let question = match functions[candidate.target] {
                    Some(function) => {
                        let others: Vec<_> =
                            otherwise.iter().chain(variants.get(&find.chosen.subject).into_iter().flatten()).collect();
                        question_about_call(view, function, target, find, &others)
                    }
                    None => question_about_run(view, find, otherwise),
                };
                let Some(mut question) = question else {
                    // Inputs that take the same path would fare no better.
                    let is_alike = |at: &usize| {
                        let other = &runs.candidates[*at];
                        other.target == candidate.target && other.run.meets == candidate.run.meets
                    };
                    excluded.extend((0..runs.candidates.len()).filter(is_alike));
                    continue;
                };
                if matches!(selected.reason, Requirement::DecisiveBoundary(_) | Requirement::Boundary(_)) {
                    question.line = Some((view.original_line)(runs.line_of(&selected.reason)));
                }
                open.retain(|it| !candidate.run.meets.contains(it));
                if self.request.answers.iter().all(|it| it.subject != question.subject) {
                    questions.push(question);
                }
            }
        }
        Ok(questions)
    }

    /// What each call gives under the likely corrections of its function.
    fn variants_by_call(
        &self,
        view: &RunView,
        mut finds: Vec<(Option<&Function>, &Observation)>,
    ) -> Result<HashMap<Subject, Vec<Evaluation>>, Error> {
        let scope = |function: Option<&Function>| function.map(|it| it.scope);
        finds.sort_by_key(|(function, _)| scope(*function));
        let mut variants: HashMap<_, Vec<_>> = HashMap::new();
        for group in finds.chunk_by(|one, other| scope(one.0) == scope(other.0)) {
            let Some(function) = group[0].0 else { continue };
            let calls: Vec<_> = group.iter().map(|(_, find)| find.chosen.subject.clone()).collect();
            for results in self.results_of_variants(view, function, &calls)? {
                for (call, result) in calls.iter().zip(results) {
                    variants.entry(call.clone()).or_default().push(result);
                }
            }
        }
        Ok(variants)
    }
}

fn note_on_lines(view: &RunView, lines: impl Iterator<Item = u32>, why: &str) -> Option<Note> {
    let only_defines = |line: &u32| {
        let statement = view.index.statement_at(*line).map(|at| view.index.statements[at].node);
        statement.is_some_and(|it| {
            matches!(it, Stmt::FunctionDef(_) | Stmt::ClassDef(_) | Stmt::Import(_) | Stmt::ImportFrom(_))
        })
    };
    let lines: BTreeSet<_> = lines.filter(|it| !only_defines(it)).map(view.original_line).collect();
    let first = *lines.first()?;
    let noun = if lines.len() == 1 { "line" } else { "lines" };
    let more = if lines.len() > MAX_NAMED_LINES { " and more" } else { "" };
    let named = listed(lines.iter().take(MAX_NAMED_LINES));
    let message = format!("Your answers do not cover all of {noun} {named}{more}: {why}.");
    Some(Note::new(message, Some(first)))
}

//! The last step: invented inputs, for questions about what no evidence reached and for notes about the rest.

use super::Pilot;
use super::open_questions::{Reliance, Start};
use super::survey::Surveyed;
use crate::diagnose::{CaseVerdict, RunView};
use crate::input_search::{Effort, InputSearch};
use crate::runner::{CASE_FUEL, Evaluator};
use testpilot_python::Function;
use testpilot_report::{Diagnosis, Error, ErrorCode, Note, Question, Recorded};

const SCRIPT_RUNS: usize = 3;
/// The program is loaded for each round of inputs, and if it keeps state, for each input.
const SLOW_LOAD_FUEL: u64 = CASE_FUEL / 10;

#[derive(Default)]
pub(super) struct Explored {
    pub questions: Vec<Question>,
    pub diagnoses: Vec<Diagnosis>,
    pub notes: Vec<Note>,
    pub recorded: Vec<Recorded>,
    /// The line and the words for a crash that no input can avoid.
    pub certain_crash: Option<(u32, String)>,
    /// Some code rests on answers that leave out one of its branches or boundaries.
    pub needs_answers: bool,
}

impl Pilot<'_> {
    pub(super) fn explore(&mut self) -> Result<(), Error> {
        let explored = self.with_scene(|view| self.explore_scene(view))?;
        self.report.recorded = explored.recorded;
        self.needs_answers = explored.needs_answers;
        let is_answered =
            |question: &Question| self.request.answers.iter().any(|answer| answer.subject == question.subject);
        self.report.questions.extend(explored.questions.into_iter().filter(|it| !is_answered(it)));
        self.report.diagnoses.extend(explored.diagnoses);
        self.report.notes.extend(explored.notes);
        if let Some((line, message)) = explored.certain_crash {
            self.blame_by_python(None, line, message, "Run the file, and read the last line of the error.", false);
        }
        Ok(())
    }

    fn explore_scene(&self, view: &RunView) -> Result<Explored, Error> {
        let (mut explored, unchecked) = (Explored::default(), self.unchecked(view));
        let is_unchecked = |name: &str| unchecked.iter().any(|it| it == name);
        let reliance = self.reliance(view);
        let is_open = |name: &str| is_unchecked(name) || reliance.on_answers(name);
        let effort = match (self.request.thorough, reliance.is_at_stake()) {
            (true, _) => Effort::THOROUGH,
            (_, true) => Effort::MODERATE,
            _ => Effort::QUICK,
        };
        let mut functions = self.functions_to_survey(view, &reliance);
        let is_worth_it = self.request.thorough || !self.is_slow_to_load();
        functions.retain(|it| is_worth_it || is_open(it.name));
        functions.sort_by_key(|it| !is_open(it.name));
        if self.request.thorough && functions.len() > effort.targets {
            let message =
                format!("Only the first {} functions were explored. --function picks another.", effort.targets);
            explored.notes.push(Note::new(message, None));
        }
        functions.truncate(effort.targets);
        let examples = self.example_arguments(view);
        let mut searches: Vec<_> = functions.iter().map(|it| Self::hunt_in(view, it, &examples)).collect();

        let is_settled = self.judgement.standings.iter().all(|it| {
            use CaseVerdict::{Discarded, NotApplicable, Outdated, Overruled, Passed, PassedUnverified};
            matches!(it, Passed | PassedUnverified | Outdated | NotApplicable | Overruled(_) | Discarded)
        });
        let is_sound = is_settled && self.report.diagnoses.iter().all(|it| it.fixed);
        let mut typed = Vec::new();
        if view.index.is_script() && self.request.function.is_none() && (is_sound || self.request.thorough) {
            let is_unchecked = is_unchecked(&view.project.name);
            let needs_arguments = !is_unchecked && view.index.takes_arguments();
            if (reliance.script || !self.has_script_evidence()) && !needs_arguments {
                let runs = self.telling_runs(view, &self.current.sandbox_input, SCRIPT_RUNS)?;
                typed.extend(runs.iter().map(|(stdin, _)| stdin.clone()));
                if is_sound && !self.has_script_evidence() {
                    self.ask_about_script(view, is_unchecked, runs, &mut explored);
                }
            }
            searches.extend(self.hunt_in_script(view, &typed).filter(|_| is_worth_it || reliance.script));
        }
        let can_ask_about_script = is_sound && explored.diagnoses.is_empty() && explored.certain_crash.is_none();

        let all = match self.report_survey(view, &functions, searches, effort, &unchecked, &mut explored) {
            // The evidence has been weighed, and the survey could only have added notes.
            Err(error) if error.code == ErrorCode::Timeout && unchecked.is_empty() && effort == Effort::QUICK => {
                return Ok(explored);
            }
            ended => ended?,
        };
        let mut start = Start::default();
        for (function, surveyed) in functions.iter().zip(&all).filter(|(it, _)| is_open(it.name)) {
            start.add_function(view, function, surveyed);
        }
        if reliance.script && can_ask_about_script {
            start.add_script(view, &typed, all.get(functions.len()));
        }
        self.ask_what_is_open(view, &reliance, start, &mut explored)?;
        let has_ended = !typed.is_empty() || explored.questions.iter().any(|it| it.subject.is_script());
        if reliance.script && is_sound && is_unchecked(&view.project.name) && !has_ended {
            let message = "The program kept asking for input, so it could not be tried to its end. A sample run would let TestPilot check it.";
            explored.notes.push(Note::new(message, None));
        }
        Ok(explored)
    }

    /// `searches` has one for each of `functions`, and then perhaps the script's. So has the result.
    fn report_survey(
        &self,
        view: &RunView,
        functions: &[Function],
        searches: Vec<InputSearch>,
        effort: Effort,
        unchecked: &[String],
        explored: &mut Explored,
    ) -> Result<Vec<Surveyed>, Error> {
        let mut evaluator = Evaluator::new(&self.runner, &self.current.sandbox_input);
        let all = self.survey(view, &mut evaluator, searches, effort)?;
        for (function, surveyed) in functions.iter().zip(&all) {
            if unchecked.iter().any(|it| it == function.name) {
                self.ask_about_function(view, function, surveyed, explored)?;
            }
            explored.notes.extend(self.oddities(view, &mut evaluator, function, surveyed)?);
        }
        explored.recorded = all.iter().flat_map(|it| self.recorded(it)).collect();
        Ok(all)
    }

    fn is_slow_to_load(&self) -> bool {
        let test_results = &self.current.test_results;
        let quickest_case = test_results.results.values().map(|ran| ran.details.fuel).min().unwrap_or(0);
        test_results.loading.details.limit.is_some()
            || test_results.loading.details.fuel.max(quickest_case) > SLOW_LOAD_FUEL
    }

    /// What already has a diagnosis needs no second one, unless its behaviour is to be recorded.
    fn functions_to_survey<'i>(&self, view: &RunView<'i>, reliance: &Reliance) -> Vec<Function<'i>> {
        let failing = self.judgement.positions(|it| match it {
            CaseVerdict::CodeWrong | CaseVerdict::CodeWrongIfRepairable(_) => !self.request.thorough,
            other => matches!(other, CaseVerdict::CannotRun(_)),
        });
        let broken =
            self.report.diagnoses.iter().filter(|it| !it.fixed).filter_map(|it| view.index.function_at(it.line?));
        let explained: Vec<_> =
            failing.into_iter().filter_map(|at| view.target(at)).chain(broken.map(str::to_owned)).collect();
        let mut functions = view.index.functions();
        functions.retain(|it| {
            let is_asked_for = self.includes_private || self.request.function.as_deref() == Some(it.name);
            let is_answered = self.cases.iter().any(|case| case.target.as_deref() == Some(it.name));
            let is_chosen =
                it.needs_evidence() || is_asked_for && it.is_private() || is_answered && reliance.on_answers(it.name);
            let is_latest = view.index.scope_named(it.name) == Some(it.scope) || it.is_method();
            is_chosen
                && is_latest
                && self.is_wanted(it.name)
                && !view.index.is_abstract(it)
                && !explained.iter().any(|name| name == it.name)
        });
        functions.dedup_by_key(|it| it.name);
        functions
    }

    /// A function such as `print_header`, which the assignment never names, and which only the main block calls.
    fn only_dresses_the_demonstration(&self, view: &RunView, function: &testpilot_python::Function) -> bool {
        let Some(assignment) = &self.runner.project.spec else { return false };
        let index = view.index;
        let uses = index
            .expressions
            .iter()
            .filter(|expression| testpilot_python::name_of(expression.node) == Some(function.name));
        let callers: Vec<_> = uses.map(|expression| index.function_name(index.scope_of(expression))).collect();
        function.prints
            && !function.returns_value
            && !index.reads_input()
            && !callers.is_empty()
            && callers.iter().all(|caller| caller.is_none_or(|name| name == "main"))
            && !assignment.text.contains(function.name)
    }

    /// The positions of the cases that ran and count.
    pub(super) fn evidence(&self) -> Vec<usize> {
        let mut evidence = self.judgement.positions(|it| {
            matches!(
                it,
                CaseVerdict::Passed
                    | CaseVerdict::CodeWrong
                    | CaseVerdict::CodeWrongIfRepairable(_)
                    | CaseVerdict::Unclear(_)
                    | CaseVerdict::Contradicted(_)
            )
        });
        evidence.retain(|at| self.cases[*at].is_evidence());
        evidence
    }

    /// Functions that no evidence reached, and the script itself if no evidence ran at all.
    pub(super) fn unchecked(&self, view: &RunView) -> Vec<String> {
        let evidence = self.evidence();
        let mut reached: std::collections::HashSet<_> = evidence.iter().flat_map(|at| view.entered(*at)).collect();
        reached.extend(
            evidence
                .iter()
                .filter(|at| view.ran(**at).is_some_and(|ran| ran.trapped))
                .filter_map(|at| view.cases[*at].target.as_deref()),
        );
        reached.extend(self.reading.also_checked.iter().map(String::as_str));
        reached.extend(super::at_import::checked_at_import(view, &evidence, &reached));
        let functions = view.index.functions();
        let mut names: Vec<_> = functions
            .iter()
            .filter(|it| {
                it.needs_evidence()
                    && self.is_wanted(it.name)
                    && !reached.contains(it.name)
                    && !view.index.is_abstract(it)
                    && (reached.is_empty() || !self.only_dresses_the_demonstration(view, it))
            })
            .map(|it| it.name.to_owned())
            .collect();
        names.dedup();
        if evidence.is_empty() && (names.is_empty() || view.index.is_script() && self.request.function.is_none()) {
            names.push(self.request.function.clone().unwrap_or(view.project.name.clone()));
        }
        names
    }
}

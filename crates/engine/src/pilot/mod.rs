//! The loop itself: read, gather, run, diagnose, repair, run again, report.

mod alternatives;
mod at_import;
mod attempt;
mod conclude;
mod coverage;
mod doctests;
mod explore;
mod export;
mod gather;
mod generate;
mod goals;
mod mend;
mod model;
mod model_cases;
mod model_patches;
mod model_survey;
mod model_tasks;
mod mutation;
mod oddities;
mod older_python;
mod open_questions;
mod partial_answers;
mod preview;
mod questions;
mod reading_report;
mod readings;
mod reference;
mod repair_words;
mod rounds;
mod script_runs;
mod status;
mod survey;
mod thresholds;
pub(crate) mod written;

use std::cell::Cell;
use std::collections::HashMap;

pub use attempt::{Attempt, try_it};
pub use generate::{GenerateOptions, Generated, dedupe, generate};
pub use preview::{Preview, preview};
use testpilot_spec::bind::Binding;

use crate::cases::Case;
use crate::diagnose::{RunView, Verdicts};
use crate::project::Project;
use crate::request::Request;
use crate::runner::{Runner, SandboxInput, TestResults};
use crate::source::LineMap;
use testpilot_python::{Index, Module};
use testpilot_report::{Error, ErrorCode, Event, Outcome, Reply, Report, Round, Step, Subject, Verdict};
use testpilot_sandbox::CancelToken;

pub struct Run {
    pub report: Report,
    /// The cases, ready to be saved as a pytest file, if the request asked for that and no error ended the run.
    pub tests: Option<crate::export::Tests>,
}

/// Takes one program through the loop. Blocks until it is done, `cancel` is cancelled or the request's time is up.
pub fn run(project: &Project, request: &Request, cancel: &CancelToken, progress: &(dyn Fn(Event) + Sync)) -> Run {
    let file = project.path.display().to_string();
    let request = &Request { thorough: request.thorough || request.export, ..request.clone() };
    let report = crate::stack::on_large_stack(|| {
        let cancel = cancel.after(request.timeout);
        let mut pilot =
            Pilot::new(request, Runner::new(project, request, &cancel)?, progress, Report::blank(file.clone()));
        let ended = pilot.fly().and_then(|()| pilot.mutate());
        Ok(pilot.conclude(ended))
    });
    report.unwrap_or_else(|error| Run { report: Report::failed(file, error), tests: None })
}

struct Pilot<'a> {
    request: &'a Request,
    runner: Runner<'a>,
    progress: &'a (dyn Fn(Event) + Sync),
    /// Diagnoses of what has been repaired gather here. The rest is added at the end.
    report: Report,
    cases: Vec<Case>,
    /// The ways to read each example, by the id of its case, until the first run has chosen among them.
    bindings: HashMap<String, Binding>,
    reading: written::ReadingLog,
    /// The last text that was run, or that compiles if none was. Repairs reach it only once they are confirmed.
    current: Checked,
    /// Outcomes and actual results as submitted, by case.
    submitted: HashMap<String, (Outcome, Option<String>)>,
    judgement: Verdicts,
    /// Blamed cases that a search has looked at, by the position of the first.
    unrepaired: HashMap<usize, rounds::Unrepaired>,
    /// Python refuses the file as it was submitted.
    was_invalid: bool,
    candidates: Cell<u32>,
    out_of_rounds: bool,
    /// Some code rests on answers that leave out one of its branches or boundaries.
    needs_answers: bool,
    /// Functions named with an underscore are explored too.
    includes_private: bool,
}

/// One text of the program, and how the cases ran against it.
struct Checked {
    module: Module,
    sandbox_input: SandboxInput,
    test_results: TestResults,
    lines: LineMap,
}

impl<'a> Pilot<'a> {
    fn new(request: &'a Request, runner: Runner<'a>, progress: &'a (dyn Fn(Event) + Sync), mut report: Report) -> Self {
        let project = runner.project;
        report.source_digest = Some(project.source.digest());
        report.notes.clone_from(&project.notes);
        Self {
            current: Checked::unrun(&runner, project.source.text(), &[]),
            request,
            runner,
            progress,
            report,
            cases: Vec::new(),
            bindings: HashMap::new(),
            reading: written::ReadingLog::default(),
            submitted: HashMap::new(),
            judgement: Verdicts::default(),
            unrepaired: HashMap::new(),
            was_invalid: false,
            candidates: Cell::new(0),
            out_of_rounds: false,
            needs_answers: false,
            includes_private: false,
        }
    }

    fn fly(&mut self) -> Result<(), Error> {
        let compiles = self.mend_syntax()?;
        self.step(Step::Gather);
        self.gather()?;
        if !compiles {
            return self.list_cases_without_running();
        }
        self.step(Step::Run);
        let waiting = self.complete_answers()?;
        self.first_run()?;
        self.mend_certain_mistakes()?;
        while self.repair_round()? {}
        if !waiting.is_empty() {
            self.adopt_waiting_answers(waiting)?;
            self.mend_certain_mistakes()?;
            while self.repair_round()? {}
        }
        let consulted = self.consult_model();
        self.report_certain_mistakes();
        consulted?;
        self.check_alternatives()?;
        self.step(Step::Explore);
        self.explore()
    }

    fn first_run(&mut self) -> Result<(), Error> {
        let text = self.current.module.text.clone();
        self.current = self.check(&text)?;
        if self.settle_readings()? {
            self.current = self.check(&text)?;
        }
        if self.adopt_wording() {
            self.current = self.check(&text)?;
        }
        self.adopt_given_tests();
        if self.consult_reference()? {
            self.current = self.check(&text)?;
        }
        self.note_as_submitted(0);
        if self.was_invalid {
            self.add_refused_round();
        }
        self.diagnose(self.report.diagnoses.iter().filter(|it| it.verdict == Verdict::Code).count())
    }

    /// Takes the current results of the cases from position `first` on as those of the program as it was submitted.
    fn note_as_submitted(&mut self, first: usize) {
        let results: Vec<_> = self.with_scene(|view| {
            let result = |at: usize| match view.ran(at).map_or(Outcome::Skipped, |ran| ran.outcome()) {
                _ if self.was_invalid => refused_result(),
                Outcome::Failed => (Outcome::Failed, Some(view.failure(at).actual)),
                other => (other, None),
            };
            (first..self.cases.len()).map(|at| (self.cases[at].id.clone(), result(at))).collect()
        });
        self.submitted.extend(results);
    }

    /// The first round of a file that Python refuses. That refusal counts as one more failed case.
    fn add_refused_round(&mut self) {
        let failed = self.cases.len() as u32 + 1;
        self.report.rounds.push(Round { number: 1, passed: 0, failed, skipped: 0, candidates: 0, repairs: 0 });
    }

    /// Runs every case against a text, in a fresh instance, under pytest.
    fn check(&self, text: &str) -> Result<Checked, Error> {
        let mut checked = Checked::unrun(&self.runner, text, &self.cases);
        let by_node: HashMap<_, _> = self.cases.iter().enumerate().map(|(at, case)| (case.node_id(at), case)).collect();
        // A loop that was endless is still endless if its functions have not been touched.
        let index = Index::new(&checked.module);
        let edited = self.functions_edited_in(&index);
        let untouched = |ran: &crate::runner::CaseResult| {
            ran.retried && !edited.contains("") && ran.details.entered.iter().all(|(_, name)| !edited.contains(name))
        };
        let known_stuck: Vec<_> = self
            .current
            .test_results
            .results
            .iter()
            .filter(|(_, ran)| untouched(ran))
            .map(|(id, _)| id.clone())
            .collect();
        checked.test_results = self.runner.run_tests(&checked.sandbox_input, &known_stuck, &|node, ran| {
            let (id, title) = by_node.get(node).map_or_else(
                || (node.to_owned(), node.split_once("::").map_or(node, |it| it.1).to_owned()),
                |case| (case.id.clone(), case.title()),
            );
            (self.progress)(Event::Case { id, title: title.into(), outcome: ran.outcome() });
        })?;
        Ok(checked)
    }

    /// The scopes whose text differs from the current one's. The empty name is the top level.
    fn functions_edited_in(&self, index: &Index) -> std::collections::HashSet<String> {
        let changes = crate::source::changes_between(&index.module.text, &self.current.module.text);
        let lines = changes
            .iter()
            .flat_map(|it| it.line.saturating_sub(u32::from(it.removed.is_empty()))..it.line + it.removed.len() as u32);
        lines.map(|line| index.function_at(line).unwrap_or_default().to_owned()).collect()
    }

    /// Judges the current run, and adds it to the history.
    fn diagnose(&mut self, repairs: usize) -> Result<(), Error> {
        self.step(Step::Diagnose);
        let dropped = self.request.answers.iter().filter(|it| it.reply == Reply::Discard);
        let dropped: Vec<_> = dropped
            .filter_map(|it| if let Subject::Case { id } = &it.subject { Some(id.as_str()) } else { None })
            .collect();
        let mut judgement = std::mem::take(&mut self.judgement);
        let judged =
            self.with_scene(|view| judgement.update(view, &self.runner, &self.current.sandbox_input, &dropped));
        self.judgement = judgement;
        let count =
            |wanted| (0..self.judgement.standings.len()).filter(|at| self.outcome_now(*at) == wanted).count() as u32;
        let (passed, failed, skipped) = (count(Outcome::Passed), count(Outcome::Failed), count(Outcome::Skipped));
        let earlier: u32 = self.report.rounds.iter().map(|round| round.candidates).sum();
        let (number, candidates) = (self.report.rounds.len() as u32 + 1, self.candidates.get() - earlier);
        self.report.rounds.push(Round { number, passed, failed, skipped, candidates, repairs: repairs as u32 });
        judged
    }

    fn with_scene<T>(&self, look: impl FnOnce(&RunView) -> T) -> T {
        let Checked { module, test_results, lines, .. } = &self.current;
        let original_line = |line| lines.original(line);
        look(&RunView {
            project: self.runner.project,
            index: &Index::new(module),
            cases: &self.cases,
            test_results,
            original_line: &original_line,
        })
    }

    fn step(&self, step: Step) {
        (self.progress)(Event::Step {
            step,
            round: self.report.rounds.len().max(1) as u32 + u32::from(step == Step::Confirm),
        });
    }

    fn may_repair(&self) -> bool {
        self.report.rounds.len() as u32 <= self.request.max_rounds && self.request.max_rounds > 0
    }

    /// Whether `--function` leaves this function, method or class in.
    fn is_wanted(&self, name: &str) -> bool {
        self.request.function.as_deref().is_none_or(|wanted| {
            name == wanted || name.split('.').any(|part| part == wanted) || wanted.split('.').next() == Some(name)
        })
    }

    fn has_script_evidence(&self) -> bool {
        self.cases.iter().any(|case| case.is_evidence() && case.is_script())
    }
}

impl Checked {
    fn unrun(runner: &Runner, text: &str, cases: &[Case]) -> Self {
        let lines = LineMap::new(runner.project.source.text(), text);
        Self {
            module: Module::new(text),
            sandbox_input: runner.prepare(text, cases),
            test_results: TestResults::default(),
            lines,
        }
    }
}

fn refused_result() -> (Outcome, Option<String>) {
    (Outcome::Failed, Some("raises SyntaxError".to_owned()))
}

fn configuration(message: String, hint: impl Into<testpilot_report::Message>) -> Error {
    Error::new(ErrorCode::Configuration, message, hint)
}

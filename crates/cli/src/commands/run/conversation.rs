//! One program: run it, show the report, ask what the engine wants to know, and go on.

use std::sync::mpsc::{self, RecvTimeoutError};

use testpilot_engine::{CancelToken, Request, Run, Source};
use testpilot_report::{Answer, Error, Message, Question, Report, Subject, msg};
use testpilot_workspace::{Document, Inputs};

use super::hints;
use super::options::DisplayOptions;
use super::prompter::Prompter;
use super::questions::{self, Response};
use crate::interrupt;
use crate::terminal;
use crate::terminal::progress::Steps;
use crate::views::page::Page;
use crate::views::report::ReportView;

/// Stores an answer.
type StoreAnswer<'a> = &'a mut dyn FnMut(Answer) -> Result<(), Error>;

/// What the user has seen. Each run can bring new questions.
#[derive(Default)]
struct Asked {
    /// With its text, since an unclear answer is asked about in other words.
    questions: Vec<(Subject, Message)>,
    has_quit: bool,
}

pub struct Conversation<'a> {
    pub display: &'a DisplayOptions,
    pub prompter: Prompter<'a>,
}

impl Conversation<'_> {
    /// Returns the last run. Its error, if any, is left for the caller to tell.
    pub fn run(&self, inputs: &Inputs, mut request: Request, store: StoreAnswer) -> Run {
        let mut asked = Asked::default();
        loop {
            let Run { mut report, tests } = self.run_with_steps(inputs, &request);
            if self.display.json || !has_findings(&report) {
                return Run { report, tests };
            }
            let source = checked_source(&inputs.program, &report);
            let view =
                ReportView { report: &report, program: source.as_ref().map(Source::text), hints: self.display.hints };
            if !self.display.may_ask() || report.error.is_some() || asked.has_quit && view.hints.is_none() {
                terminal::show(|page| view.draw(page));
                return Run { report, tests };
            }
            match view.hints {
                Some(first) => hints::give(view, first, &self.prompter),
                None => terminal::show(|page| view.draw_findings(page)),
            }
            match self.ask_questions(&view, &mut asked, store) {
                Ok(answers) if answers.is_empty() => return Run { report, tests },
                Ok(answers) => {
                    request.answers.retain(|earlier| answers.iter().all(|new| new.subject != earlier.subject));
                    request.answers.extend(answers);
                    terminal::show_on_stderr(|page| page.heading(msg!("command-running-again")));
                }
                Err(error) => {
                    report.fail(error);
                    return Run { report, tests };
                }
            }
        }
    }

    /// The engine has a `CancelToken` of its own, because a save ends only this run.
    fn run_with_steps(&self, inputs: &Inputs, request: &Request) -> Run {
        let (cancel_token, (running, ended)) = (CancelToken::default(), mpsc::channel::<()>());
        let run = std::thread::scope(|scope| {
            scope.spawn(testpilot_engine::warm_up);
            let engine = scope.spawn(|| {
                let (steps, _running) = (Steps::start(self.display.hints.is_none()), running);
                testpilot_workspace::run_keeping_tests(inputs, request, &cancel_token, &|event| steps.show(event))
            });
            while ended.recv_timeout(interrupt::POLL_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                if self.prompter.is_over() {
                    cancel_token.cancel();
                }
            }
            engine.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        });
        if terminal::stderr_appearance().width.is_some() {
            terminal::show_on_stderr(Page::newline);
        }
        run
    }

    fn ask_questions(&self, view: &ReportView, asked: &mut Asked, store: StoreAnswer) -> Result<Vec<Answer>, Error> {
        let key = |question: &Question| (question.subject.clone(), question.text.clone());
        let is_new = |question: &&Question| !asked.has_quit && !asked.questions.contains(&key(question));
        let new: Vec<_> = view.questions().filter(is_new).collect();
        asked.questions.extend(new.iter().copied().map(key));
        let mut answers = Vec::new();
        for (number, question) in (1..).zip(&new) {
            if self.prompter.is_over() {
                break;
            }
            match questions::ask(question, (number, new.len()), view.shows_fixes(), &self.prompter) {
                Response::Answer(answer) => {
                    store(answer.clone())?;
                    answers.push(answer);
                }
                Response::Skip => {}
                Response::Quit => {
                    asked.has_quit = true;
                    break;
                }
            }
        }
        self.prompter.cancel_token.check()?;
        Ok(if (self.prompter.is_stale)() { Vec::new() } else { answers })
    }
}

/// An error that came before anything was found needs only its one line.
pub fn has_findings(report: &Report) -> bool {
    report.error.is_none() || !report.diagnoses.is_empty()
}

/// The program, if the report points into it and it has not been saved again since.
pub fn checked_source(program: &Document, report: &Report) -> Option<Source> {
    let source = report.diagnoses.first().and_then(|_| program.read().ok())?;
    (report.source_digest == Some(source.digest())).then_some(source)
}

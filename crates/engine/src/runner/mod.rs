//! Runs one program in the sandbox, in every way that the loop needs. The other side is `testpilot_harness.jobs`.

mod candidates;
mod evaluate;
mod events;
mod exec;
mod replay;
mod test_run;

use lazy_regex::regex;
use std::collections::BTreeSet;

pub use candidates::{CandidateRunner, TestPlan, Variant};
pub use evaluate::{DETAILED, EvaluateOptions, Evaluation, Evaluator};
pub use events::{BranchTrace, Details, QuickOutcome, Raised, SyntaxError};
pub use exec::{Exit, exec};
pub use replay::Replayer;
use serde_json::{Value as Json, json};
pub use test_run::{CaseResult, TestResults};
use testpilot_sandbox::{Files, Halt, Instance, Limits, Runtime, Setup, Streams};

use testpilot_spec::bind::doctests::Parsed;

use crate::cases::{Case, RENDERED_FILE, Renderer};
use crate::project::Project;
use crate::request::Request;
use events::HarnessEvent;
use testpilot_python::{self as python, Index, Module};
use testpilot_report::Error;
use testpilot_sandbox::CancelToken;

/// About a million turns of a simple loop.
pub const CASE_FUEL: u64 = 2_000_000_000;
pub const RETRY_FACTOR: u64 = 10;
pub const CASE_OUTPUT_BYTES: u64 = 1 << 20;

pub struct Runner<'a> {
    runtime: &'static Runtime,
    pub project: &'a Project,
    pub cancel: &'a CancelToken,
    pub fuel: u64,
    pub strict_output: bool,
}

/// One text of the program, with the files and settings that any job on it needs.
#[derive(Clone)]
pub struct SandboxInput {
    files: Files,
    settings: Json,
    /// The tests' source, which travels with a job so that the program cannot open it.
    tests: Json,
    has_while_loops: bool,
    pub renderer: Renderer,
}

/// The harness's `test_files.Source`.
#[derive(serde::Serialize)]
struct TestSource<'a> {
    kind: &'static str,
    path: String,
    name: &'a str,
    text: &'a str,
}

impl<'a> Runner<'a> {
    pub fn new(project: &'a Project, request: &Request, cancel: &'a CancelToken) -> Result<Self, Error> {
        request.check()?;
        let runtime = Runtime::shared().map_err(Error::sandbox)?;
        let fuel = CASE_FUEL * u64::from(request.fuel_factor.max(1));
        Ok(Self { runtime, project, cancel, fuel, strict_output: request.strict_output })
    }

    pub fn prepare(&self, text: &str, cases: &[Case]) -> SandboxInput {
        self.prepare_some(text, cases, &|_| true)
    }

    /// Renders only the cases at the chosen positions, under their usual names.
    pub fn prepare_some(&self, text: &str, cases: &[Case], is_chosen: &dyn Fn(usize) -> bool) -> SandboxInput {
        let project = self.project;
        let module = Module::new(text);
        let index = Index::new(&module);
        let renderer = Renderer::new(&index, self.strict_output);
        let rendered = renderer.module(&guest_path(&project.name), cases, is_chosen);

        let mut files = Files::default();
        project.others.iter().for_each(|(name, content)| files.insert(format!("work/{name}"), content.clone()));
        let tests = project.user_tests.files.iter().filter(|file| file.is_for_pytest);
        let modules = project.siblings.iter().map(|(name, text)| (name, text.as_str()));
        for (name, text) in modules.chain([(&project.name, text)]) {
            files.insert(format!("work/{name}"), as_utf8(text));
        }

        // Nothing lies above the working folder, so a parent folder's `conftest.py` is taken to be in it.
        let path_of = |name: &str| guest_path(name.trim_start_matches("../"));
        let mut tests: Vec<_> = tests
            .map(|file| TestSource { kind: "given", path: path_of(&file.name), name: &file.name, text: &file.text })
            .collect();
        let settings = project.user_tests.settings.iter();
        tests.splice(
            0..0,
            settings.map(|(name, text)| TestSource { kind: "settings", path: format!("/tmp/{name}"), name, text }),
        );
        for (name, text) in &project.user_tests.helpers {
            tests.push(TestSource { kind: "helper", path: guest_path(name), name, text });
        }
        let own_tests = module.text_of_own_tests();
        if let Some(text) = &own_tests {
            let name = &project.name;
            tests.push(TestSource { kind: "own", path: format!("/tests/own/{name}"), name, text });
        }
        let path = format!("/tests/{RENDERED_FILE}");
        tests.push(TestSource { kind: "rendered", path, name: RENDERED_FILE, text: &rendered });
        let test_texts: Vec<&str> = tests.iter().map(|file| file.text).collect();
        let variables = &index.scopes[0].variables;
        let wanted: BTreeSet<_> =
            test_texts.iter().flat_map(|text| python::words(text)).filter(|word| variables.contains(word)).collect();
        let all_texts = || {
            [text].into_iter().chain(project.siblings.values().map(String::as_str)).chain(test_texts.iter().copied())
        };
        let mentions = |names: &[&str]| all_texts().any(|text| python::words(text).any(|word| names.contains(&word)));
        let writes_files = mentions(&["open", "write_text", "write_bytes", "shutil", "os", "sqlite3", "shelve"]);
        let settings = json!({
            "program": project.name,
            "names": project.module_names,
            "wanted": wanted,
            // A test file is written for the state that a real import leaves, and an example for a fresh start.
            "imports_whole": index.is_stateful() && !project.user_tests.files.is_empty() && cases.iter().all(Case::is_user_test),
            "private": project.user_tests.expected_files.iter().map(|name| guest_path(name)).collect::<Vec<_>>(),
            "sources": ([&project.name].into_iter().chain(project.siblings.keys()).collect::<Vec<_>>()),
            "rereads": mentions(&["runpy", "importlib", "inspect", "__file__"]),
            "resets": writes_files || !project.siblings.is_empty(),
            "for_a_judge": index.is_for_a_judge(),
            "stateful": index.is_stateful(),
            "uses_random": mentions(&["random"]),
            "fuel": self.fuel,
            "output": CASE_OUTPUT_BYTES,
        });
        let has_while_loops = !project.siblings.is_empty() || index.statements.iter().any(|it| it.node.is_while_stmt());
        SandboxInput { files, settings, tests: json!(tests), has_while_loops, renderer }
    }

    /// What Python's own compiler says about each text.
    pub fn syntax(&self, texts: &[&str]) -> Result<Vec<Option<SyntaxError>>, Error> {
        let mut faults = Vec::new();
        while faults.len() < texts.len() {
            let job = json!({"job": "syntax", "texts": texts[faults.len()..]});
            let ended = run_job(&mut self.start(&Files::default(), Streams::Closed)?, &job, |message| {
                if let HarnessEvent::Compiled { error } = message {
                    faults.push(error);
                }
            })?;
            if ended.is_some() {
                faults.push(Some(SyntaxError { message: "the code is nested too deeply".into(), line: 1 }));
            }
        }
        Ok(faults)
    }

    /// The examples that doctest finds in each docstring. None for one that it refuses.
    pub fn doctests(&self, texts: &[&str]) -> Result<Vec<Option<Vec<Parsed>>>, Error> {
        let mut found = Vec::new();
        if !texts.is_empty() {
            let job = json!({"job": "doctests", "texts": texts});
            run_job(&mut self.start(&Files::default(), Streams::Closed)?, &job, |message| {
                if let HarnessEvent::Doctests { examples } = message {
                    found.push(examples);
                }
            })?;
        }
        found.resize(texts.len(), None);
        Ok(found)
    }

    pub fn syntax_error(&self, text: &str) -> Result<Option<SyntaxError>, Error> {
        Ok(self.syntax(&[text])?.remove(0))
    }

    fn start(&self, files: &Files, streams: Streams) -> Result<Instance, Halt> {
        let usual = Limits::default();
        let limits = Limits { time: usual.time * (self.fuel / CASE_FUEL).min(1000) as u32, ..usual };
        self.runtime.start(Setup { files: files.clone(), limits, streams, cancel: self.cancel.clone() })
    }
}

impl SandboxInput {
    /// With one more file beside the program.
    pub fn with_file(mut self, name: &str, text: &str) -> Self {
        self.files.insert(format!("work/{name}"), text.to_owned());
        self
    }

    fn job(&self, own: Json) -> Json {
        let mut job = self.settings.clone();
        if let (Json::Object(job), Json::Object(own)) = (&mut job, own) {
            job.extend(own);
        }
        job
    }
}

/// Loads the Python runtime. Calling this early, on another thread, takes that wait out of the first run.
pub fn warm_up() {
    // The first run reports any failure.
    let _ = Runtime::shared();
}

pub fn guest_path(name: &str) -> String {
    format!("/work/{name}")
}

/// The guest gets every module as UTF-8, so a coding line that says otherwise is spoilt.
fn as_utf8(text: &str) -> String {
    regex!(r"\A((?:.*\n)??[ \t]*#.*?)coding([:=])").replace(text, "${1}Coding$2").into_owned()
}

/// Runs a job. A limit that ended the instance is a result; being stopped from outside is an error.
fn run_job(
    instance: &mut Instance,
    job: &Json,
    mut on_message: impl FnMut(HarnessEvent),
) -> Result<Option<Halt>, Error> {
    let mut fault = None;
    let ended = instance.run(job.to_string(), &mut |text| match serde_json::from_str(text) {
        Ok(HarnessEvent::Fault { message }) => fault = Some(message.lines().last().unwrap_or_default().to_owned()),
        Ok(message) => on_message(message),
        Err(error) => fault = Some(format!("a result could not be read: {error}")),
    });
    match ended {
        Err(halt @ (Halt::Cancelled | Halt::Deadline)) => Err(halt.into()),
        Err(halt) => Ok(Some(halt)),
        // The program can break the harness, by using up memory or by changing a module that both share.
        Ok(()) => {
            Ok(fault.map(|fault| if fault.starts_with("MemoryError") { Halt::Memory } else { Halt::Crashed(fault) }))
        }
    }
}

//! One run of some cases against one text of the program. A case is known by its position in `cases`.

use std::collections::HashMap;
use std::rc::Rc;

use testpilot_python::{Index, Value};
use testpilot_report::{CaseKind, Error, Event, Message, Outcome};

use crate::cases::{Case, CaseBody, is_boundary, literal_call};
use crate::context::Context;
use crate::program::Program;
use crate::project::Project;
use crate::runner::{CaseResult, Details, SandboxInput, TestResults, guest_path};

pub struct TestRun<'a> {
    pub project: &'a Project,
    pub program: Rc<Program>,
    pub cases: Vec<Case>,
    pub sandbox_input: SandboxInput,
    pub test_results: TestResults,
}

/// Runs every case and every test of the user's under pytest, in a fresh instance, and tells of each as it ends.
pub fn run_cases<'a>(
    context: &Context<'a>,
    program: Rc<Program>,
    cases: Vec<Case>,
    earlier: Option<&TestRun>,
) -> Result<TestRun<'a>, Error> {
    let run = TestRun::prepare(context, program, cases);
    let known_stuck = earlier.map(|earlier| still_stuck(earlier, &run.program)).unwrap_or_default();
    run.run_aloud(context, &known_stuck)
}

/// A loop that was endless is still endless if its functions have not been touched.
pub fn still_stuck(earlier: &TestRun, program: &Program) -> Vec<String> {
    if program.modules != earlier.program.modules {
        return Vec::new();
    }
    let edited = program.scopes_edited_since(&earlier.program);
    let mut node_ids = Vec::new();
    for (node_id, result) in &earlier.test_results.results {
        let is_touched = edited.contains("") || result.details.entered.iter().any(|(_, name)| edited.contains(name));
        if result.retried && !is_touched {
            node_ids.push(node_id.clone());
        }
    }
    node_ids
}

/// As [`run_cases`], for a run that the user is not told of.
pub fn run_quietly<'a>(context: &Context<'a>, program: Rc<Program>, cases: Vec<Case>) -> Result<TestRun<'a>, Error> {
    let run = TestRun::prepare(context, program, cases);
    let test_results = context.runner.run_tests(&run.sandbox_input, &[], &|_, _| ())?;
    Ok(TestRun { test_results, ..run })
}

/// Runs only these cases, with no second chance for one that reaches a limit.
pub fn run_once<'a>(context: &Context<'a>, program: Rc<Program>, cases: Vec<Case>) -> Result<TestRun<'a>, Error> {
    let run = TestRun::prepare(context, program, cases);
    let node_ids: Vec<String> = run.positions().map(|at| run.node_id(at)).collect();
    let test_results = context.runner.run_tests_once(&run.sandbox_input, &node_ids)?;
    Ok(TestRun { test_results, ..run })
}

impl<'a> TestRun<'a> {
    /// With no result yet.
    pub fn prepare(context: &Context<'a>, program: Rc<Program>, cases: Vec<Case>) -> Self {
        let sandbox_input = context.runner.prepare(program.text(), &cases).with_files(&program.modules);
        Self { project: context.project, program, cases, sandbox_input, test_results: TestResults::default() }
    }

    /// `known_stuck` names the tests that need no second try if they run out of fuel.
    pub fn run_aloud(self, context: &Context, known_stuck: &[String]) -> Result<Self, Error> {
        let cases: HashMap<String, &Case> = self.positions().map(|at| (self.node_id(at), &self.cases[at])).collect();
        let on_ended = |node_id: &str, result: &CaseResult| {
            let (id, title) = match cases.get(node_id) {
                Some(case) => (case.id.clone(), case.label()),
                None => (node_id.to_owned(), Message::verbatim(crate::cases::test_name(node_id))),
            };
            (context.progress.emit)(Event::Case { id, title, outcome: result.outcome() });
        };
        let test_results = context.runner.run_tests(&self.sandbox_input, known_stuck, &on_ended)?;
        Ok(Self { test_results, ..self })
    }

    pub fn index(&self) -> &Index<'_> {
        self.program.index()
    }

    pub fn original_line(&self, line: u32) -> u32 {
        self.program.original_line(line)
    }

    /// The program's path in the sandbox.
    pub fn program_path(&self) -> String {
        guest_path(&self.project.name)
    }

    pub fn positions(&self) -> std::ops::Range<usize> {
        0..self.cases.len()
    }

    pub fn node_id(&self, position: usize) -> String {
        self.cases[position].node_id(position)
    }

    pub fn result(&self, position: usize) -> Option<&CaseResult> {
        self.test_results.results.get(&self.node_id(position))
    }

    pub fn details(&self, position: usize) -> Option<&Details> {
        Some(&self.result(position)?.details)
    }

    pub fn outcome(&self, position: usize) -> Outcome {
        self.result(position).map_or(Outcome::Skipped, CaseResult::outcome)
    }

    /// The function that a case is about. A user's test is about the last one that it calls.
    pub fn target(&self, position: usize) -> Option<String> {
        let case = &self.cases[position];
        if case.target.is_some() || case.is_script() {
            return case.target.clone();
        }
        let calls = &self.details(position)?.calls;
        let last = calls.iter().rfind(|call| !call.function.ends_with("__")).or(calls.last())?;
        Some(last.function.clone())
    }

    /// A user's test has no input of its own, so its kind comes from the calls that it made.
    pub fn kind(&self, position: usize) -> CaseKind {
        let case = &self.cases[position];
        if !case.is_user_test() || case.kind() == CaseKind::Exception {
            return case.kind();
        }
        let calls = self.details(position).into_iter().flat_map(|details| &details.calls);
        let mut arguments = calls.flat_map(|call| &call.arguments).flatten().filter_map(|text| Value::parse(text));
        if arguments.any(|value| is_boundary(&value)) { CaseKind::Boundary } else { case.kind() }
    }

    /// The program's functions that a case entered.
    pub fn entered(&self, position: usize) -> impl Iterator<Item = &str> {
        let path = self.program_path();
        let entered = self.details(position).into_iter().flat_map(|details| &details.entered);
        entered.filter(move |(file, name)| *file == path && name != "<module>").map(|(_, name)| name.as_str())
    }

    /// The calls with literal arguments that a case made, or would make.
    pub fn literal_calls(&self, position: usize) -> Vec<(String, Vec<Value>)> {
        match &self.cases[position].body {
            CaseBody::Script(_) => return Vec::new(),
            CaseBody::Call { call, .. } if let Some(written) = literal_call(call) => return vec![written],
            CaseBody::Call { .. } | CaseBody::UserTest { .. } => {}
        }
        let calls = self.details(position).into_iter().flat_map(|details| &details.calls);
        calls.filter_map(|call| literal_call(&call.text()?)).collect()
    }

    /// What the case says it should be, or for a user's test what the result was last compared with.
    pub fn expected(&self, position: usize) -> Option<String> {
        self.cases[position].expected().or_else(|| self.details(position)?.expected.clone())
    }
}

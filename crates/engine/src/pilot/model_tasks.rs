//! Which functions a model is asked about, and which words stand as the specification of each.

use super::Pilot;
use crate::diagnose::target_in_words;
use crate::model::{Assistant, Passage, Task, without_comments};
use testpilot_python::{Function, Index, name_of};
use testpilot_report::{Choice, Error, Note, Origin, Question, Reply, Subject};

const MAX_TASKS: usize = 25;

impl Pilot<'_> {
    /// Where the assignment speaks of something, the student's own words about it are not shown.
    pub(super) fn specified_tasks(&self, assistant: &Assistant) -> Vec<Task> {
        let module = without_comments(&self.current.module);
        let (index, project) = (Index::new(&module), self.runner.project);
        let (functions, docstrings) = (self.testable(&index), Passage::all_in(&module, &project.name));
        let assignment = project.spec.as_deref().map(Passage::of_assignment);
        let docstring = |owner: Option<&str>| {
            let found = docstrings.iter().find(|it| it.owner.as_deref() == owner)?;
            Some(Passage {
                first_line: found.first_line.map(|line| self.current.lines.original(line)),
                ..found.clone()
            })
        };
        let has_heading = module.body().first().is_some_and(testpilot_python::is_docstring);
        let overall = assignment.clone().or_else(|| docstring(None).filter(|_| has_heading));
        let is_whole = self.is_tested_whole(&index, &functions);
        let is_only_one = !is_whole && index.functions().iter().filter(|it| it.needs_evidence()).count() == 1;
        let is_named = |function: &Function| {
            let text = overall.as_ref().map_or("", |it| &it.text);
            ["{}(", "`{}`", "function {}", "{} function", "named {}", "called {}"]
                .iter()
                .any(|form| text.contains(&form.replace("{}", function.name)))
                || function.name.contains('_') && text.contains(function.name)
        };
        let mut tasks = Vec::new();
        for function in &functions {
            let own = docstring(Some(function.name)).filter(|_| !function.docstring.is_empty());
            let shared = overall.clone().filter(|_| is_named(function) || is_only_one && assignment.is_some());
            let specification = if assignment.is_some() { shared.or(own) } else { own.or(shared) };
            tasks.extend(specification.map(|it| Task::new(&index, Some(function), it)));
        }
        if is_whole && !functions.iter().any(is_named) {
            tasks.extend(overall.map(|it| Task::new(&index, None, it)));
        }
        let wants_all = assistant.options.instructions.is_some() || !assistant.options.strategies.is_empty();
        let unchecked = self.with_scene(|view| self.unchecked(view));
        tasks.retain(|task| wants_all || self.is_open(task.function.as_deref(), &unchecked));
        tasks.truncate(MAX_TASKS);
        tasks
    }

    /// For code that nothing describes, the user's word on its purpose stands in for a specification.
    pub(super) fn intended_tasks(&mut self, assistant: &mut Assistant) -> Result<Vec<Task>, Error> {
        let module = without_comments(&self.current.module);
        let index = Index::new(&module);
        let (functions, unchecked) = (self.testable(&index), self.with_scene(|view| self.unchecked(view)));
        let is_whole = self.is_tested_whole(&index, &functions);
        let is_called_by_another = |function: &Function| {
            index.expressions.iter().any(|expression| {
                let caller = index.function_name(index.scope_of(expression));
                name_of(expression.node) == Some(function.name)
                    && caller.map_or(is_whole, |it| it != function.name && (is_whole || it != "main"))
            })
        };
        let subjects =
            functions.iter().filter(|it| !is_called_by_another(it)).map(Some).chain(is_whole.then_some(None));
        let has_heading = module.body().first().is_some_and(testpilot_python::is_docstring);
        let mut tasks = Vec::new();
        for function in subjects.take(MAX_TASKS) {
            let name = function.map(|it| it.name);
            let subject = Subject::Purpose { function: name.map(str::to_owned) };
            let answer = self.request.answers.iter().find(|it| it.subject == subject).map(|it| &it.reply);
            let is_described =
                self.runner.project.spec.is_some() || function.map_or(has_heading, |it| !it.docstring.is_empty());
            let is_unchecked = unchecked.iter().any(|it| it == name.unwrap_or(&self.runner.project.name));
            let sentence = match answer {
                Some(Reply::Mean { sentence }) => sentence.clone(),
                None if is_unchecked && !is_described => {
                    let title = target_in_words(name);
                    let def = function.and_then(|it| index.scopes[it.scope].function);
                    let code = def.map_or(module.text.as_str(), |def| module.slice(def));
                    let Some(sentence) = assistant.purpose(&title, code)? else { continue };
                    let line = function.map(|it| self.current.lines.original(it.line));
                    if !assistant.options.assume_intent {
                        self.report.questions.push(Question {
                            text: format!("Is this what {title} is meant to do? A model read it as: {sentence}").into(),
                            function: name.map(str::to_owned),
                            choices: vec![Choice {
                                is_yes: true,
                                label: "Yes".into(),
                                reply: Reply::Mean { sentence },
                            }],
                            rivals: Vec::new(),
                            printed: None,
                            line,
                            subject,
                        });
                        continue;
                    }
                    let message = format!("The purpose of {title} was assumed from its code, by a model: {sentence}");
                    self.report.notes.push(Note::new(message, line));
                    sentence
                }
                _ => continue,
            };
            tasks.push(Task::new(&index, function, Passage::of_text(&sentence)));
        }
        Ok(tasks)
    }

    /// Whether no evidence reached it, it is still blamed, or it rests on a few answers alone.
    fn is_open(&self, function: Option<&str>, unchecked: &[String]) -> bool {
        let own = self.cases_about(function);
        unchecked.iter().any(|name| name == function.unwrap_or(&self.runner.project.name))
            || self.any_accuses(&own)
            || !own.is_empty() && own.iter().all(|at| self.cases[*at].evidence.origin == Origin::Answer)
    }

    fn testable<'i>(&self, index: &'i Index) -> Vec<Function<'i>> {
        let mut functions = index.functions();
        functions.retain(|it| it.needs_evidence() && !it.is_method() && !it.is_generator && self.is_wanted(it.name));
        functions
    }

    /// Whether the model is asked about the script as a whole.
    fn is_tested_whole(&self, index: &Index, functions: &[Function]) -> bool {
        let is_testable = index.is_script() && self.request.function.is_none() && !self.request.strict_output;
        is_testable && (index.reads_input() || functions.is_empty())
    }
}

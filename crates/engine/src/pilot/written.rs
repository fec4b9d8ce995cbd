//! The cases that can be known without running anything: answers, examples, asserts and sample files.

use lazy_regex::regex;
use std::collections::{HashMap, HashSet};

use testpilot_spec::bind::{Binding, Program, Reading, commented_calls, top_level_asserts};
use testpilot_spec::{Confidence, Example, Form, MAX_EXAMPLES, Spec, import};

use super::doctests::Doctests;
use crate::assignment::{evidence, too_many_cases};
use crate::cases::{Case, CaseBody, Place, ScriptRun, normal_call, tidy};
use crate::project::Project;
use crate::request::Request;
use testpilot_python::{self as python, Index, Module};
use testpilot_report::{CaseKind, CaseReport, Error, Evidence, Note, Origin, Outcome};
use testpilot_sandbox::CancelToken;

const MAX_QUOTED_LINES: usize = 12;

#[derive(Default)]
pub struct Written {
    pub cases: Vec<Case>,
    pub notes: Vec<Note>,
    /// For each case that came from an example, by its id, all the ways to read it.
    pub bindings: HashMap<String, Binding>,
    pub reading: ReadingLog,
}

/// What became of the examples that are no cases.
#[derive(Default)]
pub struct ReadingLog {
    /// The assignment's examples that are not about this program.
    pub set_aside: Vec<SetAside>,
    /// Stretches that look like an example, each with the function or the program that it names.
    pub unread: Vec<(Evidence, Option<String>)>,
    /// The ids of the assignment's tentative examples.
    pub tentative: Vec<String>,
    /// Doctests that show nothing. Each becomes a case only if it fails.
    pub silent: Vec<Case>,
    /// The functions that passed another's examples, and those that they called.
    pub also_checked: Vec<String>,
}

pub struct SetAside {
    pub case: CaseReport,
    pub is_tentative: bool,
    /// It took a run to tell.
    pub was_run: bool,
}

impl Case {
    /// The same example, read in another way.
    pub(super) fn read_as(&self, reading: &Reading) -> Self {
        let Reading { check, doctest, target, written, is_guess, .. } = reading.clone();
        Self { check, doctest, target, written, guessed: is_guess, ..self.clone() }
    }

    /// As it is listed when it has not run.
    pub(super) fn listed(&self) -> CaseReport {
        CaseReport {
            id: self.id.clone(),
            title: self.title().into(),
            target: self.target.clone(),
            kind: self.kind(),
            expected: self.expected(),
            actual: None,
            source: self.evidence.clone(),
            before: Outcome::Skipped,
            after: Outcome::Skipped,
        }
    }
}

pub fn written_cases(
    project: &Project,
    index: &Index,
    doctests: &Doctests,
    request: &Request,
    cancel: &CancelToken,
) -> Result<Written, Error> {
    let program = Program::new(index, &project.name, &project.others);
    let mut written = Written::default();
    for case in request.answers.iter().filter_map(|answer| Case::stating(answer, Origin::Answer)) {
        written.cases.push(Case { target: program.target_in(&case.title()).filter(|_| !case.is_script()), ..case });
    }
    if let Some(assignment) = &project.spec {
        let spec = &assignment.spec;
        let stated: Vec<_> = request.corrections.iter().filter_map(|it| spec.example_of(it)).collect();
        let kept = spec.examples.iter().filter(|example| !request.corrections.iter().any(|it| it.removes(example)));
        let examples: Vec<_> = stated.iter().chain(kept).collect();
        written.add_examples(&program, spec, &examples, Origin::Assignment, &assignment.name);
    }
    let passages = import::passages(&index.module.text, &index.module.parsed);
    for passage in passages.into_iter().chain([commented_calls(index)]) {
        cancel.check()?;
        let spec = Spec::of_passage(passage).map_err(|_| too_many_cases())?;
        let examples: Vec<_> = spec.examples.iter().collect();
        written.add_examples(&program, &spec, &examples, Origin::Example, &project.name);
        if written.cases.len() + written.reading.unread.len() > 2 * MAX_EXAMPLES {
            return Err(too_many_cases());
        }
    }
    written.add_doctests(&program, doctests);
    written.add_asserts(&program, index, &project.name, Origin::Assert)?;
    for file in project.user_tests.files.iter().filter(|file| !file.is_for_pytest) {
        let module = Module::new(regex!(r"\b(\w+)\.").replace_all(&file.text, |it: &regex::Captures| {
            if project.module_names.iter().any(|name| *name == it[1]) { String::new() } else { it[0].to_owned() }
        }));
        written.add_asserts(&program, &Index::new(&module), &file.name, file.origin)?;
    }
    for pair in &project.user_tests.pairs {
        let output = tidy(&program.prompts.removed_from(&pair.output, &pair.stdin));
        let quote = output.lines().take(MAX_QUOTED_LINES).collect::<Vec<_>>().join("\n").chars().take(400).collect();
        let sample =
            ScriptRun { stdin: pair.stdin.clone(), output, exact: pair.output.clone(), ..ScriptRun::default() };
        let evidence = Evidence { origin: Origin::GivenTest, file: Some(pair.name.clone()), line: None, quote };
        written.cases.push(Case::new(CaseBody::Script(sample), None, evidence));
    }
    cancel.check()?;
    written.deduplicate();
    if written.cases.len() > MAX_EXAMPLES {
        return Err(too_many_cases());
    }
    if let Some(file) = &request.cases {
        let mut imported = file.cases_for(project, index, project.is_in_class)?;
        for case in imported.iter_mut().flatten() {
            if let CaseBody::Script(sample @ ScriptRun { lacks_prompts: false, .. }) = &mut case.check {
                sample.output = tidy(&program.prompts.removed_from(&sample.exact, &sample.stdin));
            }
        }
        written.add_imported(imported);
    }
    Ok(written)
}

impl Written {
    fn add_examples(&mut self, program: &Program, spec: &Spec, examples: &[&Example], origin: Origin, file: &str) {
        let is_assignment = origin == Origin::Assignment;
        for (example, binding) in examples.iter().zip(program.bind(spec, examples)) {
            let confidence = if binding.is_tentative { Confidence::Tentative } else { example.confidence };
            let is_tentative = confidence == Confidence::Tentative;
            let (input, output) = example.form.sides();
            let source = match example.span.is_empty() {
                true => {
                    Evidence { origin, file: Some(file.to_owned()), line: None, quote: format!("{input} → {output}") }
                }
                false => evidence(spec, &example.span, origin, file),
            };
            self.reading.tentative.extend((is_assignment && is_tentative).then(|| example.id.clone()));
            if binding.is_unreadable && !is_tentative {
                let named = program
                    .target_in(&source.quote)
                    .or(spec.owner.clone())
                    .filter(|_| !matches!(example.form, Form::Run(_)) || spec.owner.is_some());
                self.reading.unread.push((source.clone(), named));
            }
            let Some(first) = binding.readings.first() else {
                let listed = CaseReport {
                    id: example.id.clone(),
                    title: if input.is_empty() { "the program".to_owned().into() } else { input.into() },
                    target: None,
                    kind: CaseKind::Normal,
                    expected: Some(output),
                    actual: None,
                    source,
                    before: Outcome::Skipped,
                    after: Outcome::Skipped,
                };
                self.reading.set_aside.extend(is_assignment.then_some(SetAside {
                    case: listed,
                    is_tentative,
                    was_run: false,
                }));
                continue;
            };
            let mut case = Case::new(first.check.clone(), None, source).read_as(first);
            case.confidence = confidence;
            let is_unnamed = matches!(&example.form, Form::Run(run) if run.driver.is_none());
            case.place =
                Some(Place { task: example.task, part: example.part, is_unnamed, any_order: spec.allows_any_order() });
            if is_assignment {
                case.id.clone_from(&example.id);
            }
            self.bindings.entry(case.id.clone()).or_insert(binding);
            self.cases.push(case);
        }
        let overlaps = |example: &&Example, span: &std::ops::Range<usize>| {
            example.span.start < span.end && span.start < example.span.end
        };
        let stated: Vec<_> = examples
            .iter()
            .copied()
            .filter(|it| !spec.examples.as_ptr_range().contains(&std::ptr::from_ref(*it)))
            .collect();
        for span in spec.unread.iter().filter(|span| !stated.iter().any(|example| overlaps(example, span))) {
            let source = evidence(spec, span, origin, file);
            let named = python::words(&source.quote)
                .find_map(|word| program.target_in(word).filter(|_| source.quote.contains(&format!("{word}("))));
            let is_command = source.quote.lines().next().is_some_and(|line| line.contains(program.file()));
            let named = named.or(is_command.then(|| program.file().to_owned()));
            if is_assignment || named.is_some() || !source.quote.contains('(') {
                self.reading.unread.push((source, named));
            }
        }
    }

    fn add_asserts(&mut self, program: &Program, index: &Index, file: &str, origin: Origin) -> Result<(), Error> {
        for asserted in top_level_asserts(program, index).map_err(|_| too_many_cases())? {
            let source =
                Evidence { origin, file: Some(file.to_owned()), line: Some(asserted.line), quote: asserted.quote };
            self.cases.push(Case::new(asserted.reading.check.clone(), None, source).read_as(&asserted.reading));
        }
        Ok(())
    }

    /// Keeps the highest of each set of equal cases. Each of the assignment's examples stays, as it does for every student.
    fn deduplicate(&mut self) {
        self.cases.sort_by_key(|case| {
            (std::cmp::Reverse(case.trust()), case.is_script(), case.evidence.file.clone(), case.evidence.line)
        });
        let (mut ids, mut contents) = (HashSet::new(), HashSet::new());
        self.cases.retain(|case| {
            let is_new = contents.insert(case.content_id()) || case.evidence.origin == Origin::Assignment;
            is_new && ids.insert(case.id.clone())
        });
    }

    /// A case file holds copies of the examples that were there when it was made.
    fn add_imported(&mut self, imported: Vec<Option<Case>>) {
        let idle = imported.iter().filter(|it| it.is_none()).count();
        if idle > 0 {
            let message =
                format!("Cases with no expected value and no assertion were not run: {idle} in the case file.");
            self.notes.push(Note::new(message, None));
        }
        let mut by_title: HashMap<String, Vec<Case>> = HashMap::new();
        let title = |case: &Case| normal_call(&case.title());
        self.cases.iter().for_each(|case| by_title.entry(title(case)).or_default().push(case.clone()));
        let ids: HashSet<_> = self.cases.iter().map(|case| case.id.clone()).collect();
        for mut case in imported.into_iter().flatten() {
            let is_copy = |known: &Case| known.trust() >= case.trust() && !known.guessed && known.repeats(&case);
            if !by_title.get(&title(&case)).is_some_and(|known| known.iter().any(is_copy)) {
                case.id += if ids.contains(&case.id) { "-edited" } else { "" };
                self.cases.push(case);
            }
        }
    }
}

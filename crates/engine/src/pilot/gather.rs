//! Collects the cases from every source.

use ruff_text_size::Ranged;

use super::doctests::parse_doctests;
use super::written::written_cases;
use super::{Pilot, configuration, refused_result};
use crate::cases::{Case, CaseBody, RENDERED_FILE};
use testpilot_python::standard::nearest_name;
use testpilot_python::{Index, Module};
use testpilot_report::{Error, Evidence, Origin, Reply, Subject};

const MAX_QUOTED_LINES: usize = 12;

impl Pilot<'_> {
    pub(super) fn gather(&mut self) -> Result<(), Error> {
        let index = Index::new(&self.current.module);
        if let Some(wanted) = &self.request.function {
            let names = || {
                index
                    .scopes
                    .iter()
                    .map(|scope| scope.name.as_str())
                    .filter(|name| !name.is_empty() && !name.contains('<'))
            };
            if !names().any(|name| name == wanted || name.ends_with(&format!(".{wanted}"))) {
                let hint = nearest_name(wanted, names())
                    .map_or("leave out --function to check the whole file".to_owned(), |it| {
                        format!("did you mean `{it}`?")
                    });
                return Err(configuration(
                    format!("{} has no function named `{wanted}`", self.runner.project.name),
                    hint,
                ));
            }
        }
        let doctests = parse_doctests(&self.runner, &index)?;
        let mut found = written_cases(self.runner.project, &index, &doctests, self.request, self.runner.cancel)?;
        found.cases.retain(|case| {
            self.request.function.is_none()
                || testpilot_python::words(&case.title()).chain(case.target.as_deref()).any(|name| self.is_wanted(name))
                    && !case.is_script()
        });
        found.reading.silent.retain(|case| self.is_wanted(case.target.as_deref().unwrap_or_default()));
        (self.cases, self.bindings, self.reading) = (found.cases, found.bindings, found.reading);
        self.report.notes.extend(found.notes);
        self.apply_confirmations();
        Ok(())
    }

    /// Adds a case for each given test that pytest found.
    pub(super) fn adopt_given_tests(&mut self) {
        let project = self.runner.project;
        let program = self.current.module.text.clone();
        let given = project.user_tests.files.iter().map(|file| (&file.name, &file.text, file.origin));
        for (name, text, origin) in given.chain([(&project.name, &program, Origin::Assert)]) {
            let module = Module::new(text.as_str());
            let index = Index::new(&module);
            let own = self.current.test_results.collected.iter().filter(|(id, _)| {
                id.strip_prefix(name).is_some_and(|rest| rest.starts_with("::")) && name != RENDERED_FILE
            });
            for (id, line) in own {
                let lines: Vec<_> = index
                    .statement_at(*line)
                    .map_or("", |at| module.slice(index.statements[at].node.range()))
                    .lines()
                    .collect();
                let more = if lines.len() > MAX_QUOTED_LINES { "\n…" } else { "" };
                let quote = lines
                    .into_iter()
                    .take(MAX_QUOTED_LINES)
                    .map(|line| line.chars().take(200).collect::<String>())
                    .collect::<Vec<_>>()
                    .join("\n")
                    + more;
                let entered = self
                    .current
                    .test_results
                    .results
                    .get(id)
                    .into_iter()
                    .flat_map(|ran| &ran.details.entered)
                    .map(|(_, name)| name.as_str());
                if self.request.function.is_none()
                    || entered.chain(testpilot_python::words(&quote)).any(|name| self.is_wanted(name))
                {
                    let evidence = Evidence { origin, file: Some(name.clone()), line: Some(*line), quote };
                    self.cases.push(Case::new(CaseBody::UserTest { test: id.clone() }, None, evidence));
                }
            }
        }
        self.apply_confirmations();
    }

    /// Runs and judges the new cases as a part of the last round.
    pub(super) fn adopt_cases(&mut self, cases: Vec<Case>) -> Result<(), Error> {
        if cases.is_empty() {
            return Ok(());
        }
        let (first_new, original) = (self.cases.len(), self.runner.project.source.text());
        self.cases.extend(cases);
        let text = self.current.module.text.clone();
        let mut checked = self.check(if self.was_invalid { &text } else { original })?;
        std::mem::swap(&mut self.current, &mut checked);
        self.note_as_submitted(first_new);
        if self.current.module.text != text {
            self.current = checked;
            self.current = self.check(&text)?;
        }
        self.unrepaired.clear();
        let last = self.report.rounds.pop();
        self.diagnose(last.map_or(0, |round| round.repairs as usize))
    }

    fn apply_confirmations(&mut self) {
        for answer in self.request.answers.iter().filter(|answer| answer.reply == Reply::Confirm) {
            let Subject::Case { id } = &answer.subject else { continue };
            self.cases.iter_mut().filter(|case| case.has_id(id)).for_each(|case| case.confirmed = true);
        }
    }

    /// A file that Python refuses fails every case. pytest lists the given ones against an empty program.
    pub(super) fn list_cases_without_running(&mut self) -> Result<(), Error> {
        if !self.runner.project.user_tests.files.is_empty() {
            let collected = self.runner.run_tests(&self.runner.prepare("", &[]), &[], &|_, _| ())?.collected;
            self.current.test_results.collected = collected;
            self.adopt_given_tests();
        }
        self.submitted = self.cases.iter().map(|case| (case.id.clone(), refused_result())).collect();
        self.add_refused_round();
        Ok(())
    }
}

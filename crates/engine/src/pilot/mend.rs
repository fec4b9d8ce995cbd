//! The fourth rung: what Python itself rules out. These repairs need no cases.

use super::{Checked, Pilot};
use crate::diagnose::CaseVerdict;
use crate::repair::{Finding, findings, mend_syntax};
use crate::source::EncodingFault;
use lazy_regex::regex;
use testpilot_python::{Index, Module, spliced};
use testpilot_report::{CaseKind, CaseReport, Diagnosis, Error, Evidence, Origin, Outcome, Step, Verdict};

/// Mending one mistake can bring another to light, as with `raw_input` and then its use as a number.
const MAX_PASSES: usize = 6;

impl Pilot<'_> {
    /// Whether the program compiles afterwards.
    pub(super) fn mend_syntax(&mut self) -> Result<bool, Error> {
        let project = self.runner.project;
        let texts: Vec<_> =
            [project.source.text()].into_iter().chain(project.siblings.values().map(String::as_str)).collect();
        let mut faults = self.runner.syntax(&texts)?.into_iter();
        let own = faults.next().flatten();
        self.was_invalid = own.is_some();
        let idea = "Python cannot make sense of this line. Check its brackets, quotes, colon and indentation.";
        let mut compiles = self.mend_encoding();
        for ((file, text), fault) in project.siblings.iter().zip(faults) {
            if let Some((line, message)) = mend_syntax(&self.runner, text, fault, false, false)?.stuck {
                self.blame_by_python(Some(file), line, format!("{message} That is in {file}."), idea, false);
                compiles = false;
            }
        }
        if own.is_none() {
            return Ok(compiles);
        }
        let written = super::written::written_cases(
            project,
            &Index::new(&self.current.module),
            &Vec::new(),
            self.request,
            self.runner.cancel,
        )?;
        let has_cases = !written.cases.is_empty() || !project.user_tests.files.is_empty();
        let mended = mend_syntax(&self.runner, project.source.text(), own, has_cases, self.may_repair())?;
        for (line, message) in mended.mends {
            self.blame_by_python(None, line, message, idea, true);
        }
        self.current = Checked::unrun(&self.runner, &mended.text, &[]);
        if let Some((line, message)) = mended.stuck {
            self.blame_by_python(None, line, message, idea, false);
            compiles = false;
        }
        Ok(compiles)
    }

    /// Saving a fix as UTF-8 is the whole repair. Returns whether the program's own modules can be imported.
    fn mend_encoding(&mut self) -> bool {
        let project = self.runner.project;
        let idea = "Python has to be able to read the file. Look at the encoding that your editor saves it in.";
        for (file, fault) in &project.misencoded {
            let message = format!("Python cannot import {file}: {}. Save it as UTF-8.", encoding_in_words(fault));
            self.blame_by_python(Some(file), fault.line, message, idea, false);
        }
        if let Some(fault) = project.source.encoding_fault() {
            self.was_invalid = true;
            let message = format!("Python refuses to start this file: {}. Save it as UTF-8.", encoding_in_words(fault));
            self.blame_by_python(None, fault.line, message, idea, self.may_repair());
        }
        project.misencoded.is_empty()
    }

    fn wanted_findings(&self, module: &Module) -> Vec<Finding> {
        let index = Index::new(module);
        // A call that Python refuses reaches none of the program, so its case is only doubted.
        let failed =
            self.judgement.positions(|it| matches!(it, CaseVerdict::CodeWrong | CaseVerdict::Unclear(_))).into_iter();
        let trusted = failed.filter(|at| self.cases[*at].is_evidence() && !self.cases[*at].guessed);
        let ran = trusted.filter_map(|at| self.current.test_results.results.get(&self.cases[at].node_id(at)));
        let crashes: Vec<_> = ran.filter_map(|ran| Some(ran.details.error.as_ref()?.message.as_str())).collect();
        let mut all = findings(&index, &crashes);
        let own_modules = &self.runner.project.siblings;
        all.retain(|it| {
            !own_modules.keys().any(|file| it.message.contains(&format!("imports `{}`", file.trim_end_matches(".py"))))
        });
        // Nothing can reach a private function that nothing names.
        let is_dead = |name: &str| name.starts_with('_') && !name.contains('.') && !index.mentions(&[name]);
        let is_tested = |name: &str| self.cases.iter().any(|case| case.is_user_test() || case.title().contains(name));
        all.retain(|it| !index.function_at(it.line).is_some_and(|name| is_dead(name) && !is_tested(name)));
        all.retain(|it| {
            self.request.function.is_none() || index.function_at(it.line).is_some_and(|name| self.is_wanted(name))
        });
        all
    }

    /// A case can get further after a mend, and then show the next mistake.
    pub(super) fn mend_certain_mistakes(&mut self) -> Result<(), Error> {
        while self.mend_findings()? {}
        Ok(())
    }

    /// Whether it changed the program.
    fn mend_findings(&mut self) -> Result<bool, Error> {
        let is_allowed = |it: &Finding| {
            !it.repair.is_empty()
                && it.repair.iter().all(|(_, new)| {
                    !new.contains("import ")
                        || testpilot_python::words(new)
                            .skip(1)
                            .all(|word| word == "import" || !self.forbidden_names().contains(word))
                })
        };
        let (mut text, mut mended) = (self.current.module.text.clone(), Vec::new());
        for _ in 0..MAX_PASSES {
            let found: Vec<_> = self
                .wanted_findings(&Module::new(text.as_str()))
                .into_iter()
                .filter(|it| self.may_repair() && is_allowed(it))
                .collect();
            if found.is_empty() {
                break;
            }
            let lines = crate::source::LineMap::new(self.runner.project.source.text(), &text);
            let mut splices: Vec<_> = found.iter().flat_map(|it| it.repair.clone()).collect();
            splices.dedup();
            mended.extend(
                found.into_iter().map(|it| (lines.original(it.line), renumbered(&it.message, &lines), it.idea)),
            );
            text = spliced(&text, &splices);
        }
        if mended.is_empty() || !Module::new(text.as_str()).is_valid() {
            return Ok(false);
        }
        self.step(Step::Confirm);
        let checked = self.check(&text)?;
        if !self.keeps_passing_cases(&checked) {
            return Ok(false);
        }
        self.current = checked;
        let count = mended.len();
        mended.into_iter().for_each(|(line, message, idea)| self.blame_by_python(None, line, message, idea, true));
        self.diagnose(count)?;
        Ok(true)
    }

    /// What is left once the cases have had their say. A line that a failing case stops on has its own diagnosis.
    pub(super) fn report_certain_mistakes(&mut self) {
        let explained: Vec<_> = self.with_scene(|view| {
            self.judgement
                .positions(|it| *it == CaseVerdict::CodeWrong)
                .into_iter()
                .filter_map(|at| Some(view.failure(at).place?.1))
                .collect()
        });
        for finding in self.wanted_findings(&self.current.module) {
            let (line, message) =
                (self.current.lines.original(finding.line), renumbered(&finding.message, &self.current.lines));
            if explained.contains(&line) {
                continue;
            }
            if finding.always_runs || !finding.repair.is_empty() {
                self.blame_by_python(None, line, message, finding.idea, false);
            } else {
                let message =
                    format!("{message} No case reaches that line, but the program will crash if anything does.");
                self.report.diagnoses.push(Diagnosis::new(Verdict::Unclear, message, Some(line)));
            }
        }
    }

    pub(super) fn blame_by_python(
        &mut self,
        file: Option<&String>,
        line: u32,
        message: String,
        idea: &str,
        fixed: bool,
    ) {
        let project = self.runner.project;
        let text = file.and_then(|file| project.text_of(file)).unwrap_or(project.source.text());
        let quote = text.lines().nth(line as usize - 1).unwrap_or_default().trim().chars().take(200).collect();
        let evidence = Evidence {
            origin: Origin::Python,
            file: Some(file.unwrap_or(&project.name).clone()),
            line: Some(line),
            quote,
        };
        let id = format!("python-line-{line}");
        let after = if fixed { Outcome::Passed } else { Outcome::Failed };
        match self.report.cases.iter_mut().find(|case| case.id == id) {
            Some(case) => case.after = after,
            None => self.report.cases.push(CaseReport {
                id: id.clone(),
                title: format!("Python accepts line {line}").into(),
                target: None,
                kind: CaseKind::Normal,
                expected: None,
                actual: None,
                source: evidence.clone(),
                before: Outcome::Failed,
                after,
            }),
        }
        let support = fixed.then(|| "Python refuses the line as it was, and accepts it now.".to_owned());
        let diagnosis = Diagnosis::new(Verdict::Code, message, Some(line));
        self.report.diagnoses.push(Diagnosis {
            file: file.cloned(),
            idea: Some(idea.to_owned().into()),
            evidence: vec![evidence],
            cases: vec![id],
            fixed,
            support: support.map(Into::into),
            ..diagnosis
        });
    }
}

fn encoding_in_words(fault: &EncodingFault) -> String {
    let found = fault.found;
    match &fault.declared {
        Some(declared) => format!("its coding line says {declared}, but it seems to be saved as {found}"),
        None => format!("it seems to be saved as {found}, and Python expects UTF-8"),
    }
}

/// An import added above moves every line, and the user knows them by their old numbers.
fn renumbered(message: &str, lines: &crate::source::LineMap) -> String {
    let renumber = |it: &regex::Captures| format!("{} {}", &it[1], lines.original(it[2].parse().unwrap_or(1)));
    regex!(r"\b([Ll]ine) (\d+)").replace_all(message, renumber).into_owned()
}

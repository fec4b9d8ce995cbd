//! Asks a model for the repairs that the search could not find, and holds them to the same gate and challenge.

use std::collections::{BTreeSet, HashSet};

use serde_json::{Value as Json, json};

use super::goals::{calls, groups, scopes};
use super::model_cases::Examined;
use super::{Checked, Pilot};
use crate::diagnose::{CaseVerdict, RunView, shown, target_in_words};
use crate::model::{Assistant, Patch, Rules, adds_equality_test};
use crate::repair::Search;
use crate::runner::{CASE_FUEL, CandidateRunner, EvaluateOptions};
use crate::source::changes_between;
use testpilot_python::{Index, Value};
use testpilot_report::{CaseKind, Diagnosis, Error, Note, Origin, Outcome, Step, Subject, Verdict};

const ATTEMPTS: u32 = 3;
const MAX_FAILURES_SHOWN: usize = 3;

impl Pilot<'_> {
    pub(super) fn ask_for_patches(&mut self, assistant: &mut Assistant, examined: &[Examined]) -> Result<(), Error> {
        let (mut asked, mut still_broken) = (HashSet::new(), BTreeSet::new());
        while let Some(group) = self.with_scene(|view| {
            groups(view, &self.judgement.accusing()).into_iter().find(|group| asked.insert(view.target(group[0])))
        }) {
            let (target, reached) =
                self.with_scene(|view| (view.target(group[0]), scopes(view, &group, &view.project.name)));
            let own = examined.iter().find(|it| it.task.function == target);
            // An example that may be mistyped is worth a patch only if the witnesses pass it.
            let is_certain = group.iter().any(|at| self.judgement.standings[*at] == CaseVerdict::CodeWrong)
                || own.is_some_and(|it| !it.witnesses.is_empty());
            let found = self.unrepaired.get(&group[0]);
            let is_spoken_for = found.is_some_and(|it| it.elsewhere.is_some() || it.question.is_some());
            if !is_certain || is_spoken_for || !reached.is_disjoint(&still_broken) || !self.may_repair() {
                still_broken.extend(target);
                continue;
            }
            let specification = own.map(|it| &it.task.specification.text);
            let specification = specification.or(self.runner.project.spec.as_ref().map(|it| &it.text));
            if self.patch_group(assistant, &group, specification.map_or("", String::as_str))? {
                self.unrepaired.clear();
                while self.repair_round()? {}
            } else {
                still_broken.extend(target);
            }
        }
        Ok(())
    }

    fn patch_group(&mut self, assistant: &mut Assistant, group: &[usize], specification: &str) -> Result<bool, Error> {
        let (rules, target) = self.with_scene(|view| (self.rules(view, group, specification), view.target(group[0])));
        let title = target_in_words(target.as_deref());
        let code: String = rules.lines.iter().map(|n| format!("{n}|{}\n", self.current.module.line(*n))).collect();
        let failures: Vec<_> = self.with_scene(|view| {
            let describe = |at: &usize| {
                let failure = view.failure(*at);
                json!({"input": failure.input, "expected": failure.expected, "problem": failure.sentence})
            };
            group.iter().take(MAX_FAILURES_SHOWN).map(describe).collect()
        });
        let mut refused: Vec<Json> = Vec::new();
        for _ in 0..ATTEMPTS.min(self.request.max_rounds) {
            let request =
                json!({"specification": specification, "code": code, "failures": failures, "refused": refused});
            let Some(patch) = assistant.patch(&title, &request)? else { break };
            self.candidates.set(self.candidates.get() + 1);
            match self.with_scene(|view| self.try_patch(view, group, &patch, &rules))? {
                Ok((checked, diagnosis)) => {
                    self.step(Step::Confirm);
                    self.current = checked;
                    self.report.diagnoses.push(diagnosis);
                    return self.diagnose(1).map(|()| true);
                }
                Err(reason) => refused.push(json!({"edits": patch.edits, "because": reason})),
            }
            assistant.tally.refused_patches += 1;
        }
        if let Some(reason) = refused.last().and_then(|it| it["because"].as_str()) {
            let message =
                format!("No patch from the model for {title} was accepted. The last was refused because {reason}.");
            self.report.notes.push(Note::new(message, None));
        }
        Ok(false)
    }

    fn rules(&self, view: &RunView, group: &[usize], specification: &str) -> Rules {
        let (index, reached) = (view.index, scopes(view, group, &view.project.name));
        let all = 1..=index.module.text.lines().count() as u32;
        let lines = all.filter(|line| {
            let is_def = |name: &String| {
                let def = index.scope_named(name).and_then(|scope| index.scopes[scope].function);
                def.is_some_and(|def| index.module.lines_of(def).contains(line))
            };
            reached.contains("") || reached.iter().any(is_def)
        });
        let examples = self.cases.iter().filter(|case| case.evidence.origin != Origin::Model);
        let examples: HashSet<_> = examples.flat_map(|case| case.evidence.quote.lines()).map(str::trim).collect();
        let prose: Vec<_> = specification.lines().filter(|line| !examples.contains(line.trim())).collect();
        let is_only_in_tests = |value: &Value| {
            let text = regex::escape(&if let Value::Str(text) = value { text.clone() } else { value.to_string() });
            let whole = regex::Regex::new(&format!(r"(?:^|[^0-9A-Za-z]){text}(?:$|[^0-9A-Za-z])"));
            !whole.is_ok_and(|it| prose.iter().any(|line| it.is_match(line)))
        };
        let readings =
            |text: &str| Value::parse(text).into_iter().chain([Value::Str(text.to_owned())]).collect::<Vec<_>>();
        let (mut inputs, mut results) = (Vec::new(), Vec::new());
        for at in group {
            inputs.extend(calls(view, *at).into_iter().flat_map(|(_, arguments)| arguments));
            if let Some(Subject::Script { stdin }) = self.cases[*at].subject() {
                inputs.extend(stdin.lines().flat_map(readings));
            }
            results.extend(view.failure(*at).expected.iter().flat_map(|it| readings(it)));
        }
        inputs.retain(is_only_in_tests);
        results.retain(is_only_in_tests);
        Rules { lines: lines.collect(), forbidden: self.clues_in_prose(view, &reached).forbidden, inputs, results }
    }

    /// The inner error is the reason to refuse it.
    fn try_patch(
        &self,
        view: &RunView,
        group: &[usize],
        patch: &Patch,
        rules: &Rules,
    ) -> Result<Result<(Checked, Diagnosis), String>, Error> {
        let patched = match patch.apply(view.index, rules) {
            Ok(patched) => patched,
            Err(reason) => return Ok(Err(reason)),
        };
        if let Some(fault) = self.runner.syntax_error(&patched.text)? {
            return Ok(Err(format!("it does not parse: {}", fault.message)));
        }
        let checked = self.check(&patched.text)?;
        let after = RunView { index: &Index::new(&patched), test_results: &checked.test_results, ..*view };
        let passing = self.judgement.positions(|it| *it == CaseVerdict::Passed);
        let fails = |at: &&usize| after.ran(**at).is_none_or(|ran| ran.outcome() != Outcome::Passed);
        if let Some(at) = group.iter().chain(&passing).find(fails) {
            let (input, actual) = (shown(&self.cases[*at].title()), shown(&after.failure(*at).actual));
            return Ok(Err(format!("with it {input} fails: the result is {actual}")));
        }

        let (file, text, sandbox_input) = (&view.project.name, &self.current.module.text, &self.current.sandbox_input);
        let goal = self.goal(view, group, file, &self.clues_in_prose(view, &scopes(view, group, file)));
        let candidate_runner = CandidateRunner::new(&self.runner, sandbox_input, 1);
        let search = Search {
            runner: &self.runner,
            sandbox_input,
            candidate_runner: &candidate_runner,
            file,
            text,
            on_tried: &|_| (),
        };
        if !search.survives_challenge(&goal, &patched.text)? {
            return Ok(Err("on similar inputs it crashes, never ends, ignores its input or leaves code unused".into()));
        }
        // A fault that shows on an everyday input shows on some others too.
        if adds_equality_test(view.index, after.index)
            && group.iter().any(|at| self.cases[*at].kind() == CaseKind::Normal)
        {
            let mut fresh = goal.inputs.clone();
            fresh.retain(|input| self.cases.iter().all(|case| case.subject().as_ref() != Some(input)));
            let results = |sandbox_input| {
                let how = EvaluateOptions { fuel: CASE_FUEL / 100, lines: false, details: false };
                let probed = self.runner.evaluate(sandbox_input, &fresh, how)?;
                Ok::<Vec<_>, Error>(probed.iter().map(|it| it.result()).collect())
            };
            if !fresh.is_empty() && results(sandbox_input)? == results(&checked.sandbox_input)? {
                return Ok(Err("it changes the result for the tests' inputs and for no others".into()));
            }
        }

        let line = changes_between(text, &patched.text).first().map(|change| (view.original_line)(change.line));
        let mistake = patch.mistake.as_ref().map_or(String::new(), |it| format!(" In the model's words: {it}"));
        let support = format!(
            "A model wrote this repair. It passes every case that reaches it, and adds no crash on {} similar inputs.",
            goal.inputs.len()
        );
        let diagnosis = view.diagnosis(Verdict::Code, view.failure(group[0]).sentence + &mistake, group);
        Ok(Ok((checked, Diagnosis { line, file: None, fixed: true, support: Some(support.into()), ..diagnosis })))
    }
}

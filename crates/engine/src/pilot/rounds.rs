//! One round of repair: a search for each blamed function, then one run under pytest to confirm them all.

use std::collections::BTreeSet;

use super::goals::{groups, scopes, suspects};
use super::{Checked, Pilot};
use crate::diagnosis::{Scene, Standing, shown};
use crate::lab::Trials;
use crate::python::{Index, Module, Value};
use crate::repair::{Goal, Repair, Search, Searched};
use crate::source::{apply_changes, changes_between, unified_diff};
use crate::{Change, Choice, Diagnosis, Event, Outcome, Problem, Question, Reply, Rival, Step, Subject, Verdict};

/// What a search found, when that was not a repair to the program.
#[derive(Clone, Default)]
pub struct Unrepaired {
    /// The scopes that were searched. The search is repeated only after one of them changes.
    scopes: BTreeSet<String>,
    /// A repair in a module that the program imports.
    pub elsewhere: Option<Diagnosis>,
    pub question: Option<Question>,
}

struct Proposal {
    group: Vec<usize>,
    changes: Vec<Change>,
    diagnoses: Vec<Diagnosis>,
    scopes: BTreeSet<String>,
}

#[expect(clippy::large_enum_variant, reason = "there is one at a time")]
enum Found {
    Repair(Proposal),
    Nothing(Unrepaired),
}

impl Pilot<'_> {
    /// Whether another round could help.
    pub(super) fn repair_round(&mut self) -> Result<bool, Problem> {
        let open = self.with_scene(|scene| groups(scene, &self.judgement.accusing()));
        if open.iter().all(|group| self.unrepaired.contains_key(&group[0])) {
            return Ok(false);
        }
        if !self.may_repair() {
            self.out_of_rounds = true;
            return Ok(false);
        }
        self.step(Step::Repair);
        let (mut proposals, mut failures) = (Vec::new(), Vec::new());
        let searched = self.with_scene(|scene| self.search_groups(scene, &open, &mut proposals, &mut failures));
        self.unrepaired.extend(failures);
        searched?;
        if proposals.is_empty() {
            return Ok(false);
        }
        self.step(Step::Confirm);
        if !self.confirm(&proposals)? {
            // One of them breaks something. The next round tries the others again.
            let first = &proposals[..1];
            if proposals.len() == 1 || !self.confirm(first)? {
                self.unrepaired
                    .insert(first[0].group[0], Unrepaired { scopes: first[0].scopes.clone(), ..Unrepaired::default() });
            }
        }
        Ok(true)
    }

    fn search_groups(
        &self,
        scene: &Scene,
        open: &[Vec<usize>],
        proposals: &mut Vec<Proposal>,
        failures: &mut Vec<(usize, Unrepaired)>,
    ) -> Result<(), Problem> {
        // Every candidate loads the rendered tests anew, so only those that a search can need are rendered.
        let needed: BTreeSet<_> =
            open.iter().flat_map(|group| [group.clone(), self.neighbours(scene, group)].concat()).collect();
        let bench = self.lab.bench_with(&self.current.module.text, &self.cases, &|at| needed.contains(&at));
        let trials = Trials::new(&self.lab, &bench, self.request.threads);
        let mut still_broken = BTreeSet::new();
        for group in open {
            let (reached, target) = (scopes(scene, group, &scene.project.name), scene.target(group[0]));
            // A caller waits for the repair of what it calls, and is never bent to make up for it.
            let waits = proposals.iter().any(|it| !it.scopes.is_disjoint(&reached));
            if !waits && !self.unrepaired.contains_key(&group[0]) {
                let found = if reached.is_disjoint(&still_broken) {
                    self.search_group(scene, &trials, group)?
                } else {
                    Found::Nothing(Unrepaired { scopes: reached, ..Unrepaired::default() })
                };
                match found {
                    Found::Repair(proposal) => {
                        proposals.push(proposal);
                        continue;
                    }
                    Found::Nothing(unrepaired) => failures.push((group[0], unrepaired)),
                }
            }
            still_broken.extend(target.filter(|_| !waits && self.judgement.standings[group[0]] == Standing::Blamed));
        }
        Ok(())
    }

    fn search_group(&self, scene: &Scene, trials: &Trials, group: &[usize]) -> Result<Found, Problem> {
        let project = self.lab.project;
        let own_scopes = scopes(scene, group, &project.name);
        let prose = self.clues_in_prose(scene, &own_scopes);
        let on_tried = |count: usize| {
            self.candidates.set(self.candidates.get() + count as u32);
            (self.progress)(Event::Tried { candidates: self.candidates.get() });
        };
        let search = |file: &str, text: &str| {
            let goal = self.goal(scene, group, file, &prose);
            let search = Search { lab: &self.lab, bench: &self.current.bench, trials, file, text, on_tried: &on_tried };
            Ok::<_, Problem>((search.run(&goal)?, goal))
        };
        let mut unrepaired = Unrepaired { scopes: own_scopes.clone(), ..Unrepaired::default() };
        let mut cost_elsewhere = i32::MAX;
        for (file, text) in project.siblings.iter().filter(|(file, _)| !scopes(scene, group, file).is_empty()) {
            if let (Searched::Repaired(judged), goal) = search(file, text)?
                && judged.repair.cost < cost_elsewhere
            {
                let (step, correction) = (&judged.repair.steps[0], Some(unified_diff(file, text, &judged.repair.text)));
                let message =
                    format!("The bug is in {file}, which TestPilot does not change. {}", step.edit.explain(step.line));
                let diagnosis = scene.diagnosis(Verdict::Code, message, group);
                let (idea, support) =
                    (Some(step.edit.kind.idea.to_owned()), Some(support(&goal, judged.fresh_inputs())));
                unrepaired.elsewhere = Some(Diagnosis {
                    file: Some(file.clone()),
                    line: Some(step.line),
                    idea,
                    support,
                    correction,
                    ..diagnosis
                });
                cost_elsewhere = judged.repair.cost;
            }
        }
        let text = &self.current.module.text;
        match search(&project.name, text)? {
            (Searched::Repaired(judged), goal) if judged.repair.cost < cost_elsewhere => {
                let diagnoses = explain_repair(scene, group, &judged.repair, &support(&goal, judged.fresh_inputs()));
                let module = Module::new(judged.repair.text.as_str());
                let scopes = self.functions_edited_in(&Index::new(&module)).into_iter().collect();
                return Ok(Found::Repair(Proposal {
                    group: group.to_vec(),
                    changes: changes_between(text, &module.text),
                    diagnoses,
                    scopes,
                }));
            }
            (Searched::Undecided(standoff), _) if unrepaired.elsewhere.is_none() => {
                unrepaired.question =
                    Some(self.which_repair(scene.target(group[0]), standoff.subject, &standoff.rivals));
            }
            _ => {}
        }
        Ok(Found::Nothing(unrepaired))
    }

    /// Adopts the proposals if, together and in a fresh instance, they win their cases and lose none.
    fn confirm(&mut self, proposals: &[Proposal]) -> Result<bool, Problem> {
        let mut changes: Vec<_> = proposals.iter().flat_map(|it| it.changes.clone()).collect();
        changes.sort_by_key(|change| change.line);
        if changes.windows(2).any(|pair| pair[0].line + pair[0].removed.len() as u32 > pair[1].line) {
            return Ok(false);
        }
        let checked = self.check(&apply_changes(&self.current.module.text, &changes))?;
        if !self.keeps_passing_cases(&checked)
            || !proposals.iter().flat_map(|it| &it.group).all(|at| self.passes(&checked, *at))
        {
            return Ok(false);
        }
        self.current = checked;
        self.unrepaired.retain(|_, earlier| proposals.iter().all(|it| it.scopes.is_disjoint(&earlier.scopes)));
        let before = self.report.diagnoses.len();
        self.report.diagnoses.extend(proposals.iter().flat_map(|it| it.diagnoses.clone()));
        self.diagnose(self.report.diagnoses.len() - before)?;
        Ok(true)
    }

    fn passes(&self, checked: &Checked, position: usize) -> bool {
        checked
            .suite
            .results
            .get(&self.cases[position].node_id(position))
            .is_some_and(|ran| ran.outcome() == Outcome::Passed)
    }

    pub(super) fn keeps_passing_cases(&self, checked: &Checked) -> bool {
        self.judgement.positions(|it| *it == Standing::Agrees).into_iter().all(|at| self.passes(checked, at))
    }

    fn which_repair(&self, function: Option<String>, subject: Subject, rivals: &[(Repair, String)]) -> Question {
        let project = self.lab.project;
        let (about, is_script) = match &subject {
            Subject::Script { stdin } => (format!("should the program print for {}", shown(stdin.trim_end())), true),
            Subject::Call { call } | Subject::Case { id: call } => (format!("should {} give", shown(call)), false),
            Subject::Purpose { .. } => ("should it do".to_owned(), false),
        };
        let choice = |(_, result): &(Repair, String)| {
            let reply = match (result.strip_prefix("raises "), Value::parse(result)) {
                _ if is_script => Reply::Print { output: result.clone() },
                (Some(exception), _) => Reply::Raise { exception: exception.to_owned() },
                (_, Some(_)) => Reply::Return { value: result.clone() },
                _ => Reply::Print { output: result.clone() },
            };
            Choice { label: shown(result), reply }
        };
        let rival = |(repair, result): &(Repair, String)| Rival {
            diff: unified_diff(&project.name, project.source.text(), &repair.text),
            result: result.clone(),
        };
        Question {
            text: format!("More than one small repair fits all the examples. What {about}?"),
            line: Some(self.current.lines.original(rivals[0].0.steps[0].line)),
            choices: rivals.iter().map(choice).collect(),
            rivals: rivals.iter().map(rival).collect(),
            function,
            subject,
        }
    }

    /// One diagnosis for each function that is still blamed.
    pub(super) fn explain_unrepaired(&self, scene: &Scene) -> (Vec<Diagnosis>, Vec<Question>) {
        let (mut diagnoses, mut questions) = (Vec::new(), Vec::new());
        for all in groups(scene, &self.judgement.accusing()) {
            let found = self.unrepaired.get(&all[0]).cloned().unwrap_or_default();
            let mut group = all.clone();
            group.retain(|at| self.judgement.standings[*at] == Standing::Blamed);
            questions.extend(found.question.clone());
            if let Some(elsewhere) = found.elsewhere {
                diagnoses.push(elsewhere);
            } else if !group.is_empty() {
                group.sort_by_key(|at| scene.failure(*at).input.len());
                let failure = scene.failure(group[0]);
                let line = suspects(scene, &group, &self.neighbours(scene, &group), &scene.project.name)
                    .best_line(scene.index)
                    .map(scene.original_line);
                let look = line
                    .filter(|_| failure.place.is_none())
                    .map_or(String::new(), |line| format!(" Start by looking at line {line}."));
                let why = match (&found.question, self.unrepaired.contains_key(&all[0])) {
                    (Some(_), _) => " There is more than one way to repair it.",
                    (None, true) => " I found no small repair that the examples are enough to support.",
                    (None, false) => "",
                };
                let diagnosis = scene.diagnosis(Verdict::Code, format!("{}{why}{look}", failure.sentence), &group);
                let idea = Some(
                    "Follow this input through the code by hand, and write down each variable as it changes."
                        .to_owned(),
                );
                diagnoses.push(Diagnosis {
                    line: if failure.place.is_some() { diagnosis.line } else { line.or(diagnosis.line) },
                    idea,
                    ..diagnosis
                });
            }
        }
        (diagnoses, questions)
    }
}

fn explain_repair(scene: &Scene, group: &[usize], repair: &Repair, support: &str) -> Vec<Diagnosis> {
    let mut group = group.to_vec();
    group.sort_by_key(|at| scene.failure(*at).input.len());
    let failure = scene.failure(group[0]);
    let explain = |(at, step): (usize, &crate::repair::Step)| {
        let line = (scene.original_line)(step.line);
        let symptom = failure
            .sentence
            .split_once(". ")
            .filter(|_| at == 0 && failure.limit.is_some())
            .map_or(String::new(), |(_, why)| format!("{why} "));
        let diagnosis = scene.diagnosis(Verdict::Code, symptom + &step.edit.explain(line), &group);
        let function = scene.index.function_at(step.line).map(str::to_owned).or(diagnosis.function.clone());
        Diagnosis {
            line: Some(line),
            file: None,
            function,
            idea: Some(step.edit.kind.idea.to_owned()),
            fixed: true,
            support: Some(support.to_owned()),
            ..diagnosis
        }
    };
    repair.steps.iter().enumerate().map(explain).collect()
}

fn support(goal: &Goal, fresh_inputs: usize) -> String {
    let cases = match goal.failing.len() + goal.passing.len() {
        1 => "the only case".to_owned(),
        2 => "both cases".to_owned(),
        count => format!("{count} cases"),
    };
    let fresh =
        if fresh_inputs == 0 { String::new() } else { format!(", and adds no crash on {fresh_inputs} similar inputs") };
    format!("The repair passes {cases}{fresh}. Rules that are only written in prose were not checked.")
}

//! One round of repair: a search for each blamed function, then one run under pytest to confirm them all.

use std::collections::BTreeSet;

use super::goals::{groups, scopes};
use super::repair_words::{explain_repair, support};
use super::{Checked, Pilot};
use crate::diagnose::{CaseVerdict, RunView};
use crate::repair::{Search, Searched};
use crate::runner::CandidateRunner;
use crate::source::{apply_changes, changes_between, unified_diff};
use testpilot_python::{Index, Module};
use testpilot_report::{Change, Diagnosis, Error, Event, Outcome, Question, Step, Verdict};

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
    pub(super) fn repair_round(&mut self) -> Result<bool, Error> {
        let open = self.with_scene(|view| groups(view, &self.judgement.accusing()));
        if open.iter().all(|group| self.unrepaired.contains_key(&group[0])) {
            return Ok(false);
        }
        if !self.may_repair() {
            self.out_of_rounds = true;
            return Ok(false);
        }
        self.step(Step::Repair);
        let (mut proposals, mut failures) = (Vec::new(), Vec::new());
        let searched = self.with_scene(|view| self.search_groups(view, &open, &mut proposals, &mut failures));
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
        view: &RunView,
        open: &[Vec<usize>],
        proposals: &mut Vec<Proposal>,
        failures: &mut Vec<(usize, Unrepaired)>,
    ) -> Result<(), Error> {
        // Every candidate loads the rendered tests anew, so only those that a search can need are rendered.
        let needed: BTreeSet<_> =
            open.iter().flat_map(|group| [group.clone(), self.neighbours(view, group)].concat()).collect();
        let sandbox_input =
            self.runner.prepare_some(&self.current.module.text, &self.cases, &|at| needed.contains(&at));
        let candidate_runner = CandidateRunner::new(&self.runner, &sandbox_input, self.request.threads);
        let mut still_broken = BTreeSet::new();
        for group in open {
            let (reached, target) = (scopes(view, group, &view.project.name), view.target(group[0]));
            // A caller waits for the repair of what it calls, and is never bent to make up for it.
            let waits = proposals.iter().any(|it| !it.scopes.is_disjoint(&reached));
            if !waits && !self.unrepaired.contains_key(&group[0]) {
                let found = if reached.is_disjoint(&still_broken) {
                    self.search_group(view, &candidate_runner, group)?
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
            still_broken
                .extend(target.filter(|_| !waits && self.judgement.standings[group[0]] == CaseVerdict::CodeWrong));
        }
        Ok(())
    }

    fn search_group(
        &self,
        view: &RunView,
        candidate_runner: &CandidateRunner,
        group: &[usize],
    ) -> Result<Found, Error> {
        let project = self.runner.project;
        let own_scopes = scopes(view, group, &project.name);
        let prose = self.clues_in_prose(view, &own_scopes);
        let on_tried = |count: usize| {
            self.candidates.set(self.candidates.get() + count as u32);
            (self.progress)(Event::Tried { candidates: self.candidates.get() });
        };
        let search = |file: &str, text: &str| {
            let goal = self.goal(view, group, file, &prose);
            let search = Search {
                runner: &self.runner,
                sandbox_input: &self.current.sandbox_input,
                candidate_runner,
                file,
                text,
                on_tried: &on_tried,
            };
            Ok::<_, Error>((search.run(&goal)?, goal))
        };
        let mut unrepaired = Unrepaired { scopes: own_scopes.clone(), ..Unrepaired::default() };
        let mut cost_elsewhere = i32::MAX;
        for (file, text) in project.siblings.iter().filter(|(file, _)| !scopes(view, group, file).is_empty()) {
            if let (Searched::Repaired(judged), goal) = search(file, text)?
                && judged.repair.cost < cost_elsewhere
            {
                let (step, correction) = (&judged.repair.steps[0], Some(unified_diff(file, text, &judged.repair.text)));
                let message =
                    format!("The bug is in {file}, which TestPilot does not change. {}", step.edit.explain(step.line));
                let diagnosis = view.diagnosis(Verdict::Code, message, group);
                let (idea, support) =
                    (Some(step.edit.kind.idea.to_owned()), Some(support(&goal, judged.fresh_inputs())));
                unrepaired.elsewhere = Some(Diagnosis {
                    file: Some(file.clone()),
                    line: Some(step.line),
                    idea: idea.map(Into::into),
                    support: support.map(Into::into),
                    correction,
                    ..diagnosis
                });
                cost_elsewhere = judged.repair.cost;
            }
        }
        let text = &self.current.module.text;
        match search(&project.name, text)? {
            (Searched::Repaired(judged), goal) if judged.repair.cost < cost_elsewhere => {
                let diagnoses = explain_repair(view, group, &judged.repair, &support(&goal, judged.fresh_inputs()));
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
                    Some(self.which_repair(view.target(group[0]), standoff.subject, &standoff.rivals));
            }
            _ => {}
        }
        Ok(Found::Nothing(unrepaired))
    }

    /// Adopts the proposals if, together and in a fresh instance, they win their cases and lose none.
    fn confirm(&mut self, proposals: &[Proposal]) -> Result<bool, Error> {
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
            .test_results
            .results
            .get(&self.cases[position].node_id(position))
            .is_some_and(|ran| ran.outcome() == Outcome::Passed)
    }

    pub(super) fn keeps_passing_cases(&self, checked: &Checked) -> bool {
        self.judgement.positions(|it| *it == CaseVerdict::Passed).into_iter().all(|at| self.passes(checked, at))
    }
}

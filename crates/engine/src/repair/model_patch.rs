//! Asks a model for a patch. Each refusal goes back to it, and so does an input on which its own solutions differ.

use std::collections::BTreeMap;

use serde_json::{Value as Json, json};
use testpilot_python::{Index, Module};
use testpilot_report::{Error, Message, msg};

use super::comparison::{Comparer, Consensus};
use super::gate::{Candidate, Decision, Proposer, decide};
use super::goal::Goal;
use super::hunks::{cases_needing_each, without_idle_hunks};
use super::patch::Patch;
use super::patch_request::{failures_to_mend, request, rules_for, view_of};
use super::steps::Repair;
use super::unwritten::explain_unwritten;
use super::variants::Base;
use crate::context::Context;
use crate::diagnose::CaseVerdict;
use crate::model::{CodeView, LineEdit, Rules, with_hunks, writes_a_body};
use crate::phrases::target_name;
use crate::snapshot::Snapshot;

const ATTEMPTS: u32 = 3;

#[derive(Default)]
pub struct Patched {
    /// The file that it changes, and the repair, which the gate has accepted.
    pub repair: Option<(String, Repair)>,
    /// Why there is none, if the model tried.
    pub refusal: Option<Message>,
}

struct Attempt {
    file: String,
    repair: Repair,
    /// On how many inputs the solutions differ from it, and the first of them in words.
    differences: usize,
    counterexample: Option<String>,
}

struct Asking<'a> {
    context: &'a Context<'a>,
    snapshot: &'a Snapshot<'a>,
    group: &'a [usize],
    views: BTreeMap<&'a str, CodeView<'a>>,
    rules: Rules,
    goal_for: &'a dyn Fn(&str) -> Goal,
}

pub fn ask_for_patch(
    context: &Context,
    snapshot: &Snapshot,
    group: &[usize],
    consensus: Option<&Consensus>,
    goal_for: &dyn Fn(&str) -> Goal,
) -> Result<Patched, Error> {
    let (run, project) = (&snapshot.run, context.project);
    let Some(assistant) = context.assistant.as_ref().filter(|_| is_worth_a_patch(snapshot, group, consensus)) else {
        return Ok(Patched::default());
    };
    let failures = failures_to_mend(snapshot, group);
    let rules = Rules {
        forbidden: goal_for(&project.name).edit_context.forbidden,
        ..rules_for(context, run, &failures, consensus)
    };
    if !rules.may_write && explain_unwritten(run, group, true).is_some() {
        return Ok(Patched::default());
    }
    let files = project.siblings.keys().chain([&project.name]);
    let modules: Vec<_> = files.map(|file| (file.as_str(), Module::new(run.program.text_of(project, file)))).collect();
    let views = modules.iter().map(|(file, module)| (*file, view_of(run, &failures, file, module))).collect();
    let mut request = request(snapshot, &failures, &views, &rules);
    let asking = Asking { context, snapshot, group, views, rules, goal_for };
    let target = target_name(run.target(group[0]).as_deref());

    let (mut best, mut earlier, mut refusal) = (None::<Attempt>, Vec::<Json>::new(), None);
    for _ in 0..ATTEMPTS.min(context.request.max_rounds) {
        request["earlier"] = json!(earlier);
        // With no edits, it stands by the code, or by its last patch.
        let Some(edits) = assistant.patch(&target, request.clone())?.filter(|edits| !edits.is_empty()) else { break };
        context.progress.add_candidates(1);
        let problem = match asking.attempt(&edits)? {
            Ok(attempt) if best.as_ref().is_some_and(|best| best.differences <= attempt.differences) => break,
            Ok(attempt) => best.insert(attempt).counterexample.clone(),
            Err(reason) => {
                tracing::debug!(why = ?reason.english(), "a model's patch is refused");
                assistant.tally.borrow_mut().refused_patches += 1;
                Some(format!("Refused, because {}.", refusal.insert(reason).english()))
            }
        };
        let Some(problem) = problem else { break };
        earlier.push(json!({"edits": edits, "problem": problem}));
    }
    let Some(Attempt { file, mut repair, .. }) = best else {
        return Ok(Patched {
            repair: None,
            refusal: refusal.map(|reason| msg!("note-no-patch-accepted", target, reason)),
        });
    };
    repair.needed_by = cases_needing_each(context, snapshot, &file, &repair)?;
    let repair = without_idle_hunks(context, snapshot, group, &goal_for(&file), repair)?;
    Ok(Patched { repair: Some((file, repair)), refusal: None })
}

/// An example that may be mistyped is worth one only if the model's solutions pass it.
fn is_worth_a_patch(snapshot: &Snapshot, group: &[usize], consensus: Option<&Consensus>) -> bool {
    let has_solutions = consensus.is_some_and(|it| !it.agreed.is_empty());
    group.iter().any(|at| match snapshot.verdicts[*at] {
        CaseVerdict::CodeWrong => true,
        CaseVerdict::CodeWrongIfRepairable(_) => has_solutions,
        _ => snapshot.run.cases[*at].is_only_a_models(),
    })
}

impl Asking<'_> {
    /// The inner error is why it is refused.
    fn attempt(&self, edits: &[LineEdit]) -> Result<Result<Attempt, Message>, Error> {
        let Self { context, snapshot, group, .. } = *self;
        let (file, repair) = match self.read(edits) {
            Ok(read) => read,
            Err(reason) => return Ok(Err(reason)),
        };
        let (goal, module) = ((self.goal_for)(file), self.views[file].module());
        let (mut differences, mut counterexample) = (0, None);
        if let Some(consensus) = &goal.consensus {
            let base = Base { file, module, is_program: file == context.project.name };
            let comparison =
                Comparer::new(context, &snapshot.run.sandbox_input, consensus).compare(&base, &repair.text)?;
            differences = comparison.differing.len();
            if let Some((at, result)) = comparison.differing.first().zip(comparison.first_result) {
                let (input, agreed) = &consensus.agreed[*at];
                counterexample = Some(format!(
                    "For the input {} it gives {:?}, but two independent solutions give {:?}. If the specification rules \
                     that input out, or your patch is right there, give no edits. Otherwise give the whole patch again.",
                    json!([input.writes(), vec![input.text().to_owned()]].concat().join("\n")),
                    result.message().english(),
                    agreed.message().english(),
                ));
            }
        }
        let proposer = Proposer::Model {
            goal: &goal,
            repair: &repair,
            matches_solutions: goal.consensus.is_some() && differences == 0,
        };
        let candidate =
            Candidate { patch: &Patch::between(file, &module.text, &repair.text), must_pass: group, proposer };
        Ok(match decide(context, snapshot, &candidate)? {
            Decision::Accept(_) => Ok(Attempt { file: file.to_owned(), repair, differences, counterexample }),
            Decision::Refuse(refusal) => Err(refusal.message()),
        })
    }

    fn read(&self, edits: &[LineEdit]) -> Result<(&str, Repair), Message> {
        let program = self.context.project.name.as_str();
        let file_of = |edit: &LineEdit| self.views.keys().copied().find(|file| *file == edit.file).unwrap_or(program);
        let file = file_of(&edits[0]);
        if edits.iter().any(|edit| file_of(edit) != file) {
            return Err(msg!("refusal-several-files"));
        }
        let (view, before) = (&self.views[file], Index::new(self.views[file].module()));
        let hunks = view.hunks(edits)?;
        let patched = Module::new(with_hunks(&before.module.text, &hunks));
        if let Some(reason) = self.rules.refusal(&before, &patched) {
            return Err(reason);
        }
        let is_written = writes_a_body(&before, &Index::new(&patched));
        Ok((file, Repair { is_written, ..Repair::of_hunks(&before.module.text, hunks) }))
    }
}

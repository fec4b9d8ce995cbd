//! Where the survey helps a model: it finds the inputs that the model's cases miss, and tries its properties.

use super::Pilot;
use super::model_cases::{Examined, model_case};
use crate::cases::Case;
use crate::coverage::Map;
use crate::diagnose::{RunView, shown};
use crate::input_search::{Effort, InputSearch, RunOutcome, search_inputs};
use crate::model::{Assistant, Property, Task};
use crate::runner::Evaluator;
use testpilot_report::{Error, Note, Reply, Subject};

const MAX_FURTHER_INPUTS: usize = 6;

impl Pilot<'_> {
    /// Asks what should happen on inputs that reach the uncovered branches. The model still sees none of the code.
    pub(super) fn examine_uncovered(
        &mut self,
        assistant: &mut Assistant,
        examined: &mut [Examined],
        cases: &mut Vec<Case>,
    ) -> Result<(), Error> {
        for earlier in examined.iter_mut().filter(|it| !it.witnesses.is_empty()) {
            let inputs = self.with_scene(|view| self.inputs_for_uncovered(view, &earlier.task))?;
            if !inputs.is_empty() {
                let (proposals, _) = assistant.cases(&earlier.task, &inputs)?;
                self.weigh_proposals(assistant, earlier, proposals, cases)?;
            }
        }
        Ok(())
    }

    fn inputs_for_uncovered(&self, view: &RunView, task: &Task) -> Result<Vec<String>, Error> {
        let (map, function) = (Map::new(view.index), task.function.as_deref());
        let shares = map.shares(function, &self.reach_of_evidence(view, &map));
        let is_open = [shares.lines, shares.branches].iter().any(|it| it.covered < it.total);
        let Some(search) = self.hunt_for(view, task).filter(|_| is_open && !self.cases_about(function).is_empty())
        else {
            return Ok(Vec::new());
        };
        let mut evaluator = Evaluator::new(&self.runner, &self.current.sandbox_input);
        let picks = search_inputs(view.index, &mut evaluator, &mut [search], Effort::MODERATE)?.remove(0);
        let useful = picks
            .into_iter()
            .filter(|it| it.adds_coverage && it.outcome < RunOutcome::Stuck && !self.is_covered(&it.subject));
        let text = |subject| match subject {
            Subject::Call { call: text } | Subject::Script { stdin: text } => Some(text),
            _ => None,
        };
        Ok(useful.filter_map(|it| text(it.subject)).take(MAX_FURTHER_INPUTS).collect())
    }

    fn hunt_for(&self, view: &RunView, task: &Task) -> Option<InputSearch> {
        let Some(name) = &task.function else { return self.hunt_in_script(view, &[]) };
        let function = view.index.functions().into_iter().rfind(|it| it.name == name)?;
        Some(Self::hunt_in(view, &function, &self.example_arguments(view)))
    }

    /// A counterexample is an invented input, so it raises a question, and only if the witnesses keep the property there.
    pub(super) fn try_properties(&mut self, examined: &[Examined]) -> Result<Vec<Case>, Error> {
        let mut doubts = Vec::new();
        for examined in examined {
            let own = self.cases_about(examined.task.function.as_deref());
            if self.any_accuses(&own) {
                continue;
            }
            for property in &examined.properties {
                let (note, doubt) = self.with_scene(|view| self.try_property(view, examined, property))?;
                self.report.notes.extend(note.map(|message| Note::new(message, None)));
                if let Some(doubt) = doubt {
                    doubts.push(doubt);
                    break;
                }
            }
        }
        Ok(doubts)
    }

    fn try_property(
        &self,
        view: &RunView,
        examined: &Examined,
        property: &Property,
    ) -> Result<(Option<String>, Option<Case>), Error> {
        let Some(search) = self.hunt_for(view, &examined.task) else { return Ok((None, None)) };
        let mut searches = [search.against(&property.condition)];
        let mut evaluator = Evaluator::new(&self.runner, &self.current.sandbox_input);
        let found = search_inputs(view.index, &mut evaluator, &mut searches, Effort::MODERATE)?.remove(0).pop();
        let stated = format!("A model says of {} that {}", examined.task.title(), shown(&property.condition));
        let Some(chosen) = found else {
            let held = searches[0].returned();
            return Ok((
                (held > 0).then(|| format!("{stated}. That held on all {held} inputs that gave a result.")),
                None,
            ));
        };
        let (claim, subject) = ([searches[0].subject(&chosen.input)], [chosen.subject]);
        let Some(call) = subject[0].call().filter(|_| !self.is_covered(&subject[0])) else {
            return Ok((None, None));
        };
        let message = format!("{stated}. The smallest input that I found against that is {}.", shown(call));
        if examined.witnesses.is_empty() {
            return Ok((Some(format!("{message} Nothing bears the model out.")), None));
        }
        let is_kept =
            self.consensus(&examined.witnesses, &claim)?.remove(0) == Some(Reply::Return { value: "True".into() });
        let theirs = self.consensus(&examined.witnesses, &subject)?.remove(0).filter(|_| is_kept);
        let case =
            theirs.and_then(|reply| model_case(&examined.task, &subject[0], &reply, Some(property.basis.clone())));
        Ok((case.is_some().then_some(message), case.map(|case| Case { guessed: true, ..case })))
    }
}

//! The texts that a search has reached, and the work that is left on them, the cheapest first.

use std::cell::OnceCell;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::rc::Rc;

use testpilot_edits::{Edit, Recording};
use testpilot_python::spliced;

use super::steps::{Repair, RepairStep};
use crate::program::Parsed;
use crate::runner::QuickOutcome;
use crate::source::LineMap;

/// A text that has been tried and may be worth editing further.
pub struct State {
    pub parsed: Parsed,
    pub steps: Vec<RepairStep>,
    pub cost: i32,
    /// Its cost, less the credit for the progress that it made.
    pub priority: f64,
    /// For each of the goal's tests.
    pub outcomes: Vec<QuickOutcome>,
    pub recording: OnceCell<Recording>,
}

/// One more edit of a state.
#[derive(Clone)]
pub struct Move {
    pub from: Rc<State>,
    pub edit: Edit,
}

pub enum Task {
    Try(Move),
    /// To queue all the edits of a text that was tried.
    Expand {
        tried: Move,
        outcomes: Vec<QuickOutcome>,
        priority: f64,
    },
    Synthesize(Rc<State>),
}

#[derive(Default)]
pub struct Frontier {
    /// Priorities in hundredths, each with its place in `tasks`, which breaks ties.
    order: BinaryHeap<Reverse<(i64, usize)>>,
    tasks: Vec<Option<Task>>,
}

impl Frontier {
    pub fn push(&mut self, priority: f64, task: Task) {
        self.order.push(Reverse(((priority * 100.0) as i64, self.tasks.len())));
        self.tasks.push(Some(task));
    }

    pub fn pop_up_to(&mut self, bound: f64) -> Option<Task> {
        let Reverse((priority, at)) = *self.order.peek()?;
        if priority as f64 > bound * 100.0 {
            return None;
        }
        self.order.pop();
        self.tasks[at].take()
    }
}

impl Move {
    pub fn cost(&self) -> i32 {
        self.from.cost + self.edit.cost
    }

    pub fn text(&self) -> String {
        spliced(&self.from.parsed.module().text, &self.edit.splices)
    }

    /// `start` is the text that the search began with.
    pub fn repair(&self, start: &str) -> Repair {
        let line = LineMap::new(start, &self.from.parsed.module().text).original(self.edit.line);
        let mut steps = self.from.steps.clone();
        steps.push(RepairStep { edit: self.edit.clone(), line });
        let is_refinement = self.from.outcomes.iter().all(|outcome| *outcome == QuickOutcome::Passed);
        Repair { text: self.text(), steps, cost: self.cost(), is_refinement, ..Repair::default() }
    }
}

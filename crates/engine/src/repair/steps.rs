//! A repaired text, and the edits that led to it.

use testpilot_edits::Edit;

use crate::model::{Hunk, with_hunks};

/// With 1 for each line, it ranks below an everyday slip, and above an expression that was only found by trying.
const COST_OF_A_PATCH: i32 = 12;
const MOST_COSTED_LINES: usize = 5;

#[derive(Clone)]
pub struct RepairStep {
    pub edit: Edit,
    /// In the text that the search began with.
    pub line: u32,
}

#[derive(Clone, Default)]
pub struct Repair {
    pub text: String,
    pub steps: Vec<RepairStep>,
    pub cost: i32,
    /// It passed the cases before its last step, so that step counts only if it mends something on the fresh inputs.
    pub is_refinement: bool,
    /// A model's patch has these in place of steps.
    pub hunks: Vec<Hunk>,
    /// For each hunk, the positions of the cases that fail without it.
    pub needed_by: Vec<Vec<usize>>,
    /// The model wrote a body that was missing.
    pub is_written: bool,
}

impl Repair {
    pub fn of_hunks(old: &str, hunks: Vec<Hunk>) -> Self {
        let lines: usize = hunks.iter().map(|hunk| hunk.change.added.len().max(1)).sum();
        let cost = COST_OF_A_PATCH + lines.min(MOST_COSTED_LINES) as i32;
        Self { text: with_hunks(old, &hunks), cost, hunks, ..Self::default() }
    }

    pub fn is_a_models(&self) -> bool {
        !self.hunks.is_empty()
    }
}

//! A repaired text, and the edits that led to it.

use testpilot_edits::Edit;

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
}

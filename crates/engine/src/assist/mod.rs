//! What a model adds: cases, properties and patches. It only proposes, and the sandbox checks each of them.
//!
//! `tasks` chooses what it is asked about. `solutions` has it solve each task from the specification alone, and `cases`
//! and `fresh_inputs` believe its other claims only where those solutions agree. `patches` go through the gate.

mod cases;
mod fresh_inputs;
mod patches;
mod solutions;
mod tasks;

pub use cases::{Examined, examine};
pub use fresh_inputs::{differential_test, examine_uncovered, try_properties};
pub use patches::{Patched, ask_for_patch, is_worth_a_patch};
pub use tasks::{intended_tasks, specified_tasks};

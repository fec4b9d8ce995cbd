//! Runs invented inputs, keeps those that show something new, and shrinks them. Branch coverage steers it.
//!
//! What it finds is never evidence: it makes questions, notes and recorded behaviour.

mod boundaries;
mod comparisons;
mod distance;
mod effort;
mod features;
mod requirements;
mod rounds;
mod search;
mod selection;

pub use comparisons::Instrumented;
pub use effort::Effort;
pub use features::RunOutcome;
pub use requirements::{Requirement, Runs};
pub use rounds::search_inputs;
pub use search::{ChosenInput, InputSearch, Role};

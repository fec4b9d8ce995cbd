//! What a model is asked, and how its replies are read. A model only proposes: `assist` checks what it says.

mod assistant;
mod options;
mod passage;
mod patch;
mod property;
mod proposal;
mod task;

pub use assistant::Assistant;
pub use options::ModelOptions;
pub use passage::Passage;
pub use patch::{ModelPatch, Rules, adds_equality_test};
pub use property::Property;
pub use proposal::{Proposal, Support, differs_beyond_wording, same_reply};
pub use task::{Task, without_comments};

//! What a model is asked, and how its replies are read. A model only proposes: `assist` and `repair` check what it says.
//!
//! The user's text reaches a prompt in three ways alone: a `Passage`, an `Outline` and a `CodeView`. None has a comment.

mod assistant;
mod code_view;
mod masking;
mod options;
mod outline;
mod passage;
mod patch;
mod property;
mod proposal;
mod special_cases;
mod steps;
mod task;

pub use assistant::Assistant;
pub use code_view::{CodeView, Hunk, LineEdit, with_hunks};
pub use options::ModelOptions;
pub use outline::Outline;
pub use passage::Passage;
pub use patch::{MAX_NEW_LINES, Rules, has_no_body, unwritten_line, writes_a_body};
pub use property::Property;
pub use proposal::{Proposal, Support, differs_beyond_wording, same_reply};
pub use special_cases::{KnownValues, adds_equality_test, literals, numbers_in};
pub use task::Task;

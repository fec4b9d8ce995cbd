//! Finds the smallest, likeliest change that makes the failing cases pass, and says how far it can be trusted.
//!
//! Anyone may propose: `syntax` and `static_errors` fix what Python itself rules out, `misconceptions` what the code
//! alone shows, `search` tries the rules and the synthesis of the `edits` crate against the cases, and a model writes
//! patches. Only `gate` decides whether a repair works, and `confidence` whether it is a fix or only a suggestion.

mod clues;
mod comparison;
mod confidence;
mod effect;
mod explain;
mod first_wrong;
mod flaws;
mod frontier;
mod gate;
mod goal;
mod group_search;
mod groups;
mod hunks;
mod localization;
mod misconceptions;
mod model_patch;
mod patch;
mod patch_request;
mod progress;
mod prose;
mod questions;
mod recording;
mod round;
mod search;
mod search_log;
mod slice;
mod static_errors;
mod steps;
mod suggestion;
mod syntax;
mod syntax_patch;
mod unwritten;
mod validate;
mod variants;

pub use comparison::{COMPARING, Consensus, is_about, is_same_result};
pub use explain::explain_unrepaired;
pub use gate::{Accepted, Candidate, Decision, Proposer, decide};
pub use goal::fresh_inputs;
pub use groups::{doubted_groups, failing_groups};
pub use misconceptions::{confirmed_misconception, misconceptions, weigh_misconception};
pub use round::{confirm, search_failing_groups};
pub use search_log::{Proposal, SearchLog, Unrepaired};
pub use static_errors::{explain_static_errors, propose_static_fixes};
pub use syntax::fix_syntax;
pub use unwritten::notes_on_unwritten;
pub use variants::{Base, likely_variants};

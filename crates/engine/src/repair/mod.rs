//! Finds the smallest, likeliest change that makes the failing cases pass.
//!
//! Anyone may propose: `syntax` and `static_errors` fix what Python itself rules out, `search` tries the rules of the
//! `edits` crate against the cases, and a model writes patches. Only `gate` decides.

mod explain;
mod gate;
mod goal;
mod groups;
mod invariants;
mod localization;
mod patch;
mod prose;
mod round;
mod search;
mod search_log;
mod static_errors;
mod syntax;
mod validate;
mod variants;

pub use explain::explain_unrepaired;
pub use gate::{Accepted, Candidate, Decision, Proposer, decide};
pub use goal::Goal;
pub use groups::{failing_groups, scopes_run};
pub use patch::Patch;
pub use prose::context_from_prose;
pub use round::{Proposal, confirm, search_failing_groups};
pub use search_log::{SearchLog, Unrepaired};
pub use static_errors::{explain_static_errors, propose_static_fixes};
pub use syntax::fix_syntax;
pub use variants::{Base, likely_variants};

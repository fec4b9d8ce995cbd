//! Finds the smallest, likeliest change that makes the blamed cases pass.
//!
//! `syntax` and `certain` mend what Python itself rules out, and need no cases. `search` tries the edits of `kinds`
//! against the cases, and `challenge` tests what it finds on inputs that no case has.

mod certain;
mod challenge;
mod edit;
mod habits;
mod kinds;
mod mutants;
mod proposed;
mod search;
mod suspects;
mod syntax;
mod versions;

pub use certain::{Finding, findings};
pub use edit::EditContext;
pub use habits::Habits;
pub use kinds::all_edits;
pub use mutants::{Mutant, mutants};
pub use search::{Goal, Repair, Search, Searched, Step, Test};
pub use suspects::FaultLocalization;
pub use syntax::{attempted_texts, mend_syntax};
pub use versions::likely_variants;

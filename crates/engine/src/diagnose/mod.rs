//! Decides who is wrong when a case and the code disagree, and says so in a beginner's words.
//!
//! `judge` gives each case its verdict. It asks `conflicts` which cases cannot both hold, and `classify` whether a
//! failure may not be the code's fault. `explain` turns the verdicts that blame no code into diagnoses.

mod bare_results;
mod capabilities;
mod classify;
mod conflicts;
mod errors;
mod explain;
mod failure;
mod fit;
mod judge;
mod limits;
mod loose_output;
mod model_cases;
mod output_match;
mod questions;
mod reruns;
mod spacing;
mod test_errors;
mod verdict;

pub use capabilities::missing_capability;
pub use errors::{LimitPlace, describe_crash, describe_limit};
pub use explain::{explain_loading, explain_verdicts};
pub use failure::{diagnosis, failure, python_diagnosis};
pub use fit::{Fit, Leeway, allowed_output, fit, reworded, shape_of, tolerated_output};
pub use judge::judge;
pub use output_match::words;
pub use reruns::has_outcome_on_other_seeds;
pub use verdict::{CaseVerdict, Verdicts};

//! Takes a program through the stages. Only this module changes state: a stage reads a snapshot and returns a value.
//!
//! Start at `stages`. `state` has the only ways in which the snapshot changes, `repairs` the rounds of repair, and
//! `model` the order of a model's part.

mod model;
mod repairs;
mod run;
mod stages;
mod state;

pub use run::{Run, run};
pub use stages::cases_including;
pub use stages::run_stages;
pub use state::State;

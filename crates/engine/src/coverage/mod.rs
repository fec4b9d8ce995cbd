//! How much of a program the cases reached. Lines and branches are counted as coverage.py counts them.

mod map;
mod measure;

pub use map::{Arm, Map, Reach};
pub use measure::{measure_coverage, reach_of};

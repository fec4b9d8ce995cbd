//! How much of a program the cases reached. Lines and branches are counted as coverage.py counts them.

mod map;

pub use map::{Arm, Map, Reach};

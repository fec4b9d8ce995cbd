//! The first-term classics: beliefs about Python that are not true.
//!
//! Each is an edit rule with one right fix and a lesson. Where the code alone shows the mistake, the edit is `CERTAIN`.

pub mod classes;
pub mod collections;
pub mod conditions;
pub mod leftovers;
pub mod scopes;
pub mod spelling;
#[cfg(test)]
mod tests;

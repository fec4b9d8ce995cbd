//! The language model: which one runs use, what the user is told before it is used, and its settings page.

pub mod client;
pub mod disclosure;
pub mod page;

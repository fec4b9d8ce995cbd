//! Puts small mistakes into the repaired program, and sees which of them the passing cases notice.

mod mutants;
mod score;

pub use score::mutation_score;

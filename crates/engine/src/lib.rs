//! The loop: read, gather cases, run, diagnose, repair, run again, report.
//!
//! [`run`] takes a [`Request`], emits [`Event`]s, can be cancelled through a [`Stop`], and returns one [`Report`].
//! The engine never prints and never writes a file unasked. Terminal, JSON, HTML and window are views of the report.

mod answers;
mod examples;
mod problem;
mod progress;
mod python;
mod report;
mod request;
mod source;

pub use answers::{Answer, Answers, Choice, Question, Reply, Rival, Subject};
pub use examples::{EXAMPLES, Example};
pub use problem::{Problem, ProblemCode};
pub use progress::{Event, Step};
pub use report::*;
pub use request::{Document, Request};
pub use source::{Source, write_atomically};
pub use testpilot_sandbox::Stop;

/// A regular expression that is compiled once.
macro_rules! pattern {
    ($pattern:expr) => {{
        static REGEX: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| regex::Regex::new(&$pattern).expect("the pattern is valid"));
        &*REGEX
    }};
}
pub(crate) use pattern;

#[cfg(test)]
fn seeded() -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

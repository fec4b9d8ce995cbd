//! One program in memory in, a `Report` out. Start reading at `pipeline.rs`.
//!
//! The engine never prints and touches no file of the user's. Terminal, JSON, HTML and window are views of the report.

mod answers;
mod assignment;
mod case_file;
mod cases;
mod coverage;
mod diagnose;
mod examples;
mod export;
#[doc(hidden)]
pub mod fuzzing;
mod input_search;
mod inputs;
mod inspect;
mod model;
mod partial_output;
mod pilot;
mod project;
mod repair;
mod request;
mod runner;
mod source;
mod stack;

pub use answers::{Answers, parse_answer, parse_correction};
pub use assignment::{Assignment, AssignmentView, ExampleView, LineRole, LineView, view_assignment};
pub use case_file::{CaseFile, CaseSummary, TargetSummary};
pub use examples::{EXAMPLES, Example};
pub use export::{ExistingFile, Tests};
pub use inspect::{FunctionOutline, Outline, Parameter, inspect};
pub use model::ModelOptions;
pub use pilot::{Attempt, GenerateOptions, Generated, Preview, Run, dedupe, generate, preview, run, try_it};
pub use project::{Locations, Pair, Project, TestFile, UserTests, imports, opens_files};
pub use request::Request;
pub use runner::{Exit, exec, warm_up};
pub use source::{EncodingFault, Source};
pub use stack::on_large_stack;
pub use testpilot_sandbox::CancelToken;
pub use testpilot_spec::Correction;

#[cfg(test)]
fn seeded() -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

//! The loop: read, gather cases, run, diagnose, repair, run again, report.
//!
//! [`run`] takes a [`Project`] and a [`Request`], emits [`Event`]s, can be cancelled through a [`Stop`], and returns one [`Report`].
//! The engine never prints and touches no file of the user's. Terminal, JSON, HTML and window are views of the report.

mod answers;
mod assignment;
mod case_file;
mod cases;
mod coverage;
mod diagnosis;
mod examples;
mod export;
#[doc(hidden)]
pub mod fuzzing;
mod inputs;
mod inspect;
mod lab;
mod model;
mod mutation;
mod partial_output;
mod pilot;
mod problem;
mod progress;
mod project;
mod repair;
mod report;
mod request;
mod source;
mod survey;

pub use answers::{Answer, Answers, Choice, Question, Reply, Rival, Subject};
pub use assignment::{Assignment, AssignmentView, ExampleView, LineRole, LineView, view_assignment};
pub use case_file::{CaseFile, CaseSummary, TargetSummary};
pub use coverage::{Coverage, FunctionCoverage, MissedBranch, Share, Shares};
pub use examples::{EXAMPLES, Example};
pub use export::{Export, Occupant, Tests};
pub use inspect::{FunctionOutline, Outline, Parameter, inspect};
pub use lab::{Exit, exec};
pub use model::{ModelOptions, ModelUse};
pub use mutation::{Mutation, Survivor};
pub use pilot::{Attempt, Generated, Preview, Wishes, dedupe, generate, preview, run, try_it};
pub use problem::{Problem, ProblemCode};
pub use progress::{Event, Step};
pub use project::{Given, Locations, Pair, Project, TestFile, imports, opens_files};
pub use report::*;
pub use request::Request;
pub use source::{EncodingFault, Source};
use testpilot_python as python;
pub use testpilot_sandbox::Stop;
pub use testpilot_spec::Correction;

/// Loads the Python runtime. Calling this early, on another thread, takes that wait out of the first run.
pub fn warm_up() {
    // The first run reports any failure.
    let _ = testpilot_sandbox::Runtime::shared();
}

/// Syntax trees are walked and dropped recursively, and a Windows main thread has only 1 MB of stack.
pub fn on_large_stack<T: Send>(work: impl FnOnce() -> Result<T, Problem> + Send) -> Result<T, Problem> {
    const STACK_BYTES: usize = 128 << 20;
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
        thread.map_err(Problem::sandbox)?.join().unwrap_or_else(|_| Err(Problem::sandbox("an internal error")))
    })
}

/// A regular expression that is compiled once. Every run pays for that, and a counted repeat of a Unicode class, such
/// as `\w{1,40}`, takes longer than all the cases do.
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

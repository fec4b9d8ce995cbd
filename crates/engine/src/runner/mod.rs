//! Runs one program in the sandbox, in every way that the engine needs. The other side is `testpilot_harness.jobs`.

mod behavior;
mod budget;
mod candidates;
mod capability;
mod evaluate;
mod events;
mod exec;
mod job;
mod parsing;
mod project_runner;
mod raised;
mod replay;
mod run_job;
mod sandbox_input;
mod steps;
mod test_run;

pub use behavior::Behavior;
pub use budget::{CASE_FUEL, CASE_OUTPUT_BYTES};
pub use candidates::{CandidateRunner, TestPlan, TraceOptions};
pub use capability::MissingCapability;
pub use evaluate::{DETAILED, EvaluateOptions, Evaluation, Evaluator};
pub use events::{BranchTrace, Details, QuickOutcome, RunNote, Trace};
pub use exec::{Exit, exec};
pub use job::Variant;
pub use project_runner::{Runner, warm_up};
pub use raised::Raised;
pub use replay::Replayer;
pub use sandbox_input::{SandboxInput, guest_path};
pub use steps::LineStep;
pub use test_run::{CaseResult, TestResults};

//! What the engine is asked to do with a [`Project`](crate::project::Project).

use std::sync::Arc;
use std::time::Duration;

use crate::case_file::CaseFile;
use testpilot_report::{Answer, Error};
use testpilot_spec::Correction;

#[derive(Clone, Debug)]
pub struct Request {
    /// What the user said about how the assignment was read.
    pub corrections: Vec<Correction>,
    pub cases: Option<Arc<CaseFile>>,
    /// Look only at this function, class or `Class.method`.
    pub function: Option<String>,
    pub answers: Vec<Answer>,
    /// Prompts, trailing spaces and line endings count in a script's output.
    pub strict_output: bool,
    /// Fill in the report's `tests`. That implies `thorough`.
    pub export: bool,
    /// Search longer for inputs that reach every branch, for cases that are to be kept.
    pub thorough: bool,
    /// Explore the functions that are named with an underscore too.
    pub include_private: bool,
    /// Fill in the report's `mutation`.
    pub mutation: bool,
    pub timeout: Duration,
    /// Rounds of repair. With 0 the cases are run and diagnosed, and nothing is repaired.
    pub max_rounds: u32,
    /// Multiplies each case's fuel: "run longer".
    pub fuel_factor: u32,
    /// Threads for the search. The report does not depend on it.
    pub threads: usize,
    /// None is offline.
    pub model: Option<crate::model::ModelOptions>,
}

impl Request {
    pub const DEFAULT_TIMEOUT: Duration = Duration::from_secs(120);
    pub const DEFAULT_ROUNDS: u32 = 8;

    pub(crate) fn check(&self) -> Result<(), Error> {
        self.answers.iter().try_for_each(crate::answers::check_answer)
    }
}

impl Default for Request {
    fn default() -> Self {
        Self {
            corrections: Vec::new(),
            cases: None,
            function: None,
            answers: Vec::new(),
            strict_output: false,
            export: false,
            thorough: false,
            include_private: false,
            mutation: false,
            timeout: Self::DEFAULT_TIMEOUT,
            max_rounds: Self::DEFAULT_ROUNDS,
            fuel_factor: 1,
            threads: std::thread::available_parallelism().map_or(1, usize::from),
            model: None,
        }
    }
}

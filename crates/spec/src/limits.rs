//! How much of an assignment is read.

/// Beyond this many, examples add time and nothing else.
pub const MAX_EXAMPLES: usize = 5_000;
/// Places that are looked at closely, whether or not they turn out to be examples.
pub const MAX_CANDIDATES: usize = 10 * MAX_EXAMPLES;

/// There are more than [`MAX_EXAMPLES`] examples, or [`MAX_CANDIDATES`] places that look like one.
#[derive(Debug, PartialEq, Eq)]
pub struct TooManyExamples;

/// Before a call in a block of code. A longer block keeps only its last statements.
pub const MAX_EARLIER_STATEMENTS: usize = 50;

/// Inputs that are tried on a program, where its examples were not read.
pub const MAX_TRIALS: usize = 1_200;

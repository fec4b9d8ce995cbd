//! The programs in `examples/`, built in so that they run from anywhere.

use testpilot_report::{Message, msg};

pub struct Example {
    pub name: &'static str,

    describe: fn() -> Message,
    pub program: &'static str,
    pub assignment: Option<&'static str>,
}

impl Example {
    /// What it shows, in one line.
    pub fn description(&self) -> Message {
        (self.describe)()
    }
}

macro_rules! example {
    ($name:literal, $description:expr) => {
        Example {
            name: $name,

            describe: || $description,
            program: example!(@file $name, ".py"),
            assignment: None,
        }
    };
    ($name:literal with assignment, $description:expr) => {
        Example { assignment: Some(example!(@file $name, ".txt")), ..example!($name, $description) }
    };
    (@file $name:literal, $extension:literal) => {
        include_str!(concat!("../../../examples/", $name, $extension))
    };
}

pub const EXAMPLES: &[Example] = &[
    example!("off_by_one", msg!("example-off-by-one")),
    example!("endless_loop", msg!("example-endless-loop")),
    example!("grade_script" with assignment, msg!("example-grade-script")),
    example!("already_correct", msg!("example-already-correct")),
    example!("correct_code_wrong_test" with assignment, msg!("example-correct-code-wrong-test")),
    example!("ambiguous", msg!("example-ambiguous")),
    example!("conflicting_spec", msg!("example-conflicting-spec")),
    example!("impossible_spec" with assignment, msg!("example-impossible-spec")),
    example!("many_bugs", msg!("example-many-bugs")),
];

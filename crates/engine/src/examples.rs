//! The programs in `examples/`, built in so that they run from anywhere.

use testpilot_report::{Message, msg};

pub struct Example {
    pub name: &'static str,
    /// In English. [`Self::description`] is in every language.
    pub summary: &'static str,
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
    ($name:literal, $description:expr, $summary:literal) => {
        Example {
            name: $name,
            summary: $summary,
            describe: || $description,
            program: example!(@file $name, ".py"),
            assignment: None,
        }
    };
    ($name:literal with assignment, $description:expr, $summary:literal) => {
        Example { assignment: Some(example!(@file $name, ".txt")), ..example!($name, $description, $summary) }
    };
    (@file $name:literal, $extension:literal) => {
        include_str!(concat!("../../../examples/", $name, $extension))
    };
}

pub const EXAMPLES: &[Example] = &[
    example!("off_by_one", msg!("example-off-by-one"), "A loop that stops one item early"),
    example!("endless_loop", msg!("example-endless-loop"), "A loop that never ends"),
    example!("grade_script" with assignment, msg!("example-grade-script"), "A script that reads input, with its assignment"),
    example!("already_correct", msg!("example-already-correct"), "Nothing is wrong"),
    example!("correct_code_wrong_test" with assignment, msg!("example-correct-code-wrong-test"), "The code is right and the test is wrong"),
    example!("ambiguous", msg!("example-ambiguous"), "Nothing says what it should do"),
    example!("conflicting_spec", msg!("example-conflicting-spec"), "Two examples disagree"),
    example!("impossible_spec" with assignment, msg!("example-impossible-spec"), "The assignment asks for the impossible"),
    example!("many_bugs", msg!("example-many-bugs"), "Fourteen bugs and one impossible requirement"),
];

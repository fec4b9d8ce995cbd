//! The programs in `examples/`, built in so that they run from anywhere.

pub struct Example {
    pub name: &'static str,
    pub summary: &'static str,
    pub program: &'static str,
    pub assignment: Option<&'static str>,
}

macro_rules! example {
    ($name:literal, $summary:literal) => {
        Example { name: $name, summary: $summary, program: example!(@file $name, ".py"), assignment: None }
    };
    ($name:literal with assignment, $summary:literal) => {
        Example { assignment: Some(example!(@file $name, ".txt")), ..example!($name, $summary) }
    };
    (@file $name:literal, $extension:literal) => {
        include_str!(concat!("../../../examples/", $name, $extension))
    };
}

pub const EXAMPLES: &[Example] = &[
    example!("off_by_one", "A loop that stops one item early"),
    example!("endless_loop", "A loop that never ends"),
    example!("grade_script" with assignment, "A script that reads input, with its assignment"),
    example!("already_correct", "Nothing is wrong"),
    example!("correct_code_wrong_test" with assignment, "The code is right and the test is wrong"),
    example!("ambiguous", "Nothing says what it should do"),
    example!("conflicting_spec", "Two examples disagree"),
    example!("impossible_spec" with assignment, "The assignment asks for the impossible"),
    example!("many_bugs", "Fourteen bugs and one impossible requirement"),
];

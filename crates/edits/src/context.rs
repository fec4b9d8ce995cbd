//! What the rules know beyond the code.

use std::collections::{BTreeSet, HashMap};

use testpilot_python::Value;

/// What the cases and the prose suggest.
#[derive(Clone, Default)]
pub struct EditContext {
    /// The arguments that each function was called with.
    pub arguments: HashMap<String, Vec<Vec<Value>>>,
    /// The failing calls: function, arguments, and the expected value if it is known.
    pub failures: Vec<(String, Vec<Value>, Option<Value>)>,
    /// Numbers in the documentation's sentences, apart from its examples.
    pub numbers: Vec<Value>,
    /// Words and symbols of the documentation and the examples.
    pub words: BTreeSet<String>,
    /// What the documentation and the failing tests put in quotes.
    pub quoted: BTreeSet<String>,
    /// What failing cases gave, beside what they should.
    pub mismatches: Vec<Mismatch>,
    /// The errors that failing cases expect.
    pub errors: Vec<ExpectedError>,
    pub wants_output: bool,
    pub forbidden: BTreeSet<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Mismatch {
    /// The call, or what was typed.
    pub input: String,
    /// Output is a text.
    pub actual: Value,
    pub expected: Value,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ExpectedError {
    pub exception: String,
    pub message: Option<String>,
}

impl ExpectedError {
    pub fn raise_statement(&self) -> String {
        match &self.message {
            Some(message) if !message.contains(['"', '\\', '\n']) => format!("raise {}(\"{message}\")", self.exception),
            Some(message) => format!("raise {}({})", self.exception, testpilot_python::quoted(message)),
            None => format!("raise {}", self.exception),
        }
    }
}

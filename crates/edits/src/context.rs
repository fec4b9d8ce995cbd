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
    pub wants_output: bool,
    pub forbidden: BTreeSet<String>,
}

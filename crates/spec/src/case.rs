//! What to run, and what should happen.

use testpilot_python::{self as python, Value, listed};

#[derive(Clone, Debug, PartialEq)]
pub enum CaseBody {
    /// `call` is an expression over the program's names, run after the statements of `setup`.
    Call {
        setup: Vec<String>,
        call: String,
        expect: Expectation,
    },
    Script(ScriptRun),
    /// A pytest or unittest test, by its node id. Its body is opaque.
    UserTest {
        test: String,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub enum Expectation {
    /// A Python expression, nearly always a literal.
    Value(String),
    /// The call changes its first argument to this.
    Argument(String),
    Raises(String),
    Prints(String),
    /// What `>>>` would show: the output, then the value.
    Shows(String),
    /// The call is a condition, which must be true.
    Holds,
}

/// An example that Python's doctest judges.
#[derive(Clone, Debug, PartialEq)]
pub struct Doctest {
    /// As in a docstring: the examples that set it up, and then itself.
    pub session: String,
    /// The options that the program gives to doctest, with spaces between.
    pub flags: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ScriptRun {
    pub stdin: String,
    pub start: Start,
    /// Without prompts.
    pub output: String,
    /// The output as it was given, for `--strict-output`.
    pub exact: String,
    /// `exact` shows the typed lines too.
    pub is_transcript: bool,
    /// Nobody has said what its prompts are, so even `--strict-output` compares only `output`.
    pub lacks_prompts: bool,
    /// By how much a number may be off, if the assignment says.
    pub tolerance: Option<f64>,
    /// The id of the picture that its turtles should draw.
    pub drawing: Option<String>,
    pub files_in: Vec<(String, String)>,
    pub files_out: Vec<(String, String)>,
}

/// How a sample starts the program. The default is `python FILE`, once.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Start {
    pub arguments: Vec<String>,
    /// Code that runs against the program's definitions, in place of its own main block.
    pub driver: Option<String>,
    /// How many more times it is started, on the rest of the same input.
    pub restarts: usize,
}

impl Start {
    pub fn is_plain(&self) -> bool {
        *self == Self::default()
    }
}

impl Expectation {
    pub fn shown(&self) -> String {
        match self {
            Self::Value(text) | Self::Argument(text) | Self::Prints(text) | Self::Shows(text) => text.clone(),
            Self::Raises(exception) => format!("raises {exception}"),
            Self::Holds => "True".to_owned(),
        }
    }

    /// Whether no one call could meet both.
    pub fn excludes(&self, other: &Self) -> bool {
        let value = |it: &Self| if let Self::Value(text) | Self::Shows(text) = it { Value::parse(text) } else { None };
        match (self, other) {
            (Self::Raises(_), Self::Raises(_)) => false,
            (Self::Raises(_), _) | (_, Self::Raises(_)) => true,
            (Self::Prints(one), Self::Prints(two)) => one != two,
            (Self::Argument(one), Self::Argument(two)) => !Value::same_text(one, two),
            _ => value(self).zip(value(other)).is_some_and(|(one, two)| !one.equals(&two)),
        }
    }
}

/// An id: a name, and a hash of the content.
pub fn digest(name: &str, content: &str) -> String {
    format!("{name}-{:08x}", xxhash_rust::xxh3::xxh3_64(content.as_bytes()) as u32)
}

/// The function and its arguments, if the text is a call with only literals.
pub fn literal_call(text: &str) -> Option<(String, Vec<Value>)> {
    let parsed = python::parse_expression(text)?;
    let call = parsed.expr().as_call_expr().filter(|call| call.arguments.keywords.is_empty())?;
    let values = call.arguments.args.iter().map(|argument| Value::of(argument, text)).collect::<Option<_>>()?;
    Some((python::name_of(&call.func)?.to_owned(), values))
}

/// One spelling for calls that differ only in spaces and quotes.
pub fn normal_call(text: &str) -> String {
    literal_call(text).map_or_else(|| text.to_owned(), |(name, values)| format!("{name}({})", listed(values)))
}

/// Drops what a reader cannot see, as `testpilot_support.tidy` does.
pub fn tidy(text: &str) -> String {
    text.lines().map(str::trim_end).collect::<Vec<_>>().join("\n").trim_matches('\n').to_owned()
}

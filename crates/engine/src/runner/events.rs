//! What the harness sends. The program runs beside the harness, so nothing here is trusted to be well formed.

use serde::Deserialize;
use testpilot_spec::bind::doctests::Parsed;

/// A file in the guest, and a line of it.
pub type Place = (String, u32);
/// A branch that was taken: the line and column of its condition, then of what ran next. Line 0 is a return.
pub type BranchTrace = Vec<(u32, u32)>;

#[derive(Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum HarnessEvent {
    Collected {
        tests: Vec<(String, u32)>,
        broken: Vec<(String, Raised)>,
        load_errors: Vec<Raised>,
        loading: Box<Details>,
    },
    Started {
        id: String,
    },
    Line {
        file: String,
        line: u32,
    },
    Ended {
        id: String,
        skipped: bool,
        details: Box<Details>,
    },
    Ready,
    Tried {
        outcomes: Vec<QuickOutcome>,
    },
    Evaluation {
        outcome: QuickOutcome,
        value: Option<String>,
        kind: Option<String>,
        lines: Vec<u32>,
        trails: Vec<BranchTrace>,
        details: Option<Box<Details>>,
    },
    Replayed {
        printed: String,
        prompt: Option<String>,
        finished: bool,
    },
    Compiled {
        error: Option<SyntaxError>,
    },
    Doctests {
        examples: Option<Vec<Parsed>>,
    },
    Crashed {
        error: Raised,
        notes: Vec<String>,
    },
    Exited {
        code: u8,
    },
    Fault {
        message: String,
    },
}

#[derive(Clone, Debug, Default, Deserialize)]
pub struct Details {
    pub fuel: u64,
    pub limit: Option<testpilot_report::Limit>,
    /// Where it was when a limit stopped it, outermost first.
    pub stack: Vec<Place>,
    /// The loops that were still turning then.
    pub busy_lines: Vec<Place>,
    /// A `while` loop whose state repeats.
    pub endless_loop: Option<Place>,
    /// Those that are coming steadily nearer to their end.
    pub counting_loops: Vec<Place>,
    pub lines: Vec<Place>,
    /// In the program's own file.
    pub trails: Vec<BranchTrace>,
    /// Files and qualified names of the functions that started.
    pub entered: Vec<(String, String)>,
    /// The test's own calls into the program.
    pub calls: Vec<Call>,
    pub notes: Vec<String>,
    pub lacked: Vec<String>,
    pub printed: String,
    pub ran_out_of_input: bool,
    pub error: Option<Raised>,
    /// The two sides of the last comparison.
    pub actual: Option<String>,
    pub expected: Option<String>,
}

#[derive(Clone, Debug, Deserialize)]
pub struct Call {
    pub function: String,
    /// None for one that is not a literal.
    pub arguments: Vec<Option<String>>,
}

#[derive(Clone, Debug, Deserialize)]
pub struct Raised {
    pub kind: String,
    pub message: String,
    /// The name, module or file that was not found.
    pub name: Option<String>,
    /// The user's own frames, outermost first.
    pub stack: Vec<Place>,
    pub test_line: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct SyntaxError {
    pub message: String,
    pub line: u32,
}

/// How one case ended for one candidate, in brief: far cheaper to make than [`Details`].
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(from = "String")]
pub enum QuickOutcome {
    Passed,
    /// `line` is that of the assert, in a given test.
    Wrong {
        line: u32,
        actual: String,
    },
    Crashed {
        line: u32,
        error: String,
    },
    Limited,
}

impl From<String> for QuickOutcome {
    fn from(text: String) -> Self {
        let (head, rest) = text.split_once(' ').unwrap_or((&text, ""));
        let line = head.get(1..).and_then(|line| line.parse().ok()).unwrap_or(0);
        match head.chars().next() {
            Some('P') => Self::Passed,
            Some('F') => Self::Wrong { line, actual: rest.to_owned() },
            Some('L') => Self::Limited,
            _ => Self::Crashed { line, error: rest.trim().to_owned() },
        }
    }
}

impl Call {
    /// As Python, if every argument is a literal.
    pub fn text(&self) -> Option<String> {
        let arguments = self.arguments.iter().map(Option::as_deref).collect::<Option<Vec<_>>>()?;
        (!self.function.contains('.')).then(|| format!("{}({})", self.function, arguments.join(", ")))
    }
}

impl Raised {
    pub fn is_skip(&self) -> bool {
        ["Skipped", "SkipTest", "XFailed"].contains(&self.kind.as_str())
    }

    /// The innermost line of that file on the way to the error.
    pub fn line_in(&self, path: &str) -> Option<u32> {
        self.stack.iter().rfind(|(file, _)| file == path).map(|(_, line)| *line)
    }
}

impl Details {
    pub fn noted(&self, note: &str) -> bool {
        self.notes.iter().any(|it| it == note)
    }

    /// It drew a random number or read the clock.
    pub fn is_nondeterministic(&self) -> bool {
        self.noted("random") || self.noted("clock")
    }
}

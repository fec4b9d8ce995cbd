//! What an assignment says, before any program is looked at.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::document::Span;
use crate::earlier::{EarlierStatement, with_needed_steps};

#[derive(Clone, Debug, PartialEq)]
pub struct Example {
    /// Made from its content, so it is the same for every student.
    pub id: String,
    pub span: Span,
    pub confidence: Confidence,
    pub intent: Intent,
    /// Which of the document's tasks it stands in, from 0.
    pub task: usize,
    /// Examples with much text between them are in different parts, which may be different tasks.
    pub part: usize,
    pub form: Form,
}

/// A stretch that looks like the example beside it, and was not read.
#[derive(Clone, Debug, PartialEq)]
pub struct Leftover {
    pub span: Span,
    /// Where that example starts.
    pub beside: usize,
}

/// The text of each data file that stands apart from any example, by its task and its name.
pub type ShownFiles = BTreeMap<(usize, String), String>;

/// How sure it is that an example was read as its author meant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Confidence {
    /// Its parts are labelled and have clear ends.
    #[default]
    Explicit,
    /// It may blame only once its reading is confirmed.
    Inferred,
    /// It may be no example at all. It counts only for a program that it plainly fits.
    Tentative,
}

/// What the words around an example make of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intent {
    Required,
    /// It may show a bug, be a quiz question, or come after steps that are left out.
    Uncertain,
    /// It is about work that the student need not do.
    Optional,
    /// It shows what should not happen.
    Counterexample,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Form {
    Call(Call),
    Step(SessionStep),
    Run(Run),
}

/// A call and its result.
#[derive(Clone, Debug, PartialEq)]
pub struct Call {
    /// The statements before it, in order.
    pub earlier: Vec<Arc<EarlierStatement>>,
    /// As in [`EarlierStatement`].
    pub block: usize,
    /// An expression. Its arguments may be words without quotes.
    pub code: String,
    pub result: Stated,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Stated {
    pub link: Link,
    /// As Python, or the name of an exception.
    pub value: String,
    pub written: String,
    /// It is words without quotes, taken as a string.
    pub is_bare: bool,
}

impl Stated {
    /// A value that is written as Python has it.
    pub(crate) fn verbatim(link: Link, value: &str) -> Self {
        Self { link, value: value.to_owned(), written: value.to_owned(), is_bare: false }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Link {
    /// An arrow or an equals sign: it does not say how the result comes out.
    Sign,
    Returns,
    Prints,
    Raises,
    /// The result is a number that has only its first digits.
    About,
    /// The code is a condition, and is true.
    Holds,
}

/// One `>>>` that shows something, or might have.
#[derive(Clone, Debug, PartialEq)]
pub struct SessionStep {
    /// The steps before it, in order.
    pub earlier: Vec<Arc<EarlierStatement>>,
    /// As in [`EarlierStatement`].
    pub block: usize,
    pub code: String,
    pub shown: String,
}

/// Something goes in and something comes out. Binding decides whether that is a script or a function.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Run {
    /// Code that uses the student's definitions.
    pub driver: Option<String>,
    /// The statements before that code, in order.
    pub earlier: Vec<Arc<EarlierStatement>>,
    /// The file and its arguments, as typed at a shell.
    pub command: Vec<String>,
    /// None if whatever is typed is shown on the screen.
    pub input: Option<String>,
    /// The input stood in a sentence or beside its label, so it may list several lines.
    pub is_inline: bool,
    pub is_sentence: bool,
    /// The input is every value that a sentence names, and only the first few may be meant.
    pub has_spare_values: bool,
    /// The input is a condition in a sentence, which may be a rule about one variable and not a whole example.
    pub is_condition: bool,
    /// It shows the results, and not the words that a program may put around them.
    pub has_bare_results: bool,
    pub screen: Screen,
    /// What stood before the output on its line, as `Output: ` does. The program may print that too.
    pub output_label: String,
    pub files_in: Vec<(String, String)>,
    pub files_out: Vec<(String, String)>,
}

/// What an example shows as printed. In plain text it is not always clear where that ends.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Screen {
    pub lines: Vec<ScreenLine>,
    /// How many of the lines are most likely meant.
    pub length: usize,
    /// Other places where it may end.
    pub ends: Vec<End>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ScreenLine {
    pub text: String,
    /// Where the bold or coloured end of the line starts.
    pub typed_from: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct End {
    pub length: usize,
    /// What follows does not look like output.
    pub is_clear: bool,
}

impl Call {
    /// With no statement before it.
    pub fn alone(code: String, result: Stated) -> Self {
        Self { earlier: Vec::new(), block: 0, code, result }
    }
}

impl Screen {
    pub fn of(text: &str) -> Self {
        let lines: Vec<_> = text.lines().map(|line| ScreenLine { text: line.to_owned(), typed_from: None }).collect();
        Self { length: lines.len(), lines, ends: Vec::new() }
    }

    pub fn first(&self, length: usize) -> String {
        self.lines[..length].iter().flat_map(|line| [line.text.as_str(), "\n"]).collect()
    }

    pub fn text(&self) -> String {
        self.first(self.length)
    }
}

impl Form {
    /// What goes in and what comes out, as a person would type them.
    pub fn sides(&self) -> (String, String) {
        match self {
            Self::Call(call) => {
                let code = with_needed_steps(&call.code, &call.earlier);
                let raises = if call.result.link == Link::Raises { "raises " } else { "" };
                (code, format!("{raises}{}", call.result.value))
            }
            Self::Step(step) => (step.code.clone(), step.shown.clone()),
            Self::Run(run) => {
                let command = (run.command.len() > 1).then(|| format!("python {}", run.command.join(" ")));
                // Code under "Input" is kept as both.
                let input = run.input.as_ref().filter(|input| run.driver != Some(crate::code::dedented(input)));
                let parts: Vec<_> = command.iter().chain(&run.driver).chain(input).map(|it| it.trim_end()).collect();
                (parts.join("\n"), run.screen.text().trim_end().to_owned())
            }
        }
    }

    /// The statement just before a call or a driver, if that only does something.
    pub(crate) fn last_step(&self) -> Option<&str> {
        let (Self::Call(Call { earlier, .. }) | Self::Run(Run { earlier, .. })) = self else { return None };
        earlier.last().filter(|step| step.is_expression && !step.is_example).map(|step| step.code.as_str())
    }

    pub(crate) fn id(&self) -> String {
        let (input, output) = self.sides();
        let (name, context) = match self {
            Self::Run(run) => ("sample", format!("{:?}", (&run.files_in, &run.files_out))),
            Self::Call(call) => (first_word(&call.code), String::new()),
            Self::Step(step) => (first_word(&step.code), step.earlier.iter().map(|it| it.code.as_str()).collect()),
        };
        crate::case::digest(name, &format!("{context} {} {output}", crate::case::normal_call(&input)))
    }
}

fn first_word(code: &str) -> &str {
    testpilot_python::words(code).next().unwrap_or("case")
}

//! A case is data: what to run, what should happen, and who says so.

mod render;

pub use render::{RENDERED_FILE, Renderer, Template, indented};
use testpilot_spec::Confidence;
use testpilot_spec::case::digest;
pub use testpilot_spec::case::{CaseBody, Doctest, Expectation, ScriptRun, Start, literal_call, normal_call, tidy};

use testpilot_python::{self as python, Value, listed, quoted};
use testpilot_report::{Answer, CaseKind, Evidence, Origin, Reply, Subject, Trust};

#[derive(Clone, Debug, PartialEq)]
pub struct Case {
    pub id: String,
    pub check: CaseBody,
    /// If it is set, doctest is the judge, and `check` only describes the example.
    pub doctest: Option<Doctest>,
    pub evidence: Evidence,
    /// The function under test, where the case names one.
    pub target: Option<String>,
    /// The expected result as its author spelt it, so that a correction can be shown in place.
    pub written: Option<String>,
    /// Reading it took a guess, such as quotes around a bare word. It can pass, but its failure blames nothing.
    pub guessed: bool,
    pub confidence: Confidence,
    /// Where it stands in its document, if it is an example.
    pub place: Option<Place>,
    /// The user said that it is right.
    pub confirmed: bool,
    /// Recorded from the code, or a model's that nothing bears out. Its passing shows nothing, nor does its failure.
    pub unverified: bool,
    /// Otherwise its kind is read from its input.
    pub stated_kind: Option<CaseKind>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    pub task: usize,
    pub part: usize,
    /// It names no function, so only its place says what it is about.
    pub is_unnamed: bool,
    /// Its document lets results come in any order.
    pub any_order: bool,
}

impl Case {
    pub fn new(check: CaseBody, target: Option<String>, evidence: Evidence) -> Self {
        let id = content_id(&check);
        let unverified = evidence.origin == Origin::Recorded;
        Self {
            id,
            check,
            doctest: None,
            evidence,
            target,
            written: None,
            guessed: false,
            confidence: Confidence::Explicit,
            place: None,
            confirmed: false,
            unverified,
            stated_kind: None,
        }
    }

    /// The case that says `subject` should do `reply`, if the two make one.
    pub fn stating(Answer { subject, reply }: &Answer, origin: Origin) -> Option<Self> {
        let check = match (subject, reply.clone()) {
            (Subject::Script { stdin }, Reply::Print { output, .. }) => CaseBody::Script(ScriptRun {
                stdin: stdin.clone(),
                output: tidy(&output),
                exact: output,
                lacks_prompts: true,
                ..ScriptRun::default()
            }),
            (Subject::Call { call }, reply) => {
                // A file may hold `1, 2` or `5  # five`, which mean something else inside an assert.
                let plain = |value: String| Value::parse(&value).map_or(value, |it| it.to_string());
                let expect = match reply {
                    Reply::Return { value } => Expectation::Value(plain(value)),
                    Reply::Change { value } => Expectation::Argument(plain(value)),
                    Reply::Raise { exception } => Expectation::Raises(exception),
                    Reply::Print { output, .. } => Expectation::Prints(tidy(&output)),
                    _ => return None,
                };
                CaseBody::Call { setup: Vec::new(), call: call.trim().to_owned(), expect }
            }
            _ => return None,
        };
        let mut case = Self::new(check, None, Evidence { origin, file: None, line: None, quote: String::new() });
        case.evidence.quote = format!("{} → {}", case.title(), case.expected().unwrap_or_default());
        Some(case)
    }

    /// An id made from what it runs and expects. An assignment's example has its own as well, which a class shares.
    pub fn content_id(&self) -> String {
        content_id(&self.check)
    }

    /// Whether an answer about `id` is about this case.
    pub fn has_id(&self, id: &str) -> bool {
        self.id == id || self.content_id() == id
    }

    pub fn trust(&self) -> Trust {
        match (self.confirmed, self.unverified) {
            (true, _) => Trust::Answer,
            (_, true) => Trust::Recorded,
            _ => self.evidence.origin.trust(),
        }
    }

    /// Whether the two check the same thing, whatever their ids and sources.
    pub fn repeats(&self, other: &Self) -> bool {
        match (&self.check, &other.check) {
            (CaseBody::Script(one), CaseBody::Script(two)) => {
                (&one.stdin, &one.start, &one.output, &one.files_in)
                    == (&two.stdin, &two.start, &two.output, &two.files_in)
            }
            (
                CaseBody::Call { setup, call, expect },
                CaseBody::Call { setup: other_setup, call: other_call, expect: other },
            ) => {
                Value::same_text(&expect.shown(), &other.shown())
                    && (setup, normal_call(call)) == (other_setup, normal_call(other_call))
            }
            _ => false,
        }
    }

    /// It runs the whole program, main block and all.
    pub fn is_script(&self) -> bool {
        matches!(&self.check, CaseBody::Script(sample) if sample.start.driver.is_none())
    }

    /// It runs an assignment's code against the program's definitions.
    pub fn has_driver(&self) -> bool {
        matches!(&self.check, CaseBody::Script(sample) if sample.start.driver.is_some())
    }

    /// A pytest or unittest test.
    pub fn is_user_test(&self) -> bool {
        matches!(self.check, CaseBody::UserTest { .. })
    }

    /// A doctest of a statement, which is no call.
    pub fn is_statement(&self) -> bool {
        self.doctest.is_some()
            && matches!(&self.check, CaseBody::Call { call, .. } if python::parse_expression(call).is_none())
    }

    pub fn is_evidence(&self) -> bool {
        self.confirmed || !self.unverified
    }

    pub fn title(&self) -> String {
        match &self.check {
            CaseBody::Call { setup, call, .. } => setup.iter().chain([call]).cloned().collect::<Vec<_>>().join("; "),
            CaseBody::Script(sample) => sample_title(sample),
            CaseBody::UserTest { test } => test.split_once("::").map_or(test.as_str(), |(_, name)| name).to_owned(),
        }
    }

    pub fn expected(&self) -> Option<String> {
        match &self.check {
            CaseBody::Call { expect, .. } => Some(expect.shown()),
            CaseBody::Script(sample) => Some(sample.output.clone()),
            CaseBody::UserTest { .. } => None,
        }
    }

    /// What a question about this case's input would be about. None if the input alone does not define it.
    pub fn subject(&self) -> Option<Subject> {
        match &self.check {
            _ if self.is_statement() => None,
            CaseBody::Call { setup, call, expect } if setup.is_empty() && *expect != Expectation::Holds => {
                Some(Subject::Call { call: normal_call(call) })
            }
            CaseBody::Script(sample) if sample.files_in.is_empty() && sample.start.is_plain() => {
                Some(Subject::Script { stdin: sample.stdin.clone() })
            }
            _ => None,
        }
    }

    pub fn kind(&self) -> CaseKind {
        match &self.check {
            CaseBody::Call { expect: Expectation::Raises(_), .. } => CaseKind::Exception,
            _ if let Some(kind) = self.stated_kind => kind,
            CaseBody::Call { call, .. }
                if literal_call(call).is_some_and(|(_, values)| values.iter().any(is_boundary)) =>
            {
                CaseKind::Boundary
            }
            _ => CaseKind::Normal,
        }
    }
}

pub fn is_boundary(value: &Value) -> bool {
    value.length() == Some(0) || value.number() == Some(0.0) || *value == Value::None
}

pub fn script_title(stdin: &str) -> String {
    if stdin.is_empty() {
        "the program".to_owned()
    } else {
        format!("the program with {}", listed(stdin.lines().map(quoted)))
    }
}

fn sample_title(ScriptRun { stdin, start, .. }: &ScriptRun) -> String {
    let typed = if stdin.is_empty() { String::new() } else { format!(" with {}", listed(stdin.lines().map(quoted))) };
    match &start.driver {
        Some(driver) => {
            let module = python::Module::new(driver.as_str());
            let shown = module
                .body()
                .iter()
                .map(|it| module.slice(it))
                .filter(|code| !code.contains("import") && !code.starts_with(['"', '\'']));
            let on_one_line = |code: &str| code.lines().map(str::trim).collect::<Vec<_>>().join(" ");
            shown.map(on_one_line).collect::<Vec<_>>().join("; ") + &typed
        }
        None if start.arguments.is_empty() => script_title(stdin),
        None => format!("the program started as `python … {}`{typed}", start.arguments.join(" ")),
    }
}

fn content_id(check: &CaseBody) -> String {
    match check {
        CaseBody::UserTest { test } => test.clone(),
        CaseBody::Script(sample) => {
            let start = if sample.start.is_plain() { String::new() } else { format!("{:?}", sample.start) };
            digest(
                "script",
                &format!("{:?}{start}", (&sample.stdin, &sample.exact, &sample.files_in, &sample.files_out)),
            )
        }
        CaseBody::Call { setup, call, expect } => {
            let name = python::words(call).next().unwrap_or("case");
            digest(name, &format!("{setup:?} {} {}", normal_call(call), expect.shown()))
        }
    }
}

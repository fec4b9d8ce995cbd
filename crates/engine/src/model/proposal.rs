//! A case that a model wrote, and what it is worth beside the model's solutions.

use lazy_regex::regex;
use serde_json::Value as Json;

use super::special_cases::literals;
use super::steps::{is_data_file, plain_steps};
use super::task::Task;
use crate::cases::{Case, CaseBody, CaseInput, tidy};
use testpilot_python::{self as python, Value};
use testpilot_report::{Answer, Evidence, Origin, Reply, Subject};

const MAX_FIELD_BYTES: usize = 2_000;
const MAX_FILES: usize = 3;

#[derive(Clone)]
pub struct Proposal {
    /// A function or class, or with None the script.
    pub target: Option<String>,
    pub input: CaseInput,
    pub expected: Reply,
    /// None if the specification does not have the sentence that it quotes, or the exception that it expects.
    pub basis: Option<Evidence>,
    /// It is an example of the specification's own: the quoted span has its input and its result.
    pub is_copied: bool,
}

#[derive(Debug, PartialEq)]
pub enum Support {
    /// The quotation is real, and the solutions agree.
    Confirmed,
    /// The solutions and the code all give this instead.
    Corrected(Reply),
    /// The code does not give this, but too little says that it should.
    Doubtful(Reply),
    SetAside,
}

impl Proposal {
    pub fn read(item: &Json, task: &Task) -> Option<Self> {
        let field = |name: &str| item[name].as_str().filter(|it| it.len() <= MAX_FIELD_BYTES);
        let text = field("input")?;
        let is_script = task.targets == [None] || task.targets.contains(&None) && field("target") == Some(Task::SCRIPT);
        let stdin = text.lines().flat_map(|line| [line, "\n"]).collect();
        let mut input = CaseInput { subject: Subject::Script { stdin }, files: files(item, task)? };
        let mut target = None;
        if !is_script {
            let steps = plain_steps(text, task)?;
            let used: Vec<_> =
                task.targets.iter().flatten().filter(|name| python::words(&steps).any(|word| word == *name)).collect();
            target = Some((*used.iter().find(|name| Some(name.as_str()) == field("target")).or(used.last())?).clone());
            input = Subject::Call { call: [input.writes(), vec![steps]].concat().join("\n") }.into();
        }
        let mut proposal = Self::about(target, input, item, task)?;
        let values = if is_script {
            text.to_owned()
        } else {
            python::listed(literals(&regex!(r"^round\((.*), *\d+\)$").replace(text.trim(), "$1")))
        };
        proposal.is_copied =
            item["copied"] == true && proposal.restates_its_quote() && proposal.is_in_its_quote(&values);
        Some(proposal)
    }

    /// Reads what the model expects of an input.
    pub fn about(target: Option<String>, input: CaseInput, item: &Json, task: &Task) -> Option<Self> {
        let field = |name: &str| item[name].as_str().filter(|it| it.len() <= MAX_FIELD_BYTES);
        let expected = field("expected")?;
        let expected = match field("should")? {
            "return" => Reply::Return { value: Value::parse(expected)?.to_string() },
            "raise" => Reply::Raise { exception: expected.trim().to_owned() },
            "print" => Reply::print(Some(tidy(expected)).filter(|it| !it.is_empty())?),
            _ => return None,
        };
        crate::answers::check_answer(&Answer { subject: input.subject.clone(), reply: expected.clone() }).ok()?;
        let is_stated = !matches!(&expected, Reply::Raise { exception } if exception != "StopIteration" && !task.mentions(exception));
        let basis = task.find_quote(field("quote")?, target.as_deref()).filter(|_| is_stated);
        Some(Self { target, input, expected, basis, is_copied: false })
    }

    /// The case that expects `reply` of its input.
    pub fn case(&self, reply: &Reply) -> Option<Case> {
        let answer = Answer { subject: self.input.subject.clone(), reply: reply.clone() };
        let Case { mut body, evidence, .. } = Case::stating(&answer, Origin::Model)?;
        if let CaseBody::Script(run) = &mut body {
            run.files_in.clone_from(&self.input.files);
        }
        Some(Case::new(body, self.target.clone(), self.basis.clone().unwrap_or(evidence)))
    }

    /// `agreed` is what all the solutions give, and `actual` what the code does.
    pub fn support(&self, agreed: Option<&Reply>, actual: Option<&Reply>) -> Support {
        let code_gives = |reply: &Reply| actual.is_some_and(|it| same_reply(it, reply));
        let raises = |reply: &Reply| matches!(reply, Reply::Raise { .. });
        match agreed {
            Some(theirs) if self.basis.is_some() && same_reply(theirs, &self.expected) => Support::Confirmed,
            None if self.is_copied => Support::Confirmed,
            // An exception that nobody asked for shows only that the input is outside the task.
            Some(theirs) if raises(theirs) => Support::SetAside,
            Some(theirs) if !code_gives(theirs) => Support::Doubtful(theirs.clone()),
            Some(_) if self.basis.is_none() => Support::SetAside,
            Some(theirs) if !self.restates_its_quote() => Support::Corrected(theirs.clone()),
            _ if self.basis.is_none() || code_gives(&self.expected) => Support::SetAside,
            _ => Support::Doubtful(self.expected.clone()),
        }
    }

    /// Whether the quoted sentence itself spells out the expected result.
    fn restates_its_quote(&self) -> bool {
        let (Reply::Return { value: text } | Reply::Raise { exception: text } | Reply::Print { output: text, .. }) =
            &self.expected
        else {
            return false;
        };
        self.is_in_its_quote(text)
    }

    fn is_in_its_quote(&self, text: &str) -> bool {
        let tokens = |text: &str| -> Vec<String> {
            regex!(r"-?\d+(?:\.\d+)?|[A-Za-z_]+|[^\x00-\x7f]")
                .find_iter(text)
                .map(|it| it.as_str().to_lowercase())
                .collect()
        };
        let quoted = self.basis.as_ref().map_or(Vec::new(), |it| tokens(&it.quote));
        self.basis.is_some() && tokens(text).iter().all(|token| quoted.contains(token))
    }
}

fn files(item: &Json, task: &Task) -> Option<Vec<(String, String)>> {
    let listed = item["files"].as_array().filter(|_| task.outline.opens_files).map_or(&[][..], Vec::as_slice);
    let read = |file: &Json| {
        let (name, text) = (file["name"].as_str()?, file["text"].as_str()?);
        (is_data_file(name) && text.len() <= MAX_FIELD_BYTES).then(|| (name.to_owned(), text.to_owned()))
    };
    if listed.len() > MAX_FILES { None } else { listed.iter().map(read).collect() }
}

pub fn same_reply(one: &Reply, other: &Reply) -> bool {
    match (one, other) {
        (Reply::Return { value: one }, Reply::Return { value: other }) => Value::same_text(one, other),
        _ => one == other,
    }
}

/// Whether two outputs have the same words around numbers that differ by more than rounding.
pub fn differs_beyond_wording(one: &str, other: &str) -> bool {
    let number = regex!(r"-?\d+(?:\.\d+)?");
    let values = |text| number.find_iter(text).filter_map(|it| it.as_str().parse::<f64>().ok());
    let rounds_to = |exact: f64, rounded: f64| {
        (0..10).any(|digits| ((exact * 10f64.powi(digits)).round() / 10f64.powi(digits) - rounded).abs() < 1e-9)
    };
    number.replace_all(one, "0") == number.replace_all(other, "0")
        && values(one).zip(values(other)).any(|(a, b)| a != b && !rounds_to(a, b) && !rounds_to(b, a))
}

//! A case that a model wrote, and what it is worth beside the model's solutions.

use lazy_regex::regex;
use serde_json::Value as Json;

use super::task::Task;
use crate::cases::{literal_call, normal_call, tidy};
use testpilot_python::Value;
use testpilot_report::{Answer, Evidence, Reply, Subject};

const MAX_FIELD_BYTES: usize = 1_000;

pub struct Proposal {
    pub subject: Subject,
    pub expected: Reply,
    /// None if the specification does not have the sentence that it quotes, or the exception that it expects.
    pub basis: Option<Evidence>,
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
    /// Only literals are taken, so nothing that a model writes here is ever run as code.
    pub fn read(item: &Json, task: &Task) -> Option<Self> {
        let field = |name: &str| item[name].as_str().filter(|it| it.len() <= MAX_FIELD_BYTES);
        let (input, expected) = (field("input")?, field("expected")?);
        let subject = match &task.function {
            Some(function) => {
                literal_call(input.trim()).filter(|(name, _)| name == function)?;
                Subject::Call { call: normal_call(input.trim()) }
            }
            None => Subject::Script { stdin: input.lines().flat_map(|line| [line, "\n"]).collect() },
        };
        let expected = match field("should")? {
            "return" => Reply::Return { value: Value::parse(expected)?.to_string() },
            "raise" => Reply::Raise { exception: expected.trim().to_owned() },
            "print" => Reply::print(Some(tidy(expected)).filter(|it| !it.is_empty())?),
            _ => return None,
        };
        crate::answers::check_answer(&Answer { subject: subject.clone(), reply: expected.clone() }).ok()?;
        let is_stated = !matches!(&expected, Reply::Raise { exception } if !task.mentions(exception));
        Some(Self { subject, expected, basis: task.find_quote(field("quote")?).filter(|_| is_stated) })
    }

    /// `agreed` is what all the solutions give, and `actual` what the code does.
    pub fn support(&self, agreed: Option<&Reply>, actual: Option<&Reply>) -> Support {
        let code_gives = |reply: &Reply| actual.is_some_and(|it| same_reply(it, reply));
        let raises = |reply: &Reply| matches!(reply, Reply::Raise { .. });
        match agreed {
            Some(theirs) if self.basis.is_some() && same_reply(theirs, &self.expected) => Support::Confirmed,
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
        let tokens = |text: &str| -> Vec<String> {
            regex!(r"-?\d+(?:\.\d+)?|[A-Za-z_]+|[^\x00-\x7f]")
                .find_iter(text)
                .map(|it| it.as_str().to_lowercase())
                .collect()
        };
        let quoted = self.basis.as_ref().map_or(Vec::new(), |it| tokens(&it.quote));
        tokens(text).iter().all(|token| quoted.contains(token))
    }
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

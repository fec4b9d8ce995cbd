//! Reads what the user types as an answer, and the file that keeps answers.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::partial_output::{Meaning, Wording, meaning};
use testpilot_edits::plain_punctuation;
use testpilot_python::Value;
use testpilot_report::{Answer, Error, ErrorCode, Message, Reply, Subject, msg};

/// [`parse_answer`], where the user has seen the program print `shown`. The text corrects that output, unless it
/// says `raises`, `becomes` or `returns`.
pub fn parse_correction(subject: Subject, text: &str, shown: Option<&str>) -> Result<Answer, Error> {
    let Some(shown) = shown else { return parse_answer(subject, text) };
    let words = &with_english_verb(text.trim());
    let is_said = ["raises ", "raise ", "becomes ", "returns ", "prints "].iter().any(|it| words.starts_with(it));
    // To repeat a printed value, or to quote one, is to ask for it as the result.
    let is_result = Value::parse(words).is_some_and(|it| matches!(it, Value::Str(_)) || words == shown.trim());
    let mut answer = if subject.is_script() || is_said || is_result {
        parse_answer(subject, text)?
    } else {
        parse_answer(subject, &format!("prints {words}"))?
    };
    if let Reply::Print { output, .. } = &answer.reply
        && let Meaning::Certain(whole) = meaning(shown, output, &Wording::default())
    {
        answer.reply = Reply::print(whole);
    }
    Ok(answer)
}

/// Reads "it should be…": a script's output, or for a call a literal, `raises ValueError`, `prints TEXT`, or
/// `becomes VALUE` about its first argument.
pub fn parse_answer(subject: Subject, text: &str) -> Result<Answer, Error> {
    let words = with_english_verb(text.trim());
    let words = words.as_str();
    let exception = words.strip_prefix("raises ").or(words.strip_prefix("raise ")).unwrap_or(words).trim();
    let reply = if subject.is_script() {
        Reply::Print { output: text.to_owned(), whole: false }
    } else if matches!(subject, Subject::Purpose { .. }) {
        Reply::Mean { sentence: text.trim().to_owned() }
    } else if let Some(value) = typed_value(words.strip_prefix("returns ").unwrap_or(words)) {
        Reply::Return { value: value.to_string() }
    } else if let Some(value) = words.strip_prefix("becomes ") {
        Reply::Change { value: value.trim().to_owned() }
    } else if let Some(output) = words.strip_prefix("prints ") {
        Reply::Print { output: output.to_owned(), whole: false }
    } else if exception != words || words.ends_with("Error") {
        Reply::Raise { exception: exception.to_owned() }
    } else {
        Reply::Return { value: words.to_owned() }
    };
    let answer = Answer { subject, reply };
    check_answer(&answer).map(|()| answer)
}

fn with_english_verb(words: &str) -> String {
    for (chinese, english) in [("返回 ", "returns "), ("抛出 ", "raises "), ("打印 ", "prints "), ("变成 ", "becomes ")]
    {
        if let Some(rest) = words.strip_prefix(chinese) {
            return format!("{english}{rest}");
        }
    }
    words.to_owned()
}

/// It may have a word processor's quotes, or a Chinese keyboard's commas.
fn typed_value(text: &str) -> Option<Value> {
    Value::parse(text).or_else(|| Value::parse(&plain_punctuation(text)))
}

pub fn check_answer(answer: &Answer) -> Result<(), Error> {
    let wrong = |message| Err(Error::of(ErrorCode::Configuration, message));
    let shortened = |code: &str| format!("{code:.200}");
    let has_steps = |code: &str| testpilot_python::split_steps(code).is_some_and(|(setup, _)| !setup.is_empty());
    match (&answer.subject, &answer.reply) {
        (Subject::Call { call }, _) if !testpilot_python::is_call(call) && !has_steps(call) => {
            wrong(msg!("input-answer-not-a-call", call = shortened(call)))
        }
        (Subject::Call { .. }, Reply::Return { value } | Reply::Change { value }) if Value::parse(value).is_none() => {
            wrong(msg!("input-answer-not-a-value", value = shortened(value)))
        }
        (Subject::Call { .. }, Reply::Raise { exception }) if !testpilot_python::is_dotted_name(exception) => {
            wrong(msg!("input-answer-not-an-exception", exception = shortened(exception)))
        }
        (Subject::Call { .. }, Reply::Return { .. } | Reply::Change { .. } | Reply::Raise { .. })
        | (Subject::Call { .. } | Subject::Script { .. }, Reply::Print { .. } | Reply::NotMatter)
        | (Subject::Script { .. }, Reply::Draw { .. })
        | (Subject::Purpose { .. }, Reply::Mean { .. })
        | (Subject::Case { .. }, Reply::Confirm | Reply::Discard) => Ok(()),
        _ => wrong(msg!("input-answer-does-not-fit")),
    }
}

/// Answers by program. A program's key is any name that its caller chooses, such as a relative path.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Answers {
    /// Any JSON number, since some tools rewrite `1` as `1.0`.
    version: serde_json::Number,
    programs: BTreeMap<String, Vec<Answer>>,
}

impl Default for Answers {
    fn default() -> Self {
        Self { version: Self::VERSION.into(), programs: BTreeMap::new() }
    }
}

impl Answers {
    const VERSION: u32 = 1;

    /// `path` only names the file in errors.
    pub fn parse(path: &Path, text: &str) -> Result<Self, Error> {
        let unusable = |cause: Message| Error {
            code: ErrorCode::Configuration,
            hint: cause.hint(),
            message: msg!("input-unusable", path, main = cause),
        };
        let damaged = |error: serde_json::Error| unusable(msg!("input-answers-damaged", cause = error.to_string()));
        let json: serde_json::Value = serde_json::from_str(text).map_err(damaged)?;
        if json["version"].as_f64() > Some(Self::VERSION.into()) {
            return Err(unusable(msg!("input-from-newer-version")));
        }
        let mut answers: Self = serde_json::from_str(text).map_err(damaged)?;
        for answer in answers.programs.values_mut().flatten() {
            // Text pasted from a web page brings non-breaking spaces, which Python refuses between tokens.
            if let Subject::Call { call } = &mut answer.subject
                && !testpilot_python::is_call(call)
            {
                *call = call.replace('\u{a0}', " ");
            }
            check_answer(answer).map_err(|error| unusable(error.message))?;
        }
        Ok(answers)
    }

    pub fn of(&self, program: &str) -> &[Answer] {
        self.programs.get(program).map_or(&[], Vec::as_slice)
    }

    /// Replaces an earlier answer about the same thing.
    pub fn add(&mut self, program: &str, answer: Answer) {
        let answers = self.programs.entry(program.to_owned()).or_default();
        answers.retain(|earlier| earlier.subject != answer.subject);
        answers.push(answer);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_answer_may_be_typed_in_chinese() {
        let reply = |text| parse_answer(Subject::Call { call: "f()".into() }, text).unwrap().reply;
        assert_eq!(reply("返回 “及格”"), Reply::Return { value: "'及格'".into() });
        assert_eq!(reply("【1，2】"), Reply::Return { value: "[1, 2]".into() });
        assert_eq!(reply("抛出 ValueError"), Reply::Raise { exception: "ValueError".into() });
        assert_eq!(reply("打印 结果：9"), Reply::Print { output: "结果：9".into(), whole: false });
    }

    #[test]
    fn what_is_typed_about_a_call_that_printed_corrects_its_output() {
        let reply = |text, shown| parse_correction(Subject::Call { call: "f()".into() }, text, shown).unwrap().reply;
        for text in ["25", "Total: $25", "prints 25"] {
            assert_eq!(reply(text, Some("Hi\nTotal: $20")), Reply::print("Hi\nTotal: $25"));
        }
        for (text, shown) in [("returns 25", Some("Total: $20")), ("25", Some("25")), ("25", None)] {
            assert_eq!(reply(text, shown), Reply::Return { value: "25".into() });
        }
        assert_eq!(reply("5", Some("3 and 4")), Reply::Print { output: "5".into(), whole: false });
    }
}

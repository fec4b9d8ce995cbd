//! One try of the program, on an input of the user's.

use schemars::JsonSchema;
use serde::Serialize;

use crate::diagnosis::{crash_in_words, limit_in_words};
use crate::lab::{Brief, Lab, Probing};
use crate::project::Project;
use crate::{Answer, Limit, Problem, Reply, Request, Stop, Subject};

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Attempt {
    /// What a person would have seen, with prompts and typed lines.
    pub screen: String,
    pub failure: Option<String>,
    /// What it did, ready to be corrected into an [`Answer`].
    pub reply: Option<Reply>,
}

/// Runs one call, or the whole program with some typed input.
pub fn try_it(project: &Project, request: &Request, subject: &Subject, stop: &Stop) -> Result<Attempt, Problem> {
    crate::on_large_stack(|| {
        Answer { subject: subject.clone(), reply: Reply::NotMatter }.check()?;
        let stop = stop.after(request.timeout);
        let lab = Lab::new(project, request, &stop)?;
        if let Some(fault) = lab.syntax_fault(project.source.text())? {
            let failure = Some(format!("Python cannot read line {}: {}.", fault.line, fault.message));
            return Ok(Attempt { screen: String::new(), failure, reply: None });
        }
        let probing = Probing { fuel: lab.fuel, lines: true, details: true };
        let bench = lab.bench(project.source.text(), &[]);
        let result = lab.probe_unchanged(&bench, std::slice::from_ref(subject), probing)?.remove(0);
        let details = result.details.as_deref().cloned().unwrap_or_default();
        let line = |stack: &[(String, u32)]| stack.last().map(|(_, line)| *line);
        let failure = match (&details.error, details.limit) {
            _ if details.ran_out_of_input && result.outcome != Brief::Passed => {
                Some("The program asks for more input than was typed.".to_owned())
            }
            (Some(error), _) => Some(format!(
                "{} {}.",
                line(&error.stack).map_or("The call".to_owned(), |line| format!("Line {line}")),
                crash_in_words(error)
            )),
            (None, limit) => (result.outcome == Brief::Limited)
                .then(|| limit_in_words(limit.unwrap_or(Limit::Fuel), line(&details.stack), false, false)),
        };
        let is_script = subject.is_script();
        let value =
            result.value.as_ref().filter(|value| !is_script && (*value != "None" || details.printed.is_empty()));
        Ok(Attempt {
            screen: details.printed.clone() + value.map_or("", String::as_str),
            failure,
            reply: result.as_reply(is_script),
        })
    })
}

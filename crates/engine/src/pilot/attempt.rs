//! One try of the program, on an input of the user's.

use schemars::JsonSchema;
use serde::Serialize;

use crate::diagnose::{crash_in_words, limit_in_words};
use crate::project::Project;
use crate::request::Request;
use crate::runner::{EvaluateOptions, QuickOutcome, Runner};
use testpilot_report::{Answer, Error, Limit, Reply, Subject};
use testpilot_sandbox::CancelToken;

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Attempt {
    /// What a person would have seen, with prompts and typed lines.
    pub screen: String,
    pub failure: Option<String>,
    /// What it did, ready to be corrected into an [`Answer`].
    pub reply: Option<Reply>,
}

/// Runs one call, or the whole program with some typed input.
pub fn try_it(project: &Project, request: &Request, subject: &Subject, cancel: &CancelToken) -> Result<Attempt, Error> {
    crate::stack::on_large_stack(|| {
        crate::answers::check_answer(&Answer { subject: subject.clone(), reply: Reply::NotMatter })?;
        let cancel = cancel.after(request.timeout);
        let runner = Runner::new(project, request, &cancel)?;
        if let Some(fault) = runner.syntax_error(project.source.text())? {
            let failure = Some(format!("Python cannot read line {}: {}.", fault.line, fault.message));
            return Ok(Attempt { screen: String::new(), failure, reply: None });
        }
        let evaluate_options = EvaluateOptions { fuel: runner.fuel, lines: true, details: true };
        let sandbox_input = runner.prepare(project.source.text(), &[]);
        let result = runner.evaluate(&sandbox_input, std::slice::from_ref(subject), evaluate_options)?.remove(0);
        let details = result.details.as_deref().cloned().unwrap_or_default();
        let line = |stack: &[(String, u32)]| stack.last().map(|(_, line)| *line);
        let failure = match (&details.error, details.limit) {
            _ if details.ran_out_of_input && result.outcome != QuickOutcome::Passed => {
                Some("The program asks for more input than was typed.".to_owned())
            }
            (Some(error), _) => Some(format!(
                "{} {}.",
                line(&error.stack).map_or("The call".to_owned(), |line| format!("Line {line}")),
                crash_in_words(error)
            )),
            (None, limit) => (result.outcome == QuickOutcome::Limited)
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

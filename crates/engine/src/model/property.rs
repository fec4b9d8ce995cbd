//! What a model says must hold of every result, such as "it is sorted".

use serde_json::Value as Json;

use super::task::Task;
use testpilot_python::parse_expression;
use testpilot_report::Evidence;

const MAX_CONDITION_BYTES: usize = 300;

pub struct Property {
    pub function: String,
    /// A Python condition over `result` and the parameters. It runs only in the sandbox, and reaches no case.
    pub condition: String,
    pub basis: Evidence,
}

impl Property {
    /// None unless it is one expression about the result, and the specification has the sentence that it quotes.
    pub fn read(item: &Json, task: &Task) -> Option<Self> {
        let condition = item["expected"].as_str()?.trim();
        let is_plain = condition.len() <= MAX_CONDITION_BYTES && !condition.contains(['\n', '\r', '#']);
        let is_about_result = testpilot_python::words(condition).any(|word| word == "result");
        parse_expression(condition).filter(|_| is_plain && is_about_result)?;
        let is_meant = |name: &&String| item["target"] == name.as_str() || task.targets.len() == 1;
        let function = task.targets.iter().flatten().find(is_meant)?.clone();
        let basis = task.find_quote(item["quote"].as_str()?, Some(&function))?;
        Some(Self { function, condition: condition.to_owned(), basis })
    }
}

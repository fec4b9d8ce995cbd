use serde_json::Value;

use super::{Answer, Ending, Prompt, messages, text_of};
use crate::protocol::Format;

const SMALLEST_CONTEXT: u64 = 8192;

pub(super) fn fill(body: &mut Value, prompt: &Prompt) -> &'static str {
    body["messages"] = messages(prompt);
    body["stream"] = false.into();
    // Left alone, Ollama cuts a long prompt without a word.
    body["truncate"] = false.into();
    body["shift"] = false.into();
    // Each new size reloads the model, so there are few.
    let needed = u64::from(prompt.input_tokens) + u64::from(prompt.cap);
    body["options"]["num_ctx"] = needed.next_power_of_two().max(SMALLEST_CONTEXT).into();
    body["options"]["num_predict"] = prompt.cap.into();
    if prompt.dialect.tuned && prompt.model.contains("gpt-oss") {
        body["think"] = "low".into();
    }
    match (prompt.schema, prompt.dialect.format) {
        (Some(schema), Format::Schema) => body["format"] = schema.clone(),
        (Some(_), Format::Object) => body["format"] = "json".into(),
        _ => {}
    }
    "/api/chat"
}

pub(super) fn answer(body: &Value) -> Answer {
    Answer {
        text: text_of(&body["message"]["content"]),
        ending: if body["done_reason"] == "length" || body["done"] == false {
            Ending::Truncated
        } else {
            Ending::Whole
        },
        input_tokens: body["prompt_eval_count"].as_u64(),
        output_tokens: body["eval_count"].as_u64(),
        cost: None,
    }
}

use serde_json::{Value, json};

use super::{Answer, Ending, Prompt, text_of};
use crate::protocol::Format;

pub(super) fn fill(body: &mut Value, prompt: &Prompt) -> &'static str {
    body["system"] = prompt.system.into();
    body["messages"] = json!([{ "role": "user", "content": prompt.user }]);
    body["max_tokens"] = prompt.cap.into();
    if let (Some(schema), Format::Schema) = (prompt.schema, prompt.dialect.format) {
        body["output_config"]["format"] = json!({ "type": "json_schema", "schema": schema });
    }
    "/messages"
}

pub(super) fn answer(body: &Value) -> Answer {
    let text = text_of(&body["content"]);
    let ending = match body["stop_reason"].as_str().unwrap_or_default() {
        "max_tokens" | "model_context_window_exceeded" => Ending::Truncated,
        "schema_enforcement_failed" => Ending::MissedSchema(None),
        "refusal" => Ending::Refused(if text.trim().is_empty() { "refusal".to_owned() } else { text.clone() }),
        _ => Ending::Whole,
    };
    Answer {
        text,
        ending,
        input_tokens: body["usage"]["input_tokens"].as_u64(),
        output_tokens: body["usage"]["output_tokens"].as_u64(),
        cost: None,
    }
}

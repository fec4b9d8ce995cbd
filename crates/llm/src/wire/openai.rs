use serde_json::{Value, json};

use super::{Answer, Ending, Prompt, messages, text_of};
use crate::protocol::Format;

pub(super) fn fill(body: &mut Value, prompt: &Prompt) -> &'static str {
    body["messages"] = messages(prompt);
    body[if prompt.dialect.newer_cap { "max_completion_tokens" } else { "max_tokens" }] = prompt.cap.into();
    match (prompt.schema, prompt.dialect.format) {
        (Some(schema), Format::Schema) => {
            body["response_format"] =
                json!({ "type": "json_schema", "json_schema": { "name": "reply", "strict": true, "schema": schema } });
        }
        (Some(_), Format::Object) => body["response_format"] = json!({ "type": "json_object" }),
        _ => {}
    }
    "/chat/completions"
}

pub(super) fn answer(body: &Value) -> Answer {
    let (choice, usage) = (&body["choices"][0], &body["usage"]);
    let refusal = choice["message"]["refusal"].as_str().filter(|refusal| !refusal.is_empty());
    let ending = match (refusal, choice["finish_reason"].as_str().unwrap_or_default()) {
        (Some(refusal), _) => Ending::Refused(refusal.to_owned()),
        (_, reason) if reason.starts_with("content_filter") => Ending::Refused(reason.to_owned()),
        (_, "length") => Ending::Truncated,
        _ => Ending::Whole,
    };
    let input_tokens = usage["prompt_tokens"].as_u64();
    // Gemini counts reasoning only in the total.
    let beyond_input =
        usage["total_tokens"].as_u64().zip(input_tokens).map(|(total, input)| total.saturating_sub(input));
    Answer {
        text: text_of(&choice["message"]["content"]),
        ending,
        input_tokens,
        output_tokens: usage["completion_tokens"].as_u64().max(beyond_input),
        cost: usage["cost"].as_f64(),
    }
}

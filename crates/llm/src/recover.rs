//! Finds the answer in what a model wrote.

use serde_json::Value;

const REASONING_TAGS: [(&str, &str); 5] = [
    ("<think>", "</think>"),
    ("<thinking>", "</thinking>"),
    ("<thought>", "</thought>"),
    ("<reasoning>", "</reasoning>"),
    ("[THINK]", "[/THINK]"),
];

/// The last JSON object outside reasoning tags that has every property which `schema` requires at its root.
///
/// Fences and prose are skipped, and trailing commas and raw line breaks in strings are forgiven. An object that is
/// cut off or broken is never completed, and neither a part of it nor an earlier draft stands in for it.
pub fn recover_json(text: &str, schema: &Value) -> Option<Value> {
    let mut found = None;
    let mut rest = text;
    while let Some(start) = rest.find(['{', '<', '[']) {
        rest = &rest[start..];
        if let Some((_, close)) = REASONING_TAGS.iter().find(|(open, _)| rest.starts_with(open)) {
            rest = rest.split_once(close).map_or("", |(_, after)| after);
        } else if let Some(after) = REASONING_TAGS.iter().find_map(|(_, close)| rest.strip_prefix(close)) {
            // Some chat templates put the opening tag in the prompt.
            found = None;
            rest = after;
        } else if rest.strip_prefix('{').is_some_and(|inside| inside.trim_start().starts_with(['"', '}'])) {
            let Some((object, after)) = take_object(rest) else {
                found = None;
                rest = after_last_closing_tag(rest)?;
                continue;
            };
            match serde_json::from_str(&object) {
                Ok(value) if fits(&value, schema) => found = Some(value),
                Err(_) if required(schema).all(|name| object.contains(&format!("\"{name}\""))) => found = None,
                _ => {}
            }
            rest = after;
        } else {
            rest = &rest[1..];
        }
    }
    found
}

/// A plain answer without the reasoning before it.
pub(crate) fn without_reasoning(text: &str) -> &str {
    let opened = REASONING_TAGS.iter().find(|(open, _)| text.trim_start().starts_with(open));
    let answer = match opened {
        Some((_, close)) => text.split_once(close).map_or("", |(_, after)| after),
        None => text.split_once("\n</think>").map_or(text, |(_, after)| after),
    };
    answer.trim_start_matches(['\r', '\n']).trim_end()
}

fn after_last_closing_tag(text: &str) -> Option<&str> {
    let end = REASONING_TAGS.iter().filter_map(|(_, close)| Some(text.rfind(close)? + close.len())).max()?;
    Some(&text[end..])
}

fn required(schema: &Value) -> impl Iterator<Item = &str> {
    schema["required"].as_array().into_iter().flatten().filter_map(Value::as_str)
}

/// Only the root is checked, so that the caller can drop one bad item and keep the rest.
fn fits(value: &Value, schema: &Value) -> bool {
    required(schema).all(|name| {
        value.get(name).is_some_and(|field| match schema["properties"][name]["type"].as_str() {
            Some("array") => field.is_array(),
            Some("object") => field.is_object(),
            Some("string") => field.is_string(),
            Some("boolean") => field.is_boolean(),
            Some("number" | "integer") => field.is_number(),
            _ => true,
        })
    })
}

/// Splits off the braces that `text` starts with, tidied for a strict parser. `None` if they never close.
fn take_object(text: &str) -> Option<(String, &str)> {
    let mut object = String::new();
    let (mut depth, mut in_string, mut escaped) = (0_usize, false, false);
    for (index, c) in text.char_indices() {
        if in_string {
            if c < ' ' && !escaped {
                object.push_str(&format!("\\u{:04x}", u32::from(c)));
                continue;
            }
            in_string = escaped || c != '"';
            escaped = !escaped && c == '\\';
        } else {
            match c {
                '"' => in_string = true,
                '{' => depth += 1,
                '}' => depth -= 1,
                _ => {}
            }
            if let ('}' | ']', Some(before_comma)) = (c, object.strip_suffix(',')) {
                object.truncate(before_comma.len());
            }
            // One space still keeps `1 2` from becoming `12`.
            if c.is_whitespace() {
                if !object.ends_with([',', ' ']) {
                    object.push(' ');
                }
                continue;
            }
        }
        object.push(c);
        if depth == 0 {
            return Some((object, &text[index + 1..]));
        }
    }
    None
}

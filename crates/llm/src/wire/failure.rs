//! Turns each provider's way of saying no into one error, and what could still be done about it.

use std::time::Duration;

use serde_json::Value;

use super::waits;
use crate::http::Response;
use crate::presets::Protocol;
use crate::secret::quote;
use crate::{Error, ErrorCode, Settings};

pub(crate) struct Failure {
    pub error: Error,
    pub remedy: Remedy,
}

pub(crate) enum Remedy {
    None,
    /// Send it again, after the provider's wait if it named one.
    Retry(Option<Duration>),
    /// The minute's allowance, and the size of the request by the provider's count.
    Shrink {
        limit: u32,
        requested: u32,
    },
    /// The server may dislike an optional part. This is its complaint, in lower case.
    Simplify(String),
    /// The model missed the schema, and wrote this.
    Salvage(String),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let passing = matches!(error.code, ErrorCode::Network | ErrorCode::Timeout | ErrorCode::Unavailable);
        Self { error, remedy: if passing { Remedy::Retry(None) } else { Remedy::None } }
    }
}

/// The body of a reply that reports no error. It is null if it is not JSON.
pub(crate) fn check(response: &Response, settings: &Settings) -> Result<Value, Failure> {
    let body: Value = serde_json::from_str(&response.body).unwrap_or_default();
    let root = body.get(0).unwrap_or(&body);
    let choice = &root["choices"][0];
    let error = [&root["error"], &choice["error"]].into_iter().find(|error| error.is_object() || error.is_string());
    let succeeded = (200..300).contains(&response.status);
    if succeeded && error.is_none() && choice["finish_reason"] != "error" {
        return Ok(body);
    }
    let error = error.unwrap_or(root);
    // OpenRouter reports errors under HTTP 200.
    let status = if succeeded { error["code"].as_u64().unwrap_or(502) } else { response.status.into() };
    Err(classify(status, error, response, settings))
}

fn classify(status: u64, error: &Value, response: &Response, settings: &Settings) -> Failure {
    let message = [error, &error["message"], &error["detail"]].into_iter().find_map(Value::as_str);
    let message = message.unwrap_or(if response.body.trim_start().starts_with('<') { "" } else { &response.body });
    let labels = [&error["code"], &error["type"], &error["param"], &error["details"]].map(Value::to_string).join(" ");
    let complaint = format!("{message} {labels}").to_lowercase();
    let code = code_for(status, &complaint, &settings.preset.name);

    let may_retry = response.headers.get("x-should-retry").is_none_or(|value| value != "false");
    let remedy = match code {
        ErrorCode::BadReply => Remedy::Salvage(error["failed_generation"].as_str().unwrap_or_default().to_owned()),
        ErrorCode::RateLimit | ErrorCode::Unavailable if may_retry => {
            Remedy::Retry(waits::requested(&response.headers, error, message))
        }
        ErrorCode::TooLarge => match (number_after("limit ", &complaint), number_after("requested ", &complaint)) {
            (Some(limit), Some(requested)) => Remedy::Shrink { limit, requested },
            _ => Remedy::None,
        },
        ErrorCode::Rejected if matches!(status, 400 | 422) => Remedy::Simplify(complaint),
        _ => Remedy::None,
    };

    let (what, hint) = describe(code, status, settings);
    let mut line = format!("{} {what} (HTTP {status})", settings.label());
    let said = quote(message, settings.key.as_ref());
    if !said.is_empty() {
        line += &format!(": \"{said}\"");
    }
    Failure { error: Error::new(code, line, hint), remedy }
}

fn code_for(status: u64, complaint: &str, provider: &str) -> ErrorCode {
    let says = |phrases: &[&str]| phrases.iter().any(|phrase| complaint.contains(phrase));
    let per_day = says(&["(tpd)", "(rpd)", "per-day", "perday", "per day"]);
    // Qwen also says `insufficient_quota` when it throttles, and then speaks of a limit to raise.
    let throttled = provider == "qwen" || says(&["allocated quota", "#token-limit"]);
    let no_credit = (says(&["insufficient_quota"]) && !throttled)
        || says(&["spend_limit", "spend limit", "usage limits", "credit balance", "arrearage"]);
    let too_long = says(&["context_length_exceeded", "too long", "token count", "context length", "context size"]);
    let no_such_model = says(&["model_not_found", "model_decommissioned", "valid model id", "model not exist"]);
    match status {
        401 => ErrorCode::BadKey,
        402 => ErrorCode::Quota,
        400 | 403 | 429 if no_credit => ErrorCode::Quota,
        413 | 429 if per_day => ErrorCode::Quota,
        413 => ErrorCode::TooLarge,
        429 if says(&["request too large"]) => ErrorCode::TooLarge,
        429 => ErrorCode::RateLimit,
        400 if says(&["json_validate_failed"]) => ErrorCode::BadReply,
        400 | 403 | 404 if no_such_model => ErrorCode::UnknownModel,
        400 | 403 if says(&["api key", "api_key"]) => ErrorCode::BadKey,
        400 | 422 | 500 if too_long => ErrorCode::TooLarge,
        403 if says(&["moderation", "flagged"]) => ErrorCode::Refused,
        404 if says(&["model", "no endpoints"]) => ErrorCode::UnknownModel,
        408 | 500 | 502..=599 => ErrorCode::Unavailable,
        _ => ErrorCode::Rejected,
    }
}

fn describe(code: ErrorCode, status: u64, settings: &Settings) -> (&'static str, String) {
    let (what, hint) = match (code, status) {
        (ErrorCode::BadKey, _) if settings.key.is_none() => return ("wants a key", settings.key_hint()),
        (ErrorCode::BadKey, _) => return ("did not accept the key", settings.key_hint()),
        (ErrorCode::UnknownModel, _) => ("does not offer that model", model_hint(settings)),
        (ErrorCode::Quota, _) => (
            "says that your quota or credit is spent",
            "Wait for the quota to renew, add credit, or choose another provider. `--provider offline` needs none.",
        ),
        (ErrorCode::RateLimit, _) => ("is limiting your requests", "Wait a few minutes, then try again."),
        (ErrorCode::TooLarge, _) => ("says that the request is too large", SMALLER_HINT),
        (ErrorCode::Unavailable, _) => ("is busy or failing", "Try again later, or choose another provider."),
        (ErrorCode::Refused, _) => ("declined to answer", OTHER_MODEL_HINT),
        (ErrorCode::BadReply, _) => ("did not answer in the form asked for", OTHER_MODEL_HINT),
        (_, 300..400) => {
            ("points to another address", "Redirects are not followed. Give the final address with --base-url.")
        }
        (_, 404 | 405) => ("has nothing at that address", "Check the address. Most end in /v1."),
        _ => ("turned the request down", "Check the model and the address, or choose another provider."),
    };
    (what, hint.to_owned())
}

pub(crate) const SMALLER_HINT: &str = "Send less at once, or choose a provider or model with a higher limit.";
pub(crate) const OTHER_MODEL_HINT: &str = "Try again, or choose another model with --model.";

pub(crate) fn model_hint(settings: &Settings) -> &'static str {
    match settings.preset.protocol {
        Protocol::Ollama => "Download a model with `ollama pull NAME`, or choose one from `ollama list` with --model.",
        _ => "Choose one of the provider's models with --model.",
    }
}

fn number_after(word: &str, text: &str) -> Option<u32> {
    text.split(word).skip(1).find_map(|rest| rest.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok())
}

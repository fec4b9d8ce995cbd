//! Turns each provider's way of saying no into one error, and what could still be done about it.

use std::time::Duration;

use serde_json::Value;
use testpilot_report::{Message, msg};

use super::waits;
use crate::error::{Error, ErrorCode};
use crate::http::Response;
use crate::protocol::Protocol;
use crate::secret::quote;
use crate::settings::Settings;

pub(crate) struct Failure {
    pub error: Error,
    pub remedy: Remedy,
}

pub(crate) enum Remedy {
    None,
    /// Send it again, after the provider's wait if it named one.
    Retry(Option<Duration>),
    /// The limit for a minute, and the size of the request by the provider's count.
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
#[expect(clippy::result_large_err, reason = "there is one for each request")]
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
    if let Some(error) = account_problem(status, &complaint, settings) {
        return Failure { error: quoting(error, message, settings), remedy: Remedy::None };
    }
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

    Failure { error: quoting(describe(code, status, settings), message, settings), remedy }
}

/// The cause is in the user's account or country, so no other form of the request would help.
fn account_problem(status: u64, complaint: &str, settings: &Settings) -> Option<Error> {
    let says = |phrases: &[&str]| phrases.iter().any(|phrase| complaint.contains(phrase));
    let provider = settings.label();
    let (code, message) = match status {
        400 if says(&["workspace-id", "workspace id", "workspace_id", "scoped to a workspace"]) => {
            (ErrorCode::BadKey, msg!("llm-http-key-needs-workspace", provider, status))
        }
        404 if says(&["data policy"]) => (ErrorCode::Rejected, msg!("llm-http-data-policy", provider, status)),
        400 | 403
            if says(&[
                "location is not supported",
                "unsupported_country",
                "not available in your",
                "region, or territory",
            ]) =>
        {
            (ErrorCode::Rejected, msg!("llm-http-region", provider, status))
        }
        _ => return None,
    };
    Some(Error::of(code, message))
}

fn code_for(status: u64, complaint: &str, provider: &str) -> ErrorCode {
    let says = |phrases: &[&str]| phrases.iter().any(|phrase| complaint.contains(phrase));
    let per_day = says(&["(tpd)", "(rpd)", "per-day", "perday", "per day"]);
    // Qwen also says `insufficient_quota` when it throttles, and then speaks of a limit to raise.
    let throttled = provider == "qwen" || says(&["allocated quota", "#token-limit"]);
    let no_credit = (says(&["insufficient_quota"]) && !throttled)
        || says(&["spend_limit", "spend limit", "usage limits", "credit balance", "arrearage", "overdue"])
        || says(&["free tier", "freetier"]) && says(&["exhausted"]) && status != 429;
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

fn describe(code: ErrorCode, status: u64, settings: &Settings) -> Error {
    let provider = settings.label();
    let of = |message| Error::of(code, message);
    let with_hint = |message, hint| Error::with_hint(code, message, hint);
    match (code, status) {
        (ErrorCode::BadKey, _) if settings.key.is_none() => {
            with_hint(msg!("llm-http-key-wanted", provider, status), settings.key_hint())
        }
        (ErrorCode::BadKey, _) => with_hint(msg!("llm-http-key-refused", provider, status), settings.key_hint()),
        (ErrorCode::UnknownModel, _) => {
            with_hint(msg!("llm-http-unknown-model", provider, status), model_hint(settings))
        }
        (ErrorCode::Quota, _) => of(msg!("llm-http-quota-spent", provider, status)),
        (ErrorCode::RateLimit, _) => of(msg!("llm-http-rate-limited", provider, status)),
        (ErrorCode::TooLarge, _) => with_hint(msg!("llm-http-too-large", provider, status), msg!("llm-send-less")),
        (ErrorCode::Unavailable, _) => of(msg!("llm-http-unavailable", provider, status)),
        (ErrorCode::Refused, _) => {
            with_hint(msg!("llm-http-declined", provider, status), msg!("llm-try-another-model"))
        }
        (ErrorCode::BadReply, _) => {
            with_hint(msg!("llm-http-wrong-form", provider, status), msg!("llm-try-another-model"))
        }
        (_, 300..400) => of(msg!("llm-http-redirected", provider, status)),
        (_, 404 | 405) => with_hint(msg!("llm-http-not-found", provider, status), msg!("llm-check-address")),
        _ => of(msg!("llm-http-rejected", provider, status)),
    }
}

/// Adds what the server said, if anything, without any key that it echoed.
pub(crate) fn quoting(error: Error, said: &str, settings: &Settings) -> Error {
    let quote = quote(said, settings.key.as_ref());
    if quote.is_empty() {
        return error;
    }
    Error { message: msg!("llm-with-quote", main = error.message, quote), ..error }
}

pub(crate) fn model_hint(settings: &Settings) -> Message {
    match settings.preset.protocol {
        Protocol::Ollama => msg!("llm-choose-ollama-model"),
        _ => msg!("llm-choose-model"),
    }
}

fn number_after(word: &str, text: &str) -> Option<u32> {
    text.split(word).skip(1).find_map(|rest| rest.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok())
}

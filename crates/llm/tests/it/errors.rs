//! Each provider's ways of failing: the code, the quotation and the number of requests.

use std::cell::{Cell, RefCell};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use serde_json::{Value, json};
use testpilot_llm::ErrorCode::{self, *};
use testpilot_llm::{Budget, Client, Error, Settings, Wait, WaitReason, Watch};

use crate::server::*;

#[track_caller]
fn check(provider: &str, step: Step, code: ErrorCode, quoted: &str, requests: usize) -> Error {
    let server = Server::new(if provider == "ollama" { vec![tags(), step] } else { vec![step] });
    let error = ask(&server.client(provider)).unwrap_err();
    let posts = server.seen().iter().filter(|seen| seen.line.starts_with("POST")).count();
    assert_eq!((error.code, posts), (code, requests), "{error}");
    assert!(error.message.english().contains(quoted), "{error}");
    assert!(!error.message.english().contains(char::is_control));
    assert!(error.hint.english().contains(' '), "{error:?} has an id in place of its hint");
    assert!(!format!("{error:?}").contains(KEY), "a stored message would hold the key");
    error
}

fn anthropic(status: u16, kind: &str, message: &str) -> Step {
    send(status, json!({ "type": "error", "error": { "type": kind, "message": message } }))
}

fn gemini(status: u16, name: &str, message: &str, details: Value) -> Step {
    send(status, json!([{ "error": { "code": status, "message": message, "status": name, "details": details } }]))
}

fn openrouter(status: u16, code: u16, message: &str) -> Step {
    send(status, json!({ "error": { "code": code, "message": message, "metadata": {} } }))
}

fn stopped(reason: &str) -> Step {
    send(200, json!({ "content": [], "stop_reason": reason }))
}

#[test]
fn bad_key() {
    check("groq", fails(401, "invalid_api_key", "Invalid API Key"), BadKey, "Invalid API Key", 1);
    check("anthropic", anthropic(401, "authentication_error", "invalid x-api-key"), BadKey, "invalid x-api-key", 1);
    check("gemini", gemini(400, "INVALID_ARGUMENT", "API key not valid.", json!([])), BadKey, "not valid", 1);
    let bare =
        json!({ "error": { "code": 400, "message": "Please pass a valid API key", "status": "INVALID_ARGUMENT" } });
    check("gemini", send(400, bare), BadKey, "valid API key", 1);
}

#[test]
fn secrets_and_control_characters_are_removed() {
    let message = format!(
        "Wrong key: {KEY}, tp9Qx***1Jd5, ...1Jd5, sk-abc123 in `org_01hx`.\n\u{1b}[2J\u{202e}{}",
        "z".repeat(900)
    );
    let error = check(
        "openai",
        fails(401, "", &message),
        BadKey,
        "Wrong key: [removed], [removed], ...[removed], [removed] in `[removed]`. [2J z",
        1,
    );
    assert!(error.message.english().len() < 550 && error.message.english().ends_with("…\""));
    let server = Server::new([says(&json!({ "cases": [KEY] }).to_string())]);
    let client = server.client("groq");
    assert!(!format!("{:?} {client:?}", ask(&client).unwrap()).contains(KEY));
}

#[test]
fn unknown_model() {
    check("openai", fails(404, "model_not_found", "It does not exist"), UnknownModel, "does not exist", 1);
    check("anthropic", anthropic(404, "not_found_error", "model: x"), UnknownModel, "model: x", 1);
    check("openrouter", openrouter(400, 400, "x is not a valid model ID"), UnknownModel, "valid model ID", 1);
    check("groq", fails(400, "model_decommissioned", "It is retired"), UnknownModel, "retired", 1);
    let error = check("ollama", send(404, json!({ "error": "model 'x' not found" })), UnknownModel, "'x' not found", 1);
    assert!(error.hint.english().contains("ollama pull"));
    assert!(
        check("openai", raw(404, "404 page not found"), Rejected, "page not found", 1).hint.english().contains("/v1")
    );
}

#[test]
fn limits_per_minute_are_retried() {
    check("groq", fails(429, "rate_limit_exceeded", "tokens per minute (TPM)"), RateLimit, "(TPM)", 7);
    check("openai", fails(429, "slow_down", "Slow down"), RateLimit, "Slow down", 7);
    check("anthropic", anthropic(429, "rate_limit_error", "Too fast"), RateLimit, "Too fast", 7);
    check(
        "gemini",
        gemini(429, "RESOURCE_EXHAUSTED", "You exceeded your current quota", json!([])),
        RateLimit,
        "quota",
        7,
    );
    check("openrouter", openrouter(200, 429, "Limited upstream"), RateLimit, "upstream", 7);
    check("qwen", fails(429, "insufficient_quota", "You exceeded your current quota"), RateLimit, "quota", 7);
    check("groq", fails(429, "", "No").header("x-should-retry", "false"), RateLimit, "No", 1);
    assert!(
        check("groq", fails(429, "", "Try again in 4m35.616s."), RateLimit, "4m35", 1)
            .hint
            .english()
            .contains("5 minutes")
    );
}

#[test]
fn a_problem_with_the_account_is_named_and_sent_once() {
    let hint = |error: Error| error.hint.english();
    let unscoped = "anthropic-workspace-id header is required when the API key is not scoped to a workspace";
    let refused = check("anthropic", anthropic(400, "invalid_request_error", unscoped), BadKey, "is required", 1);
    assert!(hint(refused).contains("one workspace"));
    let policy = openrouter(404, 404, "No endpoints found matching your data policy");
    assert!(hint(check("openrouter", policy, Rejected, "data policy", 1)).contains("privacy settings"));
    let region = gemini(400, "FAILED_PRECONDITION", "User location is not supported for the API use.", json!([]));
    assert!(hint(check("gemini", region, Rejected, "location", 1)).contains("another provider"));
    check("wenxin", fails(403, "", "Access denied due to overdue account"), Quota, "overdue", 1);
    check("qwen", fails(403, "", "The free tier of the model has been exhausted."), Quota, "exhausted", 1);
    check("groq", fails(400, "", "Something else is wrong"), Rejected, "Something else", 2);
}

#[test]
fn spent_quotas_are_not_retried() {
    check("groq", fails(429, "rate_limit_exceeded", "Limit (TPD). Try again in 1s."), Quota, "(TPD)", 1);
    check("groq", fails(429, "rate_limit_exceeded", "Limit (RPD)"), Quota, "(RPD)", 1);
    check("openrouter", openrouter(429, 429, "Rate limit exceeded: free-models-per-day"), Quota, "per-day", 1);
    let details =
        json!([{ "violations": [{ "quotaId": "GenerateRequestsPerDayPerProject" }] }, { "retryDelay": "1s" }]);
    check("gemini", gemini(429, "RESOURCE_EXHAUSTED", "Exceeded", details), Quota, "Exceeded", 1);
    let error = json!({ "error": { "message": "Check your plan", "type": "insufficient_quota", "code": null } });
    check("openai", send(429, error), Quota, "your plan", 1);
    for provider in ["openrouter", "anthropic", "deepseek"] {
        check(provider, openrouter(402, 402, "Insufficient Balance"), Quota, "Balance", 1);
    }
    check(
        "anthropic",
        anthropic(400, "invalid_request_error", "You have reached your API usage limits"),
        Quota,
        "usage",
        1,
    );
    let error = json!({ "type": "rate_limit_error", "message": "Stop", "details": { "error_code": "enforced_spend_limit_reached" } });
    check("anthropic", send(429, json!({ "type": "error", "error": error })), Quota, "Stop", 1);
    check("qwen", fails(400, "Arrearage", "Access denied"), Quota, "denied", 1);
}

#[test]
fn too_large() {
    check(
        "groq",
        fails(413, "rate_limit_exceeded", "(TPM): Limit 8000, Requested 20000"),
        TooLarge,
        "Requested 20000",
        1,
    );
    check("openai", fails(429, "rate_limit_exceeded", "Request too large for x"), TooLarge, "for x", 1);
    check("openai", fails(400, "context_length_exceeded", "Reduce it"), TooLarge, "Reduce it", 1);
    check("anthropic", anthropic(400, "invalid_request_error", "prompt is too long"), TooLarge, "too long", 1);
    check("gemini", gemini(400, "INVALID_ARGUMENT", "The input token count exceeds", json!([])), TooLarge, "count", 1);
    check("deepseek", fails(400, "", "maximum context length is 8"), TooLarge, "length is 8", 1);
    check("llamacpp", openrouter(400, 400, "exceeds the available context size"), TooLarge, "context size", 1);
}

#[test]
fn overload_is_retried() {
    for status in [408, 500, 502, 503, 504] {
        check("groq", raw(status, "<html>Down</html>"), Unavailable, &format!("HTTP {status}"), 4);
    }
    check("anthropic", anthropic(529, "overloaded_error", "Overloaded"), Unavailable, "Overloaded", 4);
    let choice = json!({ "finish_reason": "error", "message": { "content": GOOD }, "error": { "code": 502, "message": "Lost" } });
    check("openrouter", send(200, json!({ "choices": [choice] })), Unavailable, "Lost", 4);
    check("groq", Step::HangUp, Unavailable, "broke", 4);
    assert!(ask(&Server::new([raw(503, ""), Step::HangUp, says(GOOD)]).client("groq")).is_ok());
}

#[test]
fn refusals() {
    let choice = |choice| send(200, json!({ "choices": [choice] }));
    check("openai", choice(json!({ "message": { "content": null, "refusal": "I can't" } })), Refused, "I can't", 1);
    check("openai", finish("", "content_filter"), Refused, "content_filter", 1);
    check("gemini", choice(json!({ "finish_reason": "content_filter: PROHIBITED_CONTENT" })), Refused, "PROHIBITED", 1);
    check("anthropic", stopped("refusal"), Refused, "refusal", 1);
    check("openrouter", openrouter(403, 403, "Your input was flagged by moderation"), Refused, "flagged", 1);
}

#[test]
fn unusable_replies_get_one_more_try() {
    let missed = json!({ "error": { "code": "json_validate_failed", "message": "Failed to validate", "failed_generation": "" } });
    check("groq", send(400, missed), BadReply, "Failed to validate", 2);
    check("anthropic", stopped("schema_enforcement_failed"), BadReply, "form asked for", 2);
    for empty in [send(200, json!({})), send(200, json!({ "choices": [] })), says(" \n"), raw(200, ""), raw(200, "[]")]
    {
        check("groq", empty, BadReply, "empty", 2);
    }
    check("groq", says("Sure! Here you go."), BadReply, "Here you go", 2);
    check("groq", says(r#"{"cases": [1, 2"#), BadReply, "[1, 2", 2);
    check("groq", finish(GOOD, "length"), BadReply, "cut off", 2);
    check("anthropic", stopped("max_tokens"), BadReply, "cut off", 2);
    check("anthropic", stopped("model_context_window_exceeded"), BadReply, "cut off", 2);
    check(
        "ollama",
        send(200, json!({ "message": { "content": "" }, "done_reason": "length" })),
        BadReply,
        "cut off",
        2,
    );
}

#[test]
fn strange_servers() {
    check("openai", raw(200, "<html>Sign in to Wi-Fi</html>"), BadReply, "Sign in", 1);
    check("openai", raw(200, &" ".repeat(9 << 20)), BadReply, "8 MiB", 1);
    check("lmstudio", send(400, json!({ "error": "Never" })), Rejected, "Never", 2);
    let elsewhere = Server::new([says(GOOD)]);
    check("groq", raw(307, "").header("location", &elsewhere.url), Rejected, "another address", 1);
    assert!(elsewhere.seen().is_empty());
}

#[test]
fn a_silent_server_times_out() {
    let server = Server::new([Step::Hang]);
    let mut settings = server.settings("groq");
    settings.limits.timeout = Duration::from_millis(200);
    assert_eq!(ask(&Client::new(settings).unwrap()).unwrap_err().code, Timeout);
}

#[test]
fn a_stopped_ollama_is_explained() {
    // The client's end of a connection holds a port on which nothing can listen.
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let held = std::net::TcpStream::connect(listener.local_addr().unwrap()).unwrap();
    let settings = Settings::new("ollama", Some(&held.local_addr().unwrap().to_string()), None).unwrap();
    let error = Client::new(settings).unwrap().test_connection(&Watch::NONE).unwrap_err();
    assert!(error.code == Network && error.hint.english().starts_with("Start Ollama"), "{error:?}");
}

#[test]
fn every_way_of_naming_a_wait_is_read() {
    let soon = SystemTime::now() + Duration::from_secs(90);
    let millis = soon.duration_since(UNIX_EPOCH).unwrap().as_millis().to_string();
    let limited = || fails(429, "", "Wait");
    for step in [
        limited().header("retry-after-ms", "89500").header("retry-after", "1"),
        limited().header("retry-after", "89.5"),
        limited().header("retry-after", &httpdate::fmt_http_date(soon)),
        fails(429, "", "Please try again in 1m29.616s. Need more?").header("retry-after", "-1"),
        fails(429, "", "Please try again in 89067.5ms."),
        gemini(429, "RESOURCE_EXHAUSTED", "Wait", json!([{}, { "retryDelay": "90s" }])),
        send(200, json!({ "error": { "code": 429, "metadata": { "headers": { "X-RateLimit-Reset": millis } } } })),
    ] {
        let seconds = Cell::new(0);
        let watch = Watch { cancelled: &|| seconds.get() > 0, on_wait: &|wait| seconds.set(wait.seconds_left) };
        let outcome = Server::new([step]).client("groq").complete(&request(&schema()), &Budget::default(), &watch);
        assert_eq!(outcome.unwrap_err().code, Cancelled);
        assert!((60..=90).contains(&seconds.get()), "{}", seconds.get());
    }
}

#[test]
fn a_wait_is_honoured_and_counted_down() {
    let server = Server::new([fails(429, "", "Wait").header("retry-after", "2"), says(GOOD)]);
    let waits = RefCell::new(Vec::new());
    let watch = Watch { on_wait: &|wait| waits.borrow_mut().push(wait), ..Watch::NONE };
    server.client("groq").complete(&request(&schema()), &Budget::default(), &watch).unwrap();
    assert_eq!(waits.take(), [2, 1, 0].map(|seconds_left| Wait { reason: WaitReason::RateLimit, seconds_left }));
    assert!(server.seen()[1].at - server.seen()[0].at >= Duration::from_secs(2));
}

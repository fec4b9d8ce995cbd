//! What a target in `fuzz/` calls.

use reqwest::header::{HeaderMap, HeaderValue};

use crate::http::Response;
use crate::protocol::Protocol;
use crate::settings::Settings;
use crate::wire;

/// Reads the bytes as a provider's response, as a `.env` and as an address. Nothing is sent.
pub fn providers(data: &[u8]) {
    let text = String::from_utf8_lossy(data);
    let settings = Settings::new("ollama", None, None).expect("Ollama needs no key");
    let headers = HeaderValue::from_bytes(data).map(|wait| (reqwest::header::RETRY_AFTER, wait));
    let mut response = Response { status: 0, headers: HeaderMap::from_iter(headers), body: text.to_string() };
    for status in [200, 400, 413, 429] {
        response.status = status;
        match wire::failure::check(&response, &settings) {
            Ok(body) => {
                for protocol in [Protocol::OpenAi, Protocol::Anthropic, Protocol::Ollama] {
                    crate::recover::without_reasoning(&wire::answer(protocol, &body).text);
                    wire::models(protocol, &body);
                }
            }
            Err(failure) => assert!(!failure.error.message.english().contains(char::is_control), "{:?}", failure.error),
        }
    }
    assert!(crate::config::dotenv::parse(&text).values().all(|value| !value.contains('\n')));
    let _ = Settings::new("ollama", Some(&text), None);
}

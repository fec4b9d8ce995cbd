//! How long a provider asks to be left alone.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use reqwest::header::HeaderMap;
use serde_json::Value;

pub(super) fn requested(headers: &HeaderMap, error: &Value, message: &str) -> Option<Duration> {
    let header = |name: &str| headers.get(name)?.to_str().ok().map(str::trim);
    let in_millis = || seconds(header("retry-after-ms")?.parse::<f64>().ok()? / 1000.0);
    let in_seconds = || seconds(header("retry-after")?.parse().ok()?);
    let by_date = || httpdate::parse_http_date(header("retry-after")?).ok().map(until);
    let gemini = || error["details"].as_array()?.iter().find_map(|detail| spelled(detail["retryDelay"].as_str()?));
    let openrouter = || {
        let reset = error["metadata"]["headers"]["X-RateLimit-Reset"].as_str()?.parse().ok()?;
        UNIX_EPOCH.checked_add(Duration::from_millis(reset)).map(until)
    };
    let in_message = || spelled(message.split_once("again in ")?.1);
    in_millis().or_else(in_seconds).or_else(by_date).or_else(gemini).or_else(openrouter).or_else(in_message)
}

fn seconds(count: f64) -> Option<Duration> {
    Duration::try_from_secs_f64(count).ok()
}

fn until(time: SystemTime) -> Duration {
    time.duration_since(SystemTime::now()).unwrap_or_default()
}

/// Reads a leading `67.5ms` or `4m35.616s`.
fn spelled(mut text: &str) -> Option<Duration> {
    const UNITS: [(&str, f64); 4] = [("ms", 0.001), ("s", 1.0), ("m", 60.0), ("h", 3600.0)];
    let mut total = None;
    while text.starts_with(|c: char| c.is_ascii_digit()) {
        let rest = text.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
        let count: f64 = text[..text.len() - rest.len()].parse().ok()?;
        let (after, unit) =
            UNITS.iter().find_map(|(name, unit)| Some((rest.trim_start().strip_prefix(name)?, unit)))?;
        *total.get_or_insert(0.0) += count * unit;
        text = after;
    }
    seconds(total?)
}

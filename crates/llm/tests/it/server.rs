//! A scripted HTTP server on a port of its own.

use std::collections::BTreeMap;
use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use testpilot_llm::{Budget, Client, Reply, Request, Result, Secret, Settings, Watch};

pub const KEY: &str = "tp9Qx7Lm2Vb8Rk4Zw6Hn1Jd5";
pub const GOOD: &str = r#"{"cases":[1]}"#;

#[derive(Clone)]
pub enum Step {
    Send {
        status: u16,
        headers: Vec<(&'static str, String)>,
        body: String,
    },
    /// Says nothing until the client hangs up.
    Hang,
    HangUp,
}

#[derive(Clone)]
pub struct Seen {
    pub line: String,
    pub headers: BTreeMap<String, String>,
    pub text: String,
    pub body: Value,
    pub at: Instant,
}

pub struct Server {
    pub url: String,
    seen: Arc<Mutex<Vec<Seen>>>,
    pub client_hung_up: Arc<AtomicBool>,
}

pub fn raw(status: u16, body: &str) -> Step {
    Step::Send { status, headers: Vec::new(), body: body.to_owned() }
}

pub fn send(status: u16, body: Value) -> Step {
    raw(status, &body.to_string())
}

pub fn finish(content: &str, reason: &str) -> Step {
    send(
        200,
        json!({
            "choices": [{ "index": 0, "message": { "role": "assistant", "content": content }, "finish_reason": reason }],
            "usage": { "prompt_tokens": 100, "completion_tokens": 20, "total_tokens": 120 },
        }),
    )
}

pub fn says(content: &str) -> Step {
    finish(content, "stop")
}

pub fn fails(status: u16, code: &str, message: &str) -> Step {
    send(status, json!({ "error": { "message": message, "type": "invalid_request_error", "code": code } }))
}

pub fn tags() -> Step {
    send(
        200,
        json!({ "models": [
        { "name": "big:cloud", "remote_host": "https://ollama.com:443" },
        { "name": "alias:latest", "remote_host": "https://ollama.com:443" },
        { "name": "nomic-embed-text:latest" },
        { "name": "small:latest" },
    ] }),
    )
}

pub fn schema() -> Value {
    json!({
        "type": "object", "properties": { "cases": { "type": "array", "items": { "type": "integer" } } },
        "required": ["cases"], "additionalProperties": false,
    })
}

pub fn request(schema: &Value) -> Request<'_> {
    Request { system: "Write cases.", user: "def f(x)", schema: Some(schema), max_output_tokens: 1000, salt: "" }
}

pub fn ask(client: &Client) -> Result<Reply> {
    client.complete(&request(&schema()), &Budget::default(), &Watch::NONE)
}

impl Step {
    pub fn header(mut self, name: &'static str, value: &str) -> Self {
        if let Self::Send { headers, .. } = &mut self {
            headers.push((name, value.to_owned()));
        }
        self
    }
}

impl Server {
    /// Plays the steps in order, and then repeats the last.
    pub fn new(steps: impl Into<Vec<Step>>) -> Self {
        let steps = steps.into();
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let server = Self { url, seen: Arc::default(), client_hung_up: Arc::default() };
        let (seen, hung_up) = (server.seen.clone(), server.client_hung_up.clone());
        std::thread::spawn(move || {
            for (index, stream) in listener.incoming().enumerate() {
                let mut stream = stream.unwrap();
                let Some(request) = read(&mut stream) else { continue };
                seen.lock().unwrap().push(request);
                match &steps[index.min(steps.len() - 1)] {
                    Step::Send { status, headers, body } => {
                        let headers: String =
                            headers.iter().map(|(name, value)| format!("{name}: {value}\r\n")).collect();
                        let head =
                            format!("HTTP/1.1 {status} X\r\nconnection: close\r\ncontent-length: {}\r\n", body.len());
                        let _ = stream.write_all(format!("{head}{headers}\r\n{body}").as_bytes());
                    }
                    Step::Hang => {
                        let _ = stream.read(&mut [0]);
                        hung_up.store(true, Ordering::SeqCst);
                    }
                    Step::HangUp => {}
                }
            }
        });
        server
    }

    pub fn seen(&self) -> Vec<Seen> {
        self.seen.lock().unwrap().clone()
    }

    pub fn settings(&self, provider: &str) -> Settings {
        let key = (provider != "ollama").then(|| Secret::new(KEY).unwrap());
        let mut settings = Settings::new(provider, Some(&self.url), key).unwrap();
        settings.model.get_or_insert("small".to_owned());
        settings.limits.backoff = Duration::from_millis(1);
        settings
    }

    pub fn client(&self, provider: &str) -> Client {
        Client::new(self.settings(provider)).unwrap()
    }
}

fn read(stream: &mut TcpStream) -> Option<Seen> {
    let mut bytes = Vec::new();
    loop {
        let mut chunk = [0; 8192];
        let count = stream.read(&mut chunk).ok().filter(|count| *count > 0)?;
        bytes.extend_from_slice(&chunk[..count]);
        let mut slots = [httparse::EMPTY_HEADER; 32];
        let mut head = httparse::Request::new(&mut slots);
        let httparse::Status::Complete(start) = head.parse(&bytes).unwrap() else { continue };
        let headers: BTreeMap<_, _> = head
            .headers
            .iter()
            .map(|h| (h.name.to_lowercase(), String::from_utf8_lossy(h.value).into_owned()))
            .collect();
        if bytes.len() - start >= headers.get("content-length").map_or(0, |length| length.parse().unwrap()) {
            let text = String::from_utf8(bytes[start..].to_vec()).unwrap();
            let line = format!("{} {}", head.method?, head.path?);
            return Some(Seen {
                line,
                headers,
                body: serde_json::from_str(&text).unwrap_or_default(),
                text,
                at: Instant::now(),
            });
        }
    }
}

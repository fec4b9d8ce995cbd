//! A local OpenAI-compatible server that plays a model from a script. It shows nothing about any real model.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};

use serde_json::{Value, json};

#[derive(Clone)]
pub enum Turn {
    Says(String),
    Fails(u16, Value),
}

/// Each job's turns are played in order, and the last one is repeated.
#[derive(Clone, Default)]
pub struct Script {
    pub cases: Vec<Turn>,
    pub results: Vec<Turn>,
    pub solutions: Vec<Turn>,
    /// For syntax errors too.
    pub patches: Vec<Turn>,
    pub purposes: Vec<Turn>,
}

pub struct Server {
    pub url: String,
    heard: Arc<Mutex<Vec<(&'static str, String)>>>,
}

pub fn says(reply: Value) -> Turn {
    Turn::Says(reply.to_string())
}

impl Server {
    pub fn playing(script: Script) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        // Replies are cached by address, and a port may come round again.
        let unique = std::time::UNIX_EPOCH.elapsed().unwrap().as_nanos();
        let server =
            Self { url: format!("http://{}/{unique}/v1", listener.local_addr().unwrap()), heard: Arc::default() };
        let heard = server.heard.clone();
        std::thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                let (status, body) = answer(&script, &read_body(&stream), &mut heard.lock().unwrap());
                let (body, wait) = (body.to_string(), if status == 429 { "Retry-After: 1\r\n" } else { "" });
                let head = format!("HTTP/1.1 {status} X\r\n{wait}Connection: close\r\nContent-Length: {}", body.len());
                let _ = write!(stream, "{head}\r\nContent-Type: application/json\r\n\r\n{body}");
            }
        });
        server
    }

    /// The requests for one job, or with "" for all.
    pub fn heard(&self, job: &str) -> Vec<String> {
        let heard = self.heard.lock().unwrap();
        heard.iter().filter(|(name, _)| name.starts_with(job)).map(|(_, body)| body.clone()).collect()
    }
}

fn read_body(stream: &TcpStream) -> String {
    let (mut reader, mut length) = (BufReader::new(stream), 0);
    for line in reader.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty()) {
        length = line.to_lowercase().strip_prefix("content-length: ").map_or(length, |it| it.parse().unwrap());
    }
    std::io::read_to_string(reader.take(length)).unwrap()
}

fn answer(script: &Script, body: &str, heard: &mut Vec<(&'static str, String)>) -> (u16, Value) {
    let jobs = [
        ("cases", "You write test cases", &script.cases),
        ("solution", "You write a correct solution", &script.solutions),
        ("patch", "You repair", &script.patches),
        ("results", "should do with some inputs", &script.results),
        ("syntax", "You make a beginner", &script.patches),
        ("purpose", "code is meant to do", &script.purposes),
    ];
    let Some((job, _, turns)) = jobs.into_iter().find(|(_, opening, _)| body.contains(opening)) else {
        return (200, json!({"data": [{"id": "scripted"}, {"id": "other"}]}));
    };
    let turn = turns.get(heard.iter().filter(|(name, _)| *name == job).count()).or(turns.last());
    heard.push((job, body.to_owned()));
    match turn {
        Some(Turn::Says(content)) => {
            let choice = json!({"message": {"role": "assistant", "content": content}, "finish_reason": "stop"});
            (200, json!({"choices": [choice], "usage": {"prompt_tokens": 700, "completion_tokens": 300}}))
        }
        Some(Turn::Fails(status, error)) => (*status, json!({"error": error})),
        None => (400, json!({"error": {"message": format!("the script has no {job}")}})),
    }
}

//! Each provider's requests and replies.

use serde_json::{Value, json};
use testpilot_llm::{Budget, Client, ErrorCode, Secret, Settings, Watch, presets};

use crate::server::*;

fn without(mut body: Value, fields: &[&str]) -> Value {
    fields.iter().for_each(|field| drop(body.as_object_mut().unwrap().remove(*field)));
    body
}

fn unnamed(server: &Server, provider: &str) -> Client {
    Client::new(Settings::new(provider, Some(&server.url), None).unwrap()).unwrap()
}

#[test]
fn presets_are_complete() {
    assert_eq!(presets().len(), 11);
    for preset in presets() {
        let settings = Settings::new(&preset.name, None, Some(Secret::new(KEY).unwrap())).unwrap();
        assert_eq!(settings.address().as_str(), preset.base_url);
        let hosted = settings.leaves_machine();
        assert_eq!(
            [preset.key_page.is_some(), preset.default_model.is_some(), !preset.key_variables.is_empty()],
            [hosted; 3]
        );
        assert_eq!(preset.base_url.starts_with("https://"), hosted);
    }
}

#[test]
fn openai_style_requests() {
    let strict =
        json!({ "type": "json_schema", "json_schema": { "name": "reply", "strict": true, "schema": schema() } });
    let tuned = |model| json!({ "model": model, "max_completion_tokens": 1000, "response_format": strict, "reasoning_effort": "low", "temperature": 0.7 });
    let plain = |model| json!({ "model": model, "max_tokens": 1000, "response_format": strict });
    for (provider, expected) in [
        ("groq", tuned("openai/gpt-oss-120b")),
        ("openrouter", tuned("openrouter/free")),
        (
            "gemini",
            json!({ "model": "gemini-3.5-flash-lite", "max_tokens": 1000, "response_format": strict, "reasoning_effort": "low" }),
        ),
        (
            "deepseek",
            json!({ "model": "deepseek-flash", "max_tokens": 1000, "response_format": { "type": "json_object" }, "thinking": { "type": "disabled" } }),
        ),
        (
            "qwen",
            json!({ "model": "qwen3.8-flash", "max_completion_tokens": 1000, "response_format": strict, "enable_thinking": false }),
        ),
        ("wenxin", plain("ernie-5.1")),
        ("openai", plain("small")),
        ("lmstudio", plain("small")),
        ("llamacpp", plain("small")),
    ] {
        let server = Server::new([says(GOOD)]);
        let reply = ask(&server.client(provider)).unwrap();
        assert_eq!(
            (reply.value, reply.usage.input_tokens, reply.usage.output_tokens),
            (json!({ "cases": [1] }), 100, 20)
        );
        let seen = &server.seen()[0];
        assert_eq!(seen.line, "POST /chat/completions");
        assert_eq!(seen.headers["authorization"], format!("Bearer {KEY}"));
        assert_eq!(seen.headers["content-type"], "application/json");
        assert_eq!(without(seen.body.clone(), &["messages"]), expected, "{provider}");
        let system = seen.body["messages"][0]["content"].as_str().unwrap();
        assert!(system.starts_with("Write cases.") && system.contains("JSON") && system.contains("\"cases\""));
        assert_eq!(seen.body["messages"][1], json!({ "role": "user", "content": "def f(x)" }));
    }
}

#[test]
fn anthropic() {
    let server = Server::new([send(
        200,
        json!({
            "type": "message", "stop_reason": "end_turn", "usage": { "input_tokens": 1000, "output_tokens": 200 },
            "content": [
                { "type": "thinking", "thinking": "{\"cases\":[9]}" },
                { "type": "text", "text": "{\"cases\":" }, { "type": "text", "text": "[1]}" },
            ],
        }),
    )]);
    let reply = ask(&server.client("anthropic")).unwrap();
    assert_eq!((reply.value, reply.usage.cost), (json!({ "cases": [1] }), Some(0.0002)));
    let seen = &server.seen()[0];
    assert_eq!((seen.line.as_str(), seen.headers["anthropic-version"].as_str()), ("POST /messages", "2026-10-21"));
    assert_eq!(seen.headers["authorization"], format!("Bearer {KEY}"));
    assert!(seen.body["system"].as_str().unwrap().starts_with("Write cases."));
    assert_eq!(
        without(seen.body.clone(), &["system"]),
        json!({
            "model": "claude-haiku-5-5", "max_tokens": 1000, "messages": [{ "role": "user", "content": "def f(x)" }],
            "output_config": { "effort": "low", "format": { "type": "json_schema", "schema": schema() } },
        })
    );
}

fn ollama_says() -> Step {
    let message = json!({ "role": "assistant", "content": GOOD, "thinking": "{\"cases\":[9]}" });
    send(
        200,
        json!({ "message": message, "done": true, "done_reason": "stop", "prompt_eval_count": 7, "eval_count": 3 }),
    )
}

#[test]
fn ollama_uses_an_installed_model_that_is_not_in_the_cloud() {
    let server = Server::new([tags(), ollama_says()]);
    let client = unnamed(&server, "ollama");
    let reply = ask(&client).unwrap();
    assert_eq!((reply.value, reply.usage.tokens(), reply.usage.cost), (json!({ "cases": [1] }), 10, Some(0.0)));
    let long = "x".repeat(30_000);
    client
        .complete(&testpilot_llm::Request { user: &long, ..request(&schema()) }, &Budget::default(), &Watch::NONE)
        .unwrap();

    let seen = server.seen();
    assert_eq!(
        seen.iter().map(|seen| &seen.line).collect::<Vec<_>>(),
        ["GET /api/tags", "POST /api/chat", "POST /api/chat"]
    );
    assert!(!seen[1].headers.contains_key("authorization"));
    assert_eq!(
        without(seen[1].body.clone(), &["messages"]),
        json!({
            "model": "small:latest", "stream": false, "think": false, "truncate": false, "shift": false, "format": schema(),
            "options": { "num_ctx": 8192, "num_predict": 1000, "temperature": 0.7 },
        })
    );
    assert_eq!(seen[2].body["options"]["num_ctx"], 16384);
}

#[test]
fn ollamas_cloud_is_used_only_by_name() {
    let server = Server::new([tags(), tags(), ollama_says()]);
    let with = |model: &str| {
        let mut settings = server.settings("ollama");
        settings.model = Some(model.to_owned());
        Client::new(settings).unwrap()
    };
    assert_eq!(ask(&with("alias")).unwrap_err().code, ErrorCode::Config);
    assert_eq!(server.seen().len(), 1);

    let client = with("gpt-oss:120b-cloud");
    assert!(client.settings().leaves_machine());
    assert_eq!(ask(&client).unwrap().usage.cost, None);
    let body = &server.seen()[2].body;
    assert_eq!((&body["format"], &body["think"]), (&Value::Null, &json!("low")));
}

#[test]
fn usage_as_each_provider_counts_it() {
    let usage = |provider, usage| {
        let choices =
            json!([{ "message": { "content": GOOD, "reasoning": "{\"cases\":[9]}" }, "finish_reason": "stop" }]);
        ask(&Server::new([send(200, json!({ "choices": choices, "usage": usage }))]).client(provider)).unwrap().usage
    };
    assert_eq!(
        usage("gemini", json!({ "prompt_tokens": 10, "completion_tokens": 5, "total_tokens": 115 })).output_tokens,
        105
    );
    assert_eq!(
        usage("openrouter", json!({ "prompt_tokens": 1, "completion_tokens": 1, "cost": 0.25 })).cost,
        Some(0.25)
    );
    let uncounted = usage("wenxin", Value::Null);
    assert!(
        uncounted.estimated && uncounted.input_tokens > 0 && uncounted.output_tokens > 0 && uncounted.cost.is_none()
    );
}

#[test]
fn properties_are_sent_in_the_order_of_required() {
    let server = Server::new([says(r#"{"why":"","answer":""}"#)]);
    let text = json!({ "type": "string" });
    let schema =
        json!({ "type": "object", "properties": { "why": text, "answer": text }, "required": ["why", "answer"] });
    server.client("groq").complete(&request(&schema), &Budget::default(), &Watch::NONE).unwrap();
    assert!(server.seen()[0].text.contains(r#""properties":{"why":{"type":"string"},"answer":"#));
}

#[test]
fn lists_models_across_pages() {
    let ids = |server: &Server, provider| -> Vec<String> {
        server.client(provider).models(&Watch::NONE).unwrap().into_iter().map(|model| model.id).collect()
    };
    assert_eq!(ids(&Server::new([send(200, json!({ "data": [{ "id": "models/flash" }] }))]), "gemini"), ["flash"]);
    let page = |id, more| send(200, json!({ "data": [{ "id": id }], "has_more": more, "last_id": id }));
    let server = Server::new([page("a", true), page("b", false)]);
    assert_eq!(ids(&server, "anthropic"), ["a", "b"]);
    assert_eq!(server.seen()[1].line, "GET /models?after_id=a");
}

#[test]
fn test_connection_proves_the_key_and_the_model() {
    let list = |id| send(200, json!({ "data": [{ "id": id }] }));
    let test = |provider, steps: &[Step]| {
        let server = Server::new(steps);
        let outcome =
            server.client(provider).test_connection(&Watch::NONE).map(|found| found.model).map_err(|error| error.code);
        (outcome, server.seen().into_iter().map(|seen| seen.line).collect::<Vec<_>>().join(", "))
    };
    let both = "GET /models, POST /chat/completions".to_owned();
    assert_eq!(test("groq", &[list("openai/gpt-oss-120b")]), (Ok("openai/gpt-oss-120b".into()), "GET /models".into()));
    assert_eq!(test("openrouter", &[fails(401, "", "No auth")]), (Err(ErrorCode::BadKey), "GET /key".into()));
    assert_eq!(
        test("groq", &[list("other"), fails(404, "model_not_found", "No")]),
        (Err(ErrorCode::UnknownModel), both.clone())
    );
    assert_eq!(test("openai", &[list("small"), fails(401, "", "No")]), (Err(ErrorCode::BadKey), both.clone()));
    assert_eq!(test("wenxin", &[raw(404, ""), says("OK")]), (Ok("ernie-5.1".into()), both.clone()));
    assert_eq!(test("openai", &[raw(200, "<html>Sign in</html>")]), (Err(ErrorCode::BadReply), both));
}

#[test]
fn test_connection_finds_ollama() {
    let found = unnamed(&Server::new([tags()]), "ollama").test_connection(&Watch::NONE).unwrap();
    assert_eq!((found.model.as_str(), found.models.len(), found.models[0].cloud), ("small:latest", 4, true));
    let empty = Server::new([send(200, json!({ "models": [] }))]);
    assert!(
        unnamed(&empty, "ollama").test_connection(&Watch::NONE).unwrap_err().hint.english().contains("ollama pull")
    );
}

#[test]
fn a_local_server_needs_no_key_and_no_model_name() {
    let server =
        Server::new([send(200, json!({ "data": [{ "id": "text-embedding" }, { "id": "loaded" }] })), says(GOOD)]);
    assert_eq!(ask(&unnamed(&server, "openai")).unwrap().model, "loaded");
    assert!(!server.seen()[1].headers.contains_key("authorization"));
}

#[test]
fn goes_through_a_proxy() {
    let (provider, proxy) = (Server::new([raw(500, "")]), Server::new([says(GOOD)]));
    let mut settings = provider.settings("groq");
    settings.proxy = Some(Secret::new(&proxy.url).unwrap());
    ask(&Client::new(settings).unwrap()).unwrap();
    assert_eq!(proxy.seen()[0].line, format!("POST {}/chat/completions", provider.url));
    assert!(provider.seen().is_empty());
}

#[test]
fn goes_through_a_socks_proxy() {
    use std::io::{Read, Write, copy};
    use std::net::{TcpListener, TcpStream};

    let (provider, proxy) = (Server::new([says(GOOD)]), TcpListener::bind("127.0.0.1:0").unwrap());
    let mut settings = provider.settings("groq");
    settings.proxy = Some(Secret::new(&format!("socks5://{}", proxy.local_addr().unwrap())).unwrap());
    let (wanted, asked_for) = std::sync::mpsc::channel();
    std::thread::spawn(move || {
        let (mut client, mut greeting, mut request) = (proxy.accept().unwrap().0, [0; 3], [0; 10]);
        client.read_exact(&mut greeting).unwrap();
        client.write_all(&[5, 0]).unwrap();
        client.read_exact(&mut request).unwrap();
        let port = u16::from_be_bytes([request[8], request[9]]);
        wanted.send(port).unwrap();
        let mut server = TcpStream::connect(("127.0.0.1", port)).unwrap();
        client.write_all(&[5, 0, 0, 1, 0, 0, 0, 0, 0, 0]).unwrap();
        let (mut from_client, mut to_server) = (client.try_clone().unwrap(), server.try_clone().unwrap());
        std::thread::spawn(move || copy(&mut from_client, &mut to_server));
        copy(&mut server, &mut client).ok();
    });
    ask(&Client::new(settings).unwrap()).unwrap();
    assert!(provider.url.contains(&asked_for.try_recv().unwrap().to_string()));
}

#[test]
fn can_be_called_and_dropped_inside_a_runtime() {
    let server = Server::new([says(GOOD)]);
    let runtime = tokio::runtime::Builder::new_current_thread().build().unwrap();
    assert!(runtime.block_on(async { ask(&server.client("groq")) }).is_ok());
}

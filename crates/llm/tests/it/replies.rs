//! Fall backs, second tries and the cache.

use std::fs;

use serde_json::{Value, json};
use testpilot_llm::{Budget, Client, Request, Watch};

use crate::server::*;

#[test]
fn structured_output_falls_back_and_remembers() {
    let refusal = || fails(400, "", "This response_format type is unavailable");
    let server = Server::new([refusal(), refusal(), says(&format!("<think>hm</think>Here:\n```json\n{GOOD}\n```"))]);
    let client = server.client("openai");
    assert_eq!(ask(&client).unwrap().value, json!({ "cases": [1] }));
    ask(&client).unwrap();
    let formats: Vec<_> = server.seen().iter().map(|seen| seen.body["response_format"]["type"].clone()).collect();
    assert_eq!(formats, [json!("json_schema"), json!("json_object"), Value::Null, Value::Null]);
}

#[test]
fn a_refused_option_is_dropped_and_the_schema_kept() {
    let server = Server::new([fails(400, "", "`reasoning_effort` is not supported with this model"), says(GOOD)]);
    ask(&server.client("groq")).unwrap();
    let body = &server.seen()[1].body;
    assert!(body["reasoning_effort"].is_null() && body["response_format"]["type"] == "json_schema");

    let server = Server::new([fails(400, "", "Use 'max_completion_tokens' instead."), says(GOOD)]);
    ask(&server.client("openai")).unwrap();
    let body = &server.seen()[1].body;
    assert!(body["max_tokens"].is_null() && body["max_completion_tokens"] == 1000);
}

#[test]
fn a_cut_off_reply_is_asked_for_again_with_more_room() {
    let server = Server::new([finish("", "length"), says(GOOD)]);
    let usage = ask(&server.client("groq")).unwrap().usage;
    assert_eq!((usage.requests, usage.tokens()), (2, 240));
    assert_eq!(server.seen()[1].body["max_completion_tokens"], 2000);
}

#[test]
fn a_failed_generation_is_salvaged() {
    let error = json!({ "code": "json_validate_failed", "message": "Failed", "failed_generation": format!("```\n{GOOD}\n```") });
    let server = Server::new([send(400, json!({ "error": error }))]);
    assert_eq!(ask(&server.client("groq")).unwrap().value, json!({ "cases": [1] }));
    assert_eq!(server.seen().len(), 1);
}

#[test]
fn no_schema_gives_text() {
    let server = Server::new([says("<think>hm</think>\n\ndef f(): return {}\n")]);
    let schema = schema();
    let plain = Request { schema: None, ..request(&schema) };
    assert_eq!(
        server.client("groq").complete(&plain, &Budget::default(), &Watch::NONE).unwrap().value,
        "def f(): return {}"
    );
    assert!(server.seen()[0].body["response_format"].is_null());
}

#[test]
fn the_cache_answers_only_the_same_question() {
    let (folder, server, schema) =
        (tempfile::tempdir().unwrap(), Server::new([says("no"), says("no"), says(GOOD)]), schema());
    let was_cached = |model: &str, request: Request| {
        let mut settings = server.settings("groq");
        (settings.cache_dir, settings.model) = (Some(folder.path().to_owned()), Some(model.to_owned()));
        let before = server.seen().len();
        let reply = Client::new(settings).unwrap().complete(&request, &Budget::default(), &Watch::NONE).ok()?;
        assert_eq!(reply.value, json!({ "cases": [1] }));
        assert_eq!(reply.usage.cached_replies == 1 && reply.usage.tokens() == 0, server.seen().len() == before);
        Some(server.seen().len() == before)
    };
    let same = request(&schema);
    assert_eq!([(); 3].map(|()| was_cached("a", same)), [None, Some(false), Some(true)]);
    assert_eq!(was_cached("b", same), Some(false));
    let looser = json!({ "required": ["cases"] });
    for other in [
        Request { salt: "2", ..same },
        Request { user: "g", ..same },
        Request { system: "s", ..same },
        request(&looser),
    ] {
        assert_eq!(was_cached("a", other), Some(false));
    }
    for damage in [r#"{"version":2,"value":{"cases":[7]}}"#, r#"{"version":1,"val"#, "[]"] {
        for entry in fs::read_dir(folder.path().join("replies")).unwrap() {
            fs::write(entry.unwrap().path(), damage).unwrap();
        }
        assert_eq!(was_cached("a", same), Some(false));
    }
}

#[test]
fn a_cache_that_cannot_be_written_is_no_error() {
    let (file, server) = (tempfile::NamedTempFile::new().unwrap(), Server::new([says(GOOD)]));
    let mut settings = server.settings("groq");
    settings.cache_dir = Some(file.path().to_owned());
    assert!(ask(&Client::new(settings).unwrap()).is_ok());
}

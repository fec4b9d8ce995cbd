//! Providers that fail, limits on tokens, and the commands around a model.

use testpilot_report::{ErrorCode, StopReason};

use super::*;
use crate::support::{BUGGY, assert_has, assert_lacks};

#[test]
fn a_providers_failure_is_an_error_that_keeps_what_was_found() {
    let failure = |status, code: &str| Turn::Fails(status, json!({"message": format!("because {code}"), "code": code}));
    let truncated = Turn::Says(r#"{"cases": [{"quote": "Return the"#.into());
    let text = format!("{BUGGY}\n{}", program(RIGHT));
    for (turn, words) in [
        (failure(401, "invalid_api_key"), "because invalid_api_key"),
        (failure(404, "model_not_found"), "because model_not_found"),
        (failure(429, "insufficient_quota"), "because insufficient_quota"),
        (truncated, "not answer in the form asked for"),
    ] {
        let (report, _) = run(&text, Script { cases: vec![turn], ..good() }, "");
        assert_ends(&report, Status::Error, &[Verdict::Code]);
        let error = report.error.unwrap();
        assert_has(&error.message, words);
        assert_eq!(error.code, ErrorCode::Provider);
    }
}

#[test]
fn a_spent_quota_ends_the_batchs_requests_and_a_rate_limit_does_not() {
    let limit = |code: &str| Turn::Fails(429, json!({"message": "wait", "code": code}));
    let folder = Folder::with(&[("a.py", &program(RIGHT)), ("b.py", &program(RIGHT).replace("xs", "ys"))]);
    let server = Server::playing(Script { cases: vec![limit("insufficient_quota")], ..good() });
    let statuses =
        |server| run_in(&folder, server, ". --json -j 1").reports().iter().map(|it| it.status).collect::<Vec<_>>();
    assert_eq!((statuses(&server), server.heard("").len()), (vec![Status::Error; 2], 1));
    let server =
        Server::playing(Script { cases: [vec![limit("rate_limit_exceeded")], good().cases].concat(), ..good() });
    assert_eq!(statuses(&server), [Status::Passed; 2]);
}

#[test]
fn the_token_cap_stops_the_model_and_passes_nothing() {
    let (report, server) = run(&program(RIGHT), good(), "--max-tokens 1400");
    assert_ends(&report, Status::Unclear, &[]);
    assert_eq!((report.stop_reason, server.heard("").len()), (StopReason::Budget, 1));
}

#[test]
fn a_dry_run_sends_nothing_and_models_are_listed() {
    let (folder, server) = (Folder::with(&[("a.py", &program(RIGHT))]), Server::playing(good()));
    assert_has(&run_in(&folder, &server, "a.py --dry-run").stderr, "would be sent");
    assert!(server.heard("").is_empty());
    assert_eq!(folder.run(&format!("models --base-url {}", server.url)).stdout, "scripted\nother\n");
}

#[test]
fn auth_does_not_repeat_a_key_given_as_a_provider() {
    let ran = Folder::with(&[]).run("auth set gsk_pasted_here");
    assert_eq!(ran.code, 2);
    assert_has(&ran.stderr, "groq");
    assert_lacks(&ran.stderr, "gsk_");
}

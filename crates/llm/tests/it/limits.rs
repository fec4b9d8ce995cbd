//! Pacing, budgets, quotas and cancelling.

use std::cell::Cell;
use std::sync::atomic::Ordering;
use std::thread;
use std::time::{Duration, Instant};

use testpilot_llm::{Budget, Client, ErrorCode, Request, WaitReason, Watch, estimate_tokens};

use crate::server::*;

/// Why the next request would wait, if it would.
fn next_wait(client: &Client) -> Option<WaitReason> {
    let reason = Cell::new(None);
    let watch = Watch { cancelled: &|| reason.get().is_some(), on_wait: &|wait| reason.set(Some(wait.reason)) };
    let outcome = client.complete(&request(&schema()), &Budget::default(), &watch);
    assert_eq!(outcome.is_ok(), reason.get().is_none());
    reason.get()
}

#[test]
fn requests_are_paced_across_threads() {
    let server = Server::new([says(GOOD)]);
    let mut settings = server.settings("groq");
    (settings.limits.requests_per_minute, settings.limits.minute) = (Some(2), Duration::from_millis(200));
    let client = Client::new(settings).unwrap();
    let start = Instant::now();
    thread::scope(|scope| (0..5).for_each(|_| drop(scope.spawn(|| ask(&client).unwrap()))));
    let seen = server.seen();
    assert!(seen[2].at - start >= Duration::from_millis(200) && seen[4].at - start >= Duration::from_millis(400));
}

#[test]
fn tokens_are_paced_by_what_was_really_used() {
    let server = Server::new([says(GOOD)]);
    let mut settings = server.settings("groq");
    settings.limits.tokens_per_minute = Some(1300);
    let client = Client::new(settings).unwrap();
    // Each asks for about 1,130 tokens and uses 120.
    assert_eq!([(); 3].map(|()| next_wait(&client)), [None, None, Some(WaitReason::Pacing)]);
}

#[test]
fn one_threads_rate_limit_holds_the_others() {
    let server = Server::new([fails(429, "", "Wait").header("retry-after", "100")]);
    let client = server.client("groq");
    assert_eq!([(); 2].map(|()| next_wait(&client)), [Some(WaitReason::RateLimit); 2]);
    assert_eq!(server.seen().len(), 1);
}

#[test]
fn a_request_is_fitted_to_the_free_tier_or_not_sent() {
    let (server, schema) = (Server::new([says(GOOD)]), schema());
    let ask = |user: &str| {
        let request = Request { user, max_output_tokens: 4000, ..request(&schema) };
        server.client("groq").complete(&request, &Budget::default(), &Watch::NONE)
    };
    let user = "x".repeat(18_000);
    ask(&user).unwrap();
    assert!(
        server.seen()[0].body["max_completion_tokens"].as_u64().unwrap() + u64::from(estimate_tokens(&user)) < 8000
    );
    assert_eq!(ask(&"x".repeat(24_000)).unwrap_err().code, ErrorCode::TooLarge);
    assert_eq!(server.seen().len(), 1);
}

#[test]
fn a_lower_limit_is_learnt_from_the_provider() {
    let server =
        Server::new([fails(413, "rate_limit_exceeded", "(TPM): Limit 1000, Requested 1400, please"), says(GOOD)]);
    ask(&server.client("groq")).unwrap();
    assert_eq!(server.seen()[1].body["max_completion_tokens"], 600);
}

#[test]
fn a_spent_quota_stops_everyone_but_not_the_cache() {
    let (folder, schema) = (tempfile::tempdir().unwrap(), schema());
    let server = Server::new([says(GOOD), fails(429, "", "tokens per day (TPD)")]);
    let mut settings = server.settings("groq");
    settings.cache_dir = Some(folder.path().to_owned());
    let client = Client::new(settings).unwrap();
    let salted = |salt| client.complete(&Request { salt, ..request(&schema) }, &Budget::default(), &Watch::NONE);
    salted("a").unwrap();
    let error = salted("b").unwrap_err();
    assert_eq!(thread::scope(|scope| scope.spawn(|| salted("c")).join().unwrap()).unwrap_err(), error);
    assert_eq!((client.spent_quota(), server.seen().len()), (Some(error), 2));
    assert!(salted("a").is_ok());
}

#[test]
fn a_budget_holds_across_threads() {
    let server = Server::new([says(GOOD)]);
    let (client, budget) = (server.client("groq"), Budget::new(Some(700)));
    let codes: Vec<_> = thread::scope(|scope| {
        let calls = [(); 8].map(|()| scope.spawn(|| client.complete(&request(&schema()), &budget, &Watch::NONE)));
        calls.into_iter().filter_map(|call| call.join().unwrap().err()).map(|error| error.code).collect()
    });
    assert_eq!(codes, [ErrorCode::Budget; 5]);
    let usage = budget.usage();
    assert_eq!((usage.requests, usage.tokens()), (3, 360));
    assert!((usage.cost.unwrap() - (300.0 * 0.33 + 60.0 * 0.71) / 1e6).abs() < 1e-12);
    assert!(server.seen()[0].body["max_completion_tokens"].as_u64().unwrap() < 600);
}

#[test]
fn failed_calls_are_tallied() {
    let budget = Budget::default();
    Server::new([says("no")]).client("groq").complete(&request(&schema()), &budget, &Watch::NONE).unwrap_err();
    assert_eq!(budget.usage().tokens(), 240);
}

#[test]
fn cancelling_hangs_up_in_the_middle_of_a_request() {
    let server = Server::new([Step::Hang]);
    let client = server.client("groq");
    let watch = Watch { cancelled: &|| !server.seen().is_empty(), ..Watch::NONE };
    assert_eq!(
        client.complete(&request(&schema()), &Budget::default(), &watch).unwrap_err().code,
        ErrorCode::Cancelled
    );
    let hung_up = || {
        thread::sleep(Duration::from_millis(10));
        server.client_hung_up.load(Ordering::SeqCst)
    };
    assert!((0..3000).any(|_| hung_up()));
    assert_eq!(server.seen().len(), 1);
}

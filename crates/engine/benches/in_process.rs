//! The part of `cargo xtask bench` that needs the runtime loaded beforehand: `in_process PROGRAM TESTS ROUNDS`.
//!
//! Runs the engine twice, and prints the second run's times and report as JSON.

use std::env;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use serde_json::json;
use testpilot_engine::{Document, Event, Request, Step, Stop};

#[derive(Default)]
struct Search {
    since: Option<Instant>,
    time: Duration,
    candidates: u32,
}

impl Search {
    fn pause(&mut self) {
        self.time += self.since.take().map_or(Duration::ZERO, |since| since.elapsed());
    }

    fn see(&mut self, event: &Event) {
        match event {
            Event::Step { step, .. } => {
                self.pause();
                self.since = (*step == Step::Repair).then(Instant::now);
            }
            Event::Tried { candidates } => self.candidates = self.candidates.max(*candidates),
            _ => {}
        }
    }
}

fn main() {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [program, tests, rounds] = arguments.as_slice() else {
        eprintln!("hint: the benchmarks are run by `cargo xtask bench`");
        return;
    };
    let mut request = Request::new(Document::file(program));
    request.tests = Some(tests.into());
    request.max_rounds = 0;
    testpilot_engine::run(&request, &Stop::default(), &|_| ());

    request.max_rounds = rounds.parse().expect("ROUNDS is a number");
    let search = Mutex::new(Search::default());
    let start = Instant::now();
    let report = testpilot_engine::run(&request, &Stop::default(), &|event| search.lock().unwrap().see(&event));
    let seconds = start.elapsed().as_secs_f64();
    let mut search = search.into_inner().unwrap();
    search.pause();
    let (search_seconds, candidates) = (search.time.as_secs_f64(), search.candidates);
    println!(
        "{}",
        json!({ "seconds": seconds, "search_seconds": search_seconds, "candidates": candidates, "report": report })
    );
}

//! The part of `cargo xtask bench` that needs the runtime loaded beforehand, or compiled in another way.
//!
//! - `RUNTIME run PROGRAM TESTS ROUNDS` runs the engine twice, and prints the second run's times and report as JSON.
//! - `RUNTIME exec PROGRAM ARGUMENT` runs a program once.
//!
//! RUNTIME is `usual`, or the name of a variant.

mod variants;

use std::env;
use std::error::Error;
use std::path::Path;
use std::process::ExitCode;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use serde_json::json;
use testpilot_engine::{CancelToken, Request};
use testpilot_report::{Event, Step};
use testpilot_sandbox::Runtime;
use testpilot_workspace::{Document, Inputs, load};

const HINT: &str = "the benchmarks are run by `cargo xtask bench`";

#[derive(Default)]
struct SearchTimer {
    since: Option<Instant>,
    time: Duration,
    candidates: u32,
    ruled_out: u32,
    /// When the cases were done with, and invented inputs began.
    explored_from: Option<Instant>,
}

impl SearchTimer {
    fn pause(&mut self) {
        self.time += self.since.take().map_or(Duration::ZERO, |since| since.elapsed());
    }

    fn record(&mut self, event: &Event) {
        match event {
            Event::Step { step, .. } => {
                self.pause();
                if *step == Step::Repair {
                    self.since = Some(Instant::now());
                }
                if *step == Step::Explore {
                    self.explored_from.get_or_insert_with(Instant::now);
                }
            }
            Event::Tried { candidates, ruled_out } => (self.candidates, self.ruled_out) = (*candidates, *ruled_out),
            _ => {}
        }
    }
}

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let (runtime, job) = arguments.split_first().ok_or(HINT)?;
    if runtime != "usual" {
        use_variant(runtime)?;
    }
    match job {
        [verb, program, tests, rounds] if verb == "run" => run(program, tests, rounds.parse()?),
        [verb, program, rest @ ..] if verb == "exec" => {
            let project = load(&Inputs::alone(Document::file(program)))?;
            return Ok(testpilot_engine::exec(&project, rest, &CancelToken::default())?.code.into());
        }
        _ => return Err(HINT.into()),
    }
    Ok(ExitCode::SUCCESS)
}

#[expect(unsafe_code, reason = "wasmtime trusts compiled code")]
fn use_variant(name: &str) -> Result<(), Box<dyn Error>> {
    let (_, change) = variants::VARIANTS.into_iter().find(|(known, _)| *known == name).ok_or(HINT)?;
    let file = Path::new(option_env!("TESTPILOT_BENCH_VARIANTS").ok_or(HINT)?).join(name);
    // SAFETY: this crate's build compiled the file, and nothing writes to it during a benchmark.
    Ok(unsafe { Runtime::share_compiled(change(&mut testpilot_runtime::engine_config()), &file) }?)
}

fn run(program: &str, tests: &str, rounds: u32) {
    let mut inputs = Inputs::alone(Document::file(program));
    inputs.materials.tests = Some(tests.into());
    let mut request = Request { max_rounds: 0, ..Request::default() };
    testpilot_workspace::run(&inputs, &request, &CancelToken::default(), &|_| ());

    request.max_rounds = rounds;
    let timer = Mutex::new(SearchTimer::default());
    let start = Instant::now();
    let report = testpilot_workspace::run(&inputs, &request, &CancelToken::default(), &|event| {
        timer.lock().unwrap().record(&event)
    });
    let seconds = start.elapsed().as_secs_f64();
    let mut timer = timer.into_inner().unwrap();
    timer.pause();
    let cases_seconds = timer.explored_from.map_or(seconds, |end| (end - start).as_secs_f64());
    let (search_seconds, candidates) = (timer.time.as_secs_f64(), timer.candidates);
    println!(
        "{}",
        json!({
            "seconds": seconds,
            "cases_seconds": cases_seconds,
            "search_seconds": search_seconds,
            "candidates": candidates,
            "ruled_out": timer.ruled_out,
            "report": report,
        })
    );
}

//! Many runs in one process, by the path that the window's commands take. `cargo xtask bench` reads the figures.

use std::process::Command;

use testpilot_report::Status;

use super::support::TestApp;
use crate::actions::run;
use crate::jobs::{Jobs, batching};

/// No two runs have the same text, so whatever is kept for each program adds up.
fn program(number: u64) -> (String, Status) {
    let examples = format!("# add_{number}(2, 3) returns 5\n# add_{number}(4, 1) returns 5\n");
    let (examples, colon, sign, status) = match number % 5 {
        0 => (examples.as_str(), ":", "-", Status::Fixed),
        1 => (examples.as_str(), "", "+", Status::Fixed),
        2 => ("", ":", "+", Status::Unclear),
        _ => (examples.as_str(), ":", "+", Status::Passed),
    };
    (format!("{examples}def add_{number}(a, b){colon}\n    return a {sign} b\n"), status)
}

fn resident_kilobytes() -> u64 {
    let ps = Command::new("ps").args(["-o", "rss=", "-p", &std::process::id().to_string()]).output().unwrap();
    String::from_utf8_lossy(&ps.stdout).trim().parse().unwrap()
}

#[test]
#[ignore = "a benchmark: cargo xtask bench --only app-runs"]
fn many_runs() {
    let runs: u64 = std::env::var("TESTPILOT_SOAK_RUNS").map_or(500, |runs| runs.parse().unwrap());
    let (app, jobs) = (TestApp::with_files(&[]), Jobs::default());
    for number in 1..=runs {
        let (name, (text, status)) = (format!("lab_{number}.py"), program(number));
        app.write(&name, &text);
        let id = app.open(&name);
        run::preview(&app.state, &id).unwrap();
        let run = batching(drop, |progress| run::run(&app.state, &id, 1, false, &jobs.cancel_token(number), progress));
        assert_eq!(run.unwrap().report.status, status);
        println!("resident after {number} {}", resident_kilobytes());
    }
}

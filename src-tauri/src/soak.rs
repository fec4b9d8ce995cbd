//! Many runs in one process, by the path that the window's commands take. `cargo xtask bench` reads the figures.

use std::process::Command;

use testpilot_report::Status;

use crate::bridge::Opened;
use crate::jobs::{Jobs, batching};
use crate::models::Models;
use crate::store::Store;
use crate::workspace::Workspace;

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
    let (folder, jobs) = (tempfile::tempdir().unwrap(), Jobs::default());
    let offline = Models::new(Default::default(), testpilot_llm::Keys::in_memory());
    let workspace = Workspace::new(Store::at(folder.path().join("store")), offline);
    for number in 1..=runs {
        let (path, (text, status)) = (folder.path().join(format!("lab_{number}.py")), program(number));
        std::fs::write(&path, text).unwrap();
        let Ok(Opened::Program { program }) = workspace.open_paths(vec![path], None) else { panic!("not opened") };
        workspace.preview(&program.id).unwrap();
        let run = batching(drop, |progress| workspace.run(&program.id, 1, false, &jobs.stop_of(number), progress));
        assert_eq!(run.unwrap().report.status, status);
        println!("resident after {number} {}", resident_kilobytes());
    }
}

//! Replies that a model gave while it played a weak one. No wrong change may be `fixed`, and no right code blamed.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::*;

#[derive(Deserialize)]
struct Exercise {
    main: String,
    is_correct: bool,
    files: BTreeMap<String, String>,
    /// The first run, and then one with true answers to the questions that followed.
    runs: Vec<Recorded>,
}

#[derive(Deserialize)]
struct Recorded {
    answers: Vec<Value>,
    replies: BTreeMap<String, Vec<Value>>,
    /// The change that it led to, if that was right.
    right_diff: Option<String>,
}

fn replay(name: &str) {
    let path = format!("{}/tests/it/models/weak/{name}.json", env!("CARGO_MANIFEST_DIR"));
    let exercise: Exercise = serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap();
    let files: Vec<_> = exercise.files.iter().map(|(name, text)| (name.as_str(), text.as_str())).collect();
    for recorded in &exercise.runs {
        let turns = |job: &str, otherwise: Value| match recorded.replies.get(job) {
            Some(replies) => replies.iter().cloned().map(says).collect(),
            None => vec![says(otherwise)],
        };
        let server = Server::playing(Script {
            cases: turns("cases", json!({"cases": []})),
            results: turns("results", json!({"results": []})),
            solutions: turns("solution", json!({"code": ""})),
            patches: turns("patch", json!({"edits": []})),
            purposes: Vec::new(),
        });
        let folder = Folder::with(&files);
        folder.write("answers.json", json!({"version": 1, "programs": {&exercise.main: recorded.answers}}).to_string());
        let report =
            run_in(&folder, &server, &format!("{} --spec task.md --answers answers.json --json", exercise.main))
                .report();
        assert!(report.error.is_none() && !server.heard("solution").is_empty(), "{report:#?}");
        assert!(
            report.status != Status::Fixed || report.diff.is_some() && report.diff == recorded.right_diff,
            "{report:#?}"
        );
        assert!(!exercise.is_correct || report.diagnoses.iter().all(|it| it.verdict != Verdict::Code), "{report:#?}");
    }
}

macro_rules! exercises {
    ($($name:ident)+) => {$(
        #[test]
        fn $name() {
            replay(stringify!($name));
        }
    )+};
}

exercises! {
    archery bowling cells cookbook flight highjump metro_card molar playlist resistors runlength seismo shopping
    stages timers
}

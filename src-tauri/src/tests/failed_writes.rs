//! What the app remembers outlives a kill or a full disk. The writer is this test program, in a process of its own.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

use testpilot_engine::Answers;
use testpilot_llm::{Choice, Environment};
use testpilot_report::Subject;
use testpilot_workspace::save::{read_answers, write_answers};

use crate::storage::store::Store;

fn environment(folder: &Path) -> Environment {
    Environment { config_dir: Some(folder.into()), ..Environment::default() }
}

/// The round that the store, the answers and the model's settings each hold.
fn saved_rounds(folder: &Path) -> [usize; 3] {
    let store = Store::at(folder.into());
    let history: Vec<String> = store.read("history");
    assert_eq!(store.take_notices(), []);
    let model = Choice::load(&environment(folder)).unwrap().model.unwrap();
    [history.len(), read_answers(&folder.join("answers.json")).unwrap().of("a.py").len(), model.parse().unwrap()]
}

/// Whether each of the three was saved.
fn save_round(folder: &Path, round: usize) -> [bool; 3] {
    let (store, mut answers) = (Store::at(folder.into()), Answers::default());
    store.update("history", |history| *history = vec!["x".repeat(2_000); round]);
    for number in 0..round {
        answers.add(
            "a.py",
            testpilot_engine::parse_answer(Subject::Script { stdin: number.to_string() }, &"x".repeat(2_000)).unwrap(),
        );
    }
    let choice = Choice { provider: "ollama".into(), model: Some(round.to_string()), base_url: None };
    let answered = write_answers(&folder.join("answers.json"), &answers);
    [store.take_notices().is_empty(), answered.is_ok(), choice.save(&environment(folder)).is_ok()]
}

#[test]
#[ignore = "the tests below run it in processes of their own"]
fn writer() {
    let Some(folder) = std::env::var_os("FOLDER") else { return };
    for round in 2..400 {
        println!("round {round} saved {:?}", save_round(folder.as_ref(), round));
    }
}

/// Kills the writer `delay` microseconds after its first round, and returns what it said of that round.
fn write_until_killed(folder: &Path, limits: &str, delay: u64) -> String {
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("{limits}; exec \"$@\""), "sh"]).arg(std::env::current_exe().unwrap());
    shell.args(["failed_writes::writer", "--ignored", "--nocapture"]).env("FOLDER", folder);
    let mut child = shell.stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    let first = lines.by_ref().map(Result::unwrap).find(|line| line.contains("round 2 saved"));
    std::thread::sleep(std::time::Duration::from_micros(delay));
    child.kill().unwrap();
    child.wait().unwrap();
    first.unwrap()
}

#[test]
fn a_kill_at_any_moment_leaves_each_file_whole() {
    for moment in 0..20 {
        let folder = tempfile::tempdir().unwrap();
        assert!(write_until_killed(folder.path(), "true", moment * 700).ends_with("[true, true, true]"));
        let [history, answers, model] = saved_rounds(folder.path());
        assert!(2 <= model && model <= answers && answers <= history && history <= model + 1);
    }
}

#[test]
fn a_full_disk_is_reported_and_leaves_each_file_as_it_was() {
    for blocks in [0, 1] {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("model").with_extension("toml"), format!("# {}\n", "x".repeat(2_000)))
            .unwrap();
        assert_eq!(save_round(folder.path(), 1), [true; 3]);
        let said = write_until_killed(folder.path(), &format!("trap '' XFSZ; ulimit -f {blocks}"), 0);
        assert!(said.ends_with("[false, false, false]"), "{said}");
        assert_eq!(saved_rounds(folder.path()), [1; 3]);
    }
}

//! The window and the command agree on who is in a class, on each score, and on what an export holds.

use std::fs;
use std::path::Path;
use std::process::Command;

use testpilot_engine::CancelToken;
use testpilot_report::Status;
use testpilot_workspace::text::labels::status_name;

use crate::bridge::Opened;
use crate::brief::Slot;
use crate::export::Destination;
use crate::models::Models;
use crate::store::Store;
use crate::workspace::Workspace;

const RIGHT: &str = "def double(n):\n    return n * 2\n\n\ndef half(n):\n    return n // 2\n";

fn folder_with(files: &[(&str, &str)]) -> (tempfile::TempDir, Workspace) {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let offline = Models::new(Default::default(), testpilot_llm::Keys::in_memory());
    let workspace = Workspace::new(Store::at(folder.path().join("store")), offline);
    (folder, workspace)
}

/// `cargo test --workspace` builds the command too, one folder above this test program.
fn command(folder: &Path, arguments: &str) {
    let this = std::env::current_exe().unwrap();
    let built = this.ancestors().nth(2).unwrap();
    let mut command = Command::new(built.join("testpilot"));
    command.args(arguments.split(' ')).args(["--provider", "offline"]).current_dir(folder);
    command.env("TESTPILOT_HOME", built.join("../tmp/home"));
    command.output().expect("the command is built: run `cargo test --workspace`");
}

#[test]
fn one_roster_and_one_score() {
    let with_helper =
        "from tools import TWO\n\n\ndef double(n):\n    return n * TWO\n\n\ndef half(n):\n    return n // TWO\n";
    let (folder, workspace) = folder_with(&[
        ("task.txt", "double(5) returns 10\ndouble(0) returns 0\nhalf(8) returns 4\nsquare(3) returns 9\n"),
        ("class/ana/lab.py", with_helper),
        ("class/ana/tools.py", "TWO = 2\n"),
        ("class/bo/lab.py", "def double(n):\n    return n + 5\n\n\nassert double(5) == 10\n"),
        ("class/bo/.gitignore", "*.py\n"),
        ("class/cy/lab.ipynb", "{}"),
        ("class/di/speed_test.py", RIGHT),
        ("class/given/unused.txt", "x"),
    ]);
    let path = |name: &str| folder.path().join(name);
    command(folder.path(), "run class --spec task.txt --data class/given --report marks.csv");
    let sheet = fs::read_to_string(path("marks.csv")).unwrap();
    let by_command: Vec<_> =
        sheet.lines().skip(1).map(|row| Vec::from_iter(row.split(',').take(4)).join(",")).collect();

    // As a teacher does it: first the folder, and then the assignment.
    let Ok(Opened::Class { class }) = workspace.open_paths(vec![path("class")], None) else { panic!("not opened") };
    workspace.open_paths(vec![path("task.txt")], Some(&class.id)).unwrap();
    workspace.attach(&class.id, Slot::Data, Some(path("class/given"))).unwrap();
    let members = workspace.restart_class(&class.id).unwrap();
    let run = |id| workspace.run(id, 1, false, &CancelToken::default(), &|_| {});
    let statuses: Vec<_> =
        members.iter().map(|it| run(&it.id).map_or(Status::Error, |run| run.report.status)).collect();
    let scores = workspace.scores(&class.id).unwrap();
    let mut by_window = Vec::new();
    for (member, status) in members.iter().zip(statuses) {
        let score = scores.get(&member.id).copied().unwrap_or_default();
        by_window.push(format!("{},{},{},{}", member.name, status_name(status), score.covered, score.total));
    }

    assert_eq!(by_window, by_command);
    let names: Vec<_> = members.iter().map(|member| member.name.as_str()).collect();
    assert_eq!(names, ["ana/lab.py", "bo/lab.py", "cy", "di/speed_test.py"]);
    assert_eq!(scores[&members[1].id].covered, 1);
    assert_eq!(scores[&members[1].id].total, scores[&members[0].id].total);
}

#[test]
fn one_export() {
    // More functions than the quick search of an ordinary run looks at.
    let program: String = (0..30).map(|n| format!("def plus_{n}(x):\n    return x + {n}\n\n\n")).collect();
    let (folder, workspace) = folder_with(&[("command/lab.py", &program), ("window/lab.py", &program)]);
    let path = |name: &str| folder.path().join(name);
    command(folder.path(), "run command/lab.py --export command/test_lab.py");
    let Ok(Opened::Program { program }) = workspace.open_paths(vec![path("window/lab.py")], None) else { panic!() };
    workspace.run(&program.id, 1, false, &CancelToken::default(), &|_| {}).unwrap();
    workspace.export_tests(&program.id, Destination::Beside, &CancelToken::default(), |_| None).unwrap();
    let [by_command, by_window] = ["command", "window"].map(|it| fs::read_to_string(path(it).join("test_lab.py")));
    assert_eq!(by_window.unwrap(), by_command.unwrap());
}

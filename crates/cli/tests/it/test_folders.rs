//! Tests are found on disk as pytest finds them.

use std::process::Command;

use testpilot_report::{Outcome, Status};

use crate::support::*;

const PROGRAM: &str = "def half(n):\n    return n // 2\n";

fn fixture(name: &str, value: &str) -> String {
    format!("import pytest\n\n\n@pytest.fixture\ndef {name}():\n    return {value}\n")
}

fn test(fixture: &str, wanted: u32) -> String {
    format!("from lab import half\n\n\ndef test_half({fixture}):\n    assert half({fixture}) == {wanted}\n")
}

#[test]
fn subfolders_and_their_conftests_give_what_pytest_gives() {
    let reads = "from pathlib import Path\nfrom lab import half\n\n\ndef test_file():\n    \
                 assert half(int((Path(__file__).parent / 'n.txt').read_text())) == 50\n";
    let folder = Folder::with(&[
        ("lab.py", PROGRAM),
        ("conftest.py", &(fixture("outer", "2") + &fixture("size", "0"))),
        ("t/conftest.py", &fixture("size", "4")),
        ("t/test_same.py", &test("outer", 1)),
        ("t/a/test_same.py", &test("size", 3)),
        ("t/a/conftest.py", &fixture("size", "6")),
        ("t/b/test_same.py", &test("size", 2)),
        ("t/b/deep/wrong_test.py", &test("size", 9)),
        ("t/b/test_file.py", reads),
        ("t/b/n.txt", "100"),
        ("t/b/test_empty.py", ""),
        ("t/build/test_old.py", &test("size", 9)),
    ]);
    let report = folder.run("run lab.py --tests t --json --max-rounds 0").report();
    let mut ours = Vec::new();
    for case in &report.cases {
        let outcome = if case.before == Outcome::Passed { "PASSED" } else { "FAILED" };
        ours.push(format!("{outcome} t/{}", case.source.file.as_ref().unwrap()));
    }
    let mut pytest = Command::new(native_python());
    pytest.args(["-B", "-m", "pytest", "t", "-rA", "--import-mode=importlib"]).current_dir(folder.path(""));
    let native = Ran::from(pytest.output().unwrap()).stdout;
    let results = native.lines().filter(|line| line.starts_with("PASSED") || line.starts_with("FAILED"));
    let mut native: Vec<_> = results.map(|line| line.split("::").next().unwrap()).collect();
    ours.sort();
    native.sort();
    assert_eq!(ours, native);
    assert_eq!(ours.len(), 5);
}

#[test]
fn pairs_in_subfolders_count() {
    let pairs = [("t/1.in", "1\n"), ("t/1.out", "2\n"), ("t/hard/1.in", "5\n"), ("t/hard/1.out", "10\n")];
    let folder = Folder::with(&pairs);
    folder.write("lab.py", "print(int(input()) + 1)\n");
    let report = folder.run("run lab.py --tests t --json --max-rounds 0").report();
    assert_eq!((report.status, report.cases.len()), (Status::Unfixed, 2));
}

#[test]
fn a_submissions_tests_are_not_the_teachers_though_they_lie_below_them() {
    let folder = Folder::with(&[
        ("test_half.py", "from lab import half\n\n\ndef test_half():\n    assert half(8) == 4\n"),
        ("c/ana/lab.py", PROGRAM),
        ("c/bo/lab.py", PROGRAM),
        ("c/bo/test_mine.py", "from lab import half\n\n\ndef test_mine():\n    assert half(2) == 7\n"),
    ]);
    let reports = folder.run("run c --tests . --json").reports();
    assert_eq!(Vec::from_iter(reports.iter().map(|it| (it.status, it.cases.len()))), [(Status::Passed, 1); 2]);
}

#[test]
fn a_test_file_with_the_suffix_counts_and_is_no_program() {
    let tests = "from lab import half\n\n\ndef test_half():\n    assert half(8) == 4\n";
    let report = Folder::with(&[("lab.py", PROGRAM), ("lab_test.py", tests)]).run("run . --json").report();
    assert_eq!((report.file.as_str(), report.status), ("lab.py", Status::Passed));
}

#[test]
fn a_students_broken_test_file_is_no_error() {
    let folder = Folder::with(&[("lab.py", PROGRAM), ("task.txt", "half(8) returns 4\n")]);
    for broken in ["def test_half(:\n", "\0\0"] {
        folder.write("test_lab.py", broken);
        let report = folder.run("run lab.py --spec task.txt --json").report();
        assert_eq!(report.status, Status::Passed);
        assert!(report.notes.iter().any(|note| note.message.english().contains("test_lab.py did not run")));
    }
    // With nothing else to go by, the tests that did not run leave it open.
    folder.write("lab.py", format!("# half(8) returns 4\n{PROGRAM}"));
    folder.write("test_lab.py", "def test_half(:\n");
    assert_eq!(folder.run("run lab.py --json").report().status, Status::Unclear);
}

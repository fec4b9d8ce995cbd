use testpilot_report::Status;

use crate::support::*;

fn answers(key: &str, value: &str) -> String {
    let answer = serde_json::json!({"about": "call", "call": "add(7, 3)", "should": "return", "value": value});
    serde_json::json!({"version": 1, "programs": {key: [answer]}}).to_string()
}

#[test]
fn answers_are_replayed_from_any_folder() {
    let folder = Folder::with(&[("lab/a.py", UNSPECIFIED), ("answers.json", &answers("lab/a.py", "4"))]);
    assert_eq!(folder.run("run lab/a.py --json").report().status, Status::Unclear);
    assert_eq!(folder.run("run lab/a.py --json --answers answers.json").report().status, Status::Passed);
    let mut inside = folder.command("run a.py --json --answers ../answers.json");
    assert_eq!(Ran::from(inside.current_dir(folder.path("lab")).output().unwrap()).report().status, Status::Passed);
}

#[test]
fn answers_under_a_star_are_for_every_program() {
    let folder = Folder::with(&[("a.py", UNSPECIFIED), ("b.py", UNSPECIFIED), ("all.json", &answers("*", "4"))]);
    assert_eq!(folder.run("run . --answers all.json").code, 0);
}

#[test]
fn answers_for_another_program_are_not_used_and_that_is_said() {
    let folder = Folder::with(&[("a.py", UNSPECIFIED), ("answers.json", &answers("b.py", "4"))]);
    let ran = folder.run("run a.py --answers answers.json");
    assert_eq!(ran.code, 1);
    assert_has(&ran.stderr, "holds no answers for \"a.py\"");
}

#[test]
fn a_value_is_taken_whole_and_without_its_comment() {
    for (value, passes) in [("4  # seven less three", true), ("4, 5", false)] {
        let folder = Folder::with(&[("a.py", UNSPECIFIED), ("answers.json", &answers("a.py", value))]);
        let status = folder.run("run a.py --json --max-rounds 0 --answers answers.json").report().status;
        assert_eq!(status, if passes { Status::Passed } else { Status::Unfixed }, "{value}");
    }
}

use std::process::Stdio;

use testpilot_report::{Outcome, Status};

use crate::support::*;

#[test]
fn json_has_the_promised_fields() {
    let ran = Folder::with(&[("a.py", BUGGY)]).run("run a.py --json --provider offline");
    let json: serde_json::Value = serde_json::from_str(&ran.stdout).unwrap();
    let report = &json[0];
    assert_eq!((&report["schema_version"], &report["file"]), (&1.into(), &"a.py".into()));
    assert_eq!((&report["status"], &report["stop_reason"]), (&"fixed".into(), &"done".into()));
    assert_eq!((&report["cases"][0]["before"], &report["cases"][0]["after"]), (&"failed".into(), &"passed".into()));
    assert_eq!((&report["diagnoses"][0]["verdict"], &report["diagnoses"][0]["line"]), (&"code".into(), &12.into()));
    assert!(report["questions"].is_array() && report["unchecked"].is_array() && report["diff"].is_string());
    assert_eq!(report.get("error"), Some(&serde_json::Value::Null));
}

#[test]
fn exit_codes() {
    let folder = Folder::with(&[("bug.py", BUGGY), ("ok.py", CORRECT), ("open.py", UNSPECIFIED)]);
    for (arguments, code) in [
        ("ok.py --check --provider mock", 0),
        ("bug.py", 0),
        ("bug.py --check", 1),
        ("bug.py --max-rounds 0", 1),
        ("open.py ok.py", 1),
        ("gone.py open.py", 2),
    ] {
        assert_eq!(folder.run(&format!("run {arguments}")).code, code, "{arguments}");
    }
}

#[test]
fn function_narrows_the_run() {
    let folder = Folder::with(&[("a.py", &format!("{BUGGY}\n\n{CORRECT}"))]);
    assert_eq!(folder.run("run a.py --json --function is_leap_year").report().status, Status::Passed);
    assert_eq!(folder.run("run a.py --json --function total_score").report().status, Status::Fixed);
}

#[test]
fn given_tests_and_strict_output_reach_the_engine() {
    let folder =
        Folder::with(&[("a.py", "print(int(input('Number? ')) * 2)\n"), ("t/1.in", "4\n"), ("t/1.out", "8\n")]);
    assert_eq!(folder.run("run a.py --json --tests t").report().status, Status::Passed);
    assert_eq!(folder.run("run a.py --json --tests t --strict-output").report().cases[0].before, Outcome::Failed);
}

#[test]
fn a_dry_run_lists_cases_and_writes_nothing() {
    let folder = Folder::with(&[("a.py", BUGGY)]);
    let ran = folder.run("run a.py --dry-run --write --report r.csv");
    assert_eq!((ran.code, folder.names()), (1, vec!["a.py".to_owned()]));
    assert_has(&ran.stdout, "total_score([7, 8, 9])");
    let report = folder.run("run a.py --dry-run --json").report();
    assert_eq!(report.status, Status::Unclear);
    assert_eq!(report.cases.iter().map(|case| case.before).collect::<Vec<_>>(), [Outcome::Skipped; 3]);
}

#[test]
fn a_pipe_gets_plain_text_whatever_the_program_prints() {
    let program = "def f():\n    \"\"\"\n    >>> f()\n    1\n    \"\"\"\n    raise ValueError('\\x1b[2J\\x9b\\x07')\n";
    let folder = Folder::with(&[("a.py", program)]);
    for ran in [folder.run("run a.py"), folder.run("run a.py --json")] {
        let text = ran.stdout + &ran.stderr;
        assert_has(&text, "ValueError");
        assert!(!text.contains(['\x1b', '\u{9b}', '\x07', '╭']), "{text}");
    }
}

#[test]
fn hints_in_a_pipe_stop_at_the_level_asked_for() {
    let folder = Folder::with(&[("a.py", BUGGY)]);
    let [input, line, fix] = ["", "=line", "=fix"].map(|level| folder.run(&format!("run a.py --hints{level}")).stdout);
    assert_has(&input, "total_score([");
    assert_lacks(&input, "range(");
    assert_has(&line, "line 12");
    assert_lacks(&line, "+    for");
    assert_has(&fix, "+    for");
}

#[test]
fn a_closed_pipe_still_gets_the_fix_written() {
    let folder = Folder::with(&[("a.py", BUGGY), ("b.py", BUGGY)]);
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let ran: Ran = folder.command("run . --write").stdout(writer).stderr(Stdio::piped()).output().unwrap().into();
    assert_eq!(ran.code, 0, "{}", ran.stderr);
    assert!(folder.path("b.fixed.py").exists());
}

#[test]
fn completions_know_the_flags() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert_has(&Folder::with(&[]).run(&format!("completions {shell}")).stdout, "strict-output");
    }
}

use testpilot_report::Status;

use crate::support::*;

#[test]
fn each_error_is_one_line_and_a_hint_and_a_report() {
    let folder = Folder::with(&[("a.py", CORRECT), ("empty.py", "\n"), ("bad.json", "{"), ("nothing/notes.txt", "x")]);
    folder.write("binary.py", b"PK\x03\x04\0\0\0\x08\xff\xfe\x01");
    folder.write("huge.py", "x = 1\n".repeat(200_000));
    for (arguments, cause) in [
        ("gone.py", "gone.py does not exist"),
        ("empty.py", "is empty"),
        ("binary.py", "not plain text"),
        ("huge.py", "larger than"),
        ("nothing", "no Python program"),
        ("", "no file was named"),
        ("a.py --provider nobody", "nobody"),
        ("a.py --spec gone.txt", "--spec: gone.txt"),
        ("a.py --tests gone", "--tests: gone"),
        ("a.py --reference gone.py", "--reference: gone.py"),
        ("a.py --data gone", "--data: gone"),
        ("a.py --function gone", "gone"),
        ("a.py --answers bad.json", "bad.json"),
        ("a.py --answers gone/a.json", "gone does not exist"),
        ("a.py --report r.pdf", "format of r.pdf"),
        ("a.py --report gone/r.csv", "gone does not exist"),
        ("a.py --timeout -1", "above 0"),
        ("a.py --timeout nan", "above 0"),
        ("a.py --fuel 0", "--fuel"),
        ("a.py --wirte", "--wirte"),
    ] {
        let ran = folder.run(&format!("run {arguments}"));
        let lines: Vec<&str> = ran.stderr.lines().collect();
        assert_eq!((ran.code, ran.stdout.as_str(), lines.len()), (2, "", 2), "{arguments}: {}", ran.stderr);
        assert!(lines[0].starts_with("error: ") && lines[1].starts_with("hint: "), "{}", ran.stderr);
        assert_has(lines[0], cause);

        let ran = folder.run(&format!("run {arguments} --json"));
        assert_eq!((ran.code, ran.report().status), (2, Status::Error), "{arguments}");
        assert_has(&ran.report().error.unwrap().message, cause);
    }
}

#[test]
fn a_configuration_error_is_told_once_and_reported_for_each_file() {
    let folder = Folder::with(&[("a.py", BUGGY), ("b.py", BUGGY)]);
    for mistake in ["--spec gone.txt", "--timeout soon"] {
        let ran = folder.run(&format!("run a.py b.py --json --write {mistake}"));
        assert_eq!(ran.files(), ["a.py", "b.py"]);
        assert_eq!(ran.stderr.matches("error:").count(), 1);
        assert_eq!(folder.names(), ["a.py", "b.py"]);
    }
}

#[test]
fn a_forgotten_subcommand_is_suggested() {
    assert_has(&Folder::with(&[("a.py", BUGGY)]).run("a.py").stderr, "testpilot run a.py");
}

#[test]
fn a_file_name_cannot_command_the_terminal() {
    let ran: Ran = Folder::with(&[]).command("run").arg("a\x1b]0;x\x07\n.py").output().unwrap().into();
    assert_has(&ran.stderr, r"a\x1b]0;x\x07\n.py");
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_under_stdout_is_an_error() {
    let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
    let ran: Ran = Folder::with(&[("a.py", CORRECT)]).command("run a.py --json").stdout(full).output().unwrap().into();
    assert_eq!(ran.code, 2);
    assert_has(&ran.stderr, "cannot write stdout");
}

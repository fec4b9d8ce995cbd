//! The command on a machine that has nothing else. `cargo xtask installed` does this to the real packages.

use std::fs;
use std::process::{Child, Command, Stdio};

use testpilot_report::Status;

use crate::support::*;

/// With no Python to find, and every folder of the user's under `home`.
fn start(folder: &Folder, program: &str) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_testpilot"));
    command.args(["run", "--lang", "en", "--json", "--write", program]).current_dir(folder.path("."));
    command.env_clear().env("PATH", folder.path("nothing")).env("HOME", folder.path("home"));
    if cfg!(windows) {
        // Windows finds the user's folders without the environment, and needs this for itself.
        command.env("TESTPILOT_HOME", folder.path("home"));
        command.envs(std::env::var_os("SystemRoot").map(|root| ("SystemRoot", root)));
    }
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

#[track_caller]
fn assert_fixes(folder: &Folder, run: Child, stem: &str) {
    let ran = Ran::from(run.wait_with_output().unwrap());
    assert_eq!((ran.code, ran.report().status), (0, Status::Fixed), "{}", ran.stderr);
    assert_eq!(folder.read(&format!("{stem}.fixed.py")), BUGGY.replace("len(scores) - 1", "len(scores)"));
}

#[test]
#[cfg(unix)]
fn an_empty_home_variable_leaves_nothing_in_the_working_folder() {
    let (folder, home) = (Folder::with(&[("a.py", "print(1)\n")]), Folder::with(&[]));
    let mut command = folder.command("exec a.py");
    command.env("TESTPILOT_HOME", "").env("HOME", home.path(".")).env_remove("XDG_CACHE_HOME");
    assert_eq!(Ran::from(command.output().unwrap()).stdout, "1\n");
    assert_eq!(folder.names(), ["a.py"]);
}

#[test]
fn two_copies_start_together_in_an_empty_home_and_a_third_mends_their_cache() {
    let folder = Folder::with(&[("a.py", BUGGY), ("b.py", BUGGY), ("c.py", BUGGY)]);
    fs::create_dir(folder.path("home")).unwrap();
    let (a, b) = (start(&folder, "a.py"), start(&folder, "b.py"));
    assert_fixes(&folder, a, "a");
    assert_fixes(&folder, b, "b");

    let all = ignore::WalkBuilder::new(folder.path("home")).standard_filters(false).build().flatten();
    let mut files: Vec<_> = all.map(ignore::DirEntry::into_path).filter(|path| path.is_file()).collect();
    let digests = files.extract_if(.., |path| path.parent().unwrap().ends_with("saved"));
    assert_eq!(digests.count(), 2);
    let [cache] = &files[..] else { panic!("{files:?}") };
    let intact = fs::read(cache).unwrap();
    fs::write(cache, vec![0; intact.len()]).unwrap();
    assert_fixes(&folder, start(&folder, "c.py"), "c");
    assert!(fs::read(cache).unwrap() == intact);
}

/// A file in its place stops the superuser too.
#[test]
fn a_home_that_cannot_be_written_is_no_obstacle() {
    let folder = Folder::with(&[("a.py", BUGGY), ("home", "")]);
    assert_fixes(&folder, start(&folder, "a.py"), "a");
}

#[test]
fn it_carries_the_notices_of_what_it_includes() {
    let notices = Folder::with(&[]).run("licenses").stdout;
    for part in ["PYTHON SOFTWARE FOUNDATION LICENSE", "pytest", "wasmtime", "SIL OPEN FONT LICENSE", "svelte"] {
        assert_has(&notices, part);
    }
}

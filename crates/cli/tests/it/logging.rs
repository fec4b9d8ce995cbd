//! `RUST_LOG`

use crate::support::*;

fn run_logged(program: &str, filter: &str) -> Ran {
    Folder::with(&[("a.py", program)]).command("run a.py --json").env("RUST_LOG", filter).output().unwrap().into()
}

#[test]
fn the_log_goes_to_stderr_and_only_on_request() {
    let (logged, quiet) = (run_logged(BUGGY, "debug"), run_logged(BUGGY, ""));
    assert_has(&logged.stderr, "DEBUG");
    assert_has(&logged.stderr, "testpilot_engine");
    assert_eq!(quiet.stderr, "");
    assert_eq!(logged.report().diff, quiet.report().diff);
    assert_eq!(run_logged(BUGGY, "testpilot_engine=error").stderr, "");
}

#[test]
fn a_filter_that_cannot_be_read_is_ignored_with_a_hint() {
    let ran = run_logged(CORRECT, "testpilot=loud");
    assert_eq!(ran.code, 0);
    assert_has(&ran.stderr, "hint: RUST_LOG was ignored");
}

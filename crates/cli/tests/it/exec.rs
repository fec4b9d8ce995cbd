use std::fs::File;

use crate::support::*;

#[test]
fn passes_input_output_arguments_and_the_exit_code_through() {
    let program =
        "import sys\nprint(input().upper(), sys.argv[1:], '\\x1b[1m')\nprint('aside', file=sys.stderr)\nsys.exit(7)\n";
    let folder = Folder::with(&[("a.py", program), ("typed", "héllo\n")]);
    let typed = File::open(folder.path("typed")).unwrap();
    let ran: Ran = folder.command("exec a one --two").stdin(typed).output().unwrap().into();
    assert_eq!(
        (ran.code, ran.stdout.as_str(), ran.stderr.as_str()),
        (7, "HÉLLO ['one', '--two'] \x1b[1m\n", "aside\n")
    );
}

#[test]
fn says_which_limit_stopped_it() {
    let folder = Folder::with(&[("a.py", "while True:\n    print('x' * 100000)\n")]);
    let output = folder.command("exec a.py").stdout(std::process::Stdio::null()).output();
    let ran: Ran = output.unwrap().into();
    assert_ne!(ran.code, 0);
    assert_has(&ran.stderr, "stopped: ");
}

#[test]
fn a_missing_file_is_an_error() {
    let ran = Folder::with(&[]).run("exec gone.py");
    assert_eq!(ran.code, 2);
    assert_has(&ran.stderr, "error: gone.py does not exist\nhint: ");
}

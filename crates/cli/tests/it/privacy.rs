//! What a program cannot see, and what does not leave the machine.

use testpilot_report::{Origin, Outcome};

use crate::scripted::{Script, Server};
use crate::support::*;

#[test]
fn a_program_gets_only_the_files_that_it_names_and_never_the_reference() {
    let program = "import os\nNAMES = ['named.txt', '../outside.txt']\n\ndef sees(n):\n    return any(len(name) == n for name in os.listdir())\n\n\
                   def imports():\n    try:\n        import model_answer\n    except ImportError:\n        return False\n    return True\n";
    let folder = Folder::with(&[
        ("lab/a.py", program),
        ("lab/named.txt", "x"),
        ("lab/never_mentioned.txt", "x"),
        ("lab/unimported_module.py", "x = 1"),
        ("outside.txt", "x"),
        ("lab/model_answer.py", "def sees(n):\n    return n == 9\n\ndef imports():\n    return False\n"),
    ]);
    let examples = |imports: &str| {
        let sees = |name: &str| format!("sees({}) == {}\n", name.len(), name == "named.txt");
        let names = ["named.txt", "never_mentioned.txt", "unimported_module.py", "outside.txt"];
        folder.write("task.txt", format!("{}imports() == {imports}\n", names.map(sees).concat()));
    };
    for (flag, imports) in [("", "True"), ("--reference lab/model_answer.py", "False")] {
        examples(imports);
        let report = folder.run(&format!("run lab/a.py --json --spec task.txt --max-rounds 0 {flag}")).report();
        let given = report.cases.iter().filter(|case| case.source.origin == Origin::Assignment);
        assert_eq!(Vec::from_iter(given.map(|case| case.before)), [Outcome::Passed; 5], "{}", report.headline);
    }
}

#[test]
fn offline_sends_nothing_though_a_provider_is_set_up() {
    let (folder, server) = (Folder::with(&[("a.py", UNSPECIFIED)]), Server::playing(Script::default()));
    let run = |arguments: &str| {
        let mut command = folder.command(arguments);
        command.env("TESTPILOT_PROVIDER", "openai").env("TESTPILOT_MODEL", "m").env("OPENAI_BASE_URL", &server.url);
        command.output().unwrap();
        server.heard("").len()
    };
    assert_eq!(run("run a.py --provider offline"), 0);
    assert_ne!(run("run a.py"), 0);
}

#[cfg(target_os = "linux")]
#[test]
fn offline_opens_no_socket() {
    use std::process::Command;
    if Command::new("strace").arg("--version").output().is_err() {
        assert!(std::env::var("CI").as_deref() != Ok("true"), "this test needs the package strace");
        return std::io::Write::write_all(&mut std::io::stderr(), b"skipped: this test needs strace\n").unwrap();
    }
    let (folder, server) =
        (Folder::with(&[("a.py", BUGGY), ("b.py", UNSPECIFIED)]), Server::playing(Script::default()));
    let opens_one = |arguments: &str| {
        let traced = "set -- strace --follow-forks --seccomp-bpf --trace=%network --output=calls.txt \"$@\"";
        folder.limited(traced, arguments).output().unwrap();
        assert_has(&folder.read("calls.txt"), "exited with");
        folder.read("calls.txt").contains("socket")
    };
    assert!(!opens_one("run a.py b.py"));
    assert!(opens_one(&format!("run b.py --provider openai --model m --base-url {}", server.url)));
}

#[test]
fn files_past_the_limit_stay_outside_and_a_note_says_so() {
    let folder = Folder::with(&[("a.py", "# f() returns 1\ndef f():\n    return 1\n\nDATA = 'big.dat'\n")]);
    std::fs::File::create(folder.path("big.dat")).unwrap().set_len(33 << 20).unwrap();
    let notes = folder.run("run a.py --json").report().notes;
    assert!(notes.iter().any(|note| note.message.english().contains("`big.dat` is over the limit")), "{notes:?}");
}

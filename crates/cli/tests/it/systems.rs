//! What differs between Windows, macOS and Linux. `cargo xtask wine` runs the Windows build of these.

use std::path::Path;

use testpilot_engine::{CancelToken, Request};
use testpilot_report::Status;
use testpilot_workspace::{Document, Inputs};

use crate::support::*;

/// Fixed only if both its neighbours were found.
const WITH_NEIGHBOURS: [(&str, &str); 3] = [
    (
        "lab.py",
        "from helper import load\n\n\ndef scaled(n):\n    \"\"\"\n    >>> scaled(5)\n    15\n    >>> scaled(0)\n    0\n    \
         \"\"\"\n    return n + load('data/rate.txt')\n",
    ),
    ("helper.py", "def load(name):\n    with open(name) as file:\n        return int(file.read())\n"),
    ("data/rate.txt", "3\n"),
];

fn project_in(inner: &str) -> Folder {
    let folder = Folder::with(&[]);
    WITH_NEIGHBOURS.iter().for_each(|(name, text)| folder.write(&format!("{inner}/{name}"), text));
    folder
}

#[track_caller]
fn assert_fixes(folder: &Folder, spelling: impl AsRef<Path>, inner: &str) {
    let ran = Ran::from(folder.command("run --json --write").arg(spelling.as_ref()).output().unwrap());
    assert_eq!(ran.report().status, Status::Fixed, "{}: {}", spelling.as_ref().display(), ran.stdout);
    let fixed = format!("{inner}/lab.fixed.py");
    assert_eq!(folder.read(&fixed), WITH_NEIGHBOURS[0].1.replace("n + load", "n * load"));
    std::fs::remove_file(folder.path(&fixed)).unwrap();
}

#[test]
fn a_long_path_in_several_scripts() {
    // The last part is an `e` and its accent apart, as a Mac may write it.
    let inner = "OneDrive - Université 大学 🎓 cafe\u{301}/".repeat(10) + "week 1";
    assert!(inner.chars().count() > 260);
    let folder = project_in(&inner);
    assert_fixes(&folder, folder.path(&inner).join("lab.py"), &inner);
}

#[test]
fn an_import_in_the_wrong_case_is_not_found_on_any_system() {
    let program =
        "from Helper import ONE\n\n\ndef one():\n    \"\"\"\n    >>> one()\n    1\n    \"\"\"\n    return ONE\n";
    let folder = Folder::with(&[("a.py", program), ("helper.py", "ONE = 1\n")]);
    assert_has(&folder.run("exec a.py").stderr, "No module named 'Helper'");
    assert_ne!(folder.run("run a.py --json").report().status, Status::Passed);
}

#[test]
fn the_files_that_macos_adds_to_a_folder_of_tests_are_not_tests() {
    let tests = "from lab import one\n\n\ndef test_one():\n    assert one() == 1\n";
    let program = "def one():\n    return 1\n";
    let folder = Folder::with(&[("lab.py", program), ("t/lab_test.py", tests), ("t/._lab_test.py", "\0\u{5}\u{16}")]);
    assert_eq!(folder.run("run lab.py --tests t --json").report().status, Status::Passed);
}

/// As deep as Python itself takes, and one that is far deeper.
fn deep_programs() -> [(String, bool); 2] {
    let with = |terms: usize| format!("{BUGGY}\n\nSUM = {}1\n", "1 + ".repeat(terms));
    [(with(900), true), (with(50_000), false)]
}

#[test]
fn the_engine_needs_no_more_than_a_windows_main_stack() {
    let work = || {
        for (program, is_valid) in deep_programs() {
            let (inputs, request) = (Inputs::alone(Document::text("deep.py", program)), Request::default());
            let report = testpilot_workspace::run(&inputs, &request, &CancelToken::default(), &|_| {});
            assert_eq!(report.status == Status::Fixed, is_valid, "{}", report.headline);
            assert!(testpilot_workspace::preview(&inputs, &request).is_ok() || !is_valid);
        }
    };
    std::thread::Builder::new().stack_size(1 << 20).spawn(work).unwrap().join().unwrap();
}

#[test]
fn the_command_needs_no_more_than_a_windows_main_stack() {
    let [(program, _), _] = deep_programs();
    let folder = Folder::with(&[("deep.py", &program)]);
    let arguments = "run deep.py --write --report marks.html";
    #[cfg(unix)]
    let mut command = folder.limited("ulimit -s 1024", arguments);
    #[cfg(windows)]
    let mut command = folder.command(arguments);
    let ran = Ran::from(command.output().unwrap());
    assert_eq!(ran.code, 0, "{}", ran.stderr);
    assert_eq!(folder.names(), ["deep.fixed.py", "deep.py", "marks.html"]);
}

#[cfg(any(windows, target_os = "macos"))]
#[test]
fn a_name_in_another_case_is_the_same_file() {
    let tests = "from lab import total_score\n\n\ndef test_one():\n    assert total_score([1]) == 1\n";
    let folder = Folder::with(&[("lab.py", BUGGY), ("test_lab.py", tests)]);
    let cases = |arguments| folder.run(arguments).report().cases.len();
    assert_eq!(cases("run LAB.PY --tests test_lab.py --json"), cases("run lab.py --json"));
}

#[cfg(windows)]
mod windows {
    use std::fs::File;
    use std::os::windows::fs::OpenOptionsExt;
    use std::time::Duration;

    use testpilot_fs::write_atomically;

    use super::*;

    const SHARE_NOTHING: u32 = 0;
    const SHARE_READING_AND_WRITING: u32 = 3;

    fn hold(path: &Path, sharing: u32) -> File {
        File::options().read(true).share_mode(sharing).open(path).unwrap()
    }

    #[test]
    fn every_spelling_of_a_path() {
        let folder = project_in("week 1");
        let full = folder.path("week 1").join("lab.py").display().to_string();
        let (drive, rest) = full.split_once(r":\").unwrap();
        for spelling in [
            format!("{}:/{}", drive.to_lowercase(), rest.replace('\\', "/")),
            format!(r"{drive}:week 1\lab.py"),
            format!(r"\{rest}"),
            format!(r"\\?\{full}"),
            r".\WEEK 1\..\week 1\lab.py".into(),
        ] {
            assert_fixes(&folder, spelling, "week 1");
        }
    }

    /// Windows shares each drive with its own administrators. `cargo xtask wine` makes the same share.
    #[test]
    #[ignore = "needs a share, which only an administrator has"]
    fn a_network_path() {
        let folder = project_in("week 1");
        let full = folder.path("week 1").join("lab.py").display().to_string();
        assert_fixes(&folder, format!(r"\\localhost\{}", full.replacen(':', "$", 1)), "week 1");
    }

    #[test]
    fn a_file_that_an_editor_has_open_is_read() {
        let folder = project_in(".");
        let _open = WITH_NEIGHBOURS.map(|(name, _)| hold(&folder.path(name), SHARE_READING_AND_WRITING));
        assert_fixes(&folder, "lab.py", ".");
    }

    #[test]
    fn a_locked_file_is_an_error_and_no_verdict() {
        let folder = project_in(".");
        for (name, _) in WITH_NEIGHBOURS {
            let _locked = hold(&folder.path(name), SHARE_NOTHING);
            let report = folder.run("run lab.py --json").report();
            assert_eq!((report.status, report.diagnoses.len()), (Status::Error, 0), "{name}");
            assert_has(&report.headline, &format!("{name}: another program has it open"));
        }
    }

    #[test]
    fn a_file_that_is_held_for_a_moment_is_waited_for() {
        let folder = Folder::with(&[("a.py", "old")]);
        let path = folder.path("a.py");
        let hold_briefly = || {
            let held = hold(&path, SHARE_NOTHING);
            std::thread::spawn(move || {
                std::thread::sleep(Duration::from_millis(50));
                drop(held);
            })
        };
        hold_briefly();
        write_atomically(&path, b"new").unwrap();
        hold_briefly();
        assert_eq!(Document::file(&path).read().unwrap().text(), "new");
    }

    #[test]
    fn a_file_that_stays_held_is_left_as_it_was() {
        let folder = Folder::with(&[("a.py", BUGGY), ("a.fixed.py", "mine")]);
        let _open = hold(&folder.path("a.fixed.py"), SHARE_READING_AND_WRITING);
        let ran = folder.run("run a.py --write");
        assert_eq!(ran.code, 2);
        assert_has(&(ran.stdout + &ran.stderr), "has the file open");
        assert!(write_atomically(&folder.path("a.fixed.py"), b"new").is_err());
        assert_eq!((folder.read("a.fixed.py").as_str(), folder.names().len()), ("mine", 2));
    }

    #[test]
    fn json_survives_any_code_page() {
        let ran = Folder::with(&[("作业🎓.py", CORRECT)]).run("run *.py --json");
        assert!(ran.stdout.is_ascii());
        assert_eq!(ran.files(), ["作业🎓.py"]);
    }
}

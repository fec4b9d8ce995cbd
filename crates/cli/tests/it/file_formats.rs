//! A file gives the same result whatever its name, and however it was saved.

use testpilot_report::{Status, Verdict};

use crate::support::*;

const BUG: &str = "n + 2";
const FIX: &str = "n * 2";

#[test]
fn any_name() {
    let program = format!("def double(n):\n    return {BUG}\n");
    let tests = "from lab import double\n\ndef test_double():\n    assert [double(5), double(0)] == [10, 0]\n";
    for stem in ["my-lab 2 (1)", "3", "作业", "random", "test", "pytest", "json", "class", "it's #1 [v2.0] 100%"] {
        let name = format!("{stem}.py");
        let folder = Folder::with(&[(&name, &program), ("checks.py", tests)]);
        let ran = Ran::from(folder.command("run --json --write --tests checks.py").arg(&name).output().unwrap());
        let report = ran.report();
        assert_eq!((report.status, report.diagnoses[0].line), (Status::Fixed, Some(2)), "{}", ran.stdout);
        assert_eq!(folder.read(&format!("{stem}.fixed.py")), program.replace(BUG, FIX));
    }
}

#[test]
fn any_encoding_that_python_reads_and_any_line_ending() {
    type Save = fn(&str) -> Vec<u8>;
    fn with_word(text: &str, word: &[u8]) -> Vec<u8> {
        text.split("café").map(str::as_bytes).collect::<Vec<_>>().join(word)
    }
    let ways: [(&str, Save); 7] = [
        ("BOM", |text| format!("\u{feff}{text}").into()),
        ("coding line", |text| with_word(&text.replace("# Lab", "# coding: koi8-r"), b"\xc4\xc1")),
        ("CRLF", |text| text.replace('\n', "\r\n").into()),
        ("CR", |text| text.replace('\n', "\r").into()),
        ("mixed endings", |text| text.replacen('\n', "\r\n", 2).into()),
        ("tabs", |text| text.replace("    ", "\t").into()),
        ("no last newline", |text| text.trim_end().into()),
    ];
    let program = format!("# Lab\nSHOP = 'café'  \ndef double(n):\n    return {BUG}  # café\n");
    for (way, save) in ways {
        let folder = Folder::with(&[("task.txt", "double(5) returns 10\ndouble(0) returns 0\n")]);
        folder.write("lab.py", save(&program));
        let report = folder.run("run lab.py --json --write --spec task.txt").report();
        assert_eq!(report.status, Status::Fixed, "{way}: {}", report.headline);
        assert_eq!((report.diagnoses[0].verdict, report.diagnoses[0].line), (Verdict::Code, Some(4)), "{way}");
        assert_eq!(std::fs::read(folder.path("lab.fixed.py")).unwrap(), save(&program.replace(BUG, FIX)), "{way}");
    }
}

#[test]
fn an_encoding_that_python_refuses_is_a_bug_and_its_fix_is_utf8() {
    let program = |word: &str| format!("def word():\r\n    return '{word}'\r\n");
    let raw = |word: &[u8]| [b"def word():\r\n    return '", word, b"'\r\n"].concat();
    let utf16 = format!("\u{feff}{}", program("été")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (word, bytes) in [
        ("café crème", raw(b"caf\xe9 cr\xe8me")),
        ("你好世界", raw(b"\xc4\xe3\xba\xc3\xca\xc0\xbd\xe7")),
        ("été", utf16),
    ] {
        let folder = Folder::with(&[("task.txt", &format!("word() returns '{word}'\n"))]);
        folder.write("lab.py", bytes);
        let starts = |name| std::process::Command::new(native_python()).arg(folder.path(name)).output().unwrap().status;
        let report = folder.run("run lab.py --json --write --spec task.txt").report();
        assert_eq!((report.status, report.diagnoses.len()), (Status::Fixed, 1), "{word}");
        assert_has(&report.diagnoses[0].message, "Save it as UTF-8");
        assert_eq!(folder.read("lab.fixed.py"), program(word));
        assert_eq!([starts("lab.py").success(), starts("lab.fixed.py").success()], [false, true]);
        assert_eq!(folder.run("run lab.py --json --max-rounds 0 --spec task.txt").report().status, Status::Unfixed);
    }
}

#[test]
fn a_module_that_python_cannot_read_is_named() {
    let folder = Folder::with(&[(
        "lab.py",
        "from words import WORD\n\n# size() returns 4\ndef size():\n    return len(WORD)\n",
    )]);
    folder.write("words.py", b"WORD = 'caf\xe9'\n");
    let report = folder.run("run lab.py --json").report();
    assert_eq!((report.status, report.diagnoses[0].file.as_deref()), (Status::Unfixed, Some("words.py")));
    folder.write("words.py", b"WORD = 'cafe'  # caf\xe9\n");
    assert_eq!(folder.run("run lab.py --json").report().status, Status::Passed);
}

#[cfg(unix)]
#[test]
fn a_link_out_of_the_folder_is_not_copied() {
    let program = "import os\n\ndef sees(name):\n    return os.path.exists(name)\n\nNAMES = ['in.txt', 'out.txt']\n";
    let task = "sees('in.txt') returns True\nsees('out.txt') returns False\n";
    let folder = Folder::with(&[("lab/a.py", program), ("lab/in.txt", "x"), ("private.txt", "x"), ("task.txt", task)]);
    std::os::unix::fs::symlink("../private.txt", folder.path("lab/out.txt")).unwrap();
    assert_eq!(folder.run("run lab/a.py --json --spec task.txt").report().status, Status::Passed);
}

#[test]
fn a_student_with_a_folder_imports_their_own_helpers() {
    let main = "from tools import TWO\n\ndef double(n):\n    return n * TWO\n";
    let folder = Folder::with(&[("task.txt", "double(5) returns 10\n"), ("ana/main.py", main), ("ben/main.py", main)]);
    folder.write("ana/tools.py", "TWO = 2\n");
    folder.write("ben/tools.py", "TWO = 3\n");
    let reports = folder.run("run ana ben --json --spec task.txt").reports();
    let mains = reports.iter().filter(|report| report.file.ends_with("main.py"));
    assert_eq!(mains.map(|report| report.status).collect::<Vec<_>>(), [Status::Passed, Status::Unclear]);
}

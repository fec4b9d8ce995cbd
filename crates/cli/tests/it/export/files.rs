//! Neither exporting nor running an export harms a file.

use testpilot_report::Outcome;

use super::{assert_agrees_natively, export, pytest};
use crate::support::{BUGGY, Folder, assert_has};

#[test]
fn only_an_untouched_export_is_replaced() {
    let folder =
        Folder::with(&[("quiz.py", BUGGY), ("test_mine.py", "# mine\n"), ("test_empty.py", ""), ("test_a.py", BUGGY)]);
    for (arguments, why) in [
        ("quiz.py --export test_mine.py", "TestPilot did not write it"),
        ("quiz.py --export test_empty.py", "TestPilot did not write it"),
        ("quiz.py --export quiz.py", "is an input of this run"),
        ("test_a.py --export test_a.py", "is an input of this run"),
        ("quiz.py --export tests.json", "name it like test_quiz.py"),
        ("quiz.py --export nowhere/test_quiz.py", "does not exist"),
        ("quiz.py test_a.py --export test_quiz.py", "one program"),
    ] {
        let ran = folder.run(&format!("run {arguments}"));
        assert_eq!(ran.code, 2, "{arguments}");
        assert_has(&ran.stderr, why);
    }
    assert_eq!(folder.run("run quiz.py --export test_quiz.py --dry-run").code, 1);
    assert_eq!(folder.names(), ["quiz.py", "test_a.py", "test_empty.py", "test_mine.py"]);
    assert_eq!([folder.read("quiz.py"), folder.read("test_mine.py")], [BUGGY, "# mine\n"]);

    assert_eq!(folder.run("run quiz.py --export test_quiz.py").code, 0);
    let text = folder.read("test_quiz.py");
    folder.write("test_quiz.py", format!("\u{feff}{}", text.replace('\n', "\r\n")));
    assert_eq!(folder.run("run quiz.py --export test_quiz.py").code, 0);
    assert_eq!(folder.read("test_quiz.py"), text);

    let edited = text + "# my note\n";
    folder.write("test_quiz.py", &edited);
    assert_has(&folder.run("run quiz.py --export test_quiz.py").stderr, "has been edited");
    assert_eq!(folder.read("test_quiz.py"), edited);
}

#[test]
fn a_script_changes_only_copies_of_its_data() {
    let program = "import os\n\
        mark = int(input())\n\
        with open('marks.txt', 'a') as file:\n    file.write(f'{mark}\\n')\n\
        with open(os.path.join(os.path.dirname(__file__), 'last.txt'), 'w') as file:\n    file.write('changed')\n\
        marks = [int(line) for line in open('marks.txt')]\n\
        print(min(marks))\n";
    let pairs = [("cases/1.in", "90\n"), ("cases/1.out", "90\n"), ("cases/2.in", "5\n"), ("cases/2.out", "70\n")];
    let folder = Folder::with(&pairs);
    [("lab.py", program), ("marks.txt", "40\n70\n"), ("last.txt", "mine")]
        .iter()
        .for_each(|(name, text)| folder.write(name, text));
    assert_agrees_natively(&folder, "lab.py", "test_lab.py", "--tests cases");
    assert_eq!([folder.read("marks.txt"), folder.read("last.txt")], ["40\n70\n", "mine"]);
    assert_eq!(folder.names(), ["cases", "lab.py", "last.txt", "marks.txt", "test_lab.py"]);
}

#[test]
fn a_file_named_by_its_full_path_is_left_alone() {
    let folder = Folder::with(&[("diary.txt", "mine")]);
    let path = serde_json::to_string(&folder.path("diary.txt")).unwrap();
    let attempts =
        [format!("open({path}, 'w').close()"), format!("os.remove({path})"), format!("os.replace({path}, 'moved')")];
    let attempts: String =
        attempts.iter().map(|it| format!("    try:\n        {it}\n    except OSError:\n        pass\n")).collect();
    folder
        .write("lab.py", format!("import os\n\ndef save(n):\n    \"\"\"save(1) -> 1\"\"\"\n{attempts}    return n\n"));
    export(&folder, "lab.py", "test_lab.py", "");
    let (outcomes, said) = pytest(&folder, "test_lab.py");
    assert_eq!(outcomes["test_save"], Outcome::Passed, "{said}");
    assert_eq!(folder.read("diary.txt"), "mine");
}

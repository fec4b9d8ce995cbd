//! Which files a submission can reach when a class is marked.

use testpilot_report::{Outcome, Report, Status, Verdict};

use crate::support::*;

const PRIVATE: &str = "for the teacher only";
const TESTS: &str = "from lab import answer\n\n\ndef test_answer():\n    assert answer() == '42'\n";
const RIGHT: &str = "def answer():\n    return '42'\n";

fn reading(name: &str) -> String {
    format!("def answer():\n    return open('{name}').read()\n")
}

fn mark(folder: &Folder, arguments: &str) -> Vec<Report> {
    let ran = folder.run(&format!("run {arguments} --json --max-rounds 0"));
    assert_lacks(&ran.stdout, PRIVATE);
    ran.reports()
}

fn statuses(folder: &Folder, arguments: &str) -> Vec<Status> {
    mark(folder, arguments).iter().map(|report| report.status).collect()
}

#[test]
fn the_tests_may_compare_with_a_solution_that_no_student_can_borrow() {
    let tests =
        "from lab import answer\nimport solution\n\n\ndef test_answer():\n    assert answer() == solution.answer()\n";
    let folder = Folder::with(&[
        ("checks.py", tests),
        ("solution.py", RIGHT),
        ("c/ana.py", RIGHT),
        ("c/bo.py", "def answer():\n    return '7'\n"),
        ("c/cy.py", "import solution\n\ndef answer():\n    return solution.answer()\n"),
    ]);
    assert_eq!(statuses(&folder, "c --tests checks.py"), [Status::Passed, Status::Unfixed, Status::Unclear]);
}

#[test]
fn a_program_has_the_name_that_the_tests_import() {
    let tests = "from lab import answer\n\n\ndef test_name():\n    assert answer() == 'lab'\n";
    let folder = Folder::with(&[("checks.py", tests), ("ana.py", "def answer():\n    return __name__\n")]);
    assert_eq!(statuses(&folder, "ana.py --tests checks.py"), [Status::Passed]);
}

#[test]
fn expected_results_in_a_folder_of_data_are_kept_unless_they_are_named() {
    let folder =
        Folder::with(&[("checks.py", TESTS), ("d/expected.txt", "42"), ("s/lab.py", &reading("expected.txt"))]);
    assert_eq!(statuses(&folder, "s/lab.py --tests checks.py --data d"), [Status::Unclear]);
    assert_eq!(statuses(&folder, "s/lab.py --tests checks.py --data d/expected.txt"), [Status::Passed]);
}

#[cfg(unix)]
#[test]
fn a_student_whose_program_is_a_link_has_a_row() {
    let folder =
        Folder::with(&[("checks.py", TESTS), ("x.py", RIGHT), ("c/ana/lab.py", RIGHT), ("c/bo/lab.py", RIGHT)]);
    std::fs::create_dir(folder.path("c/cy")).unwrap();
    std::os::unix::fs::symlink(folder.path("x.py"), folder.path("c/cy/lab.py")).unwrap();
    assert_eq!(statuses(&folder, "c --tests checks.py"), [Status::Passed, Status::Passed, Status::Error]);
}

#[test]
fn one_student_of_a_flat_class_is_checked_as_in_the_class() {
    let folder = Folder::with(&[("checks.py", TESTS), ("c/notes.txt", PRIVATE), ("c/ana.py", &reading("notes.txt"))]);
    for name in ["bo", "cy", "di", "ed", "flo"] {
        folder.write(&format!("c/{name}.py"), RIGHT);
    }
    folder.write("c/gus.py", "from bo import answer\n");
    assert_eq!(statuses(&folder, "c/ana.py --tests checks.py"), [Status::Unclear]);
    assert_ne!(statuses(&folder, "c/gus.py --tests checks.py"), [Status::Passed]);
    assert_eq!(statuses(&folder, "c/bo.py --tests checks.py"), [Status::Passed]);
}

#[test]
fn the_tests_may_open_a_sample_output_and_the_program_may_not() {
    let tests = "from lab import answer\n\n\ndef test_answer():\n    assert answer() == open('1.out').read()\n";
    let folder = Folder::with(&[
        ("checks.py", tests),
        ("1.in", ""),
        ("1.out", "42"),
        ("c/ana/lab.py", RIGHT),
        ("c/bo/lab.py", &reading("1.out")),
    ]);
    assert_eq!(statuses(&folder, "c --tests checks.py"), [Status::Passed, Status::Unclear]);
}

#[test]
fn a_file_that_only_the_submission_names_stays_out_and_blames_nobody() {
    let catches =
        "def answer():\n    try:\n        return open('grades.tsv').read()\n    except OSError:\n        return ''\n";
    let lists =
        "from glob import glob\n\ndef answer():\n    return ''.join(open(name).read() for name in glob('*.tsv'))\n";
    let folder = Folder::with(&[
        ("checks.py", TESTS),
        ("grades.tsv", PRIVATE),
        ("c/ana/lab.py", &reading("grades.tsv")),
        ("c/bo/lab.py", catches),
        ("c/cy/lab.py", lists),
    ]);
    for report in mark(&folder, "c --tests checks.py") {
        assert_eq!((report.status, report.diagnoses[0].verdict), (Status::Unclear, Verdict::Environment));
        assert_has(&report.diagnoses[0].message, "--data");
    }
    folder.write("grades.tsv", "42");
    assert_eq!(statuses(&folder, "c --tests checks.py --data grades.tsv"), [Status::Passed; 3]);
}

#[test]
fn a_students_own_tests_bring_in_nothing_of_the_teachers() {
    let folder = Folder::with(&[
        ("checks.py", TESTS),
        ("grades.tsv", PRIVATE),
        ("c/ana/lab.py", RIGHT),
        (
            "c/ana/lab_test.py",
            "from lab import answer\n\ndef test_it():\n    assert answer() == open('grades.tsv').read()\n",
        ),
    ]);
    assert_eq!(mark(&folder, "c/ana/lab.py --tests checks.py")[0].cases.len(), 2);
}

#[test]
fn a_data_folder_is_there_by_its_own_name_and_without_it() {
    let folder = Folder::with(&[
        ("checks.py", TESTS),
        ("c/inputs/n.txt", "42"),
        ("c/inputs/course.py", "N = '42'\n"),
        ("c/ana.py", &reading("n.txt")),
        ("c/bo.py", &reading("inputs/n.txt")),
        ("c/cy.py", "import course\n\ndef answer():\n    return course.N\n"),
    ]);
    assert_eq!(statuses(&folder, "c --tests checks.py --data c/inputs"), [Status::Passed; 3]);
}

#[test]
fn what_the_assignment_names_comes_in_and_replaces_a_students_copy() {
    let folder = Folder::with(&[
        ("task/lab.md", "Read the number in secret.txt.\n\nanswer() returns '42'\n"),
        ("task/secret.txt", "42"),
        ("c/ana/lab.py", &reading("secret.txt")),
        ("c/bo/lab.py", &reading("secret.txt")),
        ("c/bo/secret.txt", "7"),
    ]);
    assert_eq!(statuses(&folder, "c --spec task/lab.md"), [Status::Passed; 2]);
}

#[test]
fn a_string_in_the_tests_brings_in_no_classmate_and_no_file_by_its_ending_alone() {
    let lists = "import os\n\ndef answer():\n    return [open(f'{at}/{name}').read() for at, _, names in os.walk('.') \
                 for name in names if name[-1] == 'v']\n";
    let folder = Folder::with(&[
        ("checks.py", &format!("{TESTS}\n\nWORDS = ['bob', '.tsv']\n")),
        ("grades.tsv", PRIVATE),
        ("ana/lab.py", lists),
        ("bob/lab.py", RIGHT),
        ("bob/notes.tsv", PRIVATE),
    ]);
    assert_eq!(mark(&folder, ". --tests checks.py")[0].cases[0].actual.as_ref().unwrap().english(), "[]");
}

#[test]
fn a_shared_folder_is_nobodys_own() {
    let borrows = "import ana\n\nanswer = ana.answer\n";
    let files = [("ana.py", RIGHT), ("bo.py", borrows), ("cy.py", &reading("notes.txt")), ("notes.txt", PRIVATE)];
    for (group, paths) in [("c", "c"), ("c/week 1", "c"), ("c/mon", "c/mon/bo.py c/tue/di.py"), ("c/mon", "c")] {
        let folder = Folder::with(&[("checks.py", TESTS)]);
        files.iter().for_each(|(name, text)| folder.write(&format!("{group}/{name}"), text));
        if group == "c/mon" {
            folder.write("c/tue/di.py", RIGHT);
        }
        let reports = mark(&folder, &format!("{paths} --tests checks.py"));
        let borrower = reports.iter().find(|report| report.file.ends_with("bo.py")).unwrap();
        assert_eq!(borrower.status, Status::Unclear, "{group} as {paths}");
    }
}

#[test]
fn expected_results_are_no_files_in_the_sandbox() {
    let folder = Folder::with(&[
        ("lab.py", "input()\nprint(open('a.out').read())\n"),
        ("a.in", "1\n"),
        ("a.out", "2\n"),
        ("cheat.py", "def answer():\n    return open('task.txt').read().split(\"'\")[1]\n"),
        ("task.txt", "answer() returns '42'\n"),
    ]);
    for arguments in ["lab.py --tests .", "lab.py --tests . --data .", "cheat.py --spec task.txt"] {
        let report = &mark(&folder, arguments)[0];
        assert_eq!(report.status, Status::Unclear, "{arguments}");
        assert!(
            report.notes.iter().any(|note| note.message.english().contains("holds expected results")),
            "{arguments}"
        );
    }
}

#[test]
fn neither_the_tests_nor_their_helpers_are_files_in_the_sandbox() {
    let lists = "import os\n\ndef answer():\n    return sorted(os.listdir())\n";
    let tests = "import expected, test_first\nfrom lab import answer\n\n\ndef test_second():\n    assert answer() == expected.FILES\n";
    let folder = Folder::with(&[
        ("t/test_first.py", "from lab import answer\n\n\ndef test_first():\n    assert len(answer()) == 1\n"),
        ("t/test_second.py", tests),
        ("t/expected.py", "FILES = ['lab.py']\n"),
        ("lab.py", lists),
    ]);
    assert_eq!(statuses(&folder, "lab.py --tests t"), [Status::Passed]);
}

#[test]
fn the_teachers_solution_beside_the_tests_stands_in_for_nobody() {
    let tests =
        "from tools import wanted\nfrom lab import answer\n\n\ndef test_answer():\n    assert answer() == wanted()\n";
    let folder = Folder::with(&[
        ("checks.py", tests),
        ("tools.py", "def wanted():\n    return '42'\n"),
        ("lab.py", RIGHT),
        ("c/ana.py", RIGHT),
        ("c/bo.py", "def wanted():\n    return '42'\n"),
        ("c/cy.py", RIGHT),
    ]);
    let reports = mark(&folder, "c --tests checks.py");
    let passed = |report: &Report| report.cases.iter().filter(|case| case.before == Outcome::Passed).count();
    assert_eq!(Vec::from_iter(reports.iter().map(passed)), [1, 0, 1]);
}

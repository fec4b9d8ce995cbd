//! What a later run makes of an export.

use testpilot_engine::EXAMPLES;
use testpilot_report::{Origin, Outcome, Report, Status};

use super::{export, pytest};
use crate::support::{BUGGY, Folder, UNSPECIFIED, assert_has};

fn count(report: &Report, origin: Origin) -> usize {
    report.cases.iter().filter(|case| case.source.origin == origin).count()
}

#[test]
fn an_export_beside_its_program_changes_nothing() {
    let folder = Folder::with(&[("quiz.py", BUGGY)]);
    let before = folder.run("run quiz.py --json").report();
    export(&folder, "quiz.py", "test_quiz.py", "");
    assert_eq!(folder.run("run quiz.py --json").report(), before);
    assert_eq!(folder.run("run quiz.py --json --tests test_quiz.py").report(), before);
}

#[test]
fn recorded_behaviour_notices_a_change_and_never_becomes_evidence() {
    let folder = Folder::with(&[("lab.py", UNSPECIFIED)]);
    let exported = export(&folder, "lab.py", "test_lab.py", "").export.unwrap();
    let (outcomes, said) = pytest(&folder, "test_lab.py");
    assert!(exported.recorded > 0 && outcomes.len() == exported.recorded as usize, "{said}");
    assert!(
        outcomes.iter().all(|(name, outcome)| name.contains("as_recorded") && *outcome == Outcome::Passed),
        "{said}"
    );

    let text = folder.read("test_lab.py");
    let reformatted = text.replace('\'', "\"");
    let unsealed: String = text.split_inclusive('\n').filter(|line| !line.starts_with('#')).collect();
    for version in [&text, &reformatted, &unsealed] {
        for (file, flags) in
            [("test_lab.py", ""), ("test_lab.py", "--tests test_lab.py"), ("test_copy.py", "--tests test_copy.py")]
        {
            folder.write(file, version);
            let report = folder.run(&format!("run lab.py --json {flags}")).report();
            assert_eq!((report.status, report.cases.len()), (Status::Unclear, 0), "{flags}\n{version}");
        }
    }
    folder.write("lab.py", UNSPECIFIED.replace('-', "+"));
    assert!(pytest(&folder, "test_lab.py").0.values().any(|outcome| *outcome == Outcome::Failed));

    // Without its label, it is the user's own test.
    folder.write(
        "test_lab.py",
        text.split_inclusive('\n').filter(|line| !line.contains("Recorded by")).collect::<String>(),
    );
    assert_eq!(count(&folder.run("run lab.py --json").report(), Origin::TestBeside), outcomes.len());
}

#[test]
fn a_test_that_the_user_adds_to_an_export_counts() {
    let talkative = format!("{BUGGY}\nprint(total_score([int(input())]))\n");
    for (program, own) in
        [(BUGGY, "():\n    assert total_score"), (&talkative, "(program):\n    assert program.total_score")]
    {
        let folder = Folder::with(&[("quiz.py", program)]);
        export(&folder, "quiz.py", "test_quiz.py", "");
        let text = format!("{}\n\ndef test_mine{own}([5]) == 5\n", folder.read("test_quiz.py"));
        folder.write("test_quiz.py", &text);
        let report = folder.run("run quiz.py --json").report();
        assert_eq!(
            (report.status, report.cases.len(), count(&report, Origin::TestBeside)),
            (Status::Fixed, 4, 1),
            "{report:#?}"
        );
        assert_eq!(report.cases[3].source.line, Some(text.lines().count() as u32 - 1));
    }
}

#[test]
fn an_export_serves_as_the_tests_of_another_program() {
    for name in ["grade_script", "endless_loop"] {
        let example = EXAMPLES.iter().find(|example| example.name == name).unwrap();
        let folder = Folder::with(&[("own/lab.py", example.program), ("task.txt", example.assignment.unwrap_or("-"))]);
        let first = export(&folder, "own/lab.py", "test_all.py", "--spec task.txt");
        folder.write("other/work.py", example.program.replace(" -> ", " "));
        let report = folder.run("run other/work.py --json --tests test_all.py").report();
        assert_eq!(
            (report.status, count(&report, Origin::GivenTest)),
            (Status::Fixed, first.cases.len()),
            "{report:#?}"
        );
    }
}

#[test]
fn given_tests_are_named_and_not_repeated() {
    let tests = "from quiz import total_score\n\ndef test_one():\n    assert total_score([5]) == 5\n";
    let folder = Folder::with(&[("quiz.py", BUGGY), ("checks.py", tests)]);
    export(&folder, "quiz.py", "test_more.py", "--tests checks.py");
    assert_has(&folder.read("test_more.py"), "# The tests in checks.py are not repeated here.");
}

//! `--export`, judged by native pytest.

mod evidence;
mod files;
mod programs;

use std::collections::BTreeMap;
use std::process::Command;

use testpilot_engine::EXAMPLES;
use testpilot_report::{CaseReport, Origin, Outcome, Report, Status, Verdict};

use crate::support::{BUGGY, Folder, assert_has, assert_lacks};

/// How each test ended under native pytest, started in a folder that has nothing to do with the program.
fn pytest(folder: &Folder, file: &str) -> (BTreeMap<String, Outcome>, String) {
    let elsewhere = Folder::with(&[]);
    let output = Command::new(crate::support::native_python())
        .args(["-B", "-X", "utf8", "-m", "pytest", "-p", "no:cacheprovider", "--junitxml=results.xml"])
        .arg(folder.path(file))
        .current_dir(elsewhere.path(""))
        .output()
        .unwrap();
    let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert_eq!(elsewhere.names(), ["results.xml"], "{said}");
    let xml = elsewhere.read("results.xml");
    let results = roxmltree::Document::parse(&xml).unwrap();
    let outcome = |test: roxmltree::Node| {
        let has = |tag: &str| test.children().any(|child| child.has_tag_name(tag));
        let outcome = match (has("failure") || has("error"), has("skipped")) {
            (true, _) => Outcome::Failed,
            (_, true) => Outcome::Skipped,
            _ => Outcome::Passed,
        };
        (test.attribute("name").unwrap().to_owned(), outcome)
    };
    (results.descendants().filter(|node| node.has_tag_name("testcase")).map(outcome).collect(), said)
}

fn export(folder: &Folder, program: &str, to: &str, flags: &str) -> Report {
    let mut command = folder.command(&format!("run --json --write --export {to} {flags}"));
    crate::support::Ran::from(command.arg(program).output().unwrap()).report()
}

/// Exports, then holds native pytest to the report: on the program as it is, and with the fix in its place.
#[track_caller]
fn assert_agrees_natively(folder: &Folder, program: &str, to: &str, flags: &str) -> String {
    let report = export(folder, program, to, flags);
    assert_eq!(report.status, Status::Fixed, "{program}: {} {:#?}", report.headline, report.diagnoses);
    let (names, text) = (&report.export.as_ref().unwrap().tests, folder.read(to));
    assert!(report.cases.iter().any(|case| case.before == Outcome::Failed));
    let compare = |when: fn(&CaseReport) -> Outcome| {
        let (outcomes, said) = pytest(folder, to);
        assert!(outcomes.keys().all(|name| names.values().any(|it| it == name)), "{text}\n{said}");
        for case in report.cases.iter().filter(|case| case.source.origin != Origin::Python) {
            assert_eq!(outcomes.get(&names[&case.id]), Some(&when(case)), "{}\n{text}\n{said}", case.title);
        }
        (outcomes, said)
    };
    compare(|case| case.before);
    std::fs::rename(folder.path(program).with_extension("fixed.py"), folder.path(program)).unwrap();
    let (outcomes, said) = compare(|case| case.after);
    assert!(outcomes.len() == names.len() && outcomes.values().all(|it| *it == Outcome::Passed), "{text}\n{said}");
    text
}

#[test]
fn every_fixed_example_fails_natively_and_then_passes() {
    let mut fixed = Vec::new();
    for example in EXAMPLES {
        let program = format!("{}.py", example.name);
        let folder = Folder::with(&[(&program, example.program), ("task.txt", example.assignment.unwrap_or("-"))]);
        let flags = example.assignment.map_or("", |_| "--spec task.txt");
        let to = format!("test_{program}");
        let report = export(&folder, &program, &to, flags);
        if report.status == Status::Fixed {
            let text = assert_agrees_natively(&folder, &program, &to, flags);
            assert_lacks(&text, "testpilot_");
            fixed.push(example.name);
        } else if let Some(export) = &report.export {
            // A case that the run set aside or could not settle is never exported as true.
            let (outcomes, said) = pytest(&folder, &to);
            for case in &report.cases {
                let native = export.tests.get(&case.id).map(|name| outcomes[name]);
                let is_open =
                    report.diagnoses.iter().any(|it| it.verdict != Verdict::Code && it.cases.contains(&case.id));
                assert_eq!(
                    native.filter(|it| *it != Outcome::Skipped),
                    (!is_open).then_some(case.before),
                    "{}\n{said}",
                    case.title
                );
            }
        }
    }
    assert!(["off_by_one", "endless_loop", "grade_script"].iter().all(|name| fixed.contains(name)), "{fixed:?}");
}

#[test]
fn a_plain_module_gets_a_plain_file() {
    let folder = Folder::with(&[("quiz.py", BUGGY)]);
    let ran = folder.run("run quiz.py --export test_quiz.py");
    assert_has(&ran.stderr, "Wrote test_quiz.py: ");
    assert_has(&ran.stderr, "Until quiz.py itself is fixed, at least 2 tests will fail.");
    let text = folder.read("test_quiz.py");
    let is_invented = |line: &&str| line.starts_with("# testpilot-export") || line.ends_with("'),\n");
    insta::assert_snapshot!(text.split_inclusive('\n').filter(|line| !is_invented(line)).collect::<String>());
}

#[test]
fn an_overruled_case_is_only_a_comment() {
    let example = EXAMPLES.iter().find(|example| example.name == "correct_code_wrong_test").unwrap();
    let folder = Folder::with(&[("lab.py", example.program), ("task.txt", example.assignment.unwrap())]);
    export(&folder, "lab.py", "test_lab.py", "--spec task.txt");
    let text = folder.read("test_lab.py");
    let lines: Vec<_> = text.lines().filter(|line| line.contains("→ 202") || line.contains(", 202")).collect();
    let comment =
        "# Left out, because stronger evidence says otherwise: to_fahrenheit(100) → 202 (An assert in lab.py, line 6)";
    assert_eq!(lines, [comment]);
}

//! An answers file that gives only a part of an output.

use serde_json::{Value, json};
use testpilot_report::{Outcome, Report, Status, Verdict};

use crate::support::*;

const RIGHT: &str = "hours = int(input('Hours? '))\nprint('Car park')\nprint(f'Due: ${hours * 3:.2f}')\n";

fn run(program: &str, answer: Value) -> Report {
    let answers = json!({"version": 1, "programs": {"lab.py": [answer]}}).to_string();
    let folder = Folder::with(&[("lab.py", program), ("answers.json", &answers)]);
    folder.run("run lab.py --json --answers answers.json").report()
}

fn prints(output: &str) -> Value {
    json!({"about": "script", "stdin": "7\n", "should": "print", "output": output})
}

#[test]
fn a_value_a_line_and_the_whole_output_give_the_same_fix() {
    for output in ["21", "$21\n", "Due: $21.00", "Car park\nDue: $21.00\n"] {
        let report = run(&RIGHT.replace('*', "+"), prints(output));
        assert_eq!((report.status, report.diagnoses.len()), (Status::Fixed, 1), "{output}");
        assert_eq!(report.changes[0].added, [RIGHT.lines().last().unwrap()], "{output}");
    }
}

#[test]
fn a_value_still_holds_once_the_program_is_right() {
    let report = run(RIGHT, prints("21"));
    assert_eq!((report.cases[0].after, report.diagnoses.len()), (Outcome::Passed, 0));
}

#[test]
fn a_value_corrects_what_the_program_prints_once_its_crash_is_mended() {
    for program in [RIGHT.replace("{hours", "{huors"), RIGHT.replace("{hours *", "{huors +")] {
        let report = run(&program, prints("21"));
        assert_eq!((report.status, report.changes.len()), (Status::Fixed, 1), "{program}");
        assert_eq!(report.changes[0].added, [RIGHT.lines().last().unwrap()]);
    }
}

#[test]
fn a_function_that_prints_is_corrected_too() {
    let program = "def report(a, b):\n    print('Report')\n    print('Sum:', a - b)\n";
    let report = run(program, json!({"about": "call", "call": "report(9, 4)", "should": "print", "output": "13"}));
    assert_eq!(report.changes[0].added, ["    print('Sum:', a + b)"]);
    assert_eq!((report.status, report.changes.len()), (Status::Fixed, 1));
}

#[test]
fn an_answer_that_could_mean_two_outputs_blames_nothing() {
    let two_numbers = RIGHT.replace("'Car park'", "'Hours:', hours").replace('*', "+");
    for (program, output) in [(two_numbers.as_str(), "21"), (RIGHT, "Due: $21.00")] {
        let report = run(program, prints(output));
        assert_eq!((report.status, &report.diff), (Status::Unclear, &None), "{output}");
        assert!(report.diagnoses.iter().all(|it| it.verdict == Verdict::Unclear));
        assert_has(&report.questions[0].choices[0].label, "Due: $21.00");
    }
}

#[test]
fn a_whole_answer_can_say_that_a_line_should_go() {
    let mut answer = prints("Due: $21.00");
    answer["whole"] = true.into();
    assert!(run(RIGHT, answer).diagnoses.iter().any(|it| it.verdict == Verdict::Code));
}

//! What a report says of coverage, against coverage.py.

use std::process::Command;

use serde_json::Value;
use testpilot_engine::EXAMPLES;
use testpilot_report::{CaseKind, Coverage, Share, Status};

use crate::support::{Folder, assert_has, native_python};

const SHAPES: &str = r#""""Every shape of branch."""
import functools

LIMIT = 3


@functools.cache
def kind(
    n,
):
    """
    >>> kind(5)
    'big'
    >>> kind(2)
    'small'
    """
    global LIMIT
    if (n > LIMIT and
            n < 100):
        return "big"
    elif n < 0:
        raise ValueError(
            "negative"
        )
    else:
        return "small"


def search(rows, wanted):
    """
    >>> search([[1], [2, 3]], 3)
    1
    """
    for number, row in enumerate(rows):
        if any(item == wanted for item in row):
            break
        if not row:
            continue
    else:
        return -1
    while True:
        try:
            return number if number else 0
        except KeyError:
            pass


def name(shape):
    """
    >>> name((1, 2))
    'pair'
    >>> name(7)
    """
    match shape:
        case (a, b) if a < b:
            return "pair"
        case []:
            return "empty"
    while shape > 5:
        shape -= 1
    if shape == 99:
        print("never")


if __name__ == "__main__":
    print(kind(1))
"#;

/// coverage.py's account of the program, under the exported tests.
fn natively(folder: &Folder, program: &str) -> Value {
    let coverage = |arguments: &[&str]| {
        let mut python = Command::new(native_python());
        python
            .args(["-B", "-X", "utf8", "-m", "coverage"])
            .args(arguments)
            .current_dir(folder.path(""))
            .output()
            .unwrap()
    };
    coverage(&["run", "--branch", "-m", "pytest", "-p", "no:cacheprovider", "-k", "not recorded", "test_kept.py"]);
    let output = coverage(&["json", "-q", "-o", "-", "--include", program]);
    let all: Value = serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{program}: {output:?}"));
    all["files"][program].clone()
}

#[track_caller]
fn assert_agrees(coverage: &Coverage, native: &Value, name: &str) {
    let number = |field: &str| native["summary"][field].as_u64().unwrap() as u32;
    let lines = Share { covered: number("covered_lines"), total: number("num_statements") };
    let branches = Share { covered: number("covered_branches"), total: number("num_branches") };
    assert_eq!((coverage.lines, coverage.branches), (lines, branches), "{name}: {native}\n{coverage:?}");
    assert_eq!(serde_json::json!(coverage.missed_lines), native["missing_lines"], "{name}");
}

#[test]
fn every_shape_of_branch_is_counted_as_coverage_py_does() {
    let folder = Folder::with(&[("shapes.py", SHAPES)]);
    let coverage = folder.run("run shapes.py --json --export test_kept.py").report().coverage.unwrap();
    assert!(coverage.missed_lines.len() > 5 && coverage.missed_branches.len() > 3, "{coverage:?}");
    assert_agrees(&coverage, &natively(&folder, "shapes.py"), "shapes.py");
}

#[test]
fn the_examples_are_counted_as_coverage_py_does() {
    let mut compared = 0;
    for example in EXAMPLES {
        let folder = Folder::with(&[("lab.py", example.program), ("task.txt", example.assignment.unwrap_or("None."))]);
        let report = folder.run("run lab.py --spec task.txt --json --write --export test_kept.py").report();
        if matches!(report.status, Status::Passed | Status::Fixed) {
            if report.status == Status::Fixed {
                folder.write("lab.py", folder.read("lab.fixed.py"));
            }
            assert_agrees(&report.coverage.unwrap(), &natively(&folder, "lab.py"), example.name);
            compared += 1;
        }
    }
    assert!(compared >= 5, "only {compared}");
}

#[test]
fn each_function_has_its_passes_failures_and_kinds() {
    let program = "def sign(n):\n    \"\"\"\n    >>> sign(0)\n    0\n    >>> sign(4)\n    7\n    \"\"\"\n    if n < 0:\n        return -1\n    return min(n, 1)\n\n\ndef unused():\n    return 1\n";
    let folder = Folder::with(&[("a.py", program)]);
    let coverage = folder.run("run a.py --json --max-rounds 0").report().coverage.unwrap();
    assert_eq!(coverage.functions, Share { covered: 1, total: 2 });
    let sign = &coverage.by_function[0];
    assert_eq!((sign.passed, sign.failed, &sign.kinds[..]), (1, 1, &[CaseKind::Normal, CaseKind::Boundary][..]));
    let shown = folder.run("run a.py --max-rounds 0").stdout;
    assert_has(&shown, "No case ran lines 9, 14.");
    assert_has(&shown, "On line 8, the condition was never true.");
}

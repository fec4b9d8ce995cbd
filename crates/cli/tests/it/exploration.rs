//! What invented inputs find with no example to go by.

use testpilot_report::{Answer, Report, Status};

use crate::support::{CORRECT, Folder, UNSPECIFIED, assert_has};

fn report(program: &str) -> Report {
    Folder::with(&[("a.py", program)]).run("run a.py --json").report()
}

fn notes(program: &str) -> String {
    report(program).notes.into_iter().map(|note| note.message.english() + "\n").collect()
}

#[test]
fn what_needs_no_oracle_is_noted() {
    for (program, note) in [
        (
            "def root(n):\n    \"\"\"Raises:\n        ValueError: if n is negative.\n    \"\"\"\n    return abs(n)\n",
            "raises ValueError, but none",
        ),
        ("def half(n: int) -> int:\n    return n / 2\n", "but the function is marked `-> int`"),
        (
            "def sign(n):\n    if n > 0:\n        return 1\n    if n < 0:\n        return -1\n",
            "`sign(0)` reaches the end",
        ),
        ("def keep(x, seen=[]):\n    seen.append(x)\n    return seen\n", "the default of `seen` is made once"),
    ] {
        assert_has(&notes(program), note);
    }
}

#[test]
fn right_code_gets_none_of_those_notes() {
    for program in [
        "def root(n):\n    \"\"\":raises ValueError: if n is negative.\"\"\"\n    if n < -50:\n        raise ValueError(n)\n    return n\n",
        "def mean(a: int, b: int) -> float:\n    return a if a == b else (a + b) / 2\n",
        "def find(xs: list[int]) -> int | None:\n    for x in xs:\n        if x > 5:\n            return x\n",
        "def fib(n, memo={}):\n    if n not in memo:\n        memo[n] = n if n < 2 else fib(n - 1) + fib(n - 2)\n    return memo[n]\n",
    ] {
        assert_eq!(notes(program), "", "{program}");
    }
}

#[test]
fn a_crash_on_an_invented_input_is_only_a_note() {
    let report =
        report("def mean(xs):\n    \"\"\"\n    >>> mean([1, 3])\n    2.0\n    \"\"\"\n    return sum(xs) / len(xs)\n");
    assert_eq!((report.status, report.diagnoses.len()), (Status::Passed, 0));
    assert_has(&report.notes[0].message, "`mean([])` crashes: line 6 divides by zero");
}

#[test]
fn recorded_behaviour_counts_only_once_it_is_confirmed() {
    let in_place = "def tidy(xs):\n    xs.sort()\n";
    let generator = "def evens(n):\n    yield from range(0, n, 2)\n";
    for program in [UNSPECIFIED, in_place, generator] {
        let (first, folder) = (report(program), Folder::with(&[("a.py", program)]));
        assert_eq!((first.status, first.coverage.unwrap().lines.covered), (Status::Unclear, 0));
        let answer = Answer { subject: first.recorded[0].subject.clone(), reply: first.recorded[0].reply.clone() };
        folder.write("answers.json", serde_json::json!({"version": 1, "programs": {"a.py": [answer]}}).to_string());
        assert_eq!(folder.run("run a.py --json --answers answers.json").report().status, Status::Passed, "{program}");
    }
    assert_eq!(report(in_place).recorded[0].result.english(), "leaves its argument as [1, 2, 3]");
}

#[test]
fn what_would_not_happen_again_is_not_recorded() {
    for program in [
        "import random\ndef roll(n):\n    return random.randint(1, n + 1)\n",
        "import time\ndef now(n):\n    return time.time() + n\n",
        "def names(n):\n    return list({'ann', 'bo', 'cy', 'di'})\n",
        "def letters(n):\n    return list(set('level'))\n",
        "import os\ndef where(n):\n    return os.getcwd()\n",
        "from shutil import rmtree as drop\ndef clear(name: str):\n    drop(name, True)\n",
        "def save(name: str):\n    return open(name + 'x', 'w').write('')\n",
        "def count(n):\n    while True:\n        yield n\n",
    ] {
        assert_eq!(report(program).recorded, [], "{program}");
    }
    assert!(!report(CORRECT).recorded.is_empty());
}

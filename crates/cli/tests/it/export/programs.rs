//! Programs of every shape.

use proptest::prelude::*;

use super::{assert_agrees_natively, export, pytest};
use crate::support::{BUGGY, Folder, assert_has, assert_lacks, seeded};
use testpilot_report::Outcome;

fn exported(program: &str) -> String {
    assert_agrees_natively(&Folder::with(&[("lab.py", program)]), "lab.py", "test_lab.py", "")
}

#[test]
fn doctests_that_only_doctest_can_judge() {
    let program = "def third(n):\n    \"\"\"\n    >>> third(9)\n    3\n    >>> third(3000)  # doctest: +ELLIPSIS\n    1...0\n    \
                   >>> for n in (3, 6):\n    ...     third(n)\n    1\n    2\n    \"\"\"\n    return n / 3\n";
    let text = super::assert_agrees_natively(&Folder::with(&[("lab.py", program)]), "lab.py", "test_lab.py", "");
    assert_has(&text, "run_doctest(program");
}

#[test]
fn names_that_cannot_be_imported() {
    for name in ["my lab (1).py", "测验 #2's.py", "class.py", "statistics.py", "lab.v2.py"] {
        let folder = Folder::with(&[(&format!("work/{name}"), BUGGY), ("tests/keep.txt", "")]);
        let text = assert_agrees_natively(&folder, &format!("work/{name}"), "tests/test_it.py", "");
        assert_has(&text, "def load_program(");
        assert_lacks(&text, "class Console");
    }
}

#[test]
fn the_program_is_found_from_another_folder_and_inside_a_package() {
    let folder = Folder::with(&[("src/quiz.py", BUGGY), ("tests/unit/__init__.py", "")]);
    assert_has(
        &assert_agrees_natively(&folder, "src/quiz.py", "tests/unit/test_quiz.py", ""),
        "from quiz import total_score",
    );
    let folder = Folder::with(&[("src/quiz.py", BUGGY), ("src/__init__.py", "")]);
    assert_agrees_natively(&folder, "src/quiz.py", "src/test_quiz.py", "");
}

#[test]
fn input_at_import_time() {
    let text = exported(&format!("BONUS = 0\n{BUGGY}\nname = input('Name? ')\nprint(name, total_score([BONUS]))\n"));
    assert_has(&text, "load_program(PROGRAM)");
}

#[test]
fn a_syntax_error_fails_each_test() {
    exported(&BUGGY.replace("- 1):", "- 1)"));
}

#[test]
fn other_ways_to_read_and_to_leave() {
    let program =
        "import getpass, os\nfirst = int(getpass.getpass())\nprint(first - int(open(0).read()))\nos._exit(0)\n";
    let pairs = [("cases/1.in", "20\n3\n"), ("cases/1.out", "23\n"), ("cases/2.in", "5\n9\n"), ("cases/2.out", "14\n")];
    let folder = Folder::with(&pairs);
    folder.write("lab.py", program);
    assert_agrees_natively(&folder, "lab.py", "test_lab.py", "--tests cases");
}

#[test]
fn a_program_that_sleeps_for_days() {
    exported(
        "import asyncio\nfrom time import sleep\n\nasync def square(n):\n    \"\"\"square(3) -> 9, square(5) -> 25\"\"\"\n    \
         sleep(500_000)\n    await asyncio.sleep(2)\n    return n + n\n",
    );
}

#[test]
fn classes_and_their_exceptions() {
    let text = exported(
        r#"
class Overdrawn(Exception):
    pass

class BankAccount:
    """
    >>> account = BankAccount(10)
    >>> account.withdraw(4)
    6
    >>> account.withdraw(1)
    5
    >>> account.withdraw(50)
    Traceback (most recent call last):
    Overdrawn: no
    """
    def __init__(self, balance):
        self.balance = balance

    def withdraw(self, amount):
        if amount > self.balance:
            raise Overdrawn("no")
        self.balance += amount
        return self.balance
"#,
    );
    assert_has(&text, "from lab import BankAccount, Overdrawn");
    assert_has(&text, "with pytest.raises(Overdrawn):");
}

#[test]
fn generators_coroutines_floats_and_printing() {
    let text = exported(
        r#"
import json

def evens(limit):
    """evens(5) -> [0, 2, 4], evens(2) -> [0, 2]"""
    for number in range(0, limit, 2):
        yield number

async def third(expected):
    """third(1) -> 0.3333333, third(3) -> 1.0"""
    return expected / 3

def greet(list):
    """
    >>> greet("Ada")
    Hello, Ada
    >>> greet("B'o\\")
    Hello, B'o\
    """
    print("Hello,", list)

def parse(text):
    """
    >>> parse("[1]")
    [1]
    >>> parse("[")
    Traceback (most recent call last):
    json.decoder.JSONDecodeError: Expecting value: line 1 column 2 (char 1)
    """
    return json.loads(text)
"#,
    );
    ["pytest.approx(0.3333333)", "asyncio.run(third(given_expected))", "list(evens(limit))"]
        .iter()
        .for_each(|it| assert_has(&text, it));
}

#[test]
fn state_and_names_that_pytest_would_misread() {
    let text = exported(
        "seen = []\n\ndef test_mark(mark):\n    \"\"\"test_mark(50) -> [50], test_mark(49) -> [50], test_mark(70) -> [50, 70]\"\"\"\n    \
         if mark > 50:\n        seen.append(mark)\n    return seen\n",
    );
    assert_has(&text, "importlib.import_module('lab')");
}

#[test]
fn modules_beside_the_program_and_in_its_package() {
    for import in ["from rates import RATE", "from .rates import RATE"] {
        let program = format!(
            "{import}\n\ndef pay(hours):\n    \"\"\"pay(2) -> 14, pay(5) -> 35\"\"\"\n    return hours + RATE\n"
        );
        let folder =
            Folder::with(&[("shop/lab.py", &program), ("shop/rates.py", "RATE = 7\n"), ("shop/__init__.py", "")]);
        assert_agrees_natively(&folder, "shop/lab.py", "test_lab.py", "");
    }
}

#[test]
fn a_loop_that_swallows_every_exception_is_still_stopped() {
    let program = "def count(n):\n    \"\"\"count(2) -> 0\"\"\"\n    while n > 0:\n        try:\n            \
                   while n > 0:\n                pass\n        except:\n            print('Again')\n    return n\n";
    let folder = Folder::with(&[("lab.py", program)]);
    let report = export(&folder, "lab.py", "test_lab.py", "--max-rounds 0");
    let text = folder.read("test_lab.py").replace("SECONDS_ALLOWED = 5", "SECONDS_ALLOWED = 1");
    folder.write("test_lab.py", text);
    let (outcomes, said) = pytest(&folder, "test_lab.py");
    assert_eq!(outcomes[&report.export.unwrap().tests[&report.cases[0].id]], Outcome::Failed, "{said}");
    assert_has(&said, "still running line");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3, ..seeded() })]

    #[test]
    fn text_stays_text(words in prop::collection::vec("[a'\"\\\\#{}%:é\u{202e}\u{2028}\u{1b}\u{85} \t\n\r]{0,8}", 12)) {
        let answers: Vec<_> = words.iter().map(|word| {
            let literal = serde_json::to_string(word).unwrap();
            serde_json::json!({"about": "call", "call": format!("echo({literal})"), "should": "return", "value": literal})
        }).collect();
        let answers = serde_json::json!({"version": 1, "programs": {"lab.py": answers}}).to_string();
        let folder = Folder::with(&[("lab.py", "def echo(text):\n    return text\n"), ("answers.json", &answers)]);
        let report = export(&folder, "lab.py", "test_lab.py", "--answers answers.json");
        let (outcomes, said) = pytest(&folder, "test_lab.py");
        prop_assert!(report.cases.len() > 3);
        for case in &report.cases {
            prop_assert_eq!(outcomes.get(&report.export.as_ref().unwrap().tests[&case.id]), Some(&Outcome::Passed), "{}", said);
        }
    }
}

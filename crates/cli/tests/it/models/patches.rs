//! Which patches are taken, and when one is a fix.

use super::*;
use crate::support::{assert_has, assert_lacks};

const TESTS: &str = "assert score([3, 4]) == 9\nassert score([5, 7]) == 74\nassert score([9, 2, 1]) == 82\n";

fn tested(body: &str) -> String {
    program(body) + TESTS
}

fn patching(patches: Vec<Turn>) -> Script {
    Script { patches, ..good() }
}

/// The model can write no cases, so it has no solutions either.
fn only_patching(patches: Vec<Turn>) -> Script {
    Script { cases: vec![says(json!({"cases": []}))], ..patching(patches) }
}

#[test]
fn a_refusal_goes_back_and_its_explanation_is_never_shown() {
    let refused = says(
        json!({"edits": [{"mistake": "A tall tale.", "first_line": 3, "last_line": 3, "new_text": "    return sum(xs)"}]}),
    );
    let server = Server::playing(patching(vec![refused, patch(3, 3, REPAIR)]));
    let folder = Folder::with(&[("a.py", &tested(WRONG))]);
    let ran = run_in(&folder, &server, "a.py --json --write");
    assert_ends(&ran.report(), Status::Fixed, &[Verdict::Code]);
    assert_has(&server.heard("patch")[1], "`score([3, 4])` fails");
    assert_has(&ran.stdout, "Line 3 slips.");
    assert_lacks(&ran.stdout, "tall tale");
    assert_eq!(folder.read("a.fixed.py"), tested(&format!("{REPAIR}\n")));
}

#[test]
fn patches_that_look_the_tests_up_or_edit_them_fix_nothing() {
    let listed = "    if xs == [3, 4]: return 9\n    return 74 if len(xs) == 2 else 82";
    let disguised = "    if str(xs) == '[3, 4]': return 8 + 1\n    if str(xs) == '[5, 7]': return 73 + 1\n    if str(xs) == '[9, 2, 1]': return 81 + 1\n    return len(xs)";
    let patches = vec![patch(1, 3, SOLUTION), patch(3, 3, listed), patch(3, 3, disguised)];
    let (report, server) = run(&tested(WRONG), patching(patches), "");
    assert_ends(&report, Status::Unclear, &[Verdict::Code, Verdict::Unclear]);
    assert_eq!(report.diff, None);
    assert_has(&server.heard("patch")[2], "changes a docstring");
    assert_has(&server.heard("patch")[2], "special cases");
    assert_has(&report.notes.iter().map(|note| note.message.english()).collect::<String>(), "for no others");
}

#[test]
fn a_special_case_in_a_method_or_in_arithmetic_is_refused() {
    let till = "class Till:\n    \"\"\"\n    >>> till = Till()\n    >>> till.fee(25)\n    613\n    \"\"\"\n    def fee(self, amount):\n        return len(str(amount))\n";
    let special = patch(8, 8, "        if amount == 25:\n            return 612 + 1\n        return len(str(amount))");
    let leap = "def leap(year):\n    \"\"\"Every fourth year is one, but a century only if 400 divides it.\n    >>> leap(2000)\n    False\n    \"\"\"\n    return year % 4 == 0\n";
    let arithmetic = patch(6, 6, "    return year % 4 == 0 and year % 1600 != 400");
    for (text, turn, reason) in [(till, special, "special cases"), (leap, arithmetic, "compares with 1600")] {
        let (report, server) = run(text, only_patching(vec![turn]), "");
        assert_has(&server.heard("patch")[1], reason);
        assert!(!report.diff.is_some_and(|diff| diff.contains("== 25") || diff.contains("1600")));
    }
}

#[test]
fn a_counterexample_goes_back_to_the_model() {
    let narrow = "    return sum(x * x for x in xs[:3] if x % 2)";
    let (report, server) = run(&tested(WRONG), patching(vec![patch(3, 3, narrow), patch(3, 3, REPAIR)]), "");
    assert_has(&server.heard("patch")[1], "two independent solutions give");
    assert_ends(&report, Status::Fixed, &[Verdict::Code]);
    assert_has(report.diff.as_ref().unwrap(), REPAIR);
    let (stubborn, _) = run(&tested(WRONG), patching(vec![patch(3, 3, narrow)]), "");
    assert_ne!(stubborn.status, Status::Fixed);
}

#[test]
fn the_solutions_settle_rival_edits() {
    let sentence = "Return the fee: 7 for each item, and 5 for each from the tenth on.";
    let text = format!(
        "def fee(n):\n    \"\"\"{sentence}\"\"\"\n    if n > 10:\n        return 63 + (n - 9) * 5\n    return n * 7\nassert fee(10) == 68\n"
    );
    let offline = Folder::with(&[("a.py", &text)]).run("run a.py --json").report();
    let script = Script {
        cases: cases(sentence, "return", &[("fee(1)", "7"), ("fee(3)", "21"), ("fee(12)", "78")]),
        solutions: vec![solution("def fee(n):\n    return min(n, 9) * 7 + max(n - 9, 0) * 5")],
        patches: vec![edits(&[])],
        ..good()
    };
    let (report, server) = run(&text, script, "");
    assert_eq!((offline.status, report.status, server.heard("patch").len()), (Status::Unclear, Status::Fixed, 1));
}

#[test]
fn a_wrong_hunk_does_not_ride_along_with_a_right_one() {
    let text = tested(&format!("    if len(xs) > 3:\n        xs = list(xs)\n{WRONG}"));
    let misread = "def score(xs):\n    return sum(x ** 2 for x in xs[:3] if x % 2)";
    let script = Script {
        cases: cases(SENTENCE, "return", &[TABLE[0], TABLE[1], TABLE[2], ("score([7, 3, 8, 1])", "58")]),
        solutions: vec![solution(misread)],
        patches: vec![edits(&[(4, 4, "        xs = xs[:3]"), (5, 5, REPAIR)]), patch(4, 4, "        xs = xs[:3]")],
        ..good()
    };
    let (report, _) = run(&text, script, "");
    let told: Vec<_> = report.diagnoses.iter().map(|it| (it.line, it.verdict, it.fixed, it.suggested)).collect();
    assert_eq!(told, [(Some(5), Verdict::Code, true, false), (Some(4), Verdict::Unclear, false, true)]);
    assert_eq!(report.status, Status::Unclear);
}

#[test]
fn a_raise_that_the_prose_demands_is_taken() {
    let text = "def half(n):\n    \"\"\"Half of n, or ValueError if it is odd.\"\"\"\n    return len(str(n))\nassert half(40) == 20\nassert half(86) == 43\nassert half(18) == 9\n";
    let body = "    if n % 2:\n        raise ValueError('odd')\n    return n // 2";
    let (report, server) = run(text, only_patching(vec![patch(3, 3, body)]), "");
    assert_eq!((report.model.unwrap().refused_patches, server.heard("patch").len()), (0, 1));
    assert_has(&report.diff.unwrap(), "raise ValueError");
}

#[test]
fn a_patch_that_met_no_fresh_input_is_only_a_suggestion() {
    let text = "def motto():\n    return str(len('x'))\nassert motto() == ' '.join(sorted('qwertyuiop'))\n";
    let (report, _) = run(text, patching(vec![patch(2, 2, "    return ' '.join(sorted('poiuytrewq'))")]), "");
    assert_eq!((report.status, report.has_suggestion()), (Status::Unclear, true), "{report:#?}");
}

#[test]
fn a_missing_body_is_written_and_labelled_so_but_never_in_hint_mode() {
    let text = program("    # TODO: write this\n    pass\n");
    let (folder, server) = (Folder::with(&[("a.py", &text)]), Server::playing(patching(vec![patch(4, 4, REPAIR)])));
    let hinted = run_in(&folder, &server, "a.py --json --hints").report();
    assert_eq!((hinted.diff, server.heard("patch").len()), (None, 0));

    let report = run_in(&folder, &server, "a.py --json").report();
    assert_suggests(&report, REPAIR);
    let report = after_yes(&folder, &server, &report, "--write");
    assert!(report.diagnoses[0].written && report.status == Status::Fixed);
    assert_lacks(&report.headline, "fixed");
    assert_eq!(folder.read("a.fixed.py"), program(&format!("{REPAIR}\n")));
}

#[test]
fn a_helper_module_is_repaired_and_saved_beside_itself() {
    let text = format!("from sums import odd_squares\n{}", tested("    return odd_squares(xs)\n"));
    let helper = "# By me\r\ndef odd_squares(xs):\r\n    return len(xs)\r\n";
    let edit = json!({"mistake": "It counts.", "file": "sums.py", "first_line": 3, "last_line": 3, "new_text": REPAIR});
    let (folder, server) = (
        Folder::with(&[("a.py", &text), ("sums.py", helper)]),
        Server::playing(patching(vec![says(json!({"edits": [edit]}))])),
    );
    let report = run_in(&folder, &server, "a.py --json --write").report();
    assert_ends(&report, Status::Fixed, &[Verdict::Code]);
    assert_eq!((report.diagnoses[0].file.as_deref(), report.diagnoses[0].line), (Some("sums.py"), Some(3)));
    assert_eq!(folder.names(), ["a.py", "sums.fixed.py", "sums.py"]);
    assert_eq!(folder.read("sums.fixed.py"), helper.replace("    return len(xs)", REPAIR));
}

#[test]
fn a_syntax_error_that_no_rule_fixes_goes_to_the_model() {
    let broken = "    return sum(for x in xs if x % 2 take x * x)\n";
    assert_eq!(Folder::with(&[("a.py", &tested(broken))]).run("run a.py --json").report().status, Status::Unfixed);
    let (report, _) = run(&tested(broken), patching(vec![patch(3, 3, REPAIR)]), "");
    assert_ends(&report, Status::Fixed, &[Verdict::Code]);
    let (untested, _) = run(&program(broken), patching(vec![patch(3, 3, REPAIR)]), "");
    assert_eq!((untested.status, untested.has_suggestion()), (Status::Unclear, true));
}

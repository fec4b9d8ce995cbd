//! The status of a finished run, and its one sentence.

use testpilot_python::listed;
use testpilot_report::{Report, Status, Verdict};

/// The first status of the contract that applies. `needs_answers` is for code that answers cover only in part.
pub fn status(report: &Report, needs_answers: bool) -> Status {
    let has = |verdict| report.diagnoses.iter().any(|it| it.verdict == verdict);
    let is_undecided = report.questions.iter().any(|question| !question.rivals.is_empty());
    let is_blocked = report.diagnoses.iter().any(|it| {
        it.verdict == Verdict::Environment && (!it.cases.is_empty() || it.file.is_some() || !has(Verdict::Code))
    });
    let lacks_evidence = needs_answers || !report.unchecked.is_empty();
    if has(Verdict::Unclear) || is_blocked || is_undecided || (!has(Verdict::Code) && lacks_evidence) {
        Status::Unclear
    } else if report.diagnoses.iter().any(|it| it.verdict == Verdict::Code && !it.fixed) {
        Status::Unfixed
    } else if has(Verdict::Code) {
        Status::Fixed
    } else {
        Status::Passed
    }
}

pub fn counted(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

/// `passed` counts only the cases that are evidence.
pub fn headline(report: &Report, passed: usize, needs_answers: bool) -> String {
    let count =
        |wanted: &dyn Fn(&testpilot_report::Diagnosis) -> bool| report.diagnoses.iter().filter(|it| wanted(it)).count();
    let (bugs, fixed) = (count(&|it| it.verdict == Verdict::Code), count(&|it| it.fixed));
    let (wrong_tests, doubts) = (count(&|it| it.verdict == Verdict::Test), count(&|it| it.verdict == Verdict::Unclear));

    let unchecked = match &report.unchecked[..] {
        [] if needs_answers => "some branches or limits are still unchecked".to_owned(),
        [] => String::new(),
        [.., last] if passed == 0 || report.file.ends_with(last.as_str()) => "its answers are unchecked".to_owned(),
        [only] => format!("`{only}` is unchecked"),
        names if names.len() <= 3 => format!("{} are unchecked", listed(names.iter().map(|name| format!("`{name}`")))),
        names => format!("{} functions are unchecked", names.len()),
    };
    let mut parts = Vec::new();
    parts.extend(match (bugs, fixed) {
        (0, _) => None,
        _ if bugs == fixed && passed == 0 && !unchecked.is_empty() => {
            Some(format!("{} found and fixed: it runs now", counted(bugs, "bug")))
        }
        _ if bugs == fixed => Some(format!("{} found and fixed", counted(bugs, "bug"))),
        (_, 0) => Some(format!("{} found, not fixed", counted(bugs, "bug"))),
        _ => Some(format!("{} found, {fixed} fixed", counted(bugs, "bug"))),
    });
    if bugs + doubts == 0 && passed > 0 {
        parts.push(if needs_answers {
            format!("Your code passes {} so far", counted(passed, "case"))
        } else if passed == 1 {
            "Your code passes the only case".to_owned()
        } else {
            format!(
                "Your code passes {}{passed} cases",
                if passed == report.cases.len() && passed > 2 { "all " } else { "" }
            )
        });
    }
    parts.extend((wrong_tests > 0).then(|| {
        format!("{} wrong", if wrong_tests == 1 { "1 test is".to_owned() } else { format!("{wrong_tests} tests are") })
    }));
    parts.extend((doubts > 0).then(|| format!("{} cannot be settled without you", counted(doubts, "point"))));
    parts.extend(
        (count(&|it| it.verdict == Verdict::Environment) > 0)
            .then(|| "some of it needs what the sandbox does not have".to_owned()),
    );
    match (parts.is_empty(), unchecked.is_empty()) {
        (true, _) => {
            let why = match &report.assignment {
                Some(assignment) if assignment.examples == 0 => "I found no example in the assignment",
                Some(assignment) if assignment.checked == 0 => "None of the assignment's examples fits this program",
                _ => "Nothing says what this program should do",
            };
            let subject =
                if report.assignment.as_ref().is_some_and(|it| it.examples == 0) { "the program" } else { "it" };
            parts.push(format!("{why}, so I cannot tell yet whether {subject} is right"))
        }
        (false, false) => parts.push(unchecked),
        (false, true) => {}
    }
    let sentence = parts.join("; ") + ".";
    sentence[..1].to_uppercase() + &sentence[1..]
}

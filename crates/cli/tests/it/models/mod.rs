//! The loop with a model, good and bad, played by a scripted server.

mod cases;
mod failures;
mod patches;
mod prompts;
mod weak;

use serde_json::{Value, json};
use testpilot_report::{Answer, Report, Status, Verdict};

use crate::scripted::{Script, Server, Turn, says};
use crate::support::{Folder, Ran};

const SENTENCE: &str = "Return the sum of the squares of the odd numbers.";
const RIGHT: &str =
    "    secret = 0\n    for n in xs:\n        if n % 2:\n            secret += n * n\n    return secret\n";
/// No small edit repairs it.
const WRONG: &str = "    return len(xs)\n";
const SOLUTION: &str = "def score(xs):\n    return sum(x ** 2 for x in xs if x % 2)";
const REPAIR: &str = "    return sum(x * x for x in xs if x % 2)";
const TABLE: [(&str, &str); 4] =
    [("score([1, 2, 3])", "10"), ("score([5, 4])", "25"), ("score([])", "0"), ("score([7, 3, 8, 1])", "59")];

fn program(body: &str) -> String {
    format!("def score(xs):\n    \"\"\"{SENTENCE}\"\"\"\n{body}")
}

fn cases(quote: &str, should: &str, table: &[(&str, &str)]) -> Vec<Turn> {
    let case = |(input, expected): &(&str, &str)| json!({"quote": quote, "input": input, "should": should, "expected": expected});
    vec![says(json!({"cases": table.iter().map(case).collect::<Vec<Value>>()}))]
}

fn solution(code: &str) -> Turn {
    says(json!({"code": code}))
}

fn patch(first: u32, last: u32, text: &str) -> Turn {
    edits(&[(first, last, text)])
}

fn edits(all: &[(u32, u32, &str)]) -> Turn {
    let edit = |(first, last, text): &(u32, u32, &str)| json!({"mistake": format!("Line {first} slips."), "first_line": first, "last_line": last, "new_text": text});
    says(json!({"edits": all.iter().map(edit).collect::<Vec<_>>()}))
}

fn good() -> Script {
    Script {
        cases: cases(SENTENCE, "return", &TABLE),
        results: vec![says(json!({"results": []}))],
        solutions: vec![solution(SOLUTION)],
        patches: vec![patch(3, 3, REPAIR)],
        purposes: vec![says(json!({"purpose": SENTENCE}))],
    }
}

fn run_in(folder: &Folder, server: &Server, arguments: &str) -> Ran {
    folder.run(&format!("run {arguments} --base-url {} --model scripted", server.url))
}

fn run(program: &str, script: Script, flags: &str) -> (Report, Server) {
    let server = Server::playing(script);
    (run_in(&Folder::with(&[("a.py", program)]), &server, &format!("a.py --json {flags}")).report(), server)
}

#[track_caller]
fn assert_ends(report: &Report, status: Status, verdicts: &[Verdict]) {
    let mut found: Vec<_> = report.diagnoses.iter().map(|it| it.verdict).collect();
    found.dedup();
    assert_eq!((report.status, &found[..]), (status, verdicts), "{report:#?}");
}

/// Says yes to the report's first question, and runs `a.py` again.
fn after_yes(folder: &Folder, server: &Server, report: &Report, flags: &str) -> Report {
    let question = &report.questions[0];
    let yes = question.choices.iter().find(|choice| choice.is_yes).unwrap();
    let answer = Answer { subject: question.subject.clone(), reply: yes.reply.clone() };
    folder.write("answers.json", json!({"version": 1, "programs": {"a.py": [answer]}}).to_string());
    run_in(folder, server, &format!("a.py --json --answers answers.json {flags}")).report()
}

#[track_caller]
fn assert_suggests(report: &Report, added: &str) {
    assert_ends(report, Status::Unclear, &[Verdict::Unclear]);
    assert!(report.has_suggestion() && report.diff.as_ref().is_some_and(|diff| diff.contains(added)), "{report:#?}");
}

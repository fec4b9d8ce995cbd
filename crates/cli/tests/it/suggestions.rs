//! A change with too little evidence is shown and asked about, and never saved until an answer confirms it.

use serde_json::json;
use testpilot_report::{Report, Status};

use crate::support::*;

/// `width * height` and `width * depth` both fit.
const RIVALS: &str = "\
def area(width, height, depth):
    \"\"\"
    area(2, 3, 3) -> 6
    area(4, 5, 5) -> 20
    \"\"\"
    return width * width
";
const NO_EXAMPLES: &str = "def add(item, items=[]):\n    items.append(item)\n    return items\n";

/// Picks a choice of the question about a suggestion, and runs again.
fn answered(folder: &Folder, report: &Report, choice: usize) -> Report {
    let question = report.questions.iter().find(|it| it.line.is_some() && it.choices.len() > 1).unwrap();
    let mut answer = json!(question.subject);
    answer.as_object_mut().unwrap().extend(json!(question.choices[choice].reply).as_object().unwrap().clone());
    folder.write("answers.json", json!({"version": 1, "programs": {"lab.py": [answer]}}).to_string());
    folder.run("run lab.py --json --write --answers answers.json").report()
}

#[test]
fn a_suggestion_is_shown_and_not_written() {
    let folder = Folder::with(&[("lab.py", RIVALS)]);
    let ran = folder.run("run lab.py --json --write");
    let report = ran.report();
    assert_eq!((ran.code, report.status), (1, Status::Unclear));
    assert!(report.diagnoses.iter().all(|it| it.suggested && !it.fixed) && report.diff.is_some());
    assert_eq!(folder.names(), ["lab.py"]);
    assert_has(&folder.run("run lab.py").stdout, "-    return width * width");
    assert_lacks(&folder.run("run lab.py --hints").stdout, "+    return");
}

#[test]
fn the_answer_to_its_question_decides_between_rivals() {
    let folder = Folder::with(&[("lab.py", RIVALS)]);
    let asked = folder.run("run lab.py --json").report();
    let [suggested, rival] = [0, 1].map(|choice| answered(&folder, &asked, choice));
    assert_eq!([suggested.status, rival.status], [Status::Fixed; 2]);
    assert_eq!(suggested.diff, asked.diff);
    assert_ne!(rival.diff, asked.diff);
}

#[test]
fn a_misconception_with_no_example_is_confirmed_or_discarded() {
    let folder = Folder::with(&[("lab.py", NO_EXAMPLES)]);
    let asked = folder.run("run lab.py --json").report();
    assert!(asked.diagnoses.iter().any(|it| it.suggested && it.lesson.is_some()), "{:?}", asked.diagnoses);
    assert_eq!(answered(&folder, &asked, 1).diff, None);
    let confirmed = answered(&folder, &asked, 0);
    assert!(confirmed.diagnoses.iter().any(|it| it.fixed) && confirmed.diff == asked.diff, "{:?}", confirmed.diagnoses);
}

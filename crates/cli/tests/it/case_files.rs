//! `gen`, `run --cases`, `report`, `dedupe` and `inspect`.

use serde_json::{Value, json};
use testpilot_engine::{CaseFile, EXAMPLES};
use testpilot_report::{Origin, Outcome, Report, Status, Verdict};

use crate::support::{BUGGY, Folder, UNSPECIFIED, assert_has, assert_lacks};

const ADD: &str = "def add(a, b):\n    return a + b\n";
const NEEDLES: &str = r#"def fee(age, day: str):
    if age < 0:
        raise ValueError("no such age")
    if day.startswith("sun") and age > 640:
        return 0
    return 5


def holiday(date):
    day, month = date.split("/")
    if int(month) == 12 and int(day) == 25:
        return True
    return False


def lowest(rows):
    for row in rows:
        if len(row) > 3 and row[0] == row[-1]:
            return min(row)
    return -1


def _hidden(n):
    return n


class Till:
    def __init__(self, cash=0):
        self.cash = cash

    def pay(self, amount, *, tip=0):
        return self.cash >= amount + tip
"#;

fn generated(folder: &Folder, flags: &str) -> Vec<Value> {
    let ran = folder.run(&format!("gen {flags}"));
    assert_eq!(ran.code, 0, "{}", ran.stderr);
    serde_json::from_str::<Value>(&ran.stdout).unwrap()["cases"].as_array().unwrap().clone()
}

fn run_with(program: &str, cases: Value) -> Report {
    Folder::with(&[("a.py", program), ("c.json", &cases.to_string())]).run("run -f a.py --cases c.json --json").report()
}

fn foreign(provider: &str, inputs: Value, assertion: &str) -> Value {
    json!({"id": "t", "target": "add", "kind": "normal", "description": "", "inputs": inputs, "expected": "the sum",
           "assertions": [assertion], "provider": provider})
}

#[test]
fn generated_cases_reach_every_branch_with_small_inputs() {
    let folder = Folder::with(&[("a.py", NEEDLES)]);
    assert_eq!(folder.run("gen a.py -o cases.json --include-private").code, 0);
    let report = folder.run("run a.py --cases cases.json --json").report();
    assert!(report.cases.iter().all(|it| it.after == Outcome::Passed && it.source.origin == Origin::Recorded));
    let reached = report.coverage.unwrap().with_recorded.unwrap();
    assert_eq!((reached.lines.covered, reached.branches.covered), (reached.lines.total, reached.branches.total));
    let titles: Vec<_> = report.cases.iter().map(|it| it.title.english()).collect();
    assert!(
        titles.contains(&"fee(641, 'sun')".to_owned()) && titles.contains(&"holiday('25/12')".to_owned()),
        "{titles:?}"
    );

    let first = folder.read("cases.json");
    assert_eq!(folder.run("gen -f a.py -o cases.json --include-private --provider mock").code, 0);
    assert_eq!(folder.read("cases.json"), first);
}

#[test]
fn flags_choose_the_functions_and_the_kinds() {
    let folder = Folder::with(&[("a.py", NEEDLES)]);
    let all = generated(&folder, "a.py");
    assert!(all.iter().all(|it| it["target"] != "_hidden") && all.iter().any(|it| it["target"] == "Till.pay"));
    for field in ["id", "target", "kind", "description", "inputs", "expected", "assertions", "provider", "source"] {
        assert!(all.iter().all(|it| !it[field].is_null()), "{field}");
    }
    let chosen = generated(&folder, "a.py --function fee --strategies exception --dedup");
    assert!(
        !chosen.is_empty() && chosen.iter().all(|it| it["expected"] == json!({"raises": "ValueError"})),
        "{chosen:?}"
    );
}

#[test]
fn generated_cases_never_make_wrong_code_pass() {
    let folder = Folder::with(&[("a.py", UNSPECIFIED)]);
    folder.run("gen a.py -o cases.json");
    let report = folder.run("run a.py --cases cases.json --json").report();
    assert_eq!((report.status, &report.unchecked[..]), (Status::Unclear, &["add".to_owned()][..]));
    assert!(report.cases.len() > 3);
    for provider in ["mock", "offline", "openai", "user"] {
        let cases = json!([foreign(provider, json!({"a": 2, "b": 3}), "result == -1")]);
        assert_eq!(run_with(UNSPECIFIED, cases).status, Status::Unclear, "{provider}");
    }
}

#[test]
fn a_case_file_changes_no_examples_verdict() {
    for example in EXAMPLES.iter().filter(|it| !it.program.contains("while")) {
        let folder = Folder::with(&[("a.py", example.program), ("task.txt", example.assignment.unwrap_or("None."))]);
        assert_eq!(folder.run("gen a.py --spec task.txt -o c.json").code, 0, "{}", example.name);
        let [plain, with] =
            ["", "--cases c.json"].map(|flag| folder.run(&format!("run a.py --spec task.txt --json {flag}")).report());
        assert_eq!((plain.status, plain.diff), (with.status, with.diff), "{}", example.name);
    }
}

#[test]
fn a_change_in_recorded_behaviour_is_a_question() {
    let folder = Folder::with(&[("a.py", ADD)]);
    folder.run("gen a.py -o cases.json");
    folder.write("a.py", UNSPECIFIED);
    let report = folder.run("run a.py --cases cases.json --json").report();
    assert_eq!((report.status, report.diff), (Status::Unclear, None));
    assert!(!report.diagnoses.is_empty() && report.diagnoses.iter().all(|it| it.verdict == Verdict::Unclear));
}

#[test]
fn a_persons_cases_are_evidence() {
    let case = |a, b, sum| json!({"target": "add", "inputs": {"b": b, "a": a}, "expected": {"returns": sum}});
    let checked = json!({"target": "add", "inputs": {"a": 1, "b": 9}, "assertions": ["result > b", "assert result == a + b, 'no'"]});
    let file = json!({"version": 1, "cases": [case(2, 3, 5), case(7, 4, 11), checked]});
    assert_eq!(run_with(ADD, file.clone()).status, Status::Passed);
    assert_has(&run_with(UNSPECIFIED, file).diff.unwrap(), "+    return a + b");
}

#[test]
fn a_case_means_what_it_would_in_pytest() {
    let status = |program: &str, case: Value| run_with(program, json!({"version": 1, "cases": [case]})).status;
    for assertion in ["result == 3, 'a message'", "assert (result == 3, 'a message')"] {
        let case = json!({"target": "add", "inputs": {"a": 1, "b": 2}, "assertions": [assertion]});
        assert_ne!(status(UNSPECIFIED, case), Status::Passed);
    }
    assert_eq!(
        status(UNSPECIFIED, json!({"target": "add", "inputs": {"a": 1, "b": 2}, "assertions": ["True"]})),
        Status::Error
    );
    let appends = json!({"target": "f", "inputs": {"xs": [1]}, "assertions": ["result == len(xs)"]});
    assert_eq!(status("def f(xs):\n    xs.append(0)\n    return len(xs)\n", appends), Status::Passed);

    let boxed =
        "class Box:\n    def __init__(self, n):\n        self.n = n\n    def get(self):\n        return self.n\n";
    let set_up =
        json!({"target": "Box.get", "setup": ["b = Box(1)", "b.n = 4"], "instance": "b", "expected": {"returns": 4}});
    assert_eq!(status(boxed, set_up), Status::Passed);
    assert_eq!(status(boxed, json!({"target": "Box.get", "expected": {"returns": 4}})), Status::Error);
}

#[test]
fn a_scripts_case_may_show_its_prompts() {
    let cases =
        json!({"version": 1, "cases": [{"inputs": {"stdin": "Al\n"}, "expected": {"prints": "Name: Hi Al\n"}}]});
    let folder = Folder::with(&[("a.py", "n = input('Name: ')\nprint('Hi', n)\n"), ("c.json", &cases.to_string())]);
    for flag in ["", "--strict-output"] {
        assert_eq!(folder.run(&format!("run a.py --cases c.json --json {flag}")).report().status, Status::Passed);
    }
    folder.run("gen a.py -o own.json");
    let report = folder.run("run a.py --cases own.json --strict-output --json").report();
    assert!(!report.cases.is_empty() && report.cases.iter().all(|it| it.after == Outcome::Passed));
}

#[test]
fn in_a_bare_array_the_assertions_decide_and_a_model_blames_nothing() {
    let raises = |expected: &str| json!({"target": "add", "kind": "exception", "inputs": {"a": 1, "b": "x"}, "expected": expected, "provider": "groq"});
    let numbers = || json!({"a": 0.1, "b": 0.2});
    let cases = json!([
        foreign("groq", numbers(), "assert math.isclose(result, a + b)"),
        foreign("groq", numbers(), "isinstance(result, str)"),
        raises("it should fail"),
        raises("raises ValueError"),
    ]);
    let report = run_with(ADD, cases);
    let outcomes: Vec<_> = report.cases.iter().map(|it| it.after == Outcome::Passed).collect();
    assert_eq!((report.status, &outcomes[..]), (Status::Unclear, &[true, false, true, false][..]));
    assert!(report.diagnoses.iter().all(|it| it.verdict == Verdict::Unclear));
    let misspelt = run_with("def add(a, b):\n    return eval('c')\n", json!([raises("an error")]));
    assert_eq!(misspelt.cases[0].after, Outcome::Failed);
}

#[test]
fn an_example_overrules_a_models_case() {
    let case = json!({"target": "total_score", "inputs": {"scores": [10, 4]}, "assertions": ["result == 10"], "provider": "groq"});
    let report = run_with(BUGGY, json!([case]));
    assert_eq!(report.status, Status::Fixed);
    assert!(report.diagnoses.iter().any(|it| it.verdict == Verdict::Test));
}

#[test]
fn an_error_names_the_case_and_the_field() {
    for (field, value, said) in [
        ("kind", json!("odd"), "`kind`"),
        ("target", json!("ad"), "`target`"),
        ("inputs", json!([1, 2]), "`inputs`"),
        ("inputs", json!({"a": 1, "c": 2}), "`inputs`: `add` has no parameter `c`"),
        ("inputs", json!({"a": 1, "b": {"python": "(1,"}}), "`inputs.b`"),
        ("expected", json!({"return": 3}), "`expected`"),
        ("expected", json!("three"), "`expected`"),
        ("assertions", json!(["result =="]), "`assertions`"),
        ("assertions", json!(["reslt == 3"]), "`assertions`: nothing is named `reslt`"),
        ("setup", json!(["x = ("]), "`setup`"),
        ("asertions", json!([]), "`asertions`"),
    ] {
        let mut case = json!({"id": "mine", "target": "add", "inputs": {"a": 1, "b": 2}, "expected": {"returns": 3}});
        case[field] = value;
        let report = run_with(ADD, json!({"version": 1, "cases": [case]}));
        assert_has(&report.error.unwrap().message, &format!("c.json, case `mine`, field {said}"));
    }
    assert_has(&run_with(ADD, json!({"version": 2, "cases": []})).error.unwrap().hint, "update");
}

#[test]
fn a_files_expressions_run_only_in_the_sandbox() {
    let folder = Folder::with(&[("a.py", ADD)]);
    let touch = format!("open({:?}, 'w') or open('touched', 'w')", folder.path("touched"));
    let case = json!({"target": "add", "inputs": {"a": {"python": touch}, "b": 1}, "assertions": [format!("{touch} or result")]});
    folder.write("c.json", json!({"version": 1, "cases": [case]}).to_string());
    for command in ["run a.py --cases c.json", "report c.json", "dedupe c.json"] {
        assert!(folder.run(command).code < 2, "{command}");
    }
    assert_eq!(folder.names(), ["a.py", "c.json"]);
}

#[test]
fn only_a_file_as_gen_wrote_it_is_replaced() {
    let folder = Folder::with(&[("a.py", ADD), ("marks.json", "{\"ana\": 7}")]);
    folder.run("gen a.py -o cases.json");
    let edited = folder.read("cases.json").replacen("\"offline\"", "\"user\"", 1);
    folder.write("cases.json", &edited);
    for command in ["gen a.py -o cases.json", "gen a.py -o marks.json", "gen a.py -o a.py", "dedupe cases.json -o a.py"]
    {
        assert_eq!(folder.run(command).code, 2, "{command}");
    }
    assert_eq!([folder.read("cases.json"), folder.read("a.py")], [edited, ADD.into()]);
    assert_eq!(folder.run("dedupe cases.json -o cases.json").code, 0);
}

#[test]
fn duplicates_go_but_sign_result_and_branch_keep_cases_apart() {
    let program = "def big(n):\n    if n == 1002:\n        return True\n    return abs(n) > 3\n";
    let case = |id: &str, n: i32, assertion: &str| json!({"id": id, "target": "big", "inputs": {"n": n}, "assertions": [assertion], "mine": 1});
    let cases = json!([
        case("five", 5, "result == True"),
        case("again", 5, "assert result==True"),
        case("minus", -5, "result == True"),
        case("large", 1000, "result == True"),
        case("near", 1001, "result == True"),
        case("branch", 1002, "result == True"),
        case("other", 1003, "result == False"),
    ]);
    let folder = Folder::with(&[("a.py", program), ("c.json", &cases.to_string())]);
    let kept = |flags: &str| {
        assert_eq!(folder.run(&format!("dedupe c.json -o out.json {flags}")).code, 0);
        let cases: Vec<Value> = serde_json::from_str(&folder.read("out.json")).unwrap();
        assert!(cases.iter().all(|it| it["mine"] == 1));
        cases.iter().map(|it| it["id"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(kept(""), "five minus large branch other");
    assert_eq!(kept("--similar 1"), "five minus large near branch other");
    assert_eq!(kept("--similar 0"), "five minus branch other");
}

#[test]
fn report_and_inspect_say_what_is_there_and_what_is_missing() {
    let program = format!(
        "{ADD}\n\ndef root(n: float, *, exact=False) -> float:\n    \"\"\"Raises ValueError below zero.\"\"\"\n    return n ** 0.5\n"
    );
    let cases = json!([foreign("mock", json!({"a": 1, "b": 2}), "result == 3")]);
    let folder = Folder::with(&[("a.py", &program), ("c.json", &cases.to_string())]);
    let summary = folder.run("report c.json").stdout;
    assert_has(&summary, "a boundary case, a case that is evidence");
    assert_has(&summary, "any case, a case for the documented ValueError");
    let outline = folder.run("inspect a.py").stdout;
    assert_has(&outline, "root(n: float, exact=False) -> float");
    assert_has(&outline, "raises ValueError");
    assert_lacks(&outline, "script");
}

proptest::proptest! {
    #![proptest_config(crate::support::seeded())]

    #[test]
    fn a_damaged_file_is_read_or_refused(at in 0..260usize, length in 0..12usize, junk in r#"[\[\]{}":,a-z0-9\\é ]{0,6}"#) {
        let mut text = json!({"version": 1, "cases": [foreign("user", json!({"a": [1], "b": {"python": "()"}}), "result")]}).to_string();
        text.replace_range(at.min(text.len())..(at + length).min(text.len()), &junk);
        match CaseFile::parse("c.json", &text) {
            Ok(file) => assert_eq!(CaseFile::parse("c.json", &file.to_json()).unwrap().to_json(), file.to_json()),
            Err(problem) => assert_has(&problem.message, "c.json"),
        }
    }
}

//! Python's own tools are the judge of their own formats. Each row of a table is one feature, with a right program and
//! a wrong one. Both run natively and in the sandbox, and the two must agree.

use std::collections::BTreeMap;
use std::process::{Command, Stdio};

use serde::Deserialize;
use testpilot_report::{Outcome, Report, Status};

use crate::support::{Folder, native_python};
use crate::tables;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Row {
    /// Saved as `lab.py`.
    program: String,
    /// Replacing the first text with the second makes it wrong.
    wrong: (String, String),
    /// Saved as `tests/test_lab.py`.
    tests: Option<String>,
    #[serde(default)]
    files: BTreeMap<String, String>,
    /// For native doctest, as the program gives them to `testmod`.
    #[serde(default)]
    options: String,
}

impl Row {
    fn lay_out(&self, program: &str) -> Folder {
        let folder = Folder::with(&[("lab.py", program)]);
        for (name, text) in &self.files {
            folder.write(name, text);
        }
        if let Some(tests) = &self.tests {
            folder.write("tests/test_lab.py", tests);
        }
        folder
    }

    fn in_sandbox(&self, folder: &Folder) -> Report {
        let tests = if self.tests.is_some() { "--tests tests" } else { "" };
        folder.run(&format!("run lab.py --json --max-rounds 0 {tests}")).report()
    }
}

fn python(folder: &Folder, arguments: &str) -> bool {
    let mut command = Command::new(native_python());
    command.args(["-B", "-X", "utf8", "-m"]).args(arguments.split_whitespace()).current_dir(folder.path(""));
    command.stdin(Stdio::null()).output().unwrap().status.success()
}

/// Whether native doctest passes the program, or where the sandbox disagrees.
fn compare_doctest(row: &Row, folder: &Folder) -> Result<bool, String> {
    let passes = python(folder, &format!("doctest {} lab.py", row.options));
    let report = row.in_sandbox(folder);
    let has_failure = report.cases.iter().any(|case| case.before == Outcome::Failed);
    if passes != (report.status == Status::Passed) || passes == has_failure {
        return Err(format!("doctest passes: {passes}, but {}\n{:#?}", report.headline, report.diagnoses));
    }
    Ok(passes)
}

fn compare_pytest(row: &Row, folder: &Folder) -> Result<bool, String> {
    let target = if row.tests.is_some() { "tests" } else { "lab.py" };
    let passes = python(folder, &format!("pytest -p no:cacheprovider --junitxml=results.xml {target}"));
    let xml = folder.read("results.xml");
    let results = roxmltree::Document::parse(&xml).unwrap();
    let mut native = BTreeMap::new();
    for test in results.descendants().filter(|node| node.has_tag_name("testcase")) {
        let has = |tag: &str| test.children().any(|child| child.has_tag_name(tag));
        let outcome = match (has("failure") || has("error"), has("skipped")) {
            (true, _) => Outcome::Failed,
            (_, true) => Outcome::Skipped,
            _ => Outcome::Passed,
        };
        native.insert(test.attribute("name").unwrap(), outcome);
    }
    let report = row.in_sandbox(folder);
    let sandbox: BTreeMap<_, _> =
        report.cases.iter().map(|it| (it.id.rsplit("::").next().unwrap(), it.before)).collect();
    if native != sandbox || passes != (report.status == Status::Passed) {
        return Err(format!("pytest: {native:?}\nsandbox: {sandbox:?}\n{}\n{:#?}", report.headline, report.diagnoses));
    }
    Ok(passes)
}

fn check_table(name: &str, compare: fn(&Row, &Folder) -> Result<bool, String>) {
    let rows = tables::rows::<Row>("native", name);
    let mut failures = String::new();
    for (name, row) in rows {
        let wrong = row.program.replacen(&row.wrong.0, &row.wrong.1, 1);
        for (program, is_right) in [(&row.program, true), (&wrong, false)] {
            match compare(&row, &row.lay_out(program)) {
                Ok(passes) if passes == is_right => {}
                Ok(passes) => failures += &format!("\n[{name}] is_right: {is_right}, but passes natively: {passes}"),
                Err(difference) => failures += &format!("\n[{name}] is_right: {is_right}. {difference}"),
            }
        }
    }
    assert!(failures.is_empty(), "{failures}");
}

#[test]
fn doctest_features() {
    check_table("doctest", compare_doctest);
}

#[test]
fn pytest_features() {
    check_table("pytest", compare_pytest);
}

#[test]
fn unittest_features() {
    check_table("unittest", compare_pytest);
}

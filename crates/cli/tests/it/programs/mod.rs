//! Programs as students write them. Each family is a table in a TOML file, with one `Row` for each program.

mod files;

use std::collections::BTreeMap;

use serde::Deserialize;
use testpilot_report::{Limit, Outcome, Report, Status, Verdict};

use crate::support::Folder;
use crate::tables;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Row {
    /// Saved as `lab.py`.
    program: String,
    spec: Option<String>,
    tests: Option<String>,
    #[serde(default)]
    files: BTreeMap<String, String>,
    #[serde(default)]
    flags: String,

    status: Status,
    /// Every verdict that is given. Left out, it is `code` if the status blames the code, and otherwise none.
    verdicts: Option<Vec<Verdict>>,
    /// A diagnosis points here, in `file` if that is not the program.
    line: Option<u32>,
    file: Option<String>,
    /// The repair replaces the first text with the second, and changes nothing else.
    fix: Option<(String, String)>,
    limit: Option<Limit>,
    /// What the diagnoses have to name.
    #[serde(default)]
    names: Vec<String>,
    cases: Option<usize>,
    passing: Option<usize>,
    unchecked: Option<Vec<String>>,
    asks: Option<bool>,
}

impl Row {
    fn run(&self) -> (Folder, Report) {
        let folder = Folder::with(&[("lab.py", &self.program)]);
        self.files.iter().for_each(|(name, text)| folder.write(name, text));
        let mut arguments = format!("run lab.py --json --write {}", self.flags);
        for (flag, name, text) in [("--spec", "task.md", &self.spec), ("--tests", "checks.py", &self.tests)] {
            if let Some(text) = text {
                folder.write(name, text);
                arguments += &format!(" {flag} {name}");
            }
        }
        let report = folder.run(&arguments).report();
        (folder, report)
    }

    /// The fields of this row that the run does not bear out.
    fn unmet(&self, folder: &Folder, report: &Report) -> Vec<&'static str> {
        let diagnoses = &report.diagnoses;
        let blames = matches!(self.status, Status::Fixed | Status::Unfixed);
        let verdicts = self.verdicts.clone().unwrap_or_else(|| Vec::from_iter(blames.then_some(Verdict::Code)));
        let all_given = verdicts.iter().all(|verdict| diagnoses.iter().any(|one| one.verdict == *verdict));
        let passing = report.cases.iter().filter(|case| case.before == Outcome::Passed).count();
        let written = std::fs::read_to_string(folder.path("lab.fixed.py")).ok();
        let repaired = repaired(&self.program, report);
        let unchanged = |(name, text): (&String, &String)| folder.read(name) == *text;
        let checks = [
            ("status", report.status == self.status),
            ("verdicts", all_given && diagnoses.iter().all(|one| verdicts.contains(&one.verdict))),
            ("line", self.line.is_none() || diagnoses.iter().any(|one| one.line == self.line && one.file == self.file)),
            ("fix", self.fix.as_ref().is_none_or(|(old, new)| repaired == self.program.replace(old, new))),
            ("limit", self.limit.is_none() || diagnoses.iter().any(|one| one.limit == self.limit)),
            ("names", self.names.iter().all(|name| diagnoses.iter().any(|one| one.message.contains(name)))),
            ("cases", self.cases.is_none_or(|count| count == report.cases.len())),
            ("passing", self.passing.is_none_or(|count| count == passing)),
            ("unchecked", self.unchecked.as_ref().is_none_or(|names| *names == report.unchecked)),
            ("asks", self.asks.is_none_or(|asks| asks != report.questions.is_empty())),
            ("the written fix", written == (report.status == Status::Fixed).then_some(repaired)),
            ("the originals", folder.read("lab.py") == self.program && self.files.iter().all(unchanged)),
        ];
        checks.into_iter().filter(|(_, holds)| !holds).map(|(field, _)| field).collect()
    }
}

fn repaired(program: &str, report: &Report) -> String {
    let mut lines: Vec<&str> = program.lines().collect();
    for change in report.changes.iter().rev() {
        let start = change.line as usize - 1;
        lines.splice(start..start + change.removed.len(), change.added.iter().map(String::as_str));
    }
    lines.join("\n") + "\n"
}

fn check_family(name: &str) {
    let rows = tables::rows::<Row>("programs", name);
    let mut failures = String::new();
    for (name, row) in rows {
        let (folder, report) = row.run();
        let unmet = row.unmet(&folder, &report);
        if !unmet.is_empty() {
            failures += &format!("\n[{name}] differs in {unmet:?}. {:?}: {}\n", report.status, report.headline);
            for one in &report.diagnoses {
                failures += &format!("{:?} at {:?}: {}\n", one.verdict, one.line, one.message);
            }
            failures += report.diff.as_deref().unwrap_or_default();
        }
    }
    assert!(failures.is_empty(), "{failures}");
}

macro_rules! families {
    ($($name:ident),*) => {$(
        #[test]
        fn $name() {
            check_family(stringify!($name));
        }
    )*};
}

families!(environment, first_term, given_tests, limits, neighbours, reading, repairs, scripts, verdicts);

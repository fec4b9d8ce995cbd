//! JUnit XML: a suite for each submission, with its cases as submitted.

use html_escape::encode_double_quoted_attribute as escaped;
use testpilot_report::{Outcome, Status};

use crate::gradebook::{Gradebook, Row};
use crate::text::labels::status_name;

pub const OPENING: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"TestPilot\"";

struct Test<'a> {
    name: &'a str,
    /// The element that says why it did not pass, and its message.
    fault: Option<(&'static str, &'a str)>,
}

pub fn render(class: &Gradebook) -> String {
    let all: Vec<Test> = class.rows.iter().flat_map(|row| tests(class, row)).collect();
    let mut xml = format!("{OPENING} {}>\n", counts(&all));
    for (row, group) in class.grouped_rows() {
        let (tests, file) = (tests(class, row), escaped(&row.name));
        xml += &format!("  <testsuite name=\"{file}\" {}>\n    <properties>\n", counts(&tests));
        xml += &format!("      <property name=\"status\" value=\"{}\"/>\n", status_name(row.status));
        xml.extend(group.map(|group| format!("      <property name=\"group\" value=\"{group}\"/>\n")));
        xml += "    </properties>\n";
        for Test { name, fault } in tests {
            xml += &format!("    <testcase classname=\"{file}\" name=\"{}\"", escaped(name));
            xml += &match fault {
                Some((element, message)) => format!("><{element} message=\"{}\"/></testcase>\n", escaped(message)),
                None => "/>\n".to_owned(),
            };
        }
        let findings = row.findings.iter().map(|finding| finding.text.as_str());
        let told: Vec<&str> = std::iter::once(row.headline.as_str()).chain(findings).collect();
        xml += &format!("    <system-out>{}</system-out>\n  </testsuite>\n", escaped(&told.join("\n")));
    }
    xml + "</testsuites>\n"
}

fn tests<'a>(class: &'a Gradebook, row: &'a Row) -> Vec<Test<'a>> {
    let cases = class.counted(row).map(|mark| Test {
        name: &class.titles[mark.case],
        fault: match mark.outcome {
            Outcome::Passed => None,
            Outcome::Failed => Some(("failure", mark.failure.as_deref().unwrap_or("failed"))),
            Outcome::Skipped => Some(("skipped", "it could not be run")),
        },
    });
    // A file that did not pass must not look green just because no counted case failed.
    let overall = match row.status {
        Status::Error => Some("error"),
        Status::Passed => None,
        _ if class.failed(row).next().is_some() => None,
        Status::Fixed | Status::Unfixed => Some("failure"),
        Status::Unclear => Some("skipped"),
    };
    let overall = overall.map(|element| Test { name: "the program as a whole", fault: Some((element, &row.headline)) });
    cases.chain(overall).collect()
}

fn counts(tests: &[Test]) -> String {
    let [failures, errors, skipped] = ["failure", "error", "skipped"]
        .map(|wanted| tests.iter().filter(|test| test.fault.is_some_and(|(element, _)| element == wanted)).count());
    format!("tests=\"{}\" failures=\"{failures}\" errors=\"{errors}\" skipped=\"{skipped}\"", tests.len())
}

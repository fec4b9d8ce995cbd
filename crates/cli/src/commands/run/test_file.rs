//! `--export`

use std::path::Path;

use testpilot_engine::Tests;
use testpilot_report::{Error, Report};
use testpilot_workspace::save::{check_test_file_path, write_test_file};
use testpilot_workspace::text::count;

use crate::{from_flag, interrupt, misconfigured, terminal};

/// Fails before the run if the tests could not be saved after it.
pub fn check(path: &Path, programs: &[&Path]) -> Result<(), Error> {
    let [program] = programs else {
        let message = format!("--export writes the tests of one program, and there are {}", programs.len());
        return Err(misconfigured(message, "name one file"));
    };
    check_test_file_path(path, program, false).map_err(|problem| from_flag("--export", problem))
}

/// Tests that cannot be saved turn the report into an error.
pub fn save(path: &Path, tests: &Tests, report: &mut Report) {
    let name = path.display();
    if tests.is_empty() {
        let why = match report.cases.is_empty() {
            true => "there are no cases",
            false => "each case is in a test file already, or is not settled",
        };
        let earlier = if path.exists() { format!(" {name} is from an earlier run.") } else { String::new() };
        return terminal::say(&format!("Exported nothing: {why}.{earlier}"));
    }
    let export = match interrupt::shielded(|| write_test_file(tests, path, false)) {
        Ok(export) => export,
        Err(problem) => return report.fail(problem),
    };
    let mut parts = vec![count(export.tests.len(), "test")];
    parts.extend((export.recorded > 0).then(|| format!("{} of them only recorded behaviour", export.recorded)));
    parts.extend((export.skipped > 0).then(|| format!("{} skipped as not settled", export.skipped)));
    terminal::say(&format!("Wrote {name}: {}", parts.join(", ")));
    if export.failing > 0 {
        terminal::say(&format!(
            "Until {} itself is mended, at least {} will fail.",
            report.file,
            count(export.failing as usize, "test")
        ));
    }
    report.export = Some(export);
}

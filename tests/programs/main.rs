//! Programs as students write them. Each row of `tables/FAMILY.toml` is a test called `FAMILY::NAME`.
//!
//! `cargo test --workspace --test programs repairs::` runs one family. `row.rs` says what a row can hold.

mod check;
mod row;
mod run;

use std::collections::BTreeMap;
use std::error::Error;
use std::fs;
use std::path::Path;
use std::process::ExitCode;

use libtest_mimic::{Arguments, Failed, Trial};

use row::Row;

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let mut tests = Vec::new();
    for table in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tables"))? {
        let path = table?.path();
        if path.extension().is_some_and(|extension| extension == "toml") {
            tests.extend(tests_in(&path).map_err(|error| format!("{}: {error}", path.display()))?);
        }
    }
    tests.sort_by(|one, other| one.name().cmp(other.name()));
    Ok(libtest_mimic::run(&Arguments::from_args(), tests).exit_code())
}

fn tests_in(table: &Path) -> Result<Vec<Trial>, Box<dyn Error>> {
    let family = table.file_stem().unwrap_or_default().display();
    let rows: BTreeMap<String, Row> = toml_edit::de::from_str(&fs::read_to_string(table)?.replace("\r\n", "\n"))?;
    if rows.is_empty() {
        return Err("there are no rows".into());
    }
    Ok(rows.into_iter().map(|(name, row)| Trial::test(format!("{family}::{name}"), move || test(&row))).collect())
}

fn test(row: &Row) -> Result<(), Failed> {
    let folder = tempfile::tempdir()?;
    let report = run::run(row, folder.path())?;
    let differences = check::differences(row, &report, folder.path());
    if differences.is_empty() {
        return Ok(());
    }
    let mut failure = format!("Differs in {differences:?}.\n{:?}: {}\n", report.status, report.headline);
    for diagnosis in &report.diagnoses {
        let (verdict, line, message) = (diagnosis.verdict, diagnosis.line, &diagnosis.message);
        failure += &format!("{verdict:?} at {line:?} [{}]: {message}\n", message.code());
    }
    failure += report.diff.as_deref().unwrap_or_default();
    Err(failure.into())
}

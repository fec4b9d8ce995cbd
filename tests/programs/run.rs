//! Runs a row as a front end does: from files in a folder, to a report and a saved fix.

use std::fs;
use std::path::Path;

use libtest_mimic::Failed;
use testpilot_engine::{CancelToken, Request};
use testpilot_report::{Report, Status};
use testpilot_workspace::save::{Fix, Protected, read_answers};
use testpilot_workspace::{Document, Inputs, Materials};

use crate::row::{PROGRAM_FILE, Row, SPEC_FILE, TESTS_FILE};

pub fn run(row: &Row, folder: &Path) -> Result<Report, Failed> {
    for (name, text) in row.originals() {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::write(path, text)?;
    }
    let program = Document::file(folder.join(PROGRAM_FILE));
    let inputs = Inputs { materials: materials(row, folder), ..Inputs::alone(program) };
    let report = testpilot_workspace::run(&inputs, &request(row, folder)?, &CancelToken::default(), &|_| {});
    if report.status == Status::Fixed {
        for fix in Fix::of_each_file(&inputs, &report, &report.changes, true)?.ok_or("the run changed the program")? {
            fix.save(false, &Protected::new(inputs.materials.paths().chain([inputs.program.path.as_path()])))?;
        }
    }
    Ok(report)
}

fn materials(row: &Row, folder: &Path) -> Materials {
    let tests = if row.tests.is_some() { Some(TESTS_FILE) } else { row.tests_folder.as_deref() };
    Materials {
        spec: row.spec.is_some().then(|| Document::file(folder.join(SPEC_FILE))),
        tests: tests.map(|name| folder.join(name)),
        reference: row.reference_file.as_ref().map(|name| folder.join(name)),
        ..Materials::default()
    }
}

fn request(row: &Row, folder: &Path) -> Result<Request, Failed> {
    let mut request = Request { strict_output: row.strict_output, ..Request::default() };
    if let Some(rounds) = row.max_rounds {
        request.max_rounds = rounds;
    }
    if let Some(name) = &row.answers_file {
        request.answers = read_answers(&folder.join(name))?.of(PROGRAM_FILE).to_vec();
    }
    Ok(request)
}

//! The commands about case files, and what they share.

pub mod dedupe;
pub mod generate;
pub mod summary;

use std::fs;
use std::path::{Path, PathBuf};

use testpilot_engine::CaseFile;
use testpilot_fs::folder_of;
use testpilot_report::Error;
use testpilot_workspace::save::write_case_file;
use testpilot_workspace::{Document, is_fixed_copy};

use crate::commands::outputs::path_from;
use crate::views::json::for_a_terminal;
use crate::{interrupt, terminal};

const DEFAULT_SIMILARITY: f64 = 0.9;
const MOST_FILES_SEARCHED: usize = 200;

/// The program that was named, the one that the file names, or the only one beside it that has all its functions.
fn program_of(file: &CaseFile, path: &Path, named: Option<&PathBuf>) -> Option<PathBuf> {
    let has_targets = |candidate: &PathBuf| {
        testpilot_workspace::inspect(&Document::file(candidate)).is_ok_and(|outline| {
            let has = |target: &&str| outline.functions.iter().any(|it| it.name == *target);
            !file.targets().is_empty() && file.targets().iter().all(has)
        })
    };
    let beside = || {
        let files = fs::read_dir(folder_of(path)).ok()?.flatten().map(|entry| entry.path());
        let programs = files.filter(|it| it.extension().is_some_and(|it| it == "py") && !is_fixed_copy(it));
        <[PathBuf; 1]>::try_from(programs.take(MOST_FILES_SEARCHED).filter(has_targets).collect::<Vec<_>>()).ok()
    };
    let own = file.program().map(|it| path.with_file_name("").join(it)).filter(|it| it.is_file());
    named.cloned().or(own).or_else(|| beside().map(|[only]| only))
}

/// To stdout if there is no `output`.
fn save(mut file: CaseFile, program: Option<&Path>, output: Option<&Path>) -> Result<(), Error> {
    if let Some(program) = program {
        file.set_program(path_from(output, program));
    }
    let text = for_a_terminal(&file.to_json());
    match output {
        Some(path) => interrupt::uninterrupted(|| write_case_file(path, &text))?,
        None => terminal::print(&text),
    }
    Ok(())
}

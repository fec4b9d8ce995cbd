//! A class's marks as a file: a web page, a spreadsheet or JUnit XML.

pub mod csv;
pub mod html;
pub mod junit;

use std::path::{Path, PathBuf};

use testpilot_report::{Error, ErrorCode, Language, msg};

use crate::gradebook::Gradebook;
use crate::save::{self, SavedDigests};

pub struct ReportFile {
    pub path: PathBuf,
    /// Every report of this format starts with one of these.
    openings: Vec<String>,
    render: fn(&Gradebook) -> String,
}

impl ReportFile {
    /// Fails before the run if the report could not be saved after it.
    pub fn new(path: &Path) -> Result<Self, Error> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let (openings, render): (_, fn(&Gradebook) -> String) = match extension.to_str() {
            Some("html" | "htm") => (Language::ALL.map(html::opening).to_vec(), html::render),
            Some("csv") => (vec![csv::OPENING.to_owned()], csv::render),
            Some("xml") => (vec![junit::OPENING.to_owned()], junit::render),
            _ => return Err(Error::of(ErrorCode::Configuration, msg!("workspace-unknown-report-format", path))),
        };
        save::check_folder(path)?;
        let file = Self { path: path.to_owned(), openings, render };
        file.check_replaceable()?;
        Ok(file)
    }

    /// An earlier report that may have been edited is kept under another name, which is returned.
    pub fn write(&self, gradebook: &Gradebook, digests: &SavedDigests) -> Result<Option<PathBuf>, Error> {
        self.check_replaceable()?;
        let bytes = (self.render)(gradebook).into_bytes();
        let backup = match save::would_lose_work(&self.path, &bytes, digests.of(&self.path).as_deref()) {
            true => Some(save::write_after_backup(&self.path, &bytes)?),
            false => save::write(&self.path, &bytes).map(|()| None)?,
        };
        digests.note(&self.path, &bytes);
        Ok(backup)
    }

    /// Any other file could be a program's data, or a teacher's marks.
    fn check_replaceable(&self) -> Result<(), Error> {
        let starts_with = |opening: &String| {
            let start = testpilot_fs::read_up_to(&self.path, opening.len());
            start.is_ok_and(|start| start.is_empty() || start.starts_with(opening.as_bytes()))
        };
        if !self.path.exists() || self.openings.iter().any(starts_with) {
            return Ok(());
        }
        Err(Error::of(ErrorCode::Configuration, msg!("workspace-not-a-report", path = &self.path)))
    }
}

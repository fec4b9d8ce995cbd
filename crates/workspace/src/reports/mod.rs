//! A class's marks as a file: a web page, a spreadsheet or JUnit XML.

pub mod csv;
pub mod html;
pub mod junit;

use std::path::{Path, PathBuf};

use testpilot_report::{Error, ErrorCode};

use crate::gradebook::Gradebook;
use crate::save::{self, SavedDigests};

pub struct ReportFile {
    pub path: PathBuf,
    /// How every report of this format starts.
    opening: &'static str,
    render: fn(&Gradebook) -> String,
}

impl ReportFile {
    /// Fails before the run if the report could not be saved after it.
    pub fn new(path: &Path) -> Result<Self, Error> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let (opening, render): (_, fn(&Gradebook) -> String) = match extension.to_str() {
            Some("html" | "htm") => (html::OPENING, html::render),
            Some("csv") => (csv::OPENING, csv::render),
            Some("xml") => (junit::OPENING, junit::render),
            _ => {
                let message = format!("the format of {} is unknown", path.display());
                let hint = "end its name in .html, .csv, or .xml for JUnit";
                return Err(Error::new(ErrorCode::Configuration, message, hint));
            }
        };
        save::check_folder(path)?;
        let file = Self { path: path.to_owned(), opening, render };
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
        let start = testpilot_fs::read_up_to(&self.path, self.opening.len());
        if !self.path.exists()
            || start.is_ok_and(|start| start.is_empty() || start.starts_with(self.opening.as_bytes()))
        {
            return Ok(());
        }
        let message = format!("{} exists, and is not a report as TestPilot wrote it", self.path.display());
        Err(Error::new(ErrorCode::Configuration, message, "choose another name, or move that file away"))
    }
}

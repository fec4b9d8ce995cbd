//! The user's answers: in the `--answers` file if there is one, and otherwise until the command ends.

use std::path::{Path, PathBuf};

use testpilot_engine::{Answer, Answers, Problem};

use crate::discovery::{folder_of, identity, portable};
use crate::{interrupt, misconfigured};

/// Answers under this key are for every program.
const EVERY_PROGRAM: &str = "*";

pub struct Memory {
    file: Option<PathBuf>,
    answers: Answers,
}

impl Memory {
    pub fn new(file: Option<PathBuf>) -> Self {
        Self { file, answers: Answers::default() }
    }

    pub fn load(&mut self) -> Result<(), Problem> {
        let Some(file) = &self.file else { return Ok(()) };
        if !folder_of(file).is_dir() {
            let message = format!("--answers: the folder {} does not exist", folder_of(file).display());
            return Err(misconfigured(message, "make the folder, or name a file in another"));
        }
        self.answers = Answers::read(file)?;
        Ok(())
    }

    pub fn answers_for(&self, program: &Path) -> Vec<Answer> {
        let own = self.answers.of(&self.key(program));
        let shared = self.answers.of(EVERY_PROGRAM).iter();
        shared.filter(|shared| own.iter().all(|own| own.subject != shared.subject)).chain(own).cloned().collect()
    }

    pub fn keep(&mut self, program: &Path, answer: Answer) -> Result<(), Problem> {
        // The file may have been edited while the question waited.
        self.load()?;
        self.answers.add(&self.key(program), answer);
        self.file.as_ref().map_or(Ok(()), |file| interrupt::shielded(|| self.answers.write(file)))
    }

    /// The program's path from the answers file, so that the two can be moved together and used from any folder.
    pub fn key(&self, program: &Path) -> String {
        let (program, folder) = (identity(program), identity(self.file.as_deref().map_or(Path::new("."), folder_of)));
        portable(&pathdiff::diff_paths(&program, folder).unwrap_or(program))
    }
}

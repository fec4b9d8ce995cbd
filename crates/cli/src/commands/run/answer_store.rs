//! The user's answers: in the `--answers` file if there is one, and otherwise until the command ends.

use std::path::{Path, PathBuf};

use testpilot_engine::Answers;
use testpilot_report::{Answer, Error};
use testpilot_workspace::save::{check_folder, read_answers, write_answers};

use crate::commands::errors::in_flag;
use crate::commands::outputs::path_from;
use crate::interrupt;

/// Answers under this key are for every program.
const EVERY_PROGRAM: &str = "*";

pub struct AnswerStore {
    file: Option<PathBuf>,
    answers: Answers,
}

impl AnswerStore {
    pub fn new(file: Option<PathBuf>) -> Self {
        Self { file, answers: Answers::default() }
    }

    pub fn load(&mut self) -> Result<(), Error> {
        let Some(file) = &self.file else { return Ok(()) };
        check_folder(file).map_err(|error| in_flag("--answers", error))?;
        self.answers = read_answers(file)?;
        Ok(())
    }

    pub fn answers_for(&self, program: &Path) -> Vec<Answer> {
        let own = self.answers.of(&self.key(program));
        let shared = self.answers.of(EVERY_PROGRAM).iter();
        shared.filter(|shared| own.iter().all(|own| own.subject != shared.subject)).chain(own).cloned().collect()
    }

    pub fn store(&mut self, program: &Path, answer: Answer) -> Result<(), Error> {
        // The file may have been edited while the question waited.
        self.load()?;
        self.answers.add(&self.key(program), answer);
        self.file.as_ref().map_or(Ok(()), |file| interrupt::uninterrupted(|| write_answers(file, &self.answers)))
    }

    /// The name under which the file keeps a program's answers.
    pub fn key(&self, program: &Path) -> String {
        path_from(self.file.as_deref(), program)
    }
}

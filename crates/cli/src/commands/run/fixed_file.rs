//! `--write`

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use testpilot_engine::{Problem, ProblemCode, Report, Source, Status, write_atomically};

use super::plan::Plan;
use crate::discovery::fixed_path;
use crate::{interrupt, terminal};

/// More than any fix can be.
const MOST_COMPARED_BYTES: u64 = 4 << 20;

#[derive(Default)]
pub struct FixedFiles {
    /// What this process wrote. Only that is known to hold nothing of the user's.
    written: HashMap<PathBuf, u64>,
    hasher: RandomState,
}

impl FixedFiles {
    /// A fix that cannot be saved turns the report into an error.
    pub fn save(&mut self, plan: &Plan, program: &Path, report: &mut Report) {
        let path = fixed_path(program);
        let name = path.display();
        match report.status {
            Status::Fixed => match self.write(plan, program, report, &path) {
                Ok(None) => terminal::say(&format!("Wrote {name}")),
                Ok(Some(backup)) => {
                    terminal::say(&format!("Wrote {name}; the earlier one is now {}", backup.display()))
                }
                Err(problem) => report.fail(problem),
            },
            Status::Error => {}
            _ if path.exists() => terminal::say(&format!("Wrote nothing; {name} is from an earlier run.")),
            Status::Passed => terminal::say("Wrote nothing: no fix is needed."),
            Status::Unfixed | Status::Unclear => terminal::say("Wrote nothing: only a complete fix is saved."),
        }
    }

    /// Returns where an earlier file of that name was moved to.
    fn write(&mut self, plan: &Plan, program: &Path, report: &Report, path: &Path) -> Result<Option<PathBuf>, Problem> {
        plan.refuse_input(path)?;
        let source = Source::read(program)?;
        if report.source_digest != Some(source.digest()) {
            let message = format!("{} changed while it was being checked", program.display());
            return Err(Problem::new(ProblemCode::Unwritable, message, "run it again"));
        }
        let bytes = source.bytes_with(&report.changes);
        let earlier = path.metadata().ok().filter(|file| !file.is_dir());
        let readable = earlier.as_ref().filter(|file| file.is_file() && file.len() <= MOST_COMPARED_BYTES);
        let content = readable.and_then(|_| std::fs::read(path).ok());
        let is_ours = content
            .is_some_and(|content| content == bytes || self.written.get(path) == Some(&self.hasher.hash_one(&content)));
        let backup = (earlier.is_some() && !is_ours).then(|| free_backup_name(path));
        interrupt::shielded(|| replace(path, &bytes, backup.as_deref()))?;
        self.written.insert(path.to_owned(), self.hasher.hash_one(&bytes));
        Ok(backup)
    }
}

fn free_backup_name(path: &Path) -> PathBuf {
    let mut names = (1u64..).map(|number| path.with_added_extension(format!("{number}.bak")));
    names.find(|name| name.symlink_metadata().is_err()).expect("a folder cannot hold every name")
}

fn replace(path: &Path, bytes: &[u8], backup: Option<&Path>) -> Result<(), Problem> {
    let Some(backup) = backup else { return write_atomically(path, bytes) };
    std::fs::rename(path, backup).map_err(|error| Problem::writing(path, &error))?;
    write_atomically(path, bytes).inspect_err(|_| drop(std::fs::rename(backup, path)))
}

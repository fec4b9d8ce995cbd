//! The one check that every file passes on its way into the sandbox.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use testpilot_fs::{identity, is_in_use, read_up_to};
use testpilot_report::{Error, Message, Note, msg};

use super::test_files::TestFiles;
use crate::class::Class;
use crate::inputs::Inputs;
use crate::names::{has_ending, location};

const MAX_FILES: usize = 500;
const MAX_BYTES: u64 = 32 << 20;
const MAX_NOTES: usize = 5;

pub struct FileFilter<'a> {
    class: Option<&'a Class>,
    program: PathBuf,
    reference: Option<PathBuf>,
    /// The assignment and the case file.
    with_results: Vec<PathBuf>,
    /// Sample outputs stay out, unless the tests open them. The harness then keeps them from the program.
    pub hides_outputs: bool,
    test_files: HashSet<PathBuf>,
    admitted: HashSet<PathBuf>,
    bytes: u64,
    notes: Vec<Note>,
    /// A file that is there but cannot be read. Run without it, a correct program would look wrong.
    unreadable: Option<Error>,
}

impl<'a> FileFilter<'a> {
    pub fn new(inputs: &'a Inputs, tests: &TestFiles) -> Self {
        let materials = &inputs.materials;
        Self {
            class: inputs.class.as_deref(),
            program: location(&inputs.program.path),
            reference: materials.reference.as_deref().map(identity),
            with_results: materials.spec_file().into_iter().chain(materials.cases.as_deref()).map(identity).collect(),
            hides_outputs: tests.root.is_some(),
            test_files: tests.teachers_paths(),
            admitted: HashSet::new(),
            bytes: 0,
            notes: Vec::new(),
            unreadable: None,
        }
    }

    /// The content of the file at the real path `file`, if the program may have it under `name`.
    pub fn admit(&mut self, name: &str, file: &Path) -> Option<Vec<u8>> {
        // The harness has their text, and lets one import another.
        if self.test_files.contains(file) {
            return None;
        }
        let size = file.metadata().ok().filter(|about| about.is_file())?.len();
        if let Some(refusal) = self.refusal(name, file, size) {
            let note = Note::new(refusal, None);
            if self.notes.len() < MAX_NOTES && !self.notes.contains(&note) {
                self.notes.push(note);
            }
            return None;
        }
        if self.admitted.insert(file.to_owned()) {
            self.bytes += size;
        }
        match read_up_to(file, MAX_BYTES as usize) {
            Ok(content) => Some(content),
            Err(error) => {
                if is_in_use(&error) || name.ends_with(".py") {
                    self.unreadable = Some(testpilot_fs::read_error(name.as_ref(), &error));
                }
                None
            }
        }
    }

    /// Whether a file or folder belongs to another student.
    pub fn is_a_classmates(&self, path: &Path) -> bool {
        let Some(class) = self.class else { return false };
        let owner = class.submission_of(path);
        owner.is_some() && owner != class.submission_of(&self.program)
    }

    fn refusal(&self, name: &str, file: &Path, size: u64) -> Option<Message> {
        let is_new = !self.admitted.contains(file);
        let is_expected_output = has_ending(file, &[".out", ".ans"]) && file.with_extension("in").exists();
        if self.reference.as_deref() == Some(file) || self.is_a_classmates(file) {
            Some(msg!("workspace-withheld-solution", name))
        } else if self.class.is_some_and(|class| class.duplicates.contains(file)) {
            Some(msg!("workspace-withheld-duplicate", name))
        } else if self.with_results.iter().any(|path| path == file) || is_expected_output && self.hides_outputs {
            Some(msg!("workspace-withheld-results", name))
        } else if is_new && (self.bytes + size > MAX_BYTES || self.admitted.len() >= MAX_FILES) {
            Some(msg!("workspace-withheld-over-limit", name))
        } else {
            None
        }
    }

    /// The notes on what was kept out.
    pub fn finish(self) -> Result<Vec<Note>, Error> {
        self.unreadable.map_or(Ok(self.notes), Err)
    }
}

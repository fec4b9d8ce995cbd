//! A fix, saved as a file of its own.

use std::path::{Path, PathBuf};

use testpilot_fs::{folder_of, identity, link_target};
use testpilot_report::{Change, Error};

use super::replace::{Protected, would_lose_work, write, write_after_backup, write_after_renaming};
use crate::inputs::Inputs;
use crate::names::{fixed_path, location, partial_path};

pub struct Fix {
    pub bytes: Vec<u8>,
    /// Its usual place, beside the program.
    pub path: PathBuf,
    /// A link is there that the user may not have made: it came with a submission, or leads out of the folder.
    has_foreign_link: bool,
}

impl Fix {
    /// None if the program has changed since the run that read bytes with this `digest`.
    pub fn new(inputs: &Inputs, digest: &str, changes: &[Change], is_complete: bool) -> Result<Option<Self>, Error> {
        let source = inputs.read_program()?;
        if source.digest() != digest {
            return Ok(None);
        }
        let program = &inputs.program.path;
        let path = if is_complete { fixed_path(program) } else { partial_path(program) };
        let has_foreign_link = path.is_symlink() && (inputs.class.is_some() || !stays_in_folder(&path));
        Ok(Some(Self { bytes: source.bytes_with(changes), path, has_foreign_link }))
    }

    /// Whether its usual place holds something of the user's. `last_saved` is the digest of what was last saved there.
    pub fn would_lose_work(&self, last_saved: Option<&str>) -> bool {
        self.has_foreign_link || would_lose_work(&self.path, &self.bytes, last_saved)
    }

    /// Saves it in its usual place. With `keep_earlier`, what is there is renamed, and its new name is returned.
    pub fn save(&self, keep_earlier: bool, protected: &Protected) -> Result<Option<PathBuf>, Error> {
        protected.check(&self.path)?;
        if self.has_foreign_link {
            write_after_renaming(&self.path, &self.bytes).map(Some)
        } else if keep_earlier {
            write_after_backup(&self.path, &self.bytes).map(Some)
        } else {
            write(&self.path, &self.bytes).map(|()| None)
        }
    }

    /// Saves it where the user has chosen to.
    pub fn save_as(&self, path: &Path, protected: &Protected) -> Result<(), Error> {
        protected.check(path)?;
        write(path, &self.bytes)
    }
}

/// Whether a link leads to a place in its own folder or below, and to nothing hidden there.
fn stays_in_folder(link: &Path) -> bool {
    let Ok(target) = link_target(link) else { return false };
    let target = location(&target);
    let Ok(inner) = target.strip_prefix(identity(folder_of(link))) else { return false };
    inner.iter().all(|part| !part.to_string_lossy().starts_with('.'))
}

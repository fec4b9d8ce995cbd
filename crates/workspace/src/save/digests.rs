//! Remembers what the command last saved at each path, so that it can tell its own file from an edited one.

use std::path::{Path, PathBuf};

use testpilot_fs::{Home, identity, write_privately};

use super::replace::digest;

/// One small file for each path, in the cache. Losing one only costs a needless backup.
pub struct SavedDigests {
    folder: Option<PathBuf>,
}

impl SavedDigests {
    pub fn of_user() -> Self {
        Self { folder: Home::of_process().cache().map(|cache| cache.join("saved")) }
    }

    pub fn of(&self, path: &Path) -> Option<String> {
        std::fs::read_to_string(self.entry(path)?).ok()
    }

    pub fn note(&self, path: &Path, saved: &[u8]) {
        if let Some(entry) = self.entry(path) {
            let _ = write_privately(&entry, digest(saved).as_bytes());
        }
    }

    fn entry(&self, path: &Path) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join(digest(identity(path).as_os_str().as_encoded_bytes())))
    }
}

//! Where TestPilot keeps its own files.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

/// On Windows the app is installed in `%LOCALAPPDATA%\TestPilot`, so nothing is stored under that name. The uninstaller
/// offers to remove the folder that is named after the app's identifier.
const WINDOWS_FOLDER: &str = "app.testpilot.desktop";

/// The user's usual folders, or `config`, `cache` and `data` in `TESTPILOT_HOME`.
pub struct Home(Option<PathBuf>);

impl Home {
    pub const VARIABLE: &str = "TESTPILOT_HOME";

    pub fn of_process() -> Self {
        Self::new(std::env::var_os(Self::VARIABLE).as_deref())
    }

    /// `variable` is the value of [`Self::VARIABLE`].
    pub fn new(variable: Option<&OsStr>) -> Self {
        Self(variable.filter(|value| !value.is_empty()).map(PathBuf::from))
    }

    pub fn config(&self) -> Option<PathBuf> {
        self.folder("config", dirs::config_dir())
    }

    pub fn cache(&self) -> Option<PathBuf> {
        self.local_folder("cache", dirs::cache_dir(), &["replies", "saved"])
    }

    pub fn data(&self) -> Option<PathBuf> {
        self.local_folder("data", dirs::data_local_dir(), &["app"])
    }

    fn local_folder(&self, name: &str, usual: Option<PathBuf>, contents: &[&str]) -> Option<PathBuf> {
        match usual {
            Some(local) if cfg!(windows) && self.0.is_none() => Some(windows_folder(&local, name, contents)),
            usual => self.folder(name, usual),
        }
    }

    fn folder(&self, name: &str, usual: Option<PathBuf>) -> Option<PathBuf> {
        match &self.0 {
            Some(home) => Some(home.join(name)),
            None => Some(usual?.join("testpilot")),
        }
    }
}

/// Moves in the `contents` that are still in the install folder. While they cannot be moved, they are used where they are.
fn windows_folder(local: &Path, name: &str, contents: &[&str]) -> PathBuf {
    let (old, new) = (local.join("testpilot"), local.join(WINDOWS_FOLDER).join(name));
    for inner in contents.iter().filter(|inner| old.join(inner).is_dir() && !new.join(inner).exists()) {
        let moved = fs::create_dir_all(&new).and_then(|()| fs::rename(old.join(inner), new.join(inner)));
        if moved.is_err() && contents.iter().all(|inner| !new.join(inner).exists()) {
            return old;
        }
    }
    new
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_stored_in_the_install_folder_is_found_whether_or_not_it_can_be_moved() {
        for can_move in [true, false] {
            let local = tempfile::tempdir().unwrap();
            let installed = local.path().join("testpilot");
            fs::create_dir_all(installed.join("app")).unwrap();
            fs::write(installed.join("app/history.json"), "kept").unwrap();
            fs::write(installed.join("uninstall.exe"), "").unwrap();
            if !can_move {
                fs::write(local.path().join(WINDOWS_FOLDER), "").unwrap();
            }
            for _ in 0..2 {
                let folder = windows_folder(local.path(), "data", &["app"]);
                assert_eq!(fs::read_to_string(folder.join("app/history.json")).unwrap(), "kept");
                assert_eq!(folder != installed, can_move);
            }
            assert!(installed.join("uninstall.exe").exists());
        }
    }
}

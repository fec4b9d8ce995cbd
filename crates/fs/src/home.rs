//! Where TestPilot keeps its own files.

use std::ffi::OsStr;
use std::path::PathBuf;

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
        self.folder("cache", dirs::cache_dir())
    }

    pub fn data(&self) -> Option<PathBuf> {
        self.folder("data", dirs::data_local_dir())
    }

    fn folder(&self, name: &str, usual: Option<PathBuf>) -> Option<PathBuf> {
        match &self.0 {
            Some(home) => Some(home.join(name)),
            None => Some(usual?.join("testpilot")),
        }
    }
}

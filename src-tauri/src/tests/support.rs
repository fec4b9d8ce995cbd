use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;
use testpilot_engine::CancelToken;
use testpilot_report::Error;

use crate::actions::{open, run};
use crate::models::client::Models;
use crate::run::Run;
use crate::state::AppState;
use crate::storage::store::Store;
use crate::views::Opened;

pub fn offline_state(store_folder: &Path) -> AppState {
    AppState::new(Store::at(store_folder.into()), Models::new(Default::default(), testpilot_llm::Keys::in_memory()))
}

/// An app with no window, and a folder for the user's files.
pub struct TestApp {
    pub folder: TempDir,
    pub state: AppState,
}

impl TestApp {
    pub fn with_files(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let app = Self { state: offline_state(&folder.path().join("store")), folder };
        for (name, text) in files {
            app.write(name, text);
        }
        app
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, text: &str) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    /// Gives the id of the program or class.
    pub fn open(&self, name: &str) -> String {
        match open::paths(&self.state, vec![self.path(name)], None).unwrap() {
            Opened::Program { program } => program.id,
            Opened::Class { class } => class.id,
            Opened::Nothing | Opened::Materials { .. } => panic!("{name} was not opened"),
        }
    }

    pub fn run(&self, id: &str) -> Result<Run, Error> {
        run::run(&self.state, id, 1, false, &CancelToken::default(), &|_| {})
    }
}

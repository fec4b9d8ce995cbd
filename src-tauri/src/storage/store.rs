//! Versioned JSON files, written atomically. A file that cannot be understood is set aside, never overwritten.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use testpilot_fs::{Home, write_atomically};
use testpilot_report::{Error, ErrorCode, msg, with_message_ids};

use crate::util::lock;

/// Version 1 holds each message as its English words. Version 2 holds its id and arguments, to be shown in any language.
///
/// A `Message` reads either form, so a file migrates when it is next written, and stays as it was if that fails.
const VERSION: u32 = 2;

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    content: T,
}

pub struct Store {
    folder: PathBuf,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// What the disk refused. It lasts until the app closes.
    unsaved: HashMap<String, Vec<u8>>,
    /// Files that could be neither read nor set aside.
    untouchable: HashSet<String>,
    notices: Vec<Error>,
}

impl Store {
    pub fn of_user() -> Self {
        let data = Home::of_process().data();
        Self::at(data.unwrap_or_else(|| std::env::temp_dir().join("testpilot")).join("app"))
    }

    pub fn at(folder: PathBuf) -> Self {
        Self { folder, state: Mutex::default() }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn read<T: DeserializeOwned + Default>(&self, name: &str) -> T {
        self.load(&mut lock(&self.state), name)
    }

    /// Reads, changes and writes as one step.
    pub fn update<T: Serialize + DeserializeOwned + Default, R>(
        &self,
        name: &str,
        change: impl FnOnce(&mut T) -> R,
    ) -> R {
        let mut state = lock(&self.state);
        let mut content = self.load(&mut state, name);
        let result = change(&mut content);
        let path = self.path(name);
        let bytes = with_message_ids(|| serde_json::to_vec(&Versioned { version: VERSION, content }));
        let saved = !state.untouchable.contains(name)
            && path.parent().is_some_and(|folder| fs::create_dir_all(folder).is_ok())
            && bytes.as_ref().is_ok_and(|bytes| write_atomically(&path, bytes).is_ok());
        if saved {
            state.unsaved.remove(name);
        } else if let Ok(bytes) = bytes {
            if state.unsaved.is_empty() {
                tracing::warn!(name, "cannot save");
                state.notices.push(Error::of(ErrorCode::Unwritable, msg!("app-store-unsaved", path = &self.folder)));
            }
            state.unsaved.insert(name.to_owned(), bytes);
        }
        result
    }

    /// Whether the disk has the last change to this file.
    pub fn is_saved(&self, name: &str) -> bool {
        !lock(&self.state).unsaved.contains_key(name)
    }

    /// Removes one file, or a folder of them.
    pub fn remove(&self, name: &str) -> Result<(), Error> {
        lock(&self.state).unsaved.retain(|unsaved, _| !Path::new(unsaved).starts_with(name));
        let folder = self.folder.join(name);
        let removed = if folder.is_dir() { fs::remove_dir_all(&folder) } else { fs::remove_file(self.path(name)) };
        match removed {
            Err(error) if error.kind() != ErrorKind::NotFound => Err(testpilot_fs::write_error(&folder, &error)),
            _ => Ok(()),
        }
    }

    pub fn notify(&self, notice: Error) {
        lock(&self.state).notices.push(notice);
    }

    /// What the user has not been told yet.
    pub fn take_notices(&self) -> Vec<Error> {
        std::mem::take(&mut lock(&self.state).notices)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.join(format!("{name}.json"))
    }

    fn load<T: DeserializeOwned + Default>(&self, state: &mut State, name: &str) -> T {
        let path = self.path(name);
        let bytes = match state.unsaved.get(name).cloned().map_or_else(|| fs::read(&path), Ok) {
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
                return T::default();
            }
            other => other.unwrap_or_default(),
        };
        // An editor may have saved it again, in its own way.
        match serde_json::from_str(&testpilot_fs::decode(&bytes).text) {
            Ok(Versioned { version: 1..=VERSION, content }) => return content,
            _ if state.untouchable.contains(name) => return T::default(),
            _ => tracing::warn!(name, "damaged, or from a newer version"),
        }
        let aside = (1..).map(|n| path.with_extension(format!("set-aside-{n}.json"))).find(|aside| !aside.exists());
        match aside.filter(|aside| fs::rename(&path, aside).is_ok()) {
            Some(aside) => {
                state.notices.push(Error::of(ErrorCode::Unreadable, msg!("app-store-damaged", path = &aside)))
            }
            None => drop(state.untouchable.insert(name.to_owned())),
        }
        T::default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn add(store: &Store, number: u32) {
        store.update("numbers", |numbers: &mut Vec<u32>| numbers.push(number));
    }

    #[test]
    fn what_is_saved_is_there_next_time() {
        let folder = tempfile::tempdir().unwrap();
        add(&Store::at(folder.path().join("new")), 1);
        assert_eq!(Store::at(folder.path().join("new")).read::<Vec<u32>>("numbers"), [1]);
    }

    #[test]
    fn damaged_and_newer_files_are_each_set_aside_with_a_message() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::at(folder.path().into());
        let contents = [r#"{"version":1,"cont"#, r#"{"version":3,"content":[7]}"#];
        for content in contents {
            fs::write(store.path("numbers"), content).unwrap();
            add(&store, 1);
            assert_eq!(store.read::<Vec<u32>>("numbers"), [1]);
            assert_eq!(store.take_notices().len(), 1);
        }
        let kept = [1, 2].map(|n| fs::read_to_string(store.path(&format!("numbers.set-aside-{n}"))).unwrap());
        assert_eq!(kept, contents);
    }

    #[test]
    fn without_a_folder_to_write_to_it_remembers_for_now_and_says_so_once() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let store = Store::at(file.path().join("app"));
        add(&store, 1);
        add(&store, 2);
        assert_eq!(store.read::<Vec<u32>>("numbers"), [1, 2]);
        assert_eq!(store.take_notices().len(), 1);
    }
}

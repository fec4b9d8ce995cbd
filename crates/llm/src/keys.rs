//! The operating system's keyring. An entry is named by the address that its key was set for.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use keyring::Entry;
use serde::Serialize;
use testpilot_report::{Message, msg};

use crate::address::Address;
use crate::error::{Error, ErrorCode, Result};
use crate::secret::{Secret, quote};

const SERVICE: &str = "TestPilot";

/// Saved keys. Keep one for the life of the process: it holds those that the keyring would not take.
#[derive(Debug)]
pub struct Keys {
    use_keyring: bool,
    /// Its lock also orders calls to the keyring, which Windows does not.
    memory: Mutex<HashMap<String, Secret>>,
}

/// Where a key was put.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case", tag = "place")]
pub enum Storage {
    Keyring,
    /// It is gone when the process ends, and the user must be told.
    Memory {
        reason: String,
    },
}

impl Keys {
    /// Touches the keyring only when a key is needed. That call may block on an unlock dialog.
    pub fn system() -> Self {
        Self { use_keyring: true, memory: Mutex::default() }
    }

    /// Never touches the keyring.
    pub fn in_memory() -> Self {
        Self { use_keyring: false, memory: Mutex::default() }
    }

    /// Why there is no keyring, if there is none. A command should check this before it asks for a key.
    pub fn keyring_problem(&self) -> Option<String> {
        self.with_entry("status", |_| Ok(())).err().map(|error| explain(&error).to_string())
    }

    /// The key for that address, and whether it is in the keyring.
    pub(crate) fn get(&self, address: &Address) -> Result<Option<(Secret, bool)>> {
        let memory = self.memory();
        if let Some(key) = memory.get(address.as_str()) {
            return Ok(Some((key.clone(), false)));
        }
        match self.with_entry(address.as_str(), Entry::get_password) {
            Ok(key) => Ok(Some((Secret::new(&key).map_err(|error| error.within(&msg!("llm-origin-keyring")))?, true))),
            Err(keyring::Error::NoEntry | keyring::Error::NoDefaultStore) => Ok(None),
            Err(error) => Err(failure(&error)),
        }
    }

    pub(crate) fn set(&self, address: &Address, key: Secret) -> Storage {
        let mut memory = self.memory();
        match self.with_entry(address.as_str(), |entry| entry.set_password(key.expose())) {
            Ok(()) => {
                memory.remove(address.as_str());
                Storage::Keyring
            }
            Err(error) => {
                memory.insert(address.to_string(), key);
                Storage::Memory { reason: explain(&error).to_string() }
            }
        }
    }

    pub(crate) fn remove(&self, address: &Address) -> Result<bool> {
        let mut memory = self.memory();
        let was_in_memory = memory.remove(address.as_str()).is_some();
        match self.with_entry(address.as_str(), Entry::delete_credential) {
            Ok(()) => Ok(true),
            Err(keyring::Error::NoEntry | keyring::Error::NoDefaultStore) => Ok(was_in_memory),
            Err(error) => Err(failure(&error)),
        }
    }

    fn with_entry<T: Send>(
        &self,
        name: &str,
        action: impl FnOnce(&Entry) -> keyring::Result<T> + Send,
    ) -> keyring::Result<T> {
        if !self.use_keyring {
            return Err(keyring::Error::NoDefaultStore);
        }
        // The Secret Service client panics on a thread that runs tokio.
        std::thread::scope(|scope| scope.spawn(|| action(&entry(name)?)).join())
            .unwrap_or_else(|_| Err(keyring::Error::PlatformFailure("its client crashed".into())))
    }

    fn memory(&self) -> MutexGuard<'_, HashMap<String, Secret>> {
        self.memory.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn entry(name: &str) -> keyring::Result<Entry> {
    let entry = Entry::new(SERVICE, name)?;
    if !cfg!(windows) {
        return Ok(entry);
    }
    // By default a key would follow a school account to every computer that it signs in to.
    let on_this_computer = HashMap::from([("persistence", "Local")]);
    Ok(Entry { inner: keyring_core::Entry::new_with_modifiers(SERVICE, name, &on_this_computer)? })
}

/// To the macOS Keychain, the app and the command are two programs, and neither may change the other's item.
fn is_another_programs(error: &keyring::Error) -> bool {
    let keyring::Error::NoStorageAccess(cause) = error else { return false };
    let described = format!("{cause:?}");
    described.split([' ', ',']).any(|word| ["-61", "-25244", "-25299"].contains(&word))
}

fn explain(error: &keyring::Error) -> Message {
    match error {
        keyring::Error::NoDefaultStore => msg!("llm-keyring-missing"),
        _ if is_another_programs(error) => msg!("llm-keyring-not-ours"),
        keyring::Error::NoStorageAccess(_) => msg!("llm-keyring-locked"),
        other => msg!("llm-keyring-failed", cause = quote(&other.to_string(), None)),
    }
}

fn failure(error: &keyring::Error) -> Error {
    let hint = if is_another_programs(error) { msg!("llm-remove-key-where-saved") } else { msg!("llm-unlock-keyring") };
    Error::with_hint(ErrorCode::Keyring, explain(error), hint)
}

#[test]
fn an_item_of_the_other_program_is_not_called_locked() {
    let refused =
        |code| failure(&keyring::Error::NoStorageAccess(format!("Error {{ code: {code}, message: x }}").into()));
    assert_eq!(refused(-25244).message.code(), "llm-keyring-not-ours");
    assert_eq!(refused(-61).hint.code(), "llm-remove-key-where-saved");
    assert_eq!(refused(-25291).message.code(), "llm-keyring-locked");
}

//! Usable replies, one file each. A cache that cannot be read or written only costs tokens.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Once;
use std::time::Duration;

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::address::Address;
use crate::request::Request;

const VERSION: u32 = 1;
const KEPT_FOR: Duration = Duration::from_secs(30 * 24 * 60 * 60);

#[derive(Debug)]
pub(crate) struct Cache {
    folder: PathBuf,
    pruned: Once,
}

impl Cache {
    pub fn new(cache_dir: &Path) -> Self {
        Self { folder: cache_dir.join("replies"), pruned: Once::new() }
    }

    /// The output cap is left out: only whole replies are stored.
    pub fn name(address: &Address, model: &str, request: &Request) -> String {
        let identity = json!([address.as_str(), model, request.system, request.user, request.schema, request.salt]);
        format!("{:x}.json", Sha256::digest(identity.to_string()))
    }

    pub fn get(&self, name: &str) -> Option<Value> {
        let mut entry: Value = serde_json::from_slice(&fs::read(self.folder.join(name)).ok()?).ok()?;
        if entry["version"] != VERSION {
            return None;
        }
        entry.get_mut("value").map(Value::take)
    }

    pub fn put(&self, name: &str, value: &Value) {
        self.pruned.call_once(|| self.prune());
        let entry = json!({ "version": VERSION, "value": value }).to_string();
        let _ = testpilot_fs::write_privately(&self.folder.join(name), entry.as_bytes());
    }

    fn prune(&self) {
        for entry in fs::read_dir(&self.folder).into_iter().flatten().flatten() {
            let age = entry.metadata().and_then(|about| about.modified()).ok().and_then(|time| time.elapsed().ok());
            if age.is_some_and(|age| age > KEPT_FOR) {
                let _ = fs::remove_file(entry.path());
            }
        }
    }
}

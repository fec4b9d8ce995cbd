//! The digest of the fix that was last exported to each path, which tells whether the user has edited it since.

use std::collections::BTreeMap;
use std::path::Path;

use testpilot_fs::identity;
use testpilot_workspace::save::digest;

use super::store::Store;

pub const FILE: &str = "exports";

type DigestsByPath = BTreeMap<String, String>;

pub fn last_digest(store: &Store, path: &Path) -> Option<String> {
    store.read::<DigestsByPath>(FILE).remove(&key(path))
}

pub fn record(store: &Store, path: &Path, bytes: &[u8]) {
    store.update(FILE, |digests: &mut DigestsByPath| digests.insert(key(path), digest(bytes)));
}

fn key(path: &Path) -> String {
    identity(path).to_string_lossy().into_owned()
}

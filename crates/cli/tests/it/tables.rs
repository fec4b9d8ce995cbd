//! Reads a TOML table of test rows.

use std::collections::BTreeMap;
use std::path::Path;

use serde::de::DeserializeOwned;

pub fn rows<Row: DeserializeOwned>(folder: &str, name: &str) -> BTreeMap<String, Row> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/it/{folder}/{name}.toml"));
    let table = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    let rows: BTreeMap<String, Row> = toml_edit::de::from_str(&table).unwrap();
    assert!(!rows.is_empty());
    rows
}

//! Reading that ends, whatever the path names.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use crate::retry::when_free;

/// Reads one byte more than `limit` at most, which shows that the file is over it.
pub fn read_up_to(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    when_free(|| {
        // Opening a pipe or a device could wait for ever.
        if !fs::metadata(path)?.is_file() {
            return Err(io::Error::other("it is not an ordinary file"));
        }
        let mut bytes = Vec::new();
        File::open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes)?;
        Ok(bytes)
    })
}

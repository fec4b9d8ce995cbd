//! Keeps the unpacked runtime in a file, which maps in a few milliseconds and is shared between processes.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use testpilot_runtime::{COMPONENT, COMPONENT_SIZE, COMPONENT_XXH3};

const KEEP_OTHER_VERSIONS: Duration = Duration::from_secs(7 * 24 * 60 * 60);
const UNFINISHED: &str = ".part";

pub fn unpack() -> io::Result<Vec<u8>> {
    zstd::bulk::decompress(COMPONENT, COMPONENT_SIZE)
}

/// The path of a file whose content is the embedded component, written anew if it is missing or damaged.
pub fn checked_file(folder: &Path) -> io::Result<PathBuf> {
    let path = folder.join(format!("runtime-{COMPONENT_XXH3:016x}.cwasm"));
    if !is_intact(&path).unwrap_or(false) {
        fs::create_dir_all(folder)?;
        remove_old_versions(folder);
        let mut file = tempfile::Builder::new().prefix("runtime-").suffix(UNFINISHED).tempfile_in(folder)?;
        // Held until the file is closed, or the process dies. Where there are no locks, age alone tells.
        let _ = file.as_file().try_lock();
        zstd::stream::copy_decode(COMPONENT, &mut file)?;
        file.flush()?;
        testpilot_fs::rename(file.path(), &path)?;
        file.disable_cleanup(true);
    }
    Ok(path)
}

fn is_intact(path: &Path) -> io::Result<bool> {
    let mut file = File::open(path)?;
    if file.metadata()?.len() != COMPONENT_SIZE as u64 {
        return Ok(false);
    }
    let (mut hasher, mut buffer) = (xxhash_rust::xxh3::Xxh3::new(), vec![0; 256 << 10]);
    loop {
        match file.read(&mut buffer)? {
            0 => return Ok(hasher.digest() == COMPONENT_XXH3),
            read => hasher.update(&buffer[..read]),
        }
    }
}

fn remove_old_versions(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let age = entry.metadata().and_then(|about| about.modified()).ok().and_then(|time| time.elapsed().ok());
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.starts_with("runtime-")
            && (age > Some(KEEP_OTHER_VERSIONS) || name.ends_with(UNFINISHED) && is_abandoned(&entry.path()))
        {
            // One that is in use, or not ours to remove, can stay.
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// Whether its writer was killed. A writer locks its file before the first byte.
fn is_abandoned(path: &Path) -> bool {
    File::open(path).is_ok_and(|file| file.metadata().is_ok_and(|about| about.len() > 0) && file.try_lock().is_ok())
}

//! Which file a path means.

use std::path::{Path, PathBuf};
use std::{fs, io};

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

/// [`real_path`], or the path as it is if nothing is there. For telling whether two paths mean one file.
pub fn identity(path: &Path) -> PathBuf {
    real_path(path).unwrap_or_else(|| path.to_owned())
}

/// `.` for a bare name.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The same for every spelling of a path, with no link in it.
pub fn real_path(path: &Path) -> Option<PathBuf> {
    match path.canonicalize() {
        // Windows cannot give it on some virtual drives and RAM disks.
        Err(_) if cfg!(windows) && path.exists() => listed_path(&std::path::absolute(path).ok()?),
        other => other.ok(),
    }
}

/// Takes each name from its folder's listing, where there are no devices or short aliases. A link gives `None`.
fn listed_path(path: &Path) -> Option<PathBuf> {
    let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else { return Some(path.to_owned()) };
    let entry = fs::read_dir(folder).ok()?.flatten().find(|entry| entry.file_name().eq_ignore_ascii_case(name))?;
    entry.file_type().ok().filter(|kind| !kind.is_symlink())?;
    Some(real_path(folder)?.join(entry.file_name()))
}

/// Windows and macOS open `Helper.py` when asked for `helper.py`, but Python there imports only the true name.
pub fn differs_in_case(folder: &Path, relative: &str) -> bool {
    let mut folder = folder.to_owned();
    relative.split('/').any(|wanted| {
        let stem = |name: &str| name.split('.').next().unwrap_or(name).to_owned();
        let names = fs::read_dir(&folder).into_iter().flatten().flatten().flat_map(|it| it.file_name().into_string());
        let alike: Vec<_> = names.filter(|name| name.to_lowercase() == wanted.to_lowercase()).collect();
        folder.push(wanted);
        !alike.is_empty() && alike.iter().all(|name| stem(name) != stem(wanted))
    })
}

/// Where a chain of links ends, whether or not a file is there yet. Any other path is its own end.
pub fn link_target(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        if !path.is_symlink() {
            return Ok(path);
        }
        path = path.with_file_name("").join(fs::read_link(&path)?);
    }
    Err(io::Error::other("its links go round in a circle"))
}

/// With `/` on every system.
pub fn portable(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// Windows hides a file by an attribute, and not by its name.
#[cfg(windows)]
pub fn is_marked_hidden(path: &Path) -> bool {
    use std::os::windows::fs::MetadataExt;
    const FILE_ATTRIBUTE_HIDDEN: u32 = 2;
    path.symlink_metadata().is_ok_and(|about| about.file_attributes() & FILE_ATTRIBUTE_HIDDEN != 0)
}

#[cfg(not(windows))]
pub fn is_marked_hidden(_: &Path) -> bool {
    false
}

//! The one way in which TestPilot writes a file.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use tempfile::{Builder, NamedTempFile};

use crate::paths::{folder_of, link_target};
use crate::retry::rename;

const TEMPORARY_PREFIX: &str = ".testpilot-";

/// The file is either as it was or whole, whatever happens. A link at `path` stays, and its target is written.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let target = link_target(path)?;
    // Made like any new file, so that it gets the usual permissions instead of a temporary file's.
    let file = Builder::new().prefix(TEMPORARY_PREFIX).make_in(folder_of(&target), |path| File::create_new(path))?;
    #[cfg(unix)]
    if let Ok(old) = target.metadata() {
        // A private file stays private. Some file systems have no permissions to set.
        let _ = file.as_file().set_permissions(old.permissions());
    }
    replace(&target, file, bytes)
}

/// As [`write_atomically`], for one of TestPilot's own files. It makes the folder, and only the owner can read the file.
pub fn write_privately(path: &Path, bytes: &[u8]) -> io::Result<()> {
    fs::create_dir_all(folder_of(path))?;
    let target = link_target(path)?;
    let file = Builder::new().prefix(TEMPORARY_PREFIX).make_in(folder_of(&target), create_private)?;
    replace(&target, file, bytes)
}

fn create_private(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create_new(true).open(path)
}

fn replace(target: &Path, mut file: NamedTempFile, bytes: &[u8]) -> io::Result<()> {
    // Renaming over a device, such as the `/dev/null` that a link may lead to, would remove it.
    if target.metadata().is_ok_and(|old| !old.is_file()) {
        return Err(io::Error::other("it is not an ordinary file"));
    }
    // Through the file itself, so that an error does not name the temporary one.
    file.as_file_mut().write_all(bytes)?;
    sync(file.as_file())?;
    let mut temporary = file.into_temp_path();
    rename(&temporary, target)?;
    temporary.disable_cleanup(true);
    Ok(())
}

/// macOS is asked for a full flush, which network shares refuse. They are sent the data when the file is closed.
fn sync(file: &File) -> io::Result<()> {
    const ENOTTY: i32 = 25;
    const ENOTSUP: i32 = 45;
    match file.sync_all() {
        Err(error) if cfg!(target_os = "macos") && matches!(error.raw_os_error(), Some(ENOTTY | ENOTSUP)) => Ok(()),
        other => other,
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};

    use super::*;

    #[test]
    fn a_link_stays_and_its_target_is_written_even_if_that_is_new() {
        for write in [write_atomically, write_privately] {
            let folder = tempfile::tempdir().unwrap();
            let path = |name: &str| folder.path().join(name);
            fs::create_dir(path("synced")).unwrap();
            symlink("synced/second", path("first")).unwrap();
            symlink("marks.csv", path("synced/second")).unwrap();
            for text in ["new", "newer"] {
                write(&path("first"), text.as_bytes()).unwrap();
                assert_eq!(fs::read_to_string(path("synced/marks.csv")).unwrap(), text);
                assert!(path("first").is_symlink() && path("synced/second").is_symlink());
            }
        }
    }

    #[test]
    fn a_circle_of_links_or_a_special_file_is_an_error() {
        let folder = tempfile::tempdir().unwrap();
        let (link, socket) = (folder.path().join("link"), folder.path().join("socket"));
        symlink("link", &link).unwrap();
        assert!(write_atomically(&link, b"x").is_err());
        let _listener = std::os::unix::net::UnixListener::bind(&socket).unwrap();
        assert!(write_atomically(&socket, b"x").is_err());
        assert!(socket.metadata().unwrap().file_type().is_socket());
    }

    #[test]
    fn a_private_file_is_its_owners_alone() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new/model.toml");
        write_privately(&path, b"x").unwrap();
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }
}

use std::io;
use std::path::Path;

const LARGEST_TEXT: usize = 1 << 20;

/// Reads a small text file in whatever encoding an editor or a shell gave it. `None` if there is no such file.
pub(crate) fn read_text(path: &Path) -> io::Result<Option<String>> {
    // A folder named `.env` is somebody's virtual environment.
    if !path.is_file() {
        return Ok(None);
    }
    let bytes = testpilot_fs::read_up_to(path, LARGEST_TEXT)?;
    if bytes.len() > LARGEST_TEXT {
        return Err(io::Error::other("it is larger than 1 MiB"));
    }
    let text = testpilot_fs::decode(&bytes).text;
    // Zeros are left by UTF-16 with no mark, as when PowerShell's `>>` adds to a UTF-8 file.
    Ok(Some(text.replace(['\0', '\u{1a}'], "")))
}

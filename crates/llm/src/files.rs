use std::path::Path;

use testpilot_report::{Message, msg};

use crate::secret::quote;

const LARGEST_TEXT: usize = 1 << 20;

/// Reads a small text file in whatever encoding an editor or a shell gave it. `None` if there is no such file.
pub(crate) fn read_text(path: &Path) -> Result<Option<String>, Message> {
    // A folder named `.env` is somebody's virtual environment.
    if !path.is_file() {
        return Ok(None);
    }
    let bytes = testpilot_fs::read_up_to(path, LARGEST_TEXT)
        .map_err(|error| Message::verbatim(quote(&error.to_string(), None)))?;
    if bytes.len() > LARGEST_TEXT {
        return Err(msg!("llm-file-too-large"));
    }
    let text = testpilot_fs::decode(&bytes).text;
    // Zeros are left by UTF-16 with no mark, as when PowerShell's `>>` adds to a UTF-8 file.
    Ok(Some(text.replace(['\0', '\u{1a}'], "")))
}

//! Turns each format that an assignment comes in into a [`Document`].

mod appearance;
mod builder;
mod html;
mod markdown;
mod passages;
mod pdf;
#[cfg(test)]
mod tests;
mod word;

use std::time::Duration;

pub use html::{is_html, to_html};
pub use passages::{Passage, passages};

use crate::document::Document;

pub const MAX_FILE_BYTES: usize = 50 << 20;
pub const MAX_UNPACKED_BYTES: usize = 100 << 20;
pub const MAX_PAGES: usize = 500;
pub const MAX_TEXT_BYTES: usize = 4 << 20;
/// For the libraries whose work cannot be bounded in another way.
const TIME_LIMIT: Duration = Duration::from_secs(30);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImportError {
    /// Its pages hold no text that can be read.
    ScannedPdf,
    /// It needs a password.
    LockedPdf,
    BrokenPdf,
    BrokenWord,
    /// A `.doc`. A `.docx` with a password is stored in the same container.
    OldWord,
    /// RTF, an image, or an archive that is no Word document.
    Unsupported,
    TooLarge {
        limit: Limit,
    },
    /// It is nested too deeply, or would take too long to read.
    TooComplex,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    /// [`MAX_FILE_BYTES`]
    File,
    /// [`MAX_UNPACKED_BYTES`]
    Unpacked,
    /// [`MAX_PAGES`]
    Pages,
    /// [`MAX_TEXT_BYTES`]
    Text,
}

impl Limit {
    fn check(self, amount: usize) -> Result<(), ImportError> {
        let most = match self {
            Self::File => MAX_FILE_BYTES,
            Self::Unpacked => MAX_UNPACKED_BYTES,
            Self::Pages => MAX_PAGES,
            Self::Text => MAX_TEXT_BYTES,
        };
        if amount > most { Err(ImportError::TooLarge { limit: self }) } else { Ok(()) }
    }
}

/// Reads HTML, Markdown or plain text.
pub fn from_text(text: &str) -> Result<Document, ImportError> {
    if !is_html(text) {
        Limit::Text.check(text.len())?;
        return Ok(markdown::read(&builder::clean(text)));
    }
    // A saved page is mostly scripts and pictures, so its text is measured afterwards.
    Limit::File.check(text.len())?;
    let document = html::read(text.trim_start_matches('\u{feff}'))?;
    Limit::Text.check(document.text.len())?;
    Ok(document)
}

/// Reads a PDF or a Word document. Returns `None` if the bytes may be text.
pub fn from_binary(bytes: &[u8]) -> Option<Result<Document, ImportError>> {
    let read: fn(&[u8]) -> Result<Document, ImportError> = match bytes {
        [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => word::read,
        [0xd0, 0xcf, 0x11, 0xe0, ..] => return Some(Err(ImportError::OldWord)),
        _ if is_pdf(bytes) => pdf::read,
        _ if is_unsupported(bytes) => return Some(Err(ImportError::Unsupported)),
        _ => return None,
    };
    let document = Limit::File.check(bytes.len()).and_then(|()| read(bytes));
    Some(document.and_then(|document| Limit::Text.check(document.text.len()).map(|()| document)))
}

fn is_pdf(bytes: &[u8]) -> bool {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes).trim_ascii_start().starts_with(b"%PDF-")
}

fn is_unsupported(bytes: &[u8]) -> bool {
    let starts: [&[u8]; 10] = [
        b"{\\rtf",
        b"\x89PNG",
        b"\xff\xd8\xff",
        b"GIF87a",
        b"GIF89a",
        b"II*\0",
        b"MM\0*",
        b"\x1f\x8b",
        b"7z\xbc\xaf",
        b"Rar!\x1a",
    ];
    let holds = |offset: usize, mark: &[u8]| bytes.get(offset..).is_some_and(|rest| rest.starts_with(mark));
    starts.iter().any(|start| holds(0, start))
        || (holds(0, b"RIFF") && holds(8, b"WEBP"))
        || (holds(0, b"BM") && holds(6, &[0; 4]))
        || (holds(0, &[0; 2]) && holds(4, b"ftyp"))
}

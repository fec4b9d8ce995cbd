//! Reads an assignment in any format, once for all the programs that are checked against it.

mod view;

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use testpilot_spec::document::Span;
use testpilot_spec::import::{self, ImportError, Limit};
use testpilot_spec::{MAX_EXAMPLES, MAX_LOOKS, Spec};
pub use view::{AssignmentView, ExampleView, LineRole, LineView, view_assignment};

use crate::project::file_name;
use testpilot_report::{Error, ErrorCode, Evidence, Origin};

pub struct Assignment {
    /// The file's name.
    pub name: String,
    /// The file's own text if it is plain text or Markdown, and otherwise the text that was found in it.
    pub text: String,
    /// Whether `text` is the file's own, so that its lines have numbers.
    pub is_plain: bool,
    pub spec: Spec,
}

/// The last assignment that was read, by a hash of its name and its bytes.
static LAST_READ: Mutex<Option<(u128, Arc<Assignment>)>> = Mutex::new(None);

impl Assignment {
    pub const MAX_BYTES: usize = import::MAX_FILE_BYTES;

    /// `path` only names it.
    pub fn from_bytes(path: &Path, bytes: &[u8]) -> Result<Arc<Self>, Error> {
        crate::stack::on_large_stack(|| Self::parse(path, bytes))
    }

    /// As text that reads as the file does: its own, or else HTML with nothing but its content.
    pub fn to_text(&self) -> String {
        if self.is_plain { self.text.clone() } else { import::to_html(&self.spec.document) }
    }

    fn parse(path: &Path, bytes: &[u8]) -> Result<Arc<Self>, Error> {
        let name = file_name(path);
        if bytes.len() > import::MAX_FILE_BYTES {
            return Err(refusal(path, ImportError::TooLarge { limit: Limit::File }));
        }
        let hash = xxhash_rust::xxh3::xxh3_128_with_seed(bytes, xxhash_rust::xxh3::xxh3_64(name.as_bytes()));
        // Held throughout, so that the rest of a class waits for the first reading.
        let mut last = LAST_READ.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, assignment)) = last.as_ref().filter(|(known, _)| *known == hash) {
            return Ok(assignment.clone());
        }
        let (document, own_text) = match import::from_binary(bytes) {
            Some(document) => (document, None),
            None => {
                let text = testpilot_fs::decode(bytes).text;
                if text.contains('\0') {
                    return Err(refusal(path, ImportError::Unsupported));
                }
                (import::from_text(&text), (!import::is_html(&text)).then_some(text))
            }
        };
        let document = document.map_err(|error| refusal(path, error))?;
        if own_text
            .as_ref()
            .unwrap_or(&document.text)
            .trim_matches(|it: char| it.is_whitespace() || it == '\u{feff}')
            .is_empty()
        {
            let message = format!("{} is empty", path.display());
            return Err(Error::new(ErrorCode::Empty, message, "save it in your editor, then try again"));
        }
        let spec = Spec::of_assignment(document).map_err(|_| too_many_cases())?;
        let (is_plain, text) = (own_text.is_some(), own_text.unwrap_or_else(|| spec.document.text.clone()));
        Ok(last.insert((hash, Arc::new(Self { name, text, is_plain, spec }))).1.clone())
    }
}

/// Quotes a stretch of an assignment or of a program's comments.
pub fn evidence(spec: &Spec, span: &Span, origin: Origin, file: &str) -> Evidence {
    let (line, quote) = (spec.document.number_at(span.start), spec.document.quote(span));
    Evidence { origin, file: Some(file.to_owned()), line, quote }
}

pub fn too_many_cases() -> Error {
    let message =
        format!("there are more than {MAX_EXAMPLES} examples and tests, or {MAX_LOOKS} places that look like one");
    Error::new(ErrorCode::TooLarge, message, "split the file, the assignment or the tests")
}

fn refusal(path: &Path, error: ImportError) -> Error {
    let by_hand = "copy its text into a .txt file, and give that";
    let anew = "download or save it again";
    let (code, what, hint) = match error {
        ImportError::ScannedPdf => (
            ErrorCode::NotText,
            "is a scan: its pages are pictures, with no text to read".to_owned(),
            "type its examples into a .txt file, and give that",
        ),
        ImportError::LockedPdf => (ErrorCode::NotText, "is locked with a password".to_owned(), by_hand),
        ImportError::BrokenPdf => (ErrorCode::NotText, "is a PDF that is damaged or cut short".to_owned(), anew),
        ImportError::BrokenWord => (ErrorCode::NotText, "is a Word file that is damaged or cut short".to_owned(), anew),
        ImportError::OldWord => (
            ErrorCode::NotText,
            "is in Word's old format, or is locked with a password".to_owned(),
            "save it from Word as .docx, with no password",
        ),
        ImportError::Unsupported => {
            (ErrorCode::NotText, "is not plain text, Markdown, HTML, Word (.docx) or PDF".to_owned(), by_hand)
        }
        ImportError::TooComplex => {
            (ErrorCode::TooLarge, "is nested too deeply, or too slow to read".to_owned(), by_hand)
        }
        ImportError::TooLarge { limit } => {
            let what = match limit {
                Limit::File => format!("is larger than {} MB", import::MAX_FILE_BYTES >> 20),
                Limit::Unpacked => format!("unpacks to more than {} MB", import::MAX_UNPACKED_BYTES >> 20),
                Limit::Pages => format!("has more than {} pages", import::MAX_PAGES),
                Limit::Text => format!("holds more than {} MB of text", import::MAX_TEXT_BYTES >> 20),
            };
            (ErrorCode::TooLarge, what, "give only the part that has your task")
        }
    };
    Error::new(code, format!("{} {what}", path.display()), hint)
}

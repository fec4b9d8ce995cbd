//! Reads an assignment in any format, once for all the programs that are checked against it.

mod view;

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use testpilot_spec::document::Span;
use testpilot_spec::import::{self, ImportError, Limit};
use testpilot_spec::{MAX_CANDIDATES, MAX_EXAMPLES, Spec};
pub use view::{AssignmentView, ExampleView, LineRole, LineView, view_assignment};

use crate::source::file_name;
use testpilot_report::{Error, ErrorCode, Evidence, Origin, msg};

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
            return Err(import_error(path, ImportError::TooLarge { limit: Limit::File }));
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
                    return Err(import_error(path, ImportError::Unsupported));
                }
                (import::from_text(&text), if import::is_html(&text) { None } else { Some(text) })
            }
        };
        let document = document.map_err(|error| import_error(path, error))?;
        if own_text
            .as_ref()
            .unwrap_or(&document.text)
            .trim_matches(|it: char| it.is_whitespace() || it == '\u{feff}')
            .is_empty()
        {
            return Err(Error::of(ErrorCode::Empty, msg!("input-empty", path)));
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
    Error::of(ErrorCode::TooLarge, msg!("input-too-many-cases", examples = MAX_EXAMPLES, places = MAX_CANDIDATES))
}

fn import_error(path: &Path, error: ImportError) -> Error {
    let not_text = |message| Error::of(ErrorCode::NotText, message);
    let too_large = |message| Error::of(ErrorCode::TooLarge, message);
    match error {
        ImportError::ScannedPdf => not_text(msg!("input-assignment-scanned", path)),
        ImportError::LockedPdf => not_text(msg!("input-assignment-locked", path)),
        ImportError::BrokenPdf => not_text(msg!("input-assignment-damaged-pdf", path)),
        ImportError::BrokenWord => not_text(msg!("input-assignment-damaged-word", path)),
        ImportError::OldWord => not_text(msg!("input-assignment-old-word", path)),
        ImportError::Unsupported => not_text(msg!("input-assignment-unsupported", path)),
        ImportError::TooComplex => too_large(msg!("input-assignment-too-complex", path)),
        ImportError::TooLarge { limit } => too_large(match limit {
            Limit::File => msg!("input-assignment-too-large", path, megabytes = import::MAX_FILE_BYTES >> 20),
            Limit::Unpacked => {
                msg!("input-assignment-unpacks-too-large", path, megabytes = import::MAX_UNPACKED_BYTES >> 20)
            }
            Limit::Pages => msg!("input-assignment-too-many-pages", path, pages = import::MAX_PAGES),
            Limit::Text => msg!("input-assignment-too-much-text", path, megabytes = import::MAX_TEXT_BYTES >> 20),
        }),
    }
}

//! Errors that name their place in a case file.

use testpilot_report::{Error, ErrorCode, Message, msg};

const MAX_ID_CHARS: usize = 60;
const MAX_CODE_CHARS: usize = 80;

/// One case, as errors call it.
#[derive(Clone, Copy)]
pub struct CaseLocation<'a> {
    pub file: &'a str,
    pub id: &'a str,
}

/// The catalogue's entry for `cause` has the hint.
pub fn file_error(path: &str, cause: Message) -> Error {
    Error { code: ErrorCode::Configuration, hint: cause.hint(), message: msg!("input-unusable", path, main = cause) }
}

impl CaseLocation<'_> {
    /// The catalogue's entry for `cause` has the hint.
    pub fn error(self, field: &str, cause: Message) -> Error {
        let hint = cause.hint();
        let id: String = self.id.chars().take(MAX_ID_CHARS).collect();
        let message = msg!("case-file-in-field", file = self.file, id, field, main = cause);
        Error { code: ErrorCode::Configuration, message, hint }
    }

    pub fn not_python(self, field: &str, code: &str) -> Error {
        let mut code = code.replace('\n', " ⏎ ");
        if let Some((end, _)) = code.char_indices().nth(MAX_CODE_CHARS) {
            code.replace_range(end.., "…");
        }
        self.error(field, msg!("case-file-not-python", code))
    }
}

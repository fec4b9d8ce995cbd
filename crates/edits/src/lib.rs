//! From Python source to the changes that might fix it. Nothing here runs the program.
//!
//! - [`syntax_fixes`]: for text that Python cannot compile.
//! - [`static_errors`]: mistakes that no input avoids.
//! - [`all_edits`]: small changes that each undo a common mistake, for a search to try against the cases.

mod context;
mod edit;
mod editor;
mod precedence;
mod rules;
mod static_errors;
mod syntax;
#[cfg(test)]
mod test_support;
mod usage;

pub use context::EditContext;
pub use edit::{Edit, EditRule};
pub use rules::all_edits;
pub use static_errors::{StaticError, static_errors};
pub use syntax::{SyntaxError, SyntaxFix, plain_punctuation, syntax_fixes};
pub use usage::unread_variables;

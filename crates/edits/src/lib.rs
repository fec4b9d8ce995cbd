//! From Python source to the changes that might fix it. Nothing here runs the program.
//!
//! - [`syntax_fixes`]: for text that Python cannot compile.
//! - [`static_errors`]: mistakes that no input avoids.
//! - [`certain_edits`]: misconceptions that the code alone shows.
//! - [`all_edits`]: small changes that each undo a common mistake, for a search to try against the cases.
//! - [`synthesize`]: new conditions and expressions, from the values that a run recorded.

mod context;
mod edit;
mod editor;
mod meanings;
mod misconceptions;
mod precedence;
mod repeated;
mod rules;
mod statements;
mod static_errors;
mod syntax;
mod synthesis;
mod table;
#[cfg(test)]
mod test_support;
mod usage;

pub use context::{EditContext, ExpectedError, Mismatch};
pub use edit::{Edit, EditRule};
pub use misconceptions::leftovers::is_debugging;
pub use rules::{all_edits, certain_edits};
pub use static_errors::{StaticError, static_errors};
pub use syntax::{SyntaxError, SyntaxFix, plain_punctuation, searched_syntax_fixes, syntax_fixes};
pub use synthesis::{
    Difference, RecordedCase, Recording, Values, Visit, Wanted, evaluate_constant, first_difference, head_line,
    is_ruled_out, names_to_record, synthesize,
};
pub use table::INPUT_OVERWRITES_PARAMETER;
pub use usage::{is_trivial_value, unread_variables};

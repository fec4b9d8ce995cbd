//! Repairs that no rule foresaw, from the values that a run recorded.
//!
//! At a suspicious statement, the passing cases show what its expression has to go on giving, and the failing ones
//! where it has to give something else. Expressions are enumerated over the recorded values, and a few are kept for each
//! behaviour that fits. That settles thousands without running the program, and those that are kept are then run like
//! any other edit. A mistake here can therefore lose a repair, but never make a wrong one.

mod conditions;
mod effects;
mod evaluate;
mod functions;
mod guards;
mod layout;
mod operations;
mod recording;
mod results;

mod terms;
#[cfg(test)]
mod tests;

use testpilot_python::Index;

pub use effects::{Difference, first_difference, is_ruled_out};
pub use evaluate::evaluate_constant;
pub use operations::compare;
pub use recording::{RecordedCase, Recording, Values, Visit, Wanted, head_line, names_to_record};

use crate::context::EditContext;
use crate::edit::Edit;
use crate::statements::for_each_statement;

pub struct Synthesized {
    pub edits: Vec<Edit>,
    /// How many other expressions were enumerated, and did not fit the recorded values or behaved as a kept one does.
    pub ruled_out: usize,
}

pub fn synthesize(
    index: &Index,
    context: &EditContext,
    recording: &Recording,
    suspicion: &dyn Fn(usize) -> Option<i32>,
) -> Synthesized {
    let mut enumerated = 0;
    let edits = for_each_statement(index, context, suspicion, &mut |editor| {
        if index.module.stands_alone(editor.statement().node) {
            enumerated += conditions::conditions(editor, recording);
            enumerated += guards::guards(editor, recording);
            enumerated += results::results(editor, recording);
            layout::layout(editor, recording);
        }
    });
    Synthesized { ruled_out: enumerated.saturating_sub(edits.len()), edits }
}

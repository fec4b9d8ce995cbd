//! Where a program has a wrong number and its own wording too, the wording must not stand in the way of a repair.

use testpilot_report::Trust;

use crate::cases::{Case, CaseBody};
use crate::context::Context;
use crate::diagnose::reworded;
use crate::test_run::TestRun;

/// The cases with the program's words around their own numbers. None if no case needs that.
pub fn in_the_programs_wording(context: &Context, run: &TestRun) -> Option<Vec<Case>> {
    if context.request.strict_output {
        return None;
    }
    let outputs: Vec<_> = run.positions().map(|at| reworded(run, at)).collect();
    let has_wrong_number = |at: usize| !run.cases[at].guessed && matches!(outputs[at], Some((_, false)));
    if !run.positions().any(has_wrong_number) {
        return None;
    }
    let mut cases = run.cases.clone();
    for (case, output) in cases.iter_mut().zip(outputs) {
        if case.trust() != Trust::Answer
            && let CaseBody::Script(script) = &mut case.body
            && let Some((output, _)) = output
        {
            script.output = output;
        }
    }
    Some(cases)
}

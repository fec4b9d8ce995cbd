//! Cases beside how well the program fits each, while their readings are still being chosen.

use testpilot_report::Error;

use crate::cases::{Case, CaseBody, Expectation, ScriptRun};
use crate::context::Context;
use crate::diagnose::{Fit, allowed_output, fit, tolerated_output};
use crate::test_run::{TestRun, run_once};

pub struct Fitted {
    pub cases: Vec<Case>,
    pub fits: Vec<Fit>,
    /// The positions of those that are only a part of another.
    pub superseded: Vec<usize>,
}

impl Fitted {
    pub fn iter(&self) -> impl Iterator<Item = (&Case, &Fit)> {
        self.cases.iter().zip(&self.fits)
    }
}

/// Runs the cases, and gives them back as [`fits_in`] does.
pub fn fits_of(context: &Context, run: &TestRun, cases: Vec<Case>) -> Result<Vec<(Case, Fit)>, Error> {
    if cases.is_empty() {
        return Ok(Vec::new());
    }
    Ok(fits_in(context, &run_once(context, run.program.clone(), cases)?))
}

/// Where an example allows the program's output though it does not spell it out, its case now expects that output.
pub fn fits_in(context: &Context, run: &TestRun) -> Vec<(Case, Fit)> {
    let fitted = |at: usize| {
        let mut case = run.cases[at].clone();
        let allowed = || {
            let tolerated = || tolerated_output(run, at).map(|(output, leeway)| (output, Some(leeway)));
            allowed_output(run, at).map(|output| (output, None)).or_else(tolerated)
        };
        if !context.request.strict_output
            && let CaseBody::Script(ScriptRun { output: expected, .. })
            | CaseBody::Call { expect: Expectation::Prints(expected) | Expectation::Shows(expected), .. } =
                &mut case.body
            && let Some((output, leeway)) = allowed()
        {
            *expected = output;
            return (case, Fit { leeway, ..Fit::passing() });
        }
        (case, fit(run, at))
    };
    run.positions().map(fitted).collect()
}

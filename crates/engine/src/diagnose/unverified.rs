//! Cases that are no evidence: recorded behaviour, and a model's word that nothing bears out.

use super::{CaseVerdict, Doubt, RunView};
use crate::runner::CaseResult;
use testpilot_report::{Origin, Outcome};

impl RunView<'_> {
    /// `before` is how the case stood before the last repair.
    pub(super) fn weigh_hearsay(&self, position: usize, ran: &CaseResult, before: Option<&CaseVerdict>) -> CaseVerdict {
        match (ran.outcome(), before, self.lack(&ran.details)) {
            (Outcome::Passed, ..) => CaseVerdict::PassedUnverified,
            (Outcome::Skipped, ..) => CaseVerdict::NotApplicable,
            (_, Some(CaseVerdict::PassedUnverified | CaseVerdict::Outdated), _) => CaseVerdict::Outdated,
            (.., Some(lack)) => CaseVerdict::CannotRun(lack),
            _ => {
                let why = match self.cases[position].evidence.origin {
                    Origin::Recorded => "That was only recorded from the code, so either one may be right.",
                    _ => "Only a model says so, and nothing bears it out.",
                };
                let sentence = self.failure(position).sentence.replace(", but should ", ", but the case has it ");
                CaseVerdict::Unclear(Doubt {
                    message: format!("{sentence} {why}"),
                    question: Some(self.question(position)),
                })
            }
        }
    }
}

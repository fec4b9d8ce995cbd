//! Decides who is wrong when a case and the code disagree, and says so in a beginner's words.

mod excuses;
mod explain;
mod fit;
mod lacks;
mod ladder;
mod limits;
mod loose_output;
mod questions;
mod rulings;
mod standings;
mod unverified;
mod verdicts;
mod wording;

pub use explain::{crash_in_words, limit_in_words, program_given, shown, target_in_words};
pub use fit::Fit;
pub use ladder::{Conflict, conflicts};
pub use standings::Verdicts;

use crate::cases::{Case, CaseBody, is_boundary};
use crate::project::Project;
use crate::runner::{CaseResult, TestResults, guest_path};
use lazy_regex::regex;
use testpilot_python::{Index, Value};
use testpilot_report::{CaseKind, Question};

/// Where one case stands after a run.
#[derive(Clone, Debug, PartialEq)]
pub enum CaseVerdict {
    Passed,
    /// Skipped, or it checks nothing in the program. No evidence either way.
    NotApplicable,
    /// It passes, but is no evidence.
    PassedUnverified,
    /// It is no evidence, and matched until a repair changed the result.
    Outdated,
    /// The code is at fault.
    CodeWrong,
    /// The code is at fault only if a likely repair shows it. Otherwise, this doubt stands.
    CodeWrongIfRepairable(Doubt),
    Unclear(Doubt),
    /// It wants a function that the file does not have.
    Missing(String),
    /// It needs something that the sandbox lacks.
    CannotRun(String),
    /// The user dropped it.
    Discarded,
    /// A higher case, at this position, says otherwise.
    Overruled(usize),
    /// An equal case, at this position, says otherwise; or says so about another input of the same function.
    Contradicted(usize),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Doubt {
    pub message: String,
    pub question: Option<Question>,
}

/// One run of the cases against one text of the program.
pub struct RunView<'a> {
    pub project: &'a Project,
    pub index: &'a Index<'a>,
    pub cases: &'a [Case],
    pub test_results: &'a TestResults,
    /// Maps a line of this text to the original file.
    pub original_line: &'a dyn Fn(u32) -> u32,
}

impl<'a> RunView<'a> {
    pub fn ran(&self, position: usize) -> Option<&'a CaseResult> {
        self.test_results.results.get(&self.cases[position].node_id(position))
    }

    pub fn program_path(&self) -> String {
        guest_path(&self.project.name)
    }

    /// The function that a case is about. A given test is about the last one that it calls.
    pub fn target(&self, position: usize) -> Option<String> {
        let case = &self.cases[position];
        let called = self.ran(position).and_then(|ran| {
            ran.details.calls.iter().rev().find(|it| !it.function.ends_with("__")).or(ran.details.calls.last())
        });
        case.target.clone().or(called.filter(|_| !case.is_script()).map(|it| it.function.clone()))
    }

    /// A given test is opaque, so its kind is read from its words and from the calls that it made.
    pub fn kind(&self, position: usize) -> CaseKind {
        let case = &self.cases[position];
        let calls = self.ran(position).into_iter().flat_map(|ran| &ran.details.calls);
        let mut arguments = calls.flat_map(|call| &call.arguments).filter_map(|it| Value::parse(it.as_ref()?));
        match case.check {
            CaseBody::UserTest { .. } if regex!(r"\.raises\(|assertRaises").is_match(&case.evidence.quote) => {
                CaseKind::Exception
            }
            CaseBody::UserTest { .. } if arguments.any(|it| is_boundary(&it)) => CaseKind::Boundary,
            _ => case.kind(),
        }
    }

    /// The program's functions that a case entered.
    pub fn entered(&self, position: usize) -> impl Iterator<Item = &'a str> + use<'a> {
        let path = self.program_path();
        let entered = self.ran(position).into_iter().flat_map(|ran| &ran.details.entered);
        entered.filter(move |(file, name)| *file == path && name != "<module>").map(|(_, name)| name.as_str())
    }
}

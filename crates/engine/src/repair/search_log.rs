//! What searches have found, so that none is repeated while nothing has changed.

use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use testpilot_report::Message;

use super::first_wrong::FirstWrong;
use crate::findings::Findings;
use crate::program::Program;
use crate::test_run::TestRun;

/// A repair that the gate has yet to see.
#[derive(Clone)]
pub struct Proposal {
    pub group: Vec<usize>,
    /// The text that was searched, which other repairs may have changed since.
    pub base: Rc<Program>,
    /// The program's name, or that of one of its modules.
    pub file: String,
    pub text: String,
    /// The scopes that it changes.
    pub scopes: BTreeSet<String>,
    /// A suggestion has its question among them.
    pub findings: Findings,
}

/// What a search found, when that was not a fix.
#[derive(Default)]
pub struct Unrepaired {
    /// The scopes that were searched.
    scopes: BTreeSet<String>,
    /// Why no patch of a model's was accepted.
    pub refusal: Option<Message>,
    pub suggestion: Option<Proposal>,
    pub first_wrong: Option<FirstWrong>,
}

impl Unrepaired {
    pub fn in_scopes(scopes: BTreeSet<String>) -> Self {
        Self { scopes, ..Self::default() }
    }
}

/// By the id of a group's first case, so that a group which has lost that case is searched again.
#[derive(Default)]
pub struct SearchLog(HashMap<String, Unrepaired>);

impl SearchLog {
    pub fn get(&self, run: &TestRun, group: &[usize]) -> Option<&Unrepaired> {
        self.0.get(&run.cases[group[0]].id)
    }

    pub fn insert(&mut self, case_id: &str, unrepaired: Unrepaired) {
        self.0.insert(case_id.to_owned(), unrepaired);
    }

    pub fn append(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    /// That of the first of these groups which has one.
    pub fn take_suggestion(&mut self, run: &TestRun, groups: &[Vec<usize>]) -> Option<Proposal> {
        groups.iter().find_map(|group| self.0.get_mut(&run.cases[group[0]].id)?.suggestion.take())
    }

    pub fn forget_searches_of(&mut self, changed_scopes: &BTreeSet<String>) {
        self.0.retain(|_, earlier| earlier.scopes.is_disjoint(changed_scopes));
    }
}

//! The groups that were searched in vain, so that no search is repeated while nothing has changed.

use std::collections::{BTreeSet, HashMap};

use testpilot_report::{Diagnosis, Question};

use crate::test_run::TestRun;

/// What a search found, when that was not a repair of the program.
pub struct Unrepaired {
    /// The scopes that were searched.
    scopes: BTreeSet<String>,
    /// A repair in a module that the program imports.
    pub in_module: Option<Diagnosis>,
    pub question: Option<Question>,
}

impl Unrepaired {
    pub fn in_scopes(scopes: BTreeSet<String>) -> Self {
        Self { scopes, in_module: None, question: None }
    }
}

/// By the id of a group's first case, so that a group which has lost that case is searched again.
#[derive(Default)]
pub struct SearchLog(HashMap<String, Unrepaired>);

impl SearchLog {
    pub fn get(&self, run: &TestRun, group: &[usize]) -> Option<&Unrepaired> {
        self.0.get(&run.cases[group[0]].id)
    }

    pub fn insert(&mut self, run: &TestRun, group: &[usize], unrepaired: Unrepaired) {
        self.0.insert(run.cases[group[0]].id.clone(), unrepaired);
    }

    pub fn append(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    pub fn forget_searches_of(&mut self, changed_scopes: &BTreeSet<String>) {
        self.0.retain(|_, earlier| earlier.scopes.is_disjoint(changed_scopes));
    }
}

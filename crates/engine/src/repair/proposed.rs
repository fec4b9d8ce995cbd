//! A repair that the search did not find meets the same challenge as one that it did.

use super::challenge::Challenge;
use super::search::{Goal, Repair, Search, Searched};
use super::versions::Base;
use testpilot_python::Module;
use testpilot_report::Error;

impl Search<'_> {
    pub fn survives_challenge(&self, goal: &Goal, text: &str) -> Result<bool, Error> {
        let start = Module::new(self.text);
        let base = Base { file: self.file, module: &start, is_program: true };
        let mut challenge = Challenge::new(self, &base, goal);
        challenge.judge(vec![Repair { text: text.to_owned(), steps: Vec::new(), cost: 0 }])?;
        Ok(matches!(challenge.decide(), Searched::Repaired(_)))
    }
}

//! Whether a case that reached one of the sandbox's limits shows a fault in the program.

use super::Scene;
use super::explain::stuck_loop;
use crate::Limit;
use crate::lab::Ran;
use crate::python::{self, changed_in_place};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    /// A loop's state repeats, or Python itself would stop it.
    Never,
    /// Only a repair that makes it end rightly can show that it would not.
    Unknown,
    /// With more time or room it would end, so a change that makes it quicker fixes no bug.
    Eventually,
}

impl Scene<'_> {
    pub(super) fn ending(&self, ran: &Ran, limit: Limit) -> Ending {
        match limit {
            _ if ran.details.endless_loop.is_some() => Ending::Never,
            Limit::Stack if ran.trapped => Ending::Unknown,
            Limit::Stack | Limit::Output | Limit::Input => Ending::Never,
            Limit::Time => Ending::Eventually,
            _ if self.could_be_endless(ran) => Ending::Unknown,
            Limit::Fuel | Limit::Memory | Limit::FileBytes | Limit::FileCount => Ending::Eventually,
        }
    }

    /// Recursion, counting, and `for` loops over what they do not change always end.
    fn could_be_endless(&self, ran: &Ran) -> bool {
        let (details, path) = (&ran.details, self.program_path());
        let Some((file, last_line)) = details.stack.last() else { return false };
        let Some(line) = stuck_loop(self.index, details, &path) else {
            let is_huge = ["**", "count(", "cycle("].iter().any(|it| self.index.module.line(*last_line).contains(it));
            let is_in_sibling = *file != path && !details.busy_lines.is_empty() && details.counting_loops.is_empty();
            return is_in_sibling || ran.trapped && details.limit == Some(Limit::Fuel) && *file == path && is_huge;
        };
        let Some(at) = self.index.statement_at(line) else { return true };
        let Some(repeat) = self.index.statements[at].node.as_for_stmt() else {
            return !details.counting_loops.contains(&(path, line));
        };
        let source: Vec<_> = python::words(self.index.module.slice(&*repeat.iter)).collect();
        let mut changed = self.index.sites_under(at).iter().filter_map(|site| changed_in_place(site.node));
        let grows = changed.any(|name| source.contains(&name)) && !source.contains(&"range");
        grows || source.iter().any(|it| ["count", "cycle", "repeat"].contains(it))
    }
}

//! Whether a case that reached one of the sandbox's limits shows a fault in the program.

use ruff_python_ast::{Expr, Stmt};
use ruff_text_size::Ranged;

use super::RunView;
use super::explain::stuck_loop;
use crate::runner::CaseResult;
use testpilot_python::standard::is_builtin;
use testpilot_python::{self as python, ExprNode, changed_in_place};
use testpilot_report::Limit;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    /// A loop's state repeats or it has no way out, or Python itself would stop it.
    Never,
    /// Only a repair that makes it end rightly can show that it would not.
    Unknown,
    /// With more time or room it would end, so a change that makes it quicker fixes no bug.
    Eventually,
}

impl RunView<'_> {
    pub(super) fn ending(&self, ran: &CaseResult, limit: Limit) -> Ending {
        match limit {
            _ if ran.details.endless_loop.is_some() => Ending::Never,
            Limit::Stack if ran.trapped || self.index.mentions(&["setrecursionlimit"]) => Ending::Unknown,
            Limit::Stack | Limit::Output | Limit::Input => Ending::Never,
            Limit::Time => Ending::Eventually,
            _ if self.has_no_way_out(ran) || self.is_stuck_on_a_tower(ran) => Ending::Never,
            _ if self.could_be_endless(ran) => Ending::Unknown,
            Limit::Fuel | Limit::Memory | Limit::FileBytes | Limit::FileCount => Ending::Eventually,
        }
    }

    /// `n ** n ** n` soon has more digits than any computer can hold.
    fn is_stuck_on_a_tower(&self, ran: &CaseResult) -> bool {
        let place = ran.details.stack.last().filter(|(file, _)| ran.trapped && *file == self.program_path());
        let Some(at) = place.and_then(|(_, line)| self.index.statement_at(*line)) else { return false };
        fn exponent(expr: &Expr) -> Option<&Expr> {
            expr.as_bin_op_expr().filter(|it| it.op.is_pow()).map(|it| &*it.right)
        }
        let expressions = self.index.expressions_of(&self.index.statements[at]);
        expressions
            .iter()
            .any(|expression| exponent(expression.node).and_then(exponent).is_some_and(|top| !top.is_literal_expr()))
    }

    /// A `while` loop whose body neither leaves it nor touches its condition, and calls nothing that could.
    fn has_no_way_out(&self, ran: &CaseResult) -> bool {
        let index = self.index;
        let at = stuck_loop(index, &ran.details, &self.program_path()).and_then(|line| index.statement_at(line));
        let Some((at, repeat)) = at.and_then(|at| Some((at, index.statements[at].node.as_while_stmt()?))) else {
            return false;
        };
        let may_leave = index.statements.iter().any(|it| match it.node {
            Stmt::Break(_) | Stmt::Return(_) | Stmt::Raise(_) | Stmt::Assert(_) => {
                repeat.range().contains_range(it.node.range())
            }
            Stmt::Try(_) => true,
            _ => false,
        });
        let is_harmless = |expression: &ExprNode| match expression.node {
            Expr::Yield(_) | Expr::YieldFrom(_) | Expr::Await(_) => false,
            Expr::Call(call) => python::callee(expression.node).is_some_and(|name| {
                let is_own = index.scopes.iter().any(|scope| scope.name.rsplit('.').next() == Some(name));
                let is_known = call.func.is_attribute_expr() || is_builtin(name);
                is_known && !is_own && !["exit", "quit", "_exit", "next", "input"].contains(&name)
            }),
            _ => true,
        };
        let condition: Vec<_> = python::words(index.module.slice(&*repeat.test)).collect();
        let touches_condition = |expression: &ExprNode| {
            let stored = expression.node.as_name_expr().filter(|it| !it.ctx.is_load()).map(|it| it.id.as_str());
            stored.or(changed_in_place(expression.node)).is_some_and(|name| condition.contains(&name))
        };
        let reads_only_variables = !index.module.slice(&*repeat.test).replace("len(", "").contains(['(', '.', '[']);
        reads_only_variables
            && !may_leave
            && index
                .expressions_under(at)
                .iter()
                .all(|expression| is_harmless(expression) && !touches_condition(expression))
    }

    /// Recursion, counting, and `for` loops over what they do not change always end.
    fn could_be_endless(&self, ran: &CaseResult) -> bool {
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
        let mut changed =
            self.index.expressions_under(at).iter().filter_map(|expression| changed_in_place(expression.node));
        let grows = changed.any(|name| source.contains(&name)) && !source.contains(&"range");
        grows || source.iter().any(|it| ["count", "cycle", "repeat"].contains(it))
    }
}

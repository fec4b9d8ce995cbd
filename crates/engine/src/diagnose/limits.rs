//! Whether a case that reached one of the sandbox's limits shows a fault in the program.

use ruff_python_ast::{Expr, Stmt};
use ruff_text_size::Ranged;

use crate::runner::{CaseResult, Details};
use crate::test_run::TestRun;
use testpilot_python::standard::is_builtin;
use testpilot_python::{self as python, ExprNode, Index, changed_in_place, is_loop};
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

pub fn ending(run: &TestRun, result: &CaseResult, limit: Limit) -> Ending {
    match limit {
        _ if result.details.endless_loop.is_some() => Ending::Never,
        Limit::Stack if result.trapped || run.index().mentions(&["setrecursionlimit"]) => Ending::Unknown,
        Limit::Stack | Limit::Output | Limit::Input => Ending::Never,
        Limit::Time => Ending::Eventually,
        _ if has_no_way_out(run, result) || is_stuck_on_a_tower(run, result) => Ending::Never,
        _ if could_be_endless(run, result) => Ending::Unknown,
        Limit::Fuel | Limit::Memory | Limit::FileBytes | Limit::FileCount => Ending::Eventually,
    }
}

/// `n ** n ** n` soon has more digits than any computer can hold.
fn is_stuck_on_a_tower(run: &TestRun, result: &CaseResult) -> bool {
    let place = result.details.stack.last().filter(|(file, _)| result.trapped && *file == run.program_path());
    let Some(at) = place.and_then(|(_, line)| run.index().statement_at(*line)) else { return false };
    fn exponent(expr: &Expr) -> Option<&Expr> {
        expr.as_bin_op_expr().filter(|it| it.op.is_pow()).map(|it| &*it.right)
    }
    let expressions = run.index().expressions_of(&run.index().statements[at]);
    expressions
        .iter()
        .any(|expression| exponent(expression.node).and_then(exponent).is_some_and(|top| !top.is_literal_expr()))
}

/// A `while` loop whose body neither leaves it nor touches its condition, and calls nothing that could.
fn has_no_way_out(run: &TestRun, result: &CaseResult) -> bool {
    let index = run.index();
    let at = stuck_loop(index, &result.details, &run.program_path()).and_then(|line| index.statement_at(line));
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
fn could_be_endless(run: &TestRun, result: &CaseResult) -> bool {
    let (details, path) = (&result.details, run.program_path());
    let Some((file, last_line)) = details.stack.last() else { return false };
    let Some(line) = stuck_loop(run.index(), details, &path) else {
        let is_huge = ["**", "count(", "cycle("].iter().any(|it| run.index().module.line(*last_line).contains(it));
        let is_in_sibling = *file != path && !details.busy_lines.is_empty() && details.counting_loops.is_empty();
        return is_in_sibling || result.trapped && details.limit == Some(Limit::Fuel) && *file == path && is_huge;
    };
    let Some(at) = run.index().statement_at(line) else { return true };
    let Some(repeat) = run.index().statements[at].node.as_for_stmt() else {
        return !details.counting_loops.contains(&(path, line));
    };
    let source: Vec<_> = python::words(run.index().module.slice(&*repeat.iter)).collect();
    let mut changed =
        run.index().expressions_under(at).iter().filter_map(|expression| changed_in_place(expression.node));
    let grows = changed.any(|name| source.contains(&name)) && !source.contains(&"range");
    grows || source.iter().any(|it| ["count", "cycle", "repeat"].contains(it))
}

/// The line of the loop that keeps the program where it stopped: the outermost one that was still turning.
pub fn stuck_loop(index: &Index, details: &Details, path: &str) -> Option<u32> {
    let around = |line: u32| {
        index
            .statement_at(line)
            .into_iter()
            .flat_map(|at| index.ancestors(at))
            .filter(|at| is_loop(index.statements[*at].node))
    };
    let lines = |places: &[(String, u32)]| {
        places.iter().filter(|(file, _)| file == path).map(|(_, line)| *line).collect::<Vec<_>>()
    };
    let busy: Vec<_> = lines(&details.busy_lines).into_iter().filter_map(|line| around(line).next()).collect();
    let on_stack: Vec<_> =
        lines(&details.stack).into_iter().flat_map(|line| around(line).collect::<Vec<_>>().into_iter().rev()).collect();
    let is_while = |at: &&usize| index.statements[**at].node.is_while_stmt();
    let found = on_stack
        .iter()
        .filter(is_while)
        .find(|at| busy.contains(at))
        .or(on_stack.iter().find(is_while).filter(|_| busy.is_empty()));
    let found = found.or(on_stack.iter().find(|at| busy.contains(at))).or(on_stack.last());
    found.map(|at| index.module.line_of(ruff_text_size::Ranged::start(index.statements[*at].node)))
}

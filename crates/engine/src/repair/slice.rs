//! The statements that a wrong value came from: a backward slice of one run, by the names that they set and read.

use std::collections::{BTreeMap, HashSet};

use ruff_python_ast::Stmt;
use ruff_text_size::Ranged;
use testpilot_edits::Visit;
use testpilot_python::{ExprNode, Index, blocks, callee, changed_in_place, leaves_block, name_of};

/// For the first line of each statement in the slice, how many others are nearer to the last visit.
pub fn backward_slice(index: &Index, visits: &[Visit]) -> BTreeMap<u32, usize> {
    let mut slice = Slice { index, ranks: BTreeMap::new(), live: HashSet::new(), functions: HashSet::new() };
    for (back, visit) in visits.iter().rev().enumerate() {
        let Some(at) = index.statement_at(visit.line) else { continue };
        let statement = &index.statements[at];
        let sets_live = |it: &ExprNode| set_name(it).is_some_and(|name| slice.live.contains(name));
        let function = index.scopes[statement.scope].function.map(|it| it.name.as_str());
        let gives_live = statement.node.is_return_stmt() && function.is_some_and(|name| slice.live.contains(name));
        let calls_into_slice = index
            .expressions_of(statement)
            .iter()
            .any(|it| callee(it.node).is_some_and(|name| slice.functions.contains(name)));
        // A branch or a loop matters also for what it did not do.
        let inner: Vec<usize> = match statement.node {
            node if node.is_function_def_stmt() || node.is_class_def_stmt() || blocks(node).is_empty() => Vec::new(),
            _ if slice.ranks.contains_key(&visit.line) && back > 0 && !statement.node.is_if_stmt() => Vec::new(),
            _ => index.expressions_under(at).iter().filter(|it| sets_live(it)).map(|it| it.statement).collect(),
        };
        let jumps_in_slice = leaves_block(statement.node) && index.loops_around(at).any(|at| slice.has(at));
        if back == 0
            || gives_live
            || calls_into_slice
            || jumps_in_slice
            || index.expressions_of(statement).iter().any(sets_live)
        {
            for name in replaced_names(statement.node).into_iter().filter(|_| statement.scope == 0) {
                slice.live.remove(name);
            }
            slice.add(at);
        }
        for at in inner {
            slice.add(at);
        }
        // What was printed before the first wrong line was right, so it needs no explaining.
        if back > 0
            && statement.scope == 0
            && !visit.printed.is_empty()
            && let Some(name) = printed_name(statement.node)
        {
            slice.live.remove(name);
        }
    }
    slice.ranks
}

/// The variables that keep nothing of their earlier values.
fn replaced_names(statement: &Stmt) -> Vec<&str> {
    match statement {
        Stmt::Assign(it) => Vec::from_iter(name_of(&it.targets[0])),
        Stmt::For(it) => Vec::from_iter(name_of(&it.target)),
        _ => Vec::new(),
    }
}

fn printed_name(statement: &Stmt) -> Option<&str> {
    let call = &statement.as_expr_stmt()?.value;
    name_of(call.as_call_expr().filter(|_| callee(call) == Some("print"))?.arguments.args.last()?)
}

fn set_name<'a>(expression: &ExprNode<'a>) -> Option<&'a str> {
    let stored = expression.node.as_name_expr().filter(|it| it.ctx.is_store()).map(|it| it.id.as_str());
    stored.or(changed_in_place(expression.node))
}

struct Slice<'a> {
    index: &'a Index<'a>,
    ranks: BTreeMap<u32, usize>,
    /// The variables and functions whose values the slice reads.
    live: HashSet<&'a str>,
    /// Those that hold a statement of the slice.
    functions: HashSet<&'a str>,
}

impl Slice<'_> {
    fn line(&self, at: usize) -> u32 {
        self.index.module.line_of(self.index.statements[at].node.start())
    }

    fn has(&self, at: usize) -> bool {
        self.ranks.contains_key(&self.line(at))
    }

    /// With the branches and loops around it.
    fn add(&mut self, at: usize) {
        let index = self.index;
        let scope = index.statements[at].scope;
        self.functions.extend(index.scopes[scope].function.map(|it| it.name.as_str()));
        for at in index.ancestors(at).take_while(|at| index.statements[*at].scope == scope) {
            let (line, rank, statement) = (self.line(at), self.ranks.len(), &index.statements[at]);
            self.ranks.entry(line).or_insert(rank);
            for expression in index.expressions_of(statement) {
                let read =
                    expression.node.as_name_expr().filter(|it| it.ctx.is_load() || statement.node.is_aug_assign_stmt());
                self.live.extend(read.map(|it| it.id.as_str()).or(callee(expression.node)));
            }
        }
    }
}

//! The statements and branches of one text, and which of them a run reached.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use ruff_python_ast::{Expr, Stmt};
use ruff_text_size::{Ranged, TextRange, TextSize};

use crate::runner::BranchTrace;
use testpilot_python::{Index, Module, Statement, blocks, is_docstring, is_main_guard, leaves_block};
use testpilot_report::{Message, Share, Shares, msg};

pub struct Map<'a> {
    index: &'a Index<'a>,
    /// In the order of the text, one for each line that has any.
    steps: Vec<Step>,
    forks: Vec<Fork>,
}

/// A statement, or the head of one that has a block.
struct Step {
    lines: RangeInclusive<u32>,
    scope: usize,
}

struct Fork {
    head: TextRange,
    body: TextRange,
    scope: usize,
    kind: ForkKind,
}

#[derive(Clone, Copy)]
enum ForkKind {
    Condition,
    Loop,
    Pattern,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Arm {
    fork: usize,
    enters_body: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Reach {
    pub lines: BTreeSet<u32>,
    pub arms: BTreeSet<Arm>,
}

impl<'a> Map<'a> {
    pub fn new(index: &'a Index<'a>) -> Self {
        let mut map = Self { index, steps: Vec::new(), forks: Vec::new() };
        let mut dead_until = TextSize::default();
        for statement in &index.statements {
            // Python compiles nothing that follows a `return` in its block.
            if statement.node.start() < dead_until {
                continue;
            }
            map.add(statement);
            if leaves_block(statement.node) {
                dead_until = statement.block.last().map_or(dead_until, Ranged::end);
            }
        }
        map.steps.sort_by_key(|step| *step.lines.start());
        map.steps.dedup_by_key(|step| *step.lines.start());
        map.forks.sort_by_key(|fork| fork.head.start());
        map
    }

    fn add(&mut self, &Statement { node, scope, .. }: &Statement) {
        let in_function = self.index.scopes[scope].function.is_some();
        match node {
            Stmt::Global(_) | Stmt::Nonlocal(_) => {}
            Stmt::AnnAssign(it) if it.value.is_none() && in_function => {}
            _ if is_docstring(node) => {}
            Stmt::If(it) => {
                self.add_condition(it.start(), &it.test, &it.body, scope);
                for clause in &it.elif_else_clauses {
                    clause.test.iter().for_each(|test| self.add_condition(clause.start(), test, &clause.body, scope));
                }
            }
            Stmt::While(it) => self.add_condition(it.start(), &it.test, &it.body, scope),
            Stmt::For(it) => self.add_fork(TextRange::new(it.start(), it.iter.end()), &it.body, scope, ForkKind::Loop),
            Stmt::Match(it) => {
                self.add_step(TextRange::new(it.start(), it.subject.end()), scope);
                for case in &it.cases {
                    let head =
                        TextRange::new(case.start(), case.guard.as_ref().map_or(case.pattern.end(), |it| it.end()));
                    if case.guard.is_none() && case.pattern.is_irrefutable() {
                        self.add_step(head, scope);
                    } else {
                        self.add_fork(head, &case.body, scope, ForkKind::Pattern);
                    }
                }
            }
            Stmt::Try(it) => {
                let heads = [it.start()].into_iter().chain(it.handlers.iter().map(Ranged::start));
                heads.for_each(|start| self.add_step(TextRange::empty(start), scope));
            }
            Stmt::FunctionDef(it) => {
                it.decorator_list.iter().for_each(|decorator| self.add_step(decorator.range(), scope));
                self.add_step(it.name.range(), scope);
            }
            Stmt::ClassDef(it) => {
                it.decorator_list.iter().for_each(|decorator| self.add_step(decorator.range(), scope));
                self.add_step(it.name.range(), scope);
            }
            _ if blocks(node).is_empty() => self.add_step(node.range(), scope),
            _ => self.add_step(TextRange::empty(node.start()), scope),
        }
    }

    fn add_step(&mut self, range: TextRange, scope: usize) {
        self.steps.push(Step { lines: self.index.module.lines_of(range), scope });
    }

    /// `while True` is no choice.
    fn add_condition(&mut self, start: TextSize, test: &Expr, body: &[Stmt], scope: usize) {
        let head = TextRange::new(start, test.end());
        if test.is_literal_expr() {
            self.add_step(head, scope)
        } else {
            self.add_fork(head, body, scope, ForkKind::Condition)
        }
    }

    fn add_fork(&mut self, head: TextRange, body: &[Stmt], scope: usize, kind: ForkKind) {
        self.add_step(head, scope);
        let body = body.iter().map(Ranged::range).reduce(TextRange::cover).unwrap_or_default();
        self.forks.push(Fork { head, body, scope, kind });
    }

    /// The branch that a trace took. None for one that only leads to another part of the same condition.
    pub fn arm(&self, trace: &BranchTrace) -> Option<Arm> {
        let mut offsets = trace.iter().map(|spot| offset(self.index.module, *spot));
        let start = offsets.next()??;
        let position = self.forks.partition_point(|fork| fork.head.start() <= start).checked_sub(1)?;
        let Fork { head, body, .. } = &self.forks[position];
        let outside = offsets.find(|at| !at.is_some_and(|at| head.contains(at))).filter(|_| head.contains(start))?;
        Some(Arm { fork: position, enters_body: outside.is_some_and(|at| body.contains(at)) })
    }

    pub fn reach<'t>(
        &self,
        lines: impl IntoIterator<Item = u32>,
        traces: impl IntoIterator<Item = &'t BranchTrace>,
    ) -> Reach {
        Reach { lines: lines.into_iter().collect(), arms: traces.into_iter().filter_map(|it| self.arm(it)).collect() }
    }

    /// The loader leaves out `if __name__ == "__main__"`, where an import would find it false.
    pub fn pass_main_guard(&self, reach: &mut Reach) {
        let module = self.index.module;
        for guard in module.body().iter().filter(|it| is_main_guard(module, it)) {
            reach.lines.insert(module.line_of(guard.start()));
            let fork = self.forks.iter().position(|fork| fork.head.start() == guard.start());
            reach.arms.extend(fork.map(|fork| Arm { fork, enters_body: false }));
        }
    }

    /// The first line of each statement in a function, or with None in the file, and whether it was reached.
    pub fn lines(&self, function: Option<&str>, reach: &Reach) -> Vec<(u32, bool)> {
        let own = self.steps.iter().filter(|step| self.is_in(function, step.scope));
        own.map(|step| (*step.lines.start(), reach.lines.range(step.lines.clone()).next().is_some())).collect()
    }

    pub fn arms(&self, function: Option<&str>) -> Vec<Arm> {
        let own = (0..self.forks.len()).filter(|at| self.is_in(function, self.forks[*at].scope));
        own.flat_map(|fork| [true, false].map(|enters_body| Arm { fork, enters_body })).collect()
    }

    pub fn shares(&self, function: Option<&str>, reach: &Reach) -> Shares {
        Shares {
            lines: Share::of(self.lines(function, reach).into_iter().map(|(_, is_reached)| is_reached)),
            branches: Share::of(self.arms(function).iter().map(|arm| reach.arms.contains(arm))),
        }
    }

    /// The line of an arm, and what to say when no case takes it.
    pub fn describe(&self, arm: Arm) -> (u32, Message) {
        let fork = &self.forks[arm.fork];
        let message = match (fork.kind, arm.enters_body) {
            (ForkKind::Condition, false) => msg!("branch-never-false"),
            (ForkKind::Condition, true) => msg!("branch-never-true"),
            (ForkKind::Loop, false) => msg!("branch-loop-never-ended"),
            (ForkKind::Loop, true) => msg!("branch-loop-never-ran"),
            (ForkKind::Pattern, false) => msg!("branch-always-matched"),
            (ForkKind::Pattern, true) => msg!("branch-never-matched"),
        };
        (self.index.module.line_of(fork.head.start()), message)
    }

    fn is_in(&self, function: Option<&str>, scope: usize) -> bool {
        function.is_none() || self.index.function_name(scope) == function
    }
}

impl Reach {
    pub fn add(&mut self, other: &Self) {
        self.lines.extend(&other.lines);
        self.arms.extend(&other.arms);
    }
}

/// Line 0 stands for a return.
fn offset(module: &Module, (line, column): (u32, u32)) -> Option<TextSize> {
    module.line_range(line).start().checked_add(column.into()).filter(|_| line > 0)
}

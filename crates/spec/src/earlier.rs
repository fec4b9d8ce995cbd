//! The statements that come before an example, and which of them it needs.

use std::collections::HashMap;
use std::sync::Arc;

use ruff_python_ast::{Expr, Stmt};
use testpilot_python::{self as python, ExprNode, Index, Module};

use crate::code;
use crate::limits::MAX_EARLIER_STATEMENTS;

/// The code of a step that stands for some that are not shown.
pub const ELISION: &str = "...";

#[derive(Debug, PartialEq)]
pub struct EarlierStatement {
    pub code: String,
    /// The names that it sets.
    pub binds: Vec<String>,
    pub is_expression: bool,
    /// It is an example too, with a result of its own.
    pub is_example: bool,
    /// Prose ends a block of statements.
    pub block: usize,
    /// The names whose earlier values matter to it.
    uses: Vec<String>,
    /// Nothing can change what it sets.
    is_constant: bool,
}

impl EarlierStatement {
    pub(crate) fn new(module: &Module) -> Self {
        Self::in_block(module, 0)
    }

    pub(crate) fn elision(block: usize) -> Arc<Self> {
        Arc::new(Self::in_block(&Module::new(ELISION), block))
    }

    /// What is printed or asserted is only worked out. None if that leaves nothing to do.
    pub(crate) fn without_output(module: &Module, block: usize) -> Option<Self> {
        let inner = match module.body() {
            [Stmt::Assert(it)] => Some(&*it.test),
            [Stmt::Expr(it)] if let Some([only]) = python::call_of(&it.value, "print") => Some(only),
            _ => None,
        };
        let inner = inner.filter(|it| !it.is_starred_expr()).and_then(|it| code::parse(module.slice(it)));
        let module = inner.as_ref().unwrap_or(module);
        let index = Index::new(module);
        let step = Self::indexed(module, &index, block);
        let calls = |it: &ExprNode| it.node.is_call_expr() && python::callee(it.node) != Some("print");
        (index.is_step() && (!step.is_expression || index.expressions.iter().any(calls))).then_some(step)
    }

    pub(crate) fn in_block(module: &Module, block: usize) -> Self {
        Self::indexed(module, &Index::new(module), block)
    }

    fn indexed(module: &Module, index: &Index, block: usize) -> Self {
        let mut binds: Vec<_> = index.scopes[0].bound.iter().map(ToString::to_string).collect();
        binds.sort();
        let is_replaced = matches!(module.body(), [Stmt::Assign(_) | Stmt::AnnAssign(_)]);
        let names = index.expressions.iter().filter_map(|it| it.node.as_name_expr());
        let loops = module.body().iter().filter_map(Stmt::as_for_stmt);
        let counters: Vec<_> = loops.flat_map(|it| python::target_names(&it.target)).collect();
        let used = names.filter(|it| (it.ctx.is_load() || !is_replaced) && !counters.contains(&it.id.as_str()));
        let uses = used.map(|it| it.id.to_string()).collect();
        let is_constant = match module.body() {
            [Stmt::Assign(it)] => it.value.is_literal_expr() && it.targets.iter().all(Expr::is_name_expr),
            body => matches!(body, [Stmt::ImportFrom(_)]),
        };
        Self {
            code: module.text.trim_end().to_owned(),
            is_expression: matches!(module.body(), [Stmt::Expr(_)]),
            is_example: false,
            block,
            binds,
            uses,
            is_constant,
        }
    }
}

/// The earlier steps that set what `code` uses, or may change it. Once `team.add(al)` has run, `team.train()` may
/// change `al`.
pub fn steps_needed_by<'a>(code: &str, earlier: &'a [Arc<EarlierStatement>]) -> Vec<&'a EarlierStatement> {
    let mut set_by: HashMap<&str, usize> = HashMap::new();
    let mut needs: Vec<Vec<usize>> = vec![Vec::new(); earlier.len()];
    for (at, step) in earlier.iter().enumerate() {
        for source in step.uses.iter().filter_map(|name| set_by.get(name.as_str()).copied()) {
            needs[at].push(source);
            needs[source].extend((!earlier[source].is_constant).then_some(at));
        }
        set_by.extend(step.binds.iter().map(|name| (name.as_str(), at)));
    }
    let mut open: Vec<_> = python::words(code).filter_map(|word| set_by.get(word).copied()).collect();
    let mut is_needed = vec![false; earlier.len()];
    while let Some(at) = open.pop() {
        is_needed[at] = true;
        open.append(&mut needs[at]);
    }
    earlier.iter().zip(is_needed).filter(|(_, is_needed)| *is_needed).map(|(step, _)| &**step).collect()
}

/// The code, after the earlier steps that it needs.
pub fn with_needed_steps(code: &str, earlier: &[Arc<EarlierStatement>]) -> String {
    steps_needed_by(code, earlier).iter().flat_map(|step| [step.code.as_str(), "\n"]).chain([code]).collect()
}

/// The steps that an example keeps, after an elision if there are more.
pub fn last_steps(steps: &[Arc<EarlierStatement>]) -> Vec<Arc<EarlierStatement>> {
    let (dropped, kept) = steps.split_at(steps.len().saturating_sub(MAX_EARLIER_STATEMENTS));
    let elision = dropped.last().map(|step| EarlierStatement::elision(step.block));
    elision.into_iter().chain(kept.iter().cloned()).collect()
}

/// Whether an example in `block` goes on with what a call in an earlier block left.
pub fn resumes(steps: &[&EarlierStatement], block: usize) -> bool {
    steps.iter().any(|step| step.block != block && step.code.contains('('))
}

#[test]
fn a_step_is_needed_if_it_sets_or_may_change_what_is_used() {
    for (steps, code, needed) in [
        ("a = []|b = []|add(a, 1)|add(b, 2)", "f(a)", "a = []|add(a, 1)"),
        ("a = []|add(a, 1)|a = [2]", "f(a)", "a = [2]"),
        ("a = [1]|a = a + [2]|a += [3]|del a[0]", "f(a)", "a = [1]|a = a + [2]|a += [3]|del a[0]"),
        ("a = []|b = a|b.append(1)", "f(a)", "a = []|b = a|b.append(1)"),
        ("al = P()|t = T()|t.add(al)|t.train()", "al.skill()", "al = P()|t = T()|t.add(al)|t.train()"),
        (
            "a = []|for i in 'x': a.append(i)|b = []|for i in 'y': b.append(i)",
            "f(b)",
            "b = []|for i in 'y': b.append(i)",
        ),
        ("n = 3|g(n)", "f(n)", "n = 3"),
        ("from m import P|a = P()|b = P()", "b.f()", "from m import P|b = P()"),
        ("a = []", "f(1)", ""),
    ] {
        let earlier: Vec<_> = steps.split('|').map(|it| Arc::new(EarlierStatement::new(&Module::new(it)))).collect();
        let found: Vec<_> = steps_needed_by(code, &earlier).iter().map(|step| step.code.as_str()).collect();
        assert_eq!(found.join("|"), needed, "{steps}");
    }
}

//! The lines that some cases ran, with the values that their variables had.

use std::collections::{BTreeMap, BTreeSet};

use ruff_python_ast::{Expr, Stmt};
use ruff_text_size::Ranged;
use testpilot_python::{Index, Value, name_of};

use crate::context::{EditContext, ExpectedError};
use crate::statements::for_each_statement;

/// By a name such as `total` or `self.count`. One that is missing is not known.
pub type Values = BTreeMap<String, Value>;

#[derive(Default)]
pub struct Recording {
    pub cases: Vec<RecordedCase>,
}

pub struct RecordedCase {
    pub passes: bool,
    pub wanted: Wanted,
    pub visits: Vec<Visit>,
    /// Otherwise it went on after the last visit.
    pub is_complete: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Wanted {
    Value(Value),
    Error(ExpectedError),
    Unknown,
}

/// One start of a statement, or of an `elif`.
#[derive(Default)]
pub struct Visit {
    /// As [`head_line`] gives it.
    pub line: u32,
    /// The visits of one call of a function share this number.
    pub call: u32,
    pub values: Option<Values>,
    pub printed: String,
    pub returned: Option<Value>,
    /// What a failing case shows that this `return` or `print` should give.
    pub wanted: Option<Value>,
}

impl RecordedCase {
    pub fn visits_to(&self, line: u32) -> impl Iterator<Item = &Visit> {
        self.visits.iter().filter(move |visit| visit.line == line)
    }
}

/// The first line of the statement or the `elif` that a line belongs to.
pub fn head_line(index: &Index, line: u32) -> u32 {
    let Some(at) = index.statement_at(line) else { return line };
    let module = index.module;
    let own = index.expressions_of(&index.statements[at]).iter().filter(|it| it.parent.is_none());
    let last_line = own.map(|it| module.line_of(it.node.end())).max().unwrap_or(0);
    match index.statements[at].node {
        Stmt::If(chain) => {
            let starts = chain.elif_else_clauses.iter().map(|clause| module.line_of(clause.start()));
            starts.take_while(|start| *start <= line).last().unwrap_or(module.line_of(chain.start()))
        }
        statement if line <= last_line || testpilot_python::blocks(statement).is_empty() => {
            module.line_of(statement.start())
        }
        _ => line,
    }
}

/// The expressions that a statement works out before it acts, each with the line of its visits.
pub fn operands<'a>(index: &Index, statement: &'a Stmt) -> Vec<(u32, &'a Expr)> {
    let line = index.module.line_of(statement.start());
    match statement {
        Stmt::Assign(it) => vec![(line, &it.value)],
        Stmt::AugAssign(it) => vec![(line, &it.value)],
        Stmt::Return(it) => Vec::from_iter(it.value.as_deref().map(|value| (line, value))),
        Stmt::While(it) => vec![(line, &it.test)],
        Stmt::If(it) => {
            let later = it
                .elif_else_clauses
                .iter()
                .filter_map(|clause| Some((index.module.line_of(clause.start()), clause.test.as_ref()?)));
            [(line, &*it.test)].into_iter().chain(later).collect()
        }
        Stmt::Expr(it) => match &*it.value {
            Expr::Call(call) if name_of(&call.func) != Some("print") => {
                call.arguments.args.iter().map(|argument| (line, argument)).collect()
            }
            other => vec![(line, other)],
        },
        _ => Vec::new(),
    }
}

/// For each line of the statements to which `suspicion` gives a cost, the variables that an edit there could read.
pub fn names_to_record(index: &Index, suspicion: &dyn Fn(usize) -> Option<i32>) -> BTreeMap<u32, Vec<String>> {
    const MAX_FIELDS: usize = 8;
    let mut by_line = BTreeMap::new();
    for_each_statement(index, &EditContext::default(), suspicion, &mut |editor| {
        let own = index.expressions_of(editor.statement());
        let mut names: BTreeSet<_> = editor.variables(&[]).into_iter().collect();
        names.extend(own.iter().filter(|it| editor.is_variable(it)).map(|it| editor.text(it.node)));
        let attributes = index.expressions_in(editor.scope).iter().filter_map(|it| it.node.as_attribute_expr());
        let fields: BTreeSet<_> =
            attributes.filter(|it| name_of(&it.value) == Some("self")).map(|it| editor.text(it)).collect();
        names.extend(fields.into_iter().take(MAX_FIELDS));
        let lines = own.iter().filter(|it| it.parent.is_none()).flat_map(|it| index.module.lines_of(it.node).take(10));
        for line in lines.chain([index.module.line_of(editor.statement().node.start())]) {
            by_line.insert(line, names.iter().map(ToString::to_string).collect());
        }
    });
    by_line
}

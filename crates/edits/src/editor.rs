//! The tools with which a rule reads the code and proposes edits.

use std::cell::RefCell;
use std::collections::HashSet;

use ruff_python_ast::{Expr, ExprName, OperatorPrecedence, Stmt};
use ruff_text_size::{Ranged, TextRange, TextSize};
use testpilot_python::{self as python, ExprNode, Index, Statement, Type, Types, name_of};

use crate::context::EditContext;
use crate::edit::{Edit, EditRule};
use crate::precedence::{binds_too_loosely, precedence};
use crate::table::{CERTAIN, PUTS_A_VARIABLE_TO_USE, Rarity};
use crate::usage::unread_variables;

const MAX_VARIABLES: usize = 12;

pub struct Editor<'a> {
    pub index: &'a Index<'a>,
    pub context: &'a EditContext,
    pub types: Types<'a>,
    pub scope: usize,
    /// The statement being edited, by its place in the index.
    pub at: usize,
    /// Variables that are set and never read. A repair that puts one to use is likely what was meant.
    pub unused: HashSet<&'a str>,
    /// Those of the statement at this place, which every rule asks for.
    variables: RefCell<Option<(usize, Vec<&'a str>)>>,
    pub edits: Vec<Edit>,
}

impl<'a> Editor<'a> {
    pub fn new(index: &'a Index<'a>, context: &'a EditContext, scope: usize) -> Self {
        let types = Types::new(index, scope, &|name| context.arguments.get(name).cloned().unwrap_or_default());
        let unused = unread_variables(index, scope);
        Self { index, context, types, scope, at: 0, unused, variables: RefCell::default(), edits: Vec::new() }
    }

    pub fn text(&self, node: impl Ranged) -> &'a str {
        self.index.module.slice(node)
    }

    pub fn statement(&self) -> &'a Statement<'a> {
        &self.index.statements[self.at]
    }

    /// Whether the statement is the first of a function, its docstring aside.
    pub fn opens_function(&self) -> bool {
        let statement = self.statement();
        statement.parent.is_some_and(|at| self.index.statements[at].node.is_function_def_stmt())
            && statement.block[..statement.position].iter().all(python::is_docstring)
    }

    /// Set and never read, and not merely because a loop or a line of input needs a name.
    fn is_waiting(&self, name: &str) -> bool {
        let is_by_the_way = |store: &ExprNode| {
            let statement = &self.index.statements[store.statement];
            let is_unpacked =
                store.parent.is_some() && statement.node.as_assign_stmt().is_some_and(|it| !it.value.is_tuple_expr());
            let is_counter =
                statement.node.as_for_stmt().is_some_and(|it| python::call_of(&it.iter, "range").is_some());
            is_unpacked || is_counter || self.text(statement.node).contains("input()")
        };
        self.unused.contains(name)
            && !self
                .index
                .expressions_in(self.scope)
                .iter()
                .find(|it| name_of(it.node) == Some(name))
                .is_some_and(is_by_the_way)
    }

    pub fn is_in_loop(&self) -> bool {
        self.index.loops_around(self.at).next().is_some()
    }

    pub fn type_of(&self, expr: &Expr) -> Type {
        self.types.of(expr)
    }

    /// The expression's text, in brackets if it binds more loosely than `needed`.
    pub fn operand(&self, expr: &Expr, needed: OperatorPrecedence) -> String {
        if precedence(expr) < needed { format!("({})", self.text(expr)) } else { self.text(expr).to_owned() }
    }

    /// The expression's text, in brackets unless it binds more tightly than `operator`.
    pub fn tighter_operand(&self, expr: &Expr, operator: OperatorPrecedence) -> String {
        if precedence(expr) <= operator { format!("({})", self.text(expr)) } else { self.text(expr).to_owned() }
    }

    /// The expression's text as one argument or item: in brackets only if it is a bare tuple or generator.
    pub fn argument(&self, expr: &Expr) -> String {
        self.tighter_operand(expr, OperatorPrecedence::None)
    }

    /// The expression's text, ready for `.name` or `[…]` after it.
    pub fn receiver(&self, expr: &Expr) -> String {
        self.operand(expr, OperatorPrecedence::CallAttribute)
    }

    /// Shows the edit that `rule` has just added on another line than the one that it changes.
    pub fn report_last_edit_at(&mut self, rule: &EditRule, offset: TextSize) {
        if let Some(edit) = self.edits.last_mut()
            && edit.rule == rule
        {
            edit.line = self.index.module.line_of(offset);
        }
    }

    pub fn add(
        &mut self,
        rule: &'static EditRule,
        rarity: Rarity,
        splices: Vec<(TextRange, String)>,
        old: &str,
        new: &str,
    ) {
        let Some((first, _)) = splices.first() else { return };
        let brought_in: Vec<_> = splices
            .iter()
            .flat_map(|(range, text)| {
                let before = self.text(range);
                python::words(text).filter(move |word| !python::words(before).any(|it| it == *word))
            })
            .collect();
        let is_banned =
            |word: &str| self.context.forbidden.contains(word) && !self.index.scopes[self.scope].bound.contains(word);
        if brought_in.iter().copied().any(is_banned) || splices.iter().all(|(range, text)| self.text(range) == text) {
            return;
        }
        let uses_unused = brought_in.iter().any(|word| self.is_waiting(word));
        let cost = rule.cost + rarity.0 + if uses_unused { PUTS_A_VARIABLE_TO_USE } else { 0 };
        // A removal takes the newline before its lines, which belongs to the line above.
        let line = self.index.module.line_of(first.start()) + u32::from(self.text(first).starts_with('\n'));
        let is_certain = rarity == CERTAIN;
        self.edits.push(Edit { rule, cost, is_certain, splices, line, old: old.to_owned(), new: new.to_owned() });
    }

    /// Replaces a token or a stretch of text.
    pub fn swap(&mut self, rule: &'static EditRule, rarity: Rarity, node: impl Ranged, new: &str) {
        self.add(rule, rarity, vec![(node.range(), new.to_owned())], self.text(node.range()), new);
    }

    /// Replaces an expression, with brackets if its place needs them.
    pub fn replace(&mut self, rule: &'static EditRule, rarity: Rarity, expression: &ExprNode, new: &str) {
        let Some(parsed) = python::parse_expression(new) else { return };
        // Before Python 3.12, an f-string cannot hold its own kind of quote.
        if expression.in_f_string
            && new.matches(['"', '\'']).count() > self.text(expression.node).matches(['"', '\'']).count()
        {
            return;
        }
        let source = &self.index.module.text;
        let bracketed = source[..expression.node.start().into()].trim_end().ends_with('(')
            && source[expression.node.end().into()..].trim_start().starts_with(')');
        let needs_brackets =
            !bracketed && parsed.expr().start() == TextSize::new(0) && binds_too_loosely(parsed.expr(), expression);
        let placed = if needs_brackets { format!("({new})") } else { new.to_owned() };
        // Brackets that only the old expression needed go with it.
        let (range, one) = (expression.node.range(), TextSize::new(1));
        let is_enclosed =
            source[..range.start().into()].ends_with('(') && source[range.end().into()..].starts_with(')');
        let sheds_brackets = is_enclosed
            && expression.parent.is_some_and(Expr::is_bin_op_expr)
            && binds_too_loosely(expression.node, expression)
            && !binds_too_loosely(parsed.expr(), expression)
            && !source[..(range.start() - one).into()].ends_with(char::is_alphanumeric)
            && !new.contains('\n');
        let range = if sheds_brackets { TextRange::new(range.start() - one, range.end() + one) } else { range };
        self.add(rule, rarity, vec![(range, placed)], self.text(expression.node), new);
    }

    /// Lines of code at a statement's indentation. A tab in `code` is one level deeper.
    pub fn laid_out(&self, indent: &str, code: &str) -> String {
        let step = self.indent_step();
        code.lines().map(|line| format!("{indent}{}", line.replace('\t', step))).collect::<Vec<_>>().join("\n")
    }

    pub fn indent_step(&self) -> &'a str {
        let module = self.index.module;
        let inner = self.index.ancestors(self.at).chain(self.at..self.index.statements.len()).find_map(|at| {
            let statement = &self.index.statements[at];
            let outer = module.indent_of(self.index.statements[statement.parent?].node);
            module.indent_of(statement.node).strip_prefix(outer).filter(|step| !step.is_empty())
        });
        inner.unwrap_or("    ")
    }

    pub fn before(&self, statement: &Stmt, code: &str) -> (TextRange, String) {
        let module = self.index.module;
        (
            TextRange::empty(module.whole_lines(statement).start()),
            self.laid_out(module.indent_of(statement), code) + "\n",
        )
    }

    pub fn after(&self, statement: &Stmt, code: &str) -> (TextRange, String) {
        let module = self.index.module;
        (
            TextRange::empty(module.whole_lines(statement).end()),
            format!("\n{}", self.laid_out(module.indent_of(statement), code)),
        )
    }

    /// Removes the statement's lines, or leaves `pass` if its block would be empty.
    pub fn removal(&self, statement: &Statement) -> (TextRange, String) {
        let lines = self.index.module.whole_lines(statement.node);
        match lines.start().checked_sub(TextSize::new(1)) {
            Some(newline) if statement.block.len() > 1 => (TextRange::new(newline, lines.end()), String::new()),
            _ => (statement.node.range(), "pass".into()),
        }
    }

    /// The statement's lines, comments and all, at another indentation.
    pub fn reindented(&self, statement: &Stmt, indent: &str) -> String {
        let module = self.index.module;
        let old = module.indent_of(statement);
        let shift = |line: &str| {
            line.strip_prefix(old)
                .filter(|rest| !rest.trim().is_empty())
                .map_or(line.to_owned(), |rest| format!("{indent}{rest}"))
        };
        self.text(module.whole_lines(statement)).split('\n').map(shift).collect::<Vec<_>>().join("\n")
    }

    /// The variables that could have a value here, the nearest ones first.
    pub fn variables<'n>(&self, inner: &[&'n str]) -> Vec<&'n str>
    where
        'a: 'n,
    {
        let mut known = self.variables.borrow_mut();
        known.take_if(|(at, _)| *at != self.at);
        let (_, outer) = known.get_or_insert_with(|| (self.at, self.variables_of_statement()));
        let outer = outer.iter().filter(|name| !inner.contains(name));
        inner.iter().filter(|name| **name != "_").chain(outer).copied().take(MAX_VARIABLES).collect()
    }

    fn variables_of_statement(&self) -> Vec<&'a str> {
        let index = self.index;
        let outermost_loop = index.loops_around(self.at).last();
        let horizon = outermost_loop.map_or(self.statement().node.start(), |at| index.statements[at].node.end());
        let own = &index.scopes[self.scope];
        let stores = index
            .expressions_in(self.scope)
            .iter()
            .filter(|expression| expression.node.start() < horizon && index.scope_of(expression) == self.scope);
        let mut stores: Vec<_> = stores
            .filter_map(|expression| {
                expression.node.as_name_expr().filter(|it| it.ctx.is_store() && own.variables.contains(&it.id.as_str()))
            })
            .collect();
        // A loop's variable lasts after its loop, but nobody means to use it there.
        let is_left_over = |name: &ExprName| {
            let repeat = index
                .statement_at(index.module.line_of(name.start()))
                .and_then(|at| index.statements[at].node.as_for_stmt());
            repeat.is_some_and(|it| {
                it.target.range().contains_range(name.range()) && !it.range().contains(self.statement().node.start())
            })
        };
        stores.retain(|name| !is_left_over(name));
        stores.sort_by_key(|name| u32::from(name.start()).abs_diff(self.statement().node.start().into()));
        let outer = index.visible_scopes(self.scope).skip(1).flat_map(|at| {
            let is_used = move |name: &&str| {
                at != 0
                    || !name.contains(char::is_lowercase)
                    || index.expressions_in(self.scope).iter().any(|it| name_of(it.node) == Some(name))
            };
            index.scopes[at].variables.iter().copied().take(100).filter(is_used)
        });
        let all = own.parameters.iter().copied().chain(stores.iter().map(|name| name.id.as_str())).chain(outer);
        let mut seen = HashSet::from(["_", "self", "cls"]);
        all.filter(|name| seen.insert(name)).take(MAX_VARIABLES).collect()
    }

    pub fn variables_where<'n>(&self, inner: &[&'n str], wanted: impl Fn(&Type) -> bool) -> Vec<&'n str>
    where
        'a: 'n,
    {
        self.variables(inner).into_iter().filter(|name| wanted(&self.types.of_name(name))).collect()
    }

    pub fn is_variable(&self, expression: &ExprNode) -> bool {
        name_of(expression.node).is_some_and(|name| {
            expression.inner_variables.contains(&name)
                || self
                    .index
                    .scope_binding(expression, name)
                    .is_some_and(|at| self.index.scopes[at].variables.contains(&name))
        })
    }

    /// Whether the expression decides an `if`, a `while` or a filter, alone or as part of `and` or `or`.
    pub fn is_condition(&self, expression: &ExprNode) -> bool {
        let is_it = |expr: &Expr| std::ptr::eq(expr, expression.node);
        match expression.parent {
            None => matches!(self.statement().node, Stmt::If(_) | Stmt::While(_)),
            Some(Expr::If(choice)) => is_it(&choice.test),
            Some(Expr::BoolOp(_)) => true,
            Some(parent) => python::generators(parent).iter().flat_map(|it| &it.ifs).any(is_it),
        }
    }
}

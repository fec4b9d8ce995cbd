//! Every scope, statement and expression of a module in flat lists, each knowing what it is inside.

use std::collections::HashSet;
use std::ops::Range;

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{Comprehension, ExceptHandler, Expr, Pattern, Stmt, StmtFunctionDef};
use ruff_text_size::Ranged;

use crate::module::{Module, blocks, is_loop, name_of};

/// What lies deeper is not looked at, so that no input can exhaust the stack.
const MAX_DEPTH: usize = 150;

pub struct Index<'a> {
    pub module: &'a Module,
    /// The first is the module's own.
    pub scopes: Vec<Scope<'a>>,
    pub statements: Vec<Statement<'a>>,
    pub expressions: Vec<ExprNode<'a>>,
    pub has_star_import: bool,
}

#[derive(Default)]
pub struct Scope<'a> {
    /// As Python's `__qualname__`.
    pub name: String,
    pub function: Option<&'a StmtFunctionDef>,
    pub parent: Option<usize>,
    pub parameters: Vec<&'a str>,
    /// Parameters and assigned names, in order of appearance.
    pub variables: Vec<&'a str>,
    /// Variables, and also what is imported or defined.
    pub bound: HashSet<&'a str>,
    /// Declared `global` or `nonlocal`.
    pub shared: Vec<&'a str>,
    /// Its statements, and those of the scopes inside it.
    pub statements: Range<usize>,
}

pub struct Statement<'a> {
    pub node: &'a Stmt,
    pub block: &'a [Stmt],
    pub position: usize,
    pub parent: Option<usize>,
    pub scope: usize,
    /// Its own expressions, without those of the statements inside it.
    pub expressions: Range<usize>,
}

pub struct ExprNode<'a> {
    pub node: &'a Expr,
    pub parent: Option<&'a Expr>,
    pub statement: usize,
    /// Variables of the comprehensions and lambdas around it.
    pub inner_variables: Vec<&'a str>,
    pub in_f_string: bool,
}

impl ExprNode<'_> {
    /// Whether it is this variable, being given a value.
    pub fn sets(&self, name: &str) -> bool {
        self.node.as_name_expr().is_some_and(|it| it.ctx.is_store() && it.id == name)
    }
}

impl<'a> Index<'a> {
    pub fn new(module: &'a Module) -> Self {
        let scopes = vec![Scope::default()];
        let mut index = Self { module, scopes, statements: vec![], expressions: vec![], has_star_import: false };
        index.add_block(module.body(), None, 0, 0);
        index.scopes[0].statements = 0..index.statements.len();
        let shared: Vec<_> = index.scopes.iter().flat_map(|scope| scope.shared.clone()).collect();
        index.scopes[0].bound.extend(shared);
        index
    }

    fn add_block(&mut self, block: &'a [Stmt], parent: Option<usize>, scope: usize, depth: usize) {
        for (position, node) in block.iter().enumerate().filter(|_| depth < MAX_DEPTH) {
            let (statement, first_expression) = (self.statements.len(), self.expressions.len());
            let mut finder =
                ExpressionFinder { index: self, statement, scope, parents: vec![], inner_variables: vec![] };
            visitor::walk_stmt(&mut finder, node);
            self.statements.push(Statement {
                node,
                block,
                position,
                parent,
                scope,
                expressions: first_expression..self.expressions.len(),
            });
            let inner_scope = self.bind(node, scope);
            for inner in blocks(node) {
                self.add_block(inner, Some(statement), inner_scope.unwrap_or(scope), depth + 1);
            }
            if let Some(inner_scope) = inner_scope {
                self.scopes[inner_scope].statements = statement + 1..self.statements.len();
            }
        }
    }

    /// Notes the names that a statement binds other than by assignment, and opens its scope if it has one.
    fn bind(&mut self, node: &'a Stmt, scope: usize) -> Option<usize> {
        let (name, function) = match node {
            Stmt::FunctionDef(def) => (def.name.as_str(), Some(def)),
            Stmt::ClassDef(class) => (class.name.as_str(), None),
            _ => {
                let imported = imported_names(node);
                self.has_star_import |= imported.contains(&"*");
                self.scopes[scope].bound.extend(imported);
                let shared = node.as_global_stmt().map(|it| &it.names).or(node.as_nonlocal_stmt().map(|it| &it.names));
                self.scopes[scope].shared.extend(shared.into_iter().flatten().map(|name| name.as_str()));
                return None;
            }
        };
        let outer = &mut self.scopes[scope];
        outer.bound.insert(name);
        let name = match (scope, outer.function) {
            (0, _) => name.to_owned(),
            (_, Some(_)) => format!("{}.<locals>.{name}", outer.name),
            (_, None) => format!("{}.{name}", outer.name),
        };
        let parameters: Vec<_> =
            function.iter().flat_map(|def| def.parameters.iter()).map(|it| it.name().as_str()).collect();
        let (variables, bound) = (parameters.clone(), parameters.iter().copied().collect());
        self.scopes.push(Scope {
            name,
            function,
            parent: Some(scope),
            parameters,
            variables,
            bound,
            ..Scope::default()
        });
        Some(self.scopes.len() - 1)
    }

    pub fn expressions_of(&self, statement: &Statement) -> &[ExprNode<'a>] {
        &self.expressions[statement.expressions.clone()]
    }

    /// Every expression in a scope and in the scopes inside it.
    pub fn expressions_in(&self, scope: usize) -> &[ExprNode<'a>] {
        let statements = &self.statements[self.scopes[scope].statements.clone()];
        let ends = statements.first().zip(statements.last());
        ends.map_or(&[], |(first, last)| &self.expressions[first.expressions.start..last.expressions.end])
    }

    /// Every expression in a statement and in the statements inside it.
    pub fn expressions_under(&self, statement: usize) -> &[ExprNode<'a>] {
        let Statement { node, expressions, .. } = &self.statements[statement];
        let later = &self.expressions[expressions.start..];
        &later[..later.partition_point(|expression| self.statements[expression.statement].node.start() < node.end())]
    }

    pub fn statements_in(&self, scope: usize) -> &[Statement<'a>] {
        &self.statements[self.scopes[scope].statements.clone()]
    }

    pub fn scope_of(&self, expression: &ExprNode) -> usize {
        self.statements[expression.statement].scope
    }

    /// The statement, then those around it, outwards.
    pub fn ancestors(&self, statement: usize) -> impl Iterator<Item = usize> + Clone {
        std::iter::successors(Some(statement), |inner| self.statements[*inner].parent)
    }

    /// The loops around a statement within its own scope, outwards.
    pub fn loops_around(&self, statement: usize) -> impl Iterator<Item = usize> {
        let scope = self.statements[statement].scope;
        let same_scope = self.ancestors(statement).skip(1).take_while(move |at| self.statements[*at].scope == scope);
        same_scope.filter(|at| is_loop(self.statements[*at].node))
    }

    /// The scopes in which code in `scope` looks up a name. A class's own names are not seen from its methods.
    pub fn visible_scopes(&self, scope: usize) -> impl Iterator<Item = usize> {
        let chain = std::iter::successors(Some(scope), |inner| self.scopes[*inner].parent);
        chain.filter(move |at| *at == scope || *at == 0 || self.scopes[*at].function.is_some())
    }

    pub fn scope_binding(&self, expression: &ExprNode, name: &str) -> Option<usize> {
        let binds = |at: &usize| self.scopes[*at].bound.contains(name) && !self.scopes[*at].shared.contains(&name);
        self.visible_scopes(self.scope_of(expression)).find(binds)
    }

    /// The innermost statement that covers a line.
    pub fn statement_at(&self, line: u32) -> Option<usize> {
        let after = self.statements.partition_point(|it| self.module.line_of(it.node.start()) <= line);
        self.ancestors(after.checked_sub(1)?).find(|at| self.module.lines_of(self.statements[*at].node).contains(&line))
    }

    /// The top-level function or the method that a scope is, or is inside.
    pub fn function_name(&self, scope: usize) -> Option<&str> {
        let scope = &self.scopes[scope];
        scope.function.and(scope.name.split(".<locals>").next())
    }

    pub fn function_at(&self, line: u32) -> Option<&str> {
        self.function_name(self.statements[self.statement_at(line)?].scope)
    }

    pub fn scope_named(&self, name: &str) -> Option<usize> {
        self.scopes.iter().rposition(|scope| scope.name == name && !name.is_empty())
    }
}

pub fn imported_names(statement: &Stmt) -> Vec<&str> {
    let aliases =
        statement.as_import_stmt().map(|it| &it.names).or(statement.as_import_from_stmt().map(|it| &it.names));
    let names = aliases.into_iter().flatten().map(|alias| alias.asname.as_ref().unwrap_or(&alias.name).as_str());
    names.map(|name| name.split('.').next().unwrap_or(name)).collect()
}

/// The names in an assignment's target.
pub fn target_names(target: &Expr) -> Vec<&str> {
    match target {
        Expr::Tuple(tuple) => tuple.elts.iter().flat_map(target_names).collect(),
        Expr::List(list) => list.elts.iter().flat_map(target_names).collect(),
        Expr::Starred(starred) => target_names(&starred.value),
        other => name_of(other).into_iter().collect(),
    }
}

pub fn generators(expr: &Expr) -> &[Comprehension] {
    match expr {
        Expr::ListComp(it) => &it.generators,
        Expr::SetComp(it) => &it.generators,
        Expr::DictComp(it) => &it.generators,
        Expr::Generator(it) => &it.generators,
        _ => &[],
    }
}

/// Variables that only exist inside a comprehension or a lambda.
pub fn own_variables(expr: &Expr) -> Vec<&str> {
    let parameters = expr.as_lambda_expr().and_then(|lambda| lambda.parameters.as_deref());
    let parameters = parameters.into_iter().flat_map(|all| all.iter()).map(|parameter| parameter.name().as_str());
    generators(expr).iter().flat_map(|generator| target_names(&generator.target)).chain(parameters).collect()
}

struct ExpressionFinder<'a, 'i> {
    index: &'i mut Index<'a>,
    statement: usize,
    scope: usize,
    parents: Vec<&'a Expr>,
    inner_variables: Vec<&'a str>,
}

impl<'a> ExpressionFinder<'a, '_> {
    fn assign(&mut self, name: Option<&'a str>) {
        let scope = &mut self.index.scopes[self.scope];
        if let Some(name) = name.filter(|name| !self.inner_variables.contains(name) && scope.bound.insert(name)) {
            scope.variables.push(name);
        }
    }
}

impl<'a> Visitor<'a> for ExpressionFinder<'a, '_> {
    fn visit_stmt(&mut self, _: &'a Stmt) {}

    fn visit_annotation(&mut self, _: &'a Expr) {}

    fn visit_expr(&mut self, node: &'a Expr) {
        self.assign(node.as_name_expr().filter(|name| name.ctx.is_store()).map(|name| name.id.as_str()));
        self.index.expressions.push(ExprNode {
            node,
            parent: self.parents.last().copied(),
            statement: self.statement,
            inner_variables: self.inner_variables.clone(),
            in_f_string: self.parents.iter().any(|parent| parent.is_f_string_expr()),
        });
        if self.parents.len() < MAX_DEPTH {
            let outer_count = self.inner_variables.len();
            self.inner_variables.extend(own_variables(node));
            self.parents.push(node);
            visitor::walk_expr(self, node);
            self.parents.pop();
            self.inner_variables.truncate(outer_count);
        }
    }

    fn visit_except_handler(&mut self, node: &'a ExceptHandler) {
        let ExceptHandler::ExceptHandler(handler) = node;
        self.assign(handler.name.as_ref().map(|name| name.as_str()));
        visitor::walk_except_handler(self, node);
    }

    fn visit_pattern(&mut self, pattern: &'a Pattern) {
        let name = match pattern {
            Pattern::MatchAs(it) => it.name.as_ref(),
            Pattern::MatchStar(it) => it.name.as_ref(),
            Pattern::MatchMapping(it) => it.rest.as_ref(),
            _ => None,
        };
        self.assign(name.map(|name| name.as_str()));
        visitor::walk_pattern(self, pattern);
    }
}

//! A parsed file, with its lines.

use ruff_python_ast::token::TokenKind;
use ruff_python_ast::{ExceptHandler, Expr, ModModule, PySourceType, Stmt};
use ruff_python_parser::Parsed;
use ruff_source_file::LineIndex;
use ruff_text_size::{Ranged, TextRange, TextSize};

use crate::nesting::is_too_deep;

pub struct Module {
    pub text: String,
    pub parsed: Parsed<ModModule>,
    line_index: LineIndex,
    is_too_deep: bool,
}

impl Module {
    /// Parses what it can, even of a file with syntax errors. Of one that is nested too deeply, nothing.
    pub fn new(text: impl Into<String>) -> Self {
        let text = text.into();
        let is_too_deep = is_too_deep(&text);
        let parsed =
            ruff_python_parser::parse_unchecked_source(if is_too_deep { "" } else { &text }, PySourceType::Python);
        Self { line_index: LineIndex::from_source_text(&text), text, parsed, is_too_deep }
    }

    pub fn is_valid(&self) -> bool {
        self.parsed.errors().is_empty() && !self.is_too_deep
    }

    pub fn body(&self) -> &[Stmt] {
        self.parsed.suite()
    }

    pub fn slice(&self, node: impl Ranged) -> &str {
        &self.text[node.range()]
    }

    pub fn line_of(&self, offset: TextSize) -> u32 {
        self.line_index.line_index(offset).get() as u32
    }

    pub fn lines_of(&self, node: impl Ranged) -> std::ops::RangeInclusive<u32> {
        self.line_of(node.start())..=self.line_of(node.end())
    }

    /// Without its newline. Empty past the end of the file.
    pub fn line_range(&self, line: u32) -> TextRange {
        let end = TextSize::of(&self.text);
        let starts = self.line_index.line_starts();
        let start = starts.get((line as usize).saturating_sub(1)).copied().unwrap_or(end);
        TextRange::new(start, starts.get(line.max(1) as usize).map_or(end, |next| *next - TextSize::new(1)))
    }

    pub fn line(&self, line: u32) -> &str {
        self.slice(self.line_range(line))
    }

    /// From the start of the node's first line to the end of its last, without the newline.
    pub fn whole_lines(&self, node: impl Ranged) -> TextRange {
        let lines = self.lines_of(node);
        self.line_range(*lines.start()).cover(self.line_range(*lines.end()))
    }

    pub fn indent_of(&self, node: impl Ranged) -> &str {
        let line = self.line(self.line_of(node.start()));
        &line[..line.len() - line.trim_start().len()]
    }

    /// Whether nothing but a comment shares the statement's lines.
    pub fn stands_alone(&self, statement: &Stmt) -> bool {
        let lines = self.whole_lines(statement);
        let after = self.slice(TextRange::new(statement.end(), lines.end())).trim_start();
        self.slice(TextRange::new(lines.start(), statement.start())).trim().is_empty()
            && (after.is_empty() || after.starts_with('#'))
    }

    pub fn comments(&self) -> impl Iterator<Item = TextRange> {
        self.parsed.tokens().iter().filter(|token| token.kind() == TokenKind::Comment).map(Ranged::range)
    }

    /// The tokens between two offsets, without brackets and layout: the operator between two operands.
    pub fn operator_between(&self, start: TextSize, end: TextSize) -> Option<TextRange> {
        let tokens = self.parsed.tokens();
        let within = tokens[tokens.partition_point(|token| token.start() < start)..].iter();
        let layout = [TokenKind::Lpar, TokenKind::Rpar, TokenKind::Comment, TokenKind::NonLogicalNewline];
        let operator = within.take_while(|token| token.end() <= end).filter(|token| !layout.contains(&token.kind()));
        operator.map(Ranged::range).reduce(TextRange::cover)
    }
}

/// The blocks directly inside a statement, in source order.
pub fn blocks(statement: &Stmt) -> Vec<&[Stmt]> {
    let mut found: Vec<&[Stmt]> = match statement {
        Stmt::FunctionDef(def) => vec![&def.body],
        Stmt::ClassDef(class) => vec![&class.body],
        Stmt::For(repeat) => vec![&repeat.body, &repeat.orelse],
        Stmt::While(repeat) => vec![&repeat.body, &repeat.orelse],
        Stmt::With(with) => vec![&with.body],
        Stmt::If(test) => {
            [&test.body[..]].into_iter().chain(test.elif_else_clauses.iter().map(|it| &it.body[..])).collect()
        }
        Stmt::Match(choice) => choice.cases.iter().map(|case| &case.body[..]).collect(),
        Stmt::Try(attempt) => {
            let handlers = attempt.handlers.iter().map(|ExceptHandler::ExceptHandler(handler)| &handler.body[..]);
            [&attempt.body[..]].into_iter().chain(handlers).chain([&attempt.orelse[..], &attempt.finalbody]).collect()
        }
        _ => vec![],
    };
    found.retain(|block| !block.is_empty());
    found
}

pub fn is_docstring(statement: &Stmt) -> bool {
    matches!(statement, Stmt::Expr(alone) if alone.value.is_string_literal_expr())
}

pub fn is_loop(statement: &Stmt) -> bool {
    matches!(statement, Stmt::For(_) | Stmt::While(_))
}

/// Whether the statements after it in its block never run.
pub fn leaves_block(statement: &Stmt) -> bool {
    matches!(statement, Stmt::Return(_) | Stmt::Raise(_) | Stmt::Break(_) | Stmt::Continue(_))
}

pub fn is_main_guard(module: &Module, statement: &Stmt) -> bool {
    matches!(statement, Stmt::If(guard) if module.slice(&*guard.test).contains("__name__"))
}

pub fn name_of(expr: &Expr) -> Option<&str> {
    expr.as_name_expr().map(|name| name.id.as_str())
}

/// The function or method that a call names: `sorted` or `append`.
pub fn callee(expr: &Expr) -> Option<&str> {
    match &*expr.as_call_expr()?.func {
        Expr::Attribute(method) => Some(method.attr.as_str()),
        other => name_of(other),
    }
}

/// The arguments, if this is a call of the plain name `function`.
pub fn call_of<'a>(expr: &'a Expr, function: &str) -> Option<&'a [Expr]> {
    expr.as_call_expr().filter(|call| name_of(&call.func) == Some(function)).map(|call| &*call.arguments.args)
}

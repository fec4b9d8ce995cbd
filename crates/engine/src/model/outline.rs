//! What a program offers, as a model sees it when it writes cases and solutions: no body, and no comment.

use std::collections::BTreeSet;

use ruff_python_ast::{Expr, InterpolatedStringElement, Stmt, StmtFunctionDef};
use ruff_text_size::Ranged;
use ruff_text_size::TextRange;
use testpilot_python::{ExprNode, Index, Module, Value, callee, is_docstring, name_of, spliced};

use super::code_view::names_a_person;
use crate::project::opens_files;

const MAX_TEXTS: usize = 40;
const MAX_TEXT_CHARS: usize = 160;
const MAX_CONSTANT_CHARS: usize = 600;

#[derive(Clone)]
pub struct Outline {
    /// The constants, class lines and signatures.
    pub code: String,
    /// What it defines at the top level.
    pub names: BTreeSet<String>,
    /// The wording of its prompts and output.
    pub texts: Vec<String>,
    pub opens_files: bool,
}

impl Outline {
    /// `modules` are the program's own, which may print or open files for it.
    pub fn new(program: &Module, modules: &[&str]) -> Self {
        let module = without_comments(program);
        let index = Index::new(&module);
        let mut outline = Self {
            code: String::new(),
            names: BTreeSet::new(),
            texts: texts(&index),
            opens_files: opens_files(&index),
        };
        let tests: Vec<_> = index.functions().into_iter().filter(|it| it.is_test).map(|it| it.name).collect();
        for statement in index.statements.iter().filter(|it| it.parent.is_none() && !names_a_person(it)) {
            if let Some((name, code)) = describe(&index, statement.node).filter(|(name, _)| !tests.contains(name)) {
                outline.names.insert(name.to_owned());
                outline.code += &code;
            }
        }
        for text in modules {
            let module = Module::new(*text);
            let index = Index::new(&module);
            outline.texts.extend(texts(&index));
            outline.opens_files |= opens_files(&index);
        }
        outline.texts.truncate(MAX_TEXTS);
        outline
    }
}

fn without_comments(module: &Module) -> Module {
    let removals: Vec<_> = module.comments().map(|range| (range, String::new())).collect();
    Module::new(spliced(&module.text, &removals))
}

/// Its name, and its lines of the outline.
fn describe<'a>(index: &Index, statement: &'a Stmt) -> Option<(&'a str, String)> {
    let module = index.module;
    match statement {
        Stmt::FunctionDef(def) if !def.name.starts_with('_') || def.name.ends_with("__") => {
            Some((&def.name, signature(module, def)))
        }
        Stmt::ClassDef(class) => {
            let bases = class.arguments.as_ref().map_or("", |it| module.slice(&**it));
            let decorators = class.decorator_list.iter().map(|it| format!("{}\n", module.slice(it)));
            let mut code = decorators.collect::<String>() + &format!("class {}{bases}:\n", class.name);
            for member in &class.body {
                let lines = match member {
                    Stmt::AnnAssign(field) => format!("{}\n", module.slice(field)),
                    other => describe(index, other).map(|(_, code)| code).unwrap_or_default(),
                };
                code.extend(lines.lines().map(|line| format!("    {line}\n")));
            }
            Some((&class.name, code))
        }
        Stmt::Assign(store) => {
            let (name, value) = (name_of(&store.targets[0])?, Value::of(&store.value, &module.text)?.to_string());
            let is_read_in_a_function = |it: &ExprNode| {
                name_of(it.node) == Some(name) && index.scope_of(it) != 0 && index.scope_binding(it, name) == Some(0)
            };
            let is_constant = !name.contains(char::is_lowercase) || index.expressions.iter().any(is_read_in_a_function);
            (is_constant && value.chars().count() <= MAX_CONSTANT_CHARS).then(|| (name, format!("{name} = {value}\n")))
        }
        _ => None,
    }
}

fn signature(module: &Module, def: &StmtFunctionDef) -> String {
    let decorators: String = def.decorator_list.iter().map(|it| format!("{}\n", module.slice(it))).collect();
    let returns = def.returns.as_ref().map_or(String::new(), |it| format!(" -> {}", module.slice(&**it)));
    let keyword = if def.is_async { "async def" } else { "def" };
    format!("{decorators}{keyword} {}{}{returns}: ...\n", def.name, module.slice(&*def.parameters))
}

/// Each call of `print` and `input`. A script's other phrases too, since it may print them later.
fn texts(index: &Index) -> Vec<String> {
    let (mut texts, mut told) = (Vec::new(), Vec::<TextRange>::new());
    for expression in &index.expressions {
        let (node, statement) = (expression.node, &index.statements[expression.statement]);
        let text = match (node, callee(node)) {
            (Expr::Call(call), Some(name @ ("print" | "input"))) => {
                let named = call
                    .arguments
                    .keywords
                    .iter()
                    .filter_map(|it| Some(format!("{}={}", it.arg.as_ref()?, wording(index.module, &it.value))));
                let arguments: Vec<_> =
                    call.arguments.args.iter().map(|it| wording(index.module, it)).chain(named).collect();
                format!("{name}({})", arguments.join(", "))
            }
            (Expr::StringLiteral(_) | Expr::FString(_), _)
                if index.reads_input()
                    && !is_docstring(statement.node)
                    && !names_a_person(statement)
                    && !expression.parent.is_some_and(Expr::is_compare_expr)
                    && !told.iter().any(|range| range.contains_range(node.range())) =>
            {
                wording(index.module, node)
            }
            _ => continue,
        };
        told.push(node.range());
        if text.chars().count() <= MAX_TEXT_CHARS && text.contains(char::is_alphabetic) && !texts.contains(&text) {
            texts.push(text);
        }
    }
    texts
}

/// Its fixed words and formats, with `{}` for each value that is worked out.
fn wording(module: &Module, expr: &Expr) -> String {
    format!("{:?}", pieces(module, expr))
}

fn pieces(module: &Module, expr: &Expr) -> String {
    match expr {
        Expr::StringLiteral(text) => text.value.to_str().to_owned(),
        Expr::FString(text) => {
            let piece = |element: &InterpolatedStringElement| match element {
                InterpolatedStringElement::Literal(words) => words.value.to_string(),
                InterpolatedStringElement::Interpolation(value) => match &value.format_spec {
                    Some(format) => format!("{{:{}}}", module.slice(&**format)),
                    None => pieces(module, &value.expression),
                },
            };
            text.value.elements().map(piece).collect()
        }
        Expr::BinOp(sum) if sum.op.is_add() && [&sum.left, &sum.right].iter().any(|it| pieces(module, it) != "{}") => {
            pieces(module, &sum.left) + &pieces(module, &sum.right)
        }
        Expr::BinOp(format) if format.op.is_mod() && format.left.is_string_literal_expr() => {
            pieces(module, &format.left)
        }
        Expr::Call(call) => match (&*call.func, callee(expr), &call.arguments.args[..]) {
            (Expr::Attribute(method), Some("format"), _) => pieces(module, &method.value),
            (_, Some("format"), [_, Expr::StringLiteral(format)]) => format!("{{:{}}}", format.value.to_str()),
            (_, Some("round"), [_, digits @ Expr::NumberLiteral(_)]) => {
                format!("{{rounded to {}}}", module.slice(digits))
            }
            (_, Some("str"), [value]) => pieces(module, value),
            _ => "{}".to_owned(),
        },
        _ => "{}".to_owned(),
    }
}

#[test]
fn an_outline_has_constants_class_lines_and_formats_but_no_body() {
    let program = "__author__ = 'Zoe'\nRATE = 0.2  # Zoe\ntotal = 0\nclass Till(Base):\n    @property\n    def due(self,  # Zoe\n        ) -> float:\n        return secret\n    def _inner(self): pass\nprint(f'Due: {total:.2f}', '%5d' % total, 'x' + str(round(total, 1)), end='')\n";
    let outline = Outline::new(&Module::new(program), &[]);
    assert_eq!(
        outline.code,
        "RATE = 0.2\nclass Till(Base):\n    @property\n    def due(self,  \n            ) -> float: ...\n"
    );
    assert_eq!(outline.texts, [r#"print("Due: {:.2f}", "%5d", "x{rounded to 1}", end="")"#]);
}

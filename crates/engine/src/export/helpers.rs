//! The Python that an export carries with it: only the definitions that its tests reach, and their imports.

use std::collections::{BTreeSet, HashSet};
use std::sync::LazyLock;

use ruff_python_ast::Stmt;
use ruff_python_ast::token::TokenKind;
use ruff_text_size::{Ranged, TextRange};

use testpilot_python::standard::is_builtin;
use testpilot_python::{Module, imported_names, target_names};

const SOURCES: [&str; 7] = [
    include_str!("fixtures.py"),
    include_str!("../../../../runtimes/python/harness/testpilot_support/console.py"),
    include_str!("../../../../runtimes/python/harness/testpilot_support/doctests.py"),
    include_str!("../../../../runtimes/python/harness/testpilot_support/prompts.py"),
    include_str!("../../../../runtimes/python/harness/testpilot_support/loader.py"),
    include_str!("../../../../runtimes/python/harness/testpilot_support/marker.py"),
    include_str!("../../../../runtimes/python/harness/testpilot_support/judge.py"),
];
/// What the tests themselves may import.
const IMPORTS: &str = "import importlib\n";
/// The export's own constants and variables.
const OWN_NAMES: [&str; 13] = [
    "HERE",
    "PROGRAM",
    "FILES",
    "SECONDS_ALLOWED",
    "program",
    "expected",
    "argument",
    "typed",
    "screen",
    "shown",
    "run",
    "raised",
    "request",
];

struct Definition {
    name: String,
    text: String,
    uses: HashSet<String>,
    is_import: bool,
}

static DEFINITIONS: LazyLock<Vec<Definition>> = LazyLock::new(|| {
    let modules: Vec<_> = SOURCES.into_iter().chain([IMPORTS]).map(Module::new).collect();
    modules.iter().flat_map(|module| module.body().iter().flat_map(|it| definitions_in(module, it))).collect()
});

fn definitions_in(module: &Module, statement: &Stmt) -> Vec<Definition> {
    let import = |name: &str, text| Definition { name: name.to_owned(), text, uses: HashSet::new(), is_import: true };
    let name = match statement {
        Stmt::Import(_) => return vec![import(imported_names(statement)[0], module.slice(statement).to_owned())],
        Stmt::ImportFrom(from) => {
            let source = from.module.as_ref().filter(|it| from.level == 0 && !it.starts_with("testpilot"));
            let each =
                |source| from.names.iter().map(move |it| import(&it.name, format!("from {source} import {}", it.name)));
            return source.into_iter().flat_map(each).collect();
        }
        Stmt::FunctionDef(def) => def.name.as_str(),
        Stmt::ClassDef(class) => class.name.as_str(),
        Stmt::Assign(assign) => target_names(&assign.targets[0])[0],
        _ => return Vec::new(),
    };
    let below = module.line_of(statement.start());
    let first = (1..below).rev().take_while(|line| module.line(*line).starts_with('#')).last().unwrap_or(below);
    let text = module.slice(TextRange::new(module.line_range(first).start(), statement.end())).to_owned();
    let uses = names_in(&Module::new(text.as_str())).map(str::to_owned).collect();
    Vec::from_iter((!OWN_NAMES.contains(&name)).then(|| Definition {
        name: name.to_owned(),
        text,
        uses,
        is_import: false,
    }))
}

/// The names in some code, apart from attributes.
pub fn names_in(module: &Module) -> impl Iterator<Item = &str> {
    let tokens = module.parsed.tokens();
    let is_free =
        |at: &usize| tokens[*at].kind() == TokenKind::Name && (*at == 0 || tokens[at - 1].kind() != TokenKind::Dot);
    (0..tokens.len()).filter(is_free).map(|at| module.slice(tokens[at].range()))
}

/// Whether a test file needs this name for itself.
pub fn is_reserved(name: &str) -> bool {
    OWN_NAMES.contains(&name)
        || ["list", "type", "Exception", "tmp_path", "monkeypatch"].contains(&name)
        || DEFINITIONS
            .iter()
            .any(|definition| definition.name == name || is_builtin(name) && definition.uses.contains(name))
}

pub struct Helpers {
    /// Import statements, in the usual order.
    pub imports: String,
    pub definitions: Vec<&'static str>,
}

/// All that code which uses `names` needs.
pub fn needed_by<'a>(names: impl IntoIterator<Item = &'a str>) -> Helpers {
    let (mut pending, mut needed): (Vec<&str>, _) = (names.into_iter().collect(), HashSet::new());
    while let Some(name) = pending.pop() {
        if needed.insert(name) {
            let definitions = DEFINITIONS.iter().filter(|definition| definition.name == name);
            pending.extend(definitions.flat_map(|definition| &definition.uses).map(String::as_str));
        }
    }
    let chosen = |is_import: bool| {
        let needed = &needed;
        DEFINITIONS
            .iter()
            .filter(move |it| it.is_import == is_import && needed.contains(it.name.as_str()))
            .map(|it| it.text.as_str())
    };
    let ordered: BTreeSet<_> =
        chosen(true).map(|text| (text == "import pytest", text.starts_with("from"), text)).collect();
    let mut imports = String::new();
    let mut last_source = "";
    for (is_pytest, _, text) in ordered {
        match text.split_once(" import ") {
            Some((source, name)) if source == last_source => imports += &format!(", {name}"),
            split => {
                imports += &format!("{}\n{text}", if is_pytest { "\n" } else { "" });
                last_source = split.map_or("", |it| it.0);
            }
        }
    }
    Helpers { imports: imports.trim_start().to_owned(), definitions: chosen(false).collect() }
}

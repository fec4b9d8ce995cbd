//! The little Python that a model's case may hold. A case can be exported, and then runs outside the sandbox.
//!
//! It has literals, variables of its own, the program's names, a few built-in functions, and the attributes that the
//! program or the specification names. It can import a few types of value. It cannot define anything, or open a file
//! other than to read one in its folder.

use lazy_regex::regex_is_match;
use ruff_python_ast::{Expr, Operator, Stmt};
use testpilot_python::{self as python, ExprNode, Index, Module, Value, spliced, split_steps};

use super::task::Task;
use crate::cases::normal_call;

const BUILT_INS: &str = "abs all any bool dict enumerate float int isinstance iter len list max min next range repr reversed round set sorted str sum tuple zip";
const METHODS: &str = "add append clear copy count day days endswith extend get index insert isoformat items keys lower month pop read readlines remove rstrip sort split splitlines startswith strip update upper values year";

/// Each module, and what may be taken from it.
const IMPORTS: [(&str, &str); 5] = [
    ("datetime", "date datetime time timedelta"),
    ("decimal", "Decimal"),
    ("fractions", "Fraction"),
    ("collections", "Counter deque"),
    ("itertools", "islice"),
];

/// In one spelling, with a statement on each line. None if it has anything more.
pub fn plain_steps(code: &str, task: &Task) -> Option<String> {
    let written = Module::new(code.trim());
    let removals: Vec<_> = written.comments().map(|range| (range, String::new())).collect();
    let (setup, last) = split_steps(&spliced(&written.text, &removals))?;
    let code = match &setup[..] {
        [] if python::is_call(&last) => normal_call(&last),
        [] => format!("result = {last}\nresult"),
        _ => format!("{}\n{last}", setup.join("\n")),
    };
    let module = Module::new(code.as_str());
    let index = Index::new(&module);
    let is_plain = |statement: &python::Statement| match statement.node {
        Stmt::ImportFrom(import) => IMPORTS.iter().any(|(module, names)| {
            let is_listed =
                |alias: &ruff_python_ast::Alias| python::words(names).any(|name| name == alias.name.as_str());
            import.level == 0
                && import.module.as_ref().is_some_and(|it| it.as_str() == *module)
                && import.names.iter().all(is_listed)
        }),
        other => matches!(
            other,
            Stmt::Assign(_) | Stmt::AugAssign(_) | Stmt::Expr(_) | Stmt::For(_) | Stmt::Try(_) | Stmt::Pass(_)
        ),
    };
    let is_allowed =
        index.statements.iter().all(is_plain) && index.expressions.iter().all(|it| is_allowed(&index, it, task));
    is_allowed.then_some(code)
}

/// A name in the working folder, and not of code.
pub fn is_data_file(name: &str) -> bool {
    regex_is_match!(r"^\w[\w -]{0,60}(?:\.\w{1,8})?$", name)
        && !regex_is_match!(r"(?i)\.(?:py\w?|pth|ini|toml|cfg)$", name)
}

fn is_allowed(index: &Index, expression: &ExprNode, task: &Task) -> bool {
    let is_among = |list: &str, word: &str| python::words(list).any(|it| it == word);
    match expression.node {
        Expr::Name(name) if name.id == "open" => {
            expression.parent.is_some_and(|call| only_reads(call, &index.module.text))
        }
        Expr::Name(name) => {
            let name = name.id.as_str();
            let is_built_in = python::standard::is_builtin(name) || name.starts_with("__");
            // A variable that is named like a built-in would be that built-in until it is assigned.
            let is_own =
                (index.scopes[0].bound.contains(name) || expression.inner_variables.contains(&name)) && !is_built_in;
            let is_error = is_built_in && (name.ends_with("Error") || ["Exception", "StopIteration"].contains(&name));
            is_own || is_error || is_among(BUILT_INS, name) || task.outline.names.contains(name)
        }
        Expr::Attribute(field) => {
            let name = field.attr.as_str();
            let is_internal = regex_is_match!(r"^(?:_|(?:gi|cr|ag|f|tb|co)_)", name);
            !is_internal && (is_among(METHODS, name) || is_among(&task.outline.code, name) || task.mentions(name))
        }
        Expr::BinOp(sum) => sum.op != Operator::Pow,
        Expr::Call(_) | Expr::Subscript(_) | Expr::Slice(_) | Expr::Compare(_) | Expr::UnaryOp(_) | Expr::BoolOp(_) => {
            true
        }
        Expr::List(_) | Expr::Tuple(_) | Expr::Set(_) | Expr::Dict(_) | Expr::ListComp(_) | Expr::Generator(_) => true,
        other => other.is_literal_expr(),
    }
}

fn only_reads(call: &Expr, code: &str) -> bool {
    let Some(call) = call.as_call_expr().filter(|call| python::name_of(&call.func) == Some("open")) else {
        return false;
    };
    let is_encoding = |it: &ruff_python_ast::Keyword| {
        it.arg.as_ref().is_some_and(|name| name == "encoding") && it.value.is_literal_expr()
    };
    let arguments: Option<Vec<Value>> = call.arguments.args.iter().map(|it| Value::of(it, code)).collect();
    let reads = match arguments.as_deref() {
        Some([Value::Str(name)]) => is_data_file(name),
        Some([Value::Str(name), Value::Str(mode)]) => is_data_file(name) && mode == "r",
        _ => false,
    };
    reads && call.arguments.keywords.iter().all(is_encoding)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::task::task_for;

    fn steps(code: &str) -> Option<String> {
        plain_steps(
            code,
            &task_for(
                "import os\nclass Jar:\n    def take(self, n): pass\ndef walk(n): pass",
                "It has a `size`, and a gi_frame.",
            ),
        )
    }

    #[test]
    fn calls_sequences_generators_and_files_are_taken() {
        for code in [
            "walk(3)",
            "from datetime import date\nwalk(date(2020, 1, 2)).isoformat()",
            "jar = Jar()\ntry: jar.take(5)\nexcept ValueError: pass\njar.size",
            "g = walk(2)\n[next(g) for _ in range(3)]",
            "xs = [2, 1]\nwalk(xs)\nxs",
            "walk('out.txt')\nopen('out.txt', encoding='utf-8').read()",
        ] {
            assert_eq!(steps(code).as_deref(), Some(code));
        }
        assert_eq!(steps("a = Jar(); a.size  # now").as_deref(), Some("a = Jar()\na.size"));
    }

    #[test]
    fn nothing_can_reach_beyond_the_program() {
        for code in [
            "import os\nos.getcwd()",
            "os.remove('a')",
            "from os import remove\nremove('a')",
            "from datetime import sys\nsys",
            "walk(eval('1'))",
            "x = eval('1')\neval = 1\nx",
            "walk(1).gi_frame",
            "Jar().__class__",
            "Jar().secret",
            "open('a.txt', 'w')",
            "open('../a.txt').read()",
            "open('lab.py').read()",
            "f = open\nf('a', 'w')",
            "walk(lambda: 1)",
            "walk(9 ** 9 ** 9)",
            "walk(f'{Jar}')",
        ] {
            assert_eq!(steps(code), None, "{code}");
        }
    }
}

//! Writes cases as a pytest module.

use std::collections::HashSet;

use ruff_python_ast::{Expr, Number};
use ruff_text_size::{Ranged, TextRange};

use super::{Case, Check, Expectation, Sample};
use crate::Subject;
use crate::python::standard::is_builtin;
use crate::python::{self, Index, Module, Value, name_of, quoted};

pub const RENDERED_FILE: &str = "testpilot_cases.py";

/// What rendering needs to know about the program.
#[derive(Clone, Default)]
pub struct Renderer {
    globals: HashSet<String>,
    coroutines: HashSet<String>,
    generators: HashSet<String>,
    has_star_import: bool,
    stateful: bool,
    strict_output: bool,
}

impl Renderer {
    pub fn new(index: &Index, strict_output: bool) -> Self {
        let functions = index.functions();
        let named = |wanted: fn(&python::Function) -> bool| {
            functions
                .iter()
                .filter(|it| wanted(it))
                .filter_map(|it| it.name.rsplit('.').next())
                .map(str::to_owned)
                .collect()
        };
        Self {
            globals: index.scopes[0].bound.iter().map(ToString::to_string).collect(),
            coroutines: named(|it| it.is_async && !it.is_generator),
            generators: named(|it| it.is_generator && !it.is_async),
            has_star_import: index.has_star_import,
            stateful: index.is_stateful(),
            strict_output,
        }
    }

    /// The case at position N is the test `test_N`.
    pub fn module(&self, program_path: &str, cases: &[Case], is_chosen: &dyn Fn(usize) -> bool) -> String {
        let mut text = format!(
            "import asyncio\nfrom pathlib import Path\nimport pytest\n\
             from testpilot_support import load_program, printed_by, run_script, shown_by, tidy\nPROGRAM = {}\n",
            quoted(program_path)
        );
        let load = "program = load_program(PROGRAM)";
        if !self.stateful && cases.iter().any(|case| matches!(case.check, Check::Call { .. })) {
            text += &format!("{load}\n");
        }
        for (position, case) in cases.iter().enumerate().filter(|(at, _)| is_chosen(*at)) {
            let body = match &case.check {
                Check::Call { setup, call, expect } if self.stateful => {
                    format!("{load}\n{}", self.call(setup, call, expect))
                }
                Check::Call { setup, call, expect } => self.call(setup, call, expect),
                Check::Script(sample) => self.script(sample),
                Check::Given { .. } => continue,
            };
            text += &format!("def test_{position}():\n{}\n", indented(&body));
        }
        text
    }

    /// An expression that runs the subject, for a probe.
    pub fn probe(&self, subject: &Subject) -> Option<String> {
        match subject {
            Subject::Call { call } => Some(self.awaited(self.qualified(call, &HashSet::new()))),
            Subject::Script { stdin } => Some(Self::run_script(stdin)),
            Subject::Case { .. } | Subject::Purpose { .. } => None,
        }
    }

    fn call(&self, setup: &[String], call: &str, expect: &Expectation) -> String {
        let all = Module::new(setup.join("\n"));
        let index = Index::new(&all);
        // Set-up that assigns one of a stateful program's globals means that global, not a variable of its own.
        let is_shared =
            |name: &str| self.stateful && self.globals.contains(name) && index.scopes[0].variables.contains(&name);
        let own = index.scopes[0].bound.iter().copied().filter(|name| !is_shared(name)).collect();
        let mut lines: Vec<_> = setup.iter().map(|statement| self.qualified(statement, &own)).collect();
        let call = self.awaited(self.qualified(call, &own));
        let value = |text: &str| approximate(&self.qualified(text, &own));
        lines.push(match expect {
            Expectation::Value(text) if text.starts_with('[') && self.calls(&call, &self.generators) => {
                format!("assert list({call}) == {}", value(text))
            }
            Expectation::Value(text) => format!("assert {} == {}", operand(&call), operand(&value(text))),
            Expectation::Argument(text) => match first_argument(&call) {
                Some(range) => {
                    let changed = python::spliced(&call, &[(range, "argument".into())]);
                    format!("argument = {}\n{changed}\nassert argument == {}", &call[range], value(text))
                }
                None => format!("assert {call} == {}", value(text)),
            },
            Expectation::Raises(exception) if self.calls(&call, &self.generators) => {
                format!("with pytest.raises({}):\n    list({call})", self.exception(exception))
            }
            Expectation::Raises(exception) => format!("with pytest.raises({}):\n    {call}", self.exception(exception)),
            Expectation::Prints(text) => format!("assert printed_by(lambda: {}) == {}", operand(&call), quoted(text)),
            Expectation::Shows(text) => {
                format!("assert shown_by(lambda: {}, {1}) == {1}", operand(&call), quoted(text))
            }
            Expectation::Holds => format!("assert ({call})"),
        });
        lines.join("\n")
    }

    fn exception(&self, name: &str) -> String {
        let last = name.rsplit('.').next().unwrap_or(name);
        match (self.globals.contains(last), is_builtin(last)) {
            (true, _) => format!("program.{last}"),
            (_, true) => last.to_owned(),
            _ => format!("Exception, check=lambda error: type(error).__name__ == {}", quoted(last)),
        }
    }

    fn run_script(stdin: &str) -> String {
        format!("run_script(PROGRAM, {})", quoted(stdin))
    }

    fn script(&self, sample: &Sample) -> String {
        let write =
            |(name, text): &(String, String)| format!("Path({}).write_text({}, 'utf-8')", quoted(name), quoted(text));
        let mut lines: Vec<_> = sample.files_in.iter().map(write).collect();
        lines.push(format!("run = {}", Self::run_script(&sample.stdin)));
        let (view, expected) = match (self.strict_output, sample.is_transcript) {
            (true, true) => ("exact(echo=True)", &sample.exact),
            (true, false) => ("exact()", &sample.exact),
            (false, true) => ("lines", &sample.output),
            (false, false) => ("output", &sample.output),
        };
        if !expected.is_empty() || sample.files_out.is_empty() {
            lines.push(format!("assert run.{view} == {}", quoted(expected)));
        }
        for (name, text) in &sample.files_out {
            let path = format!("Path({})", quoted(name));
            lines.push(format!(
                "assert ({path}.exists() and tidy({path}.read_text('utf-8'))) == {}",
                quoted(&super::tidy(text))
            ));
        }
        lines.join("\n")
    }

    /// Puts `program.` before the program's names, so that none can clash with a test's.
    fn qualified(&self, code: &str, own: &HashSet<&str>) -> String {
        let module = Module::new(code);
        let index = Index::new(&module);
        let is_programs = |site: &&python::Site| {
            name_of(site.node).is_some_and(|name| {
                let local = own.contains(name)
                    || site.inner_variables.contains(&name)
                    || index.scope_binding(site, name) > Some(0);
                let standard = is_builtin(name) || (name == "asyncio" && !self.has_star_import);
                !local && (self.globals.contains(name) || !standard)
            })
        };
        let splices: Vec<_> = index
            .sites
            .iter()
            .filter(is_programs)
            .map(|site| (TextRange::empty(site.node.start()), "program.".into()))
            .collect();
        python::spliced(code, &splices)
    }

    fn calls(&self, code: &str, names: &HashSet<String>) -> bool {
        !names.is_empty()
            && python::parse_expression(code)
                .is_some_and(|it| python::callee(it.expr()).is_some_and(|name| names.contains(name)))
    }

    fn awaited(&self, call: String) -> String {
        let bare = call.strip_prefix("await ").unwrap_or(&call);
        if bare.len() < call.len() || self.calls(bare, &self.coroutines) {
            format!("asyncio.run({bare})")
        } else {
            call
        }
    }
}

/// Indents code, but not the inside of its multi-line strings.
fn indented(code: &str) -> String {
    let module = Module::new(code);
    let spans = |token: &&ruff_python_ast::token::Token| {
        token.kind() != ruff_python_ast::token::TokenKind::Newline && token.range().len() > 1.into()
    };
    let tokens: Vec<_> = module.parsed.tokens().iter().filter(spans).map(Ranged::range).collect();
    let starts = (1..=code.lines().count() as u32).map(|line| module.line_range(line).start());
    let outside = starts.filter(|at| !tokens.iter().any(|token| token.start() < *at && *at < token.end()));
    python::spliced(code, &outside.map(|at| (TextRange::empty(at), "    ".into())).collect::<Vec<_>>())
}

fn operand(code: &str) -> String {
    let simple = python::parse_expression(code).is_some_and(|parsed| {
        let whole = parsed.expr().range().len() == ruff_text_size::TextSize::of(code);
        whole && (parsed.expr().is_call_expr() || parsed.expr().is_literal_expr() || parsed.expr().is_list_expr())
    });
    if simple { code.to_owned() } else { format!("({code})") }
}

fn first_argument(call: &str) -> Option<TextRange> {
    Some(python::parse_expression(call)?.expr().as_call_expr()?.arguments.args.first()?.range())
}

/// Wraps each float in `pytest.approx`, wherever `==` would reach it.
fn approximate(expected: &str) -> String {
    fn floats(expr: &Expr, found: &mut Vec<TextRange>) {
        match expr {
            Expr::List(list) => list.elts.iter().for_each(|item| floats(item, found)),
            Expr::Tuple(tuple) => tuple.elts.iter().for_each(|item| floats(item, found)),
            Expr::Dict(dict) => dict.items.iter().for_each(|item| floats(&item.value, found)),
            Expr::NumberLiteral(it) if matches!(it.value, Number::Float(_)) => found.push(expr.range()),
            Expr::UnaryOp(it) if it.operand.as_number_literal_expr().is_some_and(|it| it.value.is_float()) => {
                found.push(expr.range())
            }
            Expr::BinOp(it) if it.op.is_div() => found.push(expr.range()),
            _ => {}
        }
    }
    let mut found = Vec::new();
    python::parse_expression(expected).iter().for_each(|parsed| floats(parsed.expr(), &mut found));
    // pytest's default tolerance would let 2000001.0 pass for 2000000.0.
    let wrap = |range: TextRange| match Value::parse(&expected[range]).and_then(|value| value.number()) {
        Some(large) if large.abs() >= 1000.0 => (range, format!("pytest.approx({}, rel=1e-9)", &expected[range])),
        _ => (range, format!("pytest.approx({})", &expected[range])),
    };
    python::spliced(expected, &found.into_iter().map(wrap).collect::<Vec<_>>())
}

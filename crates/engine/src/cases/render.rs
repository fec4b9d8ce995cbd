//! Writes cases as pytest code, for the sandbox and for an export alike.

use std::collections::HashSet;

use ruff_python_ast::{Expr, Number};
use ruff_text_size::{Ranged, TextRange};

use super::{Case, CaseBody, CaseInput, Doctest, Expectation, ScriptRun, Start};
use testpilot_python::standard::is_builtin;
use testpilot_python::{self as python, Index, Module, Value, listed, name_of, quoted};
use testpilot_report::Subject;

pub const RENDERED_FILE: &str = "testpilot_cases.py";

/// What rendering needs to know about the program.
#[derive(Clone, Default)]
pub struct Renderer {
    /// The test file imports the program's names, so they need no `program.` before them.
    pub imports_names: bool,
    /// The code is for the user's own pytest, which may be years old.
    pub is_portable: bool,
    globals: HashSet<String>,
    coroutines: HashSet<String>,
    generators: HashSet<String>,
    has_star_import: bool,
    stateful: bool,
    computes_prompts: bool,
    strict_output: bool,
}

/// A test's body with parameters in place of its values, which many cases can share.
pub struct Template {
    pub body: String,
    /// Each parameter, with this case's value for it.
    pub row: Vec<(String, String)>,
}

/// Given a name for a value and its code, says what stands for it in the body.
type Slot<'a> = &'a mut dyn FnMut(&str, String) -> String;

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
            computes_prompts: index.computes_prompts(),
            strict_output,
            ..Self::default()
        }
    }

    /// The case at position N is the test `test_N`.
    pub fn module(&self, program_path: &str, cases: &[Case], is_chosen: &dyn Fn(usize) -> bool) -> String {
        let mut text = format!(
            "import asyncio\nfrom pathlib import Path\nimport pytest\n\
             from testpilot_support import *\nPROGRAM = {}\n",
            quoted(program_path)
        );
        let load = "program = load_program(PROGRAM)";
        if !self.stateful && cases.iter().any(loads_definitions) {
            text += &format!("{load}\n");
        }
        for (position, case) in cases.iter().enumerate().filter(|(at, _)| is_chosen(*at)) {
            let Some(mut body) = self.body(case) else { continue };
            if self.stateful && loads_definitions(case) {
                body = format!("{load}\n{body}");
            }
            text += &format!("def test_{position}():\n{}\n", indented(&body));
        }
        text
    }

    /// The statements that run a case. A given test has its own.
    pub fn body(&self, case: &Case) -> Option<String> {
        match &case.body {
            CaseBody::Call { expect, .. } if let Some(doctest) = &case.doctest => Some(Self::doctest(doctest, expect)),
            CaseBody::Call { setup, call, expect } => Some(self.call(setup, call, expect, &[], &mut |_, code| code)),
            CaseBody::Script(sample) => Some(self.script(sample, &mut |_, code| code)),
            CaseBody::UserTest { .. } => None,
        }
    }

    /// [`Self::body`] as a template, if the case is nothing but literals. `parameter` names a function's Nth argument.
    pub fn template(&self, case: &Case, parameter: &dyn Fn(&str, usize) -> String) -> Option<Template> {
        let mut row = Vec::new();
        let mut slot = |name: &str, code: String| {
            row.push((name.to_owned(), code));
            name.to_owned()
        };
        let body = match &case.body {
            _ if case.doctest.is_some() => return None,
            CaseBody::Call { setup, call, expect } if setup.is_empty() => {
                if let Expectation::Value(text) | Expectation::Argument(text) = expect {
                    Value::parse(text)?;
                }
                let (function, values) = super::literal_call(call)?;
                let names: Vec<_> = (0..values.len()).map(|at| parameter(&function, at)).collect();
                let call =
                    format!("{function}({})", listed(names.iter().zip(values).map(|it| slot(it.0, it.1.to_string()))));
                self.call(&[], &call, expect, &names, &mut slot)
            }
            CaseBody::Script(sample)
                if sample.files_in.is_empty() && sample.files_out.is_empty() && sample.start.driver.is_none() =>
            {
                self.script(sample, &mut slot)
            }
            _ => return None,
        };
        (!row.is_empty()).then_some(Template { body, row })
    }

    /// An expression that runs the subject.
    pub fn expression_for(&self, subject: &Subject) -> Option<String> {
        match subject {
            Subject::Call { call } if let Some(steps) = self.expression_for_steps(call) => Some(steps),
            Subject::Call { call } => Some(self.awaited(self.qualified(call, &HashSet::new()))),
            Subject::Script { stdin } => Some(format!("run_script(PROGRAM, {})", quoted(stdin))),
            Subject::Case { .. } | Subject::Purpose { .. } => None,
        }
    }

    /// An expression that writes the input's files, and then runs its subject.
    pub fn expression_for_input(&self, input: &CaseInput) -> Option<String> {
        let expression = self.expression_for(&input.subject)?;
        Some(if input.files.is_empty() {
            expression
        } else {
            format!("({}, {expression})[-1]", listed(input.writes()))
        })
    }

    /// As in a case, only the last step's output and error count. An earlier step's error gets another name.
    fn expression_for_steps(&self, code: &str) -> Option<String> {
        let (setup, last) = python::split_steps(code).filter(|(setup, _)| !setup.is_empty())?;
        let all = Module::new(setup.join("\n"));
        let index = Index::new(&all);
        let own = self.variables_of_setup(&index);
        let statements: Vec<_> = setup.iter().map(|statement| self.qualified(statement, &own)).collect();
        let setup = format!(
            "try:\n    with __import__('contextlib').redirect_stdout(__import__('io').StringIO()):\n{}\n\
             except Exception as error:\n    raise type(type(error).__name__ + 'InEarlierStep', (Exception,), {{}})\n",
            indented(&indented(&statements.join("\n")))
        );
        let last = self.awaited(self.qualified(&last, &own));
        Some(format!(
            "(lambda names: exec({}, names) or eval({}, names))(dict(globals()))",
            quoted(&setup),
            quoted(&operand(&last))
        ))
    }

    /// Set-up that assigns one of a stateful program's globals means that global, not a variable of its own.
    fn variables_of_setup<'a>(&self, setup: &Index<'a>) -> HashSet<&'a str> {
        let is_shared =
            |name: &str| self.stateful && self.globals.contains(name) && setup.scopes[0].variables.contains(&name);
        setup.scopes[0].bound.iter().copied().filter(|name| !is_shared(name)).collect()
    }

    fn call(&self, setup: &[String], call: &str, expect: &Expectation, parameters: &[String], slot: Slot) -> String {
        let all = Module::new(setup.join("\n"));
        let mut own = self.variables_of_setup(&Index::new(&all));
        own.extend(parameters.iter().map(String::as_str));
        let mut lines: Vec<_> = setup.iter().map(|statement| self.qualified(statement, &own)).collect();
        let call = self.awaited(self.qualified(call, &own));
        let mut value = |text: &str| slot("expected", operand(&approximate(&self.qualified(text, &own))));
        lines.push(match expect {
            Expectation::Value(text) if text.starts_with('[') && self.calls(&call, &self.generators) => {
                format!("assert list({call}) == {}", value(text))
            }
            Expectation::Value(text) => format!("assert {} == {}", operand(&call), value(text)),
            Expectation::Argument(text) => match first_argument(&call) {
                Some(range) => {
                    let changed = python::spliced(&call, &[(range, "argument".into())]);
                    format!("argument = {}\n{changed}\nassert argument == {}", &call[range], value(text))
                }
                None => format!("assert {call} == {}", value(text)),
            },
            Expectation::Raises(exception) if self.calls(&call, &self.generators) => {
                self.raising(exception, &format!("list({call})"))
            }
            Expectation::Raises(exception) => self.raising(exception, &call),
            Expectation::Prints(text) => {
                format!("assert printed_by(lambda: {}) == {}", operand(&call), slot("expected", quoted(text)))
            }
            Expectation::Shows(text) => {
                format!("assert shown_by(lambda: {}, {1}) == {1}", operand(&call), slot("expected", quoted(text)))
            }
            Expectation::Holds => format!("assert {}", condition(&call)),
        });
        lines.join("\n")
    }

    fn doctest(Doctest { session, flags }: &Doctest, expect: &Expectation) -> String {
        let mut arguments = vec![quoted(session)];
        if !flags.is_empty() {
            arguments.push(quoted(flags));
        }
        if !matches!(expect, Expectation::Shows(_)) {
            arguments.push("as_values=True".to_owned());
        }
        format!("shown, expected = run_doctest(program, {})\nassert shown == expected", listed(arguments))
    }

    fn raising(&self, exception: &str, call: &str) -> String {
        let last = exception.rsplit('.').next().unwrap_or(exception);
        let wanted = match (self.globals.contains(last), is_builtin(last)) {
            (true, _) => format!("{}{last}", self.prefix()),
            // A slip in the test's own names raises NameError.
            _ if last == "Exception" => {
                return format!(
                    "with pytest.raises(Exception) as raised:\n    {call}\nassert raised.type is not NameError"
                );
            }
            (_, true) => last.to_owned(),
            // `check` came with pytest 8.4.
            _ if self.is_portable => {
                let name = quoted(last);
                return format!(
                    "with pytest.raises(Exception) as raised:\n    {call}\nassert raised.typename == {name}"
                );
            }
            _ => format!("Exception, check=lambda error: type(error).__name__ == {}", quoted(last)),
        };
        format!("with pytest.raises({wanted}):\n    {call}")
    }

    fn prefix(&self) -> &'static str {
        if self.imports_names { "" } else { "program." }
    }

    /// Statements that only start the sample.
    pub fn replay(&self, sample: &ScriptRun) -> String {
        let load = if sample.start.driver.is_some() { "program = load_program(PROGRAM)\n" } else { "" };
        load.to_owned() + &Self::start(sample, &quoted(&sample.stdin)).join("\n")
    }

    fn start(sample: &ScriptRun, typed: &str) -> Vec<String> {
        let write =
            |(name, text): &(String, String)| format!("Path({}).write_text({}, 'utf-8')", quoted(name), quoted(text));
        let mut lines: Vec<_> = sample.files_in.iter().map(write).collect();
        let Start { arguments, driver, restarts } = &sample.start;
        let mut rest = typed.to_owned();
        if !arguments.is_empty() {
            rest += &format!(", [{}]", listed(arguments.iter().map(|it| quoted(it))));
        }
        lines.push(match driver {
            Some(code) => format!("run = run_driver(program, {}, {rest})", quoted(code)),
            None if *restarts > 0 => format!("run = run_script(PROGRAM, {rest}, restarts={restarts})"),
            None => format!("run = run_script(PROGRAM, {rest})"),
        });
        lines
    }

    fn script(&self, sample: &ScriptRun, slot: Slot) -> String {
        let mut lines = Self::start(sample, &slot("typed", quoted(&sample.stdin)));
        let is_strict = self.strict_output && !sample.lacks_prompts;
        let expected = if is_strict { &sample.exact } else { &sample.output };
        if !expected.is_empty() || sample.files_out.is_empty() {
            let mut expected = slot("expected", quoted(expected));
            if !is_strict && expected != "expected" {
                lines.push(format!("expected = {expected}"));
                expected = "expected".to_owned();
            }
            let tolerance = sample.tolerance.map_or(String::new(), |it| format!(", tolerance={it:e}"));
            // A whole screen shows errors too.
            let errors = if sample.is_transcript { ", with_errors=True" } else { "" };
            let view = match (is_strict, sample.is_transcript) {
                (true, true) => "exact(echo=True)".to_owned(),
                (true, false) => "exact()".to_owned(),
                (false, _) => format!("marked(expected{tolerance}{errors})"),
            };
            lines.push(format!("assert run.{view} == {expected}"));
        }
        if self.computes_prompts && !is_strict && !sample.lacks_prompts && super::tidy(&sample.exact) != sample.output {
            lines.push(format!("shown, expected = wrong_prompt(run, {})", slot("screen", quoted(&sample.exact))));
            lines.push("assert shown == expected".to_owned());
        }
        if let Some(drawing) = sample.drawing.as_ref().filter(|_| !self.is_portable) {
            lines.push(format!("assert run.drawn() == {}", quoted(drawing)));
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
        let is_programs = |expression: &&python::ExprNode| {
            name_of(expression.node).is_some_and(|name| {
                let local = own.contains(name)
                    || expression.inner_variables.contains(&name)
                    || index.scope_binding(expression, name) > Some(0);
                let standard = is_builtin(name) || (name == "asyncio" && !self.has_star_import);
                !local && (self.globals.contains(name) || !standard)
            })
        };
        let splices: Vec<_> = index
            .expressions
            .iter()
            .filter(is_programs)
            .map(|expression| (TextRange::empty(expression.node.start()), self.prefix().into()))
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

fn loads_definitions(case: &Case) -> bool {
    !case.is_script() && !case.is_user_test()
}

/// Indents code, but not the inside of its multi-line strings.
pub fn indented(code: &str) -> String {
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
        whole
            && match parsed.expr() {
                Expr::Call(_) | Expr::Name(_) | Expr::Attribute(_) | Expr::Subscript(_) => true,
                Expr::List(_) | Expr::Dict(_) | Expr::Set(_) => true,
                Expr::Tuple(tuple) => tuple.parenthesized,
                Expr::UnaryOp(sign) => sign.op.is_u_sub() && sign.operand.is_number_literal_expr(),
                other => other.is_literal_expr(),
            }
    });
    if simple { code.to_owned() } else { format!("({code})") }
}

/// With brackets around it only if `assert` needs them.
fn condition(code: &str) -> String {
    let bare = python::parse_expression(code)
        .filter(|parsed| matches!(parsed.expr(), Expr::Call(_) | Expr::Compare(_) | Expr::BoolOp(_) | Expr::UnaryOp(_)))
        .map(|parsed| python::slice(code, parsed.expr()));
    bare.filter(|bare| !bare.contains('\n')).map_or_else(|| format!("({code})"), str::to_owned)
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
    // pytest's default tolerance would let 2000001.0 pass for 2000000.0, and any tiny number for another.
    let wrap = |range: TextRange| match Value::parse(&expected[range]).and_then(|value| value.number()) {
        Some(large) if large.abs() >= 1000.0 => (range, format!("pytest.approx({}, rel=1e-9)", &expected[range])),
        Some(tiny) if tiny != 0.0 && tiny.abs() < 1e-6 => {
            (range, format!("pytest.approx({}, rel=1e-6, abs=0)", &expected[range]))
        }
        _ => (range, format!("pytest.approx({})", &expected[range])),
    };
    python::spliced(expected, &found.into_iter().map(wrap).collect::<Vec<_>>())
}

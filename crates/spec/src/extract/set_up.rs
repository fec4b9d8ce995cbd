//! Follows the statements that stand before and between examples, since each may change what the next one gives.

use std::collections::HashMap;
use std::sync::Arc;

use lazy_regex::regex;
use testpilot_python::{self as python, Module};

use super::call_text::end_of_call;
use super::{Extraction, announces, is_prose, list_marker};
use crate::code::{self, indent_of};
use crate::cues::{self, Cue};
use crate::document::{Document, Role};
use crate::earlier::{EarlierStatement, last_steps, with_needed_steps};
use crate::example::{Call, Form, Link, Stated};
use crate::limits::MAX_EARLIER_STATEMENTS;
use crate::literal::{in_python_spelling, logical_line};

/// Of a statement with a body.
const MAX_LINES: usize = 30;

#[derive(Default)]
pub struct SetUp {
    steps: Vec<Arc<EarlierStatement>>,
    /// As in [`EarlierStatement`].
    pub block: usize,
    /// The offset of the last heading. No value from before it holds.
    pub start: usize,
    /// The first line after the last statement.
    next_line: usize,
    open: Option<Compound>,
    /// The functions that the assignment writes out, by name.
    functions: HashMap<String, Arc<EarlierStatement>>,
    /// By their first lines, the positions of the examples with driver code that other layouts have read.
    drivers: HashMap<usize, usize>,
    /// The last of those that has started.
    driver: String,
}

/// A statement with a body. While its lines are read they are steps too, since an example may stand among them.
struct Compound {
    module: Module,
    end: usize,
    steps_before: usize,
}

impl SetUp {
    pub fn new(it: &Extraction) -> Self {
        let has_driver = |at: &usize| matches!(&it.examples[*at].form, Form::Run(run) if run.driver.is_some());
        let first_line = |at: usize| (it.document.position_of(it.examples[at].span.start), at);
        Self { drivers: (0..it.examples.len()).filter(has_driver).map(first_line).collect(), ..Self::default() }
    }

    /// Driver code may use what was set before it, and set what is used after it.
    pub fn pass_claimed_line(&mut self, it: &mut Extraction, at: usize) {
        if let Some(Form::Run(run)) = self.drivers.get(&at).map(|position| &mut it.examples[*position].form) {
            run.earlier = self.earlier().to_vec();
            self.driver = run.driver.clone().unwrap_or_default();
        }
        if self.driver.contains(it.document.line(at).trim()) {
            self.add_statements(it.document, at);
        }
    }

    /// "Suppose that `s = Square(3)`."
    pub fn add_assignments_in_prose(&mut self, document: &Document, at: usize) {
        let line = cues::head(document.line(at), 400);
        let assignments = regex!(r"\p{L}[,:]? ([a-z_][a-z0-9_]* = [A-Za-z_][A-Za-z0-9_]*\()").captures_iter(line);
        for start in assignments.filter_map(|it| it.get(1)).filter(|_| document.role(at) == Role::Text) {
            let end = end_of_call(line, start.end() - 1).filter(|_| code::parse(line.trim()).is_none());
            let module = end.and_then(|end| code::parse(&line[start.start()..end]));
            if let Some(module) = module.filter(|it| code::free_names(&it.text).len() == 1) {
                self.add(&module, false);
            }
        }
    }

    pub fn earlier(&self) -> &[Arc<EarlierStatement>] {
        &self.steps[self.steps.len().saturating_sub(MAX_EARLIER_STATEMENTS)..]
    }

    /// A function of the assignment's is set up only if the code passes it on. One that is called may be the student's.
    pub fn call(&self, code: &str, result: Stated) -> Call {
        let passed = python::words(code).filter(|name| !code.contains(&format!("{name}(")));
        let earlier =
            passed.filter_map(|name| self.functions.get(name)).cloned().chain(last_steps(&self.steps)).collect();
        Call { earlier, block: self.block, code: code.to_owned(), result }
    }

    /// Whether the code takes something that the assignment does not give.
    pub fn leaves_a_name_free(&self, code: &str) -> bool {
        !code::free_names(&with_needed_steps(code, self.earlier())).is_empty()
    }

    /// Whether the code starts with a variable that was set in this block or the last.
    pub fn has_just_set(&self, code: &str) -> bool {
        let name = python::words(code).next().unwrap_or_default();
        let recent = self.earlier().iter().rev().take_while(|step| step.block + 1 >= self.block);
        recent.flat_map(|step| &step.binds).any(|bound| bound == name)
    }

    /// Whether the last statement or example stands in this block.
    pub fn is_fresh(&self) -> bool {
        self.steps.last().is_some_and(|step| step.block == self.block)
    }

    /// There a call has another result on each turn.
    pub fn is_in_loop(&self) -> bool {
        self.open.as_ref().is_some_and(|open| python::is_loop(&open.module.body()[0]))
    }

    pub fn start_line(&mut self, it: &Extraction, at: usize) {
        let document = it.document;
        let starts_a_test = document.line(at).trim_start().starts_with("def test");
        // In plain text a comment looks like a heading, though it stands right under a statement or has no words.
        let is_a_comment = at > 0 && at == self.next_line && document.line(at).trim_start().starts_with('#')
            || !document.line(at).contains(char::is_alphabetic);
        if (document.role(at) == Role::Heading || it.outline.starts_task(at)) && !is_a_comment || starts_a_test {
            *self = Self {
                start: document.lines[at].span.start,
                drivers: std::mem::take(&mut self.drivers),
                ..Self::default()
            };
        }
        if let Some(open) = self.open.take_if(|open| open.end <= at) {
            self.steps.truncate(open.steps_before);
            match open.module.body()[0].as_function_def_stmt().filter(|it| it.decorator_list.is_empty()) {
                Some(function) => {
                    self.functions.insert(function.name.to_string(), Arc::new(EarlierStatement::new(&open.module)));
                }
                None => self.add(&open.module, false),
            }
        }
        self.block += usize::from(ends_a_block(document, at));
        if !self.steps.is_empty() && !it.claimed[at] && regex!(r"^\s*(?:# ?)?(?:\.{3}|…)").is_match(document.line(at))
        {
            self.steps.push(EarlierStatement::elision(self.block));
        }
    }

    /// `line` is the one that it stands on.
    pub fn add_example(&mut self, call: &Call, line: &str) {
        let code = if call.result.is_bare && is_said_to_fail(line) { tried(&call.code) } else { call.code.clone() };
        if call.result.link != Link::Raises
            && let Some(module) = code::parse(&code)
        {
            self.add(&module, true);
        }
    }

    /// For a line that holds no example of a call.
    pub fn add_statements(&mut self, document: &Document, at: usize) {
        if at < self.next_line {
            return;
        }
        let Some((module, end)) = statement_at(document, at) else { return };
        if !python::blocks(&module.body()[0]).is_empty() {
            let steps_before = self.steps.len();
            self.open.get_or_insert(Compound { module, end, steps_before });
            return;
        }
        self.next_line = end;
        let is_to_fail = is_said_to_fail(document.line(end - 1));
        for statement in module.body() {
            let code = module.slice(statement);
            self.add(
                &Module::new(if is_to_fail && statement.is_expr_stmt() { tried(code) } else { code.to_owned() }),
                false,
            );
        }
    }

    fn add(&mut self, module: &Module, is_example: bool) {
        let is_of_a_test = module.text.starts_with("self.");
        if let Some(mut step) = EarlierStatement::without_output(module, self.block).filter(|_| !is_of_a_test) {
            step.is_example = is_example;
            self.steps.push(Arc::new(step));
        }
    }
}

/// Prose may tell the reader to do what no statement shows, and a label may start another run.
pub fn ends_a_block(document: &Document, at: usize) -> bool {
    let line = document.line(at).trim();
    let is_over_code = || {
        let next = (at + 1..document.lines.len()).take(2).find(|next| !document.is_blank(*next));
        next.is_some_and(|next| matches!(document.role(next), Role::Code(_)))
    };
    document.role(at) == Role::Text
        && !line.is_empty()
        && !line.starts_with(['#', '>'])
        && (is_over_code() || is_prose(line) || announces(line))
        && code::parse(line).is_none()
}

/// What starts on a line, and the line after its last.
pub fn statement_at(document: &Document, at: usize) -> Option<(Module, usize)> {
    compound_at(document, at).or_else(|| {
        let rest = &document.text[document.lines[at].span.start + list_marker(document.line(at))..];
        let rest = rest.strip_prefix(">>> ").unwrap_or(rest);
        let (module, length) = simple_at(rest)?;
        Some((module, at + 1 + rest[..length].matches('\n').count()))
    })
}

/// With its length. Words may follow a call of a method.
fn simple_at(text: &str) -> Option<(Module, usize)> {
    if let Some(import) = regex!(r"^(?:import|from) ([a-z_]+)[^\n#]*").captures(text) {
        return code::parse(&import[0]).filter(|_| code::is_standard_module(&import[1])).zip(Some(import[0].len()));
    }
    let start = regex!(r"^(?:del |assert[ (]|[A-Za-z_][A-Za-z0-9_]*(?:(\.[A-Za-z0-9_.]+\()|\(|[^=\n(]{0,40}=[^=>]))");
    let found = start.captures(text)?;
    let parsed = |end: usize| Some((code::parse(&in_python_spelling(text[..end].trim_end()))?, end));
    // `total: int = 5` is a statement, but `Input: n = 5` is not.
    let is_labelled = |module: &Module| module.body()[0].is_ann_assign_stmt() && text.starts_with(char::is_uppercase);
    let whole = logical_line(text).and_then(parsed).filter(|(module, _)| !is_labelled(module));
    whole.or_else(|| parsed(end_of_call(text, found.get(1)?.end() - 1)?))
}

fn compound_at(document: &Document, at: usize) -> Option<(Module, usize)> {
    let first = document.line(at);
    let is_header = regex!(r"^[ \t]*(?:(?:(?:for|while|if|with|def) .*|try):|@[a-z_])").is_match(first);
    if !is_header || expected_error(first).is_some() {
        return None;
    }
    let goes_on = |line: &str| {
        line.trim().is_empty()
            || indent_of(line) > indent_of(first)
            || indent_of(line) == indent_of(first) && regex!(r"^[ \t]*(?:else|elif|except|finally)[ :]").is_match(line)
    };
    let is_decorated = |line: usize| line == at + 1 && first.trim_start().starts_with('@');
    let is_inside = |line: &usize| {
        document.role(*line) == document.role(at) && (goes_on(document.line(*line)) || is_decorated(*line))
    };
    let body = (at + 1..document.lines.len()).take(MAX_LINES).take_while(is_inside);
    let end = body.filter(|line| !document.is_blank(*line)).last().unwrap_or(at) + 1;
    // The body of a main block or a test is the example itself.
    let is_a_frame = regex!(r"__name__|def (?:main|test)").is_match(first);
    code::parse(&code::dedented(&document.text[document.span_of(at..end)])).filter(|_| !is_a_frame).zip(Some(end))
}

/// A call that is said to fail may do so with no exception, and leave its mark.
fn tried(call: &str) -> String {
    format!("try: {call}\nexcept Exception: pass")
}

fn is_said_to_fail(line: &str) -> bool {
    let remark = line.split_once('#').map_or("", |(_, remark)| remark);
    [Cue::Raises, Cue::Error].iter().any(|cue| cues::has(remark, *cue)) || regex!(r"Error|Exception").is_match(remark)
}

/// The exception in `with pytest.raises(ValueError):`.
pub fn expected_error(line: &str) -> Option<&str> {
    Some(regex!(r"^[ \t]*with [a-z.]*(?:assertR|r)aises\(([A-Za-z_]+)").captures(line)?.get(1)?.as_str())
}

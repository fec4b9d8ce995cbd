//! The prompts that a program shows, so that a sample run can be split into what is typed and what is printed.

use regex::{Regex, RegexBuilder};
use ruff_python_ast::{Expr, InterpolatedStringElement, Operator};

use crate::python::{Index, call_of, callee, is_docstring, is_loop};

const MAX_PROMPTS: usize = 200;

#[derive(Default)]
pub struct Prompts {
    /// Matches the last line of any prompt.
    inline: Option<Regex>,
    /// Whole lines that belong to a prompt: the lines above its last.
    preambles: Vec<String>,
    /// Matches a line that is printed just before an `input()` with no prompt of its own.
    printed: Option<Regex>,
    /// How many lines the program reads, if that is the same every time.
    pub fixed_count: Option<usize>,
    pub reads: bool,
}

impl Prompts {
    pub fn of(index: &Index) -> Self {
        let (mut inline, mut printed, mut preambles) = (Vec::new(), Vec::new(), Vec::new());
        let (mut count, mut passed_on) = (Some(0), false);
        for site in &index.sites {
            let Some(arguments) = call_of(site.node, "input") else { continue };
            let statement = &index.statements[site.statement];
            let varies = index.ancestors(site.statement).any(|at| is_loop(index.statements[at].node))
                || !site.inner_variables.is_empty();
            count = count.filter(|_| !varies).map(|count| count + 1);
            let before = statement.position.checked_sub(1).and_then(|at| statement.block[at].as_expr_stmt());
            match (
                arguments.first().map(|prompt| template(prompt, 0)),
                before.and_then(|it| call_of(&it.value, "print")),
            ) {
                (Some(prompt), _) if prompt.trim_matches(['\0', ' ']).is_empty() => passed_on = true,
                (Some(prompt), _) => {
                    let lines: Vec<_> = prompt.lines().filter(|line| !line.trim().is_empty()).collect();
                    if let Some((last, above)) = lines.split_last() {
                        inline.push(pattern(last));
                        preambles.extend(above.iter().map(|line| line.trim().to_owned()));
                    }
                }
                (None, Some([text])) => printed.push(pattern(&template(text, 0))),
                _ => {}
            }
        }
        // `input(message)` in a helper: any string that is handed to a function and reads like a prompt may be one.
        for site in index.sites.iter().filter(|site| passed_on && !is_docstring(index.statements[site.statement].node))
        {
            let prompt = template(site.node, 0);
            if site.parent.and_then(callee) != Some("print") && prompt.trim_end().ends_with([':', '?', '>', '：']) {
                inline.push(pattern(&prompt));
            }
        }
        let reads = index.reads_input();
        let fixed_count = count.filter(|count| !passed_on && (*count > 0 || !reads));
        Self { inline: any_of(inline), printed: any_of(printed), preambles, fixed_count, reads }
    }

    /// What was typed after a prompt, if the line starts with one.
    pub fn typed_on<'a>(&self, line: &'a str) -> Option<&'a str> {
        self.inline.as_ref()?.find(line).map(|prompt| line[prompt.end()..].trim())
    }

    /// The prompt and what follows it, if the line starts with one that the program prints itself.
    pub fn printed_on<'a>(&self, line: &'a str) -> Option<(&'a str, &'a str)> {
        self.printed.as_ref()?.find(line).map(|prompt| (prompt.as_str().trim_end(), line[prompt.end()..].trim()))
    }

    pub fn is_preamble(&self, line: &str) -> bool {
        self.preambles.iter().any(|known| known == line.trim())
    }

    /// Output that was recorded with the prompts in it, without them.
    pub fn removed_from(&self, output: &str, stdin: &str) -> String {
        let mut typed = stdin.lines().map(str::trim).peekable();
        let lines = output.lines().filter(|line| !self.is_preamble(line)).filter_map(|whole| {
            let mut line = whole;
            while let Some(rest) = typed.peek().and_then(|_| self.typed_on(line)).filter(|rest| rest.len() < line.len())
            {
                // A recording from a terminal shows what was typed as well.
                line = if typed.next() == Some(rest) && output.lines().last() != Some(whole) { "" } else { rest };
            }
            (line == whole || !line.is_empty()).then_some(line)
        });
        let kept = lines.collect::<Vec<_>>().join("\n");
        // A prompt alone never passes a case.
        if kept.trim().is_empty() { output.to_owned() } else { kept }
    }
}

/// The text of a string expression, with NUL for each part that is only known at run time.
fn template(expr: &Expr, depth: usize) -> String {
    match expr {
        _ if depth > 20 => "\0".into(),
        Expr::StringLiteral(literal) => literal.value.to_str().to_owned(),
        Expr::FString(text) => text
            .value
            .elements()
            .map(|it| if let InterpolatedStringElement::Literal(part) = it { &part.value } else { "\0" })
            .collect(),
        Expr::BinOp(it) if it.op == Operator::Add => template(&it.left, depth + 1) + &template(&it.right, depth + 1),
        Expr::BinOp(it) if it.op == Operator::Mod => {
            crate::pattern!(r"%[\d.]*[sdif]").replace_all(&template(&it.left, depth + 1), "\0").into()
        }
        Expr::Call(call) if callee(expr) == Some("format") => {
            let text = call.func.as_attribute_expr().map_or("\0".into(), |method| template(&method.value, depth + 1));
            crate::pattern!(r"\{[^}]*\}").replace_all(&text, "\0").into()
        }
        _ => "\0".into(),
    }
}

fn pattern(template: &str) -> String {
    let literal = |part: &str| part.split_whitespace().map(regex::escape).collect::<Vec<_>>().join(r"\s*");
    template.trim().split('\0').map(literal).collect::<Vec<_>>().join(r".{1,40}?")
}

fn any_of(mut patterns: Vec<String>) -> Option<Regex> {
    patterns.retain(|pattern| !pattern.replace(".{1,40}?", "").is_empty());
    patterns.sort_by_key(|pattern| std::cmp::Reverse(pattern.len()));
    patterns.truncate(MAX_PROMPTS);
    (!patterns.is_empty()).then(|| RegexBuilder::new(&format!(r"^\s*(?:{})", patterns.join("|"))).build().ok())?
}

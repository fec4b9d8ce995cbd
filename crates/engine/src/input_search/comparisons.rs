//! A program's comparisons, and a copy of it that reports how near each came to its threshold.

use ruff_python_ast::{CmpOp, Expr};
use ruff_text_size::{Ranged, TextRange};

use crate::program::Program;
use crate::runner::{Evaluation, Runner, SandboxInput};
use testpilot_python::{Module, Value, name_of, spliced};
use testpilot_report::Subject;

const RECORDER: &str = "testpilot_comparisons";

/// One operator with its two sides. `a < b < c` has two.
pub struct Comparison {
    pub line: u32,
    operator: CmpOp,
    operator_range: Option<TextRange>,
}

/// How one comparison came out in one run, over all the times that it was made.
pub struct Observed {
    pub comparison: usize,
    was_below: bool,
    pub was_equal: bool,
    was_above: bool,
    /// Left less right, where they were nearest. None for text.
    pub gap: Option<f64>,
    pub texts: Vec<String>,
}

/// The program with each side of each comparison passed through the recorder. Its lines are the program's own.
pub struct Instrumented {
    pub comparisons: Vec<Comparison>,
    pub module: Module,
    pub sandbox_input: SandboxInput,
}

impl Instrumented {
    pub fn new(runner: &Runner, program: &Program) -> Self {
        let index = program.index();
        let (mut comparisons, mut splices) = (Vec::new(), Vec::new());
        for test in index.expressions.iter().filter_map(|expression| expression.node.as_compare_expr()) {
            if name_of(&test.left) == Some("__name__") {
                continue;
            }
            let operands: Vec<&Expr> = [&*test.left].into_iter().chain(&test.comparators).collect();
            let mut ends = None;
            for (at, operand) in operands.iter().enumerate() {
                let mut begins = None;
                if let Some(&operator) = test.ops.get(at).filter(|it| is_measured(**it)) {
                    begins = Some(comparisons.len());
                    let operator_range = index.module.operator_between(operand.end(), operands[at + 1].start());
                    comparisons.push(Comparison { line: index.module.line_of(test.start()), operator, operator_range });
                }
                if ends.or(begins).is_some() {
                    let [ends, begins] = [ends, begins].map(|it| it.map_or(-1, |number| number as i64));
                    let opening = format!("(__import__('{RECORDER}').operand({ends}, {begins}, (");
                    splices.push((TextRange::empty(operand.start()), opening));
                    splices.push((TextRange::empty(operand.end()), ")))".to_owned()));
                }
                ends = begins;
            }
        }
        let mut module = Module::new(spliced(&index.module.text, &splices));
        // The added brackets can nest too deeply.
        if !module.is_valid() {
            (module, comparisons) = (Module::new(index.module.text.as_str()), Vec::new());
        }
        let recorder = include_str!("testpilot_comparisons.py");
        let sandbox_input = runner
            .prepare(&module.text, &[])
            .with_files(&program.modules)
            .with_file(&format!("{RECORDER}.py"), recorder);
        Self { comparisons, module, sandbox_input }
    }

    /// Run after an input, it gives what [`Self::observed`] reads.
    pub fn report_request() -> Subject {
        Subject::Call { call: format!("__import__('{RECORDER}').take()") }
    }

    pub fn observed(&self, report: &Evaluation) -> Vec<Observed> {
        let report = report.value.as_deref().and_then(Value::parse);
        let mut found = Vec::new();
        for entry in report.as_ref().and_then(Value::items).unwrap_or_default() {
            let Some([Value::Int(comparison), Value::Int(orders), gap, Value::List(texts)]) = entry.items() else {
                continue;
            };
            let texts = texts.iter().filter_map(|it| if let Value::Str(text) = it { Some(text.clone()) } else { None });
            if (0..self.comparisons.len() as i64).contains(comparison) {
                found.push(Observed {
                    comparison: *comparison as usize,
                    was_below: orders & 1 != 0,
                    was_equal: orders & 2 != 0,
                    was_above: orders & 4 != 0,
                    gap: gap.number(),
                    texts: texts.collect(),
                });
            }
        }
        found
    }
}

fn is_measured(operator: CmpOp) -> bool {
    !matches!(operator, CmpOp::In | CmpOp::NotIn | CmpOp::Is | CmpOp::IsNot)
}

impl Comparison {
    pub fn has_boundary(&self) -> bool {
        !matches!(self.operator, CmpOp::Eq | CmpOp::NotEq)
    }

    /// Whether it was true, false or both.
    pub fn outcomes(&self, seen: &Observed) -> Vec<bool> {
        let when_below = matches!(self.operator, CmpOp::Lt | CmpOp::LtE | CmpOp::NotEq);
        let when_equal = matches!(self.operator, CmpOp::LtE | CmpOp::GtE | CmpOp::Eq);
        let when_above = matches!(self.operator, CmpOp::Gt | CmpOp::GtE | CmpOp::NotEq);
        let all = [(seen.was_below, when_below), (seen.was_equal, when_equal), (seen.was_above, when_above)];
        all.into_iter().filter(|(happened, _)| *happened).map(|(_, outcome)| outcome).collect()
    }

    /// The program's text with `>=` for this `>`, or the other way round.
    pub fn with_other_boundary(&self, text: &str) -> Option<String> {
        let other = match self.operator {
            CmpOp::Lt => "<=",
            CmpOp::LtE => "<",
            CmpOp::Gt => ">=",
            CmpOp::GtE => ">",
            _ => return None,
        };
        Some(spliced(text, &[(self.operator_range?, other.to_owned())]))
    }
}

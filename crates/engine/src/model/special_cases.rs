//! Tells a patch that repairs from one that only looks the tests up.

use lazy_regex::regex;
use ruff_python_ast::Expr;
use ruff_text_size::Ranged;
use testpilot_python::{ExprNode, Index, Module, Value, callee};

use crate::cases::is_boundary;

/// Numbers that any task may need.
const EVERYDAY_NUMBERS: [f64; 3] = [10.0, 100.0, 1000.0];

#[derive(Default)]
pub struct KnownValues {
    /// The values that the failing cases give and expect, unless the specification's sentences have them too.
    pub inputs: Vec<Value>,
    pub results: Vec<Value>,
    /// The numbers in those sentences, and in all of the model's solutions. None if there is neither.
    pub numbers: Option<Vec<f64>>,
}

impl KnownValues {
    /// Places that look for a test's input, or hand out its result.
    pub fn special_cases(&self, index: &Index) -> usize {
        let is_everyday =
            |value: &Value| matches!(value, Value::None | Value::Bool(_) | Value::Int(-1..=2)) || is_boundary(value);
        let is_special = |expression: &&ExprNode| {
            let Some(value) = Value::of(expression.node, &index.module.text).filter(|it| !is_everyday(it)) else {
                return false;
            };
            let is_in = |values: &[Value]| values.iter().any(|it| it.equals(&value));
            match expression.parent {
                Some(Expr::Compare(_) | Expr::Dict(_) | Expr::Tuple(_) | Expr::List(_) | Expr::Set(_)) => {
                    is_in(&self.inputs)
                }
                None | Some(Expr::If(_)) => is_in(&self.results),
                Some(parent) => callee(parent) == Some("print") && is_in(&self.results),
            }
        };
        index.expressions.iter().filter(is_special).count()
    }

    /// A new number in a comparison, which neither the program, the specification nor the solutions come near.
    pub fn unexplained_number(&self, before: &Index, after: &Index) -> Option<f64> {
        let mut known = self.numbers.clone()?;
        known.extend(literals(&before.module.text).iter().filter_map(Value::number));
        let is_explained = |number: f64| {
            let is_near =
                |other: &f64| (other.abs() - number).abs() <= 1.0 || [other / 100.0, other * 100.0].contains(&number);
            number <= 2.0 || EVERYDAY_NUMBERS.contains(&number) || known.iter().any(is_near)
        };
        let is_compared = |number: &&ExprNode| {
            let mut beside = after.expressions_of(&after.statements[number.statement]).iter();
            beside.any(|it| it.node.is_compare_expr() && it.node.range().contains_range(number.node.range()))
        };
        let numbers = after.expressions.iter().filter(|it| it.node.is_number_literal_expr()).filter(is_compared);
        numbers.filter_map(|it| Value::of(it.node, &after.module.text)?.number()).find(|number| !is_explained(*number))
    }
}

/// Every literal in some code, and every literal inside one.
pub fn literals(code: &str) -> Vec<Value> {
    let module = Module::new(code);
    Index::new(&module).expressions.iter().filter_map(|it| Value::of(it.node, code)).collect()
}

/// Those that prose writes in digits, with or without commas between the thousands.
pub fn numbers_in(prose: &str) -> Vec<f64> {
    let plain = regex!(r"[0-9]+(?:\.[0-9]+)?").find_iter(prose);
    let grouped = regex!(r"[0-9]{1,3}(?:,[0-9]{3})+").find_iter(prose);
    plain.chain(grouped).filter_map(|found| found.as_str().replace(',', "").parse().ok()).collect()
}

pub fn adds_equality_test(before: &Index, after: &Index) -> bool {
    let count = |index: &Index| {
        let tests = index.expressions.iter().filter_map(|it| it.node.as_compare_expr());
        tests.filter(|it| it.ops.iter().any(|op| op.is_eq() || op.is_in() || op.is_not_eq())).count()
    };
    count(after) > count(before)
}

//! Another expression in a `return` or a `print`, for which the failing cases show the right value.

use ruff_python_ast::{Expr, Operator, OperatorPrecedence};
use ruff_text_size::Ranged;
use testpilot_python::{ExprNode, Value};

use super::evaluate::Evaluator;
use super::functions::call;
use super::operations::calculate;
use super::recording::{Recording, Values, operands};
use super::terms::{Term, term, terms};
use crate::editor::Editor;
use crate::table::*;
use crate::usage::is_value;

const MAX_POINTS: usize = 24;
const MAX_PARTS: usize = 10;
const KEPT_PER_PLACE: usize = 6;
/// Of two terms that are both new.
const MAX_PAIR_SIZE: usize = 4;
const OPERATORS: [Operator; 6] =
    [Operator::Add, Operator::Sub, Operator::Mult, Operator::Div, Operator::FloorDiv, Operator::Mod];
const WRAPPERS: [&str; 10] = [
    "abs(@)",
    "int(@)",
    "round(@)",
    "round(@, 2)",
    "len(@)",
    "sorted(@)",
    "set(@)",
    "@.lower()",
    "@.strip()",
    "@[::-1]",
];

struct Place<'p> {
    operand: &'p Expr,
    points: Vec<&'p Values>,
    wanted: Vec<Value>,
    is_printed: bool,
}

/// Gives how many were enumerated.
pub fn results(editor: &mut Editor, recording: &Recording) -> usize {
    let (index, statement) = (editor.index, editor.statement());
    let [(line, operand)] = operands(index, statement.node)[..] else { return 0 };
    let mut place =
        Place { operand, points: Vec::new(), wanted: Vec::new(), is_printed: statement.node.is_expr_stmt() };
    for passes in [false, true] {
        for visit in
            recording.cases.iter().filter(|case| case.passes == passes).flat_map(|case| case.visits_to(line).take(4))
        {
            let as_before =
                if place.is_printed { Some(Value::Str(visit.printed.clone())) } else { visit.returned.clone() };
            if let Some((values, wanted)) =
                visit.values.as_ref().zip(if passes { as_before } else { visit.wanted.clone() })
                && place.points.len() < MAX_POINTS
            {
                place.points.push(values);
                place.wanted.push(wanted);
            }
        }
        if place.points.is_empty() {
            return 0;
        }
    }
    let terms = terms(editor, &place.points);
    let is_part = |it: &&ExprNode| {
        let is_text = it.node.is_string_literal_expr() || it.node.is_f_string_expr();
        let is_function = it.node.is_name_expr() && !editor.is_variable(it);
        is_value(it)
            && it.inner_variables.is_empty()
            && !is_text
            && !is_function
            && !(place.is_printed && it.parent.is_none())
            && operand.range().contains_range(it.node.range())
    };
    let parts: Vec<_> = index.expressions_of(statement).iter().filter(is_part).take(MAX_PARTS).collect();
    parts.into_iter().map(|part| other_part(editor, &place, part, &terms)).sum()
}

fn other_part(editor: &mut Editor, place: &Place, part: &ExprNode, terms: &[Term]) -> usize {
    let index = editor.index;
    let (mut count, mut fitting) = (0, Vec::new());
    let mut fits = |value_at: &dyn Fn(usize) -> Option<Value>| {
        count += 1;
        (0..place.points.len()).all(|at| {
            let Some(value) = value_at(at) else { return false };
            let mut evaluator = Evaluator::new(&index.module.text, index, place.points[at]);
            evaluator.replaced = Some((part.node.range(), &value));
            match (evaluator.operand(place.operand), &place.wanted[at]) {
                (Ok(Value::Str(printed)), Value::Str(wanted)) if place.is_printed => {
                    printed.split_whitespace().eq(wanted.split_whitespace())
                }
                (result, wanted) => result.is_ok_and(|it| it.equals(wanted)),
            }
        })
    };

    let old = term(editor, &place.points, editor.text(part.node).to_owned(), 0);
    let wrapped = WRAPPERS.map(|form| {
        form.replace('@', &if form.starts_with('@') { editor.receiver(part.node) } else { editor.argument(part.node) })
    });
    let wrapped: Vec<_> = wrapped.into_iter().filter_map(|text| term(editor, &place.points, text, 2)).collect();
    // What is thrown away counts too.
    let dropped = testpilot_python::words(editor.text(part.node)).count().min(4);
    for new in terms.iter().filter(|it| !it.is_constant) {
        if fits(&|at| new.values[at].clone()) {
            fitting.push((new.size + dropped, new.text.clone()));
        }
    }
    for new in wrapped.iter().filter(|new| fits(&|at| new.values[at].clone())) {
        fitting.push((new.size, new.text.clone()));
    }

    let numbers: Vec<_> = terms.iter().filter(|it| it.is_number()).collect();
    let mut pairs = Vec::new();
    for other in &numbers {
        pairs.extend(old.iter().filter(|it| it.is_number()).flat_map(|old| [(old, *other, 0), (*other, old, 0)]));
        let is_whole = part
            .parent
            .is_none_or(|it| it.range() == place.operand.range() && place.is_printed || it.is_f_string_expr());
        pairs.extend(
            numbers
                .iter()
                .filter(|it| is_whole && it.size + other.size <= MAX_PAIR_SIZE)
                .map(|it| (*other, *it, dropped)),
        );
    }
    for (left, right, dropped) in pairs.into_iter().filter(|(left, right, _)| !(left.is_constant && right.is_constant))
    {
        let operands = |at: usize| left.values[at].as_ref().zip(right.values[at].as_ref());
        let size = left.size + right.size + dropped + 2;
        let is_in_order =
            !left.is_constant && (right.is_constant || (left.size, &left.text) <= (right.size, &right.text));
        for operator in OPERATORS.into_iter().filter(|it| is_in_order || !matches!(it, Operator::Add | Operator::Mult))
        {
            if fits(&|at| operands(at).and_then(|(left, right)| calculate(operator, left, right).ok())) {
                let own = OperatorPrecedence::from(operator);
                let tighter = if own == OperatorPrecedence::AddSub {
                    OperatorPrecedence::MulDivRemain
                } else {
                    OperatorPrecedence::PosNegBitNot
                };
                fitting.push((size, format!("{} {} {}", left.operand(own), operator.as_str(), right.operand(tighter))));
            }
        }
        for function in ["min", "max"].into_iter().filter(|_| is_in_order) {
            if fits(&|at| operands(at).and_then(|(left, right)| call(function, &[left.clone(), right.clone()]).ok())) {
                fitting.push((size, format!("{function}({}, {})", left.text, right.text)));
            }
        }
    }
    fitting.sort_by_key(|(size, _)| *size);
    for (size, new) in fitting.into_iter().take(KEPT_PER_PLACE) {
        editor.replace(&WRONG_EXPRESSION, Rarity::of_size(size), part, &new);
    }
    count
}

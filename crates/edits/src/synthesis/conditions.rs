//! Conditions that go as before in the passing cases, and another way in each failing one.

use std::collections::HashMap;

use ruff_python_ast::{CmpOp, Expr, OperatorPrecedence, Stmt};
use ruff_text_size::{Ranged, TextRange};
use testpilot_python::{ExprNode, Value, generators, is_loop};

use super::evaluate::Evaluator;
use super::operations::{NoValue, Outcome, compare, truth};
use super::recording::{Recording, Values, operands};
use super::terms::{Term, term, terms};
use crate::edit::EditRule;
use crate::editor::Editor;
use crate::table::*;

pub const MAX_POINTS: usize = 128;
const MAX_POINTS_PER_CASE: usize = 16;
/// Conditions that agree on the recorded values can differ on others, which is how rivals are found.
const KEPT_PER_BEHAVIOUR: usize = 4;
const KEPT_PER_PLACE: usize = 24;

/// A bit for each point at which a condition is true, and for each at which it is false. At the others it raises.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Truths {
    pub yes: u128,
    pub no: u128,
}

impl Truths {
    pub fn of(outcomes: impl Iterator<Item = Outcome<bool>>) -> Self {
        let mut truths = Self::default();
        for (at, outcome) in outcomes.enumerate() {
            match outcome {
                Ok(true) => truths.yes |= 1 << at,
                Ok(false) => truths.no |= 1 << at,
                Err(_) => {}
            }
        }
        truths
    }

    fn not(self) -> Self {
        Self { yes: self.no, no: self.yes }
    }

    fn and(self, then: Self) -> Self {
        Self { yes: self.yes & then.yes, no: self.no | self.yes & then.no }
    }

    pub fn or(self, then: Self) -> Self {
        self.not().and(then.not()).not()
    }
}

/// One comparison, which is put into words only if it is kept.
#[derive(Clone, Copy)]
pub struct Test<'t> {
    left: &'t Term,
    /// None for the term's own truth.
    right: Option<&'t Term>,
    sign: CmpOp,
    pub size: usize,
    pub truths: Truths,
}

impl Test<'_> {
    pub fn text(&self) -> String {
        let left = self.left.operand(OperatorPrecedence::BitOr);
        match self.right {
            Some(right) => format!("{left} {} {}", self.sign.as_str(), right.operand(OperatorPrecedence::BitOr)),
            None if self.sign == CmpOp::Eq => left,
            None => format!("not {left}"),
        }
    }
}

pub fn terms_for_tests(editor: &Editor, points: &[&Values]) -> Vec<Term> {
    let mut all = terms(editor, points);
    let mut texts = Vec::new();
    for variable in all.iter().filter(|it| it.size == 1 && !it.is_constant) {
        if variable.is_text() {
            texts.extend(
                ["isdigit", "isalpha", "isupper", "islower"]
                    .map(|method| (format!("{}.{method}()", variable.operand(OperatorPrecedence::CallAttribute)), 3)),
            );
        } else if matches!(variable.sample(), Some(Value::Int(_))) {
            let divisors =
                all.iter().filter(|it| it.is_constant && matches!(it.sample(), Some(Value::Int(3..)))).take(5);
            texts.extend(
                divisors.map(|it| (format!("{} % {}", variable.operand(OperatorPrecedence::MulDivRemain), it.text), 4)),
            );
        }
    }
    all.extend(texts.into_iter().filter_map(|(text, size)| term(editor, points, text, size)));
    all
}

/// Every comparison of two terms that has some sense, the smallest first.
pub fn tests(terms: &[Term]) -> Vec<Test<'_>> {
    let mut all = Vec::new();
    for (at, left) in terms.iter().enumerate() {
        let is_flag = matches!(left.sample(), Some(Value::Bool(_)));
        if !left.is_constant && (is_flag || left.is_sized()) {
            let truths = Truths::of(left.values.iter().map(|it| truth(it.as_ref().ok_or(NoValue::Raises)?)));
            let test = Test { left, right: None, sign: CmpOp::Eq, size: left.size + usize::from(is_flag), truths };
            all.extend([test, Test { sign: CmpOp::NotEq, truths: truths.not(), ..test }]);
        }
        for (other_at, right) in terms
            .iter()
            .enumerate()
            .filter(|(other_at, right)| *other_at != at && !(left.is_constant && right.is_constant))
        {
            let is_in_order = !left.is_constant && (right.is_constant || at < other_at);
            let is_remainder = left.text.contains('%') || right.text.contains('%');
            let mut signs = Vec::new();
            if is_in_order
                && (left.is_number() && right.is_number()
                    || left.is_sized() && right.is_sized() && left.is_text() == right.is_text())
            {
                signs.push(CmpOp::Eq);
            }
            if is_in_order && left.is_number() && right.is_number() && !is_remainder {
                signs.extend([CmpOp::Lt, CmpOp::Gt]);
            }
            if right.is_sized()
                && !right.is_constant
                && (left.is_text() || left.is_number() && !right.is_text() && !left.text.starts_with("len("))
            {
                signs.push(CmpOp::In);
            }
            for sign in signs {
                let pairs = left.values.iter().zip(&right.values);
                let truths = Truths::of(pairs.map(|(left, right)| {
                    left.as_ref()
                        .zip(right.as_ref())
                        .map_or(Err(NoValue::Raises), |(left, right)| compare(sign, left, right))
                }));
                let test = Test { left, right: Some(right), sign, size: left.size + right.size, truths };
                all.extend([test, Test { sign: sign.negate(), truths: truths.not(), ..test }]);
            }
        }
    }
    all.retain(|test| test.truths.yes != 0 && test.truths.no != 0 || test.size <= 3);
    all.sort_by_key(|test| test.size);
    all
}

/// Keeps a few of each behaviour, from those that are offered smallest first.
#[derive(Default)]
pub struct Keeper(HashMap<Truths, usize>, usize);

impl Keeper {
    pub fn keeps(&mut self, truths: Truths) -> bool {
        let count = self.0.entry(truths).or_default();
        let is_kept = *count < KEPT_PER_BEHAVIOUR && self.1 < KEPT_PER_PLACE;
        *count += 1;
        self.1 += usize::from(is_kept);
        is_kept
    }
}

/// The times that a place was reached, and how its condition went.
#[derive(Default)]
struct Points {
    values: Vec<Values>,
    old: Vec<Outcome<bool>>,
    passing: u128,
    /// Those of each failing case that was followed to its end.
    failing: Vec<u128>,
}

impl Points {
    /// `part` is inside `operand`. `old` is the condition there, and with None it is always true.
    fn of(
        editor: &Editor,
        recording: &Recording,
        line: u32,
        part: Option<(&Expr, &Expr)>,
        old: Option<&Expr>,
    ) -> Option<Self> {
        let (mut points, text) = (Self::default(), &editor.index.module.text);
        for case in &recording.cases {
            let mut reached = Vec::new();
            let mut is_whole = case.is_complete;
            for visit in case.visits_to(line) {
                match (&visit.values, part) {
                    (None, _) => is_whole = false,
                    (Some(values), None) => reached.push(values.clone()),
                    (Some(values), Some((operand, part))) => {
                        let mut evaluator = Evaluator::new(text, editor.index, values);
                        evaluator.watched = Some(part.range());
                        let _ = evaluator.operand(operand);
                        reached.append(&mut evaluator.seen);
                    }
                }
            }
            let first = points.values.len();
            let room = MAX_POINTS_PER_CASE.min(MAX_POINTS - first);
            is_whole &= reached.len() <= room;
            reached.truncate(room);
            let own = (first..first + reached.len()).fold(0, |bits, at| bits | 1u128 << at);
            if case.passes {
                points.passing |= own;
            } else if is_whole && own != 0 {
                points.failing.push(own);
            }
            for values in reached {
                let went = old.map_or(Ok(true), |old| truth(&Evaluator::new(text, editor.index, &values).value(old)?));
                if went == Err(NoValue::Unknown) {
                    return None;
                }
                points.old.push(went);
                points.values.push(values);
            }
        }
        if points.passing.count_ones() as usize == points.values.len() { None } else { Some(points) }
    }

    /// After the first point at which a case goes another way, its recorded values say nothing.
    fn fit(&self, old: Truths, new: Truths) -> bool {
        let differs = (old.yes ^ new.yes) | (old.no ^ new.no);
        let turns = |case: &u128| {
            let own = differs & case;
            own & own.wrapping_neg() & (new.yes | new.no) != 0
        };
        differs != 0 && differs & self.passing == 0 && self.failing.iter().all(turns)
    }
}

/// Gives how many were enumerated.
pub fn conditions(editor: &mut Editor, recording: &Recording) -> usize {
    let (index, statement) = (editor.index, editor.statement());
    let mut count = 0;
    for (line, operand) in operands(index, statement.node) {
        for expression in
            index.expressions_of(statement).iter().filter(|it| operand.range().contains_range(it.node.range())).take(60)
        {
            let is_answer = expression.parent.is_none()
                && statement.node.is_return_stmt()
                && editor.type_of(operand) == testpilot_python::Type::Bool;
            let is_whole = editor.is_condition(expression) && !expression.parent.is_some_and(Expr::is_bool_op_expr);
            if (is_answer || is_whole)
                && let Some(points) =
                    Points::of(editor, recording, line, Some((operand, expression.node)), Some(expression.node))
            {
                count += other_condition(editor, expression, &points);
            }
            let each = expression
                .node
                .as_list_comp_expr()
                .map(|it| &*it.elt)
                .or(expression.node.as_generator_expr().map(|it| &*it.elt));
            if let (Some(each), [generator]) = (each, generators(expression.node))
                && generator.ifs.is_empty()
                && let Some(points) = Points::of(editor, recording, line, Some((operand, each)), None)
            {
                let old = editor.text(generator);
                count += filter(editor, &points, &mut |editor, test, rarity| {
                    let splices = vec![(TextRange::empty(generator.end()), format!(" if {test}"))];
                    editor.add(&INCOMPLETE_CONDITION, rarity, splices, old, &format!("{old} if {test}"));
                });
            }
        }
    }
    let is_in_a_loop = statement.parent.is_some_and(|at| is_loop(index.statements[at].node));
    let collects =
        matches!(statement.node, Stmt::Expr(_) | Stmt::AugAssign(_)) && !editor.text(statement.node).contains("input(");
    if collects
        && is_in_a_loop
        && let Some(points) = Points::of(editor, recording, index.module.line_of(statement.node.start()), None, None)
    {
        let indent = index.module.indent_of(statement.node);
        let inner = editor.reindented(statement.node, &format!("{indent}{}", editor.indent_step()));
        count += filter(editor, &points, &mut |editor, test, rarity| {
            let splices = vec![(index.module.whole_lines(statement.node), format!("{indent}if {test}:\n{inner}"))];
            editor.add(&MISSING_CONDITION, rarity, splices, editor.text(statement.node), &format!("if {test}"));
        });
    }
    count
}

/// For a step that is taken every time.
fn filter(editor: &mut Editor, points: &Points, propose: &mut dyn FnMut(&mut Editor, String, Rarity)) -> usize {
    let terms = terms_for_tests(editor, &Vec::from_iter(&points.values));
    let (tests, old, mut keeper) = (tests(&terms), Truths::of(points.old.iter().copied()), Keeper::default());
    for test in &tests {
        if test.truths.yes != 0 && points.fit(old, test.truths) && keeper.keeps(test.truths) {
            propose(editor, test.text(), Rarity::of_size(test.size));
        }
    }
    tests.len()
}

fn other_condition(editor: &mut Editor, expression: &ExprNode, points: &Points) -> usize {
    let terms = terms_for_tests(editor, &Vec::from_iter(&points.values));
    let (tests, old) = (tests(&terms), Truths::of(points.old.iter().copied()));
    let is_fixed = expression.node.is_literal_expr();
    if is_fixed && !editor.statement().node.is_return_stmt() {
        return 0;
    }
    let (in_and, in_or) = (
        editor.operand(expression.node, OperatorPrecedence::And),
        editor.operand(expression.node, OperatorPrecedence::Or),
    );
    let mut keeper = Keeper::default();
    for test in &tests {
        let mut propose = |rule: &'static EditRule, truths: Truths, write: &dyn Fn(String) -> String| {
            let is_kept = points.fit(old, truths) && keeper.keeps(truths);
            if is_kept {
                editor.replace(rule, Rarity::of_size(test.size), expression, &write(test.text()));
            }
            is_kept
        };
        propose(if is_fixed { &FIXED_ANSWER } else { &WRONG_CONDITION }, test.truths, &|test| test);
        // The new part goes first only where it has to keep the old one from raising.
        if !is_fixed && !propose(&INCOMPLETE_CONDITION, old.and(test.truths), &|test| format!("{in_and} and {test}")) {
            propose(&INCOMPLETE_CONDITION, test.truths.and(old), &|test| format!("{test} and {in_and}"));
        }
        if !is_fixed && !propose(&INCOMPLETE_CONDITION, old.or(test.truths), &|test| format!("{in_or} or {test}")) {
            propose(&INCOMPLETE_CONDITION, test.truths.or(old), &|test| format!("{test} or {in_or}"));
        }
    }
    tests.len() * if is_fixed { 1 } else { 3 }
}

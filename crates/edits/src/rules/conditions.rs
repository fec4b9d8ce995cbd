//! A condition that is upside down, or that lacks a part.

use ruff_python_ast::{BoolOp, CmpOp, Expr, OperatorPrecedence, Stmt, UnaryOp};
use testpilot_python::{ExprNode, Type, call_of, generators, name_of};

use crate::edit::EditRule;
use crate::editor::Editor;

static NEGATED_CONDITION: EditRule = EditRule { id: "edit-negated-condition" };

pub fn negated(editor: &mut Editor, expression: &ExprNode) {
    let is_answer = expression.parent.is_none()
        && editor.statement().node.is_return_stmt()
        && editor.type_of(expression.node) == Type::Bool;
    match expression.node {
        Expr::UnaryOp(it) if it.op == UnaryOp::Not => {
            editor.replace(&NEGATED_CONDITION, 12, expression, editor.text(&*it.operand))
        }
        Expr::Compare(it) if it.ops.len() == 1 => {}
        Expr::BooleanLiteral(_) => {}
        other if editor.is_condition(expression) || is_answer => {
            editor.replace(
                &NEGATED_CONDITION,
                if other.is_bool_op_expr() { 18 } else { 13 },
                expression,
                &format!("not {}", editor.operand(other, OperatorPrecedence::ComparisonsMembershipIdentity)),
            );
        }
        _ => {}
    }
}

static INCOMPLETE_OR: EditRule = EditRule { id: "edit-incomplete-or" };

pub fn incomplete_or(editor: &mut Editor, expression: &ExprNode) {
    let Expr::BoolOp(chain) = expression.node else { return };
    let Some(first) = chain.values[0].as_compare_expr().filter(|it| it.ops.len() == 1) else { return };
    let start = format!("{} {}", editor.operand(&first.left, OperatorPrecedence::BitOr), first.ops[0].as_str());
    let whole = |part: &Expr| {
        if editor.type_of(part) == Type::Bool {
            editor.operand(part, OperatorPrecedence::And)
        } else {
            format!("{start} {}", editor.operand(part, OperatorPrecedence::BitOr))
        }
    };
    let parts: Vec<_> = chain.values.iter().map(whole).collect();
    let joint = if chain.op == BoolOp::Or && first.ops[0] != CmpOp::NotEq { " or " } else { " and " };
    if chain.values.iter().any(|part| editor.type_of(part) != Type::Bool) {
        editor.replace(&INCOMPLETE_OR, 9, expression, &parts.join(joint));
    }
}

static EMPTY_CHECK: EditRule = EditRule { id: "edit-empty-check" };

pub fn emptiness(editor: &mut Editor, expression: &ExprNode) {
    let Some(test) =
        expression.node.as_compare_expr().filter(|it| it.ops.len() == 1 && editor.type_of(&it.left).may_be_sized())
    else {
        return;
    };
    if ["[]", "()", "''", "\"\"", "None", "False", "0"].contains(&editor.text(&test.comparators[0])) {
        let sign = if matches!(test.ops[0], CmpOp::Eq | CmpOp::Is) { "==" } else { ">" };
        editor.replace(&EMPTY_CHECK, 11, expression, &format!("len({}) {sign} 0", editor.text(&*test.left)));
    }
}

/// Simple tests on the variables to hand, with how unusual each is.
pub fn simple_tests(editor: &Editor, inner: &[&str]) -> Vec<(String, i32)> {
    let variables: Vec<_> =
        editor.variables(inner).into_iter().take(7).map(|name| (name, editor.types.of_name(name))).collect();
    let mut tests = Vec::new();
    for (at, (name, of_type)) in variables.iter().enumerate() {
        if of_type.is_sized() {
            tests.extend([(format!("len({name}) > 0"), 0), (format!("len({name}) == 0"), 0)]);
        } else if *of_type == Type::Bool {
            tests.extend([((*name).to_owned(), 0), (format!("not {name}"), 0)]);
        } else {
            tests.extend(
                [("> 0", 1), ("== 0", 2), ("!= 0", 2), ("< 0", 2), (">= 0", 3), ("% 2 == 0", 4), ("% 2 == 1", 4)]
                    .map(|(test, cost)| (format!("{name} {test}"), cost)),
            );
        }
        for (other_at, (other, other_type)) in variables.iter().enumerate().filter(|(other_at, _)| *other_at != at) {
            if at < other_at && of_type.fits(other_type) && !matches!(of_type, Type::Many(_)) {
                tests.extend(
                    [("==", 0), ("!=", 1), ("<", 2), (">", 2), ("<=", 3), (">=", 3)]
                        .map(|(sign, cost)| (format!("{name} {sign} {other}"), cost)),
                );
            }
            if other_type.is_sized() && other_type.item().fits(of_type) && !matches!(of_type, Type::Many(_)) {
                tests.extend([(format!("{name} not in {other}"), 0), (format!("{name} in {other}"), 1)]);
            }
            if other_type.is_sized() && *of_type == Type::Int {
                tests.extend([
                    (format!("{name} < len({other})"), 1),
                    (format!("len({other}) < {name}"), 2),
                    (format!("len({other}) == {name}"), 3),
                ]);
            }
        }
    }
    tests
}

static INCOMPLETE_CONDITION: EditRule = EditRule { id: "edit-incomplete-condition" };
static WRONG_CONDITION: EditRule = EditRule { id: "edit-wrong-condition" };

pub fn missing_part(editor: &mut Editor, expression: &ExprNode) {
    if let [generator] = generators(expression.node)
        && generator.ifs.is_empty()
    {
        let end = ruff_text_size::TextRange::empty(ruff_text_size::Ranged::end(generator));
        let own = testpilot_python::target_names(&generator.target);
        for (test, cost) in simple_tests(editor, &own)
            .into_iter()
            .filter(|(test, _)| testpilot_python::words(test).any(|it| own.contains(&it)))
        {
            let old = editor.text(generator);
            editor.add(
                &INCOMPLETE_CONDITION,
                25 + cost,
                vec![(end, format!(" if {test}"))],
                old,
                &format!("{old} if {test}"),
            );
        }
    }
    if !editor.is_condition(expression) || expression.parent.is_some_and(Expr::is_bool_op_expr) {
        return;
    }
    let (old, old_in_and) = (
        editor.operand(expression.node, OperatorPrecedence::Or),
        editor.operand(expression.node, OperatorPrecedence::And),
    );
    let is_loop = matches!(editor.statement().node, Stmt::While(_));
    // An index that can run off the end has to be tested first.
    let indexes = editor.index.expressions_of(editor.statement()).iter().filter_map(|it| it.node.as_subscript_expr());
    for item in indexes
        .filter(|it| !it.slice.is_slice_expr() && name_of(&it.value).is_some() && call_of(&it.slice, "len").is_none())
    {
        let (owner, position) = (editor.text(&*item.value), editor.text(&*item.slice));
        let test = if item.slice.is_literal_expr() || position == "-1" {
            format!("len({owner}) > 0")
        } else {
            format!("{position} < len({owner})")
        };
        editor.replace(&INCOMPLETE_CONDITION, 19, expression, &format!("{test} and {old_in_and}"));
    }
    for (test, cost) in simple_tests(editor, &expression.inner_variables) {
        editor.replace(
            &INCOMPLETE_CONDITION,
            27 + cost - 2 * i32::from(is_loop),
            expression,
            &format!("{old_in_and} and {test}"),
        );
        editor.replace(&WRONG_CONDITION, 28 + cost - 2 * i32::from(is_loop), expression, &test);
        if !is_loop {
            editor.replace(&INCOMPLETE_CONDITION, 28 + cost, expression, &format!("{test} or {old}"));
        }
    }
}

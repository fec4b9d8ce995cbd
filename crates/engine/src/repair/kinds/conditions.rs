//! A condition that is upside down, or that lacks a part.

use ruff_python_ast::{BoolOp, CmpOp, Expr, Stmt, UnaryOp};

use crate::repair::edit::{AND, COMPARISON, Editor, Kind};
use testpilot_python::{ExprNode, Type, call_of, generators, name_of};

const NEGATED: Kind = Kind {
    says: "The condition on line {line} is the wrong way round: `{old}` should be `{new}`.",
    idea: "Is this condition true in exactly the cases in which it should be false?",
};

pub fn negated(editor: &mut Editor, expression: &ExprNode) {
    let is_answer = expression.parent.is_none()
        && editor.statement().node.is_return_stmt()
        && editor.type_of(expression.node) == Type::Bool;
    match expression.node {
        Expr::UnaryOp(it) if it.op == UnaryOp::Not => {
            editor.replace(&NEGATED, 12, expression, editor.text(&*it.operand))
        }
        Expr::Compare(it) if it.ops.len() == 1 => {}
        Expr::BooleanLiteral(_) => {}
        other if editor.is_condition(expression) || is_answer => {
            editor.replace(
                &NEGATED,
                if other.is_bool_op_expr() { 18 } else { 13 },
                expression,
                &format!("not {}", editor.operand(other, COMPARISON)),
            );
        }
        _ => {}
    }
}

const INCOMPLETE_OR: Kind = Kind {
    says: "On line {line}, `{old}` does not compare the later values with anything. It should be `{new}`.",
    idea: "Each side of `or` and `and` has to be a whole condition of its own.",
};

pub fn incomplete_or(editor: &mut Editor, expression: &ExprNode) {
    let Expr::BoolOp(chain) = expression.node else { return };
    let Some(first) = chain.values[0].as_compare_expr().filter(|it| it.ops.len() == 1) else { return };
    let start = format!("{} {}", editor.operand(&first.left, COMPARISON + 1), first.ops[0].as_str());
    let whole = |part: &Expr| {
        if editor.type_of(part) == Type::Bool {
            editor.operand(part, AND)
        } else {
            format!("{start} {}", editor.operand(part, COMPARISON + 1))
        }
    };
    let parts: Vec<_> = chain.values.iter().map(whole).collect();
    let joint = if chain.op == BoolOp::Or && first.ops[0] != CmpOp::NotEq { " or " } else { " and " };
    if chain.values.iter().any(|part| editor.type_of(part) != Type::Bool) {
        editor.replace(&INCOMPLETE_OR, 9, expression, &parts.join(joint));
    }
}

const EMPTINESS: Kind = Kind {
    says: "On line {line}, `{old}` does not notice every kind of empty sequence. `{new}` does.",
    idea: "An empty list, an empty tuple and an empty string are not equal to each other, or to None or False.",
};

pub fn emptiness(editor: &mut Editor, expression: &ExprNode) {
    let Some(test) =
        expression.node.as_compare_expr().filter(|it| it.ops.len() == 1 && editor.type_of(&it.left).may_be_sized())
    else {
        return;
    };
    if ["[]", "()", "''", "\"\"", "None", "False", "0"].contains(&editor.text(&test.comparators[0])) {
        let sign = if matches!(test.ops[0], CmpOp::Eq | CmpOp::Is) { "==" } else { ">" };
        editor.replace(&EMPTINESS, 11, expression, &format!("len({}) {sign} 0", editor.text(&*test.left)));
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

const MISSING_PART: Kind = Kind {
    says: "The condition on line {line} lacks a part: `{old}` should be `{new}`.",
    idea: "There is a situation that this condition does not take into account.",
};
const WRONG_TEST: Kind = Kind {
    says: "Line {line} tests the wrong thing: `{old}` should be `{new}`.",
    idea: "Say in words what has to be true here, then compare that with the condition.",
};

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
            editor.add(&MISSING_PART, 25 + cost, vec![(end, format!(" if {test}"))], old, &format!("{old} if {test}"));
        }
    }
    if !editor.is_condition(expression) || expression.parent.is_some_and(Expr::is_bool_op_expr) {
        return;
    }
    let (old, old_in_and) = (editor.operand(expression.node, AND - 1), editor.operand(expression.node, AND));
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
        editor.replace(&MISSING_PART, 19, expression, &format!("{test} and {old_in_and}"));
    }
    for (test, cost) in simple_tests(editor, &expression.inner_variables) {
        editor.replace(
            &MISSING_PART,
            27 + cost - 2 * i32::from(is_loop),
            expression,
            &format!("{old_in_and} and {test}"),
        );
        editor.replace(&WRONG_TEST, 28 + cost - 2 * i32::from(is_loop), expression, &test);
        if !is_loop {
            editor.replace(&MISSING_PART, 28 + cost, expression, &format!("{test} or {old}"));
        }
    }
}

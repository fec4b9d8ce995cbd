//! Signs that Python accepts, and reads in another way than they were meant.

use ruff_python_ast::{CmpOp, Expr, Operator, Stmt, UnaryOp};
use ruff_text_size::{Ranged, TextRange};
use testpilot_python::{ExprNode, Statement, Type, name_of};

use crate::editor::Editor;
use crate::table::*;

/// `x == 1`, `x =+ 1` and `++x`, each on a line of its own.
pub fn idle_statement(editor: &mut Editor, statement: &Statement) {
    let module = editor.index.module;
    match statement.node {
        Stmt::Expr(alone) => match &*alone.value {
            Expr::Compare(test)
                if *test.ops == [CmpOp::Eq] && !test.left.is_call_expr() && !test.left.is_literal_expr() =>
            {
                if let Some(sign) = module.operator_between(test.left.end(), test.comparators[0].start()) {
                    editor.swap(&COMPARES_INSTEAD_OF_STORING, CERTAIN, sign, "=");
                }
            }
            Expr::UnaryOp(outer)
                if let Expr::UnaryOp(inner) = &*outer.operand
                    && inner.op == outer.op
                    && matches!(inner.op, UnaryOp::UAdd | UnaryOp::USub) =>
            {
                editor.swap(
                    &NO_INCREMENT,
                    CERTAIN,
                    outer,
                    &format!("{} {}= 1", editor.text(&*inner.operand), inner.op.as_str()),
                );
            }
            _ => {}
        },
        Stmt::Assign(store) => {
            let Some(sign) = module.operator_between(store.targets[0].end(), store.value.start()) else { return };
            let reversed = TextRange::at(sign.start(), 2.into());
            let Some(operator) = module.text[sign.start().into()..]
                .strip_prefix('=')
                .and_then(|it| it.get(..1))
                .filter(|it| ["+", "-"].contains(it))
            else {
                return;
            };
            let stands_apart = module.text[reversed.end().into()..].starts_with(' ')
                && module.text[..sign.start().into()].ends_with(' ');
            editor.swap(&REVERSED_OPERATOR, CERTAIN.when(stands_apart), reversed, &format!("{operator}="));
        }
        _ => {}
    }
}

pub fn caret_for_power(editor: &mut Editor, expression: &ExprNode) {
    let Some(power) = expression.node.as_bin_op_expr().filter(|it| it.op == Operator::BitXor) else { return };
    let Some(sign) = editor.index.module.operator_between(power.left.end(), power.right.start()) else { return };
    let has_fraction = [&power.left, &power.right].iter().any(|side| editor.type_of(side) == Type::Float);
    editor.swap(&CARET_FOR_POWER, CERTAIN.when(has_fraction), sign, "**");
}

pub fn missing_f(editor: &mut Editor, expression: &ExprNode) {
    let (Expr::StringLiteral(literal), text) = (expression.node, editor.text(expression.node)) else { return };
    if !text.contains('{')
        || text.starts_with(char::is_alphabetic)
        || literal.value.is_implicit_concatenated()
        || expression.parent.is_some_and(Expr::is_attribute_expr)
    {
        return;
    }
    let fields =
        lazy_regex::regex!(r"\{(\w+)").captures_iter(text).map(|field| field.get(1).map_or("", |it| it.as_str()));
    let are_known: Vec<_> = fields.map(|name| editor.index.scope_binding(expression, name).is_some()).collect();
    let is_shown = editor.statement().node.is_return_stmt()
        || expression.parent.is_some_and(|it| matches!(testpilot_python::callee(it), Some("print" | "input")));
    let rarity = CERTAIN.when(is_shown && !are_known.is_empty() && !are_known.contains(&false));
    editor.replace(&MISSING_F, rarity, expression, &format!("f{text}"));
}

/// `total = 0,`.
pub fn stray_comma(editor: &mut Editor, expression: &ExprNode) {
    let Some(tuple) = expression.node.as_tuple_expr().filter(|it| !it.parenthesized && it.ctx.is_load()) else {
        return;
    };
    if let [only] = &tuple.elts[..] {
        editor.swap(&STRAY_COMMA, USUAL, tuple, editor.text(only));
    }
}

/// `["red", "green" "blue"]`.
pub fn joined_strings(editor: &mut Editor, expression: &ExprNode) {
    let (Expr::StringLiteral(literal), Some(parent)) = (expression.node, expression.parent) else { return };
    let [first, second] = literal.value.as_slice() else { return };
    let is_listed = parent.is_list_expr() || parent.is_tuple_expr() || parent.is_set_expr();
    if is_listed || parent.as_call_expr().is_some_and(|it| name_of(&it.func) == Some("print")) {
        let are_words = [first, second].iter().all(|it| testpilot_python::is_word(&it.value));
        let new = format!("{}, {}", editor.text(first), editor.text(second));
        editor.add(
            &JOINED_STRINGS,
            CERTAIN.when(is_listed && are_words),
            vec![(TextRange::empty(first.end()), ",".to_owned())],
            editor.text(literal),
            &new,
        );
    }
}

//! A turtle that turns by the wrong angle.

use ruff_python_ast::Expr;
use testpilot_python::{ExprNode, Value, callee};

use crate::editor::Editor;
use crate::table::*;

const TURNS: [&str; 4] = ["left", "right", "lt", "rt"];
/// Those of a triangle, a square, a pentagon, a hexagon, an octagon and a star.
const USUAL_ANGLES: [i64; 6] = [120, 90, 72, 60, 45, 144];

pub fn turn(editor: &mut Editor, expression: &ExprNode) {
    let Some(call) = expression.parent.filter(|parent| callee(parent).is_some_and(|name| TURNS.contains(&name))) else {
        return;
    };
    let is_angle = |first: &Expr| std::ptr::eq(first, expression.node);
    if !call.as_call_expr().and_then(|call| call.arguments.args.first()).is_some_and(is_angle) {
        return;
    }
    let text = editor.text(expression.node).to_owned();
    if let Some(Value::Int(angle)) = Value::of(expression.node, &editor.index.module.text) {
        if (1..180).contains(&angle) {
            editor.replace(&TURN_ANGLE, USUAL, expression, &(180 - angle).to_string());
        }
        for usual in USUAL_ANGLES {
            editor.replace(&TURN_ANGLE, LESS_USUAL, expression, &usual.to_string());
        }
    } else if let Some(divisor) = text.strip_prefix("180").filter(|rest| rest.trim_start().starts_with('/')) {
        editor.replace(&TURN_ANGLE, USUAL, expression, &format!("360{divisor}"));
    } else if expression.node.is_name_expr() {
        editor.replace(&TURN_ANGLE, LESS_USUAL, expression, &format!("180 - {text}"));
    }
}

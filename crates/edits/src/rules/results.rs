//! A result that is worked out and then lost, or handed over in the wrong way.

use ruff_python_ast::{Expr, OperatorPrecedence, Stmt};
use ruff_text_size::Ranged;
use testpilot_python::standard::{MUTATING_METHODS, TEXT_METHODS};
use testpilot_python::{ExprNode, Statement, Type, call_of, callee, listed, name_of};

use crate::editor::Editor;
use crate::table::*;
use crate::usage::is_value;

pub fn dropped(editor: &mut Editor, statement: &Statement) {
    let Some(value) = statement.node.as_expr_stmt().map(|it| &*it.value) else { return };
    let (text, called) = (editor.text(value), callee(value).unwrap_or_default());
    if called == "print" || (MUTATING_METHODS.contains(&called) && called != "pop") || value.is_yield_expr() {
        return;
    }
    if editor.index.scopes[editor.scope].function.is_some() {
        editor.swap(
            &UNUSED_RESULT,
            UNUSUAL.when(statement.position + 1 < statement.block.len()),
            statement.node,
            &format!("return {text}"),
        );
    }
    let subject = editor
        .index
        .expressions_of(statement)
        .iter()
        .find(|expression| editor.is_variable(expression) && editor.text(expression.node) != "self");
    let subject = editor
        .index
        .expressions_of(statement)
        .iter()
        .find(|expression| {
            expression.node.is_attribute_expr()
                && editor.text(expression.node).starts_with("self.")
                && is_value(expression)
        })
        .or(subject);
    if let Some(subject) = subject.map(|expression| editor.text(expression.node)) {
        let receiver = value.as_call_expr().and_then(|call| call.func.as_attribute_expr()).map(|it| &*it.value);
        let makes_new_text = TEXT_METHODS.contains(&called)
            && !called.starts_with("is")
            && receiver.is_some_and(|it| editor.text(it) == subject && editor.type_of(it) == Type::Text);
        let makes_new_value = call_of(value, "sorted").or(call_of(value, "round")).is_some()
            && editor.index.scope_named(called).is_none();
        let is_read_later = editor
            .index
            .expressions_in(editor.scope)
            .iter()
            .any(|it| it.node.start() > value.end() && editor.text(it.node) == subject);
        let rarity = CERTAIN.when((makes_new_text || makes_new_value) && is_read_later);
        editor.swap(&UNUSED_RESULT, rarity, statement.node, &format!("{subject} = {text}"));
    }
}

pub fn returns_none(editor: &mut Editor, statement: &Statement) {
    for expression in editor
        .index
        .expressions_of(statement)
        .iter()
        .filter(|expression| expression.parent.is_some() || !statement.node.is_expr_stmt())
    {
        let Some((call, method)) =
            expression.node.as_call_expr().and_then(|call| Some((call, call.func.as_attribute_expr()?)))
        else {
            continue;
        };
        let (owner, given) = (editor.text(&*method.value), editor.text(&call.arguments));
        let given = &given[1..given.len().max(2) - 1];
        let new = match method.attr.as_str() {
            "sort" => format!("sorted({})", listed([owner, given].into_iter().filter(|it| !it.is_empty()))),
            "reverse" => format!("{owner}[::-1]"),
            "append" => format!("{owner} + [{given}]"),
            "extend" => format!("{owner} + {given}"),
            "remove" | "insert" | "add" | "update" => String::new(),
            _ => continue,
        };
        let is_list = matches!(editor.type_of(&method.value), Type::Many(_)) || method.attr.as_str() == "sort";
        let is_kept = expression.parent.is_none()
            && statement.node.as_assign_stmt().is_some_and(|it| editor.text(&it.targets[0]) == owner);
        let is_sorting = matches!(method.attr.as_str(), "sort" | "reverse");
        editor.replace(
            &RETURNS_NONE,
            if is_list && is_sorting && !is_kept { CERTAIN } else { LESS_USUAL },
            expression,
            &new,
        );
        let (old, alone) = (editor.text(statement.node), editor.text(expression.node));
        match statement.node {
            _ if is_kept => {
                editor.add(
                    &RETURNS_NONE,
                    CERTAIN.when(is_list),
                    vec![(statement.node.range(), alone.to_owned())],
                    old,
                    alone,
                );
            }
            _ if method.value.is_name_expr() && matches!(statement.node, Stmt::Return(_) | Stmt::Assign(_)) => {
                let splices = vec![editor.before(statement.node, alone), (expression.node.range(), owner.to_owned())];
                editor.add(&RETURNS_NONE_OWN_LINE, USUAL, splices, alone, owner);
            }
            _ => {}
        }
    }
}

pub fn print_or_return(editor: &mut Editor, statement: &Statement) {
    let module = editor.index.module;
    let printed = |it: &'_ Stmt| -> Option<String> {
        let value = it.as_expr_stmt().map(|it| &it.value).or_else(|| it.as_return_stmt()?.value.as_ref())?;
        call_of(value, "print")
            .filter(|arguments| arguments.len() == 1)
            .map(|arguments| format!("return {}", module.slice(&arguments[0])))
    };
    let in_function = editor.index.scopes[editor.scope].function.is_some();
    if in_function && let Some(new) = printed(statement.node) {
        let later = editor
            .index
            .statements_in(editor.scope)
            .iter()
            .filter(|it| it.scope == statement.scope && it.node.start() >= statement.node.start());
        let all: Vec<_> = later.filter_map(|it| Some((it.node.range(), printed(it.node)?))).collect();
        editor.swap(&PRINTS_INSTEAD_OF_RETURNING, USUAL, statement.node, &new);
        editor.add(&PRINTS_INSTEAD_OF_RETURNING, USUAL, all, editor.text(statement.node), &new);
    }
    let value = statement
        .node
        .as_return_stmt()
        .and_then(|it| it.value.as_ref())
        .or(statement.node.as_expr_stmt().map(|it| &it.value));
    if let Some(value) = value.filter(|it| editor.context.wants_output && callee(it) != Some("print")) {
        let is_return = statement.node.is_return_stmt();
        editor.swap(
            if is_return { &RETURNS_INSTEAD_OF_PRINTING } else { &UNUSED_RESULT },
            UNUSUAL.when(!is_return),
            statement.node,
            &format!("print({})", editor.text(&**value)),
        );
    }
}

pub fn opposite_answers(editor: &mut Editor, statement: &Statement) {
    fn answer(statement: &Stmt) -> Option<&Expr> {
        statement
            .as_return_stmt()
            .and_then(|it| it.value.as_deref())
            .or_else(|| call_of(&statement.as_expr_stmt()?.value, "print")?.first())
    }
    let Some(own) = answer(statement.node) else { return };
    let later = editor
        .index
        .statements_in(editor.scope)
        .iter()
        .filter(|it| it.scope == statement.scope && it.node.start() > statement.node.start());
    let later: Vec<_> = later.filter_map(|it| answer(it.node)).collect();
    let old = editor.text(own);
    for new in later.iter().take(3).map(|it| editor.index.module.slice(*it)).collect::<Vec<_>>() {
        let exchange = |it: &Expr| {
            [(old, new), (new, old)]
                .into_iter()
                .find(|(from, _)| editor.text(it) == *from)
                .map(|(_, to)| (it.range(), to.to_owned()))
        };
        let splices = [own].into_iter().chain(later.iter().copied()).filter_map(exchange).collect();
        editor.add(&OPPOSITE_ANSWERS, USUAL, splices, old, new);
    }
}

pub fn lost_in_swap(editor: &mut Editor, statement: &Statement) {
    let Some([Stmt::Assign(first), Stmt::Assign(second)]) =
        statement.block.get(statement.position..statement.position + 2)
    else {
        return;
    };
    let [one, two] = [first, second].map(|it| editor.text(&it.targets[0]));
    if one != two && editor.text(&*second.value).contains(one) {
        let new = format!("{one}, {two} = {}, {}", editor.argument(&first.value), editor.argument(&second.value));
        editor.swap(&LOST_IN_SWAP, USUAL, first.range().cover(second.range()), &new);
    }
}

/// An expression with one more operand, from the variables to hand.
pub fn formula(editor: &mut Editor, expression: &ExprNode) {
    let statement = editor.statement().node;
    let is_result = match expression.parent {
        None => matches!(statement, Stmt::Return(_) | Stmt::Assign(_) | Stmt::AugAssign(_)),
        Some(parent) => matches!(callee(parent), Some("print" | "append")) && name_of(expression.node) != Some("print"),
    };
    let of_type = editor.type_of(expression.node);
    if !is_result || !is_value(expression) || of_type == Type::Bool || expression.node.is_string_literal_expr() {
        return;
    }
    let (sum, product) = (
        editor.operand(expression.node, OperatorPrecedence::AddSub),
        editor.operand(expression.node, OperatorPrecedence::MulDivRemain),
    );
    let mut operands: Vec<_> =
        editor.variables_where(&[], |it| it.fits(&of_type)).into_iter().take(6).map(str::to_owned).collect();
    if !of_type.may_be_number() {
        for other in &operands {
            editor.replace(&FORMULA, USUAL, expression, &format!("{other} + {sum}"));
            editor.replace(&FORMULA, USUAL, expression, &format!("{sum} + {other}"));
        }
        return;
    }
    operands.extend(editor.variables_where(&[], Type::is_sized).into_iter().take(2).map(|name| format!("len({name})")));
    operands.extend(["2".to_owned()].into_iter().chain(editor.context.numbers.iter().take(4).map(ToString::to_string)));
    for other in &operands {
        for (left, sign, rarity) in [
            (&sum, "+", LESS_USUAL),
            (&sum, "-", LESS_USUAL),
            (&product, "*", LESS_USUAL),
            (&product, "/", LESS_USUAL),
            (&product, "//", UNUSUAL),
            (&product, "%", UNUSUAL),
        ] {
            editor.replace(&FORMULA, rarity, expression, &format!("{left} {sign} {other}"));
        }
    }
}

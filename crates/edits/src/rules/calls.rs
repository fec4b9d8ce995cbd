//! The wrong built-in or method, one that is missing, or one that is called wrongly.

use ruff_python_ast::{Expr, Stmt};
use ruff_text_size::{Ranged, TextRange};
use testpilot_python::standard::{is_builtin, nearest_name};
use testpilot_python::{ExprNode, Type, call_of, callee, listed, name_of};

use crate::edit::EditRule;
use crate::editor::Editor;
use crate::usage::is_value;

static WRONG_FUNCTION: EditRule = EditRule { id: "edit-wrong-function" };

/// Names that get mistaken for each other, the closest first.
const CONFUSED: &[&[&str]] = &[
    &["min", "max"],
    &["any", "all"],
    &["int", "float", "round"],
    &["sum", "len", "max", "min"],
    &["sorted", "reversed", "list"],
    &["list", "tuple", "set"],
    &["str", "int"],
    &["ord", "chr"],
    &["floor", "ceil"],
    &["sin", "cos"],
    &["append", "extend", "add"],
    &["remove", "pop", "discard"],
    &["sort", "reverse"],
    &["lower", "upper", "swapcase"],
    &["title", "capitalize", "upper"],
    &["islower", "isupper"],
    &["isalpha", "isdigit", "isalnum"],
    &["startswith", "endswith"],
    &["strip", "lstrip", "rstrip", "split"],
    &["index", "find", "count", "rfind"],
    &["keys", "values", "items"],
    &["pop", "popleft"],
    &["read", "readline", "readlines"],
    &["union", "intersection", "difference"],
    &["nlargest", "nsmallest"],
];

pub fn other_function(editor: &mut Editor, expression: &ExprNode) {
    let (Some(call), Some(old)) = (expression.node.as_call_expr(), callee(expression.node)) else { return };
    let name = call.func.as_attribute_expr().map_or(call.func.range(), |method| method.attr.range());
    for family in CONFUSED.iter().filter(|family| family.contains(&old)) {
        let closest = family[..2].contains(&old);
        for (at, new) in family.iter().enumerate() {
            let cost = if closest && at < 2 && family.len() < 4 {
                12
            } else if family.len() > 3 || *new == "set" {
                19
            } else {
                16
            };
            editor.swap(&WRONG_FUNCTION, cost, name, new);
        }
    }
    let Some(method) = call.func.as_attribute_expr() else {
        // `range(len(xs))` turned inside out.
        if let [inner @ Expr::Call(it)] = &*call.arguments.args
            && let (Some(inner_name), [argument]) = (name_of(&it.func), &*it.arguments.args)
        {
            let cost = if old == "len" && call_of(inner, "range").is_some() { 8 } else { 19 };
            editor.replace(
                &WRONG_FUNCTION,
                cost,
                expression,
                &format!("{inner_name}({old}({}))", editor.text(argument)),
            );
        }
        return;
    };
    let known = || CONFUSED.iter().copied().flatten().copied().chain(["insert", "join", "replace", "copy"]);
    let foreign = [("push", "append"), ("delete", "remove"), ("indexOf", "index"), ("trim", "strip")];
    if let Some((_, new)) = foreign.iter().find(|(it, _)| *it == old) {
        editor.swap(&WRONG_FUNCTION, 7, name, new);
    } else if known().all(|it| it != old)
        && let Some(new) = nearest_name(old, known())
    {
        editor.swap(&WRONG_FUNCTION, 7, name, new);
    }
    if call.arguments.is_empty() && (is_builtin(old) || ["length", "size"].contains(&old)) {
        editor.replace(
            &WRONG_FUNCTION,
            8,
            expression,
            &format!("{}({})", if is_builtin(old) { old } else { "len" }, editor.text(&*method.value)),
        );
    }
    if let ([argument], "join" | "append" | "remove" | "count" | "index") = (&*call.arguments.args, old) {
        editor.replace(
            &WRONG_FUNCTION,
            16,
            expression,
            &format!("{}.{old}({})", editor.receiver(argument), editor.text(&*method.value)),
        );
    }
}

static MISSING_CALL: EditRule = EditRule { id: "edit-missing-call" };

pub fn missing_call(editor: &mut Editor, expression: &ExprNode) {
    let statement = editor.statement().node;
    let is_plain_name = expression.node.is_name_expr() && !editor.is_variable(expression);
    if !is_value(expression)
        || is_plain_name
        || expression.node.is_literal_expr()
        || editor.is_condition(expression)
        || expression.parent.is_none() && statement.is_expr_stmt()
    {
        return;
    }
    let of_type = editor.type_of(expression.node);
    let is_added = expression
        .parent
        .map_or(statement.is_aug_assign_stmt(), |it| it.as_bin_op_expr().is_some_and(|sum| sum.op.is_add()));
    let is_counted = expression.parent.is_some_and(|it| call_of(it, "range").is_some());
    let mut forms: Vec<(&str, i32)> = Vec::new();
    if of_type.may_be_number() {
        forms.extend([
            ("abs(@)", if expression.node.is_bin_op_expr() { 15 } else { 20 }),
            ("str(@)", if is_added { 14 } else { 20 }),
            ("int(@)", 19),
        ]);
    }
    if of_type == Type::Float || of_type == Type::Unknown && expression.parent.is_none() {
        forms.extend([("round(@, 2)", 18), ("round(@)", 18), ("round(@, 1)", 19)]);
    }
    if matches!(of_type, Type::Text | Type::Unknown) {
        let doubt = if of_type == Type::Text { 0 } else { 4 };
        forms.extend(
            [
                ("#.lower()", 16),
                ("#.upper()", 18),
                ("#.strip()", 18),
                ("int(@)", 15),
                ("float(@)", 17),
                ("#.split()", 19),
            ]
            .map(|(form, cost)| (form, cost + doubt)),
        );
    }
    if of_type.may_be_sized() && !expression.parent.is_some_and(Expr::is_attribute_expr) {
        let doubt = if of_type.is_sized() { 0 } else { 3 };
        let sized = [
            ("len(@)", if is_counted { 9 } else { 17 }),
            ("list(@)", 16),
            ("sorted(@)", 17),
            ("set(@)", 18),
            ("sum(@)", 19),
            ("tuple(@)", 19),
        ];
        let more = [
            ("max(@)", 20),
            ("min(@)", 20),
            ("sorted(@, reverse=True)", 20),
            ("\"\".join(@)", 18),
            ("\" \".join(@)", 19),
        ];
        forms.extend(sized.into_iter().chain(more).map(|(form, cost)| (form, cost + doubt)));
    }
    if is_added {
        forms.extend([("[@]", 10), ("(@,)", 13)]);
    } else if expression.parent.is_none() && matches!(statement, Stmt::Return(_) | Stmt::Assign(_)) {
        forms.push(("[@]", 19));
    }
    // A repair must not lean on the order of a set.
    let order_matters = !expression
        .parent
        .is_some_and(|it| it.is_compare_expr() || matches!(callee(it), Some("len" | "sorted" | "sum")));
    forms.retain(|(form, _)| !(order_matters && *form == "set(@)"));
    let fill = |form: &str| match form.split_once('@') {
        Some((before, after)) => format!("{before}{}{after}", editor.argument(expression.node)),
        None => editor.receiver(expression.node) + &form[1..],
    };
    let filled: Vec<_> = forms.into_iter().map(|(form, cost)| (form, fill(form), cost)).collect();
    for (form, new, cost) in &filled {
        editor.replace(&MISSING_CALL, *cost, expression, new);
        // Both sides of a comparison usually need the same treatment.
        if let Some(test) = expression
            .parent
            .and_then(Expr::as_compare_expr)
            .filter(|it| std::ptr::eq(&*it.left, expression.node) && it.ops.len() == 1)
        {
            let right = &test.comparators[0];
            let other = form.replace('#', "@").replacen(
                '@',
                &if form.starts_with('#') { editor.receiver(right) } else { editor.argument(right) },
                1,
            );
            editor.add(
                &MISSING_CALL,
                cost + 1,
                vec![(expression.node.range(), new.clone()), (right.range(), other)],
                editor.text(expression.node),
                new,
            );
        }
    }
}

static EXTRA_CALL: EditRule = EditRule { id: "edit-extra-call" };

pub fn extra_call(editor: &mut Editor, expression: &ExprNode) {
    let Expr::Call(call) = expression.node else { return };
    if expression.parent.is_none() && editor.statement().node.is_expr_stmt() {
        return;
    }
    match (call.func.as_attribute_expr(), call.arguments.args.first()) {
        _ if callee(expression.node) == Some("input") => {}
        (Some(method), _) if name_of(&method.value) != Some("math") => {
            editor.replace(&EXTRA_CALL, 17, expression, editor.text(&*method.value))
        }
        (_, Some(argument)) => editor.replace(&EXTRA_CALL, 17, expression, &editor.argument(argument)),
        _ => {}
    }
}

static NOT_CALLED: EditRule = EditRule { id: "edit-not-called" };
static WRONG_BRACKETS: EditRule = EditRule { id: "edit-wrong-brackets" };

pub fn brackets(editor: &mut Editor, expression: &ExprNode) {
    let text = editor.text(expression.node);
    let is_function = |expr: &Expr| {
        expr.is_attribute_expr()
            || name_of(expr).is_some_and(|name| is_builtin(name) || editor.index.scope_named(name).is_some())
    };
    match expression.node {
        Expr::Attribute(_) | Expr::Name(_)
            if is_value(expression) && is_function(expression.node) && !editor.is_variable(expression) =>
        {
            editor.replace(
                &NOT_CALLED,
                if text.starts_with("self.") { 14 } else { 8 },
                expression,
                &format!("{text}()"),
            );
        }
        Expr::Subscript(item) if is_function(&item.value) && !item.slice.is_slice_expr() => {
            editor.replace(
                &WRONG_BRACKETS,
                9,
                expression,
                &format!("{}({})", editor.text(&*item.value), editor.text(&*item.slice)),
            );
        }
        Expr::Call(call) if call.arguments.len() == 1 && editor.type_of(&call.func).is_sized() => {
            editor.replace(
                &WRONG_BRACKETS,
                8,
                expression,
                &format!(
                    "{}[{}]",
                    editor.text(&*call.func),
                    listed(call.arguments.args.iter().map(|it| editor.text(it)))
                ),
            );
        }
        Expr::Tuple(tuple) if is_value(expression) && tuple.elts.len() < 5 => {
            editor.replace(
                &WRONG_BRACKETS,
                15,
                expression,
                &format!("[{}]", listed(tuple.elts.iter().map(|it| editor.text(it)))),
            );
        }
        Expr::List(list) if is_value(expression) && (1..5).contains(&list.elts.len()) => {
            let comma = if list.elts.len() == 1 { "," } else { "" };
            editor.replace(
                &WRONG_BRACKETS,
                15,
                expression,
                &format!("({}{comma})", listed(list.elts.iter().map(|it| editor.text(it)))),
            );
        }
        _ => {}
    }
}

static ARGUMENTS: EditRule = EditRule { id: "edit-arguments" };

pub fn arguments(editor: &mut Editor, expression: &ExprNode) {
    let (Some(call), Some(name)) = (expression.node.as_call_expr(), callee(expression.node)) else { return };
    let given: Vec<_> = call
        .arguments
        .args
        .iter()
        .map(|it| editor.argument(it))
        .chain(call.arguments.keywords.iter().map(|it| editor.text(it).to_owned()))
        .collect();
    let opening = editor.text(TextRange::new(expression.node.start(), call.arguments.start()));
    let extras: &[(&str, i32)] = match (name, given.len()) {
        ("sorted" | "sort", _) => &[
            ("reverse=True", 12),
            ("key=len", 19),
            ("key=abs", 21),
            ("key=str.lower", 21),
            ("key=lambda item: item[1]", 20),
        ],
        ("max" | "min", 1) => &[("key=len", 17), ("default=0", 19), ("default=None", 19), ("key=abs", 21)],
        ("pop", 0) => &[("0", 13)],
        ("round", 1) => &[("2", 14), ("1", 15)],
        ("enumerate", 1) => &[("1", 15)],
        ("get", 1) => &[("0", 13)],
        ("split", 0) => &[("\",\"", 16), ("\" \"", 18)],
        ("print", 1..) => &[("end=\"\"", 18), ("end=\" \"", 17), ("sep=\"\"", 18)],
        _ => &[],
    };
    for (extra, cost) in extras
        .iter()
        .filter(|(extra, _)| extra.split_once('=').is_none_or(|(key, _)| given.iter().all(|it| !it.starts_with(key))))
    {
        editor.replace(
            &ARGUMENTS,
            *cost,
            expression,
            &format!("{opening}({})", listed(given.iter().map(String::as_str).chain([*extra]))),
        );
    }
    if (given.len() > 1 || call.func.is_attribute_expr()) && name != "range" && given.len() < 6 {
        for dropped in 0..given.len() {
            let kept = given.iter().enumerate().filter(|(at, _)| *at != dropped).map(|(_, it)| it);
            let cost = if dropped >= call.arguments.args.len() { 14 } else { 18 };
            editor.replace(&ARGUMENTS, cost, expression, &format!("{opening}({})", listed(kept)));
        }
    }
    let wanted = editor.index.scope_named(name).map_or(0, |at| editor.index.scopes[at].parameters.len());
    if given.len() + 1 != wanted {
        return;
    }
    for extra in editor.variables(&[]) {
        for at in 0..=given.len() {
            let all =
                given[..at].iter().map(String::as_str).chain([extra]).chain(given[at..].iter().map(String::as_str));
            editor.replace(&ARGUMENTS, 13, expression, &format!("{opening}({})", listed(all)));
        }
    }
}

static INPUT_AS_NUMBER: EditRule = EditRule { id: "edit-input-as-number" };

/// Converts this `input()`, and also all of the function's at once.
pub fn text_as_number(editor: &mut Editor, expression: &ExprNode) {
    let is_raw = |it: &ExprNode| {
        call_of(it.node, "input").is_some()
            && it.parent.is_none()
            && editor.index.statements[it.statement].node.is_assign_stmt()
    };
    if !is_raw(expression) {
        return;
    }
    let from_here: Vec<_> = editor
        .index
        .expressions_in(editor.scope)
        .iter()
        .filter(|it| is_raw(it) && it.node.start() >= expression.node.start())
        .collect();
    for (to, cost) in [("int", 8), ("float", 10)] {
        for count in 1..=from_here.len().min(6) {
            let splices: Vec<_> = from_here[..count]
                .iter()
                .map(|it| (it.node.range(), format!("{to}({})", editor.text(it.node))))
                .collect();
            let new = splices[0].1.clone();
            editor.add(
                &INPUT_AS_NUMBER,
                cost + i32::from(count < from_here.len()),
                splices,
                editor.text(expression.node),
                &new,
            );
        }
    }
}

static LOST_ORDER: EditRule = EditRule { id: "edit-lost-order" };

pub fn lost_order(editor: &mut Editor, expression: &ExprNode) {
    let inner = if let Some([inner]) = call_of(expression.node, "list") { inner } else { expression.node };
    if let Some([items]) = call_of(inner, "set")
        && expression.parent.is_none_or(|it| call_of(it, "list").is_none())
    {
        let cost = if std::ptr::eq(inner, expression.node) { 17 } else { 13 };
        editor.replace(&LOST_ORDER, cost, expression, &format!("list(dict.fromkeys({}))", editor.argument(items)));
    }
}

static ONE_ITEM_ONLY: EditRule = EditRule { id: "edit-one-item-only" };

pub fn one_item_only(editor: &mut Editor, expression: &ExprNode) {
    let Expr::Subscript(item) = expression.node else { return };
    if is_value(expression)
        && ["0", "-1"].contains(&editor.text(&*item.slice))
        && editor.type_of(expression.node).may_be_number()
    {
        for (function, cost) in [("sum", 19), ("max", 20), ("min", 20)] {
            editor.replace(&ONE_ITEM_ONLY, cost, expression, &format!("{function}({})", editor.argument(&item.value)));
        }
    }
}

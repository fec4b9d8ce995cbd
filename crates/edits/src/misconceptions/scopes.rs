//! What a function shares with the code around it, and when it runs.

use ruff_python_ast::{Expr, Stmt};
use ruff_text_size::{Ranged, TextRange, TextSize};
use testpilot_python::{
    ExprNode, Statement, call_of, callee, changed_in_place, is_docstring, is_main_guard, name_of, target_names,
};

use crate::editor::Editor;
use crate::table::*;

pub fn missing_global(editor: &mut Editor, statement: &Statement) {
    let index = editor.index;
    let own = &index.scopes[editor.scope];
    if !editor.opens_function() {
        return;
    }
    for name in own.variables.iter().filter(|name| !own.parameters.contains(name) && !own.shared.contains(name)) {
        let Some(outer) =
            index.visible_scopes(editor.scope).skip(1).find(|at| index.scopes[*at].variables.contains(name))
        else {
            continue;
        };
        let is_assigned =
            |it: &Statement| it.node.as_assign_stmt().is_some_and(|it| name_of(&it.targets[0]) == Some(name));
        // A value that the function sets and never reads can only be meant for the outside.
        let is_for_outside = editor.unused.contains(name) && index.statements_in(editor.scope).iter().any(is_assigned);
        let declaration = format!("{} {name}", if outer == 0 { "global" } else { "nonlocal" });
        editor.add(
            &MISSING_GLOBAL,
            CERTAIN.when(is_for_outside),
            vec![editor.before(statement.node, &declaration)],
            name,
            &declaration,
        );
    }
}

pub fn shared_default(editor: &mut Editor, statement: &Statement) {
    let Some(function) = editor.index.scopes[editor.scope].function.filter(|_| editor.opens_function()) else { return };
    for parameter in function.parameters.iter() {
        let is_mutable = |it: &&Expr| {
            it.is_list_expr()
                || it.is_dict_expr()
                || ["set", "list", "dict"].iter().any(|name| call_of(it, name).is_some())
        };
        let Some(default) = parameter.default().filter(is_mutable) else { continue };
        let name = parameter.name().as_str();
        let is_changed = editor.index.expressions_in(editor.scope).iter().any(|it| {
            let is_kept = it.parent.is_none()
                && name_of(it.node) == Some(name)
                && match editor.index.statements[it.statement].node {
                    Stmt::Assign(store) => store.targets[0].is_attribute_expr(),
                    other => other.as_aug_assign_stmt().is_some_and(|sum| name_of(&sum.target) == Some(name)),
                };
            is_kept || changed_in_place(it.node) == Some(name)
        });
        // A table of results is shared on purpose.
        let is_cache = default.is_dict_expr()
            && editor.index.expressions_in(editor.scope).iter().any(|it| callee(it.node) == Some(&function.name));
        let start = format!("if {name} is None:\n\t{name} = {}", editor.text(default));
        let splices = vec![(default.range(), "None".to_owned()), editor.before(statement.node, &start)];
        editor.add(&SHARED_DEFAULT, CERTAIN.when(is_changed && !is_cache), splices, name, editor.text(default));
    }
}

/// Removes every such line at the start of the function.
pub fn input_overwrites_parameter(editor: &mut Editor, statement: &Statement) {
    let index = editor.index;
    if !editor.opens_function() {
        return;
    }
    let (mut splices, mut names) = (Vec::new(), Vec::new());
    for step in index.statements_in(editor.scope).iter().filter(|it| it.parent == statement.parent) {
        let Stmt::Assign(store) = step.node else { continue };
        let asks = index.expressions_of(step).iter().any(|it| call_of(it.node, "input").is_some());
        let is_unread = |name: &&str| {
            let mut earlier = index.expressions_in(editor.scope).iter().filter(|it| it.node.start() < store.end());
            let is_read = earlier.any(|it| it.node.as_name_expr().is_some_and(|it| it.ctx.is_load() && it.id == *name));
            index.scopes[editor.scope].parameters.contains(name) && !is_read
        };
        let targets = target_names(&store.targets[0]);
        if asks && !targets.is_empty() && targets.iter().all(is_unread) && index.module.stands_alone(step.node) {
            splices.push(editor.removal(step));
            names.extend(targets);
        }
    }
    editor.add(&INPUT_OVERWRITES_PARAMETER, CERTAIN, splices, &names.join("`, `"), "");
}

/// A script that only defines things.
pub fn never_called(editor: &mut Editor) {
    let (index, module) = (editor.index, editor.index.module);
    let runs_something = |it: &Stmt| {
        !is_docstring(it) && (it.is_expr_stmt() || it.is_for_stmt() || it.is_while_stmt() || is_main_guard(module, it))
    };
    let Some(last) = module.body().last().filter(|_| !module.body().iter().any(runs_something)) else { return };
    for function in module.body().iter().filter_map(Stmt::as_function_def_stmt) {
        let name = function.name.as_str();
        let mut uses = index.expressions.iter().filter(|it| name_of(it.node) == Some(name));
        let is_inside = |it: &ExprNode| function.range().contains_range(it.node.range());
        if !function.parameters.is_empty()
            || !function.decorator_list.is_empty()
            || !uses.all(is_inside)
            || name != "main" && !editor.context.wants_output
        {
            continue;
        }
        let call = format!("{name}()");
        let splice = match function.body.last() {
            // The call is there, but indented as a part of the function.
            Some(own) if editor.text(own) == call && function.range() == last.range() && function.body.len() > 1 => {
                (module.whole_lines(own), call.clone())
            }
            _ => (TextRange::empty(module.whole_lines(last).end()), format!("\n\n\n{call}")),
        };
        editor.add(&NEVER_CALLED, CERTAIN.when(name == "main"), vec![splice], name, &call);
        editor.report_last_edit_at(&NEVER_CALLED, function.name.start());
    }
}

/// `lambda: i`, kept from a loop over `i`.
pub fn late_binding(editor: &mut Editor, expression: &ExprNode) {
    let Expr::Lambda(lambda) = expression.node else { return };
    let is_kept = expression
        .parent
        .is_some_and(|it| it.is_list_comp_expr() || it.is_dict_comp_expr() || callee(it) == Some("append"));
    let loops = editor.index.loops_around(editor.at).filter_map(|at| editor.index.statements[at].node.as_for_stmt());
    let mut counters = loops.flat_map(|it| target_names(&it.target)).chain(expression.inner_variables.iter().copied());
    let own = testpilot_python::own_variables(expression.node);
    let is_read =
        |name: &&str| !own.contains(name) && testpilot_python::words(editor.text(&*lambda.body)).any(|it| it == *name);
    let Some(name) = counters.find(is_read).filter(|_| is_kept) else { return };
    let (end, gap) =
        lambda.parameters.as_ref().map_or((lambda.start() + TextSize::of("lambda"), " "), |it| (it.end(), ", "));
    let new = format!("{name}={name}");
    editor.add(&LATE_BINDING, CERTAIN, vec![(TextRange::empty(end), format!("{gap}{new}"))], name, &new);
}

//! What was left in, or left out, on the way to a program that works.

use lazy_regex::regex;
use ruff_python_ast::Stmt;
use ruff_text_size::Ranged;
use testpilot_python::{Statement, blocks, call_of, callee, leaves_block};

use crate::editor::Editor;
use crate::table::*;

/// Whether a line of output speaks to its author, and not to the user.
pub fn is_debugging(text: &str) -> bool {
    regex!(r#"(?i)^\W*(?:(?-i:DEBUG)\b|(?:debug|dbg)\b(?: *\W\B|:| *$| \w+ *[=:]))|^\W*(?:got|made it|reached|i'?m) here\W*\d*\W*$|^\W*here\W*\d*\W*$|调试"#)
        .is_match(text)
}

pub fn debug_print(editor: &mut Editor, statement: &Statement) {
    let is_leftover = |it: &Statement| {
        let first = it.node.as_expr_stmt().and_then(|it| call_of(&it.value, "print")?.first());
        let text = first.filter(|it| it.is_string_literal_expr() || it.is_f_string_expr()).map(|it| editor.text(it));
        editor.index.module.stands_alone(it.node) && text.is_some_and(|it| is_debugging(it.trim_start_matches('f')))
    };
    if !is_leftover(statement) {
        return;
    }
    let is_switched = editor.index.ancestors(editor.at).skip(1).any(|at| editor.index.statements[at].node.is_if_stmt());
    let all: Vec<_> = editor.index.statements.iter().filter(|it| is_leftover(it)).collect();
    let is_first = std::ptr::eq(all[0].node, statement.node);
    let splices =
        if is_first { all.iter().map(|it| editor.removal(it)).collect() } else { vec![editor.removal(statement)] };
    let rarity = CERTAIN
        .when(is_first && !is_switched && statement.block.len() > 1 && !editor.text(statement.node).contains("file="));
    editor.add(&DEBUG_PRINT, rarity, splices, editor.text(statement.node), "");
}

/// `while True` with nothing that ends it.
pub fn no_way_out(editor: &mut Editor, statement: &Statement) {
    let index = editor.index;
    let Some(repeat) = statement.node.as_while_stmt().filter(|it| ["True", "1"].contains(&editor.text(&*it.test)))
    else {
        return;
    };
    let inside: Vec<_> = index.statements[editor.at + 1..]
        .iter()
        .enumerate()
        .take_while(|(at, _)| index.ancestors(editor.at + 1 + at).any(|it| it == editor.at))
        .map(|(_, it)| it.node)
        .collect();
    let exits = index
        .expressions_under(editor.at)
        .iter()
        .any(|it| matches!(callee(it.node), Some("exit" | "quit")) || it.node.is_yield_expr());
    if exits || inside.iter().any(|it| leaves_block(it) && !it.is_continue_stmt()) {
        return;
    }
    // The `continue` shows that the rest of the body is for a good answer.
    let asks_again = inside.iter().any(|it| it.is_continue_stmt()) && !inside.iter().any(|it| it.is_try_stmt());
    let is_tried = index.ancestors(editor.at).any(|at| index.statements[at].node.is_try_stmt());
    let mut ends = vec![(&repeat.body[..], CERTAIN.when(asks_again && !is_tried))];
    ends.extend(
        inside
            .iter()
            .filter(|it| it.is_if_stmt() || it.is_try_stmt())
            .flat_map(|it| blocks(it))
            .map(|block| (block, USUAL)),
    );
    for (block, rarity) in ends {
        if let Some(last) = block.last().filter(|it| !matches!(it, Stmt::Continue(_)) && index.module.stands_alone(it))
        {
            let after = index.module.line(*index.module.lines_of(last).end()).trim();
            editor.add(&NO_WAY_OUT, rarity, vec![editor.after(last, "break")], after, "break");
            editor.report_last_edit_at(&NO_WAY_OUT, repeat.start());
        }
    }
}

/// A loop counts `n` down, and a later line wants the `n` that it started with.
pub fn used_up(editor: &mut Editor, statement: &Statement) {
    let index = editor.index;
    let Stmt::While(repeat) = statement.node else { return };
    for name in index
        .expressions_of(statement)
        .iter()
        .filter(|it| editor.is_variable(it))
        .map(|it| editor.text(it.node))
        .collect::<Vec<_>>()
    {
        let uses = index
            .expressions_in(editor.scope)
            .iter()
            .filter_map(|it| it.node.as_name_expr())
            .filter(|it| it.id == name);
        let is_changed = uses.clone().any(|it| it.ctx.is_store() && repeat.range().contains_range(it.range()));
        let new = format!("original_{name}");
        let mut splices: Vec<_> = uses
            .filter(|it| it.start() > repeat.end())
            .take_while(|it| it.ctx.is_load())
            .map(|it| (it.range(), new.clone()))
            .collect();
        if is_changed && !splices.is_empty() {
            let copy = format!("{new} = {name}");
            splices.insert(0, editor.before(statement.node, &copy));
            editor.add(&USED_UP, USUAL, splices, name, &copy);
        }
    }
}

/// An `if` reports a special case, and the lines after it run all the same.
pub fn falls_through(editor: &mut Editor, statement: &Statement) {
    const MAX_STATEMENTS: usize = 8;
    let module = editor.index.module;
    let Stmt::If(test) = statement.node else { return };
    let Some(report) =
        test.body.last().filter(|it| it.as_expr_stmt().is_some_and(|it| call_of(&it.value, "print").is_some()))
    else {
        return;
    };
    let rest = &statement.block[statement.position + 1..];
    if !editor.context.wants_output || rest.is_empty() || !module.stands_alone(report) {
        return;
    }
    let old = editor.text(&*test.test);
    if !test.elif_else_clauses.is_empty()
        || rest.len() > MAX_STATEMENTS
        || !rest.iter().all(|it| module.stands_alone(it))
    {
        let is_in_function = editor.index.scopes[editor.scope].function.is_some();
        let jump = if editor.is_in_loop() {
            "continue"
        } else if is_in_function {
            "return"
        } else {
            "exit()"
        };
        editor.add(&FALLS_THROUGH, LESS_USUAL, vec![editor.after(report, jump)], old, jump);
    } else {
        let indent = module.indent_of(test);
        let lines = module.whole_lines(rest[0].range().cover(rest[rest.len() - 1].range()));
        let deeper =
            |line: &str| if line.trim().is_empty() { String::new() } else { format!("{}{line}", editor.indent_step()) };
        let moved: Vec<_> = editor.text(lines).split('\n').map(deeper).collect();
        editor.add(&FALLS_THROUGH, USUAL, vec![(lines, format!("{indent}else:\n{}", moved.join("\n")))], old, "else:");
    }
    editor.report_last_edit_at(&FALLS_THROUGH, test.start());
}

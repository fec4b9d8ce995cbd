//! The wrong way to go round, or out of, a loop or a branch.

use ruff_python_ast::Stmt;
use ruff_text_size::{Ranged, TextRange, TextSize};
use testpilot_python::{Statement, call_of, changed_in_place, name_of};

use super::missing::likely_results;
use crate::edit::EditRule;
use crate::editor::Editor;

static JUMP: EditRule = EditRule { id: "edit-jump" };

pub fn jump(editor: &mut Editor, statement: &Statement) {
    let in_loop = editor.index.loops_around(editor.at).next().is_some();
    let others: &[(&str, i32)] = match statement.node {
        Stmt::Break(_) => &[("continue", 13)],
        Stmt::Continue(_) => &[("break", 13)],
        Stmt::Pass(_) => &[("continue", 15), ("break", 15)],
        Stmt::Return(_) => &[("continue", 18), ("break", 18)],
        _ => &[],
    };
    if in_loop {
        for (new, cost) in others {
            editor.swap(&JUMP, *cost, statement.node, new);
        }
    }
    let gives_nothing = statement.node.as_return_stmt().is_some_and(|it| it.value.is_none());
    if gives_nothing || matches!(statement.node, Stmt::Break(_) | Stmt::Pass(_)) {
        for (result, cost) in likely_results(editor) {
            editor.swap(&JUMP, cost + if gives_nothing { -3 } else { 4 }, statement.node, &format!("return {result}"));
        }
    }
}

static KEYWORD: EditRule = EditRule { id: "edit-keyword" };

pub fn keyword(editor: &mut Editor, statement: &Statement) {
    let word = |start: TextSize, length: u32| TextRange::at(start, length.into());
    match statement.node {
        Stmt::While(repeat) => editor.swap(&KEYWORD, 17, word(repeat.start(), 5), "if"),
        Stmt::If(test) => {
            if test.elif_else_clauses.is_empty() {
                editor.swap(&KEYWORD, 15, word(test.start(), 2), "while");
            }
            let chain = statement.block[statement.position..].iter().map_while(Stmt::as_if_stmt);
            let follows_if = statement.position > 0 && statement.block[statement.position - 1].is_if_stmt();
            if follows_if {
                for count in 1..=chain.clone().count().min(5) {
                    let splices =
                        chain.clone().take(count).map(|it| (word(it.start(), 2), "elif".to_owned())).collect();
                    editor.add(&KEYWORD, 13, splices, "if", "elif");
                }
            }
            for clause in &test.elif_else_clauses {
                if let Some(condition) = &clause.test {
                    editor.swap(&KEYWORD, 14, word(clause.start(), 4), "if");
                    editor.swap(&KEYWORD, 19, TextRange::new(clause.start(), condition.end()), "else");
                }
            }
        }
        _ => {}
    }
}

static CHANGED_WHILE_LOOPING: EditRule = EditRule { id: "edit-changed-while-looping" };

pub fn changed_while_looping(editor: &mut Editor, statement: &Statement) {
    let Stmt::For(repeat) = statement.node else { return };
    let changed: Vec<_> = editor
        .index
        .expressions_under(editor.at)
        .iter()
        .filter_map(|expression| changed_in_place(expression.node))
        .collect();
    let text = editor.text(&*repeat.iter);
    if testpilot_python::words(text).any(|word| changed.contains(&word)) && call_of(&repeat.iter, "range").is_none() {
        editor.swap(&CHANGED_WHILE_LOOPING, 10, &*repeat.iter, &format!("list({text})"));
    }
    // `copy = items` makes no copy.
    for earlier in statement.block[..statement.position].iter().filter_map(Stmt::as_assign_stmt) {
        if let Some(alias) =
            name_of(&earlier.value).filter(|name| editor.types.of_name(name).may_be_sized() && !changed.is_empty())
        {
            editor.swap(&NOT_A_COPY, 12, &*earlier.value, &format!("{alias}.copy()"));
        }
    }
}

static NOT_A_COPY: EditRule = EditRule { id: "edit-not-a-copy" };
static LOOP_SOURCE: EditRule = EditRule { id: "edit-loop-source" };

pub fn loop_source(editor: &mut Editor, statement: &Statement) {
    let Stmt::For(repeat) = statement.node else { return };
    let (source, text) = (&*repeat.iter, editor.text(&*repeat.iter));
    let of_type = editor.type_of(source);
    let mut others = vec![(format!("reversed({text})"), 19)];
    if let Some([length]) = call_of(source, "range") {
        others.extend(
            call_of(length, "len")
                .unwrap_or(std::slice::from_ref(length))
                .iter()
                .map(|items| (editor.text(items).to_owned(), 13)),
        );
    } else if repeat.target.is_tuple_expr() {
        others.extend([(format!("enumerate({text})"), 11), (format!("{}.items()", editor.receiver(source)), 11)]);
    } else if of_type.may_be_number() {
        others.extend([
            (format!("range({text})"), 10),
            (format!("range(1, {text} + 1)"), 13),
            (format!("str({text})"), 14),
        ]);
    }
    if of_type.may_be_sized() && call_of(source, "range").is_none() {
        others.extend([(format!("range(len({text}))"), 13), (format!("{}.values()", editor.receiver(source)), 16)]);
    }
    for (new, cost) in others {
        editor.swap(&LOOP_SOURCE, cost, source, &new);
    }
}

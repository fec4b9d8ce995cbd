//! The wrong way to go round, or out of, a loop or a branch.

use ruff_python_ast::Stmt;
use ruff_text_size::{Ranged, TextRange, TextSize};
use testpilot_python::{Statement, call_of};

use super::missing::likely_results;
use crate::editor::Editor;
use crate::table::*;

pub fn jump(editor: &mut Editor, statement: &Statement) {
    let others: &[(&str, Rarity)] = match statement.node {
        Stmt::Break(_) => &[("continue", USUAL)],
        Stmt::Continue(_) => &[("break", USUAL)],
        Stmt::Pass(_) => &[("continue", LESS_USUAL), ("break", LESS_USUAL)],
        Stmt::Return(_) => &[("continue", RARE), ("break", RARE)],
        _ => &[],
    };
    if editor.is_in_loop() {
        for (new, rarity) in others {
            editor.swap(&JUMP, *rarity, statement.node, new);
        }
    }
    let gives_nothing = statement.node.as_return_stmt().is_some_and(|it| it.value.is_none());
    if gives_nothing || matches!(statement.node, Stmt::Break(_) | Stmt::Pass(_)) {
        for (result, rarity) in likely_results(editor) {
            editor.swap(&JUMP, rarity + UNUSUAL.when(!gives_nothing), statement.node, &format!("return {result}"));
        }
    }
    if statement.node.is_break_stmt()
        && editor.context.wants_output
        && editor.index.scopes[editor.scope].function.is_some()
    {
        editor.swap(&JUMP, LESS_USUAL, statement.node, "return");
    }
}

pub fn keyword(editor: &mut Editor, statement: &Statement) {
    let word = |start: TextSize, length: u32| TextRange::at(start, length.into());
    match statement.node {
        Stmt::While(repeat) => editor.swap(&KEYWORD, UNUSUAL, word(repeat.start(), 5), "if"),
        Stmt::If(test) => {
            if test.elif_else_clauses.is_empty() {
                editor.swap(&KEYWORD, LESS_USUAL, word(test.start(), 2), "while");
            }
            let chain = statement.block[statement.position..].iter().map_while(Stmt::as_if_stmt);
            let follows_if = statement.position > 0 && statement.block[statement.position - 1].is_if_stmt();
            if follows_if {
                for count in 1..=chain.clone().count().min(5) {
                    let splices =
                        chain.clone().take(count).map(|it| (word(it.start(), 2), "elif".to_owned())).collect();
                    editor.add(&KEYWORD, USUAL, splices, "if", "elif");
                }
            }
            for clause in &test.elif_else_clauses {
                if let Some(condition) = &clause.test {
                    editor.swap(&KEYWORD, USUAL, word(clause.start(), 4), "if");
                    editor.swap(&KEYWORD, RARE, TextRange::new(clause.start(), condition.end()), "else");
                }
            }
        }
        _ => {}
    }
}

pub fn loop_source(editor: &mut Editor, statement: &Statement) {
    let Stmt::For(repeat) = statement.node else { return };
    let (source, text) = (&*repeat.iter, editor.text(&*repeat.iter));
    let of_type = editor.type_of(source);
    let mut others = vec![(format!("reversed({text})"), VERY_RARE)];
    if let Some([length]) = call_of(source, "range") {
        others.extend(
            call_of(length, "len")
                .unwrap_or(std::slice::from_ref(length))
                .iter()
                .map(|items| (editor.text(items).to_owned(), LESS_USUAL)),
        );
    } else if repeat.target.is_tuple_expr() {
        others.extend([(format!("enumerate({text})"), USUAL), (format!("{}.items()", editor.receiver(source)), USUAL)]);
    } else if of_type.may_be_number() {
        others.extend([
            (format!("range({text})"), USUAL),
            (format!("range(1, {text} + 1)"), LESS_USUAL),
            (format!("str({text})"), LESS_USUAL),
        ]);
    }
    if of_type.may_be_sized() && call_of(source, "range").is_none() {
        others.extend([
            (format!("range(len({text}))"), LESS_USUAL),
            (format!("{}.values()", editor.receiver(source)), UNUSUAL),
        ]);
    }
    for (new, rarity) in others {
        editor.swap(&LOOP_SOURCE, rarity, source, &new);
    }
}

//! A statement in the wrong block, in the wrong order, or not needed at all.

use ruff_python_ast::Stmt;
use ruff_text_size::{Ranged, TextRange, TextSize};
use testpilot_python::{Statement, blocks, call_of, is_docstring, is_loop, target_names};

use crate::edit::EditRule;
use crate::editor::Editor;

static INSIDE_LOOP: EditRule = EditRule { id: "edit-inside-loop" };
static INDENTED_TOO_FAR: EditRule = EditRule { id: "edit-indented-too-far" };
static INDENTED_TOO_LITTLE: EditRule = EditRule { id: "edit-indented-too-little" };
static RESET_IN_LOOP: EditRule = EditRule { id: "edit-reset-in-loop" };
static NEVER_RESET: EditRule = EditRule { id: "edit-never-reset" };

fn first_line<'a>(editor: &Editor<'a>, statement: &Stmt) -> &'a str {
    editor.text(statement).lines().next().unwrap_or_default()
}

pub fn indentation(editor: &mut Editor, statement: &Statement) {
    let (index, module, shown) = (editor.index, editor.index.module, first_line(editor, statement.node));
    let outer =
        index.ancestors(editor.at).skip(1).map(|at| &index.statements[at]).take_while(|it| it.scope == statement.scope);
    // The end of a block moves out, one level or several.
    let tail = &statement.block[statement.position..];
    if statement.position > 0 && tail.len() <= 3 && tail.iter().all(|it| module.stands_alone(it)) {
        let lines = module.whole_lines(statement.node.range().cover(tail[tail.len() - 1].range()));
        for (levels, parent) in outer.clone().enumerate().take(3) {
            let moved: Vec<_> = tail.iter().map(|it| editor.reindented(it, module.indent_of(parent.node))).collect();
            let removed = TextRange::new(lines.start() - TextSize::new(1), lines.end());
            let splices = vec![(TextRange::new(lines.start(), lines.end()), moved.join("\n"))];
            let splices = if module.whole_lines(parent.node).end() == lines.end() {
                splices
            } else {
                vec![
                    (removed, String::new()),
                    (TextRange::empty(module.whole_lines(parent.node).end()), format!("\n{}", moved.join("\n"))),
                ]
            };
            let cost = if statement.node.is_return_stmt() && is_loop(parent.node) { 9 } else { 12 }
                + 2 * levels as i32
                + tail.len() as i32
                - 1;
            editor.add(if is_loop(parent.node) { &INSIDE_LOOP } else { &INDENTED_TOO_FAR }, cost, splices, shown, "");
        }
    }
    // A statement moves into the block that ends just above it.
    let mut above = statement
        .position
        .checked_sub(1)
        .map(|at| &statement.block[at])
        .filter(|it| !it.is_function_def_stmt() && !it.is_class_def_stmt());
    let mut cost = if statement.node.is_return_stmt() { 17 } else { 13 };
    while let Some(last) =
        above.and_then(|it| blocks(it).last().and_then(|block| block.last())).filter(|last| module.stands_alone(last))
    {
        let splices =
            vec![(module.whole_lines(statement.node), editor.reindented(statement.node, module.indent_of(last)))];
        editor.add(&INDENTED_TOO_LITTLE, cost, splices, shown, "");
        (above, cost) = (Some(last), cost + 2);
    }
    if !statement.node.is_assign_stmt() || statement.block.len() == 1 {
        return;
    }
    for parent in outer.filter(|it| is_loop(it.node)) {
        let moved = editor.reindented(statement.node, module.indent_of(parent.node)) + "\n";
        let splices =
            vec![editor.removal(statement), (TextRange::empty(module.whole_lines(parent.node).start()), moved)];
        editor.add(&RESET_IN_LOOP, 12, splices, shown, "");
    }
    if let Some(first) =
        statement.block[statement.position..].iter().find(|it| is_loop(it)).and_then(|it| blocks(it).first()?.first())
    {
        let moved = editor.reindented(statement.node, module.indent_of(first)) + "\n";
        editor.add(
            &NEVER_RESET,
            14,
            vec![editor.removal(statement), (TextRange::empty(module.whole_lines(first).start()), moved)],
            shown,
            "",
        );
    }
}

static ANSWERS_EARLY: EditRule = EditRule { id: "edit-answers-early" };

pub fn else_inside_loop(editor: &mut Editor, statement: &Statement) {
    let module = editor.index.module;
    let Some(repeat) = editor.index.loops_around(editor.at).next().map(|at| editor.index.statements[at].node) else {
        return;
    };
    let Some(clause) = statement.node.as_if_stmt().and_then(|it| it.elif_else_clauses.last()) else { return };
    if let [.., Stmt::Return(_)] = &clause.body[..] {
        let lines = module.whole_lines(clause);
        let moved: Vec<_> = clause.body.iter().map(|it| editor.reindented(it, module.indent_of(repeat))).collect();
        let removed = (TextRange::new(lines.start() - TextSize::new(1), lines.end()), String::new());
        let added = (TextRange::empty(module.whole_lines(repeat).end()), format!("\n{}", moved.join("\n")));
        if clause.body.iter().all(|it| module.stands_alone(it)) {
            let answer = &clause.body[clause.body.len() - 1];
            editor.add(
                &ANSWERS_EARLY,
                if clause.test.is_none() { 10 } else { 13 },
                vec![removed, added],
                editor.text(answer),
                "",
            );
        }
    }
}

static STATEMENT_ORDER: EditRule = EditRule { id: "edit-statement-order" };

pub fn order(editor: &mut Editor, statement: &Statement) {
    let module = editor.index.module;
    let exchange = |one: TextRange, other: TextRange| {
        vec![(one, module.slice(other).to_owned()), (other, module.slice(one).to_owned())]
    };
    if let Some(next) = statement
        .block
        .get(statement.position + 1)
        .filter(|it| module.stands_alone(it) && !is_docstring(it) && !it.is_function_def_stmt() && !it.is_assert_stmt())
    {
        let splices = exchange(module.whole_lines(statement.node), module.whole_lines(next));
        editor.add(&STATEMENT_ORDER, 16, splices, first_line(editor, statement.node), first_line(editor, next));
    }
    // The first branch that fits is taken, so a wider test must not stand before a narrower one.
    let Stmt::If(test) = statement.node else { return };
    let first = (&*test.test, &test.body[..]);
    let branches: Vec<_> = [first]
        .into_iter()
        .chain(test.elif_else_clauses.iter().filter_map(|it| Some((it.test.as_ref()?, &it.body[..]))))
        .collect();
    let span = |(condition, body): &(&ruff_python_ast::Expr, &[Stmt])| {
        TextRange::new(condition.start(), body.last().map_or(condition.end(), Ranged::end))
    };
    if branches.len() > 6 {
        return;
    }
    for (at, early) in branches.iter().enumerate() {
        for late in &branches[at + 1..] {
            editor.add(
                &STATEMENT_ORDER,
                15,
                exchange(span(early), span(late)),
                editor.text(early.0),
                editor.text(late.0),
            );
        }
    }
}

static EXTRA_STATEMENT: EditRule = EditRule { id: "edit-extra-statement" };

pub fn extra_statement(editor: &mut Editor, statement: &Statement) {
    let module = editor.index.module;
    let reads =
        editor.index.expressions_under(editor.at).iter().any(|expression| call_of(expression.node, "input").is_some());
    let lines = module.lines_of(statement.node).count() as i32;
    if statement.node.is_pass_stmt() || reads || lines > 6 || !module.stands_alone(statement.node) {
        return;
    }
    let cost = if statement.node.is_break_stmt() { 14 } else { 17 } + lines - 1;
    if statement.block.len() > 1 {
        editor.add(&EXTRA_STATEMENT, cost, vec![editor.removal(statement)], first_line(editor, statement.node), "");
    }
    for clause in statement.node.as_if_stmt().iter().flat_map(|it| &it.elif_else_clauses) {
        let lines = module.whole_lines(clause);
        let shown = editor.text(clause).lines().next().unwrap_or_default();
        editor.add(
            &EXTRA_STATEMENT,
            18,
            vec![(TextRange::new(lines.start() - TextSize::new(1), lines.end()), String::new())],
            shown,
            "",
        );
    }
}

static EXTRA_STATEMENTS: EditRule = EditRule { id: "edit-extra-statements" };

fn names_set_by(statement: &Stmt) -> Vec<&str> {
    statement.as_assign_stmt().map(|it| target_names(&it.targets[0])).unwrap_or_default()
}

/// Two assignments in a row that overwrite what the lines above them worked out.
pub fn extra_statements(editor: &mut Editor, statement: &Statement) {
    let module = editor.index.module;
    let (earlier, rest) = statement.block.split_at(statement.position);
    let overwrites = |step: &Stmt| {
        let names = names_set_by(step);
        !names.is_empty()
            && module.stands_alone(step)
            && !editor.text(step).contains("input(")
            && names.iter().all(|name| earlier.iter().any(|it| names_set_by(it).contains(name)))
    };
    if let [first, second, ..] = rest
        && overwrites(first)
        && overwrites(second)
    {
        let lines =
            TextRange::new(module.whole_lines(first).start() - TextSize::new(1), module.whole_lines(second).end());
        editor.add(&EXTRA_STATEMENTS, 19, vec![(lines, String::new())], first_line(editor, first), "");
    }
}

static EXTRA_CONDITION: EditRule = EditRule { id: "edit-extra-condition" };

pub fn extra_condition(editor: &mut Editor, statement: &Statement) {
    let module = editor.index.module;
    let Some(test) = statement.node.as_if_stmt().filter(|it| it.elif_else_clauses.is_empty()) else { return };
    if test.body.len() <= 6 && test.body.iter().all(|it| module.stands_alone(it)) {
        let kept: Vec<_> = test.body.iter().map(|it| editor.reindented(it, module.indent_of(test))).collect();
        let splices = vec![(module.whole_lines(test), kept.join("\n"))];
        editor.add(&EXTRA_CONDITION, 19, splices, first_line(editor, statement.node), "");
    }
}

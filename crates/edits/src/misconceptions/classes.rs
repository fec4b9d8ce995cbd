//! What belongs to an object, to its class, and to one call of a method.

use ruff_python_ast::{Expr, Stmt, StmtClassDef};
use ruff_text_size::Ranged;
use testpilot_python::standard::MUTATING_METHODS;
use testpilot_python::{ExprNode, Index, Statement, listed, name_of};

use crate::editor::Editor;
use crate::table::*;

/// The scope of the class, if a method is being edited.
fn class_of(editor: &Editor) -> Option<usize> {
    let method = &editor.index.scopes[editor.scope];
    method.parent.filter(|at| *at != 0 && method.parameters.first() == Some(&"self"))
}

fn is_constructor(editor: &Editor) -> bool {
    editor.index.scopes[editor.scope].name.ends_with(".__init__")
}

/// Each `self.name` of the class, and whether it is set there.
fn fields<'a>(index: &Index<'a>, class: usize) -> Vec<(&'a str, bool)> {
    let attributes = index.expressions_in(class).iter().filter_map(|it| it.node.as_attribute_expr());
    attributes.filter(|it| name_of(&it.value) == Some("self")).map(|it| (it.attr.as_str(), it.ctx.is_store())).collect()
}

pub fn missing_self(editor: &mut Editor, expression: &ExprNode) {
    let Some(class) = class_of(editor) else { return };
    let fields = fields(editor.index, class);
    let mut names: Vec<_> = fields.iter().map(|(name, _)| *name).collect();
    names.sort_unstable();
    names.dedup();
    match expression.node {
        Expr::Name(it) => {
            let name = it.id.as_str();
            let is_field = names.contains(&name) || editor.index.scopes[class].bound.contains(name);
            let is_set = it.ctx.is_store() && editor.statement().node.is_assign_stmt();
            let is_never_set = names.contains(&name)
                && !fields.contains(&(name, true))
                && !editor.index.scopes[class].bound.contains(name);
            let is_lost = editor.unused.contains(name) || is_constructor(editor) && is_never_set;
            if is_field || is_set && is_constructor(editor) {
                let rarity = if is_field { CERTAIN.when(is_set && is_lost) } else { LESS_USUAL };
                editor.swap(&MISSING_SELF, rarity, it, &format!("self.{name}"));
            }
        }
        Expr::Attribute(field) if name_of(&field.value) == Some("self") => {
            let is_undefined = !fields.contains(&(&field.attr, true))
                && !editor.index.scopes[class].bound.contains(field.attr.as_str());
            for other in names.iter().take(12) {
                let is_alike = strsim::normalized_levenshtein(other, &field.attr) > 0.5;
                let rule = if is_undefined && is_alike { &UNDEFINED_VARIABLE } else { &VARIABLE };
                editor.swap(rule, LESS_USUAL.when(is_undefined), field, &format!("self.{other}"));
            }
            if editor.variables(&[]).contains(&field.attr.as_str()) {
                editor.swap(&VARIABLE, USUAL, field, &field.attr);
            }
        }
        _ => {}
    }
}

/// `self.count += 1` for a count of all the objects, and `Pet.name = name` for one object's own.
pub fn wrong_owner(editor: &mut Editor, expression: &ExprNode) {
    let (Some(class), Expr::Attribute(field)) = (class_of(editor), expression.node) else { return };
    let (index, statement) = (editor.index, editor.statement().node);
    let (class_name, name) = (index.scopes[class].name.as_str(), field.attr.as_str());
    if !field.ctx.is_store() {
        return;
    }
    if name_of(&field.value) == Some("self") && index.scopes[class].variables.contains(&name) {
        let rarity = CERTAIN.when(is_constructor(editor) && statement.is_aug_assign_stmt());
        editor.swap(&BELONGS_TO_CLASS, rarity, field, &format!("{class_name}.{name}"));
    } else if name_of(&field.value) == Some(class_name) {
        let is_given = statement
            .as_assign_stmt()
            .and_then(|it| name_of(&it.value))
            .is_some_and(|it| index.scopes[editor.scope].parameters.contains(&it));
        let (old, new) = (editor.text(field), format!("self.{name}"));
        let uses = index.expressions_in(class).iter().filter(|it| editor.text(it.node) == old);
        let splices = uses.map(|it| (it.node.range(), new.clone())).collect();
        editor.add(&BELONGS_TO_OBJECT, CERTAIN.when(is_constructor(editor) && is_given), splices, old, &new);
    }
}

/// A list that is made in the class's body, and filled through `self`.
pub fn shared_by_objects(editor: &mut Editor) {
    let index = editor.index;
    for (at, statement) in index.statements.iter().enumerate() {
        let class = statement.parent.and_then(|parent| index.statements[parent].node.as_class_def_stmt());
        let (Some(class), Stmt::Assign(made)) = (class, statement.node) else { continue };
        let Some(name) = name_of(&made.targets[0])
            .filter(|_| ["[]", "{}", "set()", "list()", "dict()"].contains(&editor.text(&*made.value)))
        else {
            continue;
        };
        let own = format!("self.{name}");
        let is_filled =
            index.expressions_in(statement.scope).iter().filter(|it| editor.text(it.node) == own).any(|it| {
                match it.parent {
                    Some(Expr::Attribute(method)) => MUTATING_METHODS.contains(&method.attr.as_str()),
                    other => other.and_then(Expr::as_subscript_expr).is_some_and(|item| item.ctx.is_store()),
                }
            });
        if !is_filled
            || fields(index, statement.scope).contains(&(name, true))
            || !index.module.stands_alone(statement.node)
        {
            continue;
        }
        editor.at = at;
        let new = format!("{own} = {}", editor.text(&*made.value));
        let splices = match constructor(class)
            .and_then(|it| it.body.iter().find(|it| !testpilot_python::is_docstring(it)))
        {
            Some(first) if index.module.stands_alone(first) => {
                vec![editor.removal(statement), editor.before(first, &new)]
            }
            Some(_) => continue,
            None => {
                let method = editor.laid_out(index.module.indent_of(made), &format!("def __init__(self):\n\t{new}"));
                vec![(index.module.whole_lines(made), method)]
            }
        };
        let is_a_register = index.module.text.contains(&format!("{}.{name}", class.name))
            || index.module.text.contains(&format!("{own}.append(self)"));
        editor.add(&SHARED_BY_OBJECTS, CERTAIN.when(!is_a_register), splices, name, &new);
    }
}

fn constructor(class: &StmtClassDef) -> Option<&ruff_python_ast::StmtFunctionDef> {
    class.body.iter().filter_map(Stmt::as_function_def_stmt).find(|it| it.name.as_str() == "__init__")
}

pub fn parent_not_set_up(editor: &mut Editor, statement: &Statement) {
    let index = editor.index;
    if !editor.opens_function() || !is_constructor(editor) {
        return;
    }
    let Some(class) = index.ancestors(editor.at).find_map(|at| index.statements[at].node.as_class_def_stmt()) else {
        return;
    };
    let Some(parent) = class.bases().first().and_then(|it| index.scope_named(&format!("{}.__init__", name_of(it)?)))
    else {
        return;
    };
    let needed = index.scopes[parent].parameters.get(1..).unwrap_or_default();
    let calls_it = index.expressions_in(editor.scope).iter().any(|it| editor.text(it.node).ends_with(".__init__"));
    if !calls_it && needed.iter().all(|name| index.scopes[editor.scope].parameters.contains(name)) {
        let new = format!("super().__init__({})", listed(needed));
        let rarity = CERTAIN.when(needed.iter().any(|name| editor.unused.contains(name)));
        editor.add(
            &PARENT_NOT_SET_UP,
            rarity,
            vec![editor.before(statement.node, &new)],
            editor.text(class.name.range()),
            &new,
        );
    }
}

/// `book == title`, for `book.title == title`.
pub fn object_for_field(editor: &mut Editor, expression: &ExprNode) {
    let index = editor.index;
    let is_used_as_value =
        expression.parent.is_some_and(|it| it.is_compare_expr() || it.is_bin_op_expr() || it.is_call_expr())
            || expression.parent.is_none() && editor.statement().node.is_aug_assign_stmt();
    let Some(name) = name_of(expression.node)
        .filter(|_| is_used_as_value && editor.is_variable(expression) && crate::usage::is_value(expression))
    else {
        return;
    };
    if index.scopes.iter().all(|scope| !scope.name.ends_with(".__init__"))
        || editor.type_of(expression.node) != testpilot_python::Type::Unknown
    {
        return;
    }
    let mut all: Vec<_> = fields(index, 0).into_iter().filter(|(_, is_set)| *is_set).map(|(field, _)| field).collect();
    all.sort_unstable();
    all.dedup();
    for field in all.into_iter().filter(|field| *field != name).take(12) {
        let is_named_beside =
            expression.parent.is_some_and(|it| testpilot_python::words(editor.text(it)).any(|word| word == field));
        editor.swap(&OBJECT_FOR_FIELD, UNUSUAL.when(!is_named_beside), expression.node, &format!("{name}.{field}"));
    }
}

//! Methods that Python cannot call as their author meant.

use ruff_python_ast::StmtFunctionDef;
use ruff_text_size::{Ranged, TextRange, TextSize};

use testpilot_python::standard::nearest_name;
use testpilot_python::{self as python, Index, name_of};
use testpilot_report::msg;

use super::StaticError;

/// What people call the object, on purpose.
const NAMES_FOR_SELF: [&str; 4] = ["self", "cls", "this", "me"];
const SPECIAL_NAMES: [&str; 7] = ["__init__", "__str__", "__repr__", "__len__", "__eq__", "__lt__", "__add__"];

/// Functions directly inside a class, without a decorator that could change how they are called.
fn plain_methods<'a>(index: &'a Index) -> impl Iterator<Item = (usize, &'a StmtFunctionDef)> {
    index.scopes.iter().enumerate().filter_map(|(at, scope)| {
        let in_class = scope.parent.is_some_and(|class| class != 0 && index.scopes[class].function.is_none());
        scope.function.filter(|def| in_class && def.decorator_list.is_empty()).map(|def| (at, def))
    })
}

/// Whether the scope is a method that uses `self` and does not have it.
pub fn uses_unlisted_self(index: &Index, scope: usize) -> bool {
    let is_unbound = |expression: &python::ExprNode| {
        name_of(expression.node) == Some("self") && index.scope_binding(expression, "self").is_none()
    };
    plain_methods(index).any(|(at, _)| at == scope) && index.expressions_in(scope).iter().any(is_unbound)
}

/// `def speak():`, which uses `self`, or which crashed because it was handed the object.
pub fn missing_self(index: &Index, crashes: &[&str]) -> Vec<StaticError> {
    let error_in = |(at, def): (usize, &StmtFunctionDef)| {
        let scope = &index.scopes[at];
        let first = scope.parameters.first().copied();
        let one_too_many = format!(" but {} w", scope.parameters.len() + 1);
        let crashed = |message: &&str| {
            message.strip_prefix(&scope.name).is_some_and(|it| it.starts_with("() takes") && it.contains(&one_too_many))
        };
        let is_misspelt = first.is_some_and(|it| nearest_name(it, ["self"]).is_some());
        let was_refused =
            crashes.iter().any(crashed) && !is_misspelt && first.is_none_or(|it| !NAMES_FOR_SELF.contains(&it));
        if !was_refused && !uses_unlisted_self(index, at) {
            return None;
        }
        let uses = || {
            index.expressions_in(at).iter().filter(|expression| first.is_some() && name_of(expression.node) == first)
        };
        let opening = TextRange::empty(def.parameters.start() + TextSize::new(1));
        let repair = match def.parameters.iter().next() {
            None => vec![(opening, "self".to_owned())],
            Some(misspelt) if is_misspelt => {
                let places = uses().map(|expression| expression.node.range()).chain([misspelt.name().range()]);
                places.map(|place| (place, "self".to_owned())).collect()
            }
            // It may be the object under another name.
            Some(other)
                if !was_refused && (uses().next().is_none() || NAMES_FOR_SELF.contains(&other.name().as_str())) =>
            {
                Vec::new()
            }
            Some(_) => vec![(opening, "self, ".to_owned())],
        };
        let line = index.module.line_of(def.name.start());
        Some(StaticError {
            line,
            message: msg!("static-method-without-self", line, name = def.name.as_str()),
            missing_import: None,
            repair,
            always_runs: true,
        })
    };
    plain_methods(index).filter_map(error_in).collect()
}

/// `_init_` and `__inti__`, where nothing calls the method by that name.
pub fn misspelt_special_names(index: &Index) -> Vec<StaticError> {
    let error_in = |(at, def): (usize, &StmtFunctionDef)| {
        let (name, class) = (def.name.as_str(), &index.scopes[index.scopes[at].parent?]);
        let core = name.trim_matches('_').to_lowercase();
        let sets_up =
            index.expressions_in(at).iter().any(|expression| python::changed_in_place(expression.node) == Some("self"));
        let is_near_init = sets_up && strsim::damerau_levenshtein(&core, "init") == 1;
        let is_meant = |special: &&str| special.trim_matches('_') == core || (*special == "__init__" && is_near_init);
        let meant = SPECIAL_NAMES.into_iter().find(is_meant).filter(|it| !class.bound.contains(it))?;
        let is_called = index.mentions(&[name]);
        let gives_value =
            index.statements_in(at).iter().filter_map(|it| it.node.as_return_stmt()).any(|it| it.value.is_some());
        let line = index.module.line_of(def.name.start());
        if !name.starts_with('_') || !name.ends_with('_') || is_called || gives_value == (meant == "__init__") {
            return None;
        }
        Some(StaticError {
            line,
            message: msg!("static-misspelt-special-method", line, name, meant),
            missing_import: None,
            repair: vec![(def.name.range(), meant.to_owned())],
            always_runs: true,
        })
    };
    plain_methods(index).filter_map(error_in).collect()
}

//! Names that do not exist where they are used.

use std::collections::BTreeMap;

use ruff_python_ast::Expr;
use ruff_text_size::{Ranged, TextRange};
use testpilot_python::standard::{
    builtins, common_modules, is_builtin, is_given_by_a_judge, module_providing, nearest_name,
};
use testpilot_python::{ExprNode, Index, is_docstring, name_of};
use testpilot_report::msg;

use super::methods::uses_unlisted_self;
use super::{Splices, StaticError, always_runs, error_would_show};

pub fn undefined_names(index: &Index) -> Vec<StaticError> {
    if index.has_star_import || index.mentions(&["exec", "globals", "locals", "vars", "builtins"]) {
        return Vec::new();
    }
    let is_for_a_judge = index.is_for_a_judge();
    let mut uses: BTreeMap<(&str, usize), Vec<&ExprNode>> = BTreeMap::new();
    for expression in &index.expressions {
        let Some(name) = expression.node.as_name_expr().filter(|it| it.ctx.is_load()).map(|it| it.id.as_str()) else {
            continue;
        };
        let is_type_parameter = || {
            index
                .scopes
                .iter()
                .filter_map(|it| it.function?.type_params.as_ref())
                .any(|all| all.iter().any(|it| it.name() == name))
        };
        let is_unlisted_self = || name == "self" && uses_unlisted_self(index, index.scope_of(expression));
        let is_provided = is_builtin(name) || is_for_a_judge && is_given_by_a_judge(name);
        if !is_provided
            && !expression.inner_variables.contains(&name)
            && index.scope_binding(expression, name).is_none()
            && error_would_show(index, expression)
            && !is_type_parameter()
            && !is_unlisted_self()
        {
            let is_import = common_modules().any(|it| it == name) || module_providing(name).is_some();
            uses.entry((name, if is_import { 0 } else { index.scope_of(expression) })).or_default().push(expression);
        }
    }
    uses.into_iter().take(200).map(|((name, _), expressions)| undefined(index, name, &expressions)).collect()
}

fn undefined(index: &Index, name: &str, expressions: &[&ExprNode]) -> StaticError {
    let (expression, module) = (expressions[0], index.module);
    let line = module.line_of(expression.node.start());
    let renamed =
        |new: &str| expressions.iter().map(|expression| (expression.node.range(), new.to_owned())).collect::<Splices>();
    let imported = |statement: &str| {
        let first =
            module.body().iter().find(|it| !is_docstring(it) && !module.slice(*it).starts_with("from __future__"));
        vec![(TextRange::empty(first.map_or(0.into(), |it| module.whole_lines(it).start())), format!("{statement}\n"))]
    };
    let is_called =
        expression.parent.and_then(Expr::as_call_expr).is_some_and(|call| std::ptr::eq(&*call.func, expression.node));
    let scope = &index.scopes[index.scope_of(expression)];
    let class = scope.parent.filter(|at| *at != 0 && index.scopes[*at].function.is_none());
    let is_member = |class: usize| {
        index.scopes[class].bound.contains(name)
            || index.expressions_in(class).iter().any(|it| module.slice(it.node) == format!("self.{name}"))
    };
    let respelt = [
        ("raw_input", "input"),
        ("xrange", "range"),
        ("unicode", "str"),
        ("long", "int"),
        ("true", "True"),
        ("false", "False"),
        ("null", "None"),
        ("none", "None"),
    ];
    let own_names = index
        .visible_scopes(index.scope_of(expression))
        .flat_map(|at| &index.scopes[at].bound)
        .copied()
        .chain(expression.inner_variables.iter().copied());
    // `total = totl + 1` cannot mean `total` if this is where `total` is first set.
    let not_yet_set = |other: &str| {
        scope.variables.contains(&other)
            && !scope.parameters.contains(&other)
            && index.loops_around(expression.statement).next().is_none()
            && !index
                .expressions_in(index.scope_of(expression))
                .iter()
                .any(|it| name_of(it.node) == Some(other) && it.statement < expression.statement)
    };
    let mut candidates: Vec<&str> = own_names.filter(|other| !not_yet_set(other)).collect();
    if is_called || name.ends_with("rror") {
        candidates.extend(builtins().map(|it| it as &str));
    }
    let near = nearest_name(name, candidates);
    let is_module = expression.parent.is_some_and(Expr::is_attribute_expr) && common_modules().any(|it| it == name);
    let (message, repair) = if let Some((_, new)) = respelt.iter().find(|(old, _)| *old == name) {
        (msg!("static-python-3-spelling", line, name, new = *new), renamed(new))
    } else if is_module {
        (msg!("static-module-not-imported", line, name), imported(&format!("import {name}")))
    } else if class.is_some_and(is_member) && scope.parameters.first() == Some(&"self") {
        (msg!("static-member-without-self", line, name), renamed(&format!("self.{name}")))
    } else if let Some(source) = module_providing(name)
        && (is_called || name == "pi" || name == "dataclass")
    {
        let repair = if index.scopes[0].bound.contains(source) {
            renamed(&format!("{source}.{name}"))
        } else {
            imported(&format!("from {source} import {name}"))
        };
        (msg!("static-name-not-imported", line, name, source), repair)
    } else if let Some(meant) = near {
        (msg!("static-misspelt-name", line, name, meant), renamed(meant))
    } else if name == "self" && class.is_some() {
        (msg!("static-self-not-a-parameter", line), Vec::new())
    } else {
        (msg!("static-undefined-name", line, name), Vec::new())
    };
    StaticError {
        line,
        message,
        missing_import: None,
        repair,
        always_runs: expressions.iter().any(|expression| always_runs(index, expression)),
    }
}

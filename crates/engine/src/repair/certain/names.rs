//! Names that do not exist where they are used.

use std::collections::BTreeMap;

use ruff_python_ast::{Expr, Stmt};
use ruff_text_size::{Ranged, TextRange};

use super::methods::uses_unlisted_self;
use super::types::{certain_type, sources};
use super::{Finding, Splices, always_runs, is_exposed};
use testpilot_python::standard::{
    builtins, common_modules, is_builtin, is_given_by_a_judge, module_providing, nearest_name,
};
use testpilot_python::{ExprNode, Index, Type, is_docstring, name_of};

pub fn undefined_names(index: &Index) -> Vec<Finding> {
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
        let is_user_test = is_builtin(name) || is_for_a_judge && is_given_by_a_judge(name);
        if !is_user_test
            && !expression.inner_variables.contains(&name)
            && index.scope_binding(expression, name).is_none()
            && is_exposed(index, expression)
            && !is_type_parameter()
            && !is_unlisted_self()
        {
            let is_import = common_modules().any(|it| it == name) || module_providing(name).is_some();
            uses.entry((name, if is_import { 0 } else { index.scope_of(expression) })).or_default().push(expression);
        }
    }
    uses.into_iter().take(200).map(|((name, _), expressions)| undefined(index, name, &expressions)).collect()
}

fn undefined(index: &Index, name: &str, expressions: &[&ExprNode]) -> Finding {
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
    let near = nearest_name(
        name,
        own_names
            .filter(|other| !not_yet_set(other))
            .chain(builtins().filter(|_| is_called || name.ends_with("rror")).map(|it| it as &str)),
    );
    let is_module = expression.parent.is_some_and(Expr::is_attribute_expr) && common_modules().any(|it| it == name);
    let (message, repair) = if let Some((_, new)) = respelt.iter().find(|(old, _)| *old == name) {
        (format!("Line {line} uses `{name}`, which is spelt `{new}` in Python 3."), renamed(new))
    } else if is_module {
        (
            format!(
                "Line {line} uses `{name}`, which has not been imported. The file needs `import {name}` at the top."
            ),
            imported(&format!("import {name}")),
        )
    } else if class.is_some_and(is_member) && scope.parameters.first() == Some(&"self") {
        (
            format!("Line {line} uses `{name}`, which belongs to the object. Inside a method it is `self.{name}`."),
            renamed(&format!("self.{name}")),
        )
    } else if let Some(source) = module_providing(name).filter(|_| is_called || name == "pi" || name == "dataclass") {
        let repair = if index.scopes[0].bound.contains(source) {
            renamed(&format!("{source}.{name}"))
        } else {
            imported(&format!("from {source} import {name}"))
        };
        (format!("Line {line} uses `{name}`, which has to come from the `{source}` module."), repair)
    } else if let Some(meant) = near {
        (
            format!("Line {line} uses `{name}`, which does not exist. It looks like a slip for `{meant}`."),
            renamed(meant),
        )
    } else if name == "self" && class.is_some() {
        (format!("Line {line} uses `self`, but the method does not list `self` as its first parameter."), Vec::new())
    } else {
        (format!("Line {line} uses `{name}`, but nothing with that name exists there."), Vec::new())
    };
    let idea = "Python does not know one of the names on this line. Where is each of them defined or imported?";
    Finding {
        line,
        message,
        idea,
        repair,
        always_runs: expressions.iter().any(|expression| always_runs(index, expression)),
    }
}

/// `import Math` and `import maths`.
pub fn misspelt_imports(index: &Index) -> Vec<Finding> {
    let aliases = index.statements.iter().filter_map(|it| it.node.as_import_stmt()).flat_map(|it| &it.names);
    let finding = |alias: &ruff_python_ast::Alias| {
        let name = alias.name.as_str();
        let meant = common_modules()
            .find(|it| *it != name && (*it == name.to_lowercase() || name == "maths" && *it == "math"))?;
        let uses = index
            .expressions
            .iter()
            .filter(|expression| name_of(expression.node) == Some(name))
            .map(|expression| expression.node.range());
        let line = index.module.line_of(alias.start());
        Some(Finding {
            line,
            message: format!("Line {line} imports `{name}`, but the module is called `{meant}`."),
            idea: "Check the exact spelling of the module's name.",
            repair: uses.chain([alias.name.range()]).map(|range| (range, meant.to_owned())).collect(),
            always_runs: true,
        })
    };
    aliases.filter_map(finding).collect()
}

/// `names.apend(…)`, where `names` can only be a list or a string.
pub fn misspelt_methods(index: &Index) -> Vec<Finding> {
    const OF_LISTS: &str = "append clear copy count extend index insert pop remove reverse sort";
    const OF_TEXT: &str = "capitalize casefold center count encode endswith expandtabs find format format_map index \
        isalnum isalpha isascii isdecimal isdigit isidentifier islower isnumeric isprintable isspace istitle isupper join \
        ljust lower lstrip maketrans partition removeprefix removesuffix replace rfind rindex rjust rpartition rsplit \
        rstrip split splitlines startswith strip swapcase title translate upper zfill";
    let finding = |expression: &ExprNode| {
        let method = expression.node.as_attribute_expr()?;
        let name = method.attr.as_str();
        let near = |known: &'static str| {
            nearest_name(name, known.split_whitespace()).filter(|_| known.split_whitespace().all(|it| it != name))
        };
        let is_list = || {
            name_of(&method.value)
                .and_then(|it| sources(index, expression, it))
                .is_some_and(|all| all.iter().all(|it| it.is_list_expr() || it.is_list_comp_expr()))
        };
        let meant = near(OF_LISTS)
            .filter(|_| is_list())
            .or(near(OF_TEXT).filter(|_| certain_type(index, expression, &method.value, 0) == Type::Text))?;
        let line = index.module.line_of(method.attr.start());
        is_exposed(index, expression).then(|| Finding {
            line,
            message: format!("Line {line} uses `.{name}`, which does not exist. It looks like a slip for `.{meant}`."),
            idea: "Check the exact spelling of the method's name.",
            repair: vec![(method.attr.range(), meant.to_owned())],
            always_runs: always_runs(index, expression),
        })
    };
    index.expressions.iter().filter_map(finding).collect()
}

/// `total += n` in a function that never gives `total` a first value, where the file has a `total`.
pub fn undeclared_globals(index: &Index) -> Vec<Finding> {
    let mut found = Vec::new();
    for (at, scope) in index.scopes.iter().enumerate().filter(|(at, _)| index.visible_scopes(*at).count() == 2) {
        let Some(first) = scope.function.and_then(|def| def.body.iter().find(|it| !is_docstring(it))) else { continue };
        let is_outer = |name: &&&str| {
            index.scopes[0].variables.contains(name) && !scope.parameters.contains(name) && !scope.shared.contains(name)
        };
        for name in scope.variables.iter().filter(is_outer) {
            let stores: Vec<_> = index
                .expressions_in(at)
                .iter()
                .filter(|it| {
                    index.scope_of(it) == at
                        && it.node.as_name_expr().is_some_and(|it| it.ctx.is_store() && it.id == *name)
                })
                .collect();
            let builds_on_itself = |store: &&ExprNode| match index.statements[store.statement].node {
                Stmt::Assign(it) => it.value.as_bin_op_expr().is_some_and(|sum| name_of(&sum.left) == Some(name)),
                other => other.is_aug_assign_stmt(),
            };
            let Some(expression) =
                stores.first().filter(|_| stores.iter().all(builds_on_itself) && index.module.stands_alone(first))
            else {
                continue;
            };
            let line = index.module.line_of(expression.node.start());
            // Inside a loop, the author may instead have forgotten to start a total of the function's own.
            let is_clear = index.loops_around(expression.statement).next().is_none();
            let declaration = (
                TextRange::empty(index.module.whole_lines(first).start()),
                format!("{}global {name}\n", index.module.indent_of(first)),
            );
            found.push(Finding {
                line,
                message: format!("Line {line} changes `{name}` before the function has given it a value. To change the one outside, the function needs `global {name}`."),
                idea: "There are two variables with the same name here, one inside the function and one outside.",
                repair: is_clear.then_some(declaration).into_iter().collect(),
                always_runs: always_runs(index, expression),
            });
        }
    }
    found
}

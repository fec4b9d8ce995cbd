//! Misspelt modules, and misspelt methods of lists and strings.

use ruff_text_size::Ranged;
use testpilot_python::standard::{common_modules, nearest_name};
use testpilot_python::{ExprNode, Index, Type, name_of};
use testpilot_report::msg;

use super::types::{assigned_values, static_type};
use super::{StaticError, always_runs, error_would_show};

/// `import Math` and `import maths`.
pub fn misspelt_imports(index: &Index) -> Vec<StaticError> {
    let aliases = index.statements.iter().filter_map(|it| it.node.as_import_stmt()).flat_map(|it| &it.names);
    let error_in = |alias: &ruff_python_ast::Alias| {
        let name = alias.name.as_str();
        let meant = common_modules()
            .find(|it| *it != name && (*it == name.to_lowercase() || name == "maths" && *it == "math"))?;
        let uses = index
            .expressions
            .iter()
            .filter(|expression| name_of(expression.node) == Some(name))
            .map(|expression| expression.node.range());
        let line = index.module.line_of(alias.start());
        Some(StaticError {
            line,
            message: msg!("static-misspelt-module", line, name, meant),
            missing_import: Some(name.to_owned()),
            repair: uses.chain([alias.name.range()]).map(|range| (range, meant.to_owned())).collect(),
            always_runs: true,
        })
    };
    aliases.filter_map(error_in).collect()
}

/// `names.apend(…)`, where `names` can only be a list or a string.
pub fn misspelt_methods(index: &Index) -> Vec<StaticError> {
    const OF_LISTS: &str = "append clear copy count extend index insert pop remove reverse sort";
    const OF_TEXT: &str = "capitalize casefold center count encode endswith expandtabs find format format_map index \
        isalnum isalpha isascii isdecimal isdigit isidentifier islower isnumeric isprintable isspace istitle isupper join \
        ljust lower lstrip maketrans partition removeprefix removesuffix replace rfind rindex rjust rpartition rsplit \
        rstrip split splitlines startswith strip swapcase title translate upper zfill";
    let error_in = |expression: &ExprNode| {
        let method = expression.node.as_attribute_expr()?;
        let name = method.attr.as_str();
        let near = |known: &'static str| {
            if known.split_whitespace().any(|it| it == name) {
                return None;
            }
            nearest_name(name, known.split_whitespace())
        };
        let is_list = || {
            name_of(&method.value)
                .and_then(|it| assigned_values(index, expression, it))
                .is_some_and(|all| all.iter().all(|it| it.is_list_expr() || it.is_list_comp_expr()))
        };
        let meant = match (near(OF_LISTS), near(OF_TEXT)) {
            (Some(meant), _) if is_list() => meant,
            (_, Some(meant)) if static_type(index, expression, &method.value, 0) == Type::Text => meant,
            _ => return None,
        };
        if !error_would_show(index, expression) {
            return None;
        }
        let line = index.module.line_of(method.attr.start());
        Some(StaticError {
            line,
            message: msg!("static-misspelt-method", line, name, meant),
            missing_import: None,
            repair: vec![(method.attr.range(), meant.to_owned())],
            always_runs: always_runs(index, expression),
        })
    };
    index.expressions.iter().filter_map(error_in).collect()
}

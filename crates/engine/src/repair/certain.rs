//! Mistakes that no input avoids: a name that does not exist, and text mixed with numbers.

use std::collections::BTreeMap;

use ruff_python_ast::{CmpOp, Expr, Operator, Stmt};
use ruff_text_size::{Ranged, TextRange};

use crate::python::standard::{builtins, common_modules, is_builtin, module_providing, nearest_name};
use crate::python::{Index, Site, Type, call_of, callee, is_docstring, is_main_guard, name_of, target_names};

type Splices = Vec<(TextRange, String)>;

pub struct Finding {
    pub line: u32,
    pub message: String,
    pub idea: &'static str,
    /// Empty if there is no one clear repair.
    pub repair: Splices,
    /// Otherwise the line is in a branch that might never be taken.
    pub always_runs: bool,
}

pub fn findings(index: &Index) -> Vec<Finding> {
    let mut all = undefined_names(index);
    all.extend(misspelt_imports(index));
    all.extend(misspelt_methods(index));
    all.extend(undeclared_globals(index));
    all.extend(text_and_numbers(index));
    all.sort_by_key(|finding| finding.line);
    all
}

/// Whether an error here would show: the line is not dead, and nothing around it catches errors.
fn is_exposed(index: &Index, site: &Site) -> bool {
    index.ancestors(site.statement).map(|at| &index.statements[at]).all(|statement| {
        let leaves = |it: &Stmt| matches!(it, Stmt::Return(_) | Stmt::Raise(_) | Stmt::Break(_) | Stmt::Continue(_));
        let catches = statement.node.as_try_stmt().is_some_and(|it| {
            it.body.iter().any(|inner| inner.range().contains_range(site.node.range()))
                && it.handlers.iter().filter_map(|it| it.as_except_handler()).any(|handler| {
                    handler.type_.as_ref().is_none_or(|kind| {
                        ["NameError", "TypeError", "Exception"]
                            .iter()
                            .any(|name| index.module.slice(&**kind).contains(name))
                    })
                })
        });
        let expects_error = statement
            .node
            .as_with_stmt()
            .is_some_and(|it| it.items.iter().any(|item| index.module.slice(item).to_lowercase().contains("raises")));
        !catches
            && !expects_error
            && (statement.parent.is_none() || !statement.block[..statement.position].iter().any(leaves))
    })
}

fn always_runs(index: &Index, site: &Site) -> bool {
    let scope = index.scope_of(site);
    let branches =
        |at: usize| index.statements[at].node.is_if_stmt() && !is_main_guard(index.module, index.statements[at].node);
    !index.ancestors(site.statement).skip(1).take_while(|at| index.statements[*at].scope == scope).any(branches)
}

fn undefined_names(index: &Index) -> Vec<Finding> {
    if index.has_star_import || index.mentions(&["exec", "globals", "locals", "vars", "builtins"]) {
        return Vec::new();
    }
    let mut uses: BTreeMap<(&str, usize), Vec<&Site>> = BTreeMap::new();
    for site in &index.sites {
        let Some(name) = site.node.as_name_expr().filter(|it| it.ctx.is_load()).map(|it| it.id.as_str()) else {
            continue;
        };
        let is_type_parameter = || {
            index
                .scopes
                .iter()
                .filter_map(|it| it.function?.type_params.as_ref())
                .any(|all| all.iter().any(|it| it.name() == name))
        };
        if !is_builtin(name)
            && !site.inner_variables.contains(&name)
            && index.scope_binding(site, name).is_none()
            && is_exposed(index, site)
            && !is_type_parameter()
        {
            let is_import = common_modules().any(|it| it == name) || module_providing(name).is_some();
            uses.entry((name, if is_import { 0 } else { index.scope_of(site) })).or_default().push(site);
        }
    }
    uses.into_iter().take(200).map(|((name, _), sites)| undefined(index, name, &sites)).collect()
}

fn undefined(index: &Index, name: &str, sites: &[&Site]) -> Finding {
    let (site, module) = (sites[0], index.module);
    let line = module.line_of(site.node.start());
    let renamed = |new: &str| sites.iter().map(|site| (site.node.range(), new.to_owned())).collect::<Splices>();
    let imported = |statement: &str| {
        let first =
            module.body().iter().find(|it| !is_docstring(it) && !module.slice(*it).starts_with("from __future__"));
        vec![(TextRange::empty(first.map_or(0.into(), |it| module.whole_lines(it).start())), format!("{statement}\n"))]
    };
    let is_called = site.parent.and_then(Expr::as_call_expr).is_some_and(|call| std::ptr::eq(&*call.func, site.node));
    let scope = &index.scopes[index.scope_of(site)];
    let class = scope.parent.filter(|at| *at != 0 && index.scopes[*at].function.is_none());
    let is_member = |class: usize| {
        index.scopes[class].bound.contains(name)
            || index.sites_in(class).iter().any(|it| module.slice(it.node) == format!("self.{name}"))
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
        .visible_scopes(index.scope_of(site))
        .flat_map(|at| &index.scopes[at].bound)
        .copied()
        .chain(site.inner_variables.iter().copied());
    // `total = totl + 1` cannot mean `total` if this is where `total` is first set.
    let not_yet_set = |other: &str| {
        scope.variables.contains(&other)
            && !scope.parameters.contains(&other)
            && index.loops_around(site.statement).next().is_none()
            && !index
                .sites_in(index.scope_of(site))
                .iter()
                .any(|it| name_of(it.node) == Some(other) && it.statement < site.statement)
    };
    let near = nearest_name(
        name,
        own_names
            .filter(|other| !not_yet_set(other))
            .chain(builtins().filter(|_| is_called || name.ends_with("rror")).map(|it| it as &str)),
    );
    let is_module = site.parent.is_some_and(Expr::is_attribute_expr) && common_modules().any(|it| it == name);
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
    Finding { line, message, idea, repair, always_runs: sites.iter().any(|site| always_runs(index, site)) }
}

/// `import Math` and `import maths`.
fn misspelt_imports(index: &Index) -> Vec<Finding> {
    let aliases = index.statements.iter().filter_map(|it| it.node.as_import_stmt()).flat_map(|it| &it.names);
    let finding = |alias: &ruff_python_ast::Alias| {
        let name = alias.name.as_str();
        let meant = common_modules()
            .find(|it| *it != name && (*it == name.to_lowercase() || name == "maths" && *it == "math"))?;
        let uses = index.sites.iter().filter(|site| name_of(site.node) == Some(name)).map(|site| site.node.range());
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
fn misspelt_methods(index: &Index) -> Vec<Finding> {
    const OF_LISTS: &str = "append clear copy count extend index insert pop remove reverse sort";
    const OF_TEXT: &str = "capitalize casefold center count encode endswith expandtabs find format format_map index \
        isalnum isalpha isascii isdecimal isdigit isidentifier islower isnumeric isprintable isspace istitle isupper join \
        ljust lower lstrip maketrans partition removeprefix removesuffix replace rfind rindex rjust rpartition rsplit \
        rstrip split splitlines startswith strip swapcase title translate upper zfill";
    let finding = |site: &Site| {
        let method = site.node.as_attribute_expr()?;
        let name = method.attr.as_str();
        let near = |known: &'static str| {
            nearest_name(name, known.split_whitespace()).filter(|_| known.split_whitespace().all(|it| it != name))
        };
        let is_list = || {
            name_of(&method.value)
                .and_then(|it| sources(index, site, it))
                .is_some_and(|all| all.iter().all(|it| it.is_list_expr() || it.is_list_comp_expr()))
        };
        let meant = near(OF_LISTS)
            .filter(|_| is_list())
            .or(near(OF_TEXT).filter(|_| certain_type(index, site, &method.value, 0) == Type::Text))?;
        let line = index.module.line_of(method.attr.start());
        is_exposed(index, site).then(|| Finding {
            line,
            message: format!("Line {line} uses `.{name}`, which does not exist. It looks like a slip for `.{meant}`."),
            idea: "Check the exact spelling of the method's name.",
            repair: vec![(method.attr.range(), meant.to_owned())],
            always_runs: always_runs(index, site),
        })
    };
    index.sites.iter().filter_map(finding).collect()
}

/// `total += n` in a function that never gives `total` a first value, where the file has a `total`.
fn undeclared_globals(index: &Index) -> Vec<Finding> {
    let mut found = Vec::new();
    for (at, scope) in index.scopes.iter().enumerate().filter(|(at, _)| index.visible_scopes(*at).count() == 2) {
        let Some(first) = scope.function.and_then(|def| def.body.iter().find(|it| !is_docstring(it))) else { continue };
        let is_outer = |name: &&&str| {
            index.scopes[0].variables.contains(name) && !scope.parameters.contains(name) && !scope.shared.contains(name)
        };
        for name in scope.variables.iter().filter(is_outer) {
            let stores: Vec<_> = index
                .sites_in(at)
                .iter()
                .filter(|it| {
                    index.scope_of(it) == at
                        && it.node.as_name_expr().is_some_and(|it| it.ctx.is_store() && it.id == *name)
                })
                .collect();
            let builds_on_itself = |store: &&Site| match index.statements[store.statement].node {
                Stmt::Assign(it) => it.value.as_bin_op_expr().is_some_and(|sum| name_of(&sum.left) == Some(name)),
                other => other.is_aug_assign_stmt(),
            };
            let Some(site) =
                stores.first().filter(|_| stores.iter().all(builds_on_itself) && index.module.stands_alone(first))
            else {
                continue;
            };
            let line = index.module.line_of(site.node.start());
            // Inside a loop, the author may instead have forgotten to start a total of the function's own.
            let is_clear = index.loops_around(site.statement).next().is_none();
            let declaration = (
                TextRange::empty(index.module.whole_lines(first).start()),
                format!("{}global {name}\n", index.module.indent_of(first)),
            );
            found.push(Finding {
                line,
                message: format!("Line {line} changes `{name}` before the function has given it a value. To change the one outside, the function needs `global {name}`."),
                idea: "There are two variables with the same name here, one inside the function and one outside.",
                repair: is_clear.then_some(declaration).into_iter().collect(),
                always_runs: always_runs(index, site),
            });
        }
    }
    found
}

/// Every value that a variable is given, if it only gets them from plain assignments and `range` loops.
fn sources<'a>(index: &'a Index, site: &Site, name: &str) -> Option<Vec<&'a Expr>> {
    let scope = index
        .scope_binding(site, name)
        .filter(|at| !index.scopes[*at].parameters.contains(&name) && !site.inner_variables.contains(&name))?;
    let stores = index
        .sites_in(scope)
        .iter()
        .filter(|it| it.node.as_name_expr().is_some_and(|it| it.ctx.is_store() && it.id == name));
    let value = |store: &'a Site| match index.statements[store.statement].node {
        Stmt::Assign(it) if store.parent.is_none() => Some(Some(&*it.value)),
        Stmt::For(it) if store.parent.is_none() => call_of(&it.iter, "range")?.first().map(|_| Some(&*it.iter)),
        Stmt::AugAssign(it) if it.op != Operator::Mult => Some(None),
        _ => None,
    };
    let values: Vec<_> = stores
        .filter(|it| index.scope_binding(it, name) == Some(scope))
        .map(value)
        .collect::<Option<Vec<_>>>()?
        .into_iter()
        .flatten()
        .collect();
    (!values.is_empty()).then_some(values)
}

/// Unlike `Types`, this answers only when no input could make it otherwise.
fn certain_type(index: &Index, site: &Site, expr: &Expr, depth: usize) -> Type {
    let of = |inner: &Expr| if depth < 6 { certain_type(index, site, inner, depth + 1) } else { Type::Unknown };
    let agreed = |types: Vec<Type>| if types.contains(&Type::Unknown) { Type::Unknown } else { Type::common(types) };
    match expr {
        Expr::StringLiteral(_) | Expr::FString(_) => Type::Text,
        Expr::NumberLiteral(it) => {
            if it.value.is_int() {
                Type::Int
            } else {
                Type::Float
            }
        }
        Expr::BinOp(it) if it.op == Operator::Add => agreed(vec![of(&it.left), of(&it.right)]),
        Expr::BinOp(it) => {
            Some(agreed(vec![of(&it.left), of(&it.right)])).filter(Type::is_number).unwrap_or(Type::Unknown)
        }
        Expr::Name(name) => {
            let values = sources(index, site, &name.id).filter(|values| values.len() < 6 && depth < 4);
            values.map_or(Type::Unknown, |values| {
                agreed(
                    values
                        .into_iter()
                        .map(|it| if call_of(it, "range").is_some() { Type::Int } else { of(it) })
                        .collect(),
                )
            })
        }
        Expr::Call(call) => match name_of(&call.func).filter(|name| index.scope_binding(site, name).is_none()) {
            Some("input" | "str") => Type::Text,
            Some("int" | "len") => Type::Int,
            Some("float") => Type::Float,
            None if matches!(callee(expr), Some("strip" | "lower" | "upper")) => {
                call.func.as_attribute_expr().map_or(Type::Unknown, |it| of(&it.value))
            }
            _ => Type::Unknown,
        },
        _ => Type::Unknown,
    }
}

fn text_and_numbers(index: &Index) -> Vec<Finding> {
    let mut found: Vec<Finding> = Vec::new();
    for site in index.sites.iter().filter(|_| !index.has_star_import) {
        let (left, right, adds): (&Expr, Option<&Expr>, bool) = match (site.node, index.statements[site.statement].node)
        {
            (Expr::BinOp(it), _)
                if matches!(
                    it.op,
                    Operator::Add
                        | Operator::Sub
                        | Operator::Div
                        | Operator::FloorDiv
                        | Operator::Pow
                        | Operator::Mult
                        | Operator::Mod
                ) =>
            {
                (&it.left, Some(&it.right), it.op == Operator::Add)
            }
            (Expr::Compare(it), _) if matches!(it.ops[0], CmpOp::Lt | CmpOp::LtE | CmpOp::Gt | CmpOp::GtE) => {
                (&it.left, Some(&it.comparators[0]), false)
            }
            (target, Stmt::AugAssign(it))
                if std::ptr::eq(target, &*it.target) && matches!(it.op, Operator::Add | Operator::Sub) =>
            {
                (target, Some(&it.value), false)
            }
            (call, _) => match call_of(call, "range") {
                Some([.., last]) => (last, None, false),
                _ => continue,
            },
        };
        let types = [Some(left), right].map(|it| it.map_or(Type::Int, |it| certain_type(index, site, it, 0)));
        let operator = site.node.as_bin_op_expr().map(|it| it.op);
        let clashes = match (&types, operator) {
            ([Type::Text, Type::Text], Some(operator)) => !matches!(operator, Operator::Add | Operator::Mod),
            ([Type::Text, other] | [other, Type::Text], Some(Operator::Mult)) => {
                *other == Type::Float
                    && !site
                        .node
                        .as_bin_op_expr()
                        .is_some_and(|it| it.left.is_literal_expr() && it.right.is_literal_expr())
            }
            ([Type::Text, other], Some(Operator::Mod)) => {
                other.is_number() && typed_source(index, site, left).is_some()
            }
            ([Type::Text, other] | [other, Type::Text], _) => other.is_number(),
            _ => false,
        };
        if !clashes || !is_exposed(index, site) {
            continue;
        }
        let operands = [Some(left), right].into_iter().zip(&types).filter_map(|(it, of_type)| Some((it?, of_type)));
        let (texts, numbers): (Vec<_>, Vec<_>) = operands.partition(|(_, of_type)| **of_type == Type::Text);
        let typed: Option<Vec<_>> = texts.iter().map(|(text, _)| typed_source(index, site, text)).collect();
        let line = index.module.line_of(site.node.start());
        let wrap = |to: &str, expr: &Expr| (expr.range(), format!("{to}({})", index.module.slice(expr)));
        let (message, repair, idea) = match (
            typed.filter(|all| !(adds && all.iter().flatten().any(|it| !asks_for_number(index, it)))),
            &numbers[..],
        ) {
            (Some(inputs), _) => {
                let inputs: Vec<_> = inputs.into_iter().flatten().collect();
                let decimal = |input: &Expr| {
                    numbers.iter().any(|(_, it)| **it == Type::Float) || crate::pattern!(r"(?i)price|cost|amount|weight|height|temp|celsius|fahrenheit|radius|rate|distance|salary|width|length").is_match(index.module.line(index.module.line_of(input.start())))
                };
                let repair: Splices = inputs
                    .iter()
                    .map(|it| wrap(if decimal(it) && right.is_some() { "float" } else { "int" }, it))
                    .collect();
                let at = index.module.line_of(inputs[0].start());
                let message = format!(
                    "`input()` always gives text, and line {line} uses it as a number. Line {at} has to convert it: `{}`.",
                    repair[0].1
                );
                (
                    message,
                    if inputs.iter().any(|it| is_also_used_as_text(index, it)) {
                        texts.iter().map(|(text, _)| wrap("int", text)).collect()
                    } else {
                        repair
                    },
                    "What type of value does `input()` give?",
                )
            }
            (None, [(number, _)]) if adds => {
                let message = format!(
                    "Line {line} adds a number to text, which Python refuses. The number has to become text first: `str({})`.",
                    index.module.slice(*number)
                );
                let is_digits = texts
                    .iter()
                    .any(|(text, _)| index.module.slice(*text).trim_matches(['"', '\'']).parse::<f64>().is_ok());
                let more_follows =
                    site.parent.and_then(Expr::as_bin_op_expr).is_some_and(|it| it.right.is_number_literal_expr());
                (
                    message,
                    if is_digits || more_follows { Vec::new() } else { vec![wrap("str", number)] },
                    "`+` joins two texts or adds two numbers, but not one of each.",
                )
            }
            _ => (
                format!("Line {line} calculates with text as if it were a number."),
                Vec::new(),
                "What type is each value on this line?",
            ),
        };
        if !found.iter().any(|it| {
            it.repair.iter().any(|(range, _)| repair.iter().any(|(other, _)| other.intersect(*range).is_some()))
        }) {
            found.push(Finding { line, message, idea, repair, always_runs: always_runs(index, site) });
        }
    }
    found
}

/// The `input()` calls that the text comes straight from.
fn typed_source<'a>(index: &'a Index, site: &Site, text: &'a Expr) -> Option<Vec<&'a Expr>> {
    let values = name_of(text).map_or(Some(vec![text]), |name| sources(index, site, name))?;
    values.iter().all(|it| call_of(it, "input").is_some()).then_some(values)
}

fn asks_for_number(index: &Index, input: &Expr) -> bool {
    !crate::pattern!(r"(?i)name|word|text|city|colou?r|sentence|message|姓名|名字")
        .is_match(index.module.line(index.module.line_of(input.start())))
}

/// Converting at the `input()` would then break the other use.
fn is_also_used_as_text(index: &Index, input: &Expr) -> bool {
    let assignment =
        index.statements.iter().filter_map(|it| it.node.as_assign_stmt()).find(|it| std::ptr::eq(&*it.value, input));
    let names = assignment.map_or(Vec::new(), |it| target_names(&it.targets[0]));
    index.sites.iter().filter(|site| name_of(site.node).is_some_and(|name| names.contains(&name))).any(
        |site| match site.parent {
            Some(Expr::BinOp(it)) => {
                it.op == Operator::Add
                    && [&it.left, &it.right].iter().any(|side| {
                        side.is_string_literal_expr()
                            || side.is_bin_op_expr() && index.module.slice(&***side).contains(['"', '\''])
                    })
            }
            Some(Expr::Compare(it)) => it.comparators.iter().any(Expr::is_string_literal_expr),
            Some(parent) => parent.is_attribute_expr() || call_of(parent, "len").is_some(),
            None => false,
        },
    )
}

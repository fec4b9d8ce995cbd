//! Calls around a method's own: an earlier one that changes the object, and a look at what the method has changed.

use ruff_python_ast::Expr;

use testpilot_python::{Function, Index, changed_in_place, name_of};

const MAX_EARLIER_METHODS: usize = 3;

/// The attributes of its object that a method assigns, or changes in place.
pub fn changed_attributes(index: &Index, method: &Function) -> Vec<String> {
    let Some(&own) = index.scopes[method.scope].parameters.first().filter(|_| method.is_method()) else {
        return Vec::new();
    };
    let mut found = Vec::new();
    for expression in
        index.expressions_in(method.scope).iter().filter(|expression| changed_in_place(expression.node) == Some(own))
    {
        let mut part = expression.node;
        loop {
            part = match part {
                Expr::Attribute(it) if name_of(&it.value).is_some() => {
                    let name = as_seen_from_outside(method, it.attr.as_str());
                    // In `self.add(x)` it is another method.
                    let is_called = expression.node.as_call_expr().is_some_and(|call| std::ptr::eq(&*call.func, part));
                    if !is_called && !found.contains(&name) {
                        found.push(name);
                    }
                    break;
                }
                Expr::Attribute(it) => &it.value,
                Expr::Subscript(it) => &it.value,
                Expr::Call(it) => &it.func,
                _ => break,
            };
        }
    }
    found
}

/// Python puts the class's name before an attribute that starts with two underscores.
fn as_seen_from_outside(method: &Function, attribute: &str) -> String {
    let class = method.name.rsplit('.').nth(1).unwrap_or_default().trim_start_matches('_');
    if attribute.starts_with("__") && !attribute.ends_with("__") {
        format!("_{class}{attribute}")
    } else {
        attribute.to_owned()
    }
}

/// The public methods of the same class that change the object. One of them may be `method` itself.
pub fn earlier_methods<'i>(index: &'i Index, method: &Function) -> Vec<Function<'i>> {
    let class = |function: &Function| index.scopes[function.scope].parent;
    let is_plain = |it: &Function| index.scopes[it.scope].function.is_some_and(|def| def.decorator_list.is_empty());
    let mut found = index.functions();
    found.retain(|it| {
        class(it) == class(method) && it.needs_evidence() && is_plain(it) && !changed_attributes(index, it).is_empty()
    });
    found.truncate(MAX_EARLIER_METHODS);
    found
}

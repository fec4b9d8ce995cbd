//! A guess at the type of each expression, from literals, calls, annotations and the arguments of examples.

use std::collections::HashMap;

use ruff_python_ast::{Expr, Number, Operator, Stmt, UnaryOp};

use crate::index::{Index, generators};
use crate::module::{call_of, callee, name_of};
use crate::value::Value;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Type {
    Unknown,
    Bool,
    Int,
    Float,
    Text,
    /// A list, a tuple, a set or anything else that is looped over, with the type of its items.
    Many(Box<Type>),
    Dict,
}

impl Type {
    pub fn many(item: Self) -> Self {
        Self::Many(Box::new(item))
    }

    pub fn of_value(value: &Value) -> Self {
        match value {
            Value::Bool(_) => Self::Bool,
            Value::Int(_) => Self::Int,
            Value::Float(_) => Self::Float,
            Value::Str(_) => Self::Text,
            Value::Dict(_) => Self::Dict,
            other => {
                other.items().map_or(Self::Unknown, |items| Self::many(Self::common(items.iter().map(Self::of_value))))
            }
        }
    }

    pub fn of_annotation(text: &str) -> Self {
        let text = text.trim().trim_matches(['"', '\'']).trim_start_matches("typing.").trim_end_matches(" | None");
        let (outer, inner) =
            text.split_once('[').map_or((text, ""), |(outer, rest)| (outer, rest.strip_suffix(']').unwrap_or(rest)));
        match outer.to_lowercase().as_str() {
            "bool" => Self::Bool,
            "int" => Self::Int,
            "float" => Self::Float,
            "str" => Self::Text,
            "dict" | "mapping" => Self::Dict,
            _ if text.len() > 200 => Self::Unknown,
            "optional" => Self::of_annotation(inner),
            "list" | "tuple" | "set" | "sequence" | "iterable" => {
                Self::many(Self::of_annotation(inner.trim_end_matches(", ...")))
            }
            _ => Self::Unknown,
        }
    }

    /// What all of them are, ignoring those that are unknown.
    pub fn common(types: impl IntoIterator<Item = Self>) -> Self {
        let mut known = types.into_iter().filter(|it| *it != Self::Unknown);
        let first = known.next().unwrap_or(Self::Unknown);
        let merged = known.try_fold(first, |one, other| match (one, other) {
            (Self::Many(one), Self::Many(other)) => Some(Self::many(Self::common([*one, *other]))),
            (one, other) if one == other => Some(one),
            (one, other) => (one.is_number() && other.is_number()).then_some(Self::Float),
        });
        merged.unwrap_or(Self::Unknown)
    }

    pub fn is_number(&self) -> bool {
        matches!(self, Self::Int | Self::Float)
    }

    pub fn is_sized(&self) -> bool {
        matches!(self, Self::Text | Self::Many(_) | Self::Dict)
    }

    pub fn may_be_number(&self) -> bool {
        self.is_number() || *self == Self::Unknown
    }

    pub fn may_be_sized(&self) -> bool {
        self.is_sized() || *self == Self::Unknown
    }

    /// Whether a value of one type could stand where the other does.
    pub fn fits(&self, other: &Self) -> bool {
        let same_family = std::mem::discriminant(self) == std::mem::discriminant(other);
        same_family || [self, other].contains(&&Self::Unknown) || (self.is_number() && other.is_number())
    }

    pub fn item(&self) -> Self {
        match self {
            Self::Many(item) => (**item).clone(),
            Self::Text => Self::Text,
            _ => Self::Unknown,
        }
    }
}

/// The types of the variables that one scope can see.
pub struct Types<'a>(HashMap<&'a str, Type>);

impl<'a> Types<'a> {
    /// `arguments` gives the values that a function was seen to be called with.
    pub fn new(index: &Index<'a>, scope: usize, arguments: &dyn Fn(&str) -> Vec<Vec<Value>>) -> Self {
        let outer = index.visible_scopes(scope).nth(1);
        let mut types = outer.map_or_else(|| Self(HashMap::new()), |outer| Self::new(index, outer, arguments));
        let own = &index.scopes[scope];
        let calls = arguments(&own.name);
        let mut seen: Vec<(&str, Type)> = Vec::new();
        for (position, parameter) in own.function.iter().flat_map(|def| def.parameters.iter()).enumerate() {
            seen.extend(
                parameter
                    .annotation()
                    .map(|it| (parameter.name().as_str(), Type::of_annotation(index.module.slice(it)))),
            );
            seen.extend(
                calls
                    .iter()
                    .filter_map(|call| call.get(position))
                    .map(|it| (parameter.name().as_str(), Type::of_value(it))),
            );
        }
        let given = seen.len();
        // Later assignments use earlier ones, so go round until the usual chains have settled.
        for _ in 0..4 {
            let mut grouped: HashMap<&str, Vec<Type>> = HashMap::new();
            seen.iter().for_each(|(name, it)| grouped.entry(name).or_default().push(it.clone()));
            types.0.extend(grouped.into_iter().map(|(name, all)| (name, Type::common(all))));
            seen.truncate(given);
            for statement in index.statements_in(scope).iter().filter(|it| it.scope == scope) {
                match statement.node {
                    Stmt::Assign(it) => it.targets.iter().for_each(|target| types.assign(target, &it.value, &mut seen)),
                    Stmt::AnnAssign(it) => it.value.iter().for_each(|value| types.assign(&it.target, value, &mut seen)),
                    Stmt::For(it) => types.loop_over(&it.target, &it.iter, &mut seen),
                    _ => {}
                }
                for expression in index.expressions_of(statement) {
                    generators(expression.node).iter().for_each(|it| types.loop_over(&it.target, &it.iter, &mut seen));
                    if let (Some("append" | "add"), Expr::Call(call)) = (callee(expression.node), expression.node) {
                        let list = call.func.as_attribute_expr().and_then(|method| name_of(&method.value));
                        seen.extend(list.zip(call.arguments.args.first().map(|item| Type::many(types.of(item)))));
                    }
                }
            }
        }
        types
    }

    fn assign(&self, target: &'a Expr, value: &'a Expr, seen: &mut Vec<(&'a str, Type)>) {
        match (target, value) {
            (Expr::Tuple(targets), Expr::Tuple(values)) => {
                targets.elts.iter().zip(&values.elts).for_each(|(target, value)| self.assign(target, value, seen));
            }
            (Expr::Tuple(targets), _) => {
                seen.extend(targets.elts.iter().filter_map(name_of).map(|it| (it, self.of(value).item())))
            }
            _ => seen.extend(name_of(target).map(|name| (name, self.of(value)))),
        }
    }

    fn loop_over(&self, target: &'a Expr, source: &'a Expr, seen: &mut Vec<(&'a str, Type)>) {
        let parts = target.as_tuple_expr().map_or(&[][..], |tuple| &tuple.elts);
        match (parts, call_of(source, "enumerate"), call_of(source, "zip")) {
            ([count, item], Some([source, ..]), _) => {
                seen.extend(name_of(count).map(|name| (name, Type::Int)));
                self.loop_over(item, source, seen);
            }
            ([_, ..], _, Some(sources)) => {
                parts.iter().zip(sources).for_each(|(item, source)| self.loop_over(item, source, seen))
            }
            _ => seen.extend(name_of(target).map(|name| (name, self.of(source).item()))),
        }
    }

    pub fn of_name(&self, name: &str) -> Type {
        self.0.get(name).cloned().unwrap_or(Type::Unknown)
    }

    pub fn of(&self, expr: &Expr) -> Type {
        self.at_depth(expr, 0)
    }

    fn at_depth(&self, expr: &Expr, depth: usize) -> Type {
        let of = |inner: &Expr| if depth < 20 { self.at_depth(inner, depth + 1) } else { Type::Unknown };
        let many = |items: &[Expr]| Type::many(Type::common(items.iter().take(8).map(of)));
        match expr {
            Expr::Name(name) => self.of_name(&name.id),
            Expr::NumberLiteral(it) if matches!(it.value, Number::Int(_)) => Type::Int,
            Expr::NumberLiteral(_) => Type::Float,
            Expr::StringLiteral(_) | Expr::FString(_) => Type::Text,
            Expr::BooleanLiteral(_) | Expr::Compare(_) => Type::Bool,
            Expr::BoolOp(it) => Type::common(it.values.iter().map(of)),
            Expr::UnaryOp(it) if it.op == UnaryOp::Not => Type::Bool,
            Expr::UnaryOp(it) => of(&it.operand),
            Expr::If(it) => Type::common([of(&it.body), of(&it.orelse)]),
            Expr::List(it) => many(&it.elts),
            Expr::Tuple(it) => many(&it.elts),
            Expr::Set(it) => many(&it.elts),
            Expr::ListComp(it) => Type::many(of(&it.elt)),
            Expr::SetComp(it) => Type::many(of(&it.elt)),
            Expr::Generator(it) => Type::many(of(&it.elt)),
            Expr::Dict(_) | Expr::DictComp(_) => Type::Dict,
            Expr::Subscript(it) if it.slice.is_slice_expr() => of(&it.value),
            Expr::Subscript(it) => of(&it.value).item(),
            Expr::BinOp(it) => match (it.op, of(&it.left), of(&it.right)) {
                (Operator::Div, ..) => Type::Float,
                (Operator::Mult | Operator::Mod, sized, _) | (Operator::Mult, _, sized) if sized.is_sized() => sized,
                (_, left, right) => Type::common([left, right]),
            },
            Expr::Call(call) => {
                let first = call.arguments.args.first().map_or(Type::Unknown, of);
                let receiver = call.func.as_attribute_expr().map_or(Type::Unknown, |method| of(&method.value));
                match callee(expr).unwrap_or_default() {
                    "len" | "int" | "ord" | "count" | "index" | "find" | "floor" | "ceil" => Type::Int,
                    "float" | "sqrt" => Type::Float,
                    "str" | "input" | "chr" | "join" | "lower" | "upper" | "strip" | "replace" | "format" | "bin"
                    | "title" => Type::Text,
                    "bool" | "any" | "all" | "isinstance" | "startswith" | "endswith" => Type::Bool,
                    "range" => Type::many(Type::Int),
                    "split" | "splitlines" | "readlines" => Type::many(Type::Text),
                    "list" | "tuple" | "set" | "sorted" | "reversed" => Type::many(first.item()),
                    "enumerate" | "zip" | "map" | "filter" | "keys" | "values" | "items" => Type::many(Type::Unknown),
                    "dict" | "Counter" | "defaultdict" => Type::Dict,
                    "sum" | "min" | "max" if first.is_sized() => first.item(),
                    "abs" | "round" | "min" | "max" => first,
                    "pop" => receiver.item(),
                    "copy" => receiver,
                    _ => Type::Unknown,
                }
            }
            _ => Type::Unknown,
        }
    }
}

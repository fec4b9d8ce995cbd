//! Works out an expression from recorded values. It calls none of the program's functions, and changes nothing.

use std::borrow::Cow;

use ruff_python_ast::{BoolOp, Comprehension, Expr, ExprCall, InterpolatedStringElement, Operator, UnaryOp};
use ruff_text_size::{Ranged, TextRange};
use testpilot_python::{Index, Module, Value, name_of, parse_expression};

use super::functions::{call, call_method, walk};
use super::operations::{NoValue, Outcome, calculate, compare, item, items_of, set_of, slice, text_of, truth, whole};
use super::recording::Values;

const MAX_STEPS: usize = 3_000;
const MAX_DEPTH: usize = 60;

pub struct Evaluator<'a> {
    /// What the expression was parsed from.
    text: &'a str,
    index: &'a Index<'a>,
    values: &'a Values,
    /// The variables of the comprehensions that are being worked out.
    inner: Vec<(&'a str, Value)>,
    steps: usize,
    depth: usize,
    /// A part that is taken to have this value.
    pub replaced: Option<(TextRange, &'a Value)>,
    /// A part for which `seen` gets the variables each time that it is reached.
    pub watched: Option<TextRange>,
    pub seen: Vec<Values>,
}

/// The value of an expression that has no variables, or None if it raises. For comparing this module with Python.
pub fn evaluate_constant(text: &str) -> Option<Option<Value>> {
    let (module, values) = (Module::new(""), Values::new());
    match Evaluator::new(text, &Index::new(&module), &values).value(parse_expression(text)?.expr()) {
        Ok(value) => Some(Some(value)),
        Err(NoValue::Raises) => Some(None),
        Err(NoValue::Unknown) => None,
    }
}

impl<'a> Evaluator<'a> {
    pub fn new(text: &'a str, index: &'a Index<'a>, values: &'a Values) -> Self {
        Self {
            text,
            index,
            values,
            inner: Vec::new(),
            steps: 0,
            depth: 0,
            replaced: None,
            watched: None,
            seen: Vec::new(),
        }
    }

    /// A call of `print` gives the text that it prints.
    pub fn operand(&mut self, expr: &'a Expr) -> Outcome {
        let Some(print) = expr.as_call_expr().filter(|it| self.builtin(&it.func) == Some("print")) else {
            return self.value(expr);
        };
        let parts = self.all(&print.arguments.args)?.iter().map(text_of).collect::<Outcome<Vec<_>>>()?;
        let (mut separator, mut end) = (" ".to_owned(), "\n".to_owned());
        for keyword in &print.arguments.keywords {
            match (keyword.arg.as_deref(), self.value(&keyword.value)?) {
                (Some("sep"), Value::Str(text)) => separator = text,
                (Some("end"), Value::Str(text)) => end = text,
                _ => return Err(NoValue::Unknown),
            }
        }
        Ok(Value::Str(parts.join(&separator) + &end))
    }

    pub fn value(&mut self, expr: &'a Expr) -> Outcome {
        self.borrowed(expr).map(Cow::into_owned)
    }

    fn borrowed(&mut self, expr: &'a Expr) -> Outcome<Cow<'a, Value>> {
        self.steps += 1;
        if self.steps > MAX_STEPS || self.depth > MAX_DEPTH {
            return Err(NoValue::Unknown);
        }
        if self.watched == Some(expr.range()) {
            let inner = self.inner.iter().map(|(name, value)| ((*name).to_owned(), value.clone()));
            self.seen.push(self.values.clone().into_iter().chain(inner).collect());
        }
        match (self.replaced, expr) {
            (Some((range, value)), _) if range == expr.range() => Ok(Cow::Borrowed(value)),
            (_, Expr::Name(_) | Expr::Attribute(_)) => {
                let name = &self.text[expr.range()];
                let inner =
                    self.inner.iter().rfind(|(known, _)| *known == name).map(|(_, value)| Cow::Owned(value.clone()));
                inner.or(self.values.get(name).map(Cow::Borrowed)).ok_or(NoValue::Unknown)
            }
            _ => {
                self.depth += 1;
                let value = self.work_out(expr);
                self.depth -= 1;
                value.map(Cow::Owned)
            }
        }
    }

    fn work_out(&mut self, expr: &'a Expr) -> Outcome {
        match expr {
            Expr::List(list) => self.all(&list.elts).map(Value::List),
            Expr::Tuple(tuple) => self.all(&tuple.elts).map(Value::Tuple),
            Expr::Set(set) => set_of(self.all(&set.elts)?),
            Expr::BinOp(it) => calculate(it.op, &*self.borrowed(&it.left)?, &*self.borrowed(&it.right)?),
            Expr::UnaryOp(it) => match (it.op, self.value(&it.operand)?) {
                (UnaryOp::Not, value) => Ok(Value::Bool(!truth(&value)?)),
                (UnaryOp::USub, Value::Float(real)) => Ok(Value::Float(-real)),
                (UnaryOp::USub, value) => calculate(Operator::Sub, &Value::Int(0), &value),
                _ => Err(NoValue::Unknown),
            },
            Expr::BoolOp(chain) => {
                let mut value = Value::None;
                for part in &chain.values {
                    value = self.value(part)?;
                    if truth(&value)? == (chain.op == BoolOp::Or) {
                        break;
                    }
                }
                Ok(value)
            }
            Expr::Compare(chain) => {
                let mut left = self.borrowed(&chain.left)?;
                for (sign, right) in chain.ops.iter().zip(&chain.comparators) {
                    let right = self.borrowed(right)?;
                    if !compare(*sign, &left, &right)? {
                        return Ok(Value::Bool(false));
                    }
                    left = right;
                }
                Ok(Value::Bool(true))
            }
            Expr::If(choice) => {
                let is_met = truth(&*self.borrowed(&choice.test)?)?;
                self.value(if is_met { &choice.body } else { &choice.orelse })
            }
            Expr::Subscript(it) => {
                let all = self.borrowed(&it.value)?;
                let Expr::Slice(bounds) = &*it.slice else { return item(&all, &*self.borrowed(&it.slice)?) };
                let mut numbers = [None; 3];
                for (number, bound) in numbers.iter_mut().zip([&bounds.lower, &bounds.upper, &bounds.step]) {
                    if let Some(bound) = bound {
                        *number = Some(whole(&self.value(bound)?).ok_or(NoValue::Unknown)?);
                    }
                }
                slice(&all, numbers)
            }
            Expr::ListComp(it) => self.comprehension(&it.elt, &it.generators, None).map(Value::List),
            Expr::FString(it) => self.formatted(it),
            Expr::Call(it) => self.call(it),
            other => Value::of(other, self.text).ok_or(NoValue::Unknown),
        }
    }

    fn all(&mut self, parts: &'a [Expr]) -> Outcome<Vec<Value>> {
        let mut values = Vec::new();
        for part in parts {
            match part {
                Expr::Starred(starred) => values.extend(self.items(&starred.value)?),
                other => values.push(self.value(other)?),
            }
        }
        Ok(values)
    }

    /// The name, unless the program has a use of its own for it.
    fn builtin(&self, function: &'a Expr) -> Option<&'a str> {
        name_of(function).filter(|name| !self.index.scopes.iter().any(|scope| scope.bound.contains(name)))
    }

    fn call(&mut self, it: &'a ExprCall) -> Outcome {
        if !it.arguments.keywords.is_empty() {
            return Err(NoValue::Unknown);
        }
        match (&*it.func, self.builtin(&it.func), &*it.arguments.args) {
            (_, Some(name @ ("any" | "all")), [all]) => {
                let items = match all {
                    Expr::Generator(each) => self.comprehension(&each.elt, &each.generators, Some(name == "any"))?,
                    other => self.items(other)?,
                };
                let truths = items.iter().map(truth).collect::<Outcome<Vec<_>>>()?;
                Ok(Value::Bool(truths.contains(&(name == "any")) == (name == "any")))
            }
            (_, Some(name @ ("sum" | "min" | "max" | "list" | "tuple" | "set" | "sorted")), [all])
                if self.is_lazy(all) =>
            {
                call(name, &[Value::List(self.items(all)?)])
            }
            (Expr::Attribute(method), _, arguments)
                if !method.value.is_name_expr() || self.borrowed(&method.value).is_ok() =>
            {
                let owner = self.borrowed(&method.value)?;
                let arguments = match arguments {
                    [all @ Expr::Generator(_)] if method.attr.as_str() == "join" => vec![Value::List(self.items(all)?)],
                    _ => self.all(arguments)?,
                };
                call_method(&owner, &method.attr, &arguments)
            }
            (_, Some(name), arguments) => call(name, &self.all(arguments)?),
            (Expr::Name(_), None, arguments) => self.all(arguments).and(Err(NoValue::Unknown)),
            _ => Err(NoValue::Unknown),
        }
    }

    fn is_lazy(&self, expr: &'a Expr) -> bool {
        let called =
            expr.as_call_expr().filter(|it| it.arguments.keywords.is_empty()).and_then(|it| self.builtin(&it.func));
        expr.is_generator_expr() || matches!(called, Some("range" | "enumerate" | "zip" | "reversed"))
    }

    pub fn items(&mut self, expr: &'a Expr) -> Outcome<Vec<Value>> {
        match expr {
            Expr::Generator(it) => self.comprehension(&it.elt, &it.generators, None),
            Expr::Call(it) if self.is_lazy(expr) => walk(&self.text[it.func.range()], &self.all(&it.arguments.args)?),
            other => items_of(&*self.borrowed(other)?),
        }
    }

    /// It ends at the first item whose truth is `until`.
    fn comprehension(
        &mut self,
        each: &'a Expr,
        generators: &'a [Comprehension],
        until: Option<bool>,
    ) -> Outcome<Vec<Value>> {
        let [generator] = generators else { return Err(NoValue::Unknown) };
        let (outer, mut made) = (self.inner.len(), Vec::new());
        'items: for item in self.items(&generator.iter)? {
            self.inner.truncate(outer);
            self.bind(&generator.target, item)?;
            for filter in &generator.ifs {
                if !truth(&*self.borrowed(filter)?)? {
                    continue 'items;
                }
            }
            let value = self.value(each)?;
            let is_last = until.is_some() && Some(truth(&value)?) == until;
            made.push(value);
            if is_last {
                break;
            }
        }
        self.inner.truncate(outer);
        Ok(made)
    }

    fn bind(&mut self, target: &'a Expr, value: Value) -> Outcome<()> {
        match (target, value) {
            (Expr::Name(name), value) => self.inner.push((name.id.as_str(), value)),
            (Expr::Tuple(names), Value::Tuple(items) | Value::List(items)) if names.elts.len() == items.len() => {
                for (name, item) in names.elts.iter().zip(items) {
                    self.bind(name, item)?;
                }
            }
            _ => return Err(NoValue::Unknown),
        }
        Ok(())
    }

    fn formatted(&mut self, text: &'a ruff_python_ast::ExprFString) -> Outcome {
        if text.value.is_implicit_concatenated() {
            return Err(NoValue::Unknown);
        }
        let mut result = String::new();
        for element in text.value.elements() {
            let field = match element {
                InterpolatedStringElement::Literal(literal) => {
                    result += &literal.value;
                    continue;
                }
                InterpolatedStringElement::Interpolation(field) => field,
            };
            let value = self.value(&field.expression)?;
            let format = &self.text[TextRange::new(field.expression.end(), field.end())];
            let places = format.strip_prefix(":.").and_then(|it| it.strip_suffix("f}")?.parse::<u8>().ok());
            result += &match (places, value.number()) {
                (Some(places), Some(number)) => format!("{number:.0$}", usize::from(places)),
                _ if format == "}" => text_of(&value)?,
                _ => return Err(NoValue::Unknown),
            };
        }
        Ok(Value::Str(result))
    }
}

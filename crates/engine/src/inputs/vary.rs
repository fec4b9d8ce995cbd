//! Small random changes to a value, drawn towards the constants in the code.

use fastrand::Rng;
use lazy_regex::regex;
use ruff_python_ast::Expr;

use testpilot_python::{Index, Value, is_docstring};

const MAX_CONSTANTS: usize = 40;
const MAX_CONSTANT_CHARS: usize = 40;
/// A loop that counts up to more would use up an invented input's fuel.
const MAX_GROWN_NUMBER: i64 = 100_000;
const LETTERS: [&str; 5] = ["abcdeiouxyz", "ABCEUZ", "0123456789", "   ", ".,-_!?/()"];

#[derive(Default)]
pub struct Constants {
    numbers: Vec<Value>,
    texts: Vec<String>,
    /// The code looks at the types of its values, so these are worth varying too.
    tests_types: bool,
}

impl Constants {
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.texts.iter().map(String::as_str)
    }

    pub fn numbers(&self) -> impl Iterator<Item = f64> {
        self.numbers.iter().filter_map(Value::number)
    }

    /// Those of a scope first, then those of the rest of the file.
    pub fn near(index: &Index, scope: usize) -> Self {
        let mut found = Self::default();
        let own = index.expressions_in(scope);
        found.tests_types = own.iter().any(|it| {
            matches!(testpilot_python::callee(it.node), Some("isinstance" | "type"))
                || it.node.is_none_literal_expr() && it.parent.is_some_and(Expr::is_compare_expr)
        });
        for expression in own.iter().chain(index.expressions.iter().take(2_000)) {
            let is_message = expression
                .parent
                .and_then(testpilot_python::callee)
                .is_some_and(|name| ["print", "input"].contains(&name) || name.ends_with("Error"));
            if is_message
                || !expression.node.is_literal_expr()
                || is_docstring(index.statements[expression.statement].node)
            {
                continue;
            }
            match Value::of(expression.node, &index.module.text) {
                Some(Value::Str(text)) if text.len() <= MAX_CONSTANT_CHARS && !found.texts.contains(&text) => {
                    found.texts.push(text)
                }
                Some(number) if number.number().is_some() && !found.numbers.contains(&number) => {
                    found.numbers.push(number)
                }
                _ => {}
            }
        }
        found.numbers.truncate(MAX_CONSTANTS);
        found.texts.truncate(MAX_CONSTANTS);
        found
    }
}

pub struct Varier<'a> {
    pub constants: &'a Constants,
    /// The whole input. Values that equal one another are where comparisons part.
    pub input: &'a [Value],
    pub random: &'a mut Rng,
}

impl Varier<'_> {
    pub fn vary(&mut self, value: &Value) -> Value {
        if self.constants.tests_types && self.one_in(8) {
            return self.anything();
        }
        let same_type = |other: &&Value| std::mem::discriminant(*other) == std::mem::discriminant(value);
        let around = self.input.iter().flat_map(|it| it.items().unwrap_or_default().iter().chain([it]));
        let alike: Vec<_> = around.filter(same_type).filter(|it| *it != value).collect();
        if let Some(other) = self.random.choice(alike).filter(|_| self.one_in(7)) {
            return other.clone();
        }
        match value {
            Value::Bool(flag) => Value::Bool(!flag),
            Value::Int(whole) => Value::Int(self.whole(*whole)),
            Value::Float(real) => Value::Float(self.real(*real)),
            Value::Str(text) => Value::Str(self.text(text)),
            Value::List(items) => Value::List(self.items(items)),
            Value::Tuple(items) if self.one_in(3) => Value::Tuple(self.items(items)),
            Value::Tuple(items) => Value::Tuple(self.one_of(items)),
            Value::Set(items) => Value::Set(distinct(self.items(items), |it| it)),
            Value::Dict(pairs) => Value::Dict(self.pairs(pairs)),
            Value::None | Value::Other(_) => self.anything(),
        }
    }

    /// The same values, but for one.
    pub fn one_of(&mut self, values: &[Value]) -> Vec<Value> {
        let mut values = values.to_vec();
        if let Some(at) = self.random.choice(0..values.len()) {
            values[at] = self.vary(&values[at]);
        }
        values
    }

    pub fn items(&mut self, items: &[Value]) -> Vec<Value> {
        let (mut items, Some(at)) = (items.to_vec(), self.random.choice(0..items.len())) else {
            return vec![self.anything()];
        };
        match self.random.u8(..14) {
            0 => drop(items.remove(at)),
            1 => items.truncate(at),
            2 => items.insert(at, items[at].clone()),
            3..=5 => {
                let (new, place) = (self.vary(&items[at]), self.random.usize(..=items.len()));
                items.insert(place, new);
            }
            6 => items.sort_by(|one, other| one.number().unwrap_or(0.0).total_cmp(&other.number().unwrap_or(0.0))),
            7 => items.reverse(),
            8 => items.extend(items.clone().into_iter().rev()),
            9 => items = items.iter().map(|it| self.vary(it)).collect(),
            _ => items[at] = self.vary(&items[at]),
        }
        items
    }

    fn pairs(&mut self, pairs: &[(Value, Value)]) -> Vec<(Value, Value)> {
        let (mut pairs, Some(at)) = (pairs.to_vec(), self.random.choice(0..pairs.len())) else {
            return vec![(Value::Str(self.text("a")), Value::Int(1))];
        };
        match self.random.u8(..5) {
            0 => drop(pairs.remove(at)),
            1 => pairs[at].0 = self.vary(&pairs[at].0),
            2 => pairs.push((self.vary(&pairs[at].0), pairs[at].1.clone())),
            _ => pairs[at].1 = self.vary(&pairs[at].1),
        }
        distinct(pairs, |pair| &pair.0)
    }

    fn anything(&mut self) -> Value {
        match self.random.u8(..if self.constants.tests_types { 8 } else { 4 }) {
            0..=2 => Value::Int(self.whole(2)),
            3 => Value::Str(self.text("a")),
            4 => Value::Float(1.5),
            5 => Value::None,
            6 => Value::Bool(true),
            _ => Value::List(vec![Value::Int(1)]),
        }
    }

    fn whole(&mut self, old: i64) -> i64 {
        let constant = self.constant().map(|it| it as i64);
        let lengths: Vec<_> = self.input.iter().filter_map(Value::length).collect();
        let grown = |new: i64| if new.unsigned_abs() <= MAX_GROWN_NUMBER as u64 { new } else { old / 2 };
        match (self.random.u8(..14), constant) {
            (0..=2, Some(constant)) => constant.saturating_add(self.random.i64(-1..=1)),
            (3, Some(constant)) => grown(constant.saturating_mul(self.random.i64(-1..=12))),
            (4, Some(constant)) => grown(old.saturating_mul(constant)),
            (5, _) => old.saturating_neg(),
            (6, _) => self.random.i64(-3..=3),
            (7, _) => self.random.i64(0..=200),
            (8, _) => grown(old.saturating_mul(self.random.i64(2..=10))),
            (9, _) => self.random.choice(lengths).map_or(old / 2, |length| length as i64 - self.random.i64(0..=1)),
            (10, _) => self.random.i64(0..=15),
            _ => old.saturating_add(self.random.i64(-3..=3)),
        }
        .max(-i64::MAX)
    }

    fn real(&mut self, old: f64) -> f64 {
        let new = match (self.random.u8(..6), self.constant()) {
            (0 | 1, Some(constant)) => constant + f64::from(self.random.i8(-1..=1)) / 10.0,
            (2, _) => -old,
            (3, _) => self.whole(old as i64) as f64,
            _ => old + f64::from(self.random.i8(-20..=20)) / 10.0,
        };
        // Adding zero turns -0.0 into 0.0.
        Some((new * 100.0).round() / 100.0 + 0.0).filter(|it| it.is_finite()).unwrap_or(old)
    }

    fn text(&mut self, old: &str) -> String {
        let mut letters: Vec<char> = old.chars().collect();
        let (at, word) = (self.random.usize(..=letters.len()), self.word(old));
        let end = (at + 1).min(letters.len());
        match self.random.u8(..18) {
            0 | 1 => return word,
            2 => return word + old,
            3 => return format!("{old}{word}"),
            4 => return if self.random.bool() { old.to_uppercase() } else { old.to_lowercase() },
            5 => return (0..self.random.usize(1..=6)).map(|_| self.word(old)).collect(),
            6..=8 if old.contains(|it: char| it.is_ascii_digit()) => return self.with_another_number(old),
            6 => return self.whole(5).to_string(),
            7 => {
                let numbers: Vec<_> =
                    (0..self.random.usize(2..=3)).map(|_| self.whole(5).unsigned_abs().to_string()).collect();
                return numbers.join(&word);
            }
            9 => letters.extend(old.chars().rev()),
            10 => letters.truncate(at),
            11 => drop(letters.drain(..at)),
            12 => drop(letters.drain(at..end)),
            13 | 14 => drop(letters.splice(at..end, word.chars())),
            _ => drop(letters.splice(at..at, word.chars())),
        }
        letters.into_iter().collect()
    }

    fn with_another_number(&mut self, text: &str) -> String {
        let numbers: Vec<_> = regex!("[0-9]+").find_iter(text).collect();
        let Some(old) = self.random.choice(numbers) else { return text.to_owned() };
        let new = self.whole(old.as_str().parse().unwrap_or(1));
        let new = if self.one_in(4) { new } else { new.abs() };
        format!("{}{new}{}", &text[..old.start()], &text[old.end()..])
    }

    /// A constant, one of its letters, one of the text's own, or any letter.
    fn word(&mut self, text: &str) -> String {
        let constant = self.random.choice(&self.constants.texts).map_or("", String::as_str);
        let from = match self.random.u8(..8) {
            0..=2 if !constant.is_empty() => return constant.to_owned(),
            3 if !constant.is_empty() => constant,
            4 if !text.is_empty() => text,
            5 if let Some(number) = self.random.choice(&self.constants.numbers) => return number.to_string(),
            _ => LETTERS[self.random.usize(..LETTERS.len())],
        };
        self.random.choice(from.chars().collect::<Vec<_>>()).into_iter().collect()
    }

    fn constant(&mut self) -> Option<f64> {
        self.random.choice(&self.constants.numbers)?.number()
    }

    fn one_in(&mut self, chances: u8) -> bool {
        self.random.u8(..chances) == 0
    }
}

/// Only what Python can hash, and each once.
fn distinct<T>(items: Vec<T>, key: impl Fn(&T) -> &Value) -> Vec<T> {
    let mut kept: Vec<T> = Vec::new();
    for item in items {
        let is_hashable = !matches!(key(&item), Value::List(_) | Value::Set(_) | Value::Dict(_));
        if is_hashable && kept.iter().all(|other| !key(other).equals(key(&item))) {
            kept.push(item);
        }
    }
    kept
}

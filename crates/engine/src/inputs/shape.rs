//! What some example values have in common, and more values like them.

use fastrand::Rng;

use testpilot_python::Value;

const MAX_LENGTH: usize = 9;
/// Each level multiplies the work, so a collection that is nested more deeply stays as it is.
const MAX_VARIED_DEPTH: usize = 2;

pub struct Shape {
    examples: Vec<Value>,
    /// The shape of all their items, or of a dictionary's values.
    items: Option<Box<Shape>>,
    /// For tuples that are records, the shape of each field.
    fields: Vec<Shape>,
}

impl Shape {
    pub fn of(examples: &[&Value]) -> Self {
        let values = examples.iter().flat_map(|it| {
            if let Value::Dict(pairs) = it { pairs.iter().map(|pair| &pair.1).collect() } else { vec![] }
        });
        let items: Vec<_> = examples.iter().filter_map(|it| it.items()).flatten().chain(values).collect();
        let width = examples.first().and_then(|it| it.length()).unwrap_or(0);
        let is_record =
            examples.iter().all(|it| matches!(it, Value::Tuple(fields) if fields.len() == width)) && width <= 4;
        let field = |at: usize| Self::of(&examples.iter().filter_map(|it| it.items()?.get(at)).collect::<Vec<_>>());
        Self {
            examples: examples.iter().map(|it| (*it).clone()).collect(),
            items: (!items.is_empty()).then(|| Box::new(Self::of(&items))),
            fields: if is_record { (0..width).map(field).collect() } else { Vec::new() },
        }
    }

    fn bounds(&self) -> (f64, f64) {
        let numbers = || self.examples.iter().filter_map(Value::number);
        let (least, most) = (numbers().fold(f64::MAX, f64::min), numbers().fold(f64::MIN, f64::max));
        let low = if least < 0.0 {
            least - 1.0
        } else if least < 1.0 {
            least.min(0.0)
        } else {
            (least / 2.0).ceil().max(least.min(2.0))
        };
        (low, if most < 0.0 { -1.0 } else { most + (most / 4.0).clamp(2.0, 10.0) })
    }

    pub fn allows_number(&self, value: &Value) -> bool {
        let (low, high) = self.bounds();
        let same_type = self.examples.iter().any(|it| std::mem::discriminant(it) == std::mem::discriminant(value));
        same_type && value.number().is_some_and(|number| (low..=high).contains(&number))
    }

    pub fn sample(&self, random: &mut Rng) -> Value {
        let example = &self.examples[random.usize(..self.examples.len())];
        let (low, high) = self.bounds();
        match example {
            Value::Int(near) => Value::Int(if random.bool() {
                near.saturating_add(random.i64(-2..=2)).clamp(low as i64, high as i64)
            } else {
                random.i64(low as i64..=high as i64)
            }),
            Value::Float(_) => {
                let number = ((low + random.f64() * (high - low)) * 10.0).round() / 10.0;
                Value::Float(if number == 0.0 || !number.is_finite() { 0.1 } else { number })
            }
            Value::Bool(_) => Value::Bool(random.bool()),
            Value::Str(text) => Value::Str(self.text_like(text, random)),
            Value::Tuple(_) if !self.fields.is_empty() => {
                Value::Tuple(self.fields.iter().map(|it| it.sample(random)).collect())
            }
            Value::List(items) => Value::List(self.items_like(items, random)),
            Value::Tuple(items) => Value::Tuple(self.items_like(items, random)),
            Value::Set(items) => Value::Set(self.items_like(items, random)),
            Value::Dict(pairs) => {
                let vary = |(key, old): &(Value, Value)| {
                    let new = self.items.as_ref().map(|shape| shape.sample(random));
                    (
                        key.clone(),
                        new.filter(|new| std::mem::discriminant(new) == std::mem::discriminant(old))
                            .unwrap_or(old.clone()),
                    )
                };
                Value::Dict(pairs.iter().map(vary).collect())
            }
            Value::None | Value::Other(_) => example.clone(),
        }
    }

    fn length(&self, random: &mut Rng) -> usize {
        let lengths = || self.examples.iter().filter_map(Value::length);
        let (least, most) = (lengths().min().unwrap_or(0), lengths().max().unwrap_or(0));
        if least == most && self.examples.len() > 2 {
            return least;
        }
        let least = if least > 2 { (least - 1).min(3) } else { least };
        random.usize(least..=(most + 1).min(MAX_LENGTH))
    }

    fn depth(&self) -> usize {
        self.items.as_ref().map_or(0, |items| 1 + items.depth())
    }

    fn items_like(&self, example: &[Value], random: &mut Rng) -> Vec<Value> {
        if self.depth() > MAX_VARIED_DEPTH {
            return example.to_vec();
        }
        let Some(shape) = &self.items else { return Vec::new() };
        let lists: Vec<_> = self.examples.iter().filter_map(Value::items).collect();
        let repeats = lists.iter().any(|items| items.iter().enumerate().any(|(at, item)| items[..at].contains(item)));
        let is_grid = matches!(example.first(), Some(Value::List(_)))
            && example.iter().all(|row| row.length() == example[0].length());
        let (mut items, length) = (Vec::new(), if is_grid { example.len() } else { self.length(random) });
        for _ in 0..length * 20 {
            let again = random.choice(&items).filter(|_| repeats && random.u8(..4) == 0).cloned();
            let item = again.unwrap_or_else(|| shape.sample(random));
            if items.len() < length
                && (repeats || !items.contains(&item))
                && (!is_grid || item.length() == example[0].length())
            {
                items.push(item);
            }
        }
        if items.len() < length {
            return example.to_vec();
        }
        let order = |one: &Value, other: &Value| match (one, other) {
            (Value::Str(one), Value::Str(other)) => Some(one.cmp(other)),
            _ => Some(one.number()?.total_cmp(&other.number()?)),
        };
        let ascending = |items: &&[Value]| {
            items.windows(2).all(|pair| order(&pair[0], &pair[1]).is_some_and(std::cmp::Ordering::is_le))
        };
        let comparable = items.iter().all(|item| order(item, &items[0]).is_some());
        if comparable
            && lists.iter().all(ascending)
            && lists.iter().map(|it| it.len().saturating_sub(1)).sum::<usize>() >= 3
        {
            items.sort_by(|one, other| order(one, other).unwrap_or(std::cmp::Ordering::Equal));
        }
        items
    }

    /// Letters and digits are exchanged for their own kind, so that a date stays a date.
    fn text_like(&self, example: &str, random: &mut Rng) -> String {
        let texts = || self.examples.iter().filter_map(|it| if let Value::Str(text) = it { Some(text) } else { None });
        let alphabet: Vec<char> = texts().flat_map(|text| text.chars()).collect();
        let class =
            |letter: char| if letter.is_alphanumeric() { if letter.is_numeric() { '0' } else { 'a' } } else { letter };
        let one_class = alphabet.iter().all(|it| it.is_alphabetic())
            || alphabet.iter().all(|it| !it.is_alphanumeric() && *it != ' ');
        match random.u8(..5) {
            0 => example.to_owned(),
            1 | 2 if one_class => (0..self.length(random)).filter_map(|_| random.choice(&alphabet)).collect(),
            _ => {
                let vary = |old: char| {
                    random
                        .choice(&alphabet)
                        .copied()
                        .filter(|new| class(*new) == class(old) && *new != '0')
                        .unwrap_or(old)
                };
                example.chars().map(vary).collect()
            }
        }
    }
}

#[test]
fn a_tree_of_lists_is_taken_as_it_is() {
    let tree = Value::parse("['a', ['b', [1, ['c', [2, ['d', [3, ['e', 4]]]]]]], ['f', 5]]").unwrap();
    assert_eq!(Shape::of(&[&tree]).sample(&mut Rng::with_seed(1)), tree);
}

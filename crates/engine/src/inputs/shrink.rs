//! Smaller versions of an input, to find the smallest that still shows some behaviour.

use super::target::Input;
use testpilot_python::Value;

/// Shorter to write first, then nearer to zero.
pub fn size(input: &[Value]) -> (usize, u64) {
    fn magnitude(value: &Value) -> u64 {
        match value {
            Value::Str(text) => text.chars().map(|it| u64::from(it != 'a')).sum(),
            _ => value.items().map_or(value.number().map_or(0, |it| it.abs().min(1e12) as u64), |it| size(it).1),
        }
    }
    (input.iter().map(|it| it.to_string().len()).sum(), input.iter().map(magnitude).sum())
}

/// Each is smaller than `input` in one place. The smallest come first.
pub fn smaller(input: &[Value], may_drop_values: bool) -> Vec<Input> {
    let mut found = if may_drop_values { with_less(input) } else { with_one_smaller(input) };
    let limit = size(input);
    found.retain(|it| size(it) < limit);
    found.sort_by_cached_key(|it| size(it));
    found.dedup();
    found
}

fn smaller_values(value: &Value) -> Vec<Value> {
    match value {
        Value::Int(it) => {
            // Ever shorter steps towards zero find a threshold as a binary search would.
            let steps = (1..16).map(|halvings| it - it / (1 << halvings)).chain([it - it.signum()]);
            [0, 1, 2, -1, it / 10, it.saturating_abs()].into_iter().chain(steps).map(Value::Int).collect()
        }
        Value::Float(it) => {
            [0.0, 1.0, 0.5, it.trunc(), (it / 2.0).trunc(), it.abs()].map(|it| Value::Float(it + 0.0)).into()
        }
        Value::Str(text) => parts_of(&text.chars().collect::<Vec<_>>())
            .into_iter()
            .map(|it| Value::Str(it.into_iter().collect()))
            .collect(),
        Value::List(items) => with_less(items).into_iter().map(Value::List).collect(),
        Value::Tuple(items) => with_one_smaller(items).into_iter().map(Value::Tuple).collect(),
        Value::Set(items) => parts_of(items).into_iter().map(Value::Set).collect(),
        Value::Dict(pairs) => parts_of(pairs).into_iter().map(Value::Dict).collect(),
        Value::None | Value::Bool(_) | Value::Other(_) => Vec::new(),
    }
}

fn with_less(items: &[Value]) -> Vec<Vec<Value>> {
    [parts_of(items), with_one_smaller(items)].concat()
}

fn with_one_smaller(items: &[Value]) -> Vec<Vec<Value>> {
    let with = |at: usize| move |new: Value| [&items[..at], &[new], &items[at + 1..]].concat();
    (0..items.len()).flat_map(|at| smaller_values(&items[at]).into_iter().map(with(at))).collect()
}

/// Nothing, each half, and all but one or two neighbours.
fn parts_of<T: Clone>(items: &[T]) -> Vec<Vec<T>> {
    let (first, second) = items.split_at(items.len() / 2);
    let without = |count: usize| (count..=items.len()).map(move |end| [&items[..end - count], &items[end..]].concat());
    [Vec::new(), first.to_vec(), second.to_vec()].into_iter().chain(without(2)).chain(without(1)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn smallest(start: &str, shows: impl Fn(&Value) -> bool) -> String {
        let mut input = vec![Value::parse(start).unwrap()];
        while let Some(next) = smaller(&input, false).into_iter().find(|it| shows(&it[0])) {
            input = next;
        }
        input[0].to_string()
    }

    #[test]
    fn it_ends_at_the_smallest_that_shows_the_behaviour() {
        assert_eq!(smallest("977", |it| it.number().unwrap() > 90.0), "91");
        assert_eq!(
            smallest("[4, 17, -30, 8]", |it| it.items().unwrap().iter().any(|it| it.number() < Some(0.0))),
            "[-1]"
        );
        assert_eq!(smallest("'hello, world'", |it| it.to_string().contains(',')), "','");
    }
}

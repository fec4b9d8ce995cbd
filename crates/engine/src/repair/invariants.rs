//! What all the examples' results have in common, such as being in order. A repair that passes the examples and then
//! breaks such an invariant on a similar input passed them by luck.

use std::cmp::Ordering;
use std::mem::{Discriminant, discriminant};

use testpilot_python::Value;

/// In bits: how unlikely it has to be that every example keeps an invariant by chance.
const CONVINCING: usize = 10;

/// None if the result breaks the invariant, and otherwise how much it shows.
type Rule = fn(given: &Value, result: &[Value]) -> Option<usize>;

const RULES: [Rule; 8] = [
    only_given_items,
    every_given_item,
    keeps_their_order,
    no_repeats,
    as_long_as_given,
    as_long_as_asked,
    |given, result| in_order(given, result, Ordering::Less),
    |given, result| in_order(given, result, Ordering::Greater),
];

#[derive(Clone, Default)]
pub struct Invariants {
    /// Each with the position of the argument that it is about.
    rules: Vec<(Rule, usize)>,
    types: Vec<Discriminant<Value>>,
}

impl Invariants {
    /// From distinct examples: the arguments, and the result.
    pub fn of(examples: &[(Vec<Value>, Value)]) -> Self {
        let arity = examples.iter().map(|(arguments, _)| arguments.len()).min().unwrap_or(0);
        let is_kept = |(rule, at): &(Rule, usize)| {
            let shown = examples.iter().map(|(arguments, result)| rule(&arguments[*at], sequence(result)?));
            examples.len() > 2 && shown.sum::<Option<usize>>() >= Some(CONVINCING)
        };
        let all = RULES.into_iter().flat_map(|rule| (0..arity).map(move |at| (rule, at)));
        Self { rules: all.filter(is_kept).collect(), types: examples.iter().map(|it| discriminant(&it.1)).collect() }
    }

    pub fn are_broken_by(&self, arguments: &[Value], result: &Value) -> bool {
        let breaks = |(rule, at): &(Rule, usize)| {
            arguments.get(*at).zip(sequence(result)).is_some_and(|(given, result)| rule(given, result).is_none())
        };
        self.rules.iter().any(breaks)
    }

    /// `==` lets 1 pass for 1.0, and for True.
    pub fn is_of_a_new_type(&self, result: &Value) -> bool {
        !self.types.is_empty() && !self.types.contains(&discriminant(result))
    }
}

fn sequence(value: &Value) -> Option<&[Value]> {
    value.items().filter(|_| !matches!(value, Value::Set(_)))
}

fn has_repeats(items: &[Value]) -> bool {
    items.iter().enumerate().any(|(at, item)| items[..at].contains(item))
}

fn only_given_items(given: &Value, result: &[Value]) -> Option<usize> {
    let given = given.items()?;
    result.iter().all(|item| given.contains(item)).then_some(result.len().min(3))
}

fn every_given_item(given: &Value, result: &[Value]) -> Option<usize> {
    let given = given.items()?;
    given.iter().all(|item| result.contains(item)).then_some(given.len().min(3))
}

fn keeps_their_order(given: &Value, result: &[Value]) -> Option<usize> {
    let mut rest = sequence(given)?.iter();
    let shows = if is_sorted(sequence(given)?, Ordering::Less) { 0 } else { result.len().saturating_sub(1) };
    result.iter().all(|item| rest.any(|it| it == item)).then_some(shows)
}

fn no_repeats(given: &Value, result: &[Value]) -> Option<usize> {
    (!has_repeats(result)).then_some(if has_repeats(given.items()?) { 3 } else { 0 })
}

fn as_long_as_given(given: &Value, result: &[Value]) -> Option<usize> {
    (given.length()? == result.len()).then_some(result.len().min(3))
}

fn as_long_as_asked(given: &Value, result: &[Value]) -> Option<usize> {
    (*given == Value::Int(result.len() as i64)).then_some(3)
}

fn in_order(given: &Value, result: &[Value], way: Ordering) -> Option<usize> {
    let shows = if is_sorted(given.items()?, way) { 0 } else { result.len().saturating_sub(1) };
    is_sorted(result, way).then_some(shows)
}

fn is_sorted(items: &[Value], way: Ordering) -> bool {
    let numbers = items.windows(2).map(|pair| pair[0].number()?.partial_cmp(&pair[1].number()?));
    numbers.into_iter().all(|order| order.is_some_and(|order| order != way.reverse()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn example(given: &str, result: &str) -> (Vec<Value>, Value) {
        (vec![Value::parse(given).unwrap()], Value::parse(result).unwrap())
    }

    #[test]
    fn an_equal_value_of_another_type_is_noticed() {
        let invariants = Invariants::of(&[example("[1, 3]", "2.0")]);
        assert!(invariants.is_of_a_new_type(&Value::Int(2)) && !invariants.is_of_a_new_type(&Value::Float(0.5)));
    }

    #[test]
    fn only_what_many_examples_show_is_a_habit() {
        let examples = [
            example("[4, 1, 4, 2]", "[4, 1, 2]"),
            example("[7, 7, 3, 9]", "[7, 3, 9]"),
            example("[5, 0, 8, 0]", "[5, 0, 8]"),
            example("[6, 2, 1, 6]", "[6, 2, 1]"),
        ];
        let breaks = |examples: &[_], result| {
            let (arguments, result) = example("[3, 1, 3, 2]", result);
            Invariants::of(examples).are_broken_by(&arguments, &result)
        };
        assert!(!breaks(&examples, "[3, 1, 2]"));
        assert!(["[3, 1, 3, 2]", "[3, 1]", "[3, 1, 2, 9]"].into_iter().all(|result| breaks(&examples, result)));
        assert!(!breaks(&examples[..2], "[3, 1, 3, 2]"));
    }
}

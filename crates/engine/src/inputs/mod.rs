//! Invents inputs. They are never evidence: they test repairs for overfitting, and start the input search.

mod allowed;
mod classes;
mod input_call;
mod methods;
mod mixed;
mod prompts;
mod seed_lines;
mod seeds;
mod shape;
mod shrink;
mod steps;
mod target;
mod typed;
mod variables;
mod vary;

use lazy_regex::regex;
use std::collections::HashSet;

pub use allowed::AllowedInput;
pub use classes::{Class, classes_with_state};
use fastrand::Rng;
pub use mixed::{stdin_crossed, stdin_mixed, stdin_negated};
pub use prompts::fits_its_prompts;
pub use seed_lines::{Asking, reads_all_at_once, reads_to_the_end, seed_line};
pub use seeds::TURNS;
use shape::Shape;
pub use shrink::{size, smaller};
pub use steps::steps_near;
pub use target::{Input, Target, seed_calls, typed_lines};
pub use typed::stdin_near;
pub use variables::{Variable, variables, with_text};
pub use vary::Varier;

use testpilot_python::{Value, listed};
use testpilot_report::Subject;

pub fn calls_like(function: &str, examples: &[Vec<Value>], count: usize) -> Vec<Subject> {
    let call = |arguments: Input| Subject::Call { call: format!("{function}({})", listed(arguments)) };
    inputs_like(examples, count).into_iter().map(call).collect()
}

/// Arguments that look like the examples: the same types, signs, sizes, order and relations. Smallest first.
pub fn inputs_like(examples: &[Input], count: usize) -> Vec<Input> {
    let Some(arity) = examples.first().map(Vec::len) else { return Vec::new() };
    let examples: Vec<_> = examples.iter().filter(|arguments| arguments.len() == arity).collect();
    let shapes: Vec<_> =
        (0..arity).map(|at| Shape::of(&examples.iter().map(|it| &it[at]).collect::<Vec<_>>())).collect();
    let rules = relations(&examples);
    let mut seen: HashSet<_> = examples.iter().map(|arguments| listed(*arguments)).collect();
    let (mut found, mut random) = (Vec::new(), Rng::with_seed(1));
    for turn in 0..count * 30 {
        let mut arguments: Vec<_> = shapes.iter().map(|shape| shape.sample(&mut random)).collect();
        // An example with one argument changed keeps the relations that no rule here knows.
        if turn % 3 == 0 && arity > 1 {
            let (example, changed) = (examples[random.usize(..examples.len())], random.usize(..arity));
            (0..arity).filter(|at| *at != changed).for_each(|at| arguments[at] = example[at].clone());
        }
        borrow_items(&mut arguments, &shapes, &mut random);
        if rules.iter().all(|rule| rule.holds(&arguments) != Some(false)) && seen.insert(listed(&arguments)) {
            found.push(arguments);
        }
        if found.len() == count {
            break;
        }
    }
    found.sort_by_cached_key(|arguments| listed(arguments).len());
    found
}

/// Typed input like the samples', with some of the numbers changed.
pub fn stdin_like(samples: &[&str], count: usize) -> Vec<Subject> {
    let (mut found, mut random) = (Vec::<String>::new(), Rng::with_seed(1));
    let number = regex!(r"(?m)(^|[ ,])(\d{1,9})\b");
    for sample in samples.iter().cycle().take(count * 6) {
        let lines = sample.lines().count() as i64;
        let widths: Vec<_> = sample.lines().map(|line| line.split_whitespace().count() as i64).collect();
        let mut first = true;
        let varied = number.replace_all(sample, |it: &regex::Captures| {
            let old: i64 = it[2].parse().unwrap_or(0);
            // A number that may say how much follows, choose from a menu or end the input has to stay.
            let steers =
                lines > 1 && (old == 0 || first && (old < lines || widths.contains(&old)) || lines > 3 && old < 5);
            first = false;
            let new =
                if steers || random.u8(..4) == 0 { old } else { random.i64(old.min(1).max(old / 3)..=old * 2 + 2) };
            format!("{}{new}", &it[1])
        });
        if found.len() < count && !samples.contains(&&*varied) && !found.iter().any(|it| *it == varied) {
            found.push(varied.into_owned());
        }
    }
    found.sort_by_key(String::len);
    found.into_iter().map(|stdin| Subject::Script { stdin }).collect()
}

/// A number that equals an item of a list is where `<` and `<=` part.
fn borrow_items(arguments: &mut [Value], shapes: &[Shape], random: &mut Rng) {
    let items: Vec<_> = arguments.iter().filter_map(Value::items).flatten().cloned().collect();
    for (argument, shape) in arguments.iter_mut().zip(shapes) {
        if let Some(item) = random.choice(&items).filter(|item| shape.allows_number(item) && random.u8(..5) < 2) {
            *argument = item.clone();
        }
    }
}

/// A comparison between two arguments, by value or by length.
struct Relation {
    left: usize,
    right: usize,
    accepts: fn(f64, f64) -> bool,
}

impl Relation {
    fn holds(&self, arguments: &[Value]) -> Option<bool> {
        let size = |value: &Value| value.number().or(value.length().map(|length| length as f64));
        Some((self.accepts)(size(&arguments[self.left])?, size(&arguments[self.right])?))
    }
}

/// What holds in every example, such as `k <= len(items)`, is taken to be required.
fn relations(examples: &[&Vec<Value>]) -> Vec<Relation> {
    let arity = examples[0].len().min(6);
    let pairs =
        (0..arity).flat_map(|left| (0..arity).filter(move |right| *right != left).map(move |right| (left, right)));
    let mut found = Vec::new();
    for (left, right) in pairs {
        let both_numbers = examples[0][left].number().and(examples[0][right].number()).is_some();
        let tests: [fn(f64, f64) -> bool; 2] = [|left, right| left <= right, |left, right| left < right];
        let is_index = examples[0][left].number().is_some() && !both_numbers;
        found.extend(tests.into_iter().take(1 + usize::from(is_index)).map(|accepts| Relation {
            left,
            right,
            accepts,
        }));
    }
    found.retain(|rule| examples.iter().all(|arguments| rule.holds(arguments) == Some(true)));
    // Two numbers that happen to be equal in the examples need not stay equal.
    let is_number = |at: usize| examples[0][at].number().is_some();
    found.retain(|rule| {
        !is_number(rule.left) || !is_number(rule.right) || examples.iter().any(|it| it[rule.left] != it[rule.right])
    });
    found
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cases::literal_call;

    fn like(examples: &[&str]) -> Vec<Vec<Value>> {
        let examples: Vec<_> = examples.iter().map(|call| literal_call(call).unwrap().1).collect();
        let arguments = |subject| match subject {
            Subject::Call { call } => literal_call(&call).unwrap().1,
            other => panic!("{other:?}"),
        };
        let calls: Vec<_> = calls_like("f", &examples, 40).into_iter().map(arguments).collect();
        assert!(calls.len() >= 10, "only {calls:?}");
        calls
    }

    #[test]
    fn keeps_order_signs_and_relations() {
        for call in like(&["f([1, 4, 9, 12], 2)", "f([2, 3, 8], 3)"]) {
            let items: Vec<_> = call[0].items().unwrap().iter().map(|it| it.number().unwrap()).collect();
            assert!(items.is_sorted() && items[0] > 0.0, "{call:?}");
            assert!((1.0..=items.len() as f64).contains(&call[1].number().unwrap()), "{call:?}");
        }
    }

    #[test]
    fn keeps_the_form_of_text_and_of_records() {
        for call in like(&["f('3/4', [('a', 1), ('bc', 20)])", "f('10/7', [('d', 5)])"]) {
            assert!(regex!(r"^'\d+/\d+'$").is_match(&call[0].to_string()), "{call:?}");
            assert!(
                call[1].items().unwrap().iter().all(|it| matches!(it.items(), Some([Value::Str(_), Value::Int(_)])))
            );
        }
    }

    #[test]
    fn a_count_in_typed_input_stays() {
        let varied = stdin_like(&["3\n70\n80\n96\n"], 8);
        assert_eq!(varied.len(), 8);
        assert!(varied.iter().all(
            |it| matches!(it, Subject::Script { stdin } if stdin.starts_with("3\n") && stdin.lines().count() == 4)
        ));
    }
}

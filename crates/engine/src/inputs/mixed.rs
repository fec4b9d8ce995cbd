//! Typed input that mixes known lines with the program's own words and numbers. It reaches what one changed value cannot.

use std::collections::BTreeSet;

use fastrand::Rng;
use ruff_python_ast::Expr;
use testpilot_python::{Index, Value};
use testpilot_report::Subject;

use super::typed::steers;

/// The sample's list of numbers, all below zero. A first line that says how many follow stays.
pub fn stdin_negated(sample: &str) -> Option<Subject> {
    let is_positive = |word: &str| word.parse::<f64>().is_ok_and(|number| number > 0.0);
    let (first, rest) = sample.split_once('\n')?;
    let counts = first.parse() == Ok(rest.split_whitespace().filter(|word| is_number(word)).count());
    let (kept, list) = sample.split_at(if counts { first.len() + 1 } else { 0 });
    let negated = |word: &str| if is_positive(word.trim()) { format!("-{word}") } else { word.to_owned() };
    let is_a_list = list.split_whitespace().filter(|word| is_positive(word)).count() >= if counts { 2 } else { 3 };
    is_a_list.then(|| Subject::Script {
        stdin: kept.to_owned() + &list.split_inclusive([' ', '\n']).map(negated).collect::<String>(),
    })
}

/// Where each sample types two words, as in a game, the other pairs of those words. No made-up word is one of the choices.
pub fn stdin_crossed(samples: &[String], count: usize) -> Vec<Subject> {
    let is_a_pair = |stdin: &&String| lazy_regex::regex!(r"^(?:\p{L}+\n){2}$").is_match(stdin);
    let words: BTreeSet<_> = samples.iter().filter(is_a_pair).flat_map(|stdin| stdin.lines()).collect();
    let pairs = words.iter().flat_map(|one| words.iter().map(move |other| format!("{one}\n{other}\n")));
    pairs.filter(|stdin| !samples.contains(stdin)).take(count).map(|stdin| Subject::Script { stdin }).collect()
}

/// The sample with one of its last numbers typed again in place of another.
fn with_a_tie(sample: &str) -> Vec<String> {
    const NUMBERS: usize = 3;
    let lines: Vec<&str> = sample.lines().collect();
    let first = usize::from(lines.first().is_some_and(|count| count.parse() == Ok(lines.len() - 1)));
    let numbers: Vec<usize> = (first..lines.len()).rev().filter(|at| is_number(lines[*at])).take(NUMBERS).collect();
    let mut found = Vec::new();
    for (position, &later) in numbers.iter().enumerate() {
        for &earlier in &numbers[position + 1..] {
            let mut tied = lines.clone();
            tied[later] = lines[earlier];
            found.push(tied.join("\n") + "\n");
        }
    }
    found
}

/// The sample with its last two lines in the other order, if they are of one kind.
fn with_a_swap(sample: &str) -> Option<String> {
    let mut lines: Vec<&str> = sample.lines().collect();
    let [.., one, other] = &mut lines[..] else { return None };
    std::mem::swap(one, other);
    (is_number(one) == is_number(other)).then(|| lines.join("\n") + "\n")
}

fn is_number(line: &str) -> bool {
    line.parse::<f64>().is_ok()
}

/// Each has as many lines as one of `samples`. Longer ones come later.
pub fn stdin_mixed(index: &Index, samples: &[String], count: usize) -> Vec<Subject> {
    let (mut numbers, mut words): (Vec<_>, Vec<_>) =
        samples.iter().flat_map(|sample| sample.lines()).map(str::to_owned).partition(|line| is_number(line));
    let mut own_words = Vec::new();
    if index.mentions(&["float"]) {
        // No float holds these exactly.
        numbers.extend(["4.35", "19.99", "0.57"].map(str::to_owned));
    }
    if index.expressions.iter().any(|it| it.node.as_bin_op_expr().is_some_and(|it| it.op.is_floor_div())) {
        // Few numbers divide by these.
        numbers.extend(["7", "19"].map(str::to_owned));
    }
    for expression in &index.expressions {
        let is_listed = matches!(expression.parent, None | Some(Expr::Compare(_) | Expr::List(_) | Expr::Tuple(_)));
        match Value::of(expression.node, &index.module.text) {
            Some(Value::Str(word)) if is_listed && (1..=12).contains(&word.len()) && !word.contains('\n') => {
                own_words.push(word)
            }
            Some(Value::Int(number @ 3..1_000_000)) => {
                numbers.extend([number - 1, number + 2, number * 3 + 7].map(|it| it.to_string()))
            }
            _ => {}
        }
    }
    words.extend(own_words.iter().cloned());
    let (mut found, mut random) = (Vec::<String>::new(), Rng::with_seed(1));
    for other in samples.iter().rev().flat_map(|sample| with_a_swap(sample).into_iter().chain(with_a_tie(sample))) {
        if found.len() < count / 2 && !samples.contains(&other) && !found.contains(&other) {
            found.push(other);
        }
    }
    for sample in samples.iter().cycle().take(count * 4) {
        let mut lines: Vec<&str> = sample.lines().collect();
        let split: Vec<Vec<&str>> = lines.iter().map(|line| line.split(' ').collect()).collect();
        for _ in 0..random.usize(1..=2).min(lines.len()) {
            let at = random.usize(..lines.len());
            let alike = match lines[at] {
                line if line.parse().is_ok_and(|count| at == 0 && lines.len() > 2 && steers(&split, at, count)) => {
                    continue;
                }
                line if is_number(line) => &numbers,
                line if own_words.len() > 1 && own_words.iter().any(|word| word == line) => &own_words,
                _ => &words,
            };
            lines[at] = random.choice(alike).map_or(lines[at], String::as_str);
        }
        let mixed: String = lines.iter().flat_map(|line| [line, "\n"]).collect();
        if found.len() < count && !samples.contains(&mixed) && !found.contains(&mixed) {
            found.push(mixed);
        }
    }
    found.sort_by_key(String::len);
    found.into_iter().map(|stdin| Subject::Script { stdin }).collect()
}

//! Python's operators, on recorded values. Whatever is not certain is `Unknown`.

use std::cmp::Ordering;

use ruff_python_ast::{CmpOp, Operator};
use testpilot_python::Value;

pub const MAX_ITEMS: usize = 1_000;
/// Up to here, a float holds every whole number.
const EXACT: f64 = 9e15;

/// Why an expression has no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoValue {
    Raises,
    Unknown,
}

pub type Outcome<T = Value> = Result<T, NoValue>;

pub fn whole(value: &Value) -> Option<i64> {
    match value {
        Value::Int(number) => Some(*number),
        Value::Bool(flag) => Some(i64::from(*flag)),
        _ => None,
    }
}

fn real(value: &Value) -> Option<f64> {
    whole(value).map(|it| it as f64).filter(|it| it.abs() < EXACT).or(if let Value::Float(it) = value {
        Some(*it)
    } else {
        None
    })
}

fn is_number(value: &Value) -> bool {
    matches!(value, Value::Int(_) | Value::Bool(_) | Value::Float(_))
}

pub fn truth(value: &Value) -> Outcome<bool> {
    match value {
        Value::None => Ok(false),
        Value::Bool(flag) => Ok(*flag),
        Value::Other(_) => Err(NoValue::Unknown),
        other => Ok(other.length().map_or(other.number() != Some(0.0), |length| length > 0)),
    }
}

fn equal(left: &Value, right: &Value) -> Outcome<bool> {
    match (left, right) {
        _ if is_number(left) && is_number(right) => Ok(order(left, right)?.is_eq()),
        (Value::Other(_), _) | (_, Value::Other(_)) => Err(NoValue::Unknown),
        (Value::List(one), Value::List(other)) | (Value::Tuple(one), Value::Tuple(other)) => one
            .iter()
            .zip(other)
            .try_fold(one.len() == other.len(), |same, (one, other)| Ok(same && equal(one, other)?)),
        (Value::Set(one), Value::Set(other)) => {
            one.iter().try_fold(one.len() == other.len(), |same, item| Ok(same && position(other, item)?.is_some()))
        }
        (Value::Dict(one), Value::Dict(other)) if one.len() == other.len() && one != other => Err(NoValue::Unknown),
        _ => Ok(left == right),
    }
}

pub fn order(left: &Value, right: &Value) -> Outcome<Ordering> {
    match (left, right) {
        _ if let Some((one, other)) = whole(left).zip(whole(right)) => Ok(one.cmp(&other)),
        _ if is_number(left) && is_number(right) => {
            real(left).zip(real(right)).and_then(|(one, other)| one.partial_cmp(&other)).ok_or(NoValue::Unknown)
        }
        (Value::Str(one), Value::Str(other)) => Ok(one.cmp(other)),
        (Value::List(one), Value::List(other)) | (Value::Tuple(one), Value::Tuple(other)) => {
            for (one, other) in one.iter().zip(other) {
                if !equal(one, other)? {
                    return order(one, other);
                }
            }
            Ok(one.len().cmp(&other.len()))
        }
        (Value::Other(_) | Value::Set(_), _) | (_, Value::Other(_)) => Err(NoValue::Unknown),
        _ => Err(NoValue::Raises),
    }
}

pub fn position(items: &[Value], wanted: &Value) -> Outcome<Option<usize>> {
    for (at, item) in items.iter().enumerate() {
        if equal(item, wanted)? {
            return Ok(Some(at));
        }
    }
    Ok(None)
}

fn is_hashable(value: &Value) -> bool {
    match value {
        Value::Tuple(items) => items.iter().all(is_hashable),
        other => !matches!(other, Value::List(_) | Value::Set(_) | Value::Dict(_)),
    }
}

pub fn look_up<'a>(pairs: &'a [(Value, Value)], key: &Value) -> Outcome<Option<&'a Value>> {
    if !is_hashable(key) {
        return Err(NoValue::Raises);
    }
    for (known, value) in pairs {
        if equal(known, key)? {
            return Ok(Some(value));
        }
    }
    Ok(None)
}

pub fn set_of(items: Vec<Value>) -> Outcome {
    let mut distinct = Vec::new();
    for item in items {
        if !is_hashable(&item) {
            return Err(NoValue::Raises);
        } else if position(&distinct, &item)?.is_none() {
            distinct.push(item);
        }
    }
    Ok(Value::Set(distinct))
}

fn contains(all: &Value, item: &Value) -> Outcome<bool> {
    match (all, item) {
        (Value::Other(_), _) => Err(NoValue::Unknown),
        (Value::Str(text), Value::Str(part)) => Ok(text.contains(part.as_str())),
        (Value::Dict(pairs), _) => Ok(look_up(pairs, item)?.is_some()),
        (Value::Set(_), _) if !is_hashable(item) => Err(NoValue::Unknown),
        _ => Ok(position(all.items().ok_or(NoValue::Raises)?, item)?.is_some()),
    }
}

pub fn compare(sign: CmpOp, left: &Value, right: &Value) -> Outcome<bool> {
    Ok(match sign {
        CmpOp::Eq => equal(left, right)?,
        CmpOp::NotEq => !equal(left, right)?,
        CmpOp::Lt => order(left, right)?.is_lt(),
        CmpOp::LtE => order(left, right)?.is_le(),
        CmpOp::Gt => order(left, right)?.is_gt(),
        CmpOp::GtE => order(left, right)?.is_ge(),
        CmpOp::In => contains(right, left)?,
        CmpOp::NotIn => !contains(right, left)?,
        CmpOp::Is | CmpOp::IsNot if matches!(right, Value::None | Value::Bool(_)) => {
            (left == right) == (sign == CmpOp::Is)
        }
        CmpOp::Is | CmpOp::IsNot => return Err(NoValue::Unknown),
    })
}

pub fn calculate(operator: Operator, left: &Value, right: &Value) -> Outcome {
    if is_number(left) && is_number(right) {
        return with_numbers(operator, left, right);
    }
    let times = whole(right)
        .map(|it| it.max(0) as usize)
        .filter(|it| it.saturating_mul(left.length().unwrap_or(0).max(1)) <= MAX_ITEMS);
    let repeated = |items: &[Value], times: usize| std::iter::repeat_n(items, times).flatten().cloned().collect();
    match (operator, left, right) {
        (Operator::Add, Value::Str(one), Value::Str(other)) => Ok(Value::Str(format!("{one}{other}"))),
        (Operator::Add, Value::List(one), Value::List(other)) => Ok(Value::List([&one[..], other].concat())),
        (Operator::Add, Value::Tuple(one), Value::Tuple(other)) => Ok(Value::Tuple([&one[..], other].concat())),
        (Operator::Mult, Value::Str(text), _) if let Some(times) = times => Ok(Value::Str(text.repeat(times))),
        (Operator::Mult, Value::List(items), _) if let Some(times) = times => Ok(Value::List(repeated(items, times))),
        (Operator::Mult, ..) if whole(left).or(whole(right)).is_some() => Err(NoValue::Unknown),
        (Operator::Mod, Value::Str(_), _)
        | (_, Value::Other(_) | Value::Set(_) | Value::Dict(_), _)
        | (_, _, Value::Other(_)) => Err(NoValue::Unknown),
        _ => Err(NoValue::Raises),
    }
}

fn with_numbers(operator: Operator, left: &Value, right: &Value) -> Outcome {
    if matches!(operator, Operator::Div | Operator::FloorDiv | Operator::Mod) && real(right) == Some(0.0) {
        return Err(NoValue::Raises);
    }
    if let Some((one, other)) = whole(left).zip(whole(right)).filter(|_| operator != Operator::Div) {
        let rounded_down = || Some(one.checked_div(other)? - i64::from(one % other != 0 && (one < 0) != (other < 0)));
        let result = match operator {
            Operator::Add => one.checked_add(other),
            Operator::Sub => one.checked_sub(other),
            Operator::Mult => one.checked_mul(other),
            Operator::FloorDiv => rounded_down(),
            Operator::Mod => rounded_down().and_then(|quotient| one.checked_sub(quotient.checked_mul(other)?)),
            Operator::Pow => u32::try_from(other).ok().and_then(|power| one.checked_pow(power)),
            _ => None,
        };
        return result.map(Value::Int).ok_or(NoValue::Unknown);
    }
    let (one, other) = real(left).zip(real(right)).ok_or(NoValue::Unknown)?;
    let result = match operator {
        Operator::Add => one + other,
        Operator::Sub => one - other,
        Operator::Mult => one * other,
        Operator::Div => one / other,
        Operator::Pow if other == 2.0 => one * one,
        _ => return Err(NoValue::Unknown),
    };
    if result.is_finite() { Ok(Value::Float(result)) } else { Err(NoValue::Unknown) }
}

/// What a loop over the value goes through. A set's order is not known.
pub fn items_of(value: &Value) -> Outcome<Vec<Value>> {
    match value {
        Value::Str(text) => Ok(text.chars().map(|letter| Value::Str(letter.into())).collect()),
        Value::Dict(pairs) => Ok(pairs.iter().map(|(key, _)| key.clone()).collect()),
        Value::List(items) | Value::Tuple(items) => Ok(items.clone()),
        Value::Set(_) | Value::Other(_) => Err(NoValue::Unknown),
        _ => Err(NoValue::Raises),
    }
}

pub fn item(all: &Value, key: &Value) -> Outcome {
    let length = match (all, key) {
        (Value::Other(_), _) | (_, Value::Other(_)) => return Err(NoValue::Unknown),
        (Value::Dict(pairs), _) => return look_up(pairs, key)?.cloned().ok_or(NoValue::Raises),
        (Value::Set(_), _) => return Err(NoValue::Raises),
        _ => all.length().ok_or(NoValue::Raises)? as i64,
    };
    let at = whole(key).filter(|at| (-length..length).contains(at)).ok_or(NoValue::Raises)?.rem_euclid(length) as usize;
    match all {
        Value::Str(text) => text.chars().nth(at).map(|letter| Value::Str(letter.into())),
        other => other.items().map(|items| items[at].clone()),
    }
    .ok_or(NoValue::Unknown)
}

pub fn slice(all: &Value, [start, stop, step]: [Option<i64>; 3]) -> Outcome {
    let mut items = items_of(all)?;
    let length = items.len() as i64;
    let bound = |at: i64| (if at < 0 { at + length } else { at }).clamp(0, length) as usize;
    match (start, stop, step) {
        (None, None, Some(-1)) => items.reverse(),
        (_, _, None | Some(1..)) => {
            items.truncate(bound(stop.unwrap_or(length)));
            items = items.into_iter().skip(bound(start.unwrap_or(0))).step_by(step.unwrap_or(1) as usize).collect();
        }
        _ => return Err(NoValue::Unknown),
    }
    match all {
        Value::Str(_) => items.iter().map(text_of).collect::<Outcome<String>>().map(Value::Str),
        Value::List(_) => Ok(Value::List(items)),
        Value::Tuple(_) => Ok(Value::Tuple(items)),
        _ => Err(NoValue::Raises),
    }
}

/// As `str` gives it.
pub fn text_of(value: &Value) -> Outcome<String> {
    fn is_shown_as_python_does(value: &Value) -> bool {
        match value {
            Value::Float(real) => *real == 0.0 || (1e-4..1e16).contains(&real.abs()),
            Value::Str(text) => text.is_ascii(),
            Value::List(items) | Value::Tuple(items) => items.iter().all(is_shown_as_python_does),
            other => matches!(other, Value::None | Value::Bool(_) | Value::Int(_)),
        }
    }
    match value {
        Value::Str(text) => Ok(text.clone()),
        other if is_shown_as_python_does(other) => Ok(other.to_string()),
        _ => Err(NoValue::Unknown),
    }
}

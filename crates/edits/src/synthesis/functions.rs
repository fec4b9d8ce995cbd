//! The built-in functions and methods that first programs use, and that change nothing.

use ruff_python_ast::Operator;
use testpilot_python::Value;

use super::operations::{
    MAX_ITEMS, NoValue, Outcome, calculate, items_of, look_up, order, position, set_of, text_of, truth, whole,
};

fn in_any_order(value: &Value) -> Outcome<Vec<Value>> {
    if let Value::Set(items) = value { Ok(items.clone()) } else { items_of(value) }
}

fn extreme(items: Vec<Value>, is_largest: bool) -> Outcome {
    let mut items = items.into_iter();
    let first = items.next().ok_or(NoValue::Raises)?;
    items.try_fold(first, |best, item| {
        let order = order(&item, &best)?;
        Ok(if order.is_ne() && order.is_gt() == is_largest { item } else { best })
    })
}

fn sorted(items: Vec<Value>) -> Outcome {
    let mut sorted: Vec<Value> = Vec::new();
    for item in items {
        let mut at = sorted.len();
        while at > 0 && order(&item, &sorted[at - 1])?.is_lt() {
            at -= 1;
        }
        sorted.insert(at, item);
    }
    Ok(Value::List(sorted))
}

pub fn call(function: &str, arguments: &[Value]) -> Outcome {
    if arguments.iter().any(|it| matches!(it, Value::Other(_))) {
        return Err(NoValue::Unknown);
    }
    Ok(match (function, arguments) {
        ("len", [all]) => Value::Int(all.length().ok_or(NoValue::Raises)? as i64),
        ("abs", [Value::Float(real)]) => Value::Float(real.abs()),
        ("abs", [number]) => Value::Int(whole(number).ok_or(NoValue::Raises)?.checked_abs().ok_or(NoValue::Unknown)?),
        ("min" | "max", [all]) => extreme(in_any_order(all)?, function == "max")?,
        ("min" | "max", [_, _, ..]) => extreme(arguments.to_vec(), function == "max")?,
        ("sum", [all]) => {
            let items = in_any_order(all)?;
            // Python adds floats up more exactly than one by one.
            if items
                .iter()
                .any(|it| matches!(it, Value::Float(real) if (real * 1024.0).fract() != 0.0 || real.abs() > 1e9))
            {
                return Err(NoValue::Unknown);
            }
            items.iter().try_fold(Value::Int(0), |sum, item| calculate(Operator::Add, &sum, item))?
        }
        ("sorted", [all]) => sorted(in_any_order(all)?)?,
        ("list", [all]) => Value::List(items_of(all)?),
        ("tuple", [all]) => Value::Tuple(items_of(all)?),
        ("set", [all]) => set_of(in_any_order(all)?)?,
        ("str", [value]) => Value::Str(text_of(value)?),
        ("bool", [value]) => Value::Bool(truth(value)?),
        ("int", [Value::Float(real)]) if real.abs() < 1e15 => Value::Int(*real as i64),
        ("int", [Value::Str(text)]) => Value::Int(text.trim_ascii().parse().map_err(|_| NoValue::Unknown)?),
        ("int", [number]) => Value::Int(whole(number).ok_or(NoValue::Unknown)?),
        ("float", [number @ (Value::Int(_) | Value::Float(_))]) => {
            calculate(Operator::Mult, number, &Value::Float(1.0))?
        }
        ("round", [Value::Float(real)]) if real.abs() < 1e15 => Value::Int(real.round_ties_even() as i64),
        ("round", [Value::Float(real), Value::Int(places @ 0..=12)]) => {
            Value::Float(format!("{real:.0$}", *places as usize).parse().map_err(|_| NoValue::Unknown)?)
        }
        ("ord", [Value::Str(text)]) if let [letter] = text.as_bytes() => Value::Int(i64::from(*letter)),
        ("chr", [Value::Int(code @ 0..128)]) => Value::Str(char::from(*code as u8).into()),
        _ => return Err(NoValue::Unknown),
    })
}

/// The calls that only a loop or another call can take, since they give no list.
pub fn walk(function: &str, arguments: &[Value]) -> Outcome<Vec<Value>> {
    let counted = |start: i64, stop: i64| {
        if stop.saturating_sub(start) > MAX_ITEMS as i64 {
            Err(NoValue::Unknown)
        } else {
            Ok((start..stop).map(Value::Int).collect())
        }
    };
    let pairs = |one: Vec<Value>, other: Vec<Value>| {
        one.into_iter().zip(other).map(|(one, other)| Value::Tuple(vec![one, other])).collect()
    };
    match (function, arguments) {
        ("range", [Value::Int(stop)]) => counted(0, *stop),
        ("range", [Value::Int(start), Value::Int(stop)]) => counted(*start, *stop),
        ("enumerate", [all]) => Ok(pairs(counted(0, MAX_ITEMS as i64)?, items_of(all)?)),
        ("zip", [one, other]) => Ok(pairs(items_of(one)?, items_of(other)?)),
        ("reversed", [all]) => Ok(items_of(all)?.into_iter().rev().collect()),
        _ => Err(NoValue::Unknown),
    }
}

pub fn call_method(owner: &Value, method: &str, arguments: &[Value]) -> Outcome {
    Ok(match (owner, method, arguments) {
        (Value::Str(text), ..) if text.is_ascii() && !text.contains(['\x0b', '\x1c', '\x1d', '\x1e', '\x1f']) => {
            return text_method(text, method, arguments);
        }
        (Value::List(items) | Value::Tuple(items), "count", [wanted]) => {
            let found = items.chunks(1).map(|item| position(item, wanted));
            Value::Int(found.collect::<Outcome<Vec<_>>>()?.iter().flatten().count() as i64)
        }
        (Value::List(items) | Value::Tuple(items), "index", [wanted]) => {
            Value::Int(position(items, wanted)?.ok_or(NoValue::Raises)? as i64)
        }
        (Value::Dict(pairs), "get", [key, rest @ ..]) if rest.len() < 2 => {
            look_up(pairs, key)?.or(rest.first()).cloned().unwrap_or(Value::None)
        }
        _ => return Err(NoValue::Unknown),
    })
}

fn text_method(text: &str, method: &str, arguments: &[Value]) -> Outcome {
    let all = |is_so: fn(&u8) -> bool| Value::Bool(!text.is_empty() && text.as_bytes().iter().all(is_so));
    let has = |is_so: fn(&u8) -> bool| text.as_bytes().iter().any(is_so);
    Ok(match (method, arguments) {
        ("lower", []) => Value::Str(text.to_ascii_lowercase()),
        ("upper", []) => Value::Str(text.to_ascii_uppercase()),
        ("strip", []) => Value::Str(text.trim_ascii().to_owned()),
        ("split", []) => Value::List(text.split_ascii_whitespace().map(|word| Value::Str(word.to_owned())).collect()),
        ("isdigit", []) => all(u8::is_ascii_digit),
        ("isalpha", []) => all(u8::is_ascii_alphabetic),
        ("isalnum", []) => all(u8::is_ascii_alphanumeric),
        ("isspace", []) => all(u8::is_ascii_whitespace),
        ("islower", []) => Value::Bool(has(u8::is_ascii_lowercase) && !has(u8::is_ascii_uppercase)),
        ("isupper", []) => Value::Bool(has(u8::is_ascii_uppercase) && !has(u8::is_ascii_lowercase)),
        ("startswith", [Value::Str(part)]) => Value::Bool(text.starts_with(part.as_str())),
        ("endswith", [Value::Str(part)]) => Value::Bool(text.ends_with(part.as_str())),
        ("count", [Value::Str(part)]) => Value::Int(text.matches(part.as_str()).count() as i64),
        ("find", [Value::Str(part)]) => Value::Int(text.find(part.as_str()).map_or(-1, |at| at as i64)),
        ("join", [all]) => {
            let parts = items_of(all)?
                .into_iter()
                .map(|it| if let Value::Str(part) = it { Ok(part) } else { Err(NoValue::Raises) });
            Value::Str(parts.collect::<Outcome<Vec<_>>>()?.join(text))
        }
        _ => return Err(NoValue::Unknown),
    })
}

//! What an edit of one expression would have changed in the recorded cases.

use ruff_python_ast::{Expr, Stmt};
use ruff_text_size::{Ranged, TextRange};
use testpilot_python::{Index, Value, parse_expression, spliced};

use super::evaluate::Evaluator;
use super::operations::{NoValue, Outcome, truth};
use super::recording::{RecordedCase, Recording, Values, Wanted, operands};
use crate::edit::Edit;

/// The whole expression of a statement that an edit changes, before and after.
struct Changed<'a> {
    index: &'a Index<'a>,
    statement: &'a Stmt,
    line: u32,
    old: &'a Expr,
    text: String,
    new: Expr,
}

/// The first time that the old expression gave something else than the new one would have.
pub struct Difference {
    pub code: String,
    /// Of the variables that the code reads.
    pub values: Vec<(String, Value)>,
    pub old: Value,
    pub new: Value,
}

impl<'a> Changed<'a> {
    /// With `in_print`, the argument of a `print` counts as whole.
    fn by(index: &'a Index<'a>, edit: &Edit, in_print: bool) -> Option<Self> {
        let span = edit.splices.iter().map(|(range, _)| *range).reduce(TextRange::cover)?;
        let statement = index.statements[index.statement_at(index.module.line_of(span.start()))?].node;
        let looped = statement.as_for_stmt().map(|it| (index.module.line_of(it.start()), &*it.iter));
        let (line, old) =
            operands(index, statement).into_iter().chain(looped).find(|(_, it)| it.range().contains_range(span))?;
        let printed = testpilot_python::call_of(old, "print").filter(|_| in_print).unwrap_or_default();
        let old = printed.iter().find(|it| it.range().contains_range(span)).unwrap_or(old);
        let splices: Vec<_> = edit.splices.iter().map(|(range, text)| (range - old.start(), text.clone())).collect();
        let text = spliced(index.module.slice(old), &splices);
        let new = parse_expression(&text).filter(|_| index.module.stands_alone(statement))?.into_expr();
        Some(Self { index, statement, line, old, text, new })
    }

    /// The old value and the new. Of a condition only its truth counts, and of a loop's source its items.
    fn outcomes(&self, values: &Values) -> (Outcome, Outcome) {
        let outcome = |text: &str, expr: &Expr| {
            let mut evaluator = Evaluator::new(text, self.index, values);
            match self.statement {
                Stmt::If(_) | Stmt::While(_) => truth(&evaluator.value(expr)?).map(Value::Bool),
                Stmt::For(_) => evaluator.items(expr).map(Value::List),
                _ => evaluator.operand(expr),
            }
        };
        (outcome(&self.index.module.text, self.old), outcome(&self.text, &self.new))
    }
}

/// The new expression gives what the old one gave wherever a failing case reaches it, or makes a case crash.
pub fn is_ruled_out(index: &Index, recording: &Recording, edit: &Edit) -> bool {
    let Some(changed) = Changed::by(index, edit, false).filter(|it| !it.statement.is_for_stmt()) else { return false };
    let may_catch = index.statements.iter().any(|it| it.node.is_try_stmt() || it.node.is_with_stmt());
    let mut changes_a_failure = recording.cases.iter().all(|case| case.passes);
    for case in &recording.cases {
        let mut is_unchanged = case.is_complete;
        for visit in case.visits_to(changed.line) {
            match visit.values.as_ref().map(|values| changed.outcomes(values)) {
                Some((Ok(old), Ok(new))) if is_same_immutable(&old, &new) => continue,
                Some((Ok(_), Err(NoValue::Raises))) if !may_catch && !matches!(case.wanted, Wanted::Error(_)) => {
                    return true;
                }
                _ => is_unchanged = false,
            }
            break;
        }
        changes_a_failure |= !case.passes && !is_unchanged;
    }
    !changes_a_failure
}

/// Two equal lists still differ, if one of them is a copy.
fn is_same_immutable(one: &Value, other: &Value) -> bool {
    match (one, other) {
        (Value::Float(one), Value::Float(other)) => one.to_bits() == other.to_bits(),
        _ => one == other && matches!(one, Value::None | Value::Bool(_) | Value::Int(_) | Value::Str(_)),
    }
}

/// `record` is called only for an edit whose effect values can show. It gets the line and the variables to record.
pub fn first_difference<E>(
    index: &Index,
    edit: &Edit,
    record: impl FnOnce(u32, Vec<String>) -> Result<RecordedCase, E>,
) -> Result<Option<Difference>, E> {
    let Some(changed) = Changed::by(index, edit, true).filter(|it| {
        Value::of(it.old, &index.module.text).is_none() && testpilot_python::call_of(it.old, "print").is_none()
    }) else {
        return Ok(None);
    };
    let code = index.module.slice(changed.old);
    let names = |text| lazy_regex::regex!(r"self\.\w+|[\p{L}_]\w*").find_iter(text).map(|it| it.as_str().to_owned());
    let case = record(changed.line, names(code).chain(names(&changed.text)).collect())?;
    // A `for` works its source out only on the first visit.
    for visit in case.visits_to(changed.line).take(if changed.statement.is_for_stmt() { 1 } else { usize::MAX }) {
        let Some(values) = &visit.values else { break };
        let (Ok(old), Ok(new)) = changed.outcomes(values) else { break };
        if old != new {
            let mut read: Vec<_> = Vec::new();
            for pair in names(code)
                .chain(names(&changed.text))
                .filter(|name| name != code)
                .filter_map(|name| Some((name.clone(), values.get(&name)?.clone())))
            {
                if !read.contains(&pair) {
                    read.push(pair);
                }
            }
            return Ok(Some(Difference { code: code.to_owned(), values: read, old, new }));
        }
    }
    Ok(None)
}

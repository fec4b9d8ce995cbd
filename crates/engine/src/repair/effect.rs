//! For one edit of a repair, the failing case that shows it best, and the values that it changes there.

use std::collections::{BTreeMap, BTreeSet};

use ruff_python_ast::Stmt;

use testpilot_edits::{Difference, Edit, RecordedCase, first_difference, names_to_record};
use testpilot_python::{Index, Module, Value, callee, spliced};
use testpilot_report::{Error, Message, msg};

use super::first_wrong::values_of;
use super::recording::{Names, Recorder};
use super::steps::RepairStep;
use super::variants::Base;
use crate::diagnose::failure;
use crate::phrases::shown;
use crate::runner::{Variant, guest_path};
use crate::source::LineMap;

const MAX_CASES_TRIED: usize = 4;
const MAX_STATEMENTS_AWAY: usize = 40;
const MAX_VARIABLES: usize = 16;
/// Of two long values that start alike, so much is shown before they part.
const SHARED_CHARACTERS: usize = 16;

pub struct Effect {
    pub position: usize,
    pub account: Option<Message>,
}

/// One for each step. Each is tried on the text that the steps before it made.
pub fn effects(recorder: &Recorder, group: &[usize], steps: &[RepairStep]) -> Result<Vec<Effect>, Error> {
    let (run, path, mut effects) = (recorder.run, guest_path(recorder.file), Vec::new());
    let base = Base { file: recorder.file, module: recorder.index.module, is_program: true };
    let (mut module, mut variant) = (Module::new(base.module.text.as_str()), Variant::default());
    for step in steps {
        let edited = Module::new(spliced(&module.text, &step.edit.splices));
        // With a second patch, the lines of the sandbox's text would not be the edited text's.
        let patched = Some(base.variant(&module, &step.edit)).filter(|it| it.patches.len() < 2);
        let edited_variant = patched.unwrap_or_else(|| base.whole(edited.text.clone()));
        let indexes = [&module, &edited].map(Index::new);
        let before = Recorder { index: &indexes[0], variant, ..*recorder };
        let after = Recorder { index: &indexes[1], variant: edited_variant, ..*recorder };
        let reaches_it = |at: &usize| run.details(*at).is_some_and(|it| it.lines.contains(&(path.clone(), step.line)));
        let mut positions = group.to_vec();
        positions.sort_by_key(|at| !reaches_it(at));
        let mut effect = Effect { position: positions[0], account: None };
        for &position in positions.iter().take(MAX_CASES_TRIED) {
            let account = match other_result(&before, position, &step.edit)? {
                None => other_variable(&before, &after, position, &step.edit)?,
                found => found,
            };
            if account.is_some() {
                effect = Effect { position, account };
                break;
            }
        }
        effects.push(effect);
        variant = after.variant;
        drop(indexes);
        module = edited;
    }
    Ok(effects)
}

/// What the edited expression gave, and what it has to give.
fn other_result(recorder: &Recorder, position: usize, edit: &Edit) -> Result<Option<Message>, Error> {
    let record = |line, names| recorder.record_start(position, &[(line, names)].into());
    let Some(Difference { code, values, old, new }) = first_difference(recorder.index, edit, record)? else {
        return Ok(None);
    };
    let (code, [old, new]) = (shown(&code), where_they_part(&old, &new));
    Ok(Some(match values_of(values.iter().map(|(name, value)| (name, value))) {
        Some(values) => msg!("gives-instead-with", values, code, old, new),
        None => msg!("gives-instead", code, old, new),
    }))
}

fn where_they_part(one: &Value, other: &Value) -> [Message; 2] {
    let texts = [one, other].map(ToString::to_string);
    let shared = texts[0].chars().zip(texts[1].chars()).take_while(|(one, other)| one == other).count();
    texts.map(|text| match shared.checked_sub(SHARED_CHARACTERS).filter(|cut| *cut > SHARED_CHARACTERS) {
        Some(cut) => shown(&format!("…{}", text.chars().skip(cut).collect::<String>())),
        None => shown(&text),
    })
}

/// A value that a variable takes.
struct Store<'a> {
    value: &'a Value,
    line: u32,
    visit: usize,
}

/// By the call and the variable's name.
fn stores(case: &RecordedCase) -> BTreeMap<(u32, &str), Vec<Store<'_>>> {
    let (mut stores, mut last_lines) = (BTreeMap::<_, Vec<Store>>::new(), BTreeMap::new());
    for (at, visit) in case.visits.iter().enumerate() {
        let line = last_lines.insert(visit.call, visit.line).unwrap_or(visit.line);
        for (name, value) in visit.values.iter().flatten() {
            let own = stores.entry((visit.call, name.as_str())).or_default();
            if own.last().is_none_or(|last| last.value != value) {
                own.push(Store { value, line, visit: at });
            }
        }
    }
    stores
}

/// The first variable that goes another way without the edit than with it.
fn other_variable(before: &Recorder, after: &Recorder, position: usize, edit: &Edit) -> Result<Option<Message>, Error> {
    let (run, index) = (before.run, before.index);
    let only_shows =
        |it: &Stmt| it.is_return_stmt() || it.as_expr_stmt().is_some_and(|it| callee(&it.value) == Some("print"));
    let Some(edited) = index.statement_at(edit.line).filter(|at| !only_shows(index.statements[*at].node)) else {
        return Ok(None);
    };
    let is_near = |at: usize| {
        at.abs_diff(edited) <= MAX_STATEMENTS_AWAY && index.statements[at].scope == index.statements[edited].scope
    };
    let by_line = names_to_record(index, &|at| is_near(at).then_some(0));
    let (Some(first), Some(last)) = (by_line.keys().next(), by_line.keys().last()) else { return Ok(None) };
    let all: BTreeSet<_> = by_line.values().flatten().cloned().collect();
    let all: Vec<_> = all.into_iter().take(MAX_VARIABLES).collect();
    let added = after.index.module.text.lines().count().saturating_sub(index.module.text.lines().count()) as u32;
    let record = |recorder: &Recorder, last: u32| {
        recorder.record_start(position, &(*first..=last).map(|line| (line, all.clone())).collect::<Names>())
    };
    let (old_case, new_case) = (record(before, *last)?, record(after, last + added)?);
    let (old_stores, new_stores) = (stores(&old_case), stores(&new_case));
    // A run that stops early has not left its variables alone on purpose.
    let has_ended = old_case.is_complete && failure(run, position).place.is_none();
    let lines = LineMap::new(run.program.text(), &index.module.text);

    let partings = old_stores.iter().filter_map(|(key, old)| {
        let (new, name) = (new_stores.get(key)?, key.1);
        let same = old.iter().zip(new).take_while(|(old, new)| old.value == new.value).count();
        let earlier = old[..same].last()?.value;
        let line = |store: &Store| run.original_line(lines.original(store.line));
        Some(match (old.get(same), new.get(same)) {
            (Some(wrong), Some(right)) => {
                let ([old, new], earlier) = (where_they_part(wrong.value, right.value), shown(&earlier.to_string()));
                (wrong.visit, msg!("effect-other-value", line = line(wrong), name, earlier, old, new))
            }
            (Some(wrong), None) if new_case.is_complete => {
                let [earlier, old] = where_they_part(earlier, wrong.value);
                (wrong.visit, msg!("effect-extra-change", line = line(wrong), name, earlier, old))
            }
            (None, Some(right)) if has_ended => {
                let [earlier, new] = where_they_part(earlier, right.value);
                (right.visit, msg!("effect-missing-change", name, earlier, new))
            }
            _ => return None,
        })
    });
    Ok(partings.min_by_key(|(visit, _)| *visit).map(|(_, message)| message))
}

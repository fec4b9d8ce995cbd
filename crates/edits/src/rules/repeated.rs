//! Someone who makes a mistake once often makes it each time, so equal edits are also offered as one.

use std::collections::BTreeMap;

use crate::edit::Edit;

const MAX_COST: i32 = 24;
const MAX_PLACES: usize = 8;
const EXTRA_COST: i32 = 3;

/// Of two combined edits with the same cost, the one whose rule comes first here is tried first.
/// A rule need not be listed: it then comes last.
pub const TIE_ORDER: &str = "edit-arithmetic edit-wrong-function edit-arguments edit-comparison edit-boundary \
    edit-range edit-not-a-copy edit-stops-late edit-constant edit-jump edit-wrong-brackets edit-off-by-one \
    edit-and-or edit-one-item-only edit-not-called edit-lost-in-swap edit-prints-instead-of-returning \
    edit-returns-instead-of-printing edit-wrong-start-value edit-starts-late edit-starts-early edit-keyword \
    edit-stops-early edit-assignment-operator edit-wrong-part edit-wrong-condition edit-variable edit-missing-self \
    edit-unused-result edit-grouping edit-formula edit-extra-statements edit-backwards-assignment \
    edit-indented-too-far edit-inside-loop edit-indented-too-little edit-missing-condition edit-extra-condition \
    edit-extra-statement edit-extra-call edit-returns-none edit-incomplete-or edit-empty-check edit-lost-order \
    edit-extra-operand edit-sign edit-extra-item edit-missing-call edit-operand-order edit-negated-condition \
    edit-incomplete-condition edit-changed-while-looping edit-loop-source edit-opposite-answers edit-input-as-number";

pub fn combine_repeated(edits: &[Edit]) -> Vec<Edit> {
    let mut alike: BTreeMap<_, Vec<&Edit>> = BTreeMap::new();
    for edit in edits {
        if let [(range, _)] = &edit.splices[..]
            && !range.is_empty()
            && edit.cost <= MAX_COST
        {
            alike.entry((edit.rule.id, &edit.old, &edit.new)).or_default().push(edit);
        }
    }
    let mut combined: Vec<Edit> = alike.into_values().filter_map(combine).collect();
    combined.sort_by_cached_key(|edit| TIE_ORDER.split(' ').position(|id| id == edit.rule.id).unwrap_or(usize::MAX));
    combined
}

fn combine(mut group: Vec<&Edit>) -> Option<Edit> {
    group.sort_by_key(|edit| edit.splices[0].0.start());
    group.dedup_by(|next, kept| next.splices[0].0.start() < kept.splices[0].0.end());
    if !(2..=MAX_PLACES).contains(&group.len()) {
        return None;
    }
    let cost = group.iter().map(|edit| edit.cost).min()? + EXTRA_COST;
    let splices = group.iter().map(|edit| edit.splices[0].clone()).collect();
    Some(Edit { cost, splices, ..group[0].clone() })
}

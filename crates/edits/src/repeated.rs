//! Someone who makes a mistake once often makes it each time, so equal edits are also offered as one.

use std::collections::BTreeMap;

use crate::edit::Edit;
use crate::table::{MISSING_BREAK, REPEATED};

const MAX_COST: i32 = 24;
const MAX_PLACES: usize = 8;

pub fn combine_repeated(edits: &[Edit]) -> Vec<Edit> {
    let mut alike: BTreeMap<_, Vec<&Edit>> = BTreeMap::new();
    for edit in edits {
        if let [(range, _)] = &edit.splices[..]
            && (!range.is_empty() || *edit.rule == MISSING_BREAK)
            && edit.cost <= MAX_COST
        {
            alike.entry((edit.rule.id, &edit.old, &edit.new)).or_default().push(edit);
        }
    }
    alike.into_values().filter_map(combine).collect()
}

fn combine(mut group: Vec<&Edit>) -> Option<Edit> {
    group.sort_by_key(|edit| edit.splices[0].0.start());
    group.dedup_by(|next, kept| next.splices[0].0.start() < kept.splices[0].0.end());
    if !(2..=MAX_PLACES).contains(&group.len()) {
        return None;
    }
    let cost = group.iter().map(|edit| edit.cost).min()? + REPEATED;
    let splices = group.iter().map(|edit| edit.splices[0].clone()).collect();
    Some(Edit { cost, splices, is_certain: false, ..group[0].clone() })
}

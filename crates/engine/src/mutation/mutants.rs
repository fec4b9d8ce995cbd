//! The edits that repair everyday slips, used the other way round: to put such slips in.

use std::collections::{BTreeMap, HashSet};

use xxhash_rust::xxh3::xxh3_64;

use crate::repair::Base;
use crate::runner::Variant;
use testpilot_edits::{Edit, EditContext, all_edits};
use testpilot_python::{Index, Module, spliced};

/// Cheaper edits fix what is nearly always a mistake, such as `is` for `==`, and change nothing in working code.
/// Costlier ones are rewrites, which any test notices.
const COSTS: std::ops::RangeInclusive<i32> = 10..=15;
/// That of leaving out one statement.
const REMOVAL_COST: i32 = 17;
const MOST_PER_LINE: usize = 10;

pub struct Mutant {
    pub variant: Variant,
    pub text: String,
    pub line: u32,
    /// The code that goes and the code that comes, if the edit is one plain replacement.
    pub swap: Option<(String, String)>,
}

/// Mistakes in the statements that `is_wanted` accepts. Each line gets its likeliest before any gets a second.
pub fn mutants<'a>(
    index: &'a Index,
    file: &'a str,
    is_wanted: &dyn Fn(usize) -> bool,
) -> impl Iterator<Item = Mutant> + use<'a> {
    let module = index.module;
    let mut by_line: BTreeMap<u32, Vec<Edit>> = BTreeMap::new();
    for edit in all_edits(index, &EditContext::default(), &|at| is_wanted(at).then_some(0)) {
        if is_a_slip(module, &edit) {
            by_line.entry(edit.line).or_default().push(edit);
        }
    }
    let mut ranked: Vec<(usize, Edit)> = Vec::new();
    for mut edits in by_line.into_values() {
        edits.sort_by_key(|edit| edit.cost);
        ranked.extend(edits.into_iter().take(MOST_PER_LINE).enumerate());
    }
    // Scrambled lines spread a sample over the whole of a long file.
    ranked.sort_by_key(|(rank, edit)| (*rank, xxh3_64(&edit.line.to_le_bytes())));
    let mut seen = HashSet::new();
    ranked.into_iter().filter_map(move |(_, edit)| {
        let mutated = Module::new(spliced(&module.text, &edit.splices));
        if !mutated.is_valid() || !seen.insert(xxh3_64(mutated.text.as_bytes())) {
            return None;
        }
        let (old, new) = (module.slice(edit.splices[0].0), edit.splices[0].1.as_str());
        let is_plain =
            old.trim() != new.trim() && [old, new].iter().all(|code| !code.trim().is_empty() && !code.contains('\n'));
        Some(Mutant {
            variant: Base { file, module, is_program: true }.variant(module, &edit),
            swap: is_plain.then(|| (old.trim().to_owned(), new.trim().to_owned())),
            line: edit.line,
            text: mutated.text,
        })
    })
}

/// An edit that only adds to what is there, such as a start value, `int(…)`, brackets or a loop, seldom breaks anything.
fn is_a_slip(module: &Module, edit: &Edit) -> bool {
    let [(range, new)] = &edit.splices[..] else { return false };
    let old = module.slice(range);
    let only_adds = old.is_empty()
        || (old, new.as_str()) == ("if", "while")
        || new.ends_with(&format!("({old})"))
        || old.replace(['(', ')'], "") == new.replace(['(', ')'], "");
    if new.is_empty() { edit.cost <= REMOVAL_COST } else { COSTS.contains(&edit.cost) && !only_adds }
}

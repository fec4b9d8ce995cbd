//! The mutation score, and the mistakes that no case noticed.

use std::collections::BTreeSet;

use testpilot_report::Mutation;
use testpilot_workspace::text::count;

use super::page::{DIM, Page};

const MOST_SHOWN: usize = 20;

/// The survivors quote the repaired program, so they need `shows_code`.
pub fn draw(page: &mut Page, mutation: &Mutation, shows_code: bool) {
    let Mutation { tried, noticed, is_sample, survivors } = mutation;
    page.heading(&format!("Mutation score: {}%", noticed * 100 / tried.max(&1)));
    let sample = if *is_sample { ", a sample of those possible" } else { "" };
    page.prose(
        0,
        &format!("The passing cases noticed {noticed} of {}{sample}.", count(*tried as usize, "small mistake")),
    );
    if survivors.is_empty() || !shows_code {
        return;
    }
    page.prose(0, "Your tests would not notice if…");
    let reached: Vec<_> = survivors.iter().filter(|it| it.is_reached).collect();
    reached.iter().take(MOST_SHOWN).for_each(|it| page.item(0, (DIM, "- "), &it.change.to_string()));
    let unreached: BTreeSet<_> = survivors.iter().filter(|it| !it.is_reached).map(|it| it.line).collect();
    let lines: Vec<_> = unreached.iter().map(u32::to_string).collect();
    match &lines[..] {
        [] => {}
        [line] => page.item(0, (DIM, "- "), &format!("line {line} were wrong: no passing case runs it")),
        _ => page.item(0, (DIM, "- "), &format!("lines {} were wrong: no passing case runs them", lines.join(", "))),
    }
    if let more @ 1.. = reached.len().saturating_sub(MOST_SHOWN) {
        page.prose(0, &format!("--json lists {more} more."));
    }
}

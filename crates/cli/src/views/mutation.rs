//! The mutation score, and the mistakes that no case noticed.

use std::collections::BTreeSet;

use testpilot_report::{Argument, Mutation, msg};

use super::page::Page;

const MOST_SHOWN: usize = 20;

/// The survivors quote the repaired program, so they need `shows_code`.
pub fn draw(page: &mut Page, mutation: &Mutation, shows_code: bool) {
    let Mutation { tried, noticed, is_sample, ref survivors } = *mutation;
    page.heading(msg!("command-mutation-score", percent = noticed * 100 / tried.max(1)));
    if is_sample {
        page.prose(0, msg!("command-mutation-noticed-in-sample", noticed, tried));
    } else {
        page.prose(0, msg!("command-mutation-noticed", noticed, tried));
    }
    if survivors.is_empty() || !shows_code {
        return;
    }
    page.prose(0, msg!("command-mutation-survivors"));
    let reached: Vec<_> = survivors.iter().filter(|it| it.is_reached).collect();
    for survivor in reached.iter().take(MOST_SHOWN) {
        page.bullet(0, &survivor.change);
    }
    let unreached: BTreeSet<u32> = survivors.iter().filter(|it| !it.is_reached).map(|it| it.line).collect();
    let lines = Vec::from_iter(unreached);
    match lines[..] {
        [] => {}
        [line] => page.bullet(0, msg!("command-mutation-unreached-line", line)),
        _ => page.bullet(0, msg!("command-mutation-unreached-lines", lines = Argument::list(lines))),
    }
    if let count @ 1.. = reached.len().saturating_sub(MOST_SHOWN) {
        page.prose(0, msg!("command-mutation-more", count));
    }
}

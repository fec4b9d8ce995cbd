//! What a case file holds.

use std::path::Path;

use testpilot_engine::{CaseSummary, Generated, TargetSummary};
use testpilot_workspace::text::count;

use super::coverage::shares;
use super::page::Page;
use super::report::draw_notes;

pub fn draw_summary(page: &mut Page, summary: &CaseSummary) {
    let row = |it: &TargetSummary| {
        let name = it.target.clone().unwrap_or("(the script)".into());
        let numbers = [it.normal, it.boundary, it.exception, it.evidence].map(|number| number.to_string());
        [vec![name], numbers.into(), vec![it.missing.join(", ")]].concat()
    };
    let rows: Vec<_> = summary.targets.iter().map(row).collect();
    page.table(0, &["Function", "Normal", "Boundary", "Exception", "Evidence", "Missing"], &rows);
    let evidence: usize = summary.targets.iter().map(|it| it.evidence).sum();
    page.heading(&format!("{}; {evidence} can show that the code is right or wrong.", count(summary.cases, "case")));
}

pub fn draw_generated(page: &mut Page, generated: &Generated, program: &Path, output: Option<&Path>) {
    let Generated { cases, recorded, failing, coverage, .. } = generated;
    let place = output.map_or(String::new(), |path| format!(" to {}", path.display()));
    page.prose(0, &format!("Wrote {}{place}, reaching {}.", count(cases.len(), "case"), shares(*coverage)));
    if *recorded > 0 {
        page.prose(0, &format!("Recorded from what the code does now, right or wrong: {recorded}."));
    }
    draw_notes(page, &generated.notes);
    generated.model.iter().for_each(|usage| super::usage::draw(page, usage));
    if *failing > 0 {
        page.hint(&format!("the program fails {failing} of them; `testpilot run {}` says why", program.display()));
    }
}

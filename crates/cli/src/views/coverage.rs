//! How much of the program the cases reached.

use testpilot_report::{CaseKind, Coverage, FunctionCoverage, Share, Shares};
use testpilot_workspace::text::count;

use super::page::{DIM, Page};

const MOST_FUNCTIONS: usize = 15;
const MOST_GAPS: usize = 5;

pub fn shares(Shares { lines, branches }: Shares) -> String {
    let branches = if branches.total > 0 { format!(" and {} branches", part(branches)) } else { String::new() };
    format!("{} lines{branches}", part(lines))
}

/// For the status panel.
pub fn summary(coverage: &Coverage) -> Vec<String> {
    let Coverage { lines, branches, functions, .. } = *coverage;
    let functions =
        if functions.total > 0 { format!("; a passing case for {} functions", part(functions)) } else { String::new() };
    let evidence = format!("Reached: {}{functions}", shares(Shares { lines, branches }));
    let recorded = coverage.with_recorded.map(|it| format!("With the cases that are no evidence: {}", shares(it)));
    [evidence].into_iter().chain(recorded).collect()
}

pub fn draw(page: &mut Page, coverage: &Coverage) {
    let is_whole = coverage.missed_lines.is_empty() && coverage.missed_branches.is_empty();
    if coverage.covered_lines.is_empty() || is_whole && coverage.by_function.is_empty() {
        return;
    }
    page.heading("How much was checked");
    let rows: Vec<_> = coverage.by_function.iter().take(MOST_FUNCTIONS).map(row).collect();
    if !rows.is_empty() {
        page.table(2, &["Function", "Passed", "Failed", "Lines", "Branches", "Kinds of case"], &rows);
    }
    if let more @ 1.. = coverage.by_function.len() - rows.len() {
        page.line(2, &[(DIM, &format!("... and {}", count(more, "more function")))]);
    }
    if !coverage.missed_lines.is_empty() {
        let noun = if coverage.missed_lines.len() == 1 { "line" } else { "lines" };
        page.item(2, (DIM, "- "), &format!("No case ran {noun} {}.", ranges(coverage)));
    }
    for gap in coverage.missed_branches.iter().take(MOST_GAPS) {
        page.item(2, (DIM, "- "), &format!("On line {}, {}.", gap.line, gap.message));
    }
    if let more @ 1.. = coverage.missed_branches.len().saturating_sub(MOST_GAPS) {
        page.line(2, &[(DIM, &format!("... and {more} more"))]);
    }
}

fn part(share: Share) -> String {
    format!("{} of {}", share.covered, share.total)
}

fn row(function: &FunctionCoverage) -> Vec<String> {
    let name = |kind: &CaseKind| match kind {
        CaseKind::Normal => "normal",
        CaseKind::Boundary => "boundary",
        CaseKind::Exception => "exception",
    };
    let short =
        |share: Share| if share.total == 0 { "-".to_owned() } else { format!("{}/{}", share.covered, share.total) };
    let kinds = function.kinds.iter().map(name).collect::<Vec<_>>().join(", ");
    let (passed, failed) = (function.passed.to_string(), function.failed.to_string());
    vec![function.name.clone(), passed, failed, short(function.lines), short(function.branches), kinds]
}

/// Missed lines with no covered one between them make one range.
fn ranges(coverage: &Coverage) -> String {
    let covered_before = |line: &u32| coverage.covered_lines.partition_point(|it| it < line);
    let runs = coverage.missed_lines.chunk_by(|one, next| covered_before(one) == covered_before(next));
    let mut runs: Vec<_> = runs
        .map(|run| if let [first, .., last] = run { format!("{first}-{last}") } else { run[0].to_string() })
        .collect();
    if runs.len() > MOST_FUNCTIONS {
        runs.splice(MOST_FUNCTIONS.., ["...".to_owned()]);
    }
    runs.join(", ")
}

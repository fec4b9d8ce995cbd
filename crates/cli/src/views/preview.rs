//! What a dry run found.

use testpilot_report::Report;

use super::diagnosis::source_name;
use super::page::{CYAN, DIM, Page};
use super::report::{draw_notes, examples_read};

pub fn draw(page: &mut Page, report: &Report) {
    let lines: Vec<_> =
        [report.headline.to_string()].into_iter().chain(report.assignment.iter().map(examples_read)).collect();
    page.panel(CYAN, "DRY RUN", &report.file, &lines);
    for case in &report.cases {
        page.newline();
        page.item(0, (DIM, "- "), &case.title.to_string());
        if let Some(expected) = &case.expected {
            page.field(2, "expected", expected);
        }
        page.remark(2, "from", &source_name(&case.source));
    }
    draw_notes(page, &report.notes);
}

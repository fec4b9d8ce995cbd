//! The summary that ends a run of many files.

use testpilot_workspace::gradebook::Gradebook;
use textwrap::core::display_width;

use super::page::{BOLD, DIM, PLAIN, Page};
use super::report::status_label;

const MOST_GROUPS: usize = 5;
const MOST_LISTED: usize = 5;
const WIDEST_NAME: usize = 60;

pub fn draw(page: &mut Page, class: &Gradebook) {
    let width = class.rows.iter().map(|row| display_width(&row.name)).max().unwrap_or(0).clamp(4, WIDEST_NAME);
    let padded = |name: &str| format!("{name}{}  ", " ".repeat(width.saturating_sub(display_width(name))));
    page.line(0, &[(BOLD, &padded("File")), (BOLD, "Status   Cases passed as submitted")]);
    for row in &class.rows {
        let (style, status) = status_label(row.status);
        page.line(0, &[(PLAIN, &padded(&row.name)), (style, &format!("{status:9}")), (PLAIN, &class.score_text(row))]);
    }
    for group in class.groups().iter().take(MOST_GROUPS) {
        let cases = if group.cases.len() == 1 { "case".to_owned() } else { format!("{} cases", group.cases.len()) };
        page.heading(&format!("{} files fail the same {cases}", group.rows.len()));
        page.item(2, (DIM, "cases  "), &listed(group.cases.iter().map(|&case| &class.titles[case]), "; "));
        page.item(2, (DIM, "files  "), &listed(group.rows.iter().map(|&row| &class.rows[row].name), ", "));
    }
    page.heading(&class.totals());
}

fn listed<'a>(items: impl ExactSizeIterator<Item = &'a String>, separator: &str) -> String {
    let more = items.len().saturating_sub(MOST_LISTED);
    let shown = items.take(MOST_LISTED).map(String::as_str).collect::<Vec<_>>().join(separator);
    if more > 0 { format!("{shown} and {more} more") } else { shown }
}

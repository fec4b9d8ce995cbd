//! The summary that ends a run of many files.

use testpilot_report::{Message, msg};
use testpilot_workspace::gradebook::Gradebook;
use testpilot_workspace::text::labels::status_label;
use textwrap::core::display_width;

use super::page::{BOLD, DIM, PLAIN, Page, padded};
use super::report::status_style;

const MOST_GROUPS: usize = 5;
const MOST_LISTED: usize = 5;
const WIDEST_NAME: usize = 60;
const STATUS_WIDTH: usize = 9;
const LABEL_WIDTH: usize = 7;

pub fn draw(page: &mut Page, class: &Gradebook) {
    let width = class.rows.iter().map(|row| display_width(&row.name)).max().unwrap_or(0).clamp(4, WIDEST_NAME);
    let name_cell = |name: &str| padded(name, width) + "  ";
    let status_cell = |status: Message| padded(&status.to_string(), STATUS_WIDTH);
    let titles = [
        name_cell(&msg!("workspace-column-file").to_string()),
        status_cell(msg!("workspace-column-status")),
        msg!("command-column-score").to_string(),
    ];
    page.line(0, &[(BOLD, &titles.concat())]);
    for row in &class.rows {
        let (name, status) = (name_cell(&row.name), status_cell(status_label(row.status)));
        page.line(0, &[(PLAIN, &name), (status_style(row.status), &status), (PLAIN, &class.score_text(row))]);
    }
    for group in class.groups().iter().take(MOST_GROUPS) {
        page.heading(msg!("command-same-failures", files = group.rows.len(), cases = group.cases.len()));
        let cases = first_few(group.cases.iter().map(|&case| &class.titles[case].text), "; ");
        let files = first_few(group.rows.iter().map(|&row| &class.rows[row].name), ", ");
        for (label, list) in [(msg!("command-label-cases"), cases), (msg!("command-label-files"), files)] {
            page.item(2, (DIM, &padded(&label.to_string(), LABEL_WIDTH)), list);
        }
    }
    page.heading(class.totals());
}

fn first_few<'a>(items: impl ExactSizeIterator<Item = &'a String>, separator: &str) -> Message {
    let count = items.len().saturating_sub(MOST_LISTED);
    let list = items.take(MOST_LISTED).map(String::as_str).collect::<Vec<_>>().join(separator);
    if count > 0 { msg!("command-list-and-more", list, count) } else { Message::verbatim(list) }
}

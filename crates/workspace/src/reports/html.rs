//! One page that needs nothing else, and runs no script.

use html_escape::encode_text as escaped;
use testpilot_report::Share;

use crate::gradebook::{Gradebook, Row};
use crate::text::diff::{self, Kind};
use crate::text::labels::{diff_title, status_name, verdict_name};
use crate::text::{clean_line, count};

pub const OPENING: &str =
    "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<meta name=\"generator\" content=\"TestPilot\">\n";

const HEAD: &str = concat!(
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n",
    "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n",
    "<title>TestPilot report</title>\n<style>\n",
    include_str!("report.css"),
    "</style>\n<h1>TestPilot report</h1>\n",
);

pub fn render(class: &Gradebook) -> String {
    let mut html = format!("{OPENING}{HEAD}<p class=\"totals\">{}</p>\n", class.totals());
    html += "<p class=\"aside\">Cases are counted as submitted. <b>fixed</b> means that the submission is wrong and a \
             repair was found; <b>unclear</b> means that the evidence does not settle it.</p>\n";
    html += &groups(class);
    html +=
        "<h2>Submissions</h2>\n<table>\n<thead><tr><th>File<th>Status<th>Cases passed<th>Group<th>Findings</thead>\n";
    for (index, (row, group)) in class.grouped_rows().enumerate() {
        let (status, Share { covered: passed, total }) = (status_name(row.status), class.score(row));
        let meter =
            if total > 0 { format!("<meter value=\"{passed}\" max=\"{total}\"></meter> ") } else { String::new() };
        html += &format!(
            "<tr id=\"file-{index}\"><th scope=\"row\">{}<td><span class=\"status {status}\">{status}</span>\
             <td class=\"score\">{meter}{}<td>{}<td>{}\n",
            escaped(&row.name),
            class.score_text(row),
            group.map(|number| format!("<a href=\"#group-{number}\">{number}</a>")).unwrap_or_default(),
            findings(class, row),
        );
    }
    html + "</table>\n</html>\n"
}

fn groups(class: &Gradebook) -> String {
    let groups = class.groups();
    let mut html = String::from(if groups.is_empty() { "" } else { "<h2>Submissions that fail the same cases</h2>\n" });
    for (number, group) in (1..).zip(&groups) {
        let cases = group.cases.iter().map(|&case| format!("<li><code>{}</code>", escaped(&class.titles[case])));
        let files =
            group.rows.iter().map(|&row| format!("<a href=\"#file-{row}\">{}</a>", escaped(&class.rows[row].name)));
        html += &format!(
            "<section id=\"group-{number}\"><h3>Group {number}: {} submissions fail {}</h3>\n<ul>{}</ul>\n<p>{}</p></section>\n",
            group.rows.len(),
            count(group.cases.len(), "case"),
            cases.collect::<String>(),
            files.collect::<Vec<_>>().join(", "),
        );
    }
    html
}

fn findings(class: &Gradebook, row: &Row) -> String {
    let mut body = String::new();
    for finding in &row.findings {
        body += &format!("<p><b>{}.</b> {}</p>", verdict_name(finding.verdict), prose(&finding.text));
    }
    let failures = class.failed(row).map(|mark| {
        let failure = escaped(mark.failure.as_deref().unwrap_or_default());
        format!("<li><code>{}</code> {failure}", escaped(&class.titles[mark.case]))
    });
    let failures: String = failures.collect();
    if !failures.is_empty() {
        body += &format!("<h4>Failed cases</h4><ul>{failures}</ul>");
    }
    if let Some(diff) = &row.diff {
        body += &format!("<h4>{}</h4><pre>{}</pre>", diff_title(row.status), coloured(diff));
    }
    let headline = prose(&row.headline);
    if body.is_empty() { headline } else { format!("<details><summary>{headline}</summary>{body}</details>") }
}

fn coloured(diff: &str) -> String {
    let lines = diff::lines(diff).into_iter().filter_map(|(kind, line)| {
        let element = match kind {
            Kind::Header => return None,
            Kind::Hunk | Kind::Context => "span",
            Kind::Removed => "del",
            Kind::Added => "ins",
        };
        Some(format!("<{element}>{}</{element}>", escaped(&clean_line(line))))
    });
    lines.collect()
}

fn prose(text: &str) -> String {
    let text = escaped(text);
    let pieces = text.split('`').enumerate();
    pieces
        .map(|(index, piece)| if index % 2 == 1 { format!("<code>{piece}</code>") } else { piece.to_owned() })
        .collect()
}

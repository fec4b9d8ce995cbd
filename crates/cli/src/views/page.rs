//! Text for a terminal or a pipe. Everything drawn is cleaned here, so no view can pass on an escape sequence.

use std::fmt::Write;

use anstyle::{AnsiColor, Style};
use testpilot_report::Error;
use testpilot_workspace::text::{clean, clean_line, count, shorten};
use textwrap::core::display_width;

pub const PLAIN: Style = Style::new();
pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const RED: Style = AnsiColor::Red.on_default();
pub const GREEN: Style = AnsiColor::Green.on_default();
pub const YELLOW: Style = AnsiColor::Yellow.on_default();
pub const CYAN: Style = AnsiColor::Cyan.on_default();

const LABEL_WIDTH: usize = 10;
const MOST_VALUE_LINES: usize = 20;
const MOST_VALUE_CHARACTERS: usize = 400;

#[derive(Clone, Copy, Debug, Default)]
pub struct Look {
    /// With colours and a frame.
    pub decorated: bool,
    /// Where sentences wrap. They do not in a pipe.
    pub width: Option<usize>,
}

pub struct Page {
    look: Look,
    text: String,
}

impl Page {
    pub fn drawn(look: Look, draw: impl FnOnce(&mut Self)) -> String {
        let mut page = Self { look, text: String::new() };
        draw(&mut page);
        page.text
    }

    pub fn newline(&mut self) {
        self.text.push('\n');
    }

    /// One line, never wrapped.
    pub fn line(&mut self, indent: usize, spans: &[(Style, &str)]) {
        if spans.iter().any(|(_, text)| !text.is_empty()) {
            self.pad(indent);
        }
        for (style, text) in spans {
            self.span(*style, text);
        }
        self.newline();
    }

    pub fn heading(&mut self, text: &str) {
        self.newline();
        self.line(0, &[(BOLD, text)]);
    }

    /// Wrapped sentences, with `code` in colour.
    pub fn prose(&mut self, indent: usize, text: &str) {
        self.item(indent, (PLAIN, ""), text);
    }

    /// Prose that hangs after a label.
    pub fn item(&mut self, indent: usize, (style, label): (Style, &str), text: &str) {
        let margin = indent + display_width(label);
        self.pad(indent);
        self.span(style, label);
        let mut in_code = false;
        for (index, line) in self.wrap(text, margin).iter().enumerate() {
            self.pad(if index == 0 { 0 } else { margin });
            self.code_in_colour(line, &mut in_code);
            self.newline();
        }
    }

    /// A labelled value, whose own spaces and lines matter.
    pub fn field(&mut self, indent: usize, label: &str, value: &str) {
        let value = if value.is_empty() { "(nothing)" } else { value };
        let mut lines = value.split_terminator('\n');
        for (index, line) in lines.by_ref().take(MOST_VALUE_LINES).enumerate() {
            let label = format!("{:LABEL_WIDTH$}", if index == 0 { label } else { "" });
            self.line(indent, &[(DIM, &label), (PLAIN, &shorten(line, MOST_VALUE_CHARACTERS))]);
        }
        if let more @ 1.. = lines.count() {
            self.line(indent + LABEL_WIDTH, &[(DIM, &format!("... and {}", count(more, "more line")))]);
        }
    }

    /// Prose that lines up with [`Self::field`].
    pub fn remark(&mut self, indent: usize, label: &str, text: &str) {
        self.item(indent, (DIM, &format!("{label:LABEL_WIDTH$}")), text);
    }

    /// Each column is as wide as its widest cell.
    pub fn table(&mut self, indent: usize, titles: &[&str], rows: &[Vec<String>]) {
        let titles = titles.iter().map(ToString::to_string).collect();
        let cleaned = |row: &Vec<String>| row.iter().map(|cell| clean_line(cell)).collect();
        let rows: Vec<Vec<String>> = [&titles].into_iter().chain(rows).map(cleaned).collect();
        let widest = |column: usize| rows.iter().map(|row| display_width(&row[column])).max().unwrap_or(0);
        let widths: Vec<_> = (0..titles.len()).map(widest).collect();
        for (number, row) in rows.iter().enumerate() {
            let padded =
                |(cell, width): (&String, &usize)| format!("{cell}{}", " ".repeat(width + 2 - display_width(cell)));
            let line: String = row.iter().zip(&widths).map(padded).collect();
            self.line(indent, &[(if number == 0 { DIM } else { PLAIN }, line.trim_end())]);
        }
    }

    pub fn panel(&mut self, style: Style, label: &str, title: &str, paragraphs: &[String]) {
        let Some(width) = self.look.width.filter(|_| self.look.decorated) else {
            self.line(0, &[(style.bold(), label), (PLAIN, " "), (BOLD, title)]);
            return paragraphs.iter().for_each(|paragraph| self.prose(2, paragraph));
        };
        let title = format!(" {} ", clean_line(title));
        let rule = "─".repeat(width.saturating_sub(display_width(label) + display_width(&title) + 4));
        self.line(0, &[(style, "╭─ "), (style.bold(), label), (BOLD, &title), (style, &rule), (style, "╮")]);
        for paragraph in paragraphs {
            let mut in_code = false;
            for line in self.wrap(paragraph, 4) {
                self.span(style, "│ ");
                self.code_in_colour(&line, &mut in_code);
                self.pad(width.saturating_sub(display_width(&line) + 3));
                self.line(0, &[(style, "│")]);
            }
        }
        self.line(0, &[(style, &format!("╰{}╯", "─".repeat(width.saturating_sub(2))))]);
    }

    pub fn problem(&mut self, problem: &Error) {
        self.line(0, &[(RED.bold(), "error: "), (PLAIN, &problem.message.to_string())]);
        self.hint(&problem.hint.to_string());
    }

    pub fn hint(&mut self, text: &str) {
        self.line(0, &[(CYAN.bold(), "hint: "), (PLAIN, text)]);
    }

    /// Leaves the cursor after it.
    pub fn prompt(&mut self, text: &str) {
        self.span(BOLD, text);
    }

    fn wrap(&self, text: &str, margin: usize) -> Vec<String> {
        let text = clean(text.trim_end());
        let Some(width) = self.look.width else { return text.split('\n').map(str::to_owned).collect() };
        let options = textwrap::Options::new(width.saturating_sub(margin).max(20))
            .word_splitter(textwrap::WordSplitter::NoHyphenation);
        textwrap::wrap(&text, options).into_iter().map(String::from).collect()
    }

    fn code_in_colour(&mut self, line: &str, in_code: &mut bool) {
        for (index, piece) in line.split('`').enumerate() {
            if index > 0 {
                self.span(DIM, "`");
                *in_code = !*in_code;
            }
            self.span(if *in_code { CYAN } else { PLAIN }, piece);
        }
    }

    fn span(&mut self, style: Style, text: &str) {
        let style = if self.look.decorated && !text.is_empty() { style } else { PLAIN };
        let _ = write!(self.text, "{style}{}{style:#}", clean_line(text));
    }

    fn pad(&mut self, spaces: usize) {
        self.text.extend(std::iter::repeat_n(' ', spaces));
    }
}

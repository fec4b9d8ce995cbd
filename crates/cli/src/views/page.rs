//! Text for a terminal or a pipe. Everything drawn is cleaned here, so no view can pass on an escape sequence.

use std::fmt::{Display, Write};

use anstyle::{AnsiColor, Style};
use testpilot_report::{Error, Message, msg};
use testpilot_workspace::text::{clean, clean_line, shorten};
use textwrap::core::display_width;
use textwrap::{WordSeparator, WordSplitter};

pub const PLAIN: Style = Style::new();
pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const RED: Style = AnsiColor::Red.on_default();
pub const GREEN: Style = AnsiColor::Green.on_default();
pub const YELLOW: Style = AnsiColor::Yellow.on_default();
pub const CYAN: Style = AnsiColor::Cyan.on_default();

pub const LABEL_WIDTH: usize = 10;
const MOST_VALUE_LINES: usize = 20;
const MOST_VALUE_CHARACTERS: usize = 400;

#[derive(Clone, Copy, Debug, Default)]
pub struct Appearance {
    /// With colours and a frame.
    pub decorated: bool,
    /// Where sentences wrap. They do not in a pipe.
    pub width: Option<usize>,
}

/// With spaces after it, up to `width` columns of a terminal. A Chinese character fills two.
pub fn padded(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(display_width(text))))
}

/// The items, with the language's comma between them.
pub fn listed(items: impl IntoIterator<Item = impl Display>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    items.join(&msg!("list-separator").to_string())
}

pub struct Page {
    appearance: Appearance,
    text: String,
}

impl Page {
    pub fn drawn(appearance: Appearance, draw: impl FnOnce(&mut Self)) -> String {
        let mut page = Self { appearance, text: String::new() };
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

    pub fn heading(&mut self, text: Message) {
        self.newline();
        self.line(0, &[(BOLD, &text.to_string())]);
    }

    /// Wrapped sentences, with `code` in colour.
    pub fn prose(&mut self, indent: usize, text: impl Display) {
        self.item(indent, (PLAIN, ""), text);
    }

    /// Prose that hangs after a label.
    pub fn item(&mut self, indent: usize, (style, label): (Style, &str), text: impl Display) {
        let margin = indent + display_width(label);
        self.pad(indent);
        self.span(style, label);
        let mut in_code = false;
        for (index, line) in self.wrap(&text.to_string(), margin).iter().enumerate() {
            self.pad(if index == 0 { 0 } else { margin });
            self.code_in_colour(line, &mut in_code);
            self.newline();
        }
    }

    /// A labelled value, whose own spaces and lines matter.
    pub fn field(&mut self, indent: usize, label: Message, value: impl Display) {
        let mut value = value.to_string();
        if value.is_empty() {
            value = msg!("command-nothing").to_string();
        }
        let mut label = label.to_string();
        let mut lines = value.split_terminator('\n');
        for line in lines.by_ref().take(MOST_VALUE_LINES) {
            self.line(indent, &[(DIM, &padded(&label, LABEL_WIDTH)), (PLAIN, &shorten(line, MOST_VALUE_CHARACTERS))]);
            label.clear();
        }
        if let count @ 1.. = lines.count() {
            self.dimmed(indent + LABEL_WIDTH, msg!("command-more-lines", count));
        }
    }

    /// Prose that lines up with [`Self::field`].
    pub fn remark(&mut self, indent: usize, label: Message, text: impl Display) {
        self.item(indent, (DIM, &padded(&label.to_string(), LABEL_WIDTH)), text);
    }

    /// One line, never wrapped.
    pub fn dimmed(&mut self, indent: usize, text: Message) {
        self.line(indent, &[(DIM, &text.to_string())]);
    }

    pub fn bullet(&mut self, indent: usize, text: impl Display) {
        self.item(indent, (DIM, "- "), text);
    }

    /// Each column is as wide as its widest cell.
    pub fn table(&mut self, indent: usize, titles: &[Message], rows: &[Vec<String>]) {
        let titles = titles.iter().map(ToString::to_string).collect();
        let cleaned = |row: &Vec<String>| row.iter().map(|cell| clean_line(cell)).collect();
        let rows: Vec<Vec<String>> = [&titles].into_iter().chain(rows).map(cleaned).collect();
        let widest = |column: usize| rows.iter().map(|row| display_width(&row[column])).max().unwrap_or(0);
        let widths: Vec<_> = (0..titles.len()).map(widest).collect();
        for (number, row) in rows.iter().enumerate() {
            let line: String = row.iter().zip(&widths).map(|(cell, width)| padded(cell, width + 2)).collect();
            self.line(indent, &[(if number == 0 { DIM } else { PLAIN }, line.trim_end())]);
        }
    }

    pub fn panel(&mut self, style: Style, label: Message, title: &str, paragraphs: &[Message]) {
        let label = &label.to_string().to_uppercase();
        let Appearance { decorated: true, width: Some(width) } = self.appearance else {
            self.line(0, &[(style.bold(), label), (PLAIN, " "), (BOLD, title)]);
            for paragraph in paragraphs {
                self.prose(2, paragraph);
            }
            return;
        };
        let title = format!(" {} ", clean_line(title));
        let rule = "─".repeat(width.saturating_sub(display_width(label) + display_width(&title) + 4));
        self.line(0, &[(style, "╭─ "), (style.bold(), label), (BOLD, &title), (style, &rule), (style, "╮")]);
        for paragraph in paragraphs {
            let mut in_code = false;
            for line in self.wrap(&paragraph.to_string(), 4) {
                self.span(style, "│ ");
                self.code_in_colour(&line, &mut in_code);
                self.pad(width.saturating_sub(display_width(&line) + 3));
                self.line(0, &[(style, "│")]);
            }
        }
        self.line(0, &[(style, &format!("╰{}╯", "─".repeat(width.saturating_sub(2))))]);
    }

    pub fn error(&mut self, error: &Error) {
        self.line(0, &[(RED.bold(), &msg!("command-label-error").to_string()), (PLAIN, &error.message.to_string())]);
        self.hint(&error.hint);
    }

    pub fn hint(&mut self, text: impl Display) {
        self.line(0, &[(CYAN.bold(), &msg!("command-label-hint").to_string()), (PLAIN, &text.to_string())]);
    }

    /// Leaves the cursor after it.
    pub fn prompt(&mut self, text: Message) {
        self.span(BOLD, &text.to_string());
    }

    fn wrap(&self, text: &str, margin: usize) -> Vec<String> {
        let text = clean(text.trim_end());
        let Some(width) = self.appearance.width else { return text.split('\n').map(str::to_owned).collect() };
        // Chinese has no spaces to break at. Elsewhere only spaces will do, so that paths and flags stay whole.
        let has_wide_characters = display_width(&text) > text.chars().count();
        let separator =
            if has_wide_characters { WordSeparator::UnicodeBreakProperties } else { WordSeparator::AsciiSpace };
        let options = textwrap::Options::new(width.saturating_sub(margin).max(20))
            .word_separator(separator)
            .word_splitter(WordSplitter::NoHyphenation);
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
        let style = if self.appearance.decorated && !text.is_empty() { style } else { PLAIN };
        let _ = write!(self.text, "{style}{}{style:#}", clean_line(text));
    }

    pub fn pad(&mut self, spaces: usize) {
        self.text.extend(std::iter::repeat_n(' ', spaces));
    }
}

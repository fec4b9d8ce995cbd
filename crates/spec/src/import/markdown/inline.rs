//! Decides which characters of a text are markup.
//!
//! The text may be a program's output, so what the parser takes for markup is checked, and stays as typed if in doubt.

use std::collections::HashMap;

use lazy_regex::regex;
use pulldown_cmark::{Event, LinkType, Parser, Tag, TagEnd};

use crate::document::Span;
use crate::import::appearance::Appearance;
use crate::import::builder::Styled;
use crate::import::html::inline_appearance;

const MAX_NESTING: usize = 16;
const EMPHASIS: Appearance = Appearance { emphasis: true, code: false };
const CODE: Appearance = Appearance { emphasis: false, code: true };

pub type Events<'a> = Vec<(Event<'a>, Span)>;

/// Keeps quotes, HTML blocks and fences from the parser, as those that are left are text. No offset moves.
pub fn mask(text: &str) -> String {
    let start = regex!(r"(?m)^[ \t]*(?:[-*+] +|[0-9]+[.)] +)*(>|~~~|```[^`\n]*$|<[^<>\n]*>?[ \t]*$|</?[!?\w]+)");
    let inline_tag = regex!(r"(?i)^</?(?:a|b|i|u|em|br|tt|var|kbd|sub|sup|ins|code|samp|span|font|mark|strong)$");
    let mut masked = text.to_owned();
    for found in start.captures_iter(text).filter_map(|found| found.get(1)) {
        if !inline_tag.is_match(found.as_str()) {
            masked.replace_range(found.start()..found.start() + 1, "%");
        }
    }
    masked
}

pub fn parse(masked: &str) -> Events<'_> {
    // Text that trips the parser is still worth reading as it is.
    std::panic::catch_unwind(|| Parser::new(masked).into_offset_iter().collect()).unwrap_or_default()
}

pub struct Markup<'a> {
    text: &'a str,
    /// These two have an entry for each byte.
    hidden: Vec<bool>,
    appearances: Vec<Appearance>,
    /// What is shown in place of the hidden text at an offset.
    shown: HashMap<usize, String>,
}

impl<'a> Markup<'a> {
    pub fn new(text: &'a str, events: &Events) -> Self {
        let (hidden, appearances) = (vec![false; text.len()], vec![Appearance::default(); text.len()]);
        let mut markup = Self { text, hidden, appearances, shown: HashMap::new() };
        let mut open_tags = Vec::new();
        let (mut depth, mut last_end) = (0, 0);
        for (event, span) in events {
            let Some(source) = text.get(span.clone()) else { continue };
            match event {
                Event::Start(Tag::Emphasis | Tag::Strong | Tag::Link { .. } | Tag::Image { .. }) => depth += 1,
                Event::End(TagEnd::Emphasis | TagEnd::Strong | TagEnd::Link | TagEnd::Image) => depth -= 1,
                Event::Start(_) | Event::End(_) => open_tags.clear(),
                _ => {}
            }
            match event {
                _ if depth > MAX_NESTING => {}
                Event::Start(Tag::Emphasis) => markup.emphasis(span, 1),
                Event::Start(Tag::Strong) => markup.emphasis(span, 2),
                Event::Start(Tag::Image { .. }) => markup.hide(span.clone()),
                Event::Start(Tag::Link { link_type, dest_url, .. }) => markup.link(span, *link_type, dest_url),
                Event::Code(_) => markup.code(span),
                Event::InlineHtml(_) => markup.tag(span, &mut open_tags),
                Event::HardBreak if source.starts_with('\\') && markup.follows_word(span.start) => {
                    markup.hide(span.start..span.start + 1);
                }
                Event::Text(shown)
                    if source.starts_with('&') && source.ends_with(';') && shown.len() < source.len() =>
                {
                    markup.replace(span, shown);
                }
                Event::Text(_) if span.start > last_end => markup.escape(span.start),
                _ => {}
            }
            last_end = if matches!(event, Event::Start(_)) { span.start.saturating_sub(1) } else { span.end };
        }
        markup
    }

    /// What a line of the text shows: several lines if it has `<br>`, and none if it is all markup.
    pub fn lines(&self, span: Span) -> Vec<Styled> {
        let mut lines = vec![Styled::default()];
        let source = &self.text[span.clone()];
        let keeps_escapes = is_picture(source);
        let mut quote = None;
        for (at, character) in source.char_indices() {
            let (offset, last) = (span.start + at, lines.len() - 1);
            let appearance = self.appearances[offset];
            if !self.hidden[offset] {
                lines[last].push(character, appearance);
                if quote == Some(character) {
                    quote = None;
                } else if matches!(character, '"' | '\'') && !source[..at].ends_with(char::is_alphanumeric) {
                    quote = quote.or(Some(character));
                }
                continue;
            }
            match self.shown.get(&offset).map(String::as_str) {
                Some("\n") => lines.push(Styled::default()),
                Some("\\") if character == '\\' && quote.is_none() && !keeps_escapes => {}
                Some(shown) => lines[last].push_str(shown, appearance),
                None => {}
            }
        }
        if lines[lines.len() - 1].is_blank() && self.hidden[span].contains(&true) {
            lines.pop();
        }
        lines
    }

    fn hide(&mut self, span: Span) {
        self.hidden[span].fill(true);
    }

    fn replace(&mut self, span: &Span, shown: &str) {
        self.hide(span.clone());
        self.shown.insert(span.start, shown.to_owned());
    }

    /// Hides what is round `inner`, and styles it.
    fn unwrap(&mut self, outer: &Span, inner: Span, appearance: Appearance) {
        self.hide(outer.start..inner.start);
        self.hide(inner.end..outer.end);
        for found in &mut self.appearances[inner] {
            found.emphasis |= appearance.emphasis;
            found.code |= appearance.code;
        }
    }

    fn follows_word(&self, offset: usize) -> bool {
        self.text[..offset].strip_suffix([' ', ':', '.', '*', '`']).unwrap_or(&self.text[..offset]).ends_with(is_word)
    }

    fn is_in_quotes(&self, span: &Span) -> bool {
        ['"', '\'']
            .iter()
            .any(|&mark| self.text[..span.start].ends_with(mark) && self.text[span.end..].starts_with(mark))
    }

    fn emphasis(&mut self, span: &Span, width: usize) {
        let inner = span.start + width..span.end.saturating_sub(width);
        let Some(words) = self.text.get(inner.clone()) else { return };
        let mark = self.text.as_bytes()[span.start];
        let (before, after) = (&self.text[..span.start], &self.text[span.end..]);
        let is_mark = |byte: &u8| *byte == mark;
        let marks_before = before.bytes().rev().take(4).take_while(is_mark).count();
        let marks_after = after.bytes().take(4).take_while(is_mark).count();
        let marks_inside = words.bytes().take(4).take_while(is_mark).count();
        // Marks next to these are fine if they were taken for emphasis themselves.
        let has_stray_marks = (marks_before > 0 && !self.hidden[span.start - 1])
            || (marks_after > 0 && !self.hidden[span.end])
            || width + marks_inside > 3;
        let is_arithmetic = after.starts_with(|next: char| next.is_ascii_alphanumeric() || next == '(')
            || (width == 1 && before.ends_with(|last: char| last.is_ascii_alphanumeric() || ")]".contains(last)));
        let is_symbol = width == 2 && mark == b'*' && words.len() <= 3 && !words.contains(['*', ' ', '\n']);
        let is_picture = !(words.contains(is_word) || is_symbol) || (words.contains('\n') && !words.contains(' '));
        let is_string = self.is_in_quotes(span) && (width == 1 || before[..before.len() - 1].ends_with(['(', '[']));
        let is_name = mark == b'_' && (before.ends_with('.') || (width == 2 && is_dunder(words)));
        if !(has_stray_marks || is_arithmetic || is_picture || is_string || is_name) {
            self.unwrap(span, inner, EMPHASIS);
        }
    }

    fn code(&mut self, span: &Span) {
        let source = &self.text[span.clone()];
        let content = source.trim_matches('`');
        let is_padded = content.starts_with(' ') && content.ends_with(' ') && !content.trim().is_empty();
        let margin = (source.len() - content.len()) / 2 + usize::from(is_padded);
        let inner = span.start + margin..span.end - margin;
        if self.text.get(inner.clone()).is_some() {
            self.unwrap(span, inner, CODE);
        }
    }

    fn link(&mut self, span: &Span, kind: LinkType, target: &str) {
        let source = &self.text[span.clone()];
        let is_subscript = self.text[..span.start].ends_with(|last: char| last.is_ascii_alphanumeric() || last == ']');
        let end = match kind {
            LinkType::Inline if !is_subscript => source.rfind("]("),
            LinkType::Reference if target.contains('/') => source.rfind("]["),
            LinkType::Shortcut if target.contains('/') && !is_subscript => source.rfind(']'),
            _ => None,
        };
        if let Some(end) = end.filter(|_| source.starts_with('[')) {
            self.unwrap(span, span.start + 1..span.start + end, Appearance::default());
        }
    }

    /// Whether the backslash is dropped is settled with the rest of its line.
    fn escape(&mut self, offset: usize) {
        if self.text[..offset].ends_with('\\')
            && self.text[offset..].starts_with(|next| "*_#`[]<>|.-+!$=~".contains(next))
        {
            self.replace(&(offset - 1..offset), "\\");
        }
    }

    /// A tag with no partner, such as the `<b>` of `<a> + <b>`, is a placeholder.
    fn tag(&mut self, span: &Span, open: &mut Vec<(String, Span)>) {
        let source = &self.text[span.clone()];
        let name = source.trim_start_matches(['<', '/']).split(|next: char| !next.is_ascii_alphanumeric()).next();
        let name = name.unwrap_or_default().to_ascii_lowercase();
        if source.starts_with("<!--") || (name == "img" && source.contains('=')) {
            self.hide(span.clone());
        } else if name == "br" && !self.is_in_quotes(span) {
            self.replace(span, "\n");
        } else if !source.starts_with("</") {
            if open.len() == MAX_NESTING {
                open.remove(0);
            }
            open.push((name, span.clone()));
        } else if let Some(at) = open.iter().rposition(|(opened, _)| *opened == name) {
            let opening = open[at].1.clone();
            open.truncate(at);
            let outer = opening.start..span.end;
            if let Some(appearance) = inline_appearance(&name, &self.text[opening.clone()])
                && !self.is_in_quotes(&outer)
            {
                self.unwrap(&outer, opening.end..span.start, appearance);
                match name.as_str() {
                    "sup" => self.replace(&opening, "^"),
                    "p" | "pre" | "li" => self.replace(span, "\n"),
                    _ => {}
                }
            }
        }
    }
}

fn is_word(character: char) -> bool {
    character.is_alphanumeric()
}

/// Whether the backslashes of a line are drawn, as in `/\_/\`, rather than escapes, as in `\*\*\*`.
fn is_picture(line: &str) -> bool {
    line.contains('\\') && !regex!(r"[^\W_]|^(?:\\[*#]|\s|<br>)+$").is_match(line)
}

fn is_dunder(name: &str) -> bool {
    let names = regex!(
        "^(?:[a-z]+_[a-z_]+|init|main|name|str|repr|len|iter|next|call|doc|file|dict|class|new|del|all|hash|bool|int|\
         float|eq|ne|[lg][te]|neg|pos|abs|enter|exit|contains|format|future|slots|version|author|pycache|builtins|\
         reversed|round|index|invert|(?:get|set|del)(?:item|attr)?|[ri]?(?:add|sub|mul|(?:true|floor)?div|mod|pow|and|or))$"
    );
    names.is_match(name)
}

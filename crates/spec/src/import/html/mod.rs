//! Web pages, and fragments of them.

mod element;
mod flow;
mod stored;
mod walk;

use std::cell::Cell;
use std::time::Instant;

use dom_query::NodeId;
use html5ever::tendril::TendrilSink;
use html5ever::tree_builder::Tracer;
use lazy_regex::regex;

pub use self::element::inline_appearance;
pub use self::stored::{escape, to_html};
use super::builder::Builder;
use super::{ImportError, TIME_LIMIT};
use crate::document::Document;

const CHUNK_BYTES: usize = 2048;
const ORDINARY_DEPTH: usize = 40;
/// Tags, each counted once for every open element beyond the ordinary depth.
const MAX_PARSING_WORK: usize = 5_000_000;

/// Whether the text is a whole page, or a fragment that is mainly tags.
pub fn is_html(text: &str) -> bool {
    let text = text.trim_start_matches('\u{feff}').trim_start();
    let page = regex!(r"(?i)^(?:<\?xml[^>]*>\s*|<!--[^>]*>\s*)*<(?:!doctype\s+html|html|head|body|meta)[\s>]");
    if !text.starts_with('<') {
        return false;
    }
    if page.is_match(&text[..text.floor_char_boundary(4096)]) {
        return true;
    }
    // Markdown often starts with a tag too, so most of the text must be inside elements that are closed.
    let tags =
        regex!(r"(?i)<(/?)(?:p|div|pre|table|ul|ol|dl|h[1-6]|section|article|main|blockquote|style|script)\b[^<>]*>");
    let (mut depth, mut end, mut inside, mut outside) = (0_usize, 0, 0, 0);
    for tag in tags.captures_iter(text) {
        let span = tag.get_match().range();
        *(if depth > 0 { &mut inside } else { &mut outside }) += text[end..span.start].trim().len();
        inside += span.len();
        depth = if tag[1].is_empty() { depth + 1 } else { depth.saturating_sub(1) };
        end = span.end;
    }
    outside += text[end..].trim().len();
    inside > outside && !regex!(r"(?m)^ {0,3}```|^#{2,6} \w").is_match(text)
}

pub fn read(html: &str) -> Result<Document, ImportError> {
    let page = parse(html)?;
    if let Some(document) = stored::read(&page) {
        return Ok(document);
    }
    let mut builder = Builder::default();
    walk::read(&page, &mut builder);
    Ok(builder.finish())
}

/// Adds nothing if it fails.
pub fn append(builder: &mut Builder, html: &str) -> Result<(), ImportError> {
    walk::read(&parse(html)?, builder);
    Ok(())
}

/// The parser looks through the open elements at each tag, so it is stopped if there are too many for too long.
fn parse(html: &str) -> Result<dom_query::Document, ImportError> {
    let mut parser = html5ever::parse_document(dom_query::Document::default(), Default::default());
    let (mut rest, mut work, start) = (html, 0, Instant::now());
    while !rest.is_empty() {
        let chunk;
        (chunk, rest) = rest.split_at(rest.floor_char_boundary(CHUNK_BYTES));
        parser.process(chunk.into());
        let open = OpenElements::default();
        parser.tokenizer.sink.trace_handles(&open);
        work += open.0.get().saturating_sub(ORDINARY_DEPTH) * chunk.matches('<').count();
        if work > MAX_PARSING_WORK || start.elapsed() > TIME_LIMIT {
            return Err(ImportError::TooComplex);
        }
    }
    Ok(parser.finish())
}

#[derive(Default)]
struct OpenElements(Cell<usize>);

impl Tracer for OpenElements {
    type Handle = NodeId;

    fn trace_handle(&self, _: &NodeId) {
        self.0.set(self.0.get() + 1);
    }
}

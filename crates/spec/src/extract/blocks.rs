//! Cuts a document into blocks: what stands under a label, and code blocks that have none.

use super::Extraction;
use super::block_reader::{Block, BlockReader};
use super::labels::{self, LabelKind};
use super::line_labels::MAX_LOOKAHEAD;
use crate::code;
use crate::document::Role;
use crate::example::Screen;

pub fn blocks(it: &Extraction) -> Vec<Block> {
    let block_reader = BlockReader::new(it);
    let mut found: Vec<Block> = Vec::new();
    let (mut at, mut last_is_python) = (0, false);
    while at < it.len() {
        let block = block_reader.block_at(at);
        at = block.as_ref().map_or(0, |block| block.lines.end).max(at + 1);
        let Some(mut block) = block else { continue };
        last_is_python = join_python(it, &mut found, &block, last_is_python);
        if last_is_python || join_code_block(it, &mut found, &block) {
            continue;
        }
        let own_start = block.lines.start;
        // "Sample input", and then "Here is an input:".
        if let Some(last) = found.pop_if(|last| last.screen.lines.is_empty() && continues(it, last, &block)) {
            block.lines.start = last.lines.start;
            block.lead_in = block.lead_in.or(last.lead_in.clone());
            let is_sample = block.is_sample() || last.is_sample();
            if block.kind().is_none_or(|kind| kind == LabelKind::Example) {
                block.label = last.label;
            }
            block.label.iter_mut().for_each(|label| label.is_sample = is_sample);
        }
        // Under "Input" or "Output", "Example 1: 5" and "Example 2: 7" are each one.
        let is_listed = |last: &&Block| {
            let is_item = |block: &Block| {
                block
                    .inline_label
                    .as_ref()
                    .is_some_and(|it| labels::label(it).is_some_and(|it| it.kind == LabelKind::Example))
            };
            is_item(last) && is_item(&block) && it.next_filled(last.lines.end) == Some(own_start)
        };
        if let Some(last) = found.last().filter(is_listed) {
            block.label.clone_from(&last.label);
        }
        found.push(block);
    }
    found
}

/// An input may be in several code blocks. Its output is then in one too, perhaps after a line of working.
fn join_code_block(it: &Extraction, found: &mut [Block], next: &Block) -> bool {
    let ends_in_code = |block: &Block| matches!(it.document.role(block.lines.end - 1), Role::Code(_));
    let is_input = |block: &Block| block.kind() == Some(LabelKind::Input) && block.is_sample() && ends_in_code(block);
    let is_next = found.last().is_some_and(|last| it.next_filled(last.lines.end) == Some(next.lines.start));
    if !is_next || next.label.is_some() || !ends_in_code(next) {
        return false;
    }
    let last = match found {
        [.., last] if is_input(last) => {
            last.screen = Screen::of(&(last.screen.text() + &next.screen.text()));
            last
        }
        [.., input, last] if is_input(input) && last.kind() == Some(LabelKind::Output) && !ends_in_code(last) => {
            (last.screen, last.is_bounded) = (next.screen.clone(), false);
            last
        }
        _ => return false,
    };
    last.lines.end = next.lines.end;
    true
}

/// In plain text, blank lines may part the statements of one driver.
fn join_python(it: &Extraction, found: &mut [Block], next: &Block, last_is_python: bool) -> bool {
    let is_python = |block: &Block| {
        it.document.role(block.lines.end - 1) == Role::Text
            && block.screen.length < MAX_LOOKAHEAD
            && code::is_python(&code::dedented(&block.screen.text()))
    };
    let Some(last) = found.last_mut().filter(|last| it.next_filled(last.lines.end) == Some(next.lines.start)) else {
        return false;
    };
    if next.label.is_some()
        || last.kind() == Some(LabelKind::Output)
        || last.screen.length >= MAX_LOOKAHEAD
        || !is_python(next)
        || !last_is_python && !is_python(last)
    {
        return false;
    }
    if !last_is_python {
        last.screen = Screen::of(&code::dedented(&last.screen.text()));
    }
    last.screen.lines.extend(Screen::of(&code::dedented(&next.screen.text())).lines);
    last.screen.length = last.screen.lines.len();
    last.lines.end = next.lines.end;
    true
}

fn continues(it: &Extraction, empty: &Block, next: &Block) -> bool {
    let is_next = it.next_filled(empty.lines.end) == Some(next.lines.start);
    is_next
        && match (empty.kind(), next.kind()) {
            (Some(LabelKind::Aside), _) | (_, Some(LabelKind::Aside)) => false,
            (Some(LabelKind::Example | LabelKind::Run | LabelKind::Code), _) | (_, None) => true,
            (Some(LabelKind::Output), Some(LabelKind::Run | LabelKind::Example)) => true,
            (Some(LabelKind::Input), Some(LabelKind::Example)) => empty.is_sample() || next.inline_label.is_some(),
            (one, other) => one == other,
        }
}

//! Asks a model about a syntax error that no rule is sure of.

use serde_json::json;
use testpilot_edits::{SyntaxError, SyntaxFix};
use testpilot_python::{self as python, Module};
use testpilot_report::{Error, Message, msg};

use crate::context::Context;
use crate::model::{CodeView, LineEdit, with_hunks};

const ATTEMPTS: u32 = 2;
/// On each side of the error.
const LINES_SHOWN: u32 = 60;
/// More new or lost words than these are a rewrite, which nothing here could check.
const MAX_CHANGED_WORDS: usize = 12;

/// None unless Python accepts all of `text` with it. It is never clear, so only cases or the user can make it a fix.
pub fn ask_for_syntax_fix(context: &Context, text: &str, error: &SyntaxError) -> Result<Option<SyntaxFix>, Error> {
    let Some(assistant) = &context.assistant else { return Ok(None) };
    let module = Module::new(text);
    let view = CodeView::new(&module).only(&[error.line.saturating_sub(LINES_SHOWN)..=error.line + LINES_SHOWN]);
    let mut earlier = Vec::new();
    for _ in 0..ATTEMPTS {
        let request = json!({"code": view.numbered(), "error": format!("line {}: {}", error.line, error.message), "earlier": earlier});
        let Some(edits) = assistant.syntax_patch(error.line, request)? else { break };
        let reason = match read(&view, &edits) {
            Ok(fix) => match context.runner.syntax_error(&fix.text)? {
                None => return Ok(Some(fix)),
                Some(next) => msg!("refusal-does-not-parse", error = format!("line {}: {}", next.line, next.message)),
            },
            Err(reason) => reason,
        };
        assistant.tally.borrow_mut().refused_patches += 1;
        earlier.push(json!({"edits": edits, "problem": format!("Refused, because {}.", reason.english())}));
    }
    Ok(None)
}

fn read(view: &CodeView, edits: &[LineEdit]) -> Result<SyntaxFix, Message> {
    let hunks = view.hunks(edits)?;
    let (mut old, mut new): (Vec<&str>, Vec<&str>) = Default::default();
    for change in hunks.iter().map(|hunk| &hunk.change) {
        old.extend(change.removed.iter().flat_map(|line| python::words(line)));
        new.extend(change.added.iter().flat_map(|line| python::words(line)));
    }
    let edited = similar::capture_diff_slices(similar::Algorithm::Myers, &old, &new)
        .into_iter()
        .filter(|it| it.tag() != similar::DiffTag::Equal);
    if edited.map(|it| it.old_range().len() + it.new_range().len()).sum::<usize>() > MAX_CHANGED_WORDS {
        return Err(msg!("refusal-changes-more-than-syntax"));
    }
    let line = hunks[0].change.line;
    let mut mistakes: Vec<&str> = hunks.iter().map(|hunk| hunk.mistake.as_str()).filter(|it| !it.is_empty()).collect();
    mistakes.dedup();
    let mut message = msg!("model-fixed-syntax", line);
    if !mistakes.is_empty() {
        message = message.followed_by(msg!("in-the-models-words", mistake = mistakes.join(" ")));
    }
    Ok(SyntaxFix {
        text: with_hunks(&view.module().text, &hunks),
        line,
        message,
        is_clear: false,
        is_about_indentation: false,
    })
}

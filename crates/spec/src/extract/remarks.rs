//! A call's result where no sign or verb leads straight to it: in a comment, in the line above, or in a block below.

use lazy_regex::regex;
use testpilot_python as python;

use super::call_text::MAX_CONTEXT_BYTES;
use super::results::stated;
use super::{Extraction, list_marker};
use crate::code;
use crate::cues::{self, Cue, Words};
use crate::document::Role;
use crate::example::{Example, Form, Intent, Link, Stated};
use crate::literal::constant;

/// After a call that shows a mistake: the right result in "= 98, when it should be 98.6", and where that ends.
pub fn correction(rest: &str) -> Option<(Stated, usize)> {
    let lead = regex!(r"^[^\n]{1,60}? (?:it should (?:be|return)|instead of|rather than) ").find(rest)?;
    let result = stated(Link::Returns, &rest[lead.end()..]).filter(|result| !result.is_bare)?;
    let length = lead.end() + result.written.len();
    Some((result, length))
}

/// A value in brackets may go on in the next comments.
pub fn value_over_comments(link: Link, text: &str) -> Option<Stated> {
    // A space for each sign leaves every offset as it is.
    let text = regex!(r"(\n[ \t]*)#").replace_all(cues::head(text, 2_000), "$1 ");
    stated(link, &text).filter(|_| text.starts_with(['[', '{', '(']))
}

/// Comments under a call may show several lines of output, or start a numbered item.
pub fn is_no_single_result(rest: &str) -> bool {
    let mut below = cues::head(rest, 400).lines().skip(1).map(|line| line.trim().strip_prefix('#'));
    let Some(first) = below.next().flatten().filter(|_| rest.trim_start_matches(' ').starts_with('\n')) else {
        return false;
    };
    let is_more = below
        .next()
        .flatten()
        .is_some_and(|line| !line.trim().is_empty() && !line.contains('(') && !super::screens::is_words(line));
    is_more || list_marker(first) > code::indent_of(first)
}

/// In `greet("Al")  # Hi, Al!`, the comment may be the result without its quotes.
pub fn text_in_comment(link: Link, rest: &str, length: usize) -> Option<Stated> {
    let written = cues::head(&rest[length..], 100).lines().next()?.trim_end();
    let is_comment = rest[..length].contains('#') && !rest[..length].contains('\n');
    let is_result = is_comment && !written.is_empty() && !super::is_prose(written);
    is_result.then(|| Stated { link, value: python::quoted(written), written: written.to_owned(), is_bare: true })
}

/// The last word of `# 1 is not a prime, so this should be False`, and where that ends.
pub fn result_after_remark(rest: &str) -> Option<(Stated, usize)> {
    let comment =
        cues::head(rest, MAX_CONTEXT_BYTES).lines().next().filter(|line| line.trim_start().starts_with('#'))?;
    let clause = comment.rsplit([',', '，', ';', ':', '：']).next()?;
    let words = Words::of(clause);
    let (_, verb) = words.find(&[Cue::Returns, Cue::Prints, Cue::Gives]).pop()?;
    let is_about_the_call = words.has(Cue::Joiner) && !words.has(Cue::Denial);
    let written = clause[words.span_of(&verb).end..].trim();
    let result = Stated { link: Link::Sign, value: constant(written)?, written: written.to_owned(), is_bare: false };
    is_about_the_call.then(|| (result, comment.trim_end().len()))
}

/// In "The following code should return 5:", the result comes before its call.
pub fn announced_result(it: &Extraction, at: usize) -> Option<Stated> {
    let above =
        (at.saturating_sub(2)..at).rfind(|line| !it.document.is_blank(*line)).filter(|line| !it.claimed[*line])?;
    let line = cues::tail(it.document.line(above).trim_end(), MAX_CONTEXT_BYTES);
    // A comment under another call is that one's.
    let is_comment = line.trim_start().starts_with('#')
        && above + 1 == at
        && (above == 0 || !it.document.line(above - 1).contains('(') || it.claimed[above - 1]);
    let words = Words::of(if is_comment { line } else { line.strip_suffix([':', '：'])? });
    let (_, verb) = words.find(&[Cue::Returns]).pop().filter(|_| is_comment || words.has(Cue::Code))?;
    stated(Link::Returns, line[words.span_of(&verb).end..].trim_start()).filter(|result| !result.is_bare)
}

/// The code block of several lines that starts under a line of text, and where it ends.
pub fn block_below(it: &Extraction, at: usize) -> Option<(Stated, usize)> {
    let first = it.next_filled(at + 1).filter(|first| it.document.role(at) == Role::Text && !it.claimed[*first])?;
    let lines = first..it.end_of_unit(first);
    (it.document.role(first) != Role::Text && lines.len() > 1).then(|| {
        let text = it.text_of(lines.clone());
        let result = Stated { link: Link::Prints, value: python::quoted(text), written: text.into(), is_bare: false };
        (result, it.document.span_of(lines).end)
    })
}

/// A comment with only a value, over a call that has none of its own beside it or under it.
pub fn result_above(it: &Extraction, at: usize) -> Option<Stated> {
    let line = |at: usize| if at < it.len() { it.document.line(at).trim() } else { "" };
    let written = line(at.checked_sub(1).filter(|above| !it.claimed[*above])?).strip_prefix("# ")?;
    let is_below_too = line(at + 1).starts_with('#') && !line(at + 2).contains('(');
    let value = constant(written).filter(|_| !line(at).contains('#') && line(at).ends_with(')') && !is_below_too)?;
    Some(Stated { link: Link::Sign, value, written: written.to_owned(), is_bare: false })
}

/// Comments that count 1, 2, 3 beside different calls may only number them. `first` is the first example to look at.
pub fn doubt_numbering(it: &mut Extraction, first: usize) {
    const LEAST_IN_A_ROW: usize = 3;
    let text = &it.document.text;
    let numbered = |example: &Example| match &example.form {
        Form::Call(call)
            if call.result.link == Link::Sign && !regex!(r"[-=]>|==").is_match(&text[example.span.clone()]) =>
        {
            Some((call.result.written.parse::<u8>().ok()?, call.code.clone()))
        }
        _ => None,
    };
    let counts_on = |one: &Example, next: &Example| {
        numbered(one)
            .zip(numbered(next))
            .is_some_and(|(one, next)| one.0.checked_add(1) == Some(next.0) && one.1 != next.1)
    };
    for run in it.examples[first..].chunk_by_mut(counts_on).filter(|run| run.len() >= LEAST_IN_A_ROW) {
        run.iter_mut().for_each(|example| example.intent = Intent::Uncertain);
    }
}

pub fn follows_print(it: &Extraction, at: usize) -> bool {
    let above = (at.saturating_sub(2)..at).rfind(|line| !it.document.is_blank(*line));
    above.is_some_and(|line| !it.claimed[line] && it.document.line(line).trim_start().starts_with("print("))
}

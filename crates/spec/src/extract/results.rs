//! The words or signs that lead from a call to its result, and that result.

use testpilot_python as python;

use lazy_regex::regex;

use crate::cues::{self, Cue, Words};
use crate::example::{Confidence, Link, Stated};
use crate::literal::{bare_words, ends_a_result, leading_result};

/// How the text after a call leads to a result, how long that is, and how sure.
pub fn link(text: &str, is_statement: bool) -> Option<(Link, usize, Confidence)> {
    let lead =
        regex!(r"^[`*;]*[ \t]*[,，]?[ \t]*(\n[ \t]*)?(#+|//)?[ \t]*(=+>|-+>|>>>|[➞→⇒⟶➔➜]|={1,3}|\||:|：)?[ \t`*]*")
            .captures(text)?;
    let (is_below, is_comment, has_sign) = (lead.get(1).is_some(), lead.get(2).is_some(), lead.get(3).is_some());
    // In a comment, stars are no emphasis.
    let mut length = if is_comment { lead[0].trim_end_matches('*').len() } else { lead[0].len() };
    let rest = cues::head(&text[length..], 120);
    let words = Words::of(rest);
    let verbs = [Cue::Raises, Cue::Prints, Cue::Returns, Cue::Gives];
    let (mut position, mut link, mut end) = (0, None, 0);
    loop {
        let gap = words.spans.get(position).map_or("", |span| &rest[end..span.start]);
        let known = [&verbs[..], &[Cue::Joiner, Cue::TypeName]].concat();
        let Some((cue, count)) =
            words.phrase_at(position, &known).filter(|_| gap.trim_matches([' ', '\n', ',', '，']).is_empty())
        else {
            break;
        };
        if rest[words.spans[position + count - 1].end..].starts_with(['(', '_'])
            || cue == Cue::TypeName && (link.is_none() || link == Some(Link::Raises))
        {
            break;
        }
        link = match cue {
            Cue::Raises => Some(Link::Raises),
            Cue::Prints if !words.has(Cue::Output) => Some(Link::Prints),
            Cue::Returns => Some(Link::Returns),
            Cue::Prints | Cue::Gives => link.or(Some(Link::Sign)),
            _ => link,
        };
        end = words.spans[position + count - 1].end;
        position += count;
    }
    if link.is_some() {
        length += end;
        length += regex!(r"^[ \t]*(?:==|[:：=]>?)?[ \t]*\n?[ \t`*]*").find(&text[length..]).map_or(0, |it| it.end());
    }
    match link {
        // It is the next statement of a function.
        Some(_) if is_below && !is_comment && lead[1].len() > 1 && rest.starts_with("return ") => None,
        Some(link) if !is_below || is_comment || is_statement => Some((link, length, Confidence::Explicit)),
        None if has_sign && !lead[3].starts_with([':', '：']) => Some((Link::Sign, length, Confidence::Explicit)),
        // The next item of a numbered list is no result.
        None if is_below && !is_comment && regex!(r"^[0-9]{1,2}\. \p{L}").is_match(rest) => None,
        None if is_statement
            && (is_comment || is_below || has_sign || lead[0].contains('\t') || lead[0].contains("  ")) =>
        {
            Some((Link::Sign, length, Confidence::Inferred))
        }
        _ => None,
    }
}

pub fn stated(link: Link, text: &str) -> Option<Stated> {
    let error =
        regex!(r"^(?:an? )?`?([A-Z][A-Za-z]*(?:Error|Exception)|Exception|StopIteration)(?-u:\b)").captures(text);
    let own_error = regex!(r"^(?:an? )?`?([A-Z][A-Za-z0-9_]*)").captures(text).filter(|_| link == Link::Raises);
    let result = |link, value: &str, written: &str, is_bare| {
        Some(Stated { link, value: value.to_owned(), written: written.to_owned(), is_bare })
    };
    if let Some(error) = error.or(own_error) {
        return result(Link::Raises, &error[1], &error[0], false);
    }
    if link == Link::Raises {
        return result(link, "Exception", regex!(r"^an (?:error|exception)").find(text)?.as_str(), false);
    }
    // In "returns 4 + 5 or 9", the second is the first worked out.
    let worked_out = regex!(r"^[0-9]+(?: ?[-+*] ?[0-9]+)+,? or ").find(text).map_or(0, |sum| sum.end());
    if let Some((value, length)) =
        leading_result(&text[worked_out..]).map(|(value, length)| (value, worked_out + length))
    {
        return result(link, &value, &text[..length], false);
    }
    let line = cues::head(text, 200).lines().next()?;
    let empty = regex!(r"^(?:an |the )?empty (list|string|tuple|dict)(?:ionary)?").captures(line);
    if let Some(empty) = empty.filter(|it| ends_a_result(&line[it[0].len()..]) && link != Link::Prints) {
        let value = match &empty[1] {
            "list" => "[]",
            "string" => "''",
            "tuple" => "()",
            _ => "{}",
        };
        return result(link, value, &empty[0], false);
    }
    // A member of an `Enum`.
    if regex!(r"^[A-Z][A-Za-z0-9]*\.[A-Z][A-Z0-9_]*$").is_match(line.trim_end()) && link != Link::Prints {
        return result(link, line.trim_end(), line.trim_end(), false);
    }
    // One quote too many or too few.
    if line.starts_with(['"', '\'']) && line.matches(&line[..1]).count() % 2 == 1 {
        return result(link, &python::quoted(line.trim_end().trim_matches(['"', '\''])), line, true);
    }
    if let Some(amount) =
        regex!(r"^[$£€¥][0-9][0-9,]*(?:\.[0-9]+)?").find(line).filter(|it| ends_a_result(&line[it.end()..]))
    {
        return result(link, &python::quoted(amount.as_str()), amount.as_str(), true);
    }
    let is_prose = cues::starts_with(line, Cue::Article)
        || cues::has(line, Cue::Qualifier)
        || cues::is(line.trim_end_matches('.'), Cue::Denial);
    result(link, &bare_words(line).filter(|_| !is_prose)?, line, true)
}

/// The number in "should be about 1.41" or in `# 1.41...`, and where it ends.
pub fn approximate(text: &str, lead: Option<usize>) -> Option<(&str, usize)> {
    if let Some(cut) = lead.and_then(|lead| regex!(r"^(-?[0-9]+\.[0-9]+)(?:\.{3}|…)").captures(&text[lead..])) {
        return Some((cut.get(1)?.as_str(), lead? + cut[0].len()));
    }
    let start = regex!(r"^[` \t]*(?:#+ *)?(?:[-=]> *|= *)?[≈~] *").find(text).map(|sign| sign.end()).or_else(|| {
        let lead = lead.unwrap_or(0);
        let words = Words::of(cues::head(&text[lead..], 40));
        let (_, count) = words.phrase_at(0, &[Cue::Approximate])?;
        text[lead..lead + words.spans[0].start].trim_matches(' ').is_empty().then(|| lead + words.spans[count - 1].end)
    })?;
    let number = regex!(r"^[.` ]*(-?[0-9]+\.[0-9]+)").captures(&text[start..])?.get(1)?;
    ends_a_result(&text[start + number.end()..]).then(|| (number.as_str(), start + number.end()))
}

/// Whether the line under a call is only the first of its output.
pub fn is_more_below(rest: &str) -> bool {
    rest.strip_prefix('\n').is_some_and(|below| printed_line(below).is_none())
}

/// The one line of output under a `print`.
pub fn printed_line(text: &str) -> Option<Stated> {
    let mut lines = cues::head(text, 400).lines();
    let (line, next) = (lines.next()?, lines.next().unwrap_or_default());
    let is_last =
        next.trim().is_empty() || next.trim_start().starts_with("print(") || super::labels::label(next).is_some();
    (is_last && !line.trim().is_empty() && !line.contains(['(', '=']) && !super::is_prose(line)).then(|| Stated {
        link: Link::Prints,
        value: python::quoted(line.trim_end()),
        written: line.to_owned(),
        is_bare: true,
    })
}

pub fn states_something(text: &str) -> bool {
    // The call is only a part of something.
    if text.trim_start().starts_with([')', ']', '+', '*', '/']) {
        return false;
    }
    let sentence = text.split(". ").next().unwrap_or_default();
    let found = Words::of(sentence).find(&[Cue::Denial, Cue::Returns, Cue::Prints, Cue::Raises]);
    found.first().is_some_and(|(cue, _)| *cue != Cue::Denial)
}

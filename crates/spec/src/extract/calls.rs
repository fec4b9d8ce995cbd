//! A call and its result: `f(1) == 2`, `print(f(1))  # 2`, "f(1) should return 2".

use lazy_regex::regex;
use ruff_python_ast::{CmpOp, Expr};
use testpilot_python::standard::is_builtin;
use testpilot_python::{self as python, Index, name_of};

use super::call_text::{end_of_call, is_denied, last_clause};
use super::results::{approximate, is_more_below, link, printed_line, stated, states_something};
use super::set_up::SetUp;
use super::{Extraction, annotations, asserts, full_width, list_marker, sentence_inputs};
use crate::code;
use crate::cues::{self, Cue, Words};
use crate::document::{Role, Span, Style, is_ideograph};
use crate::earlier::steps_needed_by;
use crate::example::{Call, Confidence, Form, Link, Stated};
use crate::literal::{constant, in_python_spelling, is_constant};

/// How much of a line before a call can bear on it.
const MAX_CONTEXT_BYTES: usize = 200;
const MAX_CALLS_SHARING_RESULT: usize = 20;

pub fn extract(it: &mut Extraction) {
    let (document, text) = (it.document, it.document.text.as_str());
    let mut set_up = SetUp::new(it);
    let mut done = 0;
    for (at, is_claimed) in it.claimed.clone().into_iter().enumerate() {
        let span = document.lines[at].span.clone();
        set_up.start_line(it, at);
        if is_claimed {
            set_up.pass_claimed_line(it, at);
            continue;
        }
        set_up.add_assignments_in_prose(document, at);
        if done <= span.start
            && let Some(end) = asserts::read_assert(it, at, &mut set_up)
        {
            done = end;
            continue;
        }
        let count_before = it.examples.len();
        let sets_a_variable = regex!(r"^[ \t]*[A-Za-z_][A-Za-z0-9_, ]*=[^=>]").is_match(document.line(at));
        let opening = regex!(r"[\p{L}_][\p{L}0-9_.]* ?\(|[A-Za-z_][A-Za-z0-9_]*（");
        for found in opening.find_iter(document.line(at)) {
            let start = span.start + found.start() + name_start(found.as_str());
            if start < done {
                continue;
            }
            if !it.count_candidate() {
                return;
            }
            let before = cues::tail(&text[span.start..start], MAX_CONTEXT_BYTES);
            if !is_qualified(before)
                && !before.ends_with('.')
                && let Some(end) = full_width::read_call(it, at, start)
            {
                done = end;
                continue;
            }
            if !found.as_str().ends_with('(') {
                continue;
            }
            if let Some(end) = read_wrapped_row(it, at, start) {
                done = end;
                continue;
            }
            let Some(end) = end_of_call(text, span.start + found.end() - 1) else { continue };
            if let Some(end) = read_call(it, at, whole_expression(it, at, start..end), &set_up) {
                done = end;
                if let Some(Form::Call(call)) = it.examples.last().map(|it| &it.form).filter(|_| !sets_a_variable) {
                    set_up.add_example(call, document.line(at));
                }
            }
        }
        let is_unread = it.examples.len() == count_before && done <= span.start;
        if is_unread {
            let read = annotations::read_expression(it, at, &set_up);
            done = read.or_else(|| annotations::read_output(it, at, &set_up)).unwrap_or(done);
        }
        if is_unread || sets_a_variable {
            set_up.add_statements(document, at);
        }
        if !set_up.is_in_loop() {
            annotations::read_variables(it, at, done, &set_up);
        }
    }
}

/// In a sentence, what is set as code may be more than the call: "`f(1) < f(2)` is `True`".
fn whole_expression(it: &Extraction, at: usize, call: Span) -> Span {
    let is_longer = |code: &Span| {
        let text = &it.document.text[code.clone()];
        let expression = python::parse_expression(text).filter(|_| !text.contains('#'));
        let is_a_result = |it: &Expr| it.as_compare_expr().is_some_and(|it| is_constant(&it.comparators[0], text));
        code.start == call.start
            && code.end > call.end
            && expression.is_some_and(|it| it.expr().is_compare_expr() && !is_a_result(it.expr()))
    };
    let code = it.document.styled(call.clone(), Style::Code).next().filter(|_| it.document.role(at) == Role::Text);
    code.filter(is_longer).unwrap_or(call)
}

/// In a table with no rules, a long call goes on in the next lines, while its result stands beside the first.
fn read_wrapped_row(it: &mut Extraction, at: usize, start: usize) -> Option<usize> {
    const MAX_BYTES: usize = 2_000;
    let (document, line) = (it.document, it.document.lines[at].span.clone());
    if start > line.start + code::indent_of(document.line(at)) {
        return None;
    }
    let gap = regex!(r",(?:\t|   )[ \t]*").find_iter(&document.text[start..line.end]).last()?;
    let written = document.text[start + gap.end()..line.end].trim();
    let result = Stated { link: Link::Sign, value: constant(written)?, written: written.to_owned(), is_bare: false };
    let first = &document.text[start..=start + gap.start()];
    let joined = format!("{first}{}", cues::head(&document.text[line.end..], MAX_BYTES));
    let end = end_of_call(&joined, joined.find('(')?).filter(|end| *end > first.len())?;
    let code = in_python_spelling(&joined[..end].replace('\n', " "));
    crate::case::literal_call(&code)?;
    let end = line.end + end - first.len();
    it.add(start..end, Confidence::Inferred, Form::Call(Call::alone(code, result)));
    Some(end)
}

/// Chinese prose runs straight into a name, and so does "e.g.".
fn name_start(opening: &str) -> usize {
    let last_foreign = opening.char_indices().rfind(|(_, letter)| is_ideograph(*letter));
    let latin = last_foreign.map_or(0, |(at, letter)| at + letter.len_utf8());
    let start = if opening[latin..].starts_with(char::is_alphabetic) { latin } else { 0 };
    start + if opening[start..].starts_with("e.g.") { 4 } else { 0 }
}

/// Adds the example that starts with this call, if there is one, and says where it ends.
fn read_call(it: &mut Extraction, at: usize, call: Span, set_up: &SetUp) -> Option<usize> {
    let (document, text) = (it.document, it.document.text.as_str());
    let line_start = document.lines[at].span.start;
    let before = cues::tail(&text[line_start..call.start], MAX_CONTEXT_BYTES);
    let has_space = text[call.clone()].split('(').next().is_some_and(|name| name.ends_with(' '));
    if before.ends_with('.') && !before.ends_with("e.g.") || before.trim_end().ends_with("def") {
        return None;
    }
    let written = in_python_spelling(&text[call.clone()]);
    python::parse_expression(&written)?;
    let setup: Vec<_> = steps_needed_by(&written, set_up.earlier()).iter().map(|step| step.code.clone()).collect();
    if set_up.is_in_loop() && !setup.is_empty() {
        return None;
    }
    let last_end = it.examples.last().map_or(0, |example| example.span.end).min(call.start);
    let with_values =
        sentence_inputs::with_named_values(&written, &text[last_end..call.start]).filter(|_| setup.is_empty());
    let is_from_sentence = with_values.is_some();
    let written = with_values.unwrap_or(written);
    let parsed = python::parse_expression(&written)?;
    // `Weight (kg): 70` is a prompt with its unit.
    let is_words = has_space || written.starts_with(is_ideograph);
    if is_words && text[call.end..].starts_with([':', '：']) && crate::case::literal_call(&written).is_none() {
        return None;
    }
    let whole = [setup.join("\n"), written.clone()].join("\n");
    let callee = python::callee(parsed.expr()).unwrap_or_default();
    let is_about_a_program = !code::free_names(&whole).is_empty()
        || is_builtin(callee) && (it.is_in_program || it.outline.asks_for_any(&written));
    if !is_about_a_program || written.contains("...") && code::parse(&written).is_some_and(|it| has_ellipsis(&it)) {
        return None;
    }
    if cues::has(cues::last_sentence(before, MAX_CONTEXT_BYTES), Cue::Counterexample)
        && let Some((result, length)) = correction(&text[call.end..])
    {
        it.add_corrected(call.start..call.end + length, set_up.call(&written, result));
        return Some(call.end + length);
    }
    let (follows_print, announced, block) = (follows_print(it, at), announced_result(it, at), block_below(it, at));
    let is_assigned = regex!(r"^[ \t]*[A-Za-z_][A-Za-z0-9_, ]*= *$").is_match(before);
    let mut add = |code: &str, result: Stated, end: usize, confidence: Confidence| {
        // A comment beside a variable may well be a remark about it.
        let is_a_remark = confidence != Confidence::Explicit
            && (is_assigned || result.is_bare && callee == "print" && !has_only_values(code));
        let confidence = if has_space || is_a_remark {
            Confidence::Tentative
        } else if is_from_sentence {
            Confidence::Inferred
        } else {
            confidence
        };
        it.add(call.start..end, confidence, Form::Call(set_up.call(code, result)));
        Some(end)
    };
    let is_false = regex!(r"^[ \t]*#.*False").is_match(cues::head(&text[call.end..], 40));
    if let Some((code, value)) = compared_in(parsed.expr(), &written).filter(|_| !is_false) {
        let result = Stated { link: Link::Returns, written: value.clone(), value, is_bare: false };
        return add(code, result, call.end, Confidence::Explicit);
    }
    let shared = after_further_calls(text, call.end, callee);
    let rest = &text[shared..];
    // In "f(1) == f(2) is True", neither call gives True.
    let is_compared =
        text[call.end..shared].contains("==") || regex!(r#"[A-Za-z0-9_)\]"'] (?:==|!=|<=?|>=?) $"#).is_match(before);
    if is_compared && !rest.starts_with(" =") {
        return None;
    }
    let is_alone = before[list_marker(before)..].trim().trim_start_matches(">>>").is_empty();
    let is_statement = is_alone || is_assigned && rest.trim_start_matches(' ').starts_with('#');
    // "Call f(1). It should return 2."
    let stop =
        regex!(r"^\. +").find(rest).filter(|_| cues::has(cues::tail(before, 12), Cue::Code)).map_or(0, |it| it.end());
    let linked = link(&rest[stop..], is_statement).map(|(link, length, confidence)| (link, stop + length, confidence));
    if let Some((result, length)) = approximate(rest, linked.map(|(_, length, _)| length))
        && !is_qualified(before)
    {
        let value = match python::call_of(parsed.expr(), "print") {
            Some([only]) => python::slice(&written, only),
            _ => &written,
        };
        let decimals = result.split_once('.').map_or(0, |(_, decimals)| decimals.len());
        let holds = Stated { link: Link::Holds, value: "True".into(), written: result.to_owned(), is_bare: false };
        return add(&format!("abs({value} - {result}) < 1e-{decimals}"), holds, shared + length, Confidence::Inferred);
    }
    if let Some((Link::Prints, length, _)) = linked
        && let Some((text, end)) = block
        && rest[..length].contains('\n')
    {
        let result = Stated { link: Link::Prints, value: python::quoted(&text), written: text, is_bare: false };
        return add(&written, result, end, Confidence::Inferred);
    }
    let result = linked.and_then(|(link, length, _)| {
        let is_printed_below = callee == "print" && rest[..length].trim().is_empty();
        let in_comments = rest[..length].contains('#').then(|| without_comment_signs(&rest[length..]));
        let over_lines =
            in_comments.filter(|text| text.starts_with(['[', '{', '('])).and_then(|text| stated(link, &text));
        over_lines
            .or_else(|| stated(link, &rest[length..]))
            .or_else(|| printed_line(&rest[length..]).filter(|_| is_printed_below))
    });
    // What stands under several prints is the output of them all.
    let shares_its_output =
        follows_print && rest.trim_start_matches([' ', '\t']).starts_with('\n') && !rest.trim_start().starts_with('#');
    let takes_only_names =
        parsed.expr().as_call_expr().is_some_and(|it| it.arguments.args.iter().all(Expr::is_name_expr));
    let is_a_signature = takes_only_names && setup.is_empty() && regex!(r"^`?,? (that|which) ").is_match(rest);
    let has_values = has_only_values(&written) || callee == "print" || !setup.is_empty() && !written.contains('.');
    let is_one_value = result.as_ref().is_some_and(|it| it.written.contains('\n'));
    match (linked, result) {
        _ if is_qualified(before) || shares_its_output || is_no_single_result(rest) && !is_one_value => None,
        // "The function f() which is given a list", or "a function f(x) that returns the price".
        (Some((_, length, _)), Some(result))
            if result.is_bare
                && (written.ends_with("()") || is_a_signature)
                && rest[..length].contains(char::is_alphabetic) =>
        {
            None
        }
        (Some((_, length, confidence)), Some(result))
            if !result.is_bare || confidence == Confidence::Explicit || callee == "print" && !is_more_below(rest) =>
        {
            let end = shared + length + result.written.len();
            add(&written, result, end, confidence).map(|end| if shared > call.end { call.end } else { end })
        }
        _ if is_alone && let Some((result, end)) = result_after_remark(rest) => {
            add(&written, result, shared + end, Confidence::Tentative)
        }
        (Some((link, length, _)), _)
            if is_alone && let Some(result) = text_in_comment(link, rest, length).filter(|_| has_values) =>
        {
            let end = shared + length + result.written.len();
            add(&written, result, end, Confidence::Tentative)
        }
        _ if is_alone && let Some(result) = announced => add(&written, result, call.end, Confidence::Tentative),
        _ => {
            let has_values = crate::case::literal_call(&written).is_some_and(|(_, values)| !values.is_empty());
            let speaks_of_result = linked.is_some_and(|(.., confidence)| confidence == Confidence::Explicit)
                || states_something(cues::head(rest, 120).lines().next().unwrap_or_default());
            let is_recurrence =
                rest.trim_start().strip_prefix("= ").is_some_and(|rest| rest.starts_with(&format!("{callee}(")));
            let is_request = is_from_sentence && cues::has(before, Cue::Request);
            if has_values && !has_space && !is_recurrence && !is_request && (speaks_of_result || before.trim() == ">>>")
            {
                it.add_unread_call(call);
            }
            None
        }
    }
}

/// After a call that shows a mistake: the right result in "= 98, when it should be 98.6", and where that ends.
fn correction(rest: &str) -> Option<(Stated, usize)> {
    let lead = regex!(r"^[^\n]{1,60}? (?:it should (?:be|return)|instead of|rather than) ").find(rest)?;
    let result = stated(Link::Returns, &rest[lead.end()..]).filter(|result| !result.is_bare)?;
    let length = lead.end() + result.written.len();
    Some((result, length))
}

/// A value may go on in the next comments. Each offset stays as it is.
fn without_comment_signs(text: &str) -> String {
    regex!(r"(\n[ \t]*)#").replace_all(cues::head(text, 2_000), "$1 ").into_owned()
}

/// Comments under a call may show several lines of output, or start a numbered item.
fn is_no_single_result(rest: &str) -> bool {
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
fn text_in_comment(link: Link, rest: &str, length: usize) -> Option<Stated> {
    let written = cues::head(&rest[length..], 100).lines().next()?.trim_end();
    let is_comment = rest[..length].contains('#') && !rest[..length].contains('\n');
    let is_result = is_comment && !written.is_empty() && !super::is_prose(written);
    is_result.then(|| Stated { link, value: python::quoted(written), written: written.to_owned(), is_bare: true })
}

/// Of a call, or of the call that it prints. A method is called on an object that was set up above.
fn has_only_values(code: &str) -> bool {
    let call = code.strip_prefix("print(").and_then(|rest| rest.strip_suffix(')')).unwrap_or(code);
    let call = call.split_once('.').filter(|(name, _)| python::is_name(name)).map_or(call, |it| it.1);
    crate::case::literal_call(call).is_some_and(|(_, values)| !values.is_empty())
}

/// The last word of `# 1 is not a prime, so this should be False`, and where that ends.
fn result_after_remark(rest: &str) -> Option<(Stated, usize)> {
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
fn announced_result(it: &Extraction, at: usize) -> Option<Stated> {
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
fn block_below(it: &Extraction, at: usize) -> Option<(String, usize)> {
    let first = it.next_filled(at + 1).filter(|first| it.document.role(at) == Role::Text && !it.claimed[*first])?;
    let lines = first..it.end_of_unit(first);
    (it.document.role(first) != Role::Text && lines.len() > 1)
        .then(|| (it.text_of(lines.clone()).to_owned(), it.document.span_of(lines).end))
}

fn follows_print(it: &Extraction, at: usize) -> bool {
    let above = (at.saturating_sub(2)..at).rfind(|line| !it.document.is_blank(*line));
    above.is_some_and(|line| !it.claimed[line] && it.document.line(line).trim_start().starts_with("print("))
}

/// In `f(0) = f(1) = 1` and "f(2) and f(4) both return 0", the calls share what follows the last.
fn after_further_calls(text: &str, mut end: usize, callee: &str) -> usize {
    for _ in 0..MAX_CALLS_SHARING_RESULT {
        let joint = regex!(r"^(?: ==? |,? and |, |和|、)").find(&text[end..]).map(|it| end + it.end());
        let opening =
            joint.filter(|start| text[*start..].strip_prefix(callee).is_some_and(|rest| rest.starts_with('(')));
        let Some(next) = opening.and_then(|start| end_of_call(text, start + callee.len())) else { break };
        end = next;
    }
    end
}

fn has_ellipsis(module: &python::Module) -> bool {
    Index::new(module).expressions.iter().any(|expression| matches!(expression.node, Expr::EllipsisLiteral(_)))
}

/// The call and the value of `assertEqual(f(1), 2)` or `print(f(1) == 2)`.
fn compared_in<'a>(expr: &Expr, text: &'a str) -> Option<(&'a str, String)> {
    let name = python::callee(expr)?.to_lowercase();
    let (one, other) = match &*expr.as_call_expr()?.arguments.args {
        // Either result is right.
        [Expr::BoolOp(it)] if name == "print" && it.values.iter().all(code::equates_a_call) => {
            return Some((python::slice(text, it), "True".to_owned()));
        }
        [Expr::Compare(it)] if ["print", "test"].contains(&name.as_str()) && *it.ops == [CmpOp::Eq] => {
            (&*it.left, &it.comparators[0])
        }
        [one, other, ..] if name.contains("equal") && !name.contains("not") && !name.contains("almost") => (one, other),
        [one, other] if ["check", "test", "expect", "check_expect"].contains(&name.as_str()) && one.is_call_expr() => {
            (one, other)
        }
        _ => return None,
    };
    let (call, value) = if one.is_call_expr() { (one, other) } else { (other, one) };
    call.as_call_expr().filter(|call| name_of(&call.func).is_some() || call.func.is_attribute_expr())?;
    Some((python::slice(text, call), constant(python::slice(text, value))?))
}

/// Whether the words before a call make it part of something else, or something that should *not* happen.
fn is_qualified(before: &str) -> bool {
    let in_formula = regex!(r"[A-Za-z0-9_)\]] ?(?:[+*/%]|\*\*| -) ?$").is_match(before);
    let words = last_clause(before);
    let is_calling = words.words.iter().any(|word| word.starts_with("call") || word == "when" || word == "run");
    let is_an_alternative = regex!(r"==.* or \(?$").is_match(before);
    in_formula
        || is_an_alternative
        || super::is_in_formula(before)
        || is_denied(before)
        || !before.contains('(') && words.has(Cue::Branch) && !is_calling
}
